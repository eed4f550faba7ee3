"""One-way streets and roundabouts. Their arrows point the other way where cars keep left."""

from typing import Any

import numpy as np
import shapely
from shapely.ops import substring

from alien_city.level.prefabs import Piece
from tools.meshes import palette as finish
from tools.meshes import plants
from tools.meshes.palette import Finish
from tools.meshes.shapes import Shape, ball, flat, joined, lathe, pool
from tools.meshes.streets import LANE_WIDTH_M, MARKING_Z_M, band, centre_line, road

VERGE = Finish(0x244A66)
HATCHING = Finish(0x3F8496)
CIRCLE = Finish(0x333C6E)
TINT_Z_M = MARKING_Z_M / 2
HATCH_PERIOD_M = 2.5
ARROW_M, HEAD_M = 5.5, 2.0
CIRCLE_RADIUS_M = 5.25  # of the cars' way round the island
ISLAND_RADIUS_M = 3.1


def _arrow(line: Any, backwards: bool) -> Any:
    """Along the middle of a line."""
    line = line.reverse() if backwards else line
    half = min(ARROW_M, line.length) / 2
    tail, tip = line.length / 2 - half, line.length / 2 + half
    neck, point = (np.array(line.interpolate(at).coords[0]) for at in (tip - HEAD_M, tip))
    barb = 0.42 * (point - neck)[::-1] * (1, -1)
    head = shapely.Polygon([neck + barb, point, neck - barb])
    return head | band(substring(line, tail, tip - HEAD_M + 0.2), 0.45)


def _bare_road(piece: Piece, far: bool) -> Shape:
    """With no lanes, it gets no centre line."""
    return road(piece.model_copy(update={"lanes": {}}), far)


def _verge(lane: Any, far: bool) -> Shape:
    """The half of the road that is not driven. It is flat, since driveways cross it."""
    inner, outer = (lane.offset_curve(LANE_WIDTH_M * share) for share in (0.5, 1.5))
    area = shapely.Polygon([*inner.coords, *outer.reverse().coords])
    shape = flat(area, TINT_Z_M, VERGE) + flat(band(inner, 0.18), MARKING_Z_M, finish.MARKING)
    if far:
        return shape
    count = round(lane.length / HATCH_PERIOD_M)
    strokes = [
        shapely.LineString(
            [
                inner.interpolate((stroke + 0.15) / count, normalized=True),
                outer.interpolate((stroke + 0.85) / count, normalized=True),
            ]
        )
        for stroke in range(count)
    ]
    hatching = band(shapely.MultiLineString(strokes), 0.3) & area.buffer(-0.25)
    return shape + flat(hatching, MARKING_Z_M, HATCHING)


def one_way(piece: Piece, keeps_left: bool, far: bool) -> Shape:
    lanes = [centre_line(lane) for lane in piece.lanes.values()]
    arrows = shapely.union_all([_arrow(lane, keeps_left) for lane in lanes])
    shape = _bare_road(piece, far) + joined(_verge(lane, far) for lane in lanes)
    return shape + flat(arrows, MARKING_Z_M, finish.MARKING)


def roundabout(piece: Piece, keeps_left: bool, far: bool) -> Shape:
    sides = 10 if far else 28
    shape = _bare_road(piece, far) + lathe([(6.95, TINT_Z_M), (0, TINT_Z_M)], CIRCLE, sides)
    angles = np.radians(np.linspace(-28, 28, 9))
    arc = shapely.LineString(CIRCLE_RADIUS_M * np.column_stack([np.cos(angles), np.sin(angles)]))
    shape += flat(_arrow(arc, keeps_left), MARKING_Z_M, finish.MARKING).around(4)
    rim = [(0.5, 0), (0.3, 0.08), (0.1, 0.08), (-0.1, 0.35), (-0.35, 0.35)]
    profile = [*((ISLAND_RADIUS_M + out, z) for out, z in rim), (0, 0.6)]
    bands = [finish.KERB, finish.CYAN, finish.KERB, finish.STONE, finish.LAWN]
    shape += lathe(profile, bands, sides) + pool(7, finish.CYAN, 0.5)
    spire = [(0.8, 0.5), (0.35, 1.6), (0.25, 3.4), (0.6, 4.1), (0, 4.2)]
    shape += lathe(spire, finish.WALL, 4 if far else 8)
    shape += ball(0.75, finish.CYAN, 4 if far else 10).at(z=4.9)
    return shape if far else shape + plants.fern(finish.LIME).scaled(0.8).at(1.8, 0, 0.45).around(5)
