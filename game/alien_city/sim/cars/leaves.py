"""The leaves of a car's tree, one for each rule. They read its senses and write its wishes."""

import math
from typing import Annotated

from alien_city.behavior.leaves import LeafSet, Port
from alien_city.behavior.status import RUNNING, SUCCESS, Status
from alien_city.city.tables import FIRST_ARROW_GROUP, GO, OFF, STOP
from alien_city.kernels.geometry import MISS, boxes_touch
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.cars.route import lane_of, turn_of
from alien_city.sim.cars.rows import STANDING_GAP_M, STOP_SHORT_M, Car
from alien_city.sim.cars.sensing import body_box, box_of_solid, is_scraping
from alien_city.sim.states import add_state_leaves
from alien_city.sim.world import World

CAR_LEAVES = LeafSet("car")
add_state_leaves(CAR_LEAVES)

AT_THE_LINE_M = 1.0
FIRM_BRAKING = 4.5  # m/s²
CRAWL_SPEED = 1.5  # m/s
AMBER_MARGIN_S = 0.6
SLOWED_SHARE = 0.75  # of its speed, on average, if it has to slow for its turn
KERB_SWING_M = 0.5  # the most that a drunk strays towards the kerb


@kernel
def clear_wishes(car: Car) -> None:
    """With no leaf to say otherwise, a car rolls to a halt and heeds nothing."""
    wish = car.wish
    wish.speed, wish.stop_within, wish.offset = 0.0, MISS, car.offset
    wish.time_gap, wish.standing_gap = 0.0, STANDING_GAP_M
    wish.keeps_distance = wish.reverses = wish.waits_at_line = wish.needs_room = False
    wish.gives_way_to_cars = wish.gives_way_to_pedestrians = wish.takes_another_exit = False
    wish.avoids_full_lanes = False


@kernel
def brake_within(car: Car, distance: float) -> None:
    car.wish.stop_within = min(car.wish.stop_within, distance)


@kernel
def wait_at_solid(car: Car) -> Status:
    brake_within(car, car.senses.solid_distance - STOP_SHORT_M)
    car.wish.waits_at_line = True
    return RUNNING


@kernel
def signal_ahead(world: World, car: Car) -> int:
    """The signal group that rules its way past the light that the rays have found, or NONE."""
    group = NONE if car.senses.solid == NONE else world.streets.solids[car.senses.solid].group
    if group != NONE and world.signals[group].has_arrow:
        leg = car.booked_leg - int(car.senses.legs_past_solid) + 1
        if leg <= car.planned_leg and turn_of(world, car, leg).crosses_oncoming:
            return group + FIRST_ARROW_GROUP
    return group


@kernel
def is_stop_sign(world: World, group: int) -> bool:
    """Of a solid. A light that is dark or flashing counts as one."""
    return group == NONE or world.signals[group].showing == OFF


@CAR_LEAVES.action
def drive_to_destination(
    world: World, car: Car, speed_share: Annotated[float, Port(0.1, 1, "of top speed")] = 1.0
) -> Status:
    """Follow the route at its own top speed, and slow for bends."""
    car.wish.speed = car.top_speed * speed_share
    return SUCCESS


@CAR_LEAVES.action
def weave(
    world: World,
    car: Car,
    swing: Annotated[float, Port(0, 2.5, "m")] = 1.9,
    wavelength: Annotated[float, Port(10, 100, "m")] = 22.0,
) -> Status:
    """Swing over the centre line and back."""
    wave = math.sin(2 * math.pi * car.odometer / wavelength)
    inwards = wave * (swing if wave > 0 else min(swing, KERB_SWING_M))
    on_driveway = lane_of(world, car, car.cursor.leg).district == NONE
    car.wish.offset = 0.0 if on_driveway else -world.rules.kerb_side * inwards
    return SUCCESS


@CAR_LEAVES.action
def avoid_full_streets(world: World, car: Car) -> Status:
    """Turn off rather than force a way into a packed street, which could lock a whole block."""
    car.wish.avoids_full_lanes = True
    return SUCCESS


@CAR_LEAVES.action
def keep_in_lane(world: World, car: Car) -> Status:
    """Steer back to the middle of the lane."""
    car.wish.offset = 0.0
    return SUCCESS


@CAR_LEAVES.action
def keep_distance(
    world: World,
    car: Car,
    time_gap: Annotated[float, Port(0.8, 3, "s")] = 1.2,
    standing_gap: Annotated[float, Port(1.5, 4, "m")] = STANDING_GAP_M,
) -> Status:
    """Follow the car that the rays have found, by the Intelligent Driver Model."""
    car.wish.keeps_distance = True
    car.wish.time_gap, car.wish.standing_gap = time_gap, standing_gap
    return SUCCESS


