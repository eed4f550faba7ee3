"""Houses and parks. They face +y, and reach over the road's cell as far as its kerb."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
import shapely

from alien_city.level.prefabs import STREET, Piece
from tools.meshes import palette as finish
from tools.meshes import plants
from tools.meshes.palette import Finish
from tools.meshes.shapes import Shape, ball, disc, dome, face, flat, hull, joined, lathe, pool
from tools.meshes.streets import KERB_Z_M, PAVING_Z_M, band, centre_line, paving, walkway

SIDEWALK_Y_M = 13.5  # where the road's own sidewalk begins
KERB_Y_M = 16.5
GARAGE_FRONT_Y_M = 6.5
PORCH_DEPTH_M = 2.0  # in front of the spot where aliens appear and vanish
LAWN_Z_M = -0.03
PLOT = shapely.box(-20, -20, 20, SIDEWALK_Y_M)
ARCH = [(1.0, 0.0), (1, 0.72), (0.9, 0.9), (0.65, 1)]  # one side, in half widths and heights

Ring = tuple[float, float]  # radius and z


def _windows(low: Ring, high: Ring, sides: int, width: float = 0.55) -> Shape:
    """A six-sided pane on each facet of a turned wall. A few are dim or dark."""
    inset = np.cos(np.pi / sides)
    half = width * min(low[0], high[0]) * np.sin(np.pi / sides)
    corners = [(0.5, 0.15), (1, 0.32), (1, 0.68), (0.5, 0.85)]
    corners += [(-across, up) for across, up in reversed(corners)]
    points = []
    for across, up in corners:
        radius, z = np.add(low, np.subtract(high, low) * up)
        points.append((radius * inset + 0.04, across * half, z))
    moods = [finish.WINDOW, finish.WINDOW, finish.DIM_WINDOW, finish.WINDOW, finish.GLASS]
    return joined(
        face(points, moods[(3 * facet + int(low[1])) % len(moods)]).turned(360 * facet / sides)
        for facet in range(sides)
    )


def _storey(low: Ring, high: Ring, sides: int, far: bool) -> Shape:
    if not far:
        return lathe([low, high], finish.WALL, sides) + _windows(low, high, sides)
    rings = [tuple(np.add(low, np.subtract(high, low) * up)) for up in (0, 0.35, 0.65, 1)]
    return lathe(rings, [finish.WALL, finish.DIM_WINDOW, finish.WALL], sides)


def needle(z: float, height: float, glow: Finish, far: bool) -> Shape:
    tip = ball(0.3, glow, 4 if far else 6).at(z=z + height)
    return tip + lathe([(0.22, z - 0.2), (0.03, z + height)], finish.STEEL, 3)


def _arch(half_width: float, height: float, y: float, paint: Finish) -> Shape:
    """An opening that faces +y."""
    corners = [(-x, z) for x, z in ARCH] + ARCH[::-1]
    return face([(x * half_width, y, z * height) for x, z in corners], paint)


def _shutter(half_width: float, height: float, y: float) -> Shape:
    """Slats that fill an arch."""
    across, up = zip(*ARCH, strict=True)
    levels = [(np.interp(z, up, across) * half_width, z * height) for z in np.linspace(0, 0.9, 6)]
    levels.append((across[-1] * half_width, height))
    return joined(
        face([(-x0, y, z0), (-x1, y, z1), (x1, y, z1), (x0, y, z0)], finish.SLATS[slat % 2])
        for slat, ((x0, z0), (x1, z1)) in enumerate(pairwise(levels))
    )


def _garage(piece: Piece, far: bool) -> Shape:
    front = GARAGE_FRONT_Y_M
    sections = [(-0.5, 4.1, -0.1, 3.5), (front - 0.7, 4.1, -0.1, 3.5), (front, 4.1, -0.1, 3.5)]
    shape = hull(sections, [finish.STONE, finish.WALL], 0.22).turned(90)
    roof = [(-0.5, 3, 3.5, 4.1), (front - 1.8, 3, 3.5, 4.1), (front - 0.8, 2.7, 3.5, 3.55)]
    shape += hull(roof, finish.DARK_PAINT, 0 if far else 0.4).turned(90)
    for lane in piece.lanes.values():
        door = _arch(1.4, 2.75, front + 0.04, finish.SLATS[1] if far else finish.VOID)
        if not far:
            door += _arch(1.52, 2.87, front + 0.02, finish.CYAN) + _shutter(1.4, 2.75, front + 0.07)
        shape += door.at(lane[0][0])
    return shape + pool(5, finish.CYAN, 0.45).at(0, front + 2)


def _porch(piece: Piece, far: bool) -> Shape:
    ((x, y),) = piece.places
    front = y + PORCH_DEPTH_M
    sections = [(y - 3, 1.5, -0.1, 2.9), (front - 0.6, 1.5, -0.1, 2.9), (front, 1.65, -0.1, 3.1)]
    shape = hull(sections, [finish.STONE, finish.WALL], 0 if far else 0.5).turned(90)
    shape += _arch(1.1, 2.5, front + 0.03, finish.WINDOW) + pool(4.5, finish.GOLD, 0.75).at(
        0, front + 1.5
    )
    sides = 5 if far else 10
    lodge = _storey((2.5, -0.1), (2.4, 3.2), sides, far)
    lodge += dome(2.55, 2, finish.PAINT, sides, 2 if far else 3).at(z=3.2)
    return (shape + lodge.at(0, y - 3.4)).at(x)


def _driveways(piece: Piece) -> Any:
    ways = [centre_line(lane) for lane in piece.lanes.values()]
    for link in piece.links:
        if link.source == STREET:
            ways.append(centre_line([*link.via, piece.lanes[link.target][0]]))
        else:
            ways.append(centre_line([piece.lanes[link.source][-1], *link.via]))
    apron = shapely.union_all([way.buffer(1.76, quad_segs=2) for way in ways])
    apron |= shapely.box(-2, GARAGE_FRONT_Y_M, 2, KERB_Y_M)  # no sliver is left between the two
    return apron & shapely.box(-20, GARAGE_FRONT_Y_M, 20, KERB_Y_M)


def _lawn(far: bool) -> Shape:
    plot = shapely.box(-6.6, -6.6, 6.6, 9.9).buffer(3, quad_segs=1 if far else 3)
    return flat(plot, LAWN_Z_M, finish.LAWN)


def grounds(piece: Piece, far: bool) -> Shape:
    shape = _lawn(far) + _garage(piece, far) + _porch(piece, far)
    shape += flat(
        _driveways(piece).simplify(0.3 if far else 0.03), KERB_Z_M + 0.012, finish.DRIVEWAY
    )
    (path,) = piece.sidewalks
    if far:
        return shape + flat(walkway(path) & PLOT, PAVING_Z_M, finish.PAVING[0])
    studs = joined(disc(0.14, 0.08, finish.CYAN, 4).at(0, y) for y in (8, 10, 12))
    return shape + paving(path, PLOT) + studs


def _dome(far: bool) -> Shape:
    sides = 8 if far else 16
    shape = _storey((6.1, -0.1), (5.9, 4.2), sides, far)
    cornice = [(5.9, 4.2), (6.3, 4.45), (6.3, 4.62), (5.8, 4.9)]
    shape += lathe(cornice, [finish.STONE, finish.CYAN, finish.WALL], sides)
    shape += dome(5.8, 4.4, finish.PAINT, sides, 2 if far else 5).at(z=4.9)
    if not far:
        shape += _windows((5.52, 6.26), (4.69, 7.49), sides, 0.35)
        shape += _storey((1.4, 9), (1.3, 10.2), 8, far) + dome(1.55, 1, finish.WALL, 8, 2).at(
            z=10.2
        )
    shape = (shape + needle(9.3 if far else 11.2, 2, finish.CYAN, far)).at(-1, -3.4)
    garden = plants.mushroom(finish.ORCHID, far).scaled(0.85).at(-7.2, 7.4)
    return shape + garden + (Shape() if far else plants.fern(finish.CYAN).at(-6.4, 3.6))


def _spire(far: bool) -> Shape:
    sides = 6 if far else 12
    shape = _storey((4.8, -0.1), (4.4, 4.2), sides, far)
    shape += lathe([(4.7, 4.2), (3.3, 5.4), (2.6, 7)], finish.PAINT, sides)
    shape += _storey((2.6, 7), (2.2, 9.8), sides, far)
    shape += lathe([(2.2, 9.8), (3.3, 10.9), (3.3, 11.1)], [finish.STONE, finish.ORCHID], sides)
    shape += _storey((3.1, 11.1), (3.1, 12.9), sides, far)
    cap = [(3.1, 12.9), (3.5, 12.9), (2.7, 14.2), (1.2, 15.4), (0.5, 17), (0.15, 19)]
    shape += lathe(cap[1::2] if far else cap, finish.PAINT, sides)
    shape = (shape + needle(19, 1.2, finish.ORCHID, far)).at(0.3, -4.4)
    turret = _storey((1.7, -0.1), (1.4, 5.5), sides // 2, far)
    turret += lathe([(1.8, 5.5), (0.6, 7.2), (0, 9.8)], finish.PAINT, sides // 2)
    garden = plants.crystals(finish.CYAN, far).at(-7, 7.5)
    return shape + turret.at(-6.2, -1) + garden


def _pod(radius: float, z: float, far: bool) -> Shape:
    sides = 6 if far else 12
    stalk = [(0.5 * radius, -0.1), (0.26 * radius, 0.55 * z), (0.36 * radius, z - 0.5 * radius)]
    belly = [(0.8 * radius, z - 0.28 * radius), (radius, z)]
    profile = [stalk[0], stalk[2], belly[1]] if far else stalk + belly
    shape = lathe(profile, finish.STONE, sides) + _storey(
        (radius, z), (radius, z + 1.5), sides, far
    )
    shape += lathe([(radius, z + 1.5), (1.06 * radius, z + 1.66)], finish.LIME, sides)
    return shape + dome(1.06 * radius, 0.6 * radius, finish.PAINT, sides, 2 if far else 3).at(
        z=z + 1.66
    )


def _pods(far: bool) -> Shape:
    tallest = _pod(3.7, 9.6, far) + needle(13.4, 2, finish.LIME, far)
    shape = tallest.at(1.6, -5.2) + _pod(3.2, 5.4, far).at(-5.4, -3.2)
    garden = plants.lanterns(finish.LIME, far).scaled(1.2).at(-7, 7.5)
    return shape + garden + (Shape() if far else plants.fern(finish.LIME).at(-6.6, 3.2))


def _hive(far: bool) -> Shape:
    sides = 6 if far else 10
    shape = Shape()
    for radius, z in ((5.9, -0.1), (4.5, 3.9), (3.1, 7.3)):
        top = z + (3.2 if z < 0 else 2.6)
        shape += _storey((radius, z), (radius - 0.3, top), sides, far)
        eave = [(radius - 0.3, top), (radius + 0.25, top + 0.12), (radius - 1.4, top + 0.8)]
        shape += lathe(eave, [finish.CYAN, finish.PAINT], sides)
    onion = [(1.6, 10.6), (2.2, 11.6), (1.8, 12.8), (0.5, 13.9), (0.1, 15)]
    shape += lathe(onion, finish.PAINT, sides) + needle(15, 0.8, finish.GOLD, far)
    return shape.at(-1.2, -3.7) + plants.bulb_tree(far).scaled(0.85).turned(100).at(-7.2, 7)


HOUSES: dict[str, Callable[[bool], Shape]] = {
    "house_dome": _dome,
    "house_spire": _spire,
    "house_pods": _pods,
    "house_hive": _hive,
}


def house(name: str, piece: Piece, far: bool) -> Shape:
    return grounds(piece, far) + HOUSES[name](far) + pool(10, finish.GOLD, 0.4).at(0, -3)


def _pad(far: bool) -> Shape:
    z = PAVING_Z_M + 0.025
    rings = [(1.4, z), (1.2, z), (0.8, z), (0, z)]
    pad = lathe(rings, [finish.CYAN, finish.GLASS, finish.DIM_CYAN], 6 if far else 14)
    return pad + pool(3.8, finish.CYAN, 0.6)


def park(piece: Piece, far: bool) -> Shape:
    paths = shapely.union_all([band(centre_line(it.line), it.width) for it in piece.sidewalks])
    plaza = shapely.Point(0, 0).buffer(3, quad_segs=4)
    shape = _lawn(far) + flat((paths | plaza) & PLOT, PAVING_Z_M, finish.PAVING[0])
    shape += joined(_pad(far).at(*place) for place in piece.places)
    pond = lathe(
        [(3.2, 0), (3, 0.3), (2.7, 0.1), (0, 0.1)], [finish.KERB, finish.STONE, finish.WATER], 10
    )
    shape += (pond + plants.crystals(finish.CYAN, far)).at(5.6, 6.4)
    shape += plants.mushroom(finish.CYAN, far).scaled(1.6).at(-6.2, -6)
    shape += plants.mushroom(finish.ORCHID, far).scaled(1.15).turned(140).at(6, -5.8)
    shape += plants.bulb_tree(far).turned(200).at(-5.8, 5.6)
    if not far:
        shape += lathe([(1.9, 0.055), (1.7, 0.055)], finish.KERB, 16)
        shape += joined(plants.lanterns(finish.LIME).at(x, 10.8) for x in (-3.3, 3.3))
        shape += joined(
            plants.fern(finish.ORCHID).at(*spot) for spot in ((-3.2, -3.8), (3.2, -8), (-8, 9.5))
        )
    return shape
