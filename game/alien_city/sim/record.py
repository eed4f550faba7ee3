"""A record: all that it takes to make a run again from time 0, as JSON."""

import base64
import binascii
import json
import os
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from alien_city.errors import InputError
from alien_city.level.document import Document, read_bytes
from alien_city.level.level import Level
from alien_city.level.packing import pack_level, unpack_level
from alien_city.level.prefabs import Schema
from alien_city.level.validation import top_level_keys, validate
from alien_city.limits import LARGEST_SEED
from alien_city.sim.run import Entry, Run

RECORD_FILE = "record.json"
MOST_RECORD_BYTES = 2**29


class Record(Schema):
    format: Literal[1]
    version: str
    level: str  # its name, to read
    seed: int = Field(ge=0, le=LARGEST_SEED)
    time: float = Field(ge=0, le=1e18)  # s, at which the record was made
    settings: dict[str, Any]  # at time 0
    log: tuple[Entry, ...]
    files: dict[str, str]


def level_to_json(level: Level) -> dict[str, str]:
    return {name: base64.b64encode(data).decode() for name, data in pack_level(level).items()}


def level_from_json(files: Mapping[str, str], /, **settings: Any) -> Level:
    try:
        contents = {name: base64.b64decode(text, validate=True) for name, text in files.items()}
    except (binascii.Error, ValueError) as error:
        raise InputError(f"The recorded level is damaged ({error}).") from error
    return unpack_level(contents, **settings)


def record_of(run: Run) -> dict[str, Any]:
    return Record(
        format=1,
        version=metadata.version("alien-city"),
        level=run.level.name,
        seed=run.seed,
        time=float(run.world.clock.now),
        settings=run.first_level.settings.model_dump(mode="json"),
        log=tuple(run.log),
        files=level_to_json(run.first_level),
    ).model_dump(mode="json")


def record_path(given: str | os.PathLike[str]) -> Path:
    """A run's folder stands for the record in it."""
    path = Path(os.path.expanduser(given))  # noqa: PTH111  (Path's raises on ~unknown)
    return path / RECORD_FILE if os.path.isdir(path) else path  # noqa: PTH112


def read_json(path: Path) -> Any:
    content = read_bytes(path, MOST_RECORD_BYTES)
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid JSON ({error}). Give a file that `run --out` wrote."
        ) from None


def read_record(data: Any) -> Record:
    """From its dict, its file or its run's folder."""
    source = "The record"
    if isinstance(data, str | os.PathLike):
        path = record_path(data)
        data, source = read_json(path), str(path)
    if isinstance(data, dict) and "format" in data:
        data = {**data, "format": str(data["format"])}
    document = Document(source, data)
    return validate(Record, top_level_keys(document, "the `files` of a level"), document.error)
