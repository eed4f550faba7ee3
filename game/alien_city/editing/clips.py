"""A region lifted off the map, to be moved, copied or turned."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from alien_city.editing.draft import EMPTY, Draft, Tile
from alien_city.editing.places import named_cells, without_spawn_points
from alien_city.editing.region import Region, minus, plus
from alien_city.editing.roads import Roads, with_crosswalks_held
from alien_city.editing.sketch import Sketch, sketch_round
from alien_city.level.file_data import Data
from alien_city.level.legend import EITHER_AXIS, turned_symbol
from alien_city.level.prefabs import Side
from alien_city.level.sides import ANTICLOCKWISE, Cell, axis_of, beside, turned

LONGEST_NAME = 72  # leaves room for a number


@dataclass(frozen=True)
class Lifted:
    source: Cell
    tile: Tile
    facing: Side | None  # as it took from its surroundings, where that is worth keeping


@dataclass(frozen=True)
class Clip:
    size: tuple[int, int]
    cells: Mapping[Cell, Lifted]  # from its top left corner, without open ground
    quarter_turns: int = 0  # anticlockwise, since it was lifted

    @classmethod
    def of(cls, roads: Roads, region: Region) -> "Clip":
        sketch = sketch_round(roads.draft, roads.legend, region)
        cells = {}
        for cell, tile in roads.draft.tiles(region).items():
            facing = None if "facing" in tile.fields else _facing(sketch, cell)
            placement = sketch.at(cell)
            is_house = placement is not None and placement.piece.is_visited
            if facing and is_house and not region.holds(beside(cell, facing)):
                facing = None  # it leaves its road behind, and will look for another
            cells[minus(cell, region.corner)] = Lifted(cell, tile, facing)
        return cls(region.size, cells)

    def turned(self, quarter_turns: int) -> "Clip":
        cells = {self.turned_cell(cell, quarter_turns): each for cell, each in self.cells.items()}
        size = self.size[::-1] if quarter_turns % 2 else self.size
        return Clip(size, cells, (self.quarter_turns + quarter_turns) % 4)

    def turned_cell(self, cell: Cell, quarter_turns: int) -> Cell:
        width, height = self.size
        for _ in range(quarter_turns % 4):
            cell, width, height = (cell[1], width - 1 - cell[0]), height, width
        return cell

    def region_at(self, corner: Cell) -> Region:
        return Region(*corner, *plus(corner, minus(self.size, (1, 1))))


def put_down(roads: Roads, clip: Clip, corner: Cell, is_move: bool) -> Draft:
    """The clip over what is there, which shows through its open ground.

    A move empties the cells that it came from, and takes every reference to them along.
    """
    draft, turns = roads.draft, clip.quarter_turns
    lifted = {plus(corner, offset): each for offset, each in clip.cells.items()}
    moved = {each.source: cell for cell, each in lifted.items()} if is_move else {}
    draft = without_spawn_points(draft, lifted.keys() - moved.keys())
    tiles, names = dict.fromkeys(moved, EMPTY), set(named_cells(draft))
    for cell, each in lifted.items():
        fields = _turned_sides(each.tile.fields, turns)
        if "plan" in fields:
            draft, fields["plan"] = _with_turned_plan(draft, each.tile.fields["plan"], turns)
        if name := each.tile.fields.get("name"):
            fields["name"] = name if is_move else _unused(name, names)
            names.add(fields["name"])
        tiles[cell] = Tile(turned_symbol(each.tile.symbol, turns), fields)
    draft = with_crosswalks_held(roads, draft.with_tiles(tiles, moved), tiles)
    sketch = sketch_round(draft, roads.legend, clip.region_at(corner))
    strayed = {
        cell: tiles[cell].with_fields(facing=wanted)
        for cell, each in lifted.items()
        if each.facing and not _faces(sketch, cell, wanted := _turned_sides(each.facing, turns))
    }
    return draft.with_tiles(strayed)


def turned_in_place(roads: Roads, region: Region, quarter_turns: int) -> tuple[Draft, Region]:
    """The draft with a region turned about its middle, and where that region then lies."""
    clip = Clip.of(roads, region)
    if region.size == (1, 1) and clip.cells:  # then even a house turns from its road
        sketch = sketch_round(roads.draft, roads.legend, region)
        only = replace(clip.cells[0, 0], facing=_facing(sketch, region.corner))
        clip = replace(clip, cells={(0, 0): only})
    clip = clip.turned(quarter_turns)
    # Rounded towards zero, so that four turns come back to the same cells.
    across, down = (int(slack / 2) for slack in minus(region.size, clip.size))
    corner = plus(region.corner, (across, down))
    return put_down(roads, clip, corner, is_move=True), clip.region_at(corner)


def _facing(sketch: Sketch, cell: Cell) -> Side | None:
    """For the pieces that take a `facing`."""
    if (placement := sketch.at(cell)) is None:
        return None
    if not placement.piece.arms:
        return ANTICLOCKWISE[placement.quarter_turns]
    is_crosswalk = sketch.draft.symbol(cell) == EITHER_AXIS
    return min(turned(placement.piece.arms, placement.quarter_turns)) if is_crosswalk else None


def _faces(sketch: Sketch, cell: Cell, side: Side) -> bool:
    is_crosswalk = sketch.draft.symbol(cell) == EITHER_AXIS
    return _facing(sketch, cell) in (axis_of(side) if is_crosswalk else (side,))


def _turned_sides(value: Any, quarter_turns: int) -> Any:
    """A value with each side that it names turned."""
    if isinstance(value, Mapping):
        return {
            _turned_sides(key, quarter_turns): (
                item if key in ("name", "prefab", "run") else _turned_sides(item, quarter_turns)
            )
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_turned_sides(item, quarter_turns) for item in value]
    return min(turned([value], quarter_turns)) if value in ANTICLOCKWISE else value


def _with_turned_plan(
    draft: Draft, name: str, quarter_turns: int, depth: int = 4
) -> tuple[Draft, str]:
    """A plan names arms by the compass, and others may share it. So a junction takes a copy."""
    plans: Data = draft.data.get("plans") or {}
    if name not in plans or not quarter_turns or not depth:
        return draft, name
    plan = _turned_sides(plans[name], quarter_turns)
    for period in plan.get("schedule") or ():
        draft, period["run"] = _with_turned_plan(draft, period["run"], quarter_turns, depth - 1)
    plans = draft.data["plans"]
    alike = [other for other in (name, *plans) if plans[other] == plan]
    name = alike[0] if alike else _unused(f"{name.split(' turned')[0]} turned", set(plans))
    return draft.with_key("plans", {**plans, name: plan}), name


def _unused(name: str, taken: set[str]) -> str:
    stem = name[:LONGEST_NAME].rstrip("0123456789").rstrip()
    numbered = (f"{stem} {number}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
