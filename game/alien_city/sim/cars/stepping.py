"""A car's part in a step: what it does alone, and the errands that touch what all cars share."""

from alien_city.behavior.status import SUSPENDED
from alien_city.behavior.ticking import is_suspended, make_ticker
from alien_city.city.tables import STOP
from alien_city.kernels.chance import happens
from alien_city.kernels.geometry import MISS
from alien_city.kernels.jit import inlined_kernel, kernel
from alien_city.kernels.machine import prefetch
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import SOBER
from alien_city.sim.cars.bookings import give_back_grants, has_unused_grant, release_leg
from alien_city.sim.cars.driving import drive
from alien_city.sim.cars.garages import PIECE_M, is_in_garage, park, try_to_leave_garage
from alien_city.sim.cars.grants import ask_for_passage
from alien_city.sim.cars.jams import check_for_knot, is_due_for_check, keep_making_way
from alien_city.sim.cars.leaves import CAR_LEAVES, clear_wishes, is_stop_sign, signal_ahead
from alien_city.sim.cars.merging import hold_back_followers
from alien_city.sim.cars.queues import longest_delay_behind, mend_order
from alien_city.sim.cars.route import booking_of, lane_of
from alien_city.sim.cars.routing import plan_route
from alien_city.sim.cars.rows import Car
from alien_city.sim.cars.sensing import sense
from alien_city.sim.events import CAR_DRUNK, RED_LIGHT_RUN, STOP_SIGN_RUN, record_car
from alien_city.sim.grid import is_in_other_cells, register_car
from alien_city.sim.states import get_drunk
from alien_city.sim.trips import OVERDUE_S, note_progress, note_rest
from alien_city.sim.world import Worker, World, after

STOPPED_AT_SIGN_M = 3.0
UNUSED_GRANT_S = 3.0

LIKELY_ORDER = (
    *("IsInAccident", "IsDrunk", "DriveToDestination", "KeepInLane", "KeepDistance"),
    *("BrakeForPedestrians", "LetCarsOut", "MakeWay", "IsOnOpenRoad", "StopAtRedLight"),
    *("StopAtAmber", "StopAtStopSign", "KeepJunctionClear", "TakeAnotherExit", "GiveWayToCars"),
    *("GiveWayToPedestrians",),
)
tick_car = make_ticker(CAR_LEAVES, LIKELY_ORDER)


@kernel
def foresee(world: World, car: Car) -> None:
    """Start to fetch what `act` will read."""
    prefetch(world.streets.segments[car.cursor.segment])
    prefetch(booking_of(world, car, car.cursor.leg + 1))


@inlined_kernel
def act(world: World, worker: Worker, car: Car, resumes: bool) -> bool:
    """Route, sense, decide and move. Writes only to this car. Returns whether it has an errand."""
    if resumes:
        if not is_suspended(world.car_trees, car.row):
            return True
    elif not car.on_street:
        return world.clock.now >= car.until
    else:
        if car.needs_path:
            plan_route(world, worker, car)
        note_rest(car)
        sense(world, car)
        clear_wishes(car)
    status = tick_car(world.car_trees, world.car_memory, world, car, resumes)
    if status == SUSPENDED:
        return True
    drive(world, car)
    car.hold_at = MISS
    car.has_strayed |= car.state != SOBER
    car.checked_after = min(car.checked_after, car.standing_for)
    if car.senses.solid != NONE:
        _watch_the_line(world, car)
    has_news = _gives_back(world, car) | is_due_for_check(car)
    if after(world, world.car_bodies, car.row).has_moved:
        if note_progress(world, car):
            _pass_mark(world, car)
        has_news |= is_in_other_cells(world, car) | (car.odometer >= car.release_at) | car.got_drunk
    is_busy = car.is_merging | (car.makes_way_until > world.clock.now) | (car.offence != NONE)
    return has_news | is_busy | _asks(car)


@kernel
def _watch_the_line(world: World, car: Car) -> None:
    """Offences are judged by what the car does, whatever its tree meant."""
    senses = car.senses
    if car.standing_for > 0 and senses.solid_distance < STOPPED_AT_SIGN_M:
        car.stopped_at = senses.solid
    if car.speed * world.rules.time_step >= senses.solid_distance:
        group = signal_ahead(world, car)
        if is_stop_sign(world, group) and car.stopped_at != senses.solid:
            car.offence = STOP_SIGN_RUN
        elif group != NONE and world.signals[group].showing == STOP:
            car.offence = RED_LIGHT_RUN
        car.stopped_at = NONE


@kernel
def _pass_mark(world: World, car: Car) -> None:
    if car.odometer >= car.next_piece_at:
        car.next_piece_at += PIECE_M
        if car.state == SOBER and happens(car.dice, world.rules.chaos_chance):
            get_drunk(world, car)
            car.got_drunk = True


@kernel
def _asks(car: Car) -> bool:
    return car.senses.line_is_near & (car.wish.speed > 0) & (not car.wish.waits_at_line)


@kernel
def _gives_back(world: World, car: Car) -> bool:
    """A car that stands short of the line must not keep others from the junction."""
    unused_for = min(car.standing_for, world.clock.now - car.granted_at)
    will_stay = (unused_for > UNUSED_GRANT_S) | car.wish.waits_at_line | (car.wish.speed == 0)
    return (car.standing_for > 0) & will_stay and has_unused_grant(car)


@kernel
def report(world: World, car: Car) -> None:
    """Tell the world where the car now is, and what it no longer needs."""
    if not car.on_street:
        return
    if is_in_other_cells(world, car):
        register_car(world, car)
    if car.offence != NONE:
        record_car(world, car.offence, car)
    if car.got_drunk:
        record_car(world, CAR_DRUNK, car)
    car.offence, car.got_drunk = NONE, False
    while car.odometer >= car.release_at:
        release_leg(world, car)
    if _gives_back(world, car):
        give_back_grants(world, car)


@kernel
def request_if_overdue(world: World, car: Car) -> None:
    """Such a car goes before the pedestrians whose light has turned in the same step."""
    if car.on_street and _asks(car) and longest_delay_behind(world, car) > OVERDUE_S:
        _ask(world, car)
        car.senses.line_is_near = False  # so that it does not ask twice in one step


@kernel
def _ask(world: World, car: Car) -> None:
    if not lane_of(world, car, car.booked_leg).ends_in_garage:
        ask_for_passage(world, car)


@kernel
def request(world: World, car: Car) -> None:
    """Ask for what it needs next. Everyone has reported by now."""
    if not car.on_street:
        try_to_leave_garage(world, car)
        return
    if is_in_garage(world, car):
        park(world, car)
        return
    if _asks(car):
        _ask(world, car)
    if car.is_merging:
        hold_back_followers(world, car)
    if car.makes_way_until > world.clock.now:
        keep_making_way(world, car)
    elif is_due_for_check(car):
        mend_order(world, car)
        check_for_knot(world, car)
