"""A car's senses: three rays that bend with its path, and a box at its front bumper."""

import math
from typing import NamedTuple

from alien_city.city.tables import Segment, Solid
from alien_city.kernels.geometry import (
    LEFT,
    MISS,
    Box,
    Ray,
    box_touches_circle,
    boxes_touch,
    dot,
    ray_to_box,
    ray_to_circle,
    scaled,
)
from alien_city.kernels.jit import inlined_kernel, kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import box_of
from alien_city.sim.cars.route import SAME_PLACE_M, next_segment
from alien_city.sim.cars.rows import COMFORTABLE_BRAKING, HARDEST_BRAKING, Car
from alien_city.sim.grid import block_under, visit
from alien_city.sim.world import World, before

SHORTEST_REACH_M = 4.5
FORESIGHT_S = 0.2  # beyond the braking distance and one step
SIGHTING_M = 0.5  # it sees a line's sign or light before it asks to cross that line
SAME_WAY = 0.8  # a cosine. It is no use to scrape past a car that is only ahead in the queue.
SIDE_MARGIN_M = 0.1
SHORTEST_BUMPER_M = 1.5
CORNERING = 3.0  # m/s² sideways
WIDEST_PEDESTRIAN_M = 0.3  # radius
_CHORD_SAG = 1 / 8  # of an arc, over its curvature times its length squared


class Fan(NamedTuple):
    """Three parallel rays along one segment of the path."""

    origin: complex  # of the middle one
    direction: complex
    to_side: complex  # from it to the left one
    length: float
    distance: float  # from the bumper to its origin


@inlined_kernel
def sense(world: World, car: Car) -> None:
    senses, speed = car.senses, max(car.speed, 0.0)
    ahead_s = max(speed / (2 * COMFORTABLE_BRAKING) + FORESIGHT_S, car.wish.time_gap)
    senses.reach = SHORTEST_REACH_M + speed * (ahead_s + world.rules.time_step)
    senses.car_gap = senses.pedestrian_gap = senses.solid_distance = senses.bend_speed = MISS
    leader, senses.car, senses.solid = int(senses.car), NONE, NONE
    senses.pedestrian_at_bumper = False
    senses.line_is_near = car.line_at - car.odometer < senses.reach - SIGHTING_M

    bumper_at = car.odometer + car.length / 2
    car.probe = car.cursor
    while True:
        segment = world.streets.segments[car.probe.segment]
        if segment.curvature != 0:
            _note_bend(car, segment)
        if car.probe.ends_at > bumper_at:
            _look_along(world, car, segment, bumper_at, leader)
        if car.probe.ends_at >= bumper_at + senses.reach or not next_segment(world, car, car.probe):
            return


@kernel
def _note_bend(car: Car, segment: Segment) -> None:
    distance = max(car.probe.starts_at - car.odometer, 0.0)
    speed = math.sqrt(CORNERING / abs(segment.curvature) + 2 * COMFORTABLE_BRAKING * distance)
    car.senses.bend_speed = min(car.senses.bend_speed, speed)


@inlined_kernel
def _look_along(world: World, car: Car, segment: Segment, bumper_at: float, leader: int) -> None:
    fan = fan_along(car, segment, bumper_at)
    if segment.solid != NONE and car.senses.solid == NONE:
        _look_for_solid(world, car, segment, fan)
    if fan.distance < car.senses.car_gap:
        # The last step's leader is likely to be hit again, and then nothing beyond it matters.
        if leader != NONE and before(world, world.car_bodies, leader).is_in_road:
            _meet_car(world, car, fan, leader)
        half_length = min(fan.length, car.senses.car_gap - fan.distance) / 2
        middle = fan.origin + scaled(fan.direction, half_length)
        half_width = dot(fan.to_side, fan.direction * LEFT) + WIDEST_PEDESTRIAN_M
        block = block_under(world, Box(middle, fan.direction, half_length, half_width), 0.0)
        visit(world, block, car, fan, _meet_car, _meet_pedestrian)


@inlined_kernel
def fan_along(car: Car, segment: Segment, bumper_at: float) -> Fan:
    """The outer rays bound all that the body sweeps: in a bend, its corners swing outwards."""
    from_at = max(car.probe.starts_at, bumper_at)
    length = min(car.probe.ends_at, bumper_at + car.senses.reach) - from_at
    swing = -segment.curvature * _CHORD_SAG * (0.85 * car.length**2 + segment.length**2)
    left = max(swing, 0.0) + max(car.offset, 0.0)
    right = min(swing, 0.0) + min(car.offset, 0.0)
    along = (from_at - car.probe.starts_at) * segment.chord_share
    origin = segment.start + segment.direction * complex(along, (left + right) / 2)
    spread = (left - right + car.width) / 2 + SIDE_MARGIN_M
    to_side = complex(-segment.direction.imag * spread, segment.direction.real * spread)
    return Fan(origin, segment.direction, to_side, length, from_at - bumper_at)


