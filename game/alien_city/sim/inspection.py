"""Why an agent does what it does, read from the tables as the last step left them.

This is plain Python. It calls the step's own kernels, but only on a copy of the agent's row.
"""

import cmath
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alien_city.kernels.tables import NONE, Table, as_array
from alien_city.sim.arguments import agent_in
from alien_city.sim.cars import reasons as car_reasons
from alien_city.sim.cars.path import path_of
from alien_city.sim.cars.rows import Car
from alien_city.sim.pedestrians import reasons as pedestrian_reasons
from alien_city.sim.pedestrians.rows import Pedestrian
from alien_city.sim.rays import rays_of
from alien_city.sim.reasons import has_just_set_out
from alien_city.sim.run import Run
from alien_city.sim.stops import Stops
from alien_city.sim.world import World

STATES = ("sober", "drunk", "accident")

Points = NDArray[np.float64]  # x and y along the last axis, in metres


@dataclass(frozen=True, eq=False)
class Inspection:
    kind: str  # "car" or "pedestrian"
    row: int
    prefab: str
    tree: str
    state: str  # one of STATES
    reason: str  # such as "waiting: pedestrian on the crosswalk"
    on_street: bool
    x: float  # m
    y: float
    heading: float  # radians
    speed: float  # m/s
    origin: str | None  # a cell's name, or "column,row". Indoors, it is where the agent is.
    destination: str | None
    reach: float = 0  # m: of a car's rays, or round a pedestrian
    sees: tuple[str, ...] = ()
    # As far as it has planned:
    path: Points = field(default_factory=lambda: np.zeros((0, 2)), repr=False)
    # A start and an end for each stretch:
    rays: Points = field(default_factory=lambda: np.zeros((0, 2, 2)), repr=False)
    # The corners of the box in front of a car:
    bumper: Points = field(default_factory=lambda: np.zeros((0, 2)), repr=False)


def inspect_car(run: Run, row: int) -> Inspection:
    world = run.world
    car: Car = _copy_of(world.cars, row)
    facts = _facts(car, run.blueprint.garages, car_reasons.reason_of(world, car))
    if car.on_street and not has_just_set_out(world, car):
        rays = rays_of(world, np.array([row]))[0]
        stretches = np.column_stack([as_array(rays.starts), as_array(rays.ends)])[: rays.count]
        facts |= {
            "reach": float(car.senses.reach),
            "sees": car_reasons.sightings(world, car),
            "path": _xy(path_of(world, car)),
            "rays": _xy(stretches),
            "bumper": _xy(as_array(rays.bumper)),
        }
    return Inspection(
        "car", prefab=run.level.cars[car.prefab].name, tree=_tree_of(run, "car", row), **facts
    )


def inspect_pedestrian(run: Run, row: int) -> Inspection:
    world = run.world
    walker: Pedestrian = _copy_of(world.pedestrians, row)
    facts = _facts(walker, run.blueprint.places, pedestrian_reasons.reason_of(world, walker))
    if walker.on_street and not has_just_set_out(world, walker):
        facts |= {
            "reach": float(walker.senses.reach),
            "sees": pedestrian_reasons.sightings(walker),
            "path": _xy(_walking_path(world, walker)),
        }
    return Inspection(
        "pedestrian",
        prefab=run.level.pedestrian.name,
        tree=_tree_of(run, "pedestrian", row),
        **facts,
    )


def _copy_of(agents: Table[Any], row: int) -> Any:
    agent_in(agents, row)
    return as_array(agents)[row : row + 1].copy()[0]


def _tree_of(run: Run, kind: str, row: int) -> str:
    grove = run.groves[kind]
    return grove.names[int(grove.roots_in(run.world)[row])]


def _facts(agent: Car | Pedestrian, stops: Stops, reason: str) -> dict[str, Any]:
    has_home = agent.origin != NONE
    is_bound = has_home and (agent.on_street or agent.destination != agent.origin)
    return {
        "row": int(agent.row),
        "state": STATES[agent.state],
        "reason": reason,
        "on_street": bool(agent.on_street),
        "x": float(agent.position.real),
        "y": float(agent.position.imag),
        "heading": cmath.phase(agent.direction),
        "speed": abs(float(agent.speed)),
        "origin": stops.names[agent.origin] if has_home else None,
        "destination": stops.names[agent.destination] if is_bound else None,
    }


def _walking_path(world: World, walker: Pedestrian) -> list[complex]:
    """Through each portal at the share of its width that the pedestrian keeps to."""
    first_portals, portals = world.walkways.polygons["first_portal"], world.walkways.portals
    targets, start = portals["target"], walker.row * world.rules.path_size
    polygon, passed = walker.path_polygon, []
    for choice in as_array(world.paths)[start + walker.path_step : start + walker.path_length]:
        passed.append(first_portals[polygon] + choice)
        polygon = targets[passed[-1]]
    left, right = portals["left"][passed], portals["right"][passed]
    goal = [walker.goal] if polygon == walker.goal_polygon else []
    return [walker.position, *(left + (right - left) * walker.keeps_to), *goal]


def _xy(points: ArrayLike) -> Points:
    spots = np.asarray(points, complex)
    return np.stack([spots.real, spots.imag], axis=-1)
