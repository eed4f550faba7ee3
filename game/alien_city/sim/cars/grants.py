"""The one place where a car is granted its way: through a junction, over a crosswalk, or into or
out of a driveway. A grant covers every turn up to the next lane that has room to stop on.
"""

from alien_city.city.tables import Overlap, Turn
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.cars.bookings import draft_next_booking, hold_next_turn, note_bookings
from alien_city.sim.cars.merging import find_place_in_queue, is_ready_to_merge
from alien_city.sim.cars.queues import (
    car_before,
    has_room,
    is_full,
    join_queue,
    longest_delay_behind,
)
from alien_city.sim.cars.route import lane_of, planned_turn, turn_of
from alien_city.sim.cars.routing import longest_passage, plan_another_exit
from alien_city.sim.cars.rows import Car
from alien_city.sim.claims import has_waited, lay_claim, outranks
from alien_city.sim.trips import OVERDUE_S
from alien_city.sim.world import World

PATIENCE_S = 20.0  # then it claims even what it cannot use yet: room on a lane, or a blocked turn
PATIENCE_GROWTH = 1.5  # for each exit that it has missed on this trip
MOST_PATIENCE_S = 240.0
STALLED_S = 4.0
TRAPPING_S = 60.0  # of standing on a crosswalk
PATIENCE_WITH_FULL_EXIT_S = 3.0  # then it takes another


@kernel
def ask_for_passage(world: World, car: Car) -> None:
    first = car.booked_leg + 1
    last = end_of_passage(world, car)
    if last == NONE:
        if car.planned_leg - car.booked_leg < longest_passage(world):
            car.needs_path = True
        else:
            plan_another_exit(world, car)
        return
    turn, car.waits_for = turn_of(world, car, first), NONE
    if car.wish.gives_way_to_cars:
        car.waits_for = car_before(world, car, turn)
        if car.waits_for != NONE:
            return
    delay = longest_delay_behind(world, car)
    head_start = delay if delay > OVERDUE_S else 0.0
    car.asking_since = min(car.asking_since, world.clock.now - head_start)
    if turn.leaves_driveway:
        if not (find_place_in_queue(world, car, turn) and is_ready_to_merge(world, car, turn)):
            return
    elif not turn.enters_driveway and not _finds_room(world, car, turn_of(world, car, last)):
        return
    if _way_is_free(world, car, first, last):
        _grant(world, car, last)


@kernel
def end_of_passage(world: World, car: Car) -> int:
    """The first leg ahead with a lane that a car fits on, or NONE if there is none in reach."""
    farthest = min(car.planned_leg, car.booked_leg + longest_passage(world))
    for leg in range(car.booked_leg + 1, farthest + 1):
        if not lane_of(world, car, leg).is_short:
            return leg
    return NONE


@kernel
def _finds_room(world: World, car: Car, turn: Turn) -> bool:
    if car.wish.avoids_full_lanes and is_full(world, turn.target, car):
        plan_another_exit(world, car)
        return False
    if not car.wish.needs_room:
        return True
    queue = world.queues[turn.target]
    if has_waited(world, car, PATIENCE_S):
        lay_claim(world, queue.claim, car)
    if not outranks(world, queue.claim, car) and has_room(world, turn.target, car):
        return True
    if queue.tail != NONE:
        car.waits_for = world.bookings[queue.tail].car
    car.exit_full_for += world.rules.time_step
    # Growing, or a car whose garage is beyond a lane that is always full would never get there.
    patience = min(PATIENCE_WITH_FULL_EXIT_S * PATIENCE_GROWTH**car.exits_missed, MOST_PATIENCE_S)
    if car.wish.takes_another_exit and car.exit_full_for >= patience:
        plan_another_exit(world, car)
    return False


