"""A piece's lanes, links and crossings as segments, and which of them get in each other's way."""

import math
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alien_city.city.lines import Corners, chords
from alien_city.city.tables import Overlap, Segment, pose_on
from alien_city.kernels.geometry import Box, boxes_touch
from alien_city.kernels.tables import NONE, as_array, dtype_of, new_table
from alien_city.level.prefab_checks import line_of
from alien_city.level.prefabs import STREET, Piece

Rows = NDArray[Any]

CHORD_TOLERANCE_M = 0.17  # rays follow the chords, and are spread wider by this much in a bend
SWEEP_STEP_M = 0.5
SWEEP_MARGIN_M = 0.25  # about each body: more than the rays reach beyond it
WALKER_MARGIN_M = 0.4  # how far a body reaches out of a crossing


class Vehicle(NamedTuple):
    """The largest that a level has."""

    length: float  # m
    width: float  # m


class ShapeLink(NamedTuple):
    source: int  # one of the shape's lanes, or NONE for the street that it faces
    target: int
    segments: Rows


@dataclass(frozen=True)
class Shape:
    """A piece as it is drawn, not yet turned or moved, for one driving side."""

    piece: Piece
    lanes: list[Rows]
    links: list[ShapeLink]
    conflicts: list[Rows]  # for each link, Overlaps with the shape's other links
    crossings: list[Rows]  # for each link, Overlaps with the shape's crossings


def shape_of(piece: Piece, driving_side: str, vehicle: Vehicle) -> Shape:
    backwards = driving_side == "left"
    numbers = {name: index for index, name in enumerate(piece.lanes)} | {STREET: NONE}
    lanes = [segments_of(line, backwards) for line in piece.lanes.values()]
    links = []
    for link in piece.links:
        source, target = (link.target, link.source) if backwards else (link.source, link.target)
        segments = segments_of(line_of(link, piece), backwards)
        links.append(ShapeLink(numbers[source], numbers[target], segments))
    sweeps = [sweep(link.segments, vehicle) for link in links]
    return Shape(piece, lanes, links, _conflicts(links, sweeps), _crossings(piece, sweeps))


def segments_of(line: Corners, backwards: bool = False) -> Rows:
    cut = chords(line[::-1] if backwards else line, CHORD_TOLERANCE_M)
    start, end, curvature = (np.array(column) for column in zip(*cut, strict=True))
    chord = abs(end - start)
    chord_share = np.sinc(np.arcsin(chord * curvature / 2) / math.pi)
    length = chord / chord_share
    return as_array(
        new_table(
            Segment,
            len(cut),
            start=start,
            direction=(end - start) / chord,
            length=length,
            chord_share=chord_share,
            curvature=curvature,
            starts_at=np.cumsum(length) - length,
            solid=NONE,
        )
    )


def poses(segments: Rows, along: NDArray[np.float64]) -> tuple[Any, Any]:
    """Points and directions along a line. Beyond its ends it runs straight on."""
    within = np.clip(along, 0, segments["length"].sum())
    on: Any = segments[np.searchsorted(segments["starts_at"], within, "right") - 1].view(
        np.recarray
    )
    point, direction = pose_on(on, within - on.starts_at)
    return point + direction * (along - within), direction


class Sweep(NamedTuple):
    """A body at each step along a link, from its nose at the start to its tail at the end."""

    along: NDArray[np.float64]
    bodies: Box  # a column of them

    def clear_of(self, others: Box, only_head_on: bool = False) -> float | None:
        """From how far along the body touches none of a row of boxes. None if it never does."""
        counts = (self.bodies.direction / others.direction).real < 0 if only_head_on else True
        touching = np.any(boxes_touch(self.bodies, others) & counts, axis=1)
        return float(self.along[touching][-1]) + SWEEP_STEP_M if touching.any() else None

    @property
    def as_row(self) -> Box:
        centre, direction, *size = self.bodies
        return Box(np.transpose(centre), np.transpose(direction), *size)  # type: ignore[arg-type]


def sweep(segments: Rows, vehicle: Vehicle) -> Sweep:
    first, last = -vehicle.length / 2, segments["length"].sum() + vehicle.length / 2
    along = np.linspace(first, last, math.ceil((last - first) / SWEEP_STEP_M) + 1)
    centre, direction = poses(segments, along)
    half_size = vehicle.length / 2, vehicle.width / 2 + SWEEP_MARGIN_M
    return Sweep(along, Box(centre[:, None], direction[:, None], *half_size))


def _conflicts(links: list[ShapeLink], sweeps: list[Sweep]) -> list[Rows]:
    """Cars from one lane follow each other by their rays, unless one turns back to meet them."""
    found: list[list[tuple[int, float, int]]] = [[] for _ in links]
    for own, other in product(range(len(links)), repeat=2):
        share_a_lane = links[own].source == links[other].source
        clear_at = sweeps[other].clear_of(sweeps[own].as_row, only_head_on=share_a_lane)
        if clear_at is not None:
            found[own].append((other, clear_at, NONE))
    return [np.array(rows, dtype_of(Overlap)) for rows in found]


def _crossings(piece: Piece, sweeps: list[Sweep]) -> list[Rows]:
    found: list[list[tuple[int, float, int]]] = [[] for _ in sweeps]
    for number, crossing in enumerate(piece.crossings):
        start, end = (complex(*point) for point in crossing.line)
        length = abs(end - start)
        size = length / 2 + WALKER_MARGIN_M, crossing.width / 2
        ground = Box((start + end) / 2, (end - start) / length, *size)
        for link, swept in enumerate(sweeps):
            if (clear_at := swept.clear_of(ground)) is not None:
                found[link].append((link, clear_at, number))
    return [np.array(rows, dtype_of(Overlap)) for rows in found]
