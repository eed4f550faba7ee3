"""Accidents come from geometry: two bodies that were apart touch at some time in a step.

Two that already touch make no new accident, which is what lets them part.
"""

import math

from alien_city.kernels.geometry import (
    MISS,
    Box,
    box_touches_circle,
    boxes_touch,
    norm,
    reach_of,
    scaled,
    seen_along,
    unit,
)
from alien_city.kernels.jit import inlined_kernel, kernel
from alien_city.kernels.tables import NONE, Table
from alien_city.sim.agents import Body, box_of
from alien_city.sim.cars.driving import place
from alien_city.sim.cars.route import find_cursor
from alien_city.sim.cars.rows import Car
from alien_city.sim.cars.sensing import WIDEST_PEDESTRIAN_M
from alien_city.sim.events import (
    CAR_ACCIDENT,
    PEDESTRIAN_ACCIDENT,
    event_number,
    name_car,
    name_other_car,
    record_car,
    record_pedestrian,
)
from alien_city.sim.grid import Block, block_swept, pass_by, register_car, visit
from alien_city.sim.pedestrians.rows import Pedestrian
from alien_city.sim.pedestrians.walking import FASTEST_PACE
from alien_city.sim.states import crash
from alien_city.sim.world import Event, Shift, World, after, before

SAMPLE_M = 0.1  # of their movement towards each other, between the poses that are tested
DENT_M = 0.003  # the least overlap that counts, so that rounding never decides
NUDGES = 32  # forward from the first touch, at most

Motion = tuple[Box, Box]  # at the start of the step, and at its end


@kernel
def _motion(world: World, bodies: Table[Body], row: int) -> Motion:
    return box_of(before(world, bodies, row)), box_of(after(world, bodies, row))


@kernel
def _travel(motion: Motion) -> float:
    """The most that any point of the body moves."""
    start, end = motion
    shift, turn = end.centre - start.centre, end.direction - start.direction
    corner = start.half_length + start.half_width
    return norm(shift) + _sum_of_sides(turn) * corner


@kernel
def _pose(motion: Motion, share: float) -> Box:
    start, end = motion
    centre = start.centre + scaled(end.centre - start.centre, share)
    direction = unit(start.direction + scaled(end.direction - start.direction, share))
    return Box(centre, direction, start.half_length, start.half_width)


@kernel
def _touch(car: Box, other: Box, is_round: bool) -> bool:
    car = Box(car.centre, car.direction, car.half_length - DENT_M, car.half_width - DENT_M)
    if is_round:
        return box_touches_circle(car, other.centre, other.half_width)
    return boxes_touch(car, other)


@kernel
def _first_touch(car: Motion, other: Motion, is_round: bool) -> float:
    """The share of the step at which they first touch, or MISS."""
    if _touch(car[0], other[0], is_round):
        return MISS
    samples = math.ceil((_travel(car) + _travel(other)) / SAMPLE_M) + 1
    for sample in range(1, samples):
        if _touch(_pose(car, sample / samples), _pose(other, sample / samples), is_round):
            return sample / samples
    return 1.0 if _touch(car[1], other[1], is_round) else MISS


@inlined_kernel
def _could_touch(car: Motion, other: Motion) -> bool:
    """A quick test along the car's own axes, which nearly every pair fails."""
    start, end = car
    offset = seen_along(end.direction, other[1].centre - end.centre)
    shift = offset - seen_along(end.direction, other[0].centre - start.centre)
    turned = seen_along(end.direction, other[1].direction)
    ahead, aside = reach_of(other[1].half_length, other[1].half_width, turned)
    turns = end.direction - start.direction, other[1].direction - other[0].direction
    swing = _sum_of_sides(turns[0]) * (end.half_length + end.half_width)
    swing += _sum_of_sides(turns[1]) * (other[1].half_length + other[1].half_width)
    return (abs(offset.real) < end.half_length + ahead + abs(shift.real) + swing) & (
        abs(offset.imag) < end.half_width + aside + abs(shift.imag) + swing
    )


@kernel
def _sum_of_sides(vector: complex) -> float:
    """No less than its length, and quicker."""
    return abs(vector.real) + abs(vector.imag)


@kernel
def _block_near(world: World, car: int) -> Block:
    """The cells that it swept, and those of any pedestrian that it may have touched."""
    margin = WIDEST_PEDESTRIAN_M + FASTEST_PACE * world.rules.time_step
    return block_swept(world, world.car_bodies, car, margin)


