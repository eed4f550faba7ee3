"""Undoes the knots that drunks leave behind: cars that each wait for the next, in a circle.

One of them backs away and lets another by. If that keeps failing, one scrapes past the cars in its
way. That is a contact like any other, and so an accident.
"""

from alien_city.kernels.chance import happens
from alien_city.kernels.geometry import dot
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import SOBER
from alien_city.sim.cars.driving import rear_box
from alien_city.sim.cars.rows import Car
from alien_city.sim.cars.sensing import SAME_WAY, obstacle_in
from alien_city.sim.trips import delay_of
from alien_city.sim.world import World

CHECK_EVERY_S = 4.0
LONGEST_CIRCLE = 256  # cars
MOST_BACKING_M = 10.0
BACKING_MARGIN_M = 0.3
OUT_OF_LINE_M = 1.0
MAKE_WAY_S = 12.0
SCRAPE_AFTER_S = 60.0  # without 10 m of progress


@kernel
def is_due_for_check(car: Car) -> bool:
    return car.standing_for >= car.checked_after + CHECK_EVERY_S


@kernel
def _blocker_of(car: Car) -> int:
    if car.state != SOBER or car.standing_for == 0:
        return NONE
    if car.senses.car_gap < car.wish.standing_gap + 1:
        return car.senses.car
    return car.waits_for


@kernel
def _waiter_in_circle(world: World, car: Car) -> int:
    """If the car waits in a circle, the one that waits for it. Otherwise NONE.

    A circle of cars that have all kept the rules is only a queue, and will move on by itself.
    """
    waiter, is_knot = car.row, False
    for _ in range(LONGEST_CIRCLE):
        blocker = _blocker_of(world.cars[waiter])
        if blocker == NONE or not world.cars[blocker].on_street:
            break
        if world.cars[blocker].makes_way_until > world.clock.now:
            break
        is_knot |= world.cars[blocker].has_strayed
        if blocker == car.row:
            return waiter if is_knot else NONE
        waiter = blocker
    return NONE


@kernel
def _are_abreast(car: Car, other: Car) -> bool:
    """Wrecks can end up so: they go the same way, but each finds the other ahead of it."""
    return car.senses.car == other.row and other.senses.car == car.row


@kernel
def _is_in_the_way(car: Car, waiter: Car) -> bool:
    """And not only ahead of it in a queue, where backing up would be no help."""
    is_in_line = (
        dot(car.direction, waiter.direction) > SAME_WAY
        and abs(car.offset - waiter.offset) < OUT_OF_LINE_M
    )
    return (waiter.senses.car == car.row and not is_in_line) or _are_abreast(car, waiter)


@kernel
def check_for_knot(world: World, car: Car) -> None:
    car.checked_after = car.standing_for
    waiter = _waiter_in_circle(world, car)
    if waiter == NONE or happens(car.dice, 0.5):  # so that it is not always the same car's turn
        return
    is_desperate = delay_of(world, car) > SCRAPE_AFTER_S and happens(car.dice, 0.5)
    blocker = world.cars[_blocker_of(car)]
    is_across = blocker.row == car.senses.car and dot(blocker.direction, car.direction) < SAME_WAY
    if is_desperate and (is_across or _are_abreast(car, blocker)):
        car.scrapes_past = blocker.row
        car.scrapes_until = car.odometer + car.senses.car_gap + car.length
    elif _is_in_the_way(car, world.cars[waiter]):
        other = world.cars[waiter]
        car.makes_way_for, car.makes_way_until = waiter, world.clock.now + MAKE_WAY_S
        car.way_is_made_at = other.odometer + other.senses.car_gap + other.length + car.width
        car.backs_to, car.backing_from = car.odometer - BACKING_MARGIN_M, car.odometer


@kernel
def keep_making_way(world: World, car: Car) -> None:
    """Back on while the other car's rays find it, and press on any car that is close behind."""
    other = world.cars[car.makes_way_for]
    if other.odometer >= car.way_is_made_at or not other.on_street:
        car.makes_way_until = 0.0
        return
    if other.senses.car == car.row:
        car.backs_to = max(car.odometer - BACKING_MARGIN_M, car.backing_from - MOST_BACKING_M)
    if car.odometer <= car.backs_to:
        return
    behind = obstacle_in(world, car, rear_box(car, 2 * world.rules.time_step))
    if behind >= 0 and behind != car.makes_way_for:
        follower = world.cars[behind]
        if follower.makes_way_until <= world.clock.now:
            follower.backing_from = follower.odometer
        follower.makes_way_for, follower.way_is_made_at = car.makes_way_for, car.way_is_made_at
        follower.makes_way_until = car.makes_way_until
        follower.backs_to = follower.odometer - BACKING_MARGIN_M
