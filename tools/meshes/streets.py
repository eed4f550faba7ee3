"""Road pieces, drawn from their prefabs' own geometry, and the fittings that stand on them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from shapely.ops import substring

from alien_city.city.lines import outline
from alien_city.level.prefabs import Crossing, Piece, Strip
from tools.meshes import palette as finish
from tools.meshes.shapes import Shape, ball, box, disc, flat, hull, joined, lathe, pool, stem

LANE_WIDTH_M = 3.5
MARKING_Z_M = 0.012
PAVING_Z_M = 0.04
KERB_Z_M = 0.05
KERB_WIDTH_M = 0.25
SLAB_M = 2.5
DASH_PERIOD_M = 4.0
STRIPE_PERIOD_M = 1.0
LAMP_SPACING_M = 20.0
LAMP_SETBACK_M = 0.35  # behind the sidewalk
LAMP_SHARE = 0.24  # of the way along a straight, which misses driveways and garden paths


def band(line: Any, width: float) -> Any:
    return line.buffer(width / 2, cap_style="flat", quad_segs=4)


def centre_line(corners: Any) -> Any:
    return shapely.LineString(outline(corners))


def _cuts(line: Any, length: float) -> Iterator[tuple[float, float]]:
    """Equal stretches of a line, each about as long as asked."""
    return pairwise(np.linspace(0, line.length, round(line.length / length) + 1))


def walkway(strip: Strip) -> Any:
    """A strip's area, squared off exactly at its ends so that it meets the next piece."""
    points, given = outline(strip.line), np.array([corner[:2] for corner in strip.line])
    onward = np.gradient(points, axis=0)
    steps = np.diff(points, axis=0)
    steps /= np.linalg.norm(steps, axis=1, keepdims=True)
    onward[1:-1] = steps[:-1] + steps[1:]
    onward[0], onward[-1] = given[1] - given[0], given[-1] - given[-2]
    left = onward[:, ::-1] * (-1, 1) / np.linalg.norm(onward, axis=1, keepdims=True)
    edge = left * strip.width / 2
    return shapely.Polygon(np.vstack([points + edge, (points - edge)[::-1]])).buffer(0)


def paving(strip: Strip, within: Any, z: float = PAVING_Z_M) -> Shape:
    """Slabs in two shades, along a strip."""
    line, area = centre_line(strip.line), walkway(strip) & within
    slabs = [band(substring(line, *cut), strip.width + 1) for cut in _cuts(line, SLAB_M)]
    darker = shapely.union_all(slabs[1::2]) & area
    light, dark = finish.PAVING
    return flat(area - darker.buffer(1e-6), z, light) + flat(darker, z, dark)


def _dashes(piece: Piece) -> Any:
    # Both lanes give the same dashes, so it is enough to keep those that are new.
    dashes = shapely.Polygon()
    for lane in piece.lanes.values():
        line = centre_line(lane).offset_curve(LANE_WIDTH_M / 2)
        for start, end in _cuts(line, DASH_PERIOD_M):
            gap = (end - start) / 4
            dash = band(substring(line, start + gap, end - gap), 0.16)
            if not dash.intersects(dashes):
                dashes |= dash
    return dashes


def _zebra(crossing: Crossing) -> Any:
    line = shapely.LineString(crossing.line)
    stripes = (
        substring(line, start + 0.24, end - 0.24) for start, end in _cuts(line, STRIPE_PERIOD_M)
    )
    return shapely.union_all([band(stripe, crossing.width - 0.3) for stripe in stripes])


def street_lamp(far: bool) -> Shape:
    """It leans along +x, over the sidewalk."""
    light = pool(7, finish.SODIUM, 1, 12).at(2.2)
    if far:
        return light + ball(0.42, finish.LAMPLIGHT, 4).at(1.9, 0, 5.1)
    spine = [(0, 0, 0.17), (-0.1, 1, 0.09), (0, 4.2, 0.07), (0.5, 5.4, 0.06), (1.3, 5.8, 0.05)]
    head = ball(0.34, finish.LAMPLIGHT, 8).scaled(1, 1, 1.15).at(1.9, 0, 5.2)
    return light + stem([*spine, (1.9, 5.55, 0.04)], finish.METAL) + head


def along_sidewalk(strip: Strip, roadway: Any, lamp_shape: Shape) -> Iterator[Shape]:
    line = centre_line(strip.line)
    count = max(1, round(line.length / LAMP_SPACING_M))
    straight = len(strip.line) == 2
    for lamp in range(count):
        spot = line.interpolate((lamp + (LAMP_SHARE if straight else 0.5)) / count, normalized=True)
        here, kerb = shapely.get_coordinates(shapely.shortest_line(spot, roadway))
        inward = (kerb - here) / np.linalg.norm(kerb - here)
        foot = here - inward * (strip.width / 2 + LAMP_SETBACK_M)
        yield lamp_shape.turned(np.degrees(np.arctan2(inward[1], inward[0]))).at(*foot)