@kernel
def box_of_solid(solid: Solid) -> Box:
    return Box(solid.centre, solid.direction, solid.half_length, solid.half_width)


@inlined_kernel
def _look_for_solid(world: World, car: Car, segment: Segment, fan: Fan) -> None:
    if car.probe.ends_at < car.probe.starts_at + segment.length - SAME_PLACE_M:
        return  # it turns off into a driveway first
    box = box_of_solid(world.streets.solids[segment.solid])
    distance = fan.distance + ray_to_box(Ray(fan.origin, fan.direction), box)
    if distance <= car.senses.reach:
        car.senses.solid, car.senses.solid_distance = segment.solid, distance
        car.senses.legs_past_solid = car.booked_leg - car.probe.leg


@kernel
def is_scraping(car: Car) -> bool:
    return car.odometer < car.scrapes_until


@kernel
def _may_scrape_past(car: Car, row: int, box: Box) -> bool:
    return row == car.scrapes_past or dot(box.direction, car.direction) < SAME_WAY


@inlined_kernel
def _meet_car(world: World, car: Car, fan: Fan, row: int) -> None:
    body = before(world, world.car_bodies, row)
    if (row == car.row) | (row == car.senses.car):
        return
    box = box_of(body)
    if is_scraping(car) and body.speed == 0 and _may_scrape_past(car, row, box):
        return
    distance = min(
        ray_to_box(Ray(fan.origin, fan.direction), box),
        ray_to_box(Ray(fan.origin + fan.to_side, fan.direction), box),
        ray_to_box(Ray(fan.origin - fan.to_side, fan.direction), box),
    )
    if distance <= fan.length and fan.distance + distance < car.senses.car_gap:
        car.senses.car, car.senses.car_gap = row, fan.distance + distance
        car.senses.car_speed = body.speed * dot(box.direction, fan.direction)


@kernel
def _meet_pedestrian(world: World, car: Car, fan: Fan, row: int) -> None:
    body = before(world, world.pedestrian_bodies, row)
    if not body.is_in_road:
        return
    centre, _, _, radius = box_of(body)
    distance = min(
        ray_to_circle(Ray(fan.origin, fan.direction), centre, radius),
        ray_to_circle(Ray(fan.origin + fan.to_side, fan.direction), centre, radius),
        ray_to_circle(Ray(fan.origin - fan.to_side, fan.direction), centre, radius),
    )
    if distance <= fan.length:
        car.senses.pedestrian_gap = min(car.senses.pedestrian_gap, fan.distance + distance)
    if box_touches_circle(bumper_box(car, world.rules.time_step), centre, radius):
        car.senses.pedestrian_at_bumper = True


@kernel
def body_box(car: Car) -> Box:
    return Box(car.position, car.direction, car.length / 2, car.width / 2)


@kernel
def bumper_box(car: Car, time_step: float) -> Box:
    """As long as an emergency stop."""
    length = SHORTEST_BUMPER_M + car.speed * (car.speed / (2 * HARDEST_BRAKING) + time_step)
    centre = car.position + scaled(car.direction, (car.length + length) / 2)
    return Box(centre, car.direction, length / 2, car.width / 2 + SIDE_MARGIN_M)


NOBODY, A_PEDESTRIAN = NONE, -2


@kernel
def obstacle_in(world: World, car: Car, box: Box) -> int:
    """Another car that the box touched at the start of the step, or A_PEDESTRIAN, or NOBODY."""
    car.senses.obstacle = NOBODY
    block = block_under(world, box, WIDEST_PEDESTRIAN_M)
    visit(world, block, car, box, _test_car, _test_pedestrian)
    return car.senses.obstacle


@kernel
def _test_car(world: World, car: Car, box: Box, row: int) -> None:
    if row != car.row and boxes_touch(box, box_of(before(world, world.car_bodies, row))):
        car.senses.obstacle = row


@kernel
def _test_pedestrian(world: World, car: Car, box: Box, row: int) -> None:
    centre, _, _, radius = box_of(before(world, world.pedestrian_bodies, row))
    if car.senses.obstacle == NOBODY and box_touches_circle(box, centre, radius):
        car.senses.obstacle = A_PEDESTRIAN
