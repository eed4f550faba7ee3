"""The labs' figures, as Markdown. `search` needs the peers group: `uv run --group peers`.

Times are CPU seconds. Where two things are compared they take turns, and the best of each counts.
"""

import argparse
import statistics
import time
from collections.abc import Callable

import numpy as np

from alien_city.labs.search import Terrain
from alien_city.labs.search.experiment import run_experiment
from alien_city.labs.search.terrain import COSTS, WALL
from alien_city.labs.snake import Training, survey
from alien_city.labs.steering import ALGORITHMS, Arena

ROUNDS = 5
PAIRS = {42: 2000, 512: 30}  # for each side of a terrain
GAMES = {"survive": 0, "hungry": 10, "roomy": 1}  # that each trained brain plays


def best_times(*works: Callable[[], object]) -> list[float]:
    times = np.empty((ROUNDS, len(works)))
    for turn, index in np.ndindex(times.shape):
        started = time.process_time()
        works[index]()
        times[turn, index] = time.process_time() - started
    return times.min(axis=0).tolist()


def steering(_: argparse.Namespace) -> None:
    arena = Arena()
    for algorithm in ALGORITHMS:
        arena.scatter(algorithm, 2500)
    (seconds,) = best_times(lambda: arena.run(1))
    print(f"10,000 agents run {1 / seconds:.0f} times as fast as the clock.")


def race(side: int) -> tuple[float, float]:
    """Paths a second, ours and pyastar2d's, between the same random cells on random ground."""
    from pyastar2d import astar_path

    random = np.random.default_rng(side)
    terrain = Terrain(random.integers(WALL, size=(side, side)))
    costs = COSTS[terrain.kinds].astype(np.float32)
    pairs = random.integers(side, size=(PAIRS[side], 4)).tolist()

    def ours() -> list[float]:
        return [terrain.search((x, y), (to_x, to_y)).cost for x, y, to_x, to_y in pairs]

    def theirs() -> list[np.ndarray]:
        return [astar_path(costs, (y, x), (to_y, to_x)) for x, y, to_x, to_y in pairs]

    assert ours() == [costs[tuple(path[1:].T)].sum() for path in theirs()]
    our_time, their_time = best_times(ours, theirs)
    return len(pairs) / our_time, len(pairs) / their_time


def search(_: argparse.Namespace) -> None:
    terrain = Terrain.load()
    (seconds,) = best_times(lambda: run_experiment(terrain))
    print(f"The experiment's 8,400 searches and its sweep over w take {seconds:.2f} s.\n")
    print("| terrain | our A* | pyastar2d | ratio |\n| --- | --- | --- | --- |")
    for side in PAIRS:
        ours, theirs = race(side)
        print(f"| {side} x {side} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.2f} |")


def snake(options: argparse.Namespace) -> None:
    Training().run(1)  # which compiles it
    print("| brain | board | median deaths | worst | stuck | seconds a training | mean score |")
    print("| --- " * 7 + "|")
    for kind in options.brains:
        for walls in False, True:
            started, seeds = time.process_time(), range(1, options.seeds + 1)
            found = survey(seeds, kind=kind, walls=walls, rehearsals=options.rehearsals)
            seconds = (time.process_time() - started) / options.seeds
            scores = [
                score
                for seed, brain in zip(seeds, found.brains, strict=True)
                for score in brain.scores(GAMES[kind], walls, seed)
            ]
            mean = f"{statistics.mean(scores):.0f}" if scores else ""
            print(
                f"| {kind} | {'walls' if walls else 'open'} | {found.median_deaths:g} "
                f"| {found.worst_deaths:g} | {found.stuck} | {seconds:.2f} | {mean} |",
                flush=True,
            )


def main() -> None:
    labs = {"steering": steering, "search": search, "snake": snake}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lab", choices=labs)
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--brains", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--rehearsals", type=int, default=32)
    options = parser.parse_args()
    labs[options.lab](options)


if __name__ == "__main__":
    main()
