"""Learn to run the lights, and compare the result with fixed time and max-pressure.

    python examples/learn_lights.py

All junctions share one policy, which scores each phase by a weighted sum of what its streams see.
The cross-entropy method finds the weights: try many, and draw the next from the best.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import product

import numpy as np

from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text, load_level
from alien_city.study.lights_env import LightsEnv
from alien_city.study.statistics import mean_and_margin

DECISION_S = 2.0
FIRST_TEST_SEED = 1_000_000  # training stays below it
ELITE_SHARE = 0.2
LEAST_SPREAD = 0.1
SCALES = np.array([3, 3, 3, 1, 1, 20, 20])  # a usual size of each of LightsEnv.features
# Streams 0 to 3 are whole arms, 4 to 7 their arrows and 8 to 11 their crosswalks.
KIND_OF_STREAM = np.repeat([0, 0, 1], 4)


@cache
def environment(level: str | None, seconds: float) -> LightsEnv:
    """One for each process."""
    city = load_level(level) if level else level_from_text(grid_level(4))
    return LightsEnv(city, episode_seconds=seconds, decision_seconds=DECISION_S, chaos_chance=0)


def act(env: LightsEnv, weights: np.ndarray, observation: np.ndarray) -> np.ndarray:
    of_streams = np.einsum("jsf,sf->js", observation, weights[KIND_OF_STREAM] / SCALES)
    scores = np.einsum("jps,js->jp", env.phases, of_streams)
    return np.where(env.phases.any(axis=2), scores, -np.inf).argmax(axis=1)


def play(task: tuple[str | None, float, np.ndarray | str, int]) -> tuple[float, float, float]:
    """An episode under some weights or a built-in control: mean delays of all, cars and walkers."""
    level, seconds, policy, seed = task
    env = environment(level, seconds)
    if isinstance(policy, str):
        env.sim.reset(seed, light_control=policy)
        env.sim.run(seconds)
    else:
        (observation, _), is_over = env.reset(seed=seed), False
        while not is_over:
            observation, _, _, is_over, _ = env.step(act(env, policy, observation))
    summary, settings = env.sim.summary(), env.sim.settings
    agents = settings.number_of_cars + settings.number_of_pedestrians
    lost = (summary["total_car_delay"] + summary["total_pedestrian_delay"]) / agents
    return lost, summary["mean_car_delay"], summary["mean_pedestrian_delay"]


def learn(pool: ProcessPoolExecutor, options: argparse.Namespace) -> np.ndarray:
    dice = np.random.default_rng(options.seed)
    mean, spread = np.zeros((2, len(SCALES))), np.ones((2, len(SCALES)))
    for generation in range(options.generations):
        tried = dice.normal(mean, spread, (options.population, *mean.shape))
        seeds = dice.integers(FIRST_TEST_SEED, size=2).tolist()  # the same for all, to be fair
        tasks = product([options.level], [options.seconds], tried, seeds)
        lost = np.array(list(pool.map(play, tasks)))[:, 0].reshape(len(tried), -1).mean(axis=1)
        elite = tried[lost.argsort()[: max(round(ELITE_SHARE * len(tried)), 2)]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + LEAST_SPREAD
        print(f"Generation {generation + 1}: {lost.mean():.1f} s lost by each agent", flush=True)
    return mean


def report(pool: ProcessPoolExecutor, options: argparse.Namespace, weights: np.ndarray) -> None:
    seeds = range(FIRST_TEST_SEED, FIRST_TEST_SEED + options.test_seeds)
    print(f"\nSeconds of delay on {len(seeds)} new seeds, with 95% intervals:")
    print(f"{'':14}{'each agent':>16}{'a car trip':>16}{'a walk':>16}")
    for name, policy in ("fixed", "fixed"), ("max_pressure", "max_pressure"), ("learned", weights):
        runs = pool.map(play, product([options.level], [options.seconds], [policy], seeds))
        cells = ("{:.1f} +- {:.1f}".format(*mean_and_margin(it)) for it in zip(*runs, strict=True))
        print(f"{name:14}" + "".join(f"{cell:>16}" for cell in cells))


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn to run a level's traffic lights.")
    parser.add_argument("--level", help="by default, a grid of 4 x 4 junctions")
    parser.add_argument("--seconds", type=float, default=300, help="of an episode")
    parser.add_argument("--generations", type=int, default=8)
    parser.add_argument("--population", type=int, default=25)
    parser.add_argument("--test-seeds", type=int, default=20)
    parser.add_argument("--workers", type=int, help="by default, one for each core")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    environment(options.level, options.seconds)  # so that a faulty level is found at once
    with ProcessPoolExecutor(options.workers) as pool:
        report(pool, options, learn(pool, options))


if __name__ == "__main__":
    main()
