"""Delay, flow and queues, worked out between steps from what the kernels have counted.

Whatever is still under way counts as far as it has got. Otherwise a gridlock, in which nothing
finishes, would show no delay.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alien_city.city.junctions import Junctions
from alien_city.city.layout import Indices
from alien_city.kernels.tables import NONE, Table, as_array
from alien_city.sim.events import CAR_TRIP
from alien_city.sim.trips import RESTING_SPEED
from alien_city.sim.world import World

Numbers = NDArray[Any]


class Progress(NamedTuple):
    """Of each trip that is under way."""

    rows: Indices
    duration: Numbers  # s
    distance: Numbers  # m
    delay: Numbers  # s
    stops: Numbers


class Totals(NamedTuple):
    trips: int  # begun
    duration: float  # s
    distance: float  # m
    delay: float  # s
    stops: int


def travellers(world: World, kind: int) -> Table[Any]:
    """`kind` is CAR_TRIP or PEDESTRIAN_TRIP."""
    return world.cars if kind == CAR_TRIP else world.pedestrians


def trips_under_way(world: World, kind: int) -> Progress:
    agents = travellers(world, kind)
    rows = np.flatnonzero(agents["on_street"])
    duration = world.clock.now - agents["set_out_at"][rows]
    distance = agents["odometer"][rows] - agents["set_out_from"][rows]
    free_speed = agents["top_speed" if kind == CAR_TRIP else "pace"][rows]
    stops = agents["stops"][rows] + (agents["has_rested"][rows] & (agents["marks"][rows] > 0))
    return Progress(rows, duration, distance, duration - distance / free_speed, stops)


def trip_totals(world: World, kind: int) -> Totals:
    """Since time 0."""
    finished, going = world.trip_sums[kind], trips_under_way(world, kind)
    return Totals(
        int(world.event_totals[kind]) + len(going.rows),
        float(finished.duration + going.duration.sum()),
        float(finished.distance + going.distance.sum()),
        float(finished.delay + going.delay.sum()),
        int(finished.stops + going.stops.sum()),
    )


def _turns_booked(world: World, rows: Indices, legs: Indices) -> Indices:
    size = world.rules.bookings_size
    return world.bookings["turn"][rows * size + (legs & (size - 1))]


def lane_delays(world: World) -> Numbers:
    """Seconds that cars have lost on each lane and in the turns out of it, since time 0."""
    cars, going = world.cars, trips_under_way(world, CAR_TRIP)
    turns = _turns_booked(world, going.rows, np.maximum(cars["held_leg"][going.rows] - 1, 0))
    untold = going.delay - cars["delay_told"][going.rows]
    lanes = world.streets.turns["target"][turns]
    delays: Numbers = world.queues["delay"] + np.bincount(lanes, untold, len(world.queues))
    return delays


def _by_approach(junctions: Junctions, approach: Indices, values: Numbers | None = None) -> Numbers:
    return np.bincount(approach - NONE, values, len(junctions.lane) + 1)[1:]


def approach_delays(world: World, junctions: Junctions) -> Numbers:
    return _by_approach(junctions, junctions.approach_of_lane, lane_delays(world)).astype(float)


def cars_passed(world: World, junctions: Junctions) -> Numbers:
    """From each approach, since time 0. A car counts when its tail has left its turn."""
    passed = as_array(world.turn_uses)["cars_passed"]
    return _by_approach(junctions, junctions.approach_left_by, passed).astype(np.int64)


def queue_lengths(world: World, junctions: Junctions) -> Numbers:
    """The cars that are now at rest with their centres on each approach."""
    cars = world.cars
    rows = np.flatnonzero(cars["on_street"] & (abs(cars["speed"]) < RESTING_SPEED))
    cursors = cars["cursor"]
    turns = _turns_booked(world, rows, cursors["leg"][rows])
    turns = turns[~cursors["on_turn"][rows] | junctions.is_along_street[turns]]
    return _by_approach(junctions, junctions.approach_of_lane[world.streets.turns["target"][turns]])


def by_junction(junctions: Junctions, values: Numbers) -> Numbers:
    """The sum over each junction's approaches."""
    return np.bincount(junctions.junction, values, len(junctions.names)).astype(values.dtype)
