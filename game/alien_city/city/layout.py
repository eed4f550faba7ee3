"""Which shape stands where, and how rows made once for each shape are copied to all its cells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alien_city.city.clearance import layout_fault, misfits
from alien_city.city.lines import Vectors
from alien_city.city.shapes import Rows, Shape, Vehicle, shape_of
from alien_city.errors import InputError
from alien_city.kernels.tables import NONE, dtype_of
from alien_city.level.level import Level, Placement
from alien_city.level.library import PIECES
from alien_city.level.prefabs import CarPrefab

Indices = NDArray[np.intp]

QUARTER_TURNS = np.array([1, 1j, -1, -1j])
SMALLEST_VEHICLE = Vehicle(2.0, 1.2)


class Copies(NamedTuple):
    rows: Rows
    owner: Indices  # for each row, whom it was copied for
    first: Indices  # for each owner, its first row


def starts_of(counts: NDArray[Any]) -> Indices:
    """Where each of these runs starts when they lie end to end."""
    starts: Indices = np.cumsum(counts, dtype=np.intp) - counts
    return starts


def copy_for(choices: Indices, templates: Sequence[Any], row: Any) -> Copies:
    """For each choice in turn, a copy of the rows of the template that it names."""
    dtype = dtype_of(row)
    pool = np.concatenate([np.empty(0, dtype), *(np.array(rows, dtype) for rows in templates)])
    sizes = np.array([len(rows) for rows in templates], np.intp)
    first = starts_of(sizes[choices])
    owner = np.repeat(np.arange(len(choices)), sizes[choices])
    within = np.arange(len(owner)) - first[owner]
    return Copies(pool[starts_of(sizes)[choices][owner] + within], owner, first)


@dataclass(frozen=True)
class Layout:
    """The placements that agents can use: roads, and the houses and parks that face one."""

    placements: list[Placement]
    shapes: list[Shape]
    vehicle: Vehicle
    driving_side: str
    # For each placement:
    shape: Indices
    centre: Vectors
    direction: Vectors  # where its own x points
    faces: Indices  # a placement, or NONE

    def copy(self, template: Callable[[Shape], Any], row: Any) -> Copies:
        return copy_for(self.shape, [template(shape) for shape in self.shapes], row)

    def to_world(self, owner: Indices, points: Vectors) -> Vectors:
        return self.centre[owner] + self.direction[owner] * points


def lay_out(level: Level) -> Layout:
    if level.library.own[PIECES]:  # the built-in ones have room for any car
        pieces = {placement.piece.name: placement.piece for placement in level.placements}
        for piece in pieces.values():
            if fault := layout_fault(piece) or next(misfits(piece, level.cars), None):
                raise InputError(fault)
    vehicle = largest_of(level.cars)
    return lay_out_placements(level.placements, level.settings.driving_side, vehicle)


def largest_of(cars: Sequence[CarPrefab]) -> Vehicle:
    sizes = [SMALLEST_VEHICLE, *(Vehicle(car.length, car.width) for car in cars)]
    return Vehicle(*map(max, zip(*sizes, strict=True)))


def lay_out_placements(
    everything: Sequence[Placement], driving_side: str, vehicle: Vehicle = SMALLEST_VEHICLE
) -> Layout:
    used = {
        index: placement
        for index, placement in enumerate(everything)
        if placement.piece.arms or placement.faces is not None
    }
    placements = list(used.values())
    renumbered: dict[int | None, int] = {old: new for new, old in enumerate(used)}
    kinds = [(placement.piece.name, placement.trim) for placement in placements]
    examples = dict(zip(kinds, placements, strict=True))
    numbers = {kind: number for number, kind in enumerate(examples)}
    return Layout(
        placements,
        [shape_of(example.driven, driving_side, vehicle) for example in examples.values()],
        vehicle,
        driving_side,
        np.array([numbers[kind] for kind in kinds], np.intp),
        np.array([complex(*placement.centre) for placement in placements], complex),
        QUARTER_TURNS[[placement.quarter_turns for placement in placements]],
        np.array([renumbered.get(placement.faces, NONE) for placement in placements], np.intp),
    )
