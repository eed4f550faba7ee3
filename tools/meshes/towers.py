"""Tall houses. They stand on a house's grounds."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from alien_city.level.prefabs import Piece
from tools.meshes import palette as finish
from tools.meshes import plants
from tools.meshes.buildings import Ring, grounds, needle
from tools.meshes.palette import Finish
from tools.meshes.shapes import Shape, dome, face, joined, lathe, pool

STOREY_M = 3.6
LIGHTS = (
    finish.WINDOW,
    finish.DIM_WINDOW,
    finish.WINDOW,
    finish.GLASS,
    finish.HEADLIGHT,
    finish.GLASS,
)


def _shaft(low: Ring, high: Ring, wall: Finish, far: bool) -> Shape:
    """Storeys of ribbon windows, lit at random."""
    sides, storeys = 5 if far else 8, round((high[1] - low[1]) / STOREY_M)
    shape = lathe([low, high], wall, sides)
    dice = np.random.default_rng(round(10 * high[1]))
    for bottom, top in pairwise(np.linspace(low, high, storeys + 1)):
        sill, lintel = (bottom + (top - bottom) * up + (0.08, 0) for up in (0.36, 0.76))
        if far:
            sill[1] += 0.3
            shape += lathe([tuple(sill), tuple(lintel)], finish.DIM_WINDOW, sides)
            continue
        inset, half = np.cos(np.pi / sides), 0.8 * np.sin(np.pi / sides)
        corners = [(sill, -1), (sill, 1), (lintel, 1), (lintel, -1)]
        pane = [(radius * inset, way * radius * half, z) for (radius, z), way in corners]
        shape += joined(
            face(pane, LIGHTS[light]).turned(360 * facet / sides)
            for facet, light in enumerate(dice.integers(len(LIGHTS), size=sides))
        )
    return shape


def _crown(radius: float, z: float, glow: Finish, far: bool) -> Shape:
    """An eave with a lit edge, under a low dome."""
    sides = 5 if far else 8
    eave = lathe(
        [(0.8 * radius, z - 0.6), (radius, z), (radius, z + 0.3)], [finish.STONE, glow], sides
    )
    return eave + dome(radius, 0.45 * radius, finish.PAINT, sides, 2).at(z=z + 0.3)


def _needle_tower(far: bool) -> Shape:
    shape = _shaft((6.2, -0.1), (5.6, 7.2), finish.WALL, far) + _crown(6.3, 7.2, finish.CYAN, far)
    shape += _shaft((4.6, 8), (3.3, 37), finish.WALL, far) + _crown(4.6, 37.4, finish.CYAN, far)
    cap = lathe([(2.4, 38.5), (0.9, 43), (0.15, 50)], finish.PAINT, 4 if far else 8)
    return shape + cap + needle(50, 2, finish.CYAN, far)


def _terraces(far: bool) -> Shape:
    shape = needle(27.6, 3, finish.GOLD, far)
    for radius, low, high in (6.2, -0.1, 10.8), (5.1, 11, 18.6), (3.9, 18.8, 26):
        shape += _shaft((radius, low), (radius - 0.2, high), finish.STONE, far)
        shape += _crown(radius + 0.2, high, finish.LIME, far)
    return shape


def _twins(far: bool) -> Shape:
    shape = Shape()
    for radius, top, x, y in (3.9, 33, 2.2, -1.4), (3.4, 22, -4.4, 1):
        twin = _shaft((radius, -0.1), (0.85 * radius, top), finish.DARK_PAINT, far)
        twin += _crown(radius, top + 0.3, finish.ORCHID, far)
        shape += (twin + needle(top + 1.8, 3, finish.ORCHID, far)).at(x, y)
    return shape


def _saucers(far: bool) -> Shape:
    shape = _shaft((5, -0.1), (4.4, 7.2), finish.WALL, far) + _crown(5, 7.4, finish.GOLD, far)
    shape += _shaft((2.8, 8), (2.4, 19), finish.STONE, far)
    shape += lathe([(2.4, 16.5), (6, 19)], finish.STONE, 5 if far else 8)
    shape += _shaft((6, 19), (6, 22.6), finish.WALL, far) + _crown(6.5, 22.9, finish.CYAN, far)
    return shape + needle(25.8, 5, finish.CYAN, far)


TOWERS: dict[str, Callable[[bool], Shape]] = {
    "tower_needle": _needle_tower,
    "tower_terraces": _terraces,
    "tower_twins": _twins,
    "tower_saucers": _saucers,
}


def tower(name: str, piece: Piece, far: bool) -> Shape:
    garden = plants.bulb_tree(far).scaled(0.85).at(-7.2, 7.2)
    shape = grounds(piece, far) + TOWERS[name](far).at(-1.3, -3.6)
    return shape + garden + pool(11, finish.GOLD, 0.5).at(0, -3)
