"""A directed graph whose nodes have places, and the four searches over it."""

import operator
import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alien_city.errors import InputError
from alien_city.kernels.tables import NONE, as_array, new_row, new_table
from alien_city.labs.search.best_first import Link, Measures, Node, Space, best_first
from alien_city.labs.search.frontier import new_frontier
from alien_city.near_miss import quoted, suggest

DEFAULT_WEIGHT = 5.0
MOST_WEIGHT = 1000.0


class Algorithm(NamedTuple):
    title: str
    counts_cost: bool
    weight: float | None  # of the estimate. None for the caller's w.
    colour: str  # in the figures and in the window


ALGORITHMS = {
    "breadth-first": Algorithm("Breadth-first", False, 0.0, "#e8a33d"),
    "uniform-cost": Algorithm("Uniform cost", True, 0.0, "#3fb4ee"),
    "a-star": Algorithm("A*", True, 1.0, "#5fcf6a"),
    "weighted-a-star": Algorithm("Weighted A*", True, None, "#d97bf2"),
}


class Found(NamedTuple):
    """With no way to the goal, the path is empty and the cost is infinite."""

    path: NDArray[np.int32]  # from the start to the goal, both included
    cost: float
    expanded: NDArray[np.int32]  # in order, the start and the goal included


def check_weight(w: float) -> None:
    if not 1 <= w <= MOST_WEIGHT:
        raise InputError(f"w needs a number from 1 to {MOST_WEIGHT:g}, not {quoted(w)}.")


class Graph:
    """Nodes 0 to n - 1 at the given places (x + iy), and one-way links between them.

    A node's links are tried in the order given. The estimate is the straight or the Manhattan
    distance to the goal, scaled down if some link costs less than its length. Places and costs
    are kept to seven digits.
    """

    def __init__(
        self,
        places: ArrayLike,
        sources: ArrayLike,
        targets: ArrayLike,
        costs: ArrayLike,
        manhattan: bool = False,
    ) -> None:
        self.places = np.asarray(places, np.complex64).astype(complex)
        source, target = np.asarray(sources, np.intp), np.asarray(targets, np.intp)
        cost = np.asarray(costs, np.float32).astype(float)
        _check_graph(self.places, source, target, cost)
        offsets = self.places[target] - self.places[source]
        lengths = abs(offsets.real) + abs(offsets.imag) if manhattan else abs(offsets)
        order, count = np.argsort(source, kind="stable"), len(self.places)
        degrees = np.bincount(source, minlength=count)
        links = new_table(Link, len(order) + 1)  # the last is only ever prefetched
        links["target"][:-1], links["cost"][:-1] = target[order], cost[order]
        self._space = Space(
            nodes=new_table(
                Node,
                count,
                spent=np.inf,
                first_link=degrees.cumsum() - degrees,
                end_link=degrees.cumsum(),
                x=self.places.real,
                y=self.places.imag,
            ),
            links=links,
            measures=new_row(
                Measures,
                is_manhattan=manhattan,
                cost_per_distance=(cost[lengths > 0] / lengths[lengths > 0]).min(initial=1.0),
                dearest_link=cost.max(initial=0.0),
                longest_link=lengths.max(initial=0.0),
            ),
            frontier=new_frontier(len(links)),
            expanded=new_table(int, count),
            path=new_table(int, count),
        )
        self._path, self._expanded = as_array(self._space.path), as_array(self._space.expanded)
        self._one_at_a_time = threading.Lock()

    def search(
        self, start: int, goal: int, algorithm: str = "a-star", w: float = DEFAULT_WEIGHT
    ) -> Found:
        if algorithm not in ALGORITHMS:
            raise InputError(f"There is no search {algorithm!r}. {suggest(algorithm, ALGORITHMS)}")
        check_weight(w)
        _, counts_cost, weight, _ = ALGORITHMS[algorithm]
        weight = float(w) if weight is None else weight
        return self._search(self._node(start), self._node(goal), counts_cost, weight)

    def reachable_from(self, start: int) -> NDArray[np.int32]:
        return self._search(self._node(start), NONE, False, 0.0).expanded

    def _search(self, start: int, goal: int, counts_cost: bool, weight: float) -> Found:
        with self._one_at_a_time:
            expanded, length, cost = best_first(self._space, start, goal, counts_cost, weight)
            return Found(self._path[:length][::-1].copy(), cost, self._expanded[:expanded].copy())

    def _node(self, node: int) -> int:
        if not 0 <= node < len(self.places):
            raise InputError(f"There is no node {node}: the graph has {len(self.places)}.")
        return operator.index(node)


def _check_graph(
    places: NDArray[np.complex128],
    sources: NDArray[np.intp],
    targets: NDArray[np.intp],
    costs: NDArray[np.float64],
) -> None:
    if places.ndim != 1 or not np.isfinite(places).all():
        raise InputError("A graph needs one place for each node, as a finite number x + iy.")
    if sources.ndim != 1 or not sources.shape == targets.shape == costs.shape:
        raise InputError("A graph needs as many sources as targets and costs: one for each link.")
    ends = np.concatenate([sources, targets])
    if (strays := ends[(ends < 0) | (ends >= len(places))]).size:
        raise InputError(f"A link names node {strays[0]}, but the graph has {len(places)} nodes.")
    if not (np.isfinite(costs) & (costs >= 0)).all():
        raise InputError("A link's cost needs a finite number, 0 or more.")
