"""Checking the settings' spawn points against a level's places."""

from typing import Any

from alien_city.errors import InputError
from alien_city.level.level import Level, Placement
from alien_city.level.prefabs import STREET, Piece
from alien_city.level.validation import Blame
from alien_city.near_miss import quoted, suggest
from alien_city.settings import EVERYWHERE, Settings, cell_in, one_place


def _has_garage(piece: Piece) -> bool:
    return any(link.target == STREET for link in piece.links)


def _has_places(piece: Piece) -> bool:
    return bool(piece.places)


NEEDS = {
    "car_spawn_points": (_has_garage, "garage"),
    "pedestrian_spawn_points": (_has_places, "door or place to stay"),
}


def checked_place(given: Any) -> str:
    """A name, or "column,row"."""
    try:
        return one_place(given)
    except ValueError as error:
        raise InputError(f"A place {error}, not {quoted(given)}.") from None


def find_placement(level: Level, at: Any) -> Placement:
    """By its name or its cell."""
    place = checked_place(at)
    cell = cell_in(place)
    for placement in level.placements:
        if place == placement.name or cell == (placement.column, placement.row):
            return placement
    if cell:
        raise InputError(f"Cell [{place}] is open ground, or off the map. Give [column, row].")
    names = [each.name for each in level.placements if not cell_in(each.name)]
    remedy = suggest(place, names) if names else "Name a cell under `pieces:`, or give the cell."
    raise InputError(f"{quoted(place)} is no place on the map. {remedy}")


def with_placement_names(
    settings: Settings, placements: tuple[Placement, ...], blame: Blame
) -> Settings:
    """The settings, with each spawn point once and as exactly its `Placement.name`."""
    return settings.model_copy(
        update={
            setting: _names(setting, places, placements, blame)
            for setting in NEEDS
            if (places := getattr(settings, setting)) != EVERYWHERE
        }
    )


def _names(
    setting: str, places: tuple[str, ...], placements: tuple[Placement, ...], blame: Blame
) -> tuple[str, ...]:
    serves, noun = NEEDS[setting]
    by_name = {placement.name: placement for placement in placements}
    by_cell = {(placement.column, placement.row): placement for placement in placements}
    names = []
    for number, place in enumerate(places):
        cell = cell_in(place)
        found = by_cell.get(cell) if cell else by_name.get(place)
        if found is None:
            fault = "is no place on the map"
        elif not serves(found.piece):
            fault = f"is a {found.piece.name}, which has no {noun}"
        elif found.faces is None and not found.piece.arms:
            fault = "faces no road, so it is only scenery"
        else:
            names.append(found.name)
            continue
        choices = [each for each in placements if serves(each.piece) and each.faces is not None]
        if cell and choices:
            column, row = cell
            nearest = min(choices, key=lambda each: abs(each.column - column) + abs(each.row - row))
            remedy = f"The nearest that will do is {[nearest.column, nearest.row]}."
        else:
            remedy = suggest(place, (choice.name for choice in choices))
        raise blame((setting, number), f"`{setting}`: {quoted(place)} {fault}. {remedy}")
    return tuple(dict.fromkeys(names))