def surfaces(piece: Piece) -> tuple[Any, Any]:
    """The area of its roadway, and that of its sidewalks."""
    edges = [shapely.Polygon(outline(edge, closed=True)).buffer(0) for edge in piece.roadway]
    return shapely.union_all(edges), shapely.union_all([walkway(it) for it in piece.sidewalks])


def road(piece: Piece, far: bool) -> Shape:
    roadway, walkways = surfaces(piece)
    lamp = street_lamp(far)
    shape = joined(it for strip in piece.sidewalks for it in along_sidewalk(strip, roadway, lamp))
    # The asphalt runs on under the kerb, so that no crack shows between them.
    asphalt = roadway.buffer(KERB_WIDTH_M, join_style="mitre") & (roadway | walkways).envelope
    shape += flat(asphalt.simplify(0.1), 0, finish.ASPHALT)
    shape += joined(flat(_zebra(it), MARKING_Z_M, finish.MARKING) for it in piece.crossings)
    shape += flat(_dashes(piece), MARKING_Z_M, finish.CENTRE_LINE)
    if far:
        return shape + flat(walkways.simplify(0.15), PAVING_Z_M, finish.PAVING[0])
    kerb = walkways & roadway.buffer(KERB_WIDTH_M, join_style="mitre")
    shape += flat(kerb, KERB_Z_M, finish.KERB)
    shape += joined(paving(strip, walkways) for strip in piece.sidewalks)
    if len(piece.arms) != 2:
        ring = lathe([(1.5, MARKING_Z_M), (1.25, MARKING_Z_M)], finish.INLAY, 16)
        shape += ring + disc(0.5, MARKING_Z_M, finish.INLAY, 8)
    return shape


def stop_line() -> Shape:
    return flat(shapely.box(-0.45, -1.55, -0.05, 1.55), 2 * MARKING_Z_M, finish.MARKING)


def _post(height: float) -> Shape:
    return lathe([(0.12, 0), (0.06, 0.4), (0.05, height)], finish.METAL, 5)


def signal_post() -> Shape:
    """The housing is slim, so that the lamps show from the side and from above as well."""
    housing = box(0.16, 0.66, 2.45, finish.DARK).at(0.2, 0, 2.2)
    return _post(2.2) + housing + box(0.05, 0.84, 2.63, finish.KERB).at(0.21, 0, 2.11)


def barrier() -> Shape:
    """Striped bars across a lane that starts at the origin, with a lamp at each end."""
    stripes = [finish.GOLD, finish.DARK] * 3 + [finish.GOLD]
    sections = [(y, 0.07, 0, 0.4) for y in np.linspace(-1.65, 1.65, len(stripes) + 1)]
    bar = hull(sections, stripes).turned(90)
    leg = box(0.9, 0.2, 0.12, finish.METAL) + box(0.1, 0.12, 1.6, finish.STEEL)
    leg += ball(0.24, finish.GOLD).at(z=1.8)
    light = pool(4.5, finish.GOLD, 0.9, 8, by_day=True)
    return (bar.at(z=0.4) + bar.at(z=1.05) + leg.at(y=1.45).paired() + light).at(0.6)


def walk_post() -> Shape:
    return _post(2.05) + box(0.1, 0.36, 0.76, finish.DARK).at(0.09, 0, 2)


def signal_lamp() -> Shape:
    return ball(0.26, finish.GLOWING_PAINT, 8).at(-0.04) + pool(2.2, finish.PAINT, 0.3, 8)


def walk_lamp() -> Shape:
    return ball(0.14, finish.GLOWING_PAINT).at(-0.02)


LETTERS = (  # S, T, O and P, as strokes in a box 2 wide and 4 tall
    [[(2, 3.4), (1.5, 4), (0.5, 4), (0, 3.4), (0, 2.6), (2, 1.4), (2, 0.6), (1.5, 0),
      (0.5, 0), (0, 0.6)]],
    [[(-0.2, 4), (2.2, 4)], [(1, 4), (1, -0.3)]],
    [[(1, 0), (0.5, 0), (0, 0.6), (0, 3.4), (0.5, 4), (1.5, 4), (2, 3.4), (2, 0.6),
      (1.5, 0), (1, 0)]],
    [[(0, -0.3), (0, 4), (1.5, 4), (2, 3.4), (2, 2.4), (1.5, 1.8), (0, 1.8)]],
)  # fmt: skip


def stop_sign() -> Shape:
    word = joined(
        flat(band(shapely.MultiLineString(strokes), 0.65), 0, finish.SIGN_WHITE).at(3.1 * place)
        for place, strokes in enumerate(LETTERS)
    )
    plate = lathe([(0, -0.04), (0.66, -0.04), (0.66, 0)], [finish.STEEL, finish.SIGN_RED], 8)
    plate += disc(0.66, 0, finish.SIGN_WHITE, 8) + disc(0.6, 0.01, finish.SIGN_RED, 8)
    plate += word.at(-5.65, -2).scaled(0.08).at(z=0.02)
    return _post(2.9) + plate.turned(-90).tipped(-90).at(-0.1, 0, 2.7)
