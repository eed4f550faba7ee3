"""Where a car's trip starts and ends."""

from alien_city.kernels.chance import uniform
from alien_city.kernels.geometry import MISS
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.cars.bookings import (
    draft_booking,
    hold_next_turn,
    note_bookings,
    release_everything,
)
from alien_city.sim.cars.driving import place
from alien_city.sim.cars.queues import is_leaving, join_queue
from alien_city.sim.cars.route import GARAGE_DEPTH_M, lane_of, plan_turn
from alien_city.sim.cars.rows import Car, District
from alien_city.sim.cars.sensing import NOBODY, body_box, obstacle_in
from alien_city.sim.demand import choose_destination, has_been_sent, stays_in
from alien_city.sim.events import CAR_TRIP, record_car
from alien_city.sim.grid import NOWHERE, move_car, register_car
from alien_city.sim.trips import describe_trip, end_trip, start_trip
from alien_city.sim.world import World, after, before

SHORTEST_STAY_S, LONGEST_STAY_S = 2.0, 3.0
RETRY_S = 0.5  # at most: at random, so that no car is always last
PIECE_M = 20.0  # a car may get drunk once in this distance
_ROUNDING_S = 1e-6


@kernel
def district_of(world: World, stop: int) -> District:
    way_out = world.streets.turns[world.streets.garages[world.garages[stop].site].way_out]
    return world.districts[world.streets.lanes[way_out.target].district]


@kernel
def try_to_leave_garage(world: World, car: Car) -> None:
    if stays_in(world, world.car_demand, car, world.rules.number_of_cars):
        return
    garage = world.streets.garages[world.garages[car.origin].site]
    opens_at = world.garage_opens_at[car.origin] - _ROUNDING_S
    if world.clock.now < opens_at:
        car.until = opens_at
        return
    driveway = world.streets.turns[garage.door]
    district = district_of(world, car.origin)
    if (
        district.cars >= district.most_cars
        or is_waited_on(world, driveway.target)
        or not _doorway_is_clear(world, car, driveway.joined_segment)
    ):
        car.until = world.clock.now + uniform(car.dice, 0.0, RETRY_S)
        return
    world.garage_opens_at[car.origin] = world.clock.now + world.rules.time_for_car_to_spawn
    if not has_been_sent(car):
        choose_destination(world.car_demand, car, car.origin)
    put_on_street(world, car, garage.door, 0.0)
    plan_turn(world, car, 1, garage.way_out)


@kernel
def is_waited_on(world: World, driveway: int) -> bool:
    tail = world.queues[driveway].tail
    return tail != NONE and not is_leaving(world, world.bookings[tail])


@kernel
def _doorway_is_clear(world: World, car: Car, segment: int) -> bool:
    doorway = world.streets.segments[segment]
    car.position, car.direction = doorway.start, doorway.direction
    return obstacle_in(world, car, body_box(car)) == NOBODY


@kernel
def put_on_street(world: World, car: Car, turn: int, along: float) -> None:
    """At rest, at the tail of the queue, this far from the start of a turn."""
    car.odometer, car.delay_told = along, 0.0
    car.speed = car.offset = car.veer = car.standing_for = car.makes_way_until = 0.0
    car.hold_at, car.line_at, car.next_piece_at = MISS, -MISS, along + PIECE_M
    car.stopped_at = car.obeyed_sign = car.offence = car.senses.car = NONE
    car.has_strayed, car.exits_missed, car.scrapes_until = False, 0, -MISS
    car.held_leg, car.booked_leg, car.cursor.leg = 0, -1, 0
    plan_turn(world, car, 0, turn)
    join_queue(world, draft_booking(world, car, 0, 0.0), NONE)
    hold_next_turn(world, car)
    note_bookings(world, car)
    place(world, car)
    earlier = before(world, world.car_bodies, car.row)
    body = after(world, world.car_bodies, car.row)
    earlier.centre, earlier.direction, earlier.speed = body.centre, body.direction, body.speed
    register_car(world, car)
    start_trip(world, car)
    car.needs_path = True
    district_of(world, car.destination).cars += 1


@kernel
def is_in_garage(world: World, car: Car) -> bool:
    if car.odometer < car.line_at - GARAGE_DEPTH_M:
        return False
    return lane_of(world, car, car.booked_leg).ends_in_garage


@kernel
def park(world: World, car: Car) -> None:
    describe_trip(world, record_car(world, CAR_TRIP, car), car, car.top_speed)
    release_everything(world, car)
    move_car(world, car, NOWHERE)
    for body in (before(world, world.car_bodies, car.row), after(world, world.car_bodies, car.row)):
        body.is_in_road = body.has_moved = False
    district_of(world, car.destination).cars -= 1
    end_trip(world, car, uniform(car.dice, SHORTEST_STAY_S, LONGEST_STAY_S))
