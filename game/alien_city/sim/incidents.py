"""Making agents drunk, and crashing them. With no row, any agent on the street will do."""

from typing import Any

import numpy as np

from alien_city.kernels.tables import Table
from alien_city.level.spawn_points import find_placement
from alien_city.sim.agents import ACCIDENT, SOBER
from alien_city.sim.arguments import Place, Row, Seconds, agent_in, wrapping_counters
from alien_city.sim.command import command
from alien_city.sim.events import (
    CAR_ACCIDENT,
    CAR_DRUNK,
    PEDESTRIAN_ACCIDENT,
    record_car,
    record_pedestrian,
)
from alien_city.sim.pedestrians.doors import get_drunk_soon
from alien_city.sim.run import Run
from alien_city.sim.states import crash, get_drunk


def _choose(
    run: Run, agents: Table[Any], is_fit: Any, row: int | None, at: str | None, count: int = 1
) -> list[int]:
    """That row, or those nearest to a cell, or else any: of the fit ones on the street."""
    fit = np.flatnonzero(agents["on_street"] & is_fit)
    if row is not None:
        return [row] if agent_in(agents, row).row in fit else []
    if at is not None:
        centre = complex(*find_placement(run.level, at).centre)
        order = np.argsort(abs(agents["position"][fit] - centre), kind="stable")
    else:
        order = np.random.default_rng([run.seed, run.step, len(fit)]).permutation(len(fit))
    return [int(row) for row in fit[order[:count]]]


@wrapping_counters
def _make_cars_drunk(run: Run, row: int | None, at: str | None, count: int) -> list[int]:
    world = run.world
    rows = _choose(run, world.cars, world.cars["state"] == SOBER, row, at, count)
    for chosen in rows:
        get_drunk(world, world.cars[chosen])
        record_car(world, CAR_DRUNK, world.cars[chosen])
    return rows


@wrapping_counters
def _make_pedestrians_drunk(run: Run, row: int | None, at: str | None, count: int) -> list[int]:
    walkers = run.world.pedestrians
    rows = _choose(run, walkers, walkers["state"] == SOBER, row, at, count)
    for chosen in rows:
        get_drunk_soon(run.world, walkers[chosen])
    return rows


@command
def make_car_drunk(run: Run, /, row: Row | None = None) -> int | None:
    return next(iter(_make_cars_drunk(run, row, None, 1)), None)


@command
def make_pedestrian_drunk(run: Run, /, row: Row | None = None) -> int | None:
    return next(iter(_make_pedestrians_drunk(run, row, None, 1)), None)


@command
def make_drunk(run: Run, /, cars: Row = 0, pedestrians: Row = 0, at: Place | None = None) -> None:
    _make_cars_drunk(run, None, at, cars)
    _make_pedestrians_drunk(run, None, at, pedestrians)


@wrapping_counters
def _crash(
    run: Run, agents: Table[Any], row: int | None, at: str | None, seconds: float | None
) -> int | None:
    world = run.world
    for chosen in _choose(run, agents, agents["state"] != ACCIDENT, row, at):
        if agents is world.cars:
            record_car(world, CAR_ACCIDENT, agents[chosen])
        else:
            record_pedestrian(world, PEDESTRIAN_ACCIDENT, agents[chosen])
        crash(world, agents[chosen])
        if seconds is not None:
            agents[chosen].until = world.clock.now + seconds
        return chosen
    return None


@command
def crash_car(
    run: Run, /, row: Row | None = None, at: Place | None = None, seconds: Seconds | None = None
) -> int | None:
    return _crash(run, run.world.cars, row, at, seconds)


@command
def crash_pedestrian(
    run: Run, /, row: Row | None = None, at: Place | None = None, seconds: Seconds | None = None
) -> int | None:
    return _crash(run, run.world.pedestrians, row, at, seconds)
