"""A level file's data, as `document.parse` gives it: dicts, lists and text. It is never mutated."""

from collections.abc import Mapping
from typing import Any

from alien_city.level.sides import Cell
from alien_city.settings import cell_in

Data = Mapping[str, Any]


def as_written(value: Any) -> Any:
    """A value as it would be read back from a file."""
    if isinstance(value, Mapping):
        return {str(key): as_written(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_written(item) for item in value]
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return None if value is None else str(value)


def as_cell(value: Any) -> Cell | None:
    """The cell that `[column, row]` or "column,row" stands for."""
    if isinstance(value, list) and len(value) == 2:
        value = f"{value[0]},{value[1]}"
    return cell_in(value) if isinstance(value, str) else None


def with_key(data: Data, key: str, value: Any) -> dict[str, Any]:
    """The data with one key set or, if the value is None or empty, removed."""
    written = as_written(value)
    if written in (None, [], {}):
        return {other: item for other, item in data.items() if other != key}
    return {**data, key: written}
