"""Coming out of a driveway. The car first takes a place in the street's queue, which holds back
those behind. It goes once those ahead have passed.
"""

from alien_city.city.tables import Turn
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.cars.bookings import OVER_THE_LINE_M, draft_next_booking
from alien_city.sim.cars.queues import (
    SPARE_M,
    can_move_up,
    car_short_of,
    is_full,
    is_leaving,
    is_merging,
    join_queue,
    leave_queue,
    move_ahead_of,
    nose_of,
    space_behind_leader,
    turn_booked,
)
from alien_city.sim.cars.route import booking_of, booking_row
from alien_city.sim.cars.rows import COMFORTABLE_BRAKING, Booking, Car
from alien_city.sim.claims import has_waited
from alien_city.sim.trips import OVERDUE_S, delay_of
from alien_city.sim.world import World

PATIENCE_S = 3.0  # until then it waits for a gap, and holds nobody up
LONGEST_HOLD_S = 80.0  # behind a queue that does not move at all
GAP_M = 12.0
WAY_OUT_LEG = 1  # the first leg leads from the garage door to the end of the driveway


@kernel
def find_place_in_queue(world: World, car: Car, turn: Turn) -> bool:
    if car.is_merging:
        return True
    if car.wish.avoids_full_lanes and is_full(world, turn.target, car):
        return False
    behind, ahead = NONE, world.queues[turn.target].tail
    needed = world.streets.lanes[turn.target].bend_allowance
    while ahead != NONE:
        booking = world.bookings[ahead]
        follower = world.cars[booking.car]
        needed += follower.length + SPARE_M
        if needed > turn.hold_at or not _can_wait(world, booking, turn.hold_at):
            break
        if delay_of(world, follower) > max(OVERDUE_S, delay_of(world, car)):
            break
        needed += space_behind_leader(follower)
        behind, ahead = ahead, booking.ahead
    row = draft_next_booking(world, car)
    if car.wish.gives_way_to_cars and not has_waited(world, car, PATIENCE_S):
        world.bookings[row].ahead = ahead
        is_followed = (
            behind != NONE and nose_of(world, world.bookings[behind]) > turn.hold_at - GAP_M
        )
        if is_followed or not is_ready_to_merge(world, car, turn):
            return False
    join_queue(world, row, behind)
    car.is_merging, car.merging_since = True, world.clock.now
    return True


@kernel
def _can_wait(world: World, booking: Booking, hold_at: float) -> bool:
    if is_merging(world, booking):
        return turn_booked(world, booking).hold_at < hold_at
    speed = world.cars[booking.car].speed
    stopping = speed * (speed / (2 * COMFORTABLE_BRAKING) + 2 * world.rules.time_step)
    return not is_leaving(world, booking) and nose_of(world, booking) + stopping <= hold_at


@kernel
def is_ready_to_merge(world: World, car: Car, turn: Turn) -> bool:
    booking = booking_of(world, car, WAY_OUT_LEG)
    if car.wish.gives_way_to_cars:
        car.waits_for = car_short_of(world, booking, turn.joins_at)
        if car.waits_for != NONE:
            return False
    needed = turn.joins_at + car.length / 2 + SPARE_M + space_behind_leader(car)
    return not car.wish.needs_room or can_move_up(world, booking.ahead, needed)


@kernel
def _has_held_in_vain(world: World, car: Car, booking: Booking) -> bool:
    """The car ahead in the queue has not moved for long, or one that holds a turn in its way."""
    if world.clock.now - car.merging_since < LONGEST_HOLD_S:
        return False
    ahead = NONE if booking.ahead == NONE else world.bookings[booking.ahead].car
    return _has_stood_long(world, ahead) or _has_stood_long(world, car.waits_for)


@kernel
def _has_stood_long(world: World, row: int) -> bool:
    return row != NONE and world.cars[row].standing_for > LONGEST_HOLD_S


@kernel
def _is_all_on_lane(world: World, lane: int) -> bool:
    """Whether no car of its queue has yet to get its tail out of the junction behind."""
    row = world.queues[lane].tail
    while row != NONE and is_merging(world, world.bookings[row]):
        row = world.bookings[row].ahead
    if row == NONE:
        return True
    return nose_of(world, world.bookings[row]) >= world.cars[world.bookings[row].car].length


@kernel
def _move_up_if_overdue(world: World, car: Car, own: int, turn: Turn) -> None:
    """A place at the tail of a full street would mean waiting for all of it to creep past."""
    ahead, delay = world.bookings[own].ahead, delay_of(world, car)
    if ahead == NONE or delay <= OVERDUE_S or not _is_all_on_lane(world, turn.target):
        return
    booking = world.bookings[ahead]
    if _can_wait(world, booking, turn.hold_at) and delay_of(world, world.cars[booking.car]) < delay:
        move_ahead_of(world, own, ahead)


@kernel
def hold_back_followers(world: World, car: Car) -> None:
    """In each step, until the car is on the street, where their rays take over."""
    own = booking_row(world, car, WAY_OUT_LEG)
    booking = world.bookings[own]
    turn = turn_booked(world, booking)
    if car.odometer >= booking.starts_at + turn.length:
        car.is_merging = False
        return
    if car.booked_leg < WAY_OUT_LEG and _has_held_in_vain(world, car, booking):
        # Round a loop, the queue that it waits for may be waiting for the room that it keeps free.
        leave_queue(world, own)
        car.is_merging, car.asking_since = False, world.clock.now
        return
    if car.booked_leg < WAY_OUT_LEG:
        _move_up_if_overdue(world, car, own, turn)
    row = booking.behind
    while row != NONE:
        behind = world.bookings[row]
        follower, room = world.cars[behind.car], turn.hold_at - nose_of(world, behind)
        if is_merging(world, behind):
            if turn_booked(world, behind).hold_at < turn.hold_at:
                follower.hold_at = min(follower.hold_at, follower.odometer + room)
        elif not is_leaving(world, behind):
            if room < -OVER_THE_LINE_M:
                move_ahead_of(world, row, own)  # a drunk did not wait
            else:
                follower.hold_at = min(follower.hold_at, follower.odometer + room)
                follower.held_for = delay_of(world, car)
                follower.waits_for = car.row if room < OVER_THE_LINE_M else follower.waits_for
            return
        row = behind.behind