@CAR_LEAVES.action
def brake_for_pedestrians(
    world: World, car: Car, gap: Annotated[float, Port(0.5, 4, "m")] = 1.5
) -> Status:
    """Stop short of a pedestrian that the rays have found, and at once for one at the bumper."""
    brake_within(car, 0.0 if car.senses.pedestrian_at_bumper else car.senses.pedestrian_gap - gap)
    return SUCCESS


@CAR_LEAVES.action
def let_cars_out(
    world: World, car: Car, after: Annotated[float, Port(0, 300, "s")] = 0.0
) -> Status:
    """Leave room for a car that is coming out of a driveway, once that has waited so long."""
    if after == 0 or car.held_for >= after:
        brake_within(car, car.hold_at - car.odometer)
    return SUCCESS


@CAR_LEAVES.action
def make_way(world: World, car: Car) -> Status:
    """Back away from a car that cannot pass otherwise, and wait for it. Runs meanwhile."""
    if is_scraping(car):
        car.wish.speed = min(car.wish.speed, CRAWL_SPEED)
    if car.makes_way_until <= world.clock.now:
        return SUCCESS
    car.wish.speed, car.wish.waits_at_line = 0.0, True
    car.wish.reverses = car.odometer > car.backs_to
    return RUNNING


@CAR_LEAVES.condition
def is_on_open_road(world: World, car: Car) -> bool:
    """Is there no stop line, sign or light within reach of its rays?"""
    return (car.senses.solid == NONE) & (car.obeyed_sign == NONE) & (not car.senses.line_is_near)


@CAR_LEAVES.action
def stop_at_red_light(world: World, car: Car) -> Status:
    """Brake for the solid of a red light. Runs while it is red."""
    group = signal_ahead(world, car)
    if group == NONE or world.signals[group].showing != STOP:
        return SUCCESS
    return wait_at_solid(car)


@CAR_LEAVES.action
def stop_at_amber(world: World, car: Car) -> Status:
    """Brake for a light that will be red before the car is past it. Runs until it is red."""
    group = signal_ahead(world, car)
    if group == NONE or world.signals[group].showing == STOP:
        return SUCCESS
    senses, signal = car.senses, world.signals[group]
    seconds_left = signal.stops_at - world.clock.now - 2 * world.rules.time_step
    if car.line_at > car.odometer + senses.solid_distance:  # it has its grant
        can_stop = car.speed * car.speed < 2 * FIRM_BRAKING * senses.solid_distance
        is_late = senses.solid_distance > max(car.speed, CRAWL_SPEED / 2) * seconds_left
        return wait_at_solid(car) if signal.showing != GO and is_late and can_stop else SUCCESS
    speed = SLOWED_SHARE * car.speed
    if senses.car != NONE:
        speed = min(speed, senses.car_speed)
    in_time = senses.solid_distance < max(speed, CRAWL_SPEED) * (seconds_left - AMBER_MARGIN_S)
    return SUCCESS if in_time else wait_at_solid(car)


@CAR_LEAVES.action
def stop_at_stop_sign(
    world: World, car: Car, pause: Annotated[float, Port(0.1, 10, "s")] = 0.5
) -> Status:
    """Stop once at a stop sign's solid, and forget it on leaving it. Runs until it has stopped."""
    solid = car.senses.solid
    if car.obeyed_sign != NONE and car.obeyed_sign != solid:
        sign = box_of_solid(world.streets.solids[car.obeyed_sign])
        if solid != NONE or not boxes_touch(body_box(car), sign):
            car.obeyed_sign = NONE
    if (
        solid == NONE
        or solid == car.obeyed_sign
        or not is_stop_sign(world, signal_ahead(world, car))
    ):
        return SUCCESS
    if car.senses.solid_distance < AT_THE_LINE_M and car.standing_for >= pause:
        car.obeyed_sign = solid
        return SUCCESS
    return wait_at_solid(car)


@CAR_LEAVES.action
def keep_junction_clear(world: World, car: Car) -> Status:
    """Enter a junction or a crosswalk only if there is room beyond it."""
    car.wish.needs_room = True
    return SUCCESS


@CAR_LEAVES.action
def take_another_exit(world: World, car: Car) -> Status:
    """If the way on stays full, take any other and plan again."""
    car.wish.takes_another_exit = True
    return SUCCESS


@CAR_LEAVES.action
def give_way_to_cars(world: World, car: Car) -> Status:
    """Take a turn only when no car whose way crosses it holds its own or has waited longer."""
    car.wish.gives_way_to_cars = True
    return SUCCESS


@CAR_LEAVES.action
def give_way_to_pedestrians(world: World, car: Car) -> Status:
    """Take a turn only when its crosswalks, or the sidewalk of its driveway, are clear."""
    car.wish.gives_way_to_pedestrians = True
    return SUCCESS
