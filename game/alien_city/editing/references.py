"""The places that a level's data refers to, by cell or by name, wherever in the file they are."""

import re
from collections.abc import Callable
from typing import Any

from alien_city.level.file_data import Data, as_cell, as_written
from alien_city.level.sides import Cell
from alien_city.settings import places_in

PLACE_KEY = re.compile(r"at|to|from|cells?|\w+_cell|\w+_points")

Place = Cell | str
Follow = Callable[[Place], Place]


def with_places(data: Data, follow: Follow) -> dict[str, Any]:
    """The data, with each place that it refers to replaced by what `follow` makes of it."""
    return {
        key: _places(value, follow, key) if PLACE_KEY.fullmatch(key) else _within(value, follow)
        for key, value in data.items()
    }


def listed_places(value: Any) -> list[Place]:
    """The places in one of the forms that spawn points take."""
    if cell := as_cell(value):
        return [cell]
    items = places_in(value) if isinstance(value, str) else value
    return [as_cell(item) or str(item).strip() for item in items]


def _within(value: Any, follow: Follow) -> Any:
    if isinstance(value, dict):
        return with_places(value, follow)
    return [_within(item, follow) for item in value] if isinstance(value, list) else value


def _places(value: Any, follow: Follow, key: str = "") -> Any:
    if cell := as_cell(value):
        return value if (place := follow(cell)) == cell else as_written(place)
    if isinstance(value, list):
        return [_places(item, follow) for item in value]
    if not isinstance(value, str):
        return _within(value, follow)
    if key.endswith("_points"):
        before = listed_places(value)
        after = list(map(follow, before))
        return value if after == before else as_written(after)
    return as_written(follow(value))
