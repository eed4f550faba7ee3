"""Taking, releasing and giving back the legs that a car has been granted."""

from alien_city.kernels.geometry import MISS
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import NEVER
from alien_city.sim.cars.queues import leave_queue, turn_booked
from alien_city.sim.cars.route import (
    booking_of,
    booking_row,
    find_cursor,
    find_line,
    planned_turn,
)
from alien_city.sim.cars.rows import Booking, Car
from alien_city.sim.trips import time_lost
from alien_city.sim.world import World

OVER_THE_LINE_M = 0.25


@kernel
def draft_booking(world: World, car: Car, leg: int, starts_at: float) -> int:
    """Fill in a leg's booking, and return its row. It is in no queue yet."""
    booking = booking_of(world, car, leg)
    booking.turn, booking.car, booking.leg = planned_turn(world, car, leg), car.row, leg
    turn = turn_booked(world, booking)
    booking.starts_at, booking.line_at = starts_at, car.line_at
    booking.lane_origin = starts_at + turn.length - turn.joins_at
    return booking_row(world, car, leg)


@kernel
def draft_next_booking(world: World, car: Car) -> int:
    leg = car.booked_leg + 1
    leaves_at = world.streets.turns[planned_turn(world, car, leg)].leaves_at
    return draft_booking(world, car, leg, booking_of(world, car, leg - 1).lane_origin + leaves_at)


@kernel
def hold_next_turn(world: World, car: Car) -> None:
    """Its booking must be drafted."""
    car.booked_leg += 1
    booking = booking_of(world, car, car.booked_leg)
    use = world.turn_uses[booking.turn]
    booking.earlier_holder = use.last_holder
    use.last_holder = booking_row(world, car, car.booked_leg)


@kernel
def _let_go_of_turn(world: World, car: Car, leg: int) -> None:
    row, booking = booking_row(world, car, leg), booking_of(world, car, leg)
    use = world.turn_uses[booking.turn]
    if use.last_holder == row:
        use.last_holder = booking.earlier_holder
        return
    later = world.bookings[use.last_holder]
    while later.earlier_holder != row:
        later = world.bookings[later.earlier_holder]
    later.earlier_holder = booking.earlier_holder


@kernel
def _find_release(world: World, car: Car) -> None:
    car.release_at = MISS
    if car.held_leg <= car.booked_leg:
        booking = booking_of(world, car, car.held_leg)
        car.release_at = booking.starts_at + turn_booked(world, booking).length + car.length / 2


@kernel
def note_bookings(world: World, car: Car) -> None:
    """Bring up to date all that follows from its bookings."""
    car.granted_line_at = booking_of(world, car, car.booked_leg).line_at
    car.asking_since, car.exit_full_for, car.waits_for = NEVER, 0.0, NONE
    car.senses.line_is_near = False
    find_line(world, car)
    find_cursor(world, car)
    _find_release(world, car)


@kernel
def release_leg(world: World, car: Car) -> None:
    """Its tail is out of the oldest turn that it holds, and so off the lane before that."""
    _let_go_of_turn(world, car, car.held_leg)
    world.turn_uses[booking_of(world, car, car.held_leg).turn].cars_passed += 1
    if car.held_leg > 0:
        _put_delay_down(world, car, booking_of(world, car, car.held_leg - 1))
        leave_queue(world, booking_row(world, car, car.held_leg - 1))
    car.held_leg += 1
    _find_release(world, car)


@kernel
def _put_delay_down(world: World, car: Car, booking: Booking) -> None:
    delay = time_lost(world, car, car.top_speed)
    world.queues[turn_booked(world, booking).target].delay += delay - car.delay_told
    car.delay_told = delay


@kernel
def has_unused_grant(car: Car) -> bool:
    return car.odometer < car.granted_line_at + OVER_THE_LINE_M and car.booked_leg >= car.held_leg


@kernel
def give_back_grants(world: World, car: Car) -> None:
    """Those whose stop line it has not passed."""
    while has_unused_grant(car):
        row = booking_row(world, car, car.booked_leg)
        _let_go_of_turn(world, car, car.booked_leg)
        leave_queue(world, row)
        if turn_booked(world, world.bookings[row]).leaves_driveway:
            car.is_merging = False
        car.booked_leg -= 1
        note_bookings(world, car)


@kernel
def release_everything(world: World, car: Car) -> None:
    while car.held_leg <= car.booked_leg:
        release_leg(world, car)
    leave_queue(world, booking_row(world, car, car.booked_leg))
