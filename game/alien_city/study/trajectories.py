"""Where everyone on the street is: as rows of a table, or as SUMO's floating car data."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.sax.saxutils import quoteattr

import numpy as np

from alien_city.atomic import text_file
from alien_city.kernels.tables import as_array
from alien_city.level.level import Level
from alien_city.sim.columns import Records, records_of
from alien_city.sim.readings import AGENTS, agent_records
from alien_city.sim.world import World

POSE = ("x", "y", "heading", "speed", "state")
FCD_DECIMALS = 2  # as SUMO writes by default


def positions(world: World) -> Records:
    groups = [agent_records(agents) for agents in (world.cars, world.pedestrians)]
    rows = [np.flatnonzero(group["on_street"]) for group in groups]
    return records_of(
        time=float(world.clock.now),
        agent=np.repeat(AGENTS, [len(each) for each in rows]),
        row=np.concatenate(rows).astype(np.int32),
        **{
            name: np.concatenate(
                [group[name][out] for group, out in zip(groups, rows, strict=True)]
            )
            for name in POSE
        },
    )


@contextmanager
def fcd_file(path: Path) -> Iterator[Callable[[World, Level], None]]:
    """Yield a function that adds a time step. The file appears at the end."""
    with text_file(path) as file:

        def add_time_step(world: World, level: Level) -> None:
            cars, walkers = as_array(world.cars), as_array(world.pedestrians)
            car_types = np.array([quoteattr(car.name) for car in level.cars])[cars["prefab"]]
            walker_types = np.full(len(walkers), quoteattr(level.pedestrian.name))
            file.write(f'    <timestep time="{world.clock.now:.3f}">\n')
            file.writelines(_elements('vehicle id="car', cars, cars["length"] / 2, car_types))
            file.writelines(
                _elements('person id="pedestrian', walkers, walkers["radius"], walker_types)
            )
            file.write("    </timestep>\n")

        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<fcd-export>\n')
        yield add_time_step
        file.write("</fcd-export>\n")


def _elements(
    opening: str, agents: np.ndarray, to_front: np.ndarray, types: np.ndarray
) -> Iterator[str]:
    """SUMO gives the middle of the front, and degrees clockwise from north."""
    rows = np.flatnonzero(agents["on_street"])
    direction = agents["direction"][rows]
    front = agents["position"][rows] + direction * to_front[rows]
    angle = np.round(90 - np.angle(direction, deg=True), FCD_DECIMALS) % 360
    columns = rows, front.real, front.imag, angle, types[rows], abs(agents["speed"][rows])
    for row, x, y, degrees, kind, speed in zip(*(each.tolist() for each in columns), strict=True):
        yield (
            f'        <{opening}{row}" x="{x:z.2f}" y="{y:z.2f}" angle="{degrees:z.2f}" '
            f'type={kind} speed="{speed:.2f}" slope="0.00"/>\n'
        )
