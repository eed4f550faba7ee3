"""What holds a car back, in plain words. Plain Python, for a copy of its row.

It goes by the car's senses and wishes, so it holds for any tree.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from alien_city.city.tables import GO, STOP, WAIT, Turn
from alien_city.kernels.tables import NONE, as_array
from alien_city.sim.agents import ACCIDENT, DRUNK
from alien_city.sim.cars.driving import stopping_speed
from alien_city.sim.cars.garages import district_of, is_waited_on
from alien_city.sim.cars.grants import car_in_the_way, end_of_passage
from alien_city.sim.cars.leaves import signal_ahead
from alien_city.sim.cars.merging import is_ready_to_merge
from alien_city.sim.cars.queues import car_before, has_room, is_full
from alien_city.sim.cars.route import lane_of, turn_of
from alien_city.sim.cars.rows import COMFORTABLE_BRAKING, STANDING_SPEED, STOP_SHORT_M, Car
from alien_city.sim.cars.sensing import SIGHTING_M, is_scraping
from alien_city.sim.claims import outranks
from alien_city.sim.reasons import (
    accident_of,
    has_just_set_out,
    time_left,
    why_it_is_idle,
    why_it_stays_in,
)
from alien_city.sim.world import World

LIGHTS = {STOP: "red light", WAIT: "amber light", GO: "green light"}
SAME_LIMIT_M = 0.5  # a sign or a light explains a stop that near the line better than the line does
WIDEST_BERTH_M = 4.01  # that a car can be told to give a pedestrian
LONGEST_QUEUE = 100  # cars that are followed to find its head


class Limit(NamedTuple):
    room: float  # m
    cause: Callable[[World, Car], str]


def reason_of(world: World, car: Car) -> str:
    if not car.on_street:
        return f"parked: {_why_it_is_parked(world, car)}"
    if car.state == ACCIDENT:
        return accident_of(world, car, "car")
    if has_just_set_out(world, car):
        return "starting: it has just set out"
    is_standing = abs(car.speed) < STANDING_SPEED
    if car.makes_way_until > world.clock.now and car.wish.speed == 0:
        return (
            f"{'reversing' if car.speed < 0 else 'waiting'}: making way for car {car.makes_way_for}"
        )
    if car.wish.speed == 0:
        return why_it_is_idle(world, car) if is_standing else "slowing: its tree asks for no speed"
    if is_standing and car.granted_at == world.clock.now:
        return "starting: it has just been granted its way"
    limit = _nearest_limit(world, car)
    if limit is None:
        return _going_freely(world, car)
    if is_standing:
        return f"waiting: {limit.cause(world, car)}"
    if limit.cause is _queue and car.senses.car_speed >= STANDING_SPEED:
        return f"following: car {car.senses.car}"
    must_brake = stopping_speed(limit.room, COMFORTABLE_BRAKING, world.rules.time_step) <= car.speed
    return (
        f"{'braking' if must_brake or car.is_braking else 'approaching'}: {limit.cause(world, car)}"
    )


def sightings(world: World, car: Car) -> tuple[str, ...]:
    senses, seen = car.senses, []
    if senses.car != NONE:
        seen.append((senses.car_gap, f"car {senses.car}"))
    if math.isfinite(senses.pedestrian_gap):
        seen.append((senses.pedestrian_gap, "a pedestrian"))
    if senses.solid != NONE:
        seen.append((senses.solid_distance, _solid(world, car)))
    at_bumper = ("a pedestrian at its bumper",) if senses.pedestrian_at_bumper else ()
    return *at_bumper, *(f"{what} at {metres:.1f} m" for metres, what in sorted(seen))


def _why_it_is_parked(world: World, car: Car) -> str:
    if cause := why_it_stays_in(world, world.car_demand, car, world.rules.number_of_cars):
        return cause
    district = district_of(world, car.origin)
    door = world.streets.garages[world.garages[car.origin].site].door
    if district.cars >= district.most_cars:
        return "the streets are as full as they may get"
    if is_waited_on(world, world.streets.turns[door].target):
        return "another car is in the driveway"
    if world.garage_opens_at[car.origin] > world.clock.now:
        return "another car has just left this garage"
    return "about to set out"


def _nearest_limit(world: World, car: Car) -> Limit | None:
    senses, wish, limits = car.senses, car.wish, []
    if wish.stop_within < senses.reach:
        driven = max(car.speed, 0) * world.rules.time_step
        limits.append(Limit(wish.stop_within - driven, _wished_stop))
    # Not `senses.line_is_near`, which an overdue car clears once it has asked.
    is_near = car.line_at - car.odometer < senses.reach - SIGHTING_M
    if is_near and not lane_of(world, car, car.booked_leg).ends_in_garage:
        slack = SAME_LIMIT_M if wish.waits_at_line else 0
        limits.append(Limit(car.line_at - car.odometer + slack, _refusal))
    if wish.keeps_distance and senses.car != NONE:
        runs_on = max(senses.car_speed, 0) ** 2 / (2 * COMFORTABLE_BRAKING)
        limits.append(Limit(senses.car_gap - wish.standing_gap + runs_on, _queue))
    return min(limits, key=lambda limit: limit.room, default=None)


def _going_freely(world: World, car: Car) -> str:
    if car.state == DRUNK:
        return f"weaving: drunk for {time_left(world, car)} more"
    if is_scraping(car):
        return "creeping: past a car that cannot make way"
    lane = lane_of(world, car, car.cursor.leg)
    if lane.ends_in_garage:
        return "driving: into its garage"
    if lane.district == NONE or car.is_merging:
        return "driving: out of its garage"
    if car.senses.bend_speed <= car.speed + STANDING_SPEED < car.wish.speed:
        return "slowing: for a bend"
    return "driving: it has the right of way" if car.cursor.on_turn else "driving: the way is clear"


def _solid(world: World, car: Car) -> str:
    group = signal_ahead(world, car)
    if group == NONE:
        return "stop sign"
    return LIGHTS.get(world.signals[group].showing, "lights that count as a stop sign")


def _wished_stop(world: World, car: Car) -> str:
    senses, within = car.senses, car.wish.stop_within
    if senses.solid != NONE and math.isclose(within, senses.solid_distance - STOP_SHORT_M):
        solid = _solid(world, car)
        return "the light will be red before it is past" if solid == LIGHTS[GO] else solid
    if senses.pedestrian_at_bumper and within <= 0:
        return "pedestrian at its bumper"
    if senses.pedestrian_gap - within < WIDEST_BERTH_M:
        return "pedestrian in the road"
    return (
        "its tree tells it to stop"
        if math.isinf(car.hold_at)
        else "letting a car out of a driveway"
    )


def _queue(world: World, car: Car) -> str:
    """With the cause that holds up the head of the queue."""
    behind, passed = f"behind car {car.senses.car}", {int(car.row)}
    while car.senses.car not in passed and len(passed) < LONGEST_QUEUE:
        car = as_array(world.cars)[[car.senses.car]][0]
        passed.add(int(car.row))
        if not car.on_street or abs(car.speed) >= STANDING_SPEED or has_just_set_out(world, car):
            break
        if car.state == ACCIDENT:
            return f"{behind} (accident)"
        limit = _nearest_limit(world, car) if car.wish.speed > 0 else None
        if limit is None:
            break
        if limit.cause is not _queue:
            return f"{behind} ({limit.cause(world, car)})"
    return behind


def _refusal(world: World, car: Car) -> str:
    """Why it is not granted its next turn: the tests of `ask_for_passage`, in their order."""
    if car.wish.waits_at_line:
        return "its tree holds it at the line"
    first, last = car.booked_leg + 1, end_of_passage(world, car)
    if last == NONE:
        return "looking for a way on"
    turn = turn_of(world, car, first)
    if car.wish.gives_way_to_cars and (ahead := car_before(world, car, turn)) != NONE:
        return f"car {ahead} goes first"
    if turn.leaves_driveway:
        if not (car.is_merging and is_ready_to_merge(world, car, turn)):
            return "no gap in the traffic"
    elif not turn.enters_driveway and not _finds_room(world, car, turn_of(world, car, last).target):
        return "no room in the street beyond"
    causes = (
        cause(world, car, turn_of(world, car, leg))
        for cause in (_pedestrians_in_the_way, _cars_in_the_way)
        for leg in range(first, last + 1)
    )
    return next(filter(None, causes), "its way is about to be granted")


def _finds_room(world: World, car: Car, lane: int) -> bool:
    if car.wish.avoids_full_lanes and is_full(world, lane, car):
        return False
    is_claimed = outranks(world, world.queues[lane].claim, car)
    return not car.wish.needs_room or (has_room(world, lane, car) and not is_claimed)


def _pedestrians_in_the_way(world: World, car: Car, turn: Turn) -> str | None:
    rows = range(turn.first_crossing, turn.first_crossing + turn.crossing_count)
    uses = [world.crossing_uses[world.streets.crossings_of_turns[row].crossing] for row in rows]
    if not car.wish.gives_way_to_pedestrians:
        return None
    if any(use.walkers > 0 for use in uses):
        is_driveway = turn.enters_driveway or turn.leaves_driveway
        return f"pedestrian on the {'sidewalk' if is_driveway else 'crosswalk'}"
    if any(outranks(world, use.walkers_claim, car) for use in uses):
        return "a pedestrian has waited longer"
    return None


def _cars_in_the_way(world: World, car: Car, turn: Turn) -> str | None:
    rows = range(turn.first_conflict, turn.first_conflict + turn.conflict_count)
    conflicts = [world.streets.conflicts[row] for row in rows if car.wish.gives_way_to_cars]
    for conflict in conflicts:
        if (holder := car_in_the_way(world, conflict)) != NONE:
            return f"giving way to car {holder}"
    if any(outranks(world, world.turn_uses[each.turn].claim, car) for each in conflicts):
        return "another car has waited longer"
    return None
