"""The steering lab: agents that move by the same four functions as the city's pedestrians."""

import cmath
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.errors import InputError
from alien_city.kernels.chance import Dice, happens, uniform
from alien_city.kernels.geometry import seen_along
from alien_city.kernels.jit import entry_point, kernel
from alien_city.kernels.tables import NONE, Table, as_array, as_table, new_row, new_table
from alien_city.near_miss import quoted, suggest
from alien_city.sim.steering import arrive, flee, seek, wander

ALGORITHMS = ("seek", "flee", "wander", "arrive")
SEEK, FLEE, WANDER, ARRIVE = range(4)
TIME_STEP_S = 1 / 60
WHIM_S = 0.4  # how long a wanderer keeps one rotation, on average
MOST_AGENTS = 100_000


class Agent:
    position: complex  # x + iy, in metres
    orientation: float  # radians anticlockwise from east, 0 to 2 pi
    velocity: complex
    rotation: float  # rad/s
    travelled: float  # m
    algorithm: int
    dice: Dice


class Tuning:
    max_speed: float  # m/s
    max_rotation: float  # rad/s
    wander_rotation: float  # rad/s
    satisfaction_radius: float  # m
    time_to_target: float  # s


# For each field of Tuning: the least, the default and the most.
TUNING = {
    "max_speed": (0.0, 4.0, 20.0),
    "max_rotation": (0.0, 10.0, 30.0),
    "wander_rotation": (0.0, 3.0, 15.0),
    "satisfaction_radius": (0.0, 3.0, 15.0),
    "time_to_target": (0.05, 1.5, 5.0),
}


@kernel
def wrapped(point: complex, size: complex) -> complex:
    """The same place in a world of this width and height, whose centre is 0."""
    return complex(
        point.real - size.real * math.floor(point.real / size.real + 0.5),
        point.imag - size.imag * math.floor(point.imag / size.imag + 0.5),
    )


@kernel
def steer(agent: Agent, target: complex, tuning: Tuning) -> None:
    """The AI step: from a pose and a target, a velocity and a rotation."""
    facing = complex(math.cos(agent.orientation), math.sin(agent.orientation))
    if agent.algorithm == WANDER:
        if happens(agent.dice, TIME_STEP_S / WHIM_S):
            whim = uniform(agent.dice, 0.0, 1.0) - uniform(agent.dice, 0.0, 1.0)
            agent.rotation = whim * tuning.wander_rotation
        agent.velocity = wander(facing, agent.rotation * TIME_STEP_S, tuning.max_speed)
        return
    if agent.algorithm == SEEK:
        agent.velocity = seek(agent.position, target, tuning.max_speed)
    elif agent.algorithm == FLEE:
        agent.velocity = flee(agent.position, target, tuning.max_speed)
    else:
        agent.velocity = arrive(
            agent.position,
            target,
            tuning.max_speed,
            tuning.satisfaction_radius,
            tuning.time_to_target,
        )
    way = seen_along(facing, agent.velocity)
    to_face_it = math.atan2(way.imag, way.real) / TIME_STEP_S if way != 0 else 0.0
    agent.rotation = min(max(to_face_it, -tuning.max_rotation), tuning.max_rotation)


@kernel
def integrate(agent: Agent, size: complex) -> None:
    """The physics step, by Euler's method."""
    agent.position = wrapped(agent.position + agent.velocity * TIME_STEP_S, size)
    agent.orientation = (agent.orientation + agent.rotation * TIME_STEP_S) % math.tau
    agent.travelled += abs(agent.velocity) * TIME_STEP_S


@entry_point
def _advance(
    agents: Table[Agent], tuning: Tuning, size: complex, point: complex, leader: int, steps: int
) -> None:
    for _ in range(steps):
        target = point if leader == NONE else agents[leader].position
        for row in range(len(agents)):
            agent = agents[row]
            # The shortest way to the target may be over an edge.
            steer(agent, agent.position + wrapped(target - agent.position, size), tuning)
            integrate(agent, size)


