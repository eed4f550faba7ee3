"""`sim.trees`: the trees of a running city, to watch and to change."""

import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from lxml import etree
from numpy.typing import ArrayLike, NDArray

from alien_city.behavior.compiling import compile_trees
from alien_city.behavior.files import Opener, TreeFile, parse
from alien_city.behavior.instructions import STATUS_BITS
from alien_city.behavior.nodes import Node, PythonLeaf
from alien_city.errors import InputError
from alien_city.kernels.tables import as_array
from alien_city.near_miss import quoted, suggest
from alien_city.sim.arguments import agent_in
from alien_city.sim.run import Run
from alien_city.sim.trees.dealing import Rows
from alien_city.sim.trees.grove import Grove, plant
from alien_city.sim.trees.kinds import read_suited_tree
from alien_city.sim.trees.sources import in_memory, on_disk

STATUSES = ("failure", "success", "running", "skipped")
_BITS = {name: 1 << status for status, name in enumerate(STATUSES)}
_ANY = sum(_BITS.values())


class Trees(NamedTuple):
    cars: "AgentTrees"
    pedestrians: "AgentTrees"
    leaves: tuple[PythonLeaf, ...]  # those written in Python that the run was given

    @classmethod
    def of(cls, run: Run) -> "Trees":
        return cls(AgentTrees(run, "car"), AgentTrees(run, "pedestrian"), run.leaves)

    def of_kind(self, kind: str) -> "AgentTrees":
        return self.cars if kind == "car" else self.pedestrians


