"""How each of the four searches would route a car over the city's lanes, beside Detour.

A node is the end of a lane, a link is a turn and the lane after it, and a cost is in metres. The
goal is one more node, where the way into the car's garage leaves its lane.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alien_city.city.chords import lane_chords
from alien_city.city.lines import Vectors
from alien_city.city.tables import Lane, Streets, Turn, pose_on
from alien_city.kernels.tables import NONE, as_array
from alien_city.labs.search.graph import ALGORITHMS, DEFAULT_WEIGHT, Graph
from alien_city.sim.arguments import agent_in
from alien_city.sim.cars.route import SAME_PLACE_M, booking_of, planned_turn
from alien_city.sim.cars.routing import CLOSED
from alien_city.sim.cars.rows import Car
from alien_city.sim.world import World
from alien_city.simulation import Simulation


class Route(NamedTuple):
    line: Vectors  # from the car on. Empty if there is no way.
    metres: float
    turns: list[int]


class Routes(NamedTuple):
    searches: dict[str, Route]
    expanded: dict[str, NDArray[np.int32]]  # the lanes of each search, in order
    detour: Route  # the one that the car is driving
    detour_arrives: bool  # False while only a part of it is planned
    goal: complex


def route_car(sim: Simulation, row: int, w: float = DEFAULT_WEIGHT) -> Routes | None:
    """None unless the car is on the street, with a turn to take before its garage's."""
    world = sim._world
    car, streets = agent_in(world.cars, row), world.streets
    if not car.on_street:
        return None
    way_in = streets.garages[world.garages[car.destination].site].way_in
    plan = [planned_turn(world, car, leg) for leg in range(car.cursor.leg, car.planned_leg + 1)]
    begun = plan[: 2 if streets.turns[plan[0]].source == NONE else 1]  # a door, and the way out
    if way_in in plan[: len(begun) + 1] or _lane_after(streets, begun[-1]).ends_in_garage:
        return None
    graph, goal = _lane_graph(world, streets.turns[way_in]), len(streets.lanes)
    searches, expanded = {}, {}
    for name in ALGORITHMS:
        found = graph.search(streets.turns[begun[-1]].target, goal, name, w)
        lanes = [*found.path[:-1].tolist(), streets.turns[way_in].source]
        turns = [*begun, *(_turn_between(streets, *pair) for pair in pairwise(lanes)), way_in]
        no_way = Route(np.empty(0, complex), math.inf, [])
        searches[name] = _follow(world, car, turns) if len(found.path) else no_way
        expanded[name] = found.expanded[found.expanded != goal]
    detour = _follow(world, car, plan)
    return Routes(searches, expanded, detour, bool(plan[-1] == way_in), graph.places[goal])


def _lane_after(streets: Streets, turn: int) -> Lane:
    return streets.lanes[streets.turns[turn].target]


def _lane_graph(world: World, way_in: Turn) -> Graph:
    streets = world.streets
    _, ends, lane_of_chord = lane_chords(streets)
    lane_ends = ends[np.searchsorted(lane_of_chord, np.arange(len(streets.lanes)), "right") - 1]
    turns = as_array(streets.turns)[as_array(streets.exits)]
    turns = turns[~turns["leaves_driveway"] & (world.queues["jam"][turns["target"]] != CLOSED)]
    last = turns[turns["target"] == way_in.source]
    to_lane_start = turns["length"] - turns["joins_at"]
    return Graph(
        np.append(lane_ends, streets.segments[way_in.first_segment].start),
        np.append(turns["source"], last["source"]),
        np.append(turns["target"], np.full(len(last), len(streets.lanes))),
        np.append(
            to_lane_start + streets.lanes["length"][turns["target"]],
            last["length"] - last["joins_at"] + way_in.leaves_at,
        ),
    )


def _turn_between(streets: Streets, source: int, target: int) -> int:
    lane = streets.lanes[source]
    exits = as_array(streets.exits)[lane.first_exit : lane.first_exit + lane.exit_count]
    joining = exits[streets.turns["target"][exits] == target]
    return int(joining[streets.turns["length"][joining].argmin()])


def _follow(world: World, car: Car, turns: list[int]) -> Route:
    """From the car, which is on the first turn or on its lane, to the garage's driveway."""
    streets, stretches = world.streets, []
    for index, row in enumerate(turns):
        turn, lane = streets.turns[row], _lane_after(streets, row)
        if not lane.ends_in_garage:
            is_last = index + 1 == len(turns)
            until = lane.length if is_last else streets.turns[turns[index + 1]].leaves_at
            stretches.append((turn.first_segment, 0.0, turn.length))
            stretches.append((lane.first_segment, turn.joins_at, until))
    behind = car.odometer - booking_of(world, car, car.cursor.leg).starts_at
    points, metres = [complex(car.position)], 0.0
    for first_segment, start, end in stretches:
        driven = min(max(behind, 0.0), end - start)
        behind, metres = behind - driven, metres + end - start - driven
        points += _points_along(streets, first_segment, start + driven, end)
    return Route(np.array(points), float(metres), [int(turn) for turn in turns])


def _points_along(streets: Streets, row: int, start: float, end: float) -> list[complex]:
    """Where each segment of a lane or turn ends, after `start` and up to `end`."""
    points = []
    while start < end - SAME_PLACE_M:
        segment = streets.segments[row]
        ends_at = min(segment.starts_at + segment.length, end)
        if ends_at > start:
            points.append(complex(pose_on(segment, ends_at - segment.starts_at)[0]))
            start = ends_at
        row += 1
    return points
