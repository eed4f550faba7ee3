"""Checking a tree's file by itself, with no city."""

from collections.abc import Sequence
from pathlib import Path

from alien_city.behavior.compiling import compile_trees
from alien_city.behavior.faults import TreeError
from alien_city.behavior.nodes import Palette, PythonLeaf
from alien_city.behavior.reading import read_tree
from alien_city.level.library import Library
from alien_city.sim.trees import LEAF_SETS
from alien_city.sim.trees.kinds import read_suited_tree
from alien_city.sim.trees.sources import in_library, on_disk


def check_tree(path: Path, leaves: Sequence[PythonLeaf] = (), kind: str = "") -> list[str]:
    """The kinds of agent that a tree suits. If none, its faults as the kind that fits it best."""
    name, opener = on_disk(path, in_library(Library.of(None)))
    read = read_suited_tree if kind else read_tree
    suited, refusals = [], []
    for leaf_set in (each for each in LEAF_SETS if kind in ("", each.agent_kind)):
        try:
            compile_trees([read(name, opener, Palette(leaf_set, leaves))])
            suited.append(leaf_set.agent_kind)
        except TreeError as error:
            refusals.append(error)
    if not suited:
        raise min(refusals, key=lambda error: sum(fault.lacks_code for fault in error.faults))
    return suited
