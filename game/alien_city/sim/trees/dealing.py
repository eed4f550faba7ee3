"""Which agent gets which tree. The shares hold for the first rows too, however many are taken."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from alien_city.kernels.tables import NONE
from alien_city.level.level import Level
from alien_city.shares import shares_in

Rows = NDArray[np.intp]


def shares_of(level: Level, kind: str) -> tuple[str, ...]:
    """Those of each prefab, whose agents take the rows in turn. The level's own overrule them."""
    prefabs = level.cars if kind == "car" else (level.pedestrian,)
    if own := getattr(level.settings, f"{kind}_trees"):
        return (own,)
    shares = tuple(prefab.tree for prefab in prefabs)
    return shares[:1] if len(set(shares)) == 1 else shares


def in_shares(shares: Sequence[float], rows: range, prefabs: int) -> Rows:
    """For the last of so many agents, the number of a share, by the method of Sainte-Laguë."""
    turns = [(np.arange(rows.stop) + 0.5) / share if share else np.empty(0) for share in shares]
    owners = np.repeat(np.arange(len(shares)), list(map(len, turns)))
    dealt = owners[np.argsort(np.concatenate(turns), kind="stable")[rows.start : rows.stop]]
    # Stir each round of the prefabs, or every tenth car would be of the same make.
    stirred = np.arange(len(rows)) // prefabs + np.random.default_rng(0).random(len(rows))
    return dealt[np.argsort(stirred)]


def deal(shares: tuple[str, ...], names: Sequence[str], roots: Rows, prefabs: int) -> Rows:
    """For each agent, the number of its tree among the names. Only the last have NONE so far."""
    roots = roots.copy()
    for prefab, text in enumerate(shares):
        own, group = shares_in(text), roots[prefab :: len(shares)]
        numbers = np.array([names.index(name) for name in own])
        rows = range(np.count_nonzero(group != NONE), len(group))
        group[rows.start :] = numbers[in_shares(list(own.values()), rows, prefabs // len(shares))]
    return roots