@kernel
def _way_is_free(world: World, car: Car, first: int, last: int) -> bool:
    """If it is not, the car lays claim to it, as far as that holds nobody up for nothing."""
    walkers_gone = cars_gone = True
    for leg in range(first, last + 1):
        turn = turn_of(world, car, leg)
        if car.wish.gives_way_to_pedestrians and not _crossings_are_free(world, car, turn):
            walkers_gone = False
        if car.wish.gives_way_to_cars and not _conflicts_are_free(world, car, turn):
            cars_gone = False
    if walkers_gone and cars_gone:
        return True
    if is_stalled(world, car.waits_for):
        return False
    for leg in range(first, last + 1):
        if walkers_gone or has_waited(world, car, PATIENCE_S):
            lay_claim(world, world.turn_uses[planned_turn(world, car, leg)].claim, car)
        _claim_crossings(world, car, turn_of(world, car, leg))
    return False


@kernel
def _crossings_are_free(world: World, car: Car, turn: Turn) -> bool:
    for row in range(turn.first_crossing, turn.first_crossing + turn.crossing_count):
        crossing = world.streets.crossings_of_turns[row].crossing
        use = world.crossing_uses[crossing]
        if use.walkers > 0 or outranks(world, use.walkers_claim, car):
            if car.standing_for > TRAPPING_S:
                _wait_for_what_traps_them(world, car, crossing)
            return False
    return True


@kernel
def _wait_for_what_traps_them(world: World, car: Car, crossing: int) -> None:
    """Walkers may be unable to get past a wreck that in turn waits for this car: a knot."""
    wreck = car_over(world, crossing)
    if wreck != NONE and wreck != car.row and world.cars[wreck].standing_for > TRAPPING_S:
        car.waits_for = wreck


@kernel
def _claim_crossings(world: World, car: Car, turn: Turn) -> None:
    for row in range(turn.first_crossing, turn.first_crossing + turn.crossing_count):
        use = world.crossing_uses[world.streets.crossings_of_turns[row].crossing]
        lay_claim(world, use.cars_claim, car)


@kernel
def _conflicts_are_free(world: World, car: Car, turn: Turn) -> bool:
    is_free = True
    for row in range(turn.first_conflict, turn.first_conflict + turn.conflict_count):
        conflict = world.streets.conflicts[row]
        use = world.turn_uses[conflict.turn]
        holder = car_in_the_way(world, conflict)
        if holder != NONE and not is_stalled(world, car.waits_for):
            car.waits_for = holder
        is_free &= holder == NONE and not outranks(world, use.claim, car)
    return is_free


@kernel
def car_in_the_way(world: World, overlap: Overlap) -> int:
    """A car that holds the overlap's turn and has yet to clear the shared ground, or NONE."""
    row = world.turn_uses[overlap.turn].last_holder
    while row != NONE:
        booking = world.bookings[row]
        if world.cars[booking.car].odometer - booking.starts_at < overlap.clear_at:
            return booking.car
        row = booking.earlier_holder
    return NONE


@kernel
def car_over(world: World, number: int) -> int:
    """A car that has been granted its way over a crossing, a stalled one if any is. Or NONE."""
    crossing, found = world.streets.crossings[number], NONE
    for row in range(crossing.first_overlap, crossing.first_overlap + crossing.overlap_count):
        car = car_in_the_way(world, world.streets.turns_of_crossings[row])
        if car != NONE and not is_stalled(world, found):
            found = car
    return found


@kernel
def is_stalled(world: World, row: int) -> bool:
    """To claim a way that such a car blocks might stop the very car that it is waiting for."""
    return row != NONE and world.cars[row].standing_for > STALLED_S


@kernel
def _grant(world: World, car: Car, last: int) -> None:
    while car.booked_leg < last:
        if not turn_of(world, car, car.booked_leg + 1).leaves_driveway:  # which has its place
            join_queue(world, draft_next_booking(world, car), NONE)
        hold_next_turn(world, car)
    note_bookings(world, car)
    car.granted_at = world.clock.now
    if car.booked_leg == car.planned_leg and not lane_of(world, car, last).ends_in_garage:
        car.needs_path = True
