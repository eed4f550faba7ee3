"""Pieces that are only to look at."""

from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np
import shapely

from tools.meshes import palette as finish
from tools.meshes import plants
from tools.meshes.palette import Finish
from tools.meshes.shapes import Shape, ball, disc, dome, flat, hull, joined, lathe, pool, stem

POND = Finish(0x0C3862, "glow")
SOIL = Finish(0x2A2A55)
GROUND_Z_M = -0.03
WATER_Z_M = -0.05  # under roads and lawns, which it may reach
WATER_RADIUS_M = 14.6  # past the cell's corners, so that ponds side by side leave no gap

Plant = Callable[[bool], Shape]


def _clump(kinds: list[Plant], count: int, sizes: tuple[float, float], far: bool) -> Shape:
    """Plants spread over a cell like a sunflower's seeds, which shows no rows."""
    dice = Random(count)
    return joined(
        kinds[number % len(kinds)](far)
        .scaled(dice.uniform(*sizes))
        .turned(dice.uniform(0, 360))
        .at(8.6 * ((number + 0.4) / count) ** 0.5)
        .turned(137.5 * number)
        for number in range(count)
    )


def water(far: bool) -> Shape:
    return disc(WATER_RADIUS_M, WATER_Z_M, POND, 12 if far else 20)


def water_lilies(far: bool) -> Shape:
    if far:
        return water(far)
    lily = disc(0.9, 0.02, finish.LEAF, 7) + ball(0.26, finish.ORCHID, 4).at(z=0.2)
    return water(far) + _clump([lambda _: lily], 4, (0.6, 1.2), far).scaled(0.6).at(2, -1)


def field(glow: Finish, degrees: float, far: bool) -> Shape:
    soil = flat(shapely.box(-8.2, -8.2, 8.2, 8.2).buffer(1.4, quad_segs=1), GROUND_Z_M, SOIL)
    rows = []
    for y in np.linspace(-7.5, 7.5, 6):
        if far:
            rows.append(flat(shapely.box(-8.4, y - 0.45, 8.4, y + 0.45), 0.3, finish.LEAF))
            rows.append(flat(shapely.box(-8.4, y - 0.12, 8.4, y + 0.12), 0.6, glow))
            continue
        rows.append(hull([(x, 0.55, -0.1, 0.4) for x in (-8.5, 8.5)], finish.LEAF, 0.7).at(y=y))
        bud = lathe([(0.05, 0.3), (0.3, 0.75), (0, 1.2)], glow, 3)
        rows += [bud.turned(40 * x).at(x, y) for x in np.linspace(-7.5, 7.5, 7)]
    return (soil + joined(rows)).turned(degrees) + pool(10, glow, 0.25)


def _square(far: bool) -> Shape:
    rings = [(9.7, 0.04), (9.2, 0.04), (7.2, 0.04), (6.9, 0.04), (0, 0.04)]
    bands = [finish.KERB, finish.PAVING[0], finish.DIM_CYAN, finish.PAVING[1]]
    return lathe(rings, bands, 8 if far else 24)


def fountain(far: bool) -> Shape:
    sides = 8 if far else 16
    basin = [(5.2, 0), (5, 0.7), (4.6, 0.7), (4.5, 0.45), (0, 0.45)]
    shape = lathe(basin, [finish.STONE, finish.KERB, finish.STONE, finish.WATER], sides)
    bowl = [(1, 0.4), (0.5, 2), (2.4, 2.9), (0.4, 2.8), (0.25, 4.4), (1.2, 4.9), (0, 4.85)]
    bands = [finish.WALL, finish.WALL, finish.WATER] * 2
    shape += lathe(bowl, bands, sides // 2) + ball(0.45, finish.CYAN, 4).at(z=5.5)
    shape += _square(far) + pool(9, finish.CYAN, 0.7)
    if far:
        return shape
    jet = stem(
        [(2.2, 2.9, 0.07), (2.9, 3.2, 0.09), (3.5, 2.3, 0.08), (3.8, 0.4, 0.05)], finish.CYAN
    )
    return shape + jet.around(8) + plants.lanterns(finish.LIME).at(8.2).around(4).turned(45)


def monument(far: bool) -> Shape:
    sides = 6 if far else 20
    steps = [(5.5, 0), (5.5, 0.5), (4.4, 0.5), (4.4, 1), (0, 1)]
    shape = _square(far) + lathe(steps, finish.STONE, 8) + dome(1.6, 1.6, finish.GOLD, 6, 2).at(z=1)
    spine = [(4, 0.5, 0.8), (2, 8, 0.6), (1, 17, 0.45), (2.6, 23, 0.35), (2.2, 28, 0)]
    shape += stem(spine, finish.WALL).around(3) + ball(1.7, finish.GOLD, 8).at(z=23.4)
    hoop = lathe([(1, -0.05), (1.08, 0), (1, 0.05), (0.94, 0), (1, -0.05)], finish.CYAN, sides)
    shape += hoop.scaled(4.6).tipped(14).at(z=23.4) + hoop.scaled(3).at(z=9)
    return shape + pool(11, finish.GOLD, 0.8)


_PARASOLS: list[Plant] = [partial(plants.mushroom, glow) for glow in (finish.CYAN, finish.ORCHID)]
_CRYSTALS: list[Plant] = [partial(plants.crystals, glow) for glow in (finish.ORCHID, finish.CYAN)]

PROPS: dict[str, Plant] = {
    "grove_bulbs": partial(_clump, [plants.bulb_tree], 6, (1.1, 1.9)),
    "grove_parasols": partial(_clump, _PARASOLS, 4, (1.0, 2.0)),
    "grove_mixed": partial(_clump, [plants.bulb_tree, _PARASOLS[0]], 5, (1.1, 1.9)),
    "crystals_tall": partial(_clump, _CRYSTALS, 3, (2.0, 4.0)),
    "crystals_low": partial(_clump, _CRYSTALS[::-1], 6, (0.9, 2.2)),
    "water": water,
    "water_lilies": water_lilies,
    "field_lime": partial(field, finish.LIME, 0),
    "field_gold": partial(field, finish.GOLD, 90),
    "field_cyan": partial(field, finish.DIM_CYAN, 0),
    "fountain": fountain,
    "monument": monument,
}
