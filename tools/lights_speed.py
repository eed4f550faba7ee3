"""What the lights cost: each control on the 20 x 20 grid, and the Gymnasium environment against
plain `run()`. Times are of this thread's CPU, and the best of several tries.

uv run tools/lights_speed.py
"""

import time
from collections.abc import Callable
from functools import partial

from alien_city import Simulation
from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text, load_level
from alien_city.study.lights_env import LightsEnv

TRIES = 5
GRID_AGENTS = {"number_of_cars": 2000, "number_of_pedestrians": 2000}


def cost_of(work: Callable[[], object], prepare: Callable[[], object] = dict) -> float:
    costs = []
    for _ in range(TRIES):
        prepare()
        started = time.thread_time()
        work()
        costs.append(time.thread_time() - started)
    return min(costs)


def play(env: LightsEnv, actions: list) -> None:
    for action in actions:
        env.step(action)


def main() -> None:
    grid = level_from_text(grid_level(20), **GRID_AGENTS)
    for control in ("fixed", "actuated", "max_pressure"):
        sim = Simulation(grid, light_control=control)
        sim.run(120)
        print(f"20 x 20, {control:13}{cost_of(partial(sim.run, 43)) * 1e3 / 430:6.2f} ms a step")
    for level in (load_level("downtown"), level_from_text(grid_level(4)), grid):
        seconds = 60 if level is grid else 600
        env = LightsEnv(level, episode_seconds=seconds)
        env.action_space.seed(1)
        actions = [env.action_space.sample() for _ in range(seconds // 5)]
        reset = partial(env.reset, seed=1)
        plain = cost_of(partial(env.sim.run, seconds), reset)
        share = plain / cost_of(partial(play, env, actions), reset)
        print(f"{level.name:14} {share:.0%} of run(), reset in {1e3 * cost_of(reset):.1f} ms")


if __name__ == "__main__":
    main()
