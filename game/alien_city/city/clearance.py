"""Whether cars can drive a piece without leaving its road or meeting each other.

The traffic promises rest on this, so a level that fails is refused.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np

from alien_city.city.lines import Vectors, points
from alien_city.city.shapes import Rows, poses, segments_of
from alien_city.kernels.geometry import Box, boxes_touch
from alien_city.level.one_way import KERB_Y_M
from alien_city.level.prefab_checks import line_of, written
from alien_city.level.prefabs import PIECE_SIZE_M, CarPrefab, Piece
from alien_city.near_miss import quoted

STEP_M = 0.25
OVERHANG_M = 0.15  # over the kerb, where no pedestrian's body reaches
PASSING_GAP_M = 0.3  # any nearer, and each car's rays would stop it for the other
HEAD_ON = -0.3  # a cosine
RADIUS_FOR_A_METRE = 0.75  # of a car's length: the tightest that it can turn
SHARPEST_KINK = math.radians(10)
SIDEWALK_Y_M = KERB_Y_M - 1.5  # the middle of the one that a driveway crosses
OUTLINE = np.array([ahead + side for ahead in (-1, -0.5, 0, 0.5, 1) for side in (-1j, 1j)])


class Way(NamedTuple):
    """A lane or a link."""

    what: str
    segments: Rows
    source: str | None  # a link's
    target: str | None
    lane: str | None  # a lane's own name

    @property
    def length(self) -> float:
        return float(self.segments["length"].sum())

    def poses_between(self, first: float, last: float) -> tuple[Any, Any]:
        count = math.ceil(abs(last - first) / STEP_M) + 1
        return poses(self.segments, np.linspace(first, last, count))

    @property
    def centre_line(self) -> Vectors:
        return self.poses_between(0, self.length)[0]


def _ways(piece: Piece) -> list[Way]:
    lanes = [
        Way(f"lane {quoted(name)}", segments_of(line), None, None, name)
        for name, line in piece.lanes.items()
    ]
    return lanes + [
        Way(
            f"the link from {quoted(link.source)} to {quoted(link.target)}",
            segments_of(line_of(link, piece)),
            link.source,
            link.target,
            None,
        )
        for link in piece.links
    ]


def layout_fault(piece: Piece) -> str | None:
    """What is wrong for a car of any size."""
    fault = next(_layout_faults(piece, _ways(piece)), None)
    return fault and f"in the piece {piece.name!r}, {fault}"


def _layout_faults(piece: Piece, ways: list[Way]) -> Iterator[str]:
    lanes = {way.lane: way for way in ways}
    for way in ways:
        line = way.centre_line
        if piece.arms and (is_off := _beyond_kerb(piece, line) > 0).any():
            yield (
                f"{way.what} is off the navmesh at {written(line[is_off][0])}, where there is no "
                "`roadway`. Move it, or widen the roadway."
            )
        on_crossing = _on_a_crossing(piece, line)
        if way.lane and on_crossing.any():
            yield (
                f"{way.what} runs over a crossing at {written(line[on_crossing][0])}, where cars "
                "would not give way. End the lane before it, and carry on with a link."
            )
        is_unguarded = (abs(line.imag - SIDEWALK_Y_M) < STEP_M) & ~on_crossing
        if not piece.arms and is_unguarded.any():
            yield (
                f"{way.what} runs over the sidewalk at {written(line[is_unguarded][0])}. "
                "Add a line of `crossings` there, so that cars give way."
            )
        before, after = (lanes.get(end) if end else None for end in (way.source, way.target))
        course = np.concatenate([each.segments for each in (before, way, after) if each])
        swing = np.exp(0.5j * course["curvature"] * course["length"])
        kinks = np.angle((course["direction"] / swing)[1:] / (course["direction"] * swing)[:-1])
        for corner in course["start"][1:][abs(kinks) > SHARPEST_KINK]:
            yield (
                f"no car can turn on the spot, as {way.what} asks at {written(corner)}. "
                "Round the corner, as in [x, y, radius]."
            )


def misfits(piece: Piece, cars: Sequence[CarPrefab]) -> Iterator[str]:
    """A message for each car that is too large for the piece."""
    ways = _ways(piece)
    for car in {car.name: car for car in cars}.values():
        if cause := next(_misfits(piece, ways, car), None):
            yield (
                f"the car {car.name!r}, {car.length:g} x {car.width:g} m, is too large to turn in "
                f"the piece {piece.name!r}: {cause}, or use a smaller car."
            )


def _misfits(piece: Piece, ways: list[Way], car: CarPrefab) -> Iterator[str]:
    needed = RADIUS_FOR_A_METRE * car.length
    for way in ways:
        for arc in way.segments[abs(way.segments["curvature"]) * needed > 1 + 1e-6]:
            yield (
                f"it needs a radius of {needed:.3g} m, and {way.what} has "
                f"{1 / abs(arc['curvature']):.3g} m at {written(arc['start'])}. Widen the bend"
            )
    bodies = [_bodies_on(way, piece, car) for way in ways]
    for way, (centre, direction, half_length, half_width) in zip(ways, bodies, strict=True):
        outline = (OUTLINE.real * half_length + 1j * OUTLINE.imag * half_width)[:, None]
        reached = (centre + direction * outline).ravel()
        if piece.arms and (beyond := _beyond_kerb(piece, reached)).max(initial=0) > OVERHANG_M:
            yield (
                f"on {way.what} it swings {beyond.max():.1f} m over the kerb at "
                f"{written(reached[beyond.argmax()])}. Widen the `roadway`"
            )
    pairs = combinations_with_replacement(zip(ways, bodies, strict=True), 2)
    for (one, own), (other, others) in pairs:
        # Links that meet are granted in turn, and cars on a link follow those on its lanes.
        if one.lane and one.lane not in (other.source, other.target):
            centres: Any = own.centre
            directions: Any = own.direction
            column = Box(centres[:, None], directions[:, None], own[2], own[3] + PASSING_GAP_M)
            could_meet = (one is not other) | ((column.direction / others.direction).real < HEAD_ON)
            if (meets := np.any(boxes_touch(column, others) & could_meet, axis=1)).any():
                where = one.what if one is other else f"{one.what} and {other.what}"
                yield (
                    f"two of them meet on {where}, near {written(centres[meets][0])}. "
                    f"Leave {PASSING_GAP_M:g} m between them"
                )


def _bodies_on(way: Way, piece: Piece, car: CarPrefab) -> Box:
    """Wherever a car can be while no grant protects it, for a lane. All along, for a link."""
    is_entered = any(link.target == way.lane for link in piece.links)
    is_left = any(link.source == way.lane for link in piece.links)
    first, last = is_entered * car.length / 2, way.length - is_left * car.length / 2
    if first > last:  # a stub, whose cars stand in the next cell
        first = last = first if is_entered else last
    centre, direction = way.poses_between(first, last)
    count = 0 if is_entered and is_left and way.length < car.length else len(centre)
    return Box(centre[:count], direction[:count], car.length / 2, car.width / 2)


def _beyond_kerb(piece: Piece, spots: Vectors) -> Any:
    """Metres outside the roadway, or 0. What lies in the next cell is that cell's affair."""
    beyond = np.full(len(spots), PIECE_SIZE_M)
    for corners in piece.roadway:
        start = points(corners, closed=True)
        edge, offset = np.roll(start, -1) - start, spots[:, None] - start
        windings = np.angle((offset - edge) * offset.conjugate()).sum(axis=1)
        nearest = abs(offset - edge * (offset / edge).real.clip(0, 1)).min(axis=1)
        beyond = np.minimum(beyond, np.where(abs(windings) > math.pi, 0, nearest))
    is_in_cell = np.maximum(abs(spots.real), abs(spots.imag)) < PIECE_SIZE_M / 2 - STEP_M
    return beyond * is_in_cell


def _on_a_crossing(piece: Piece, spots: Vectors) -> Any:
    found = np.zeros(len(spots), bool)
    for crossing in piece.crossings:
        start, end = (complex(*point) for point in crossing.line)
        local = (spots - start) / (end - start)
        is_between = (local.real >= 0) & (local.real <= 1)
        found |= is_between & (abs(local.imag) * abs(end - start) < crossing.width / 2 - 0.01)
    return found
