"""Faults of a prefab that no single field shows: lines that cannot be drawn or do not meet."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from alien_city.level.document import KeyPath
from alien_city.level.prefabs import (
    LANE_OFFSET_M,
    PIECE_SIZE_M,
    STREET,
    Link,
    PedestrianPrefab,
    Piece,
    Prefab,
    PropPrefab,
)
from alien_city.level.sides import EAST_WEST, NORTH_SOUTH, port
from alien_city.near_miss import quoted, suggest

TOLERANCE_M = 0.02
LANE_GAP_M = 1.5  # between centre lines
SAMPLE_GAP_M = 0.5
CHORDS_AN_ARC = 6
SHARPEST_CORNER = math.radians(175)

Corners = Sequence[Sequence[float]]
Fault = tuple[KeyPath, str]


def first_fault(prefab: Prefab) -> Fault | None:
    if isinstance(prefab, Piece):
        return next(_piece_faults(prefab), None)
    if isinstance(prefab, PropPrefab):
        return first_fault(prefab.as_piece())
    if isinstance(prefab, PedestrianPrefab):
        for key, (slowest, fastest) in ("speed", prefab.speed), ("drunk_speed", prefab.drunk_speed):
            if slowest > fastest:
                return (key,), f"`{key}` is [slowest, fastest]. Write [{fastest:g}, {slowest:g}]."
    return None


def _piece_faults(piece: Piece) -> Iterator[Fault]:
    """In order: a later check may count on the earlier ones having passed."""
    if any(symbol in ".#" or symbol.isspace() for symbol in piece.symbols):
        yield ("symbols",), "`.`, `#` and spaces cannot stand for a piece. Choose another symbol."
    if len(set(piece.arms)) < len(piece.arms):
        yield ("arms",), "`arms` names a side twice. Keep one."
    if piece.frontage and set(piece.arms) not in (EAST_WEST, NORTH_SOUTH):
        yield ("frontage",), "only a road with two opposite arms can have `frontage`. Remove it."
    if piece.one_way and len(piece.arms) != 2:
        yield ("one_way",), "only a road with two arms can be `one_way`. Remove it."
    if STREET in piece.lanes:
        yield ("lanes", STREET), f"{STREET!r} means the road that a piece faces. Rename the lane."
    for path, what, corners in _drawn(piece):
        yield from _bounds_faults(path, what, corners, piece)
        yield from _line_faults(path, what, corners, closed=path[0] == "roadway")
    for index, place in enumerate(piece.places):
        yield from _bounds_faults(("places", index), "this place", [place], piece)
    for index, link in enumerate(piece.links):
        yield from _link_faults(("links", index), link, piece)
    yield from _arm_faults(piece)
    yield from _touching_lanes(piece)
    if piece.control.rule != "give_way" and not (piece.arms and piece.links):
        yield ("control",), f"`rule: {piece.control.rule}` needs a road with `links` to rule."


def _drawn(piece: Piece) -> Iterator[tuple[KeyPath, str, Corners]]:
    for name, line in piece.lanes.items():
        yield ("lanes", name), f"lane {quoted(name)}", line
    for index, outline in enumerate(piece.roadway):
        yield ("roadway", index), "this outline", outline
    for index, sidewalk in enumerate(piece.sidewalks):
        yield ("sidewalks", index), "this sidewalk", sidewalk.line
    for index, crossing in enumerate(piece.crossings):
        yield ("crossings", index), "this crossing", crossing.line


def _bounds_faults(path: KeyPath, what: str, corners: Corners, piece: Piece) -> Iterator[Fault]:
    half = PIECE_SIZE_M / 2
    north = half if piece.arms else PIECE_SIZE_M  # as far as the middle of the road that it faces
    for point in map(_point, corners):
        if abs(point.real) > half or not -half <= point.imag <= north:
            yield (
                path,
                (
                    f"{what} leaves the cell at {written(point)}. "
                    f"Keep x from {-half:g} to {half:g}, and y from {-half:g} to {north:g}."
                ),
            )


def _link_faults(path: KeyPath, link: Link, piece: Piece) -> Iterator[Fault]:
    known = [*piece.lanes] if piece.arms else [*piece.lanes, STREET]
    for end in link.source, link.target:
        if end not in known:
            yield path, f"this link names no lane: {quoted(end)}. {suggest(end, known)}"
    if link.source == link.target == STREET:
        yield path, "a link cannot lead from the street to the street. Put a lane between."
    if STREET in (link.source, link.target) and not link.via:
        yield path, "a link to or from the street needs `via`, to say where it meets the street."
    yield from _bounds_faults(path, "this link", link.via, piece)
    yield from _line_faults(path, "this link", line_of(link, piece))


def line_of(link: Link, piece: Piece) -> Corners:
    start = piece.lanes[link.source][-1:] if link.source != STREET else ()
    finish = piece.lanes[link.target][:1] if link.target != STREET else ()
    return (*start, *link.via, *finish)


def _arm_faults(piece: Piece) -> Iterator[Fault]:
    """Lanes must meet those of the next cell, and may only end there or at a link."""
    starts = {name: _point(line[0]) for name, line in piece.lanes.items()}
    ends = {name: _point(line[-1]) for name, line in piece.lanes.items()}
    ways_in, ways_out = (piece.arms[:1], piece.arms[1:]) if piece.one_way else (piece.arms,) * 2
    for verb, arms, points, linked, sign in (
        ("start", ways_in, starts, {link.target for link in piece.links}, 1),
        ("end", ways_out, ends, {link.source for link in piece.links}, -1),
    ):
        loose = [name for name in points if name not in linked]
        for arm in arms:
            spot = port(arm, sign * LANE_OFFSET_M)
            nearest = min(loose, key=lambda name: abs(points[name] - spot), default=None)
            message = f"a lane must {verb} at {written(spot)}, to meet the road on the {arm} arm."
            if nearest is None:
                yield ("lanes" if piece.lanes else "arms",), message
            elif abs(points[nearest] - spot) > TOLERANCE_M:
                found = f"The nearest, {quoted(nearest)}, {verb}s at {written(points[nearest])}."
                yield ("lanes", nearest), f"{message} {found}"
            else:
                loose.remove(nearest)
        for name in loose:
            if max(abs(points[name].real), abs(points[name].imag)) > PIECE_SIZE_M / 2 - TOLERANCE_M:
                yield (
                    ("lanes", name),
                    f"lane {quoted(name)} {verb}s at the cell's edge, at {written(points[name])}, "
                    "where it can meet no road. Add the arm, link the lane, or shorten it.",
                )


def _touching_lanes(piece: Piece) -> Iterator[Fault]:
    """Each lane is an island of the navmesh, and two that touch would become one."""
    squares: dict[tuple[int, int], list[tuple[str, complex]]] = {}
    for name, line in piece.lanes.items():
        samples = [
            (point, int(point.real // LANE_GAP_M), int(point.imag // LANE_GAP_M))
            for point in _samples(line)
        ]
        for point, across, up in samples:
            for square in product(range(across - 1, across + 2), range(up - 1, up + 2)):
                for other, there in squares.get(square, ()):
                    if abs(there - point) < LANE_GAP_M:
                        yield (
                            ("lanes", name),
                            (
                                f"lanes {quoted(other)} and {quoted(name)} meet near "
                                f"{written(point)}. Keep lanes {LANE_GAP_M:g} m apart: "
                                "only links may join or cross them."
                            ),
                        )
        for point, across, up in samples:
            squares.setdefault((across, up), []).append((name, point))


def _samples(line: Corners) -> Iterator[complex]:
    """Points along a line."""
    points = [_point(corner) for corner in line]
    stops = points[:1]
    for before, here, after, corner in zip(points, points[1:], points[2:], line[1:], strict=False):
        ahead = (here - before) / abs(here - before)
        turn = cmath.phase((after - here) / ahead)
        start = here - ahead * _radius(corner) * math.tan(abs(turn) / 2)
        to_centre = ahead * 1j * math.copysign(_radius(corner), turn)
        parts = (turn * chord / CHORDS_AN_ARC for chord in range(CHORDS_AN_ARC + 1))
        stops += [start + to_centre * (1 - cmath.rect(1, part)) for part in parts]
    for start, end in pairwise([*stops, points[-1]]):
        count = math.ceil(abs(end - start) / SAMPLE_GAP_M)
        yield from (start + (end - start) * step / count for step in range(count))
    yield points[-1]


def _line_faults(
    path: KeyPath, what: str, corners: Corners, closed: bool = False
) -> Iterator[Fault]:
    points = [_point(corner) for corner in corners]
    count = len(points)
    stretches = [(index, (index + 1) % count) for index in range(count if closed else count - 1)]
    for first, second in stretches:
        if abs(points[second] - points[first]) <= TOLERANCE_M:
            yield path, f"{what} is at {written(points[first])} twice running. Move one point."
    room_needed = [0.0] * count
    for index, corner in enumerate(corners):
        radius, here = _radius(corner), points[index]
        if radius < 0:
            yield path, f"{what} has a radius below 0 at {written(here)}. Write {-radius:g}."
        if closed or 0 < index < count - 1:
            turn = _turn(points[index - 1], here, points[(index + 1) % count])
            if turn > SHARPEST_CORNER:
                yield path, f"{what} doubles back at {written(here)}. Turn in two corners."
            room_needed[index] = radius * math.tan(turn / 2)
        elif radius:
            yield path, f"{what} has a radius at its end, {written(here)}. Remove the radius."
    for first, second in stretches:
        length = abs(points[second] - points[first])
        needed = room_needed[first] + room_needed[second]
        if needed > length + TOLERANCE_M:
            yield (
                path,
                f"the corners of {what} need {needed:.2f} m between {written(points[first])} and "
                f"{written(points[second])}, and have {length:.2f} m. Make a radius smaller.",
            )


def _turn(before: complex, here: complex, after: complex) -> float:
    return abs(cmath.phase((after - here) / (here - before)))


def _radius(corner: Sequence[float]) -> float:
    return corner[2] if len(corner) > 2 else 0.0


def _point(corner: Sequence[float]) -> complex:
    return complex(corner[0], corner[1])


def written(point: complex) -> str:
    return f"[{round(point.real, 2):zg}, {round(point.imag, 2):zg}]"
