"""One piece's ground as a picture, drawn from its prefab with Shapely."""

import cmath
import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from alien_city.level.prefabs import PIECE_SIZE_M, STREET, Piece

PIXELS_A_CELL = 200
PIXEL_M = PIECE_SIZE_M / PIXELS_A_CELL
LEEWAY_M = 0.075  # half a pixel's diagonal, so that the picture never accuses wrongly
HALF_LANE_M = 1.75
OVERHANG_M = 0.2  # how far a car's corner may reach over the kerb
FOOT_M = 0.4  # the widest body, and a pixel
GARAGE_REACH_M = 3.5  # from the end of a driveway
PLACE_REACH_M = 2.5  # from a door or a spot in a park

# The low bits of a pixel say in which of these directions, anticlockwise from east, cars may move.
DIRECTIONS = 8
ANY_DIRECTION = 2**DIRECTIONS - 1
DIRECTION_LEEWAY = 1.5 * math.tau / DIRECTIONS
ROADWAY = 1 << 8
AT_CROSSWALK = 1 << 9  # on it, or within the leeway
ON_CROSSWALK = 1 << 10
DRIVABLE = 1 << 11
GARAGE = 1 << 12
PLACE = 1 << 13
AT_ROAD = 1 << 14  # on it, or with a foot over the kerb

Picture = NDArray[np.uint16]  # [x, y]
Corners = Sequence[Sequence[float]]


def pictures_of(piece: Piece) -> tuple[Picture, Picture]:
    """The piece's own cell, and what it adds to the cell north of it, which a house faces."""
    return _pictures(piece.model_dump_json(by_alias=True))  # a Piece cannot be hashed


@cache
def _pictures(piece_json: str) -> tuple[Picture, Picture]:
    piece = Piece.model_validate_json(piece_json)
    across = (np.arange(PIXELS_A_CELL) + 0.5) * PIXEL_M - PIECE_SIZE_M / 2
    along = across if piece.arms else np.append(across, across + PIECE_SIZE_M)
    picture = np.zeros((PIXELS_A_CELL, 2 * PIXELS_A_CELL), np.uint16)
    for flag, area in _areas(piece).items():
        inside = shapely.contains_xy(area, across[:, None], along[None, :])
        picture[:, : len(along)][inside] |= flag
    return picture[:, :PIXELS_A_CELL], picture[:, PIXELS_A_CELL:]


def _areas(piece: Piece) -> dict[int, shapely.Geometry]:
    roadway = shapely.union_all([_polygon(corners) for corners in piece.roadway])
    crosswalks = shapely.union_all(
        [
            shapely.LineString(crossing.line).buffer(crossing.width / 2, cap_style="square")
            for crossing in piece.crossings
            if piece.arms
        ]
    )
    stretches = [stretch for way in _ways(piece) for stretch in pairwise(way)]
    garages = _around(_free_lane_ends(piece), GARAGE_REACH_M)
    driveways = shapely.union(_along([] if piece.arms else stretches), garages)
    areas = {
        ROADWAY: roadway.buffer(-LEEWAY_M),
        AT_ROAD: roadway.buffer(FOOT_M),
        AT_CROSSWALK: crosswalks.buffer(LEEWAY_M),
        ON_CROSSWALK: shapely.intersection(crosswalks, roadway).buffer(-LEEWAY_M),
        DRIVABLE: shapely.union(roadway, driveways).buffer(OVERHANG_M),
        GARAGE: garages,
        PLACE: _around(piece.places, PLACE_REACH_M),
    }
    for index in range(DIRECTIONS):
        direction = cmath.rect(1, index * math.tau / DIRECTIONS)
        areas[1 << index] = _along(
            (start, end)
            for start, end in stretches
            if abs(cmath.phase((end - start) / direction)) < DIRECTION_LEEWAY
        )
    return areas


def _ways(piece: Piece) -> list[list[complex]]:
    """The centre lines of its lanes and links."""
    lines: list[Corners] = list(piece.lanes.values())
    for link in piece.links:
        start = () if link.source == STREET else piece.lanes[link.source][-1:]
        end = () if link.target == STREET else piece.lanes[link.target][:1]
        lines.append((*start, *link.via, *end))
    return [_rounded(line) for line in lines]


def _free_lane_ends(piece: Piece) -> list[Sequence[float]]:
    if piece.arms:
        return []
    entered, left = {link.target for link in piece.links}, {link.source for link in piece.links}
    starts = [lane[0] for name, lane in piece.lanes.items() if name not in entered]
    return starts + [lane[-1] for name, lane in piece.lanes.items() if name not in left]


def _around(points: Iterable[Sequence[float]], reach: float) -> shapely.Geometry:
    return shapely.MultiPoint([point[:2] for point in points]).buffer(reach)


def _along(stretches: Iterable[tuple[complex, complex]]) -> shapely.Geometry:
    lines = [[(start.real, start.imag), (end.real, end.imag)] for start, end in stretches]
    # One buffer of them all would take seconds where many ways lie on top of each other.
    return shapely.union_all(shapely.buffer([*map(shapely.LineString, lines)], HALF_LANE_M))


def _polygon(corners: Corners) -> shapely.Polygon:
    points = _rounded((corners[-1], *corners, corners[0]))[1:-1]
    return shapely.Polygon([(point.real, point.imag) for point in points]).buffer(0)


def _rounded(corners: Corners) -> list[complex]:
    """A line's points, with each corner that has a radius replaced by its arc."""
    points = [complex(*corner[:2]) for corner in corners]
    line = points[:1]
    for before, point, after, corner in zip(
        points, points[1:], points[2:], corners[1:], strict=False
    ):
        turn = cmath.phase((after - point) / (point - before))
        radius = corner[2] if len(corner) > 2 else 0
        onwards = (point - before) / abs(point - before)
        start = point - onwards * radius * abs(math.tan(turn / 2))
        to_centre = onwards * 1j * math.copysign(radius, turn)
        line += [start + to_centre * (1 - cmath.rect(1, part)) for part in np.linspace(0, turn, 17)]
    line.append(points[-1])
    return line[:1] + [point for before, point in pairwise(line) if abs(point - before) > 0.01]
