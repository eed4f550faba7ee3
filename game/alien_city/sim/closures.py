"""Closing streets to cars.

What stays open falls into *parts*, within each of which a car can drive anywhere. Cars go only to
garages in their own part, and shun every lane that is in none. A car that is caught on such a lane
drives out to the nearest part, over a closed lane only if it has no other way.
"""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from alien_city.city.chords import lane_chords
from alien_city.city.connectivity import districts
from alien_city.city.layout import Indices
from alien_city.city.tables import Streets
from alien_city.errors import InputError
from alien_city.kernels.tables import NONE, as_array
from alien_city.level.level import Placement
from alien_city.level.prefabs import PIECE_SIZE_M
from alien_city.level.sides import Cell
from alien_city.level.spawn_points import find_placement
from alien_city.near_miss import quoted
from alien_city.sim.arguments import Place, wrapping_counters
from alien_city.sim.building import update_world
from alien_city.sim.cars.route import lane_of, planned_turn
from alien_city.sim.cars.routing import CLOSED
from alien_city.sim.cars.rows import Car
from alien_city.sim.command import lasting_command
from alien_city.sim.demand import choose_destination
from alien_city.sim.run import Run
from alien_city.sim.sending import last_sure_leg, part_of_car, part_of_garage, plan_anew
from alien_city.sim.stops import garage_lanes
from alien_city.sim.world import World

Flags = NDArray[np.bool_]
INSIDE_M = PIECE_SIZE_M / 2 - 1  # from a cell's centre, so that a neighbour's lane does not count


def closed_streets(run: Run) -> dict[Cell, Indices]:
    """The lanes that each closed cell has shut."""
    closed: dict[Cell, Indices] = run.kept.get("closed_streets", {})
    return closed


@lasting_command
def close_street(run: Run, /, at: Place) -> None:
    road = _road_at(run, at)
    lanes = _lanes_through(run.world.streets, complex(*road.centre))
    _close_only(run, closed_streets(run) | {(road.column, road.row): lanes})


@lasting_command
def open_street(run: Run, /, at: Place) -> None:
    """Any cell of a closed street opens it."""
    lanes = _lanes_through(run.world.streets, complex(*_road_at(run, at).centre))
    closed = closed_streets(run).items()
    _close_only(run, {cell: shut for cell, shut in closed if not np.isin(shut, lanes).all()})


def _road_at(run: Run, place: str) -> Placement:
    road = find_placement(run.level, place)
    if not 0 < len(road.piece.arms) <= 2:
        raise InputError(
            f"{quoted(place)} is a {road.piece.name}. Give a cell of road between two junctions."
        )
    return road


def _lanes_through(streets: Streets, centre: complex) -> Indices:
    lanes = lane_chords(streets).lanes
    segments = as_array(streets.segments)[: len(lanes)]
    along = ((centre - segments["start"]) / segments["direction"]).real
    offset = segments["start"] + segments["direction"] * along.clip(0, segments["length"]) - centre
    inside = np.flatnonzero(np.maximum(abs(offset.real), abs(offset.imag)) < INSIDE_M)
    return np.intersect1d(lanes[inside], np.flatnonzero(streets.lanes["district"] != NONE))


def _close_only(run: Run, closed: dict[Cell, Indices]) -> None:
    world, run.kept["closed_streets"] = run.world, closed
    is_closed = np.isin(np.arange(len(world.queues)), np.concatenate([[], *closed.values()]))
    queues = world.queues
    queues["part"][:], queues["is_shunned"][:] = _parts(world, is_closed)
    queues["jam"][:] = np.where(is_closed, CLOSED, queues["jam"] % CLOSED)
    update_world(world, run.blueprint, run.level, run.seed)
    run.crew.take_on(world)  # so that every Detour learns of it at once
    _divert_cars(world)


def _parts(world: World, is_closed: Flags) -> tuple[Indices, Flags]:
    """For each lane, its part or the one that it leads to, and whether it is in none."""
    streets, district = world.streets, world.streets.lanes["district"]
    if not is_closed.any():
        return district, is_closed
    source, target = streets.turns["source"], streets.turns["target"]
    joins = (source != NONE) & (district[source] != NONE) & (district[source] == district[target])
    source, target = source[joins], target[joins]
    is_open = ~(is_closed[source] | is_closed[target])
    part = districts(len(district), source[is_open], target[is_open])
    loops = part[source[is_open & (part[source] == part[target])]]
    lane_in, lane_out = (lanes[world.garages["site"]] for lanes in garage_lanes(streets))
    with_garages = part[lane_in[part[lane_in] == part[lane_out]]]
    is_shunned = ~np.isin(part, np.intersect1d(loops, with_garages))
    return _lead_out(np.where(is_shunned, NONE, part), source, target, is_closed), is_shunned


def _lead_out(part: Indices, source: Indices, target: Indices, is_closed: Flags) -> Indices:
    """Give each lane in no part the part that it reaches over the fewest closed lanes."""
    strays: dict[int, list[int]] = {}
    for earlier, lane in zip(
        source[part[source] == NONE], target[part[source] == NONE], strict=True
    ):
        strays.setdefault(int(lane), []).append(int(earlier))
    waiting = deque(lane for lane in strays if part[lane] != NONE)
    while waiting:
        lane = waiting.popleft()
        for earlier in strays.get(lane, ()):
            if part[earlier] == NONE:
                part[earlier] = part[lane]
                (waiting.append if is_closed[earlier] else waiting.appendleft)(earlier)
    return part


@wrapping_counters
def _divert_cars(world: World) -> None:
    cars, outlooks = world.cars, world.car_demand.outlooks
    parts = [part_of_garage(world, stop) for stop in range(len(world.garages))]
    garage_in = {part: stop for stop, part in enumerate(parts) if part != NONE}
    for row in np.flatnonzero(cars["origin"] != NONE).tolist():
        car = cars[row]
        part = part_of_car(world, car)
        if not car.on_street:
            if part == NONE or parts[car.destination] != part:
                car.destination = car.origin
        elif lane_of(world, car, car.booked_leg).ends_in_garage or part == NONE:
            continue
        elif parts[car.destination] != part:
            car.destination = garage_in[part]
            if outlooks[car.destination].others_weight > 0:
                choose_destination(world.car_demand, car, car.destination)
            plan_anew(world, car)
        elif _plans_a_shunned_lane(world, car):
            plan_anew(world, car)


def _plans_a_shunned_lane(world: World, car: Car) -> bool:
    legs = np.arange(last_sure_leg(world, car) + 1, car.planned_leg + 1)
    lanes = world.streets.turns["target"][planned_turn(world, car, legs)]  # type: ignore[arg-type]
    return bool((world.queues["is_shunned"][lanes] & (world.queues["part"][lanes] != NONE)).any())
