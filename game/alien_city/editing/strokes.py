"""What a brush of the palette does along a drag."""

from collections.abc import Iterator, Sequence

from alien_city.editing.draft import EMPTY, GROUND, Draft, Tile
from alien_city.editing.places import spawn_points, with_spawn_points
from alien_city.editing.region import Region
from alien_city.editing.roads import TWO_WAY, Roads, axis_holding, redrawn, replaced, with_road
from alien_city.editing.sketch import sketch_round
from alien_city.errors import InputError
from alien_city.level.legend import ARROWS, EITHER_AXIS, STRAIGHTS, Legend, capital, turned_symbol
from alien_city.level.palette import Brush, palette
from alien_city.level.prefabs import Side
from alien_city.level.sides import (
    ALL_ARMS,
    EAST_WEST,
    Cell,
    axis_of,
    beside,
    in_words,
    turned,
)
from alien_city.level.spawn_points import NEEDS

ROAD = "-"


def label_of(brush: Brush) -> str:
    return "Road" if brush.symbol == ROAD else brush.label  # it draws more than straights


def is_for_junctions(brush: Brush) -> bool:
    return brush.symbol is not None and len(brush.piece.arms) > 2


def painted(roads: Roads, brush: Brush, path: Sequence[Cell], facing: Side | None = None) -> Draft:
    """The draft after a click or a drag. With no `facing`, pieces turn to fit."""
    if not brush.piece.arms:
        return _with_buildings(roads, brush, path, facing)
    if brush.symbol is None:
        return _with_road_prefab(roads, brush, path, facing)
    if brush.symbol in STRAIGHTS:
        return with_road(roads, path, brush.symbol in ARROWS, facing)
    if brush.symbol == EITHER_AXIS:
        return _with_crosswalks(roads, path, facing)
    if is_for_junctions(brush):
        cells = [cell for cell in path if len(roads.joined(cell)) > 2] or list(path[-1:])
    else:
        roads, cells = _where_it_fits(roads, brush, path, facing)
    return replaced(roads, {cell: redrawn(roads, cell, brush.symbol) for cell in cells})


def brush_for(tile: Tile, legend: Legend) -> Brush | None:
    symbols = {capital(turned_symbol(tile.symbol, turns)) for turns in range(4)}
    brushes, prefab = palette(legend), tile.fields.get("prefab")
    by_name = (brush for brush in brushes if brush.piece.name == prefab)
    by_symbol = (brush for brush in brushes if brush.symbol in symbols)
    return next(by_name, None) or next(by_symbol, None)


def with_spawn_point_switched(roads: Roads, setting: str, cell: Cell) -> Draft:
    draft, (serves, noun) = roads.draft, NEEDS[setting]
    chosen = spawn_points(draft, setting) or {}
    if cell in chosen:
        return with_spawn_points(draft, setting, (other for other in chosen if other != cell))
    placement = sketch_round(draft, roads.legend, Region(*cell, *cell)).at(cell)
    if placement is None or placement.faces is None or not serves(placement.piece):
        raise InputError(f"A spawn point needs a {noun}, on a road.")
    return with_spawn_points(draft, setting, [*chosen, cell])


def _with_buildings(roads: Roads, brush: Brush, path: Sequence[Cell], facing: Side | None) -> Draft:
    draft, tile = roads.draft, Tile(brush.symbol or brush.piece.symbols[:1] or GROUND)
    if brush.symbol is None:
        tile = tile.with_fields(prefab=brush.piece.name)
    if roads.is_road(path[0]):
        lots = [lot for cell in path for lot in _lots_beside(roads, cell)]
        return replaced(roads, {lot: tile for lot in lots if draft.tile(lot) == EMPTY})
    replaces = draft.tile(path[0]) != EMPTY  # a drag from open ground spares what is built
    return replaced(
        roads,
        {
            cell: Tile(tile.symbol, old.fields).with_fields(
                facing=facing, prefab=tile.fields.get("prefab")
            )
            for cell in path
            if not roads.is_road(cell) and ((old := draft.tile(cell)) == EMPTY or replaces)
        },
    )


def _lots_beside(roads: Roads, cell: Cell) -> Iterator[Cell]:
    axis = roads.joined(cell)
    if roads.draft.symbol(cell) in STRAIGHTS and axis in TWO_WAY:
        yield from (beside(cell, side) for side in sorted(ALL_ARMS - axis))


def _with_crosswalks(roads: Roads, path: Sequence[Cell], facing: Side | None) -> Draft:
    axes = {}
    for cell in path:
        if axis := axis_holding(roads.joined(cell)):
            axes[cell] = axis
        elif not roads.joined(cell) and len(path) == 1:
            fitting = axis_holding(roads.reaching(cell)) or EAST_WEST
            axes[cell] = axis_of(facing) if facing else fitting
    if not axes:
        raise InputError("A crosswalk goes on a straight road. Junctions have their own.")
    tiles = {cell: redrawn(roads, cell, EITHER_AXIS) for cell in axes}
    after = Roads(replaced(roads, tiles), roads.legend)
    unclear = [cell for cell in axes if after.offered(cell) != axes[cell]]
    if unclear:  # the others of a run lean on these
        return replaced(roads, {c: tiles[c].with_fields(facing=min(axes[c])) for c in axes})
    return after.draft


def _with_road_prefab(
    roads: Roads, brush: Brush, path: Sequence[Cell], facing: Side | None
) -> Draft:
    roads, cells = _where_it_fits(roads, brush, path, facing)
    tiles = {cell: roads.draft.tile(cell).with_fields(prefab=brush.piece.name) for cell in cells}
    return replaced(roads, tiles)


def _where_it_fits(
    roads: Roads, brush: Brush, path: Sequence[Cell], facing: Side | None
) -> tuple[Roads, list[Cell]]:
    """A road along the path, and those of its cells that have the arms of the brush's pieces."""
    piece = brush.piece
    pieces = roads.legend.by_symbol[brush.symbol] if brush.symbol else [piece]
    if not all(map(roads.is_road, path)):
        roads = Roads(with_road(roads, path, False, facing), roads.legend)
    fits = {turned(each.arms, turns) for each in pieces for turns in range(4)}
    cells = [cell for cell in path if roads.joined(cell) in fits]
    if not cells:
        raise InputError(
            f"{brush.label} fits a road that is joined on {in_words(piece.arms)}, or a turn of "
            "that. Draw the road first."
        )
    return roads, cells
