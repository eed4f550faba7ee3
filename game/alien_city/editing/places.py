"""Naming places, and choosing where agents start and go."""

from collections.abc import Collection, Iterable

from alien_city.editing.draft import Draft
from alien_city.editing.references import Place, listed_places
from alien_city.editing.region import plus
from alien_city.errors import InputError
from alien_city.level.document import Document
from alien_city.level.level_file import CellEntry
from alien_city.level.sides import Cell
from alien_city.level.spawn_points import NEEDS
from alien_city.level.validation import validate
from alien_city.near_miss import quoted
from alien_city.settings import EVERYWHERE


def named_cells(draft: Draft) -> dict[str, Cell]:
    names = ((entry.get("name"), cell) for cell, entry in draft.entries.items())
    return {name.strip(): cell for name, cell in names if isinstance(name, str)}


def renamed(draft: Draft, cell: Cell, name: str) -> Draft:
    """Whatever used the old name uses the new one or, if that is empty, the cell."""
    name, tile = name.strip(), draft.tile(cell)
    if name:
        validate(CellEntry, {"at": (0, 0), "name": name}, Document("").error)
    if (other := named_cells(draft).get(name, cell)) != cell:
        raise InputError(f"{list(draft.in_file(other))} is also named {quoted(name)}.")
    old, new = str(tile.fields.get("name") or "").strip(), name or draft.in_file(cell)
    if old:
        draft = draft.with_places(lambda place: new if place == old else place)
    return draft.with_tiles({cell: tile.with_fields(name=name or None)})


def spawn_points(draft: Draft, setting: str) -> dict[Cell, Place] | None:
    """The chosen cells and how the file refers to each, or None if it takes all."""
    if (places := _listed(draft, setting)) is None:
        return None
    names = named_cells(draft)
    return {
        names[place] if isinstance(place, str) else plus(place, draft.origin): place
        for place in places
        if not isinstance(place, str) or place in names
    }


def with_spawn_points(draft: Draft, setting: str, cells: Iterable[Cell]) -> Draft:
    """No cells means all."""
    written = spawn_points(draft, setting) or {}
    places = [
        written.get(cell) or draft.tile(cell).fields.get("name") or draft.in_file(cell)
        for cell in cells
    ]
    return draft.with_settings(**{setting: places})


def without_spawn_points(draft: Draft, cells: Collection[Cell]) -> Draft:
    """For places that are about to go."""
    for setting in NEEDS:
        chosen = spawn_points(draft, setting) or {}
        if any(cell in cells for cell in chosen):
            kept = [cell for cell in chosen if cell not in cells]
            draft = with_spawn_points(draft, setting, kept)
    return draft


def _listed(draft: Draft, setting: str) -> list[Place] | None:
    value = draft.settings.get(setting) or EVERYWHERE
    return None if str(value).casefold() == EVERYWHERE else listed_places(value)
