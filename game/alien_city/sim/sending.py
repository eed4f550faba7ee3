"""Sending an agent somewhere: at once if it is on its way, and else on its next trip."""

from alien_city.city.tables import Turn
from alien_city.errors import InputError
from alien_city.kernels.tables import NONE
from alien_city.level.spawn_points import find_placement
from alien_city.near_miss import quoted
from alien_city.sim.arguments import Place, Row, agent_in, wrapping_counters
from alien_city.sim.cars.merging import WAY_OUT_LEG
from alien_city.sim.cars.route import booking_of, find_line, lane_of, plan_turn, turn_of
from alien_city.sim.cars.routing import any_exit
from alien_city.sim.cars.rows import COMFORTABLE_BRAKING, Car
from alien_city.sim.command import command
from alien_city.sim.pedestrians.rows import BY_ANY_GROUND, BY_SIDEWALK, Pedestrian
from alien_city.sim.run import Run
from alien_city.sim.stops import Stops
from alien_city.sim.world import World


def _stop_at(run: Run, stops: Stops, place: str, noun: str) -> int:
    name = find_placement(run.level, place).name
    if name not in stops.names:
        raise InputError(f"{quoted(place)} has no {noun} that can be reached. Choose a house.")
    return stops.names.index(name)


def last_sure_leg(world: World, car: Car) -> int:
    """The last of its route that cannot change. A driveway has only one way out."""
    on_driveway = lane_of(world, car, car.booked_leg).district == NONE and car.booked_leg == 0
    return WAY_OUT_LEG if on_driveway else int(car.booked_leg)


def _way_into(world: World, stop: int) -> Turn:
    return world.streets.turns[world.streets.garages[world.garages[stop].site].way_in]


def part_of_garage(world: World, stop: int) -> int:
    """Of the open streets, or NONE if it is on none."""
    queue = world.queues[_way_into(world, stop).source]
    return NONE if queue.is_shunned else int(queue.part)


def part_of_car(world: World, car: Car) -> int:
    if not car.on_street:
        return part_of_garage(world, car.origin)
    return int(world.queues[turn_of(world, car, last_sure_leg(world, car)).target].part)


@wrapping_counters
def plan_anew(world: World, car: Car) -> None:
    """For the destination that it has now."""
    car.planned_leg, car.needs_path = last_sure_leg(world, car), True
    if car.planned_leg == car.booked_leg and _overshoots_its_garage(world, car):
        lane = turn_of(world, car, car.booked_leg).target
        plan_turn(world, car, car.booked_leg + 1, any_exit(world, car, lane))
    find_line(world, car)


def _overshoots_its_garage(world: World, car: Car) -> bool:
    """The router takes a car to be at the start of its lane, and would turn it in behind itself."""
    way_in = _way_into(world, car.destination)
    if way_in.source != turn_of(world, car, car.booked_leg).target:
        return False
    along = car.odometer - booking_of(world, car, car.booked_leg).lane_origin
    stops_in = car.speed * world.rules.time_step + car.speed**2 / (2 * COMFORTABLE_BRAKING)
    return bool(along + max(stops_in, 0) >= way_in.leaves_at)


def redirect_car(world: World, car: Car, stop: int) -> bool:
    """False if it cannot get there, or is already turning into a garage."""
    if car.origin == NONE or part_of_garage(world, stop) == NONE:
        return False
    if part_of_garage(world, stop) != part_of_car(world, car):
        return False
    if not car.on_street:
        car.destination, car.until = stop, min(car.until, world.clock.now)
    elif stop != car.destination:
        if lane_of(world, car, car.booked_leg).ends_in_garage:
            return False
        car.destination = stop
        plan_anew(world, car)
    return True


def redirect_pedestrian(world: World, pedestrian: Pedestrian, stop: int) -> bool:
    """False if it cannot get there."""
    place = world.places[stop]
    if (
        pedestrian.origin == NONE
        or place.first_peer != world.places[pedestrian.destination].first_peer
    ):
        return False
    pedestrian.destination = stop
    if not pedestrian.on_street:
        pedestrian.until = min(pedestrian.until, world.clock.now)
    elif pedestrian.plan in (BY_SIDEWALK, BY_ANY_GROUND):
        pedestrian.goal_polygon, pedestrian.goal = place.site, place.position
        pedestrian.needs_path = True
    return True


@command
def send_car(run: Run, /, row: Row, to: Place) -> bool:
    stop = _stop_at(run, run.blueprint.garages, to, "garage")
    return redirect_car(run.world, agent_in(run.world.cars, row), stop)


@command
def send_pedestrian(run: Run, /, row: Row, to: Place) -> bool:
    stop = _stop_at(run, run.blueprint.places, to, "door or place to stay")
    return redirect_pedestrian(run.world, agent_in(run.world.pedestrians, row), stop)
