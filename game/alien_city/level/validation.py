"""Checking data against a schema, and putting the first fault into words."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from alien_city.errors import InputError
from alien_city.level.document import Document, KeyPath
from alien_city.near_miss import quoted, suggest
from alien_city.settings import Settings

FORMAT = 1
Model = TypeVar("Model", bound=BaseModel)
Blame = Callable[[KeyPath, str], InputError]  # puts the place in front of a message

NEEDS = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "string": "text",
    "array": "a list in [square brackets]",
    "object": "keys with values (`key: value`)",
}


def validate(model: type[Model], data: Mapping[str, Any], blame: Blame) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # A mistyped key also leaves the right one missing, and is the better thing to report.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise blame(fault["loc"], _explain(fault, model.model_json_schema())) from None


def top_level_keys(document: Document, example: str) -> dict[str, Any]:
    """A file's keys, once its `format` is known to be one that this version reads."""
    if not isinstance(document.data, dict):
        found = "is empty" if document.data is None else "has no keys"
        raise document.error((), f"the file {found}. It needs `format: {FORMAT}` and {example}.")
    written = document.data.get("format", str(FORMAT))
    if written != str(FORMAT):
        is_newer = isinstance(written, str) and written.isdecimal() and written[0] != "0"
        raise document.error(
            ("format",),
            f"format {quoted(written)} is newer than this Alien City, which reads format {FORMAT}. "
            "Upgrade Alien City."
            if is_newer
            else f"{quoted(written)} is not a format. Write `format: {FORMAT}`.",
        )
    return {**document.data, "format": FORMAT}


def _explain(fault: ErrorDetails, schema: dict[str, Any]) -> str:
    path, kind, value = fault["loc"], fault["type"], fault["input"]
    if kind == "extra_forbidden":
        noun = "setting" if schema["title"] == "Settings" else "key"
        known = _schema_at(path[:-1], schema)["properties"]
        if schema["title"] == "LevelFile" and path[0] in Settings.model_fields:
            return f"`{path[0]}` belongs under `settings:`. Move it there, and indent it."
        if noun == "setting" and path[0] in ("seed", "seeds", "seconds"):
            return (
                f"`{path[0]}` is no setting. A run takes --seed and --seconds, and a sweep --seeds "
                "and --seconds (in Python, `seed=`, `run(seconds)` and `seeds=`)."
            )
        return f"there is no {noun} {quoted(path[-1])}. {suggest(str(path[-1]), known)}"
    if kind == "missing" and isinstance(path[-1], int):
        path = path[:-1]
    elif kind == "missing":
        return f"`{_dotted(path)}` is missing. Add it."
    if kind == "value_error":
        return f"`{_dotted(path)}` {fault['ctx']['error']}."
    wanted = _schema_at(path, schema)
    if kind == "literal_error":
        choices = map(str, wanted.get("enum") or [wanted["const"]])
        return f"`{_dotted(path)}` cannot be {quoted(value)}. {suggest(str(value), choices)}"
    if kind in ("missing", "too_short", "too_long"):
        count = _span(wanted.get("minItems"), wanted.get("maxItems") or wanted.get("maxProperties"))
        items = "1 item" if len(value) == 1 else f"{len(value)} items"
        return f"`{_dotted(path)}` has {items}, and needs {count}."
    found = "but it is empty" if value is None else f"not {_as_written(value)}"
    return f"`{_dotted(path)}` needs {describe(wanted)}, {found}."


def describe(wanted: Mapping[str, Any]) -> str:
    """What a JSON schema allows, such as "a number from 0 to 1"."""
    needs = NEEDS[wanted["type"]]
    if "exclusiveMinimum" in wanted:
        return f"{needs} above {wanted['exclusiveMinimum']:g}, up to {wanted['maximum']:g}"
    if "maximum" in wanted:
        return f"{needs} from {wanted['minimum']:g} to {wanted['maximum']:g}"
    if "maxLength" in wanted:
        return f"{needs} of {_span(wanted.get('minLength'), wanted['maxLength'])} characters"
    return needs


def _span(least: int | None, most: int | None) -> str:
    if most is None:
        return f"at least {least}"
    if least is None:
        return f"at most {most}"
    return str(most) if least == most else f"{least} to {most}"


def _as_written(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "keys with values"
    return quoted(value)


def _dotted(path: KeyPath) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


def _schema_at(path: KeyPath, root: dict[str, Any]) -> dict[str, Any]:
    here = root
    for step in path:
        if isinstance(step, int):
            here = here.get("items") or here["prefixItems"][step]
        else:
            here = (
                here["properties"][step] if "properties" in here else here["additionalProperties"]
            )
        here = here.get("anyOf", [here])[0]  # the only unions are with None
        if "$ref" in here:
            here = root["$defs"][here["$ref"].rpartition("/")[2]]
    return here
