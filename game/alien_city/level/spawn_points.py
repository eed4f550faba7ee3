"""Checking the settings' spawn points against a level's places."""

from alien_city.errors import InputError
from alien_city.level.level import Level, Placement
from alien_city.level.prefabs import STREET, Piece
from alien_city.level.validation import Blame
from alien_city.near_miss import quoted, suggest
from alien_city.settings import CELL, EVERYWHERE, Settings


def _has_garage(piece: Piece) -> bool:
    return any(link.target == STREET for link in piece.links)


def _has_places(piece: Piece) -> bool:
    return bool(piece.places)


NEEDS = {
    "car_spawn_points": (_has_garage, "garage"),
    "pedestrian_spawn_points": (_has_places, "door or place to stay"),
}


def find_placement(level: Level, place: str) -> Placement:
    """By its name, or by "column,row"."""
    cell = CELL.fullmatch(place)
    wanted = (int(cell[1]), int(cell[2])) if cell else None
    for placement in level.placements:
        if place == placement.name or wanted == (placement.column, placement.row):
            return placement
    if cell:
        raise InputError(f"Cell [{place}] is open ground, or off the map. Give [column, row].")
    names = [each.name for each in level.placements if not CELL.fullmatch(each.name)]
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
        cell = CELL.fullmatch(place)
        found = by_cell.get((int(cell[1]), int(cell[2]))) if cell else by_name.get(place)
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
            column, row = int(cell[1]), int(cell[2])
            nearest = min(choices, key=lambda each: abs(each.column - column) + abs(each.row - row))
            remedy = f"The nearest that will do is {[nearest.column, nearest.row]}."
        else:
            remedy = suggest(place, (choice.name for choice in choices))
        raise blame((setting, number), f"`{setting}`: {quoted(place)} {fault}. {remedy}")
    return tuple(dict.fromkeys(names))
