"""Trying a prefab by itself, as a level would use it."""

from alien_city.city.clearance import layout_fault, misfits
from alien_city.city.layout import lay_out_placements
from alien_city.city.streets import build_network
from alien_city.city.ways import compile_ways
from alien_city.errors import InputError
from alien_city.level.legend import Joins, Legend
from alien_city.level.level import Placement
from alien_city.level.library import CARS, Library
from alien_city.level.prefab_files import PrefabReader
from alien_city.level.prefabs import CarPrefab, Piece, Prefab
from alien_city.level.problems import ProblemError
from alien_city.level.sides import EAST_WEST
from alien_city.navmesh.roadways import bake_roadways
from alien_city.navmesh.walkways import bake_walkways
from alien_city.sim.stops import find_places


def try_prefab(prefab: Prefab, library: Library) -> list[str]:
    """Raises InputError if no level could use it. Returns which cars and pieces do not fit."""
    if isinstance(prefab, CarPrefab):
        pieces = Legend(library).pieces.values()
        return [misfit for piece in pieces for misfit in misfits(piece, [prefab])]
    if not isinstance(prefab, Piece):
        return []
    if fault := layout_fault(prefab):
        raise InputError(fault)
    try:
        _bake(prefab, library)
    except ProblemError as error:
        raise InputError(error.cause) from None
    reader = PrefabReader(library, CARS, CarPrefab)
    return list(misfits(prefab, [reader.read(file) for file in library.files(CARS).values()]))


def _bake(piece: Piece, library: Library) -> None:
    placements = [Placement(piece, 0, 1, 0, "0,1", None if piece.arms else 1)]
    if not piece.arms and (road := Legend(library).piece_for("-", Joins(EAST_WEST))):
        placements.append(Placement(road.piece, 0, 0, road.quarter_turns, "0,0", None))
    layout = lay_out_placements(placements, "right")
    ways = compile_ways(layout, build_network(layout))
    bake_roadways(ways.driving, len(ways.streets.lanes))
    find_places(ways, bake_walkways(ways.walking))