@inlined_kernel
def may_have_touched(world: World, shift: Shift, row: int) -> bool:
    """A first look for a car that has moved. It reads only bodies."""
    shift.is_touching = False
    visit(world, _block_near(world, row), shift, row, _screen_car, _screen_pedestrian)
    return shift.is_touching


@inlined_kernel
def _screen_car(world: World, shift: Shift, own: int, row: int) -> None:
    if row != own:
        cars = world.car_bodies
        shift.is_touching |= _could_touch(_motion(world, cars, own), _motion(world, cars, row))


@kernel
def _screen_pedestrian(world: World, shift: Shift, own: int, row: int) -> None:
    walker = _motion(world, world.pedestrian_bodies, row)
    shift.is_touching |= _could_touch(_motion(world, world.car_bodies, own), walker)


@kernel
def find_accidents_of_car(world: World, car: Car) -> None:
    if car.on_street:
        visit(
            world, _block_near(world, car.row), car, None, _collide_cars, _collide_with_pedestrian
        )


@kernel
def find_accidents_of_pedestrian(world: World, pedestrian: Pedestrian) -> None:
    """With cars that stand still. Those that move look for themselves."""
    if pedestrian.is_touching:
        block = block_swept(world, world.pedestrian_bodies, pedestrian.row, 0.0)
        visit(world, block, pedestrian, None, _collide_with_car, pass_by)


@kernel
def _is_recorded(world: World, car: int, other_car: int, walker: int) -> bool:
    for number in range(world.clock.first_accident, world.clock.event_count):
        event = event_number(world, number)
        if event.car == car and event.other_car == other_car and event.pedestrian == walker:
            return True
    return False


@kernel
def _collide_cars(world: World, car: Car, _: None, row: int) -> None:
    first, second = min(car.row, row), max(car.row, row)
    if first == second:
        return
    motions = _motion(world, world.car_bodies, first), _motion(world, world.car_bodies, second)
    share = _first_touch(motions[0], motions[1], False)
    if share != MISS and not _is_recorded(world, first, second, NONE):
        event = record_car(world, CAR_ACCIDENT, world.cars[first])
        name_other_car(event, world.cars[second])
        event.share = share


@kernel
def _collide_with_pedestrian(world: World, car: Car, _: None, row: int) -> None:
    motion = _motion(world, world.car_bodies, car.row)
    share = _first_touch(motion, _motion(world, world.pedestrian_bodies, row), True)
    if share != MISS and not _is_recorded(world, car.row, NONE, row):
        event = record_pedestrian(world, PEDESTRIAN_ACCIDENT, world.pedestrians[row])
        name_car(event, car)
        event.share = share


@kernel
def _collide_with_car(world: World, pedestrian: Pedestrian, _: None, row: int) -> None:
    _collide_with_pedestrian(world, world.cars[row], None, pedestrian.row)


@kernel
def stop_the_parties(world: World) -> None:
    """Of this step's accidents. A car that stops short may be run into, which adds to the list."""
    number = world.clock.first_accident
    while number < world.clock.event_count:
        event = event_number(world, number)
        number += 1
        _go_back_to_first_touch(world, event)
        for row in (event.car, event.other_car):
            if row != NONE:
                crash(world, world.cars[row])
                find_accidents_of_car(world, world.cars[row])
        if event.pedestrian != NONE:
            crash(world, world.pedestrians[event.pedestrian])


@kernel
def _go_back_to_first_touch(world: World, event: Event) -> None:
    """So that they are not deep in each other. But they should still touch where they stop, or
    they would have the same accident again as soon as they moved.
    """
    rest = 1 - event.share
    _shift_cars(world, event, -rest)
    for _ in range(NUDGES):
        if _parties_touch(world, event):
            return
        _shift_cars(world, event, rest / NUDGES)
    if not _parties_touch(world, event):
        _shift_cars(world, event, -rest)


@kernel
def _shift_cars(world: World, event: Event, steps: float) -> None:
    for row in (event.car, event.other_car):
        if row != NONE:
            car = world.cars[row]
            car.odometer += steps * car.speed * world.rules.time_step
            find_cursor(world, car)
            place(world, car)
            register_car(world, car)


@kernel
def _parties_touch(world: World, event: Event) -> bool:
    car = box_of(after(world, world.car_bodies, event.car))
    if event.pedestrian == NONE:
        return _touch(car, box_of(after(world, world.car_bodies, event.other_car)), False)
    return _touch(car, box_of(after(world, world.pedestrian_bodies, event.pedestrian)), True)
