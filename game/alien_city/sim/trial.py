"""Trying a prefab by itself, as a level would use it."""

from collections.abc import Iterator

import numpy as np

from alien_city.city.clearance import layout_fault, misfits
from alien_city.city.layout import lay_out_placements
from alien_city.city.streets import build_network
from alien_city.city.ways import compile_ways
from alien_city.errors import InputError
from alien_city.level.glb import read_glb
from alien_city.level.legend import Joins, Legend
from alien_city.level.level import Placement
from alien_city.level.library import CARS, MESHES, Library
from alien_city.level.prefab_files import PrefabReader
from alien_city.level.prefabs import CarPrefab, Piece, Prefab
from alien_city.level.problems import ProblemError
from alien_city.level.sides import EAST_WEST
from alien_city.navmesh.roadways import bake_roadways
from alien_city.navmesh.walkways import bake_walkways
from alien_city.sim.stops import find_places

MESH_LEEWAY_M = 0.4


def try_prefab(prefab: Prefab, library: Library) -> list[str]:
    """Raises InputError if no level could use it. Returns its warnings."""
    if isinstance(prefab, CarPrefab):
        pieces = Legend(library).pieces.values()
        too_tight = [misfit for piece in pieces for misfit in misfits(piece, [prefab])]
        return [*_odd_size(prefab, library), *too_tight]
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


def _odd_size(car: CarPrefab, library: Library) -> Iterator[str]:
    """Only its `length` and `width` keep others off, whatever its mesh shows."""
    file = library.files(MESHES)[car.mesh]
    parts = read_glb(library.read(file), str(file.path))
    solid = [part.positions for part in parts if "lightpool" not in part.material.name.lower()]
    points = np.concatenate(solid or [np.zeros((1, 3))])
    low, high = points.min(axis=0), points.max(axis=0)
    wanted = np.array([car.length, car.width]) / 2
    if max(*abs(high[:2] - wanted), *abs(low[:2] + wanted), abs(low[2])) > MESH_LEEWAY_M:
        spans = (f"{axis} {low[at]:z.1f} to {high[at]:z.1f}" for at, axis in enumerate("xyz"))
        yield (
            f"{car.mesh} spans {', '.join(spans)} m, but the car is {car.length:g} x "
            f"{car.width:g} m. Model it in metres, looking along +x, on the ground at its centre."
        )


def _bake(piece: Piece, library: Library) -> None:
    placements = [Placement(piece, 0, 1, 0, "0,1", None if piece.arms else 1)]
    if not piece.arms and (road := Legend(library).piece_for("-", Joins(EAST_WEST))):
        placements.append(Placement(road.piece, 0, 0, road.quarter_turns, "0,0", None))
    layout = lay_out_placements(placements, "right")
    ways = compile_ways(layout, build_network(layout))
    bake_roadways(ways.driving, len(ways.streets.lanes))
    find_places(ways, bake_walkways(ways.walking))
