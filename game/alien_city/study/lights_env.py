"""A Gymnasium environment in which an agent runs a level's traffic lights."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from alien_city.city.tables import GROUPS_PER_JUNCTION
from alien_city.errors import InputError
from alien_city.extras import require
from alien_city.kernels.tables import NONE, as_array
from alien_city.level.level import Level
from alien_city.limits import duration
from alien_city.sim.events import CAR_TRIP, PEDESTRIAN_TRIP
from alien_city.sim.signals.observing import FEATURES, LARGEST, observe
from alien_city.sim.signals.streams import green_of
from alien_city.sim.tallies import trip_totals
from alien_city.simulation import Place, Simulation

if TYPE_CHECKING:
    import gymnasium
else:
    gymnasium = require("gymnasium")

ENV_ID = "AlienCity/Lights-v0"
SEEDS = 2**31

Observation = NDArray[np.float32]
Action = NDArray[np.integer[Any]]


class LightsEnv(gymnasium.Env[Observation, Action]):
    """An action asks each junction for one of its plan's phases. The controller changes to it
    when that is safe and fair. The reward is minus the seconds of delay since the last step.

    An observation has a row for each junction, in that a row for each of its twelve streams, and
    in that the `FEATURES`. `phases[junction, phase, stream]` says which streams a phase lets go.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012  (Gymnasium's way)
    features = FEATURES

    def __init__(
        self,
        level: str | os.PathLike[str] | Level = "downtown",
        *,
        junctions: Sequence[Place] | None = None,
        episode_seconds: float = 600.0,
        decision_seconds: float = 5.0,
        pedestrian_weight: float = 1.0,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        if "seed" in settings:
            raise InputError("An episode takes its seed from `reset(seed=...)`. Give it there.")
        episode_seconds = duration("episode_seconds", episode_seconds)
        decision_seconds = duration("decision_seconds", decision_seconds)
        self.sim = Simulation(level, **settings)
        lights, time_step = self.sim.lights, self.sim.settings.time_step
        self.lights = list(lights) if junctions is None else [lights[at] for at in junctions]
        self._numbers = np.array([light.number for light in self.lights], np.intp)
        if not self.lights:
            raise InputError(
                f"{self.sim.level.source} has no lights to run. Draw a junction as `L`."
            )
        if len(set(self._numbers)) < len(self.lights):
            raise InputError("`junctions` names one twice, or two that act as one. Keep one.")
        if not time_step <= decision_seconds <= episode_seconds:
            raise InputError(
                f"`decision_seconds` must be from the time step, {time_step:g}, to "
                f"`episode_seconds`, {episode_seconds:g}. It is {decision_seconds:g}."
            )
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"`render_mode` is 'rgb_array' or None, not {render_mode!r}.")
        self.render_mode, self.pedestrian_weight = render_mode, pedestrian_weight
        self._decision_seconds, self._episode_seconds = decision_seconds, episode_seconds

        greens = [[green_of(phase) for phase in light.phases] for light in self.lights]
        self._counts = np.array(list(map(len, greens)))
        padded = np.array([row + [0] * (self._counts.max() - len(row)) for row in greens])
        self.phases = (padded[:, :, None] >> np.arange(GROUPS_PER_JUNCTION) & 1).astype(bool)
        self.action_space = gymnasium.spaces.MultiDiscrete(self._counts)
        shape = len(self.lights), GROUPS_PER_JUNCTION, len(FEATURES)
        self.observation_space = gymnasium.spaces.Box(0, LARGEST, shape, np.float32)
        self._delays = 0.0, 0.0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed gives the city that `Simulation` gives for it. `options` are settings."""
        super().reset(seed=seed)
        city_seed = int(self.np_random.integers(SEEDS)) if seed is None else seed
        self.sim.reset(city_seed, **options or {})
        self._delays = 0.0, 0.0
        return self._observe(), {"time": 0.0, "car_delay": 0.0, "pedestrian_delay": 0.0}

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        run = self.sim._run
        self._ask_for(np.asarray(action))
        last_step = run.steps_in(self._episode_seconds)  # a reset may have changed the time step
        run.advance(max(min(run.steps_in(self._decision_seconds), last_step - run.step), 1))
        cars, walkers = (trip_totals(run.world, kind).delay for kind in (CAR_TRIP, PEDESTRIAN_TRIP))
        car_delay, walker_delay = cars - self._delays[0], walkers - self._delays[1]
        self._delays = cars, walkers
        reward = -(car_delay + self.pedestrian_weight * walker_delay)
        info = {"time": self.sim.time, "car_delay": car_delay, "pedestrian_delay": walker_delay}
        return self._observe(), reward, False, run.step >= last_step, info

    def render(self) -> Any:
        return np.asarray(self.sim.render()) if self.render_mode else None

    def _ask_for(self, action: Action) -> None:
        is_whole = action.shape == self._counts.shape and action.dtype.kind in "iu"
        if not is_whole or ((action < 0) | (action >= self._counts)).any():
            raise InputError(
                f"An action is a phase for each junction, as in {self.action_space}, "
                f"and not {action.tolist()!r}."
            )
        controllers = as_array(self.sim._world.controllers)
        if (controllers["asked_phase"][self._numbers] != action).any():
            asked = np.full(len(controllers), NONE)
            asked[self._numbers] = action
            self.sim.lights.ask(asked.tolist())

    def _observe(self) -> Observation:
        return observe(self.sim._world)[self._numbers]


gymnasium.register(ENV_ID, f"{__name__}:LightsEnv")
