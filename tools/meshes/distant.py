"""The third level of detail: a few dozen triangles, for what is a dozen pixels across."""

from typing import Any

import numpy as np
import shapely

from alien_city.level.prefabs import Piece
from tools.meshes import palette as finish
from tools.meshes.buildings import LAWN_Z_M
from tools.meshes.palette import Finish
from tools.meshes.shapes import Shape, flat, joined, lathe, pool
from tools.meshes.streets import PAVING_Z_M, along_sidewalk, surfaces

ROUGHNESS_M = 0.9


def road(piece: Piece) -> Shape:
    """Without its markings."""
    roadway, walkways = surfaces(piece)
    lamp = lathe([(0.6, 4.8), (0, 5.6)], finish.LAMPLIGHT, 3).at(1.9)
    lamp += pool(7.5, finish.SODIUM, 1, 5).at(2.2)
    lamps = (it for strip in piece.sidewalks for it in along_sidewalk(strip, roadway, lamp))
    asphalt = flat(_rough(roadway | walkways), 0, finish.ASPHALT)
    return asphalt + flat(_rough(walkways), PAVING_Z_M, finish.PAVING[0]) + joined(lamps)


def _rough(area: Any) -> Any:
    """Without its slivers and its rounded corners."""
    return area.buffer(0.05, join_style="mitre").simplify(ROUGHNESS_M, preserve_topology=False)


def _lawn() -> Shape:
    return flat(shapely.box(-9.2, -9.2, 9.2, 12.5), LAWN_Z_M, finish.LAWN)


def _storey(radius: float, bottom: float, eaves: float, top: float, sides: int = 5) -> Shape:
    """A wall with a lit band at its top, under a pointed roof."""
    sill = max(eaves - 1.5, bottom)
    profile = [(radius, bottom), (radius, sill), (radius, eaves), (0, top)]
    return lathe(profile, [finish.WALL, finish.DIM_WINDOW, finish.PAINT], sides)


def _house(body: Shape) -> Shape:
    garage = lathe([(5.5, 0), (5.5, 3), (0, 4.6)], [finish.STONE, finish.DARK_PAINT], 4).at(0, 2.7)
    return _lawn() + garage + body + pool(11, finish.GOLD, 0.5, 5)


def _tree(radius: float, z: float, paint: Finish) -> Shape:
    return lathe([(radius, z), (0, z + 0.7 * radius)], paint, 4)


def _tower(outline: list[tuple[float, float]], wall: Finish) -> Shape:
    """From its foot, its eaves and its tip. Three lit bands stand for its storeys."""
    foot, eaves, tip = outline
    shares = (0, 0.2, 0.32, 0.52, 0.64, 0.88, 1)
    shaft = [tuple(np.add(foot, np.subtract(eaves, foot) * share)) for share in shares]
    body = lathe([*shaft, tip], [wall, finish.DIM_WINDOW] * 3 + [finish.PAINT], 4)
    return _house(body.at(-1.3, -3.6))


def _grove(count: int, radius: float, z: float, paint: Finish) -> Shape:
    crown = _tree(radius, z, paint)
    return joined(
        crown.at(8.6 * ((it + 0.4) / count) ** 0.5).turned(137.5 * it) for it in range(count)
    )


def outlines() -> dict[str, Shape]:
    """By the name of the mesh that each stands for."""
    pods = _storey(3.9, 7, 11.1, 14, 4).at(1.6, -5.2) + _storey(3.4, 5.4, 6.9, 9.4, 4).at(
        -5.4, -3.2
    )
    pods += lathe([(1.8, 0), (1.2, 7)], finish.STONE, 3).at(1.6, -5.2)
    park = _lawn() + lathe([(3.6, 0.1), (0, 2)], finish.WATER, 4).at(5.6, 6.4)
    park += _tree(4.2, 6.4, finish.PAINT).at(-6.2, -6) + _tree(3, 4.6, finish.ORCHID).at(6, -5.8)
    return {
        "house_dome": _house(_storey(6.6, 0, 4.2, 10.6, 6).at(-1, -3.4)),
        "house_spire": _house(
            (_storey(4.9, 0, 4.2, 10) + _storey(3.2, 7, 12.9, 19.5, 4)).at(0.3, -4.4)
        ),
        "house_pods": _house(pods),
        "house_hive": _house(
            (_storey(6.2, 0, 3.1, 8) + _storey(3.4, 8.4, 9.9, 15, 4)).at(-1.2, -3.7)
        ),
        "park": park + _tree(2.4, 3.5, finish.PAINT).at(-5.8, 5.6) + pool(11, finish.CYAN, 0.5, 5),
        "tower_needle": _tower([(5.9, 0), (3.6, 37), (0, 50)], finish.WALL),
        "tower_terraces": _tower([(6.4, 0), (4.2, 26), (0, 29)], finish.STONE),
        "tower_twins": _tower([(6, 0), (3.6, 33), (0, 36)], finish.DARK_PAINT),
        "tower_saucers": _tower([(3.6, 0), (6, 22.6), (0, 27)], finish.WALL),
        "grove_bulbs": _grove(6, 3.3, 5, finish.PAINT),
        "grove_parasols": _grove(4, 4, 6, finish.PAINT),
        "grove_mixed": _grove(5, 3.5, 5.5, finish.PAINT),
        "wild_mushrooms": _tree(3.2, 5, finish.PAINT),
        "wild_tree": _tree(2.4, 3.4, finish.PAINT),
        "wild_crystals": lathe([(0.9, 0), (0, 3.4)], finish.ORCHID, 3),
        "wild_lanterns": lathe([(0.6, 2), (0, 2.9)], finish.LIME, 3),
    }
