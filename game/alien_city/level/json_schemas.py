"""JSON Schemas of levels and prefabs, with which text editors complete and check them."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from alien_city import folders
from alien_city.level.level_file import LevelFile
from alien_city.level.library import OWN_FOLDER
from alien_city.level.prefab_files import SCHEMAS
from alien_city.level.spawn_points import NEEDS
from alien_city.settings import Settings

FOLDER = folders.MODELS / "schemas"
DIALECT = "http://json-schema.org/draft-07/schema#"  # the latest that text editors read in full
TEXT = {"type": "string"}
CELL = {"type": "array", "items": {"type": "integer", "minimum": 0}, "minItems": 2, "maxItems": 2}

Schema = dict[str, Any]


class Published(NamedTuple):
    path: Path
    files: str  # a pattern for the files that it describes
    schema: Schema

    def text(self) -> str:
        return json.dumps({"$schema": DIALECT, **self.schema}, indent=1) + "\n"


def published() -> list[Published]:
    return [Published(FOLDER / "level.json", "**/levels/*.yaml", _level())] + [
        Published(
            FOLDER / f"{shelf.noun}.json", f"**/{OWN_FOLDER}/{shelf.folder}/*.yaml", _prefab(model)
        )
        for shelf, model in SCHEMAS.items()
    ]


def _level() -> Schema:
    level, settings = _schema_of(LevelFile), _schema_of(Settings)
    level["definitions"] |= settings.pop("definitions")
    # The short forms that the settings' validators take.
    places: list[Schema] = [TEXT, CELL, {"type": "array", "items": {"anyOf": [TEXT, CELL]}}]
    shorter = {"car_prefabs": places[:1], **dict.fromkeys(NEEDS, places)}
    for name, forms in shorter.items():
        full = settings["properties"][name]
        about = {key: full.pop(key) for key in ("title", "description", "default")}
        settings["properties"][name] = {**about, "anyOf": [full, *forms]}
    level["properties"]["settings"] = {**settings, "type": ["object", "null"]}
    level["required"].remove("format")
    return level


def _prefab(model: type[BaseModel]) -> Schema:
    prefab = _schema_of(model)
    del prefab["properties"]["name"]
    prefab["properties"]["extends"] = {
        "description": "Prefabs to start from. Later ones, and this file's own keys, win.",
        "anyOf": [TEXT, {"type": "array", "items": TEXT}],
    }
    required = [key for key in prefab.pop("required") if key not in ("name", "format")]
    return {**prefab, "if": {"required": ["extends"]}, "else": {"required": required}}


def _schema_of(model: type[BaseModel]) -> Schema:
    schema = model.model_json_schema(ref_template="#/definitions/{model}")
    schema["definitions"] = schema.pop("$defs", {})
    # Draft 7 lists the items of a tuple under `items`.
    older: Schema = json.loads(json.dumps(schema).replace('"prefixItems":', '"items":'))
    return older