class AgentTrees:
    """Those of one kind of agent. A tree goes by its file's name, and is the first if left out."""

    def __init__(self, run: Run, kind: str) -> None:
        self._run, self.kind = run, kind

    @property
    def grove(self) -> Grove:
        """The trees as they are now. It never changes, so any thread may keep it."""
        return self._run.groves[self.kind]

    @property
    def names(self) -> list[str]:
        return self.grove.names

    @property
    def numbers(self) -> Rows:
        """For each agent, its tree's place among the names."""
        return self.grove.roots_in(self._run.world).copy()

    @property
    def of_agents(self) -> NDArray[np.str_]:
        """For each agent, its tree's name."""
        return np.array(self.names)[self.numbers]

    def nodes(self, tree: str | None = None) -> list[Node]:
        """Parents first, with subtrees written out. Statuses and counts come in this order."""
        return list(self.grove.trees[self._number(tree)].top.walk())

    def apply(self, source: str | os.PathLike[str], name: str | None = None) -> None:
        """A file, or XML, takes the place of the tree of that name. A new name goes to everyone."""
        if isinstance(source, str) and "<" in source:
            name = name or self.names[0]
            opener = in_memory({name: source.strip().encode(errors="replace")}, self.grove.opener)
        else:
            own_name, beside = on_disk(Path(source), self.grove.opener)
            name = name or own_name
            opener = _renamed(beside, own_name, name)
        is_new = name not in self.names
        self.apply_files(name, opener)
        if is_new:
            self.give(name)

    def apply_files(self, name: str, opener: Opener) -> None:
        """Only agents that have the tree already get it."""
        tree = read_suited_tree(name, opener, self.grove.palette)
        compile_trees([tree])  # here, so that a fault is given with the user's own lines
        known = {file: text for each in self.grove.trees for file, text in each.contents.items()}
        files = {
            file: etree.tostring(parse(file, opener(file)).getroottree(), encoding="unicode")
            for file, content in tree.contents.items()
            if content != known.get(file)
        }
        self._run.do("apply_tree", kind=self.kind, tree=name, files=files)

    def give(self, tree: str, rows: ArrayLike | None = None, share: float = 1.0) -> None:
        """Give a tree to this share of these agents, or of all."""
        chosen, over = self._rows(rows), getattr(self._run.level.settings, f"{self.kind}_trees")
        self._run.do("give_tree", kind=self.kind, tree=tree, rows=chosen, share=share, over=over)

    def blackboard(self, row: int) -> dict[str, float]:
        layout = self.grove.compiled.layouts[self._root(row)]
        cells = self.grove.memory_in(self._run.world)[row]
        return {key: float(cells[cell.number]) for key, cell in sorted(layout.keys.items())}

    def get(self, key: str) -> NDArray[np.float64]:
        """For each agent, or NaN where its tree has no such key."""
        roots, memory = self.numbers, self.grove.memory_in(self._run.world)
        values = np.full(len(roots), np.nan)
        for number, layout in enumerate(self.grove.compiled.layouts):
            if key in layout.keys:
                values[roots == number] = memory[roots == number, layout.keys[key].number]
        return values

    def set(self, key: str, value: ArrayLike, rows: ArrayLike | None = None) -> None:
        """One value, or one for each of the agents."""
        self._run.do("set_blackboard", kind=self.kind, key=key, value=value, rows=self._rows(rows))

    def watch(self, *trees: str) -> None:
        """Note what the nodes of these trees, and of no others, return from the next step on."""
        if frozenset(trees) != self.grove.watched:
            plant(self._run.world, self._run.groves, self.grove.watching(frozenset(trees)))

    def statuses(self, row: int) -> list[str | None]:
        """What each node returned for one agent in the last step, or None if it was not ticked."""
        rows, traces = self._traces(self.names[self._root(row)])
        names = {bit: name for name, bit in _BITS.items()}
        own = traces[rows == row].sum(axis=0) & _ANY
        return [names.get(bit) for bit in own.tolist()]

    def counts(self, tree: str | None = None) -> dict[str, NDArray[np.intp]]:
        """For each status, how many agents each node returned it to in the last step."""
        _, traces = self._traces(tree)
        return {name: np.count_nonzero(traces & bit, axis=0) for name, bit in _BITS.items()}

    def arrivals(self, node: int | str, status: str | None = None, tree: str | None = None) -> Rows:
        """Agents that ticked a node, or got a status, in the last step but not the one before."""
        if status is not None and status not in _BITS:
            raise InputError(f"There is no status {quoted(status)}. {suggest(status, STATUSES)}")
        index, bits = self._index(node, tree), _BITS[status] if status else _ANY
        rows, traces = self._traces(tree, slice(index, index + 1))
        trace = traces[:, 0]
        return rows.compress((trace & bits != 0) & (trace >> STATUS_BITS & bits == 0))

    def run_until(
        self, node: int | str, status: str | None = None, tree: str | None = None, *, limit: float
    ) -> int | None:
        """A breakpoint. Returns the row of the first to arrive, or None after `limit` seconds."""
        watched, index = self.grove.watched, self._index(node, tree)
        self.watch(*watched, self.names[self._number(tree)])
        for _ in range(self._run.steps_in(limit)):
            self._run.advance(1)
            if len(rows := self.arrivals(index, status, tree)):
                return int(rows[0])
        return None

    def _traces(self, tree: str | None, nodes: slice = slice(None)) -> tuple[Rows, NDArray[Any]]:
        """The agents that ticked the tree in the last step, and a byte for each of its nodes."""
        grove, world, number = self.grove, self._run.world, self._number(tree)
        if (name := self.names[number]) not in grove.watched:
            raise InputError(f"{name} is not watched. Call watch({name!r}), and take a step.")
        forest, roots = grove.forest_in(world), grove.roots_in(world)
        is_fresh = as_array(forest.traced_steps) == world.clock.step
        rows = np.flatnonzero(is_fresh & (roots == number))
        traces = as_array(forest.traces).reshape(len(roots), grove.compiled.traced_nodes)
        return rows, traces[:, 1 : grove.trees[number].top.size + 1][rows, nodes]

    def _number(self, tree: str | None) -> int:
        return 0 if tree is None else self.grove.number_of(tree)

    def _root(self, row: int) -> int:
        return int(agent_in(self.grove.agents_in(self._run.world), row).tree["root"])

    def _index(self, node: int | str, tree: str | None) -> int:
        """Of a node that is given by that, or by its name."""
        if not isinstance(node, str) and 0 <= node < self.grove.trees[self._number(tree)].top.size:
            return node
        labels = [each.label for each in self.nodes(tree)]
        if node not in labels:
            raise InputError(f"The tree has no node {quoted(node)}. {suggest(str(node), labels)}")
        return labels.index(str(node))

    def _rows(self, rows: ArrayLike | None) -> list[int] | None:
        """From rows, or from a mask."""
        if rows is None:
            return None
        every = np.arange(len(self.numbers))
        try:
            chosen: list[int] = every[np.ravel(rows)].tolist() if np.size(rows) else []
        except IndexError as error:
            raise InputError(f"rows must be those of the {len(every)} {self.kind}s.") from error
        return chosen


def _renamed(opener: Opener, own_name: str, name: str) -> Opener:
    def open_file(wanted: str) -> TreeFile:
        return opener(own_name if wanted == name else wanted)

    return open_file