class Arena:
    """A world that wraps, with its agents and their one target. Points are x + iy, in metres."""

    def __init__(self, width: float = 48, height: float = 48, seed: int = 1) -> None:
        if not (0 < width < math.inf and 0 < height < math.inf):
            raise InputError(f"An arena needs a size above 0, not {width} x {height}.")
        self.size = complex(width, height)
        self.target_agent: int | None = None
        self._point = 0j
        self._steps = 0
        self._random = np.random.default_rng(seed)
        self._tuning = new_row(Tuning, **{name: span[1] for name, span in TUNING.items()})
        self.agents: NDArray[Any] = as_array(new_table(Agent, 0))

    @property
    def time(self) -> float:
        return self._steps * TIME_STEP_S

    @property
    def tuning(self) -> dict[str, float]:
        return {name: float(getattr(self._tuning, name)) for name in TUNING}

    def tune(self, **values: float) -> None:
        for name, value in values.items():
            if name not in TUNING:
                raise InputError(f"There is no setting {name!r}. {suggest(name, TUNING)}")
            least, _, most = TUNING[name]
            if not least <= value <= most:
                raise InputError(f"`{name}` needs {least:g} to {most:g}, not {quoted(value)}.")
        for name, value in values.items():
            setattr(self._tuning, name, value)

    @property
    def target(self) -> complex:
        if self.target_agent is None:
            return self._point
        return complex(self.agents["position"][self.target_agent])

    def aim_at(self, point: complex) -> None:
        self._point, self.target_agent = self._inside(point), None

    def aim_at_agent(self, row: int) -> None:
        if not 0 <= row < len(self.agents):
            raise InputError(f"There is no agent {row}: the arena has {len(self.agents)}.")
        self.target_agent = row

    def agent_near(self, point: complex, reach: float) -> int | None:
        distances = abs(self.agents["position"] - point)
        return int(distances.argmin()) if distances.min(initial=math.inf) <= reach else None

    def spawn(self, algorithm: str, at: complex) -> int:
        """Add one agent, and return its row."""
        self._make_room(algorithm, 1)["position"] = self._inside(at)
        return len(self.agents) - 1

    def scatter(self, algorithm: str, count: int) -> None:
        """Add agents at random places."""
        added = self._make_room(algorithm, count)
        across, up = self._random.uniform(-0.5, 0.5, (2, count))
        added["position"] = across * self.size.real + 1j * up * self.size.imag

    def switch(self, algorithm: str, rows: Iterable[int] | None = None) -> None:
        """Give some agents, or all, another algorithm."""
        self.agents["algorithm"][slice(None) if rows is None else list(rows)] = _number(algorithm)

    def clear(self) -> None:
        self.aim_at(self.target)
        self.agents = self.agents[:0]

    def step(self, steps: int = 1) -> None:
        leader = NONE if self.target_agent is None else self.target_agent
        _advance(as_table(self.agents), self._tuning, self.size, self.target, leader, steps)
        self._steps += steps

    def run(self, seconds: float) -> None:
        self.step(round(seconds / TIME_STEP_S))

    def _inside(self, point: complex) -> complex:
        if not cmath.isfinite(point):
            raise InputError(f"{point} is not a place.")
        return wrapped(complex(point), self.size)

    def _make_room(self, algorithm: str, count: int) -> NDArray[Any]:
        before = len(self.agents)
        if not 0 <= count <= MOST_AGENTS - before:
            raise InputError(f"Cannot add {count:,} agents: an arena holds 0 to {MOST_AGENTS:,}.")
        agents = as_array(new_table(Agent, before + count, algorithm=_number(algorithm)))
        agents[:before] = self.agents
        self.agents, added = agents, agents[before:]
        added["orientation"] = self._random.uniform(0, math.tau, count)
        added["dice"]["counter"] = self._random.integers(2**63, size=count)
        return added


def _number(algorithm: str) -> int:
    if algorithm not in ALGORITHMS:
        raise InputError(f"There is no algorithm {algorithm!r}. {suggest(algorithm, ALGORITHMS)}")
    return ALGORITHMS.index(algorithm)
