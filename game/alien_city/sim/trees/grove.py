"""The trees that one kind of agent has in a run, and putting them into its world."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.behavior.compiling import Compiled, compile_trees
from alien_city.behavior.files import Opener
from alien_city.behavior.instructions import NO_NODE, Forest
from alien_city.behavior.nodes import Palette, PythonLeaf
from alien_city.behavior.reading import Tree
from alien_city.errors import InputError
from alien_city.kernels.tables import NONE
from alien_city.level.level import Level
from alien_city.level.library import Library
from alien_city.near_miss import quoted, suggest
from alien_city.shares import shares_in
from alien_city.sim.trees import LEAF_SETS
from alien_city.sim.trees.dealing import Rows, deal, shares_of
from alien_city.sim.trees.kinds import read_suited_tree
from alien_city.sim.trees.sources import in_library, in_memory
from alien_city.sim.world import World

NO_TREES = compile_trees(())


@dataclass(frozen=True)
class Grove:
    """A change makes a new one, so a faulty tree leaves the old one running.

    A tree keeps its number for the whole run.
    """

    palette: Palette
    library: Library
    watched: frozenset[str] = frozenset()
    applied: Mapping[str, bytes] = field(default_factory=dict)  # files that overrule the library's
    shares: tuple[str, ...] = ()
    trees: tuple[Tree, ...] = ()
    compiled: Compiled = NO_TREES

    @property
    def kind(self) -> str:
        return self.palette.agent_kind

    @property
    def names(self) -> list[str]:
        return [tree.name for tree in self.trees]

    @property
    def opener(self) -> Opener:
        return in_memory(self.applied, in_library(self.library))

    def number_of(self, name: str) -> int:
        if name not in self.names:
            raise InputError(f"No {self.kind} has {quoted(name)}. {suggest(name, self.names)}")
        return self.names.index(name)

    def agents_in(self, world: World) -> NDArray[Any]:
        agents: NDArray[Any] = getattr(world, f"{self.kind}s")
        return agents

    def roots_in(self, world: World) -> Rows:
        return self.agents_in(world)["tree"]["root"]

    def forest_in(self, world: World) -> Forest:
        forest: Forest = getattr(world, f"{self.kind}_trees")
        return forest

    def memory_in(self, world: World) -> NDArray[np.float64]:
        """A row of cells for each agent."""
        memory: NDArray[np.float64] = getattr(world, f"{self.kind}_memory")
        return memory.reshape(len(self.forest_in(world).resumes_at), self.compiled.cells)

    def with_trees(self, names: Iterable[str], files: Mapping[str, bytes]) -> "Grove":
        """With these trees too. Those that draw on any of the files are read again."""
        grove = replace(self, applied={**self.applied, **files})
        kept = {tree.name: tree for tree in self.trees if files.keys().isdisjoint(tree.contents)}
        trees = tuple(
            kept.get(name) or read_suited_tree(name, grove.opener, self.palette)
            for name in dict.fromkeys([*self.names, *names])
        )
        return grove if trees == self.trees else replace(grove, trees=trees).watching(self.watched)

    def for_level(self, level: Level) -> "Grove":
        shares = shares_of(level, self.kind)
        names = (name for text in shares for name in shares_in(text))
        return replace(self.with_trees(names, {}), shares=shares)

    def watching(self, names: frozenset[str]) -> "Grove":
        traced = [number for number, name in enumerate(self.names) if name in names]
        return replace(self, watched=names, compiled=compile_trees(self.trees, traced))


Groves = dict[str, Grove]  # by the kind of agent


def empty_groves(library: Library, leaves: Sequence[PythonLeaf], earlier: Groves) -> Groves:
    """For a new world. What was watched stays so."""
    watched = {kind: grove.watched for kind, grove in earlier.items()}
    return {
        each.agent_kind: Grove(
            Palette(each, leaves), library, watched.get(each.agent_kind, frozenset())
        )
        for each in LEAF_SETS
    }


def empty_tables() -> dict[str, Any]:
    """Members of a world whose trees are yet to be planted."""
    kinds = [each.agent_kind for each in LEAF_SETS]
    memories = {f"{kind}_memory": np.zeros(0) for kind in kinds}
    return memories | {f"{kind}_trees": NO_TREES.forest(0) for kind in kinds}


def groves_for(level: Level, groves: Groves) -> Groves:
    return {kind: grove.for_level(level) for kind, grove in groves.items()}


def deal_out(world: World, level: Level, groves: Groves, wanted: Groves) -> None:
    """Give trees to new agents, or to all where the shares have changed."""
    for kind, grove in wanted.items():
        roots = grove.roots_in(world)
        if grove.shares != groves[kind].shares:
            roots = np.full(len(roots), NONE)
        if NONE in roots or grove.compiled is not groves[kind].compiled:
            prefabs = len(level.cars) if kind == "car" else 1
            plant(world, groves, grove, deal(grove.shares, grove.names, roots, prefabs))
        groves[kind] = grove


def plant(world: World, groves: Groves, new: Grove, roots: Rows | None = None) -> None:
    """Put a grove in the place of its kind's, and perhaps give the agents other trees."""
    old, states = groves[new.kind], new.agents_in(world)["tree"]
    roots = states["root"] if roots is None else roots
    old_memory, memory = old.memory_in(world), np.zeros((len(roots), new.compiled.cells))
    for number, layout in enumerate(new.compiled.layouts):
        memory[roots == number, : len(layout.first_values)] = layout.first_values
        for old_number in np.unique(states["root"][(roots == number) & (states["root"] != NONE)]):
            rows = np.flatnonzero((roots == number) & (states["root"] == old_number))
            if new.trees[number] is old.trees[old_number]:
                kept = {cell: cell for cell in range(len(layout.first_values))}
            else:
                kept = layout.cells_shared_with(old.compiled.layouts[old_number])
                states["running_node"][rows] = NO_NODE
            for cell, old_cell in kept.items():
                memory[rows, cell] = old_memory[rows, old_cell]
    states["root"] = roots
    setattr(world, f"{new.kind}_memory", memory.ravel())
    setattr(world, f"{new.kind}_trees", new.compiled.forest(len(roots)))
    groves[new.kind] = new
