"""How the cost and the effort of each search grow with the distance, and with w."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alien_city.errors import InputError
from alien_city.kernels.tables import NONE
from alien_city.labs.search.graph import ALGORITHMS, DEFAULT_WEIGHT, check_weight
from alien_city.labs.search.terrain import WALL, Terrain

PAIRS = 100
FARTHEST = 40
WEIGHTS = (1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0, 10.0, 15.0, 20.0)
DRAWS_PER_PAIR = 8  # at first. If too few of them will do, as many times more are drawn.


class Trial(NamedTuple):
    algorithm: str
    w: float | None  # for weighted A* only
    distance: int
    start_column: int
    start_row: int
    goal_column: int
    goal_row: int
    cost: float
    expanded: int


class Summary(NamedTuple):
    algorithm: str
    w: float | None
    distance: int
    pairs: int
    mean_cost: float
    sd_cost: float
    mean_expanded: float
    sd_expanded: float


@dataclass(frozen=True)
class Experiment:
    terrain: Terrain
    w: float
    trials: list[Trial]  # the four searches, at each distance
    sweep: list[Trial]  # weighted A* with each of WEIGHTS, on the pairs at the farthest distance

    @property
    def farthest(self) -> int:
        return self.trials[-1].distance


def run_experiment(
    terrain: Terrain,
    w: float = DEFAULT_WEIGHT,
    pairs: int = PAIRS,
    farthest: int = FARTHEST,
    seed: int = 1,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Experiment:
    """Search between distinct random pairs at the Manhattan distances 0, 2, ... `farthest`.

    Only pairs with a way between them are drawn. Where there are fewer than `pairs`, all are used.
    """
    check_weight(w)
    regions, random = _regions(terrain), np.random.default_rng(seed)
    trials: list[Trial] = []
    farthest = min(farthest, terrain.rows + terrain.columns)
    for distance in range(0, farthest + 1, 2):
        on_progress(distance / (farthest + 1))
        for ends in draw_pairs(regions, distance, pairs, random).tolist():
            trials += [_trial(terrain, name, w, distance, ends) for name in ALGORITHMS]
    if not trials:
        raise InputError("There is nothing to search: it takes at least one cell that is no wall.")
    last = [trial for trial in trials[:: len(ALGORITHMS)] if trial.distance == trials[-1].distance]
    sweep = [
        _trial(terrain, "weighted-a-star", weight, trial.distance, list(trial[3:7]))
        for weight in sorted({*WEIGHTS, w})
        for trial in last
    ]
    return Experiment(terrain, w, trials, sweep)


def _trial(terrain: Terrain, algorithm: str, w: float, distance: int, ends: list[int]) -> Trial:
    start_column, start_row, goal_column, goal_row = ends
    found = terrain.search((start_column, start_row), (goal_column, goal_row), algorithm, w)
    weight = w if ALGORITHMS[algorithm].weight is None else None
    return Trial._make((algorithm, weight, distance, *ends, found.cost, len(found.expanded)))


def _regions(terrain: Terrain) -> NDArray[np.intp]:
    """For each cell, a number that it shares with those that it can reach. NONE for a wall."""
    regions = np.full(terrain.kinds.size, NONE)
    for node in np.flatnonzero(terrain.kinds != WALL).tolist():
        if regions[node] == NONE:
            regions[terrain.graph.reachable_from(node)] = node
    return regions.reshape(terrain.kinds.shape)


def draw_pairs(
    regions: NDArray[np.intp], distance: int, count: int, random: np.random.Generator
) -> NDArray[np.intp]:
    """Rows of a start's column and row and a goal's. Every joined pair is as likely as any."""
    along = np.arange(max(distance, 1))
    quarter = (distance - along) + 1j * along
    offsets = np.outer([1, 1j, -1, -1j] if distance else [1], quarter).ravel()
    starts = np.flatnonzero(regions != NONE)
    (rows, columns), choices, draws = regions.shape, len(starts) * len(offsets), count
    while True:
        draws = min(draws * DRAWS_PER_PAIR, choices)
        start, offset = np.divmod(random.choice(choices, draws, replace=False), len(offsets))
        row, column = np.divmod(starts[start], columns)
        to_row, to_column = row + offsets[offset].imag, column + offsets[offset].real
        is_inside = (to_row >= 0) & (to_row < rows) & (to_column >= 0) & (to_column < columns)
        ends = np.stack([column, row, to_column, to_row], axis=1).astype(np.intp)
        ends = ends[is_inside]
        ends = ends[regions[ends[:, 1], ends[:, 0]] == regions[ends[:, 3], ends[:, 2]]]
        if len(ends) >= count or draws == choices:
            return np.array(ends[:count], np.intp)


def summarise(trials: Iterable[Trial]) -> list[Summary]:
    """Means and sample standard deviations, for each algorithm, w and distance."""
    groups: dict[tuple[str, float | None, int], list[tuple[float, int]]] = {}
    for trial in trials:
        groups.setdefault(trial[:3], []).append((trial.cost, trial.expanded))
    summaries = []
    for key, results in groups.items():
        cost, expanded = np.mean(results, axis=0).tolist()
        sd_cost, sd_expanded = np.std(results, axis=0, ddof=int(len(results) > 1)).tolist()
        summaries.append(Summary(*key, len(results), cost, sd_cost, expanded, sd_expanded))
    return summaries
