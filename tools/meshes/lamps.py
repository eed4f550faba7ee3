"""Lamps that are pictures, and the large light of the signal lab. They look back along -x."""

from typing import Any

import shapely

from tools.meshes import palette as finish
from tools.meshes.shapes import Shape, box, disc, flat, lathe, pool

PICTURE_RADIUS_M = 0.24
PICTURE_FRONT_M = 0.08
LAB_LAMPS = ((0, 5.3), (0, 4.1), (0, 2.9), (-1.2, 2.9), (1.2, 2.9))  # to the left, and up, in m


def _upright(shape: Shape) -> Shape:
    """What lay face up with its top to the north, as those who come along +x see it."""
    return shape.turned(-90).tipped(-90)


def _picture(area: Any) -> Shape:
    """One within the unit circle. It shows from both sides, so that it can be turned round."""
    front = _upright(flat(area, 0, finish.GLOWING_PAINT).scaled(PICTURE_RADIUS_M))
    front = front.at(-PICTURE_FRONT_M)
    return front + front.scaled(-1, 1, 1)


def arrow_lamp() -> Shape:
    half = [(-1, 0), (-0.1, 0.8), (-0.1, 0.3), (0.9, 0.3)]
    outline = half + [(x, -y) for x, y in reversed(half[1:])]
    return _picture(shapely.Polygon(outline)) + pool(1.6, finish.PAINT, 0.2, 8)


def bicycle_lamp() -> Shape:
    front, back, crank = (-0.58, -0.2), (0.58, -0.2), (0.08, -0.2)
    seat, head = (0.26, 0.34), (-0.38, 0.34)
    strokes = [
        *(shapely.Point(hub).buffer(0.36, quad_segs=4).exterior for hub in (front, back)),
        shapely.LineString([crank, head, seat, back, crank, (0.31, 0.5)]),
        shapely.LineString([front, (-0.31, 0.56), (-0.12, 0.6)]),
        shapely.LineString([(0.16, 0.52), (0.46, 0.52)]),
    ]
    return _picture(shapely.union_all([line.buffer(0.05, quad_segs=2) for line in strokes]))


def lab_post() -> Shape:
    post = lathe([(0.5, 0), (0.42, 0.25), (0.16, 0.5), (0.13, 2.4)], finish.STEEL, 12).at(0.45)
    post += box(0.5, 1.2, 3.6, finish.METAL).at(0.45, 0, 2.3)
    post += box(0.48, 3.6, 1.2, finish.METAL).at(0.45, 0, 2.3)
    rim = lathe([(0.56, 0), (0.56, 0.3), (0.52, 0.3), (0.52, 0)], finish.STEEL, 24)
    socket = _upright(rim + disc(0.53, 0.02, finish.VOID, 24)).at(0.2)
    for left, up in LAB_LAMPS:
        post += socket.at(0, left, up)
    return post


def lens() -> Shape:
    """A round lamp that can be seen from near."""
    profile = [(0.25, 0), (0.22, 0.04), (0.13, 0.07), (0, 0.08)]
    return _upright(lathe(profile, finish.GLOWING_PAINT, 24)) + pool(2.2, finish.PAINT, 0.3, 16)


def shapes() -> dict[str, Shape]:
    return {
        "arrow_lamp": arrow_lamp(),
        "bicycle_lamp": bicycle_lamp(),
        "lens": lens(),
        "lab_post": lab_post(),
    }
