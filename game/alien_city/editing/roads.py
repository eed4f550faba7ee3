"""Drawing and erasing roads, so that curves, junctions and dead ends form by themselves."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from alien_city.editing.draft import EMPTY, Draft, Tile, Tiles
from alien_city.editing.places import without_spawn_points
from alien_city.editing.region import minus
from alien_city.level.legend import ARROWS, EITHER_AXIS, STRAIGHTS, Legend
from alien_city.level.prefabs import Side
from alien_city.level.sides import (
    ALL_ARMS,
    CLOCKWISE,
    EAST_WEST,
    NORTH_SOUTH,
    OPPOSITE,
    STEP,
    Arms,
    Cell,
    axis_of,
    beside,
)

BEND = "+"
TWO_WAY = {EAST_WEST: "-", NORTH_SOUTH: "|"}
ONE_WAY = {side: symbol.lower() for symbol, side in ARROWS.items()}
SIDE_OF_STEP = {step: side for side, step in STEP.items()}


@dataclass(frozen=True)
class Roads:
    """How the roads of a draft meet, one cell at a time."""

    draft: Draft
    legend: Legend

    def is_road(self, cell: Cell) -> bool:
        return bool(self._arms_of_symbol(cell))

    def offered(self, cell: Cell) -> Arms:
        if self.draft.symbol(cell) != EITHER_AXIS:
            return self._arms_of_symbol(cell)
        if facing := self.draft.tile(cell).fields.get("facing"):
            return axis_of(facing)
        met = {
            side for side in CLOCKWISE if OPPOSITE[side] in self._arms_of_symbol(beside(cell, side))
        }
        return frozenset(side for side in met if OPPOSITE[side] in met)

    def reaching(self, cell: Cell) -> Arms:
        """The sides from which a road would join one in this cell."""
        return frozenset(s for s in CLOCKWISE if OPPOSITE[s] in self.offered(beside(cell, s)))

    def joined(self, cell: Cell) -> Arms:
        return self.offered(cell) & self.reaching(cell)

    def street_beyond(self, cell: Cell, going: Side) -> Iterator[tuple[Cell, Side]]:
        """The cells from here to the next junction, and the way that one leaves each."""
        start = cell
        while going in self.joined(cell):
            cell = beside(cell, going)
            onward = self.joined(cell) - {OPPOSITE[going]}
            if len(onward) > 1 or cell == start:
                return
            going = next(iter(onward), going)
            yield cell, going

    def _arms_of_symbol(self, cell: Cell) -> Arms:
        return self.legend.offered_arms(self.draft.symbol(cell))


def axis_holding(arms: Arms) -> Arms | None:
    return next((axis for axis in TWO_WAY if arms and arms <= axis), None)


def route(start: Cell, end: Cell, is_across_first: bool) -> list[Cell]:
    """The cells of a drag: along one axis, and then along the other."""
    cells = [start]
    for axis in (0, 1) if is_across_first else (1, 0):
        while gap := end[axis] - cells[-1][axis]:
            step = 1 if gap > 0 else -1
            cells.append((cells[-1][0] + step * (axis == 0), cells[-1][1] + step * (axis == 1)))
    return cells


def with_road(roads: Roads, path: Sequence[Cell], is_one_way: bool, facing: Side | None) -> Draft:
    """A road along the path. A single cell runs towards `facing`, or else fits its neighbours."""
    steps = [SIDE_OF_STEP[minus(after, before)] for before, after in pairwise(path)]
    tiles = {}
    if steps:
        for cell, came, goes in zip(path, [None, *steps], [*steps, None], strict=True):
            arms = roads.joined(cell) | {side for side in (came and OPPOSITE[came], goes) if side}
            going = goes or came or steps[0]
            tiles[cell] = _road_tile(roads, cell, arms, going if is_one_way else None)
    else:
        cell = path[0]
        arms = roads.joined(cell) if roads.is_road(cell) else roads.reaching(cell)
        if facing and not (arms and roads.is_road(cell)):
            arms = axis_of(facing)
        steps = [_way_through(roads.draft.symbol(cell), arms, facing)]
        arms = arms or axis_of(steps[0])
        tiles[cell] = _road_tile(roads, cell, arms, steps[0] if is_one_way else None)
    after = Roads(replaced(roads, tiles), roads.legend)
    # One arrow rules its whole street, so those beyond the path must agree with it.
    beyond = {}
    for end, inward, is_ahead in (
        (path[-1], OPPOSITE[steps[-1]], True),
        (path[0], steps[0], False),
    ):
        was_street = len(path) == 1 or inward in roads.joined(end)
        outward = after.joined(end) - {inward}
        if len(outward) == 1 and (is_one_way or was_street):
            for cell, going in after.street_beyond(end, *outward):
                if after.draft.symbol(cell) in ARROWS and cell not in tiles:
                    arrow = ONE_WAY[going if is_ahead else OPPOSITE[going]]
                    symbol = arrow if is_one_way else TWO_WAY[axis_of(going)]
                    beyond[cell] = after.draft.tile(cell)._replace(symbol=symbol)
    return after.draft.with_tiles(beyond)


def _way_through(symbol: str, arms: Arms, facing: Side | None) -> Side:
    """For a single cell. A second click on an arrow turns it round."""
    axis = axis_holding(arms) or ALL_ARMS
    turned_round = OPPOSITE[ARROWS[symbol]] if symbol in ARROWS else None
    return next(side for side in (facing, turned_round, "east", "north") if side in axis)


def _road_tile(roads: Roads, cell: Cell, arms: Arms, one_way: Side | None) -> Tile:
    tile, axis = roads.draft.tile(cell), axis_holding(arms)
    if axis is None:
        is_fit = tile.symbol != EITHER_AXIS and roads.offered(cell) == ALL_ARMS
    else:
        is_fit = tile.symbol not in (BEND, *STRAIGHTS) and axis <= roads.offered(cell)
    if is_fit:
        return tile
    symbol = BEND if axis is None else ONE_WAY[one_way] if one_way else TWO_WAY[axis]
    return redrawn(roads, cell, symbol)


def redrawn(roads: Roads, cell: Cell, symbol: str) -> Tile:
    """A road cell with another character. Of what was said about another piece, its name stays."""
    old = roads.draft.tile(cell)
    if old.symbol == symbol.upper():
        return old
    return Tile(symbol).with_fields(name=old.fields.get("name") if roads.is_road(cell) else None)


def erased(roads: Roads, cells: Iterable[Cell]) -> Draft:
    """What is left of a junction becomes a plain straight, which houses can face."""
    tiles = {cell: EMPTY for cell in cells if roads.draft.tile(cell) != EMPTY}
    after = Roads(replaced(roads, tiles), roads.legend)
    straightened = {
        cell: redrawn(after, cell, TWO_WAY[axis])
        for cell in _neighbours(tiles)
        if after.draft.symbol(cell) not in (EITHER_AXIS, *STRAIGHTS)
        and after.joined(cell) != roads.joined(cell)
        and (axis := axis_holding(after.joined(cell)))
    }
    return replaced(after, straightened)


def replaced(roads: Roads, tiles: Tiles) -> Draft:
    """The draft with other pieces in some cells, and no loose ends left by the old ones."""
    before = roads.draft
    gone = {cell for cell, tile in tiles.items() if _piece(tile) != _piece(before.tile(cell))}
    return with_crosswalks_held(roads, without_spawn_points(before, gone).with_tiles(tiles), tiles)


def with_crosswalks_held(before: Roads, draft: Draft, changed: Tiles) -> Draft:
    """A crosswalk takes its axis from its neighbours. If they no longer give it, its entry does."""
    after = Roads(draft, before.legend)
    held = {
        cell: draft.tile(cell).with_fields(facing=min(axis))
        for cell in _neighbours(changed)
        if draft.symbol(cell) == EITHER_AXIS
        and (axis := before.offered(cell)) in TWO_WAY
        and after.offered(cell) != axis
    }
    return with_crosswalks_held(before, draft.with_tiles(held), held) if held else draft


def _piece(tile: Tile) -> tuple[str, str | None]:
    return tile.symbol.upper(), tile.fields.get("prefab")


def _neighbours(tiles: Tiles) -> list[Cell]:
    return sorted({beside(cell, side) for cell in tiles for side in CLOCKWISE} - tiles.keys())
