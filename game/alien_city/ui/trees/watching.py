"""What the panel reads of a running city. All of it runs on the city's thread."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from alien_city.behavior.reading import Tree
from alien_city.sim.trees.grove import Groves
from alien_city.simulation import Simulation

KINDS = ("car", "pedestrian")
Agent = tuple[str, int]  # its kind and its row
TreeName = tuple[str, str]  # its agents' kind, and its file's name


class Breakpoint(NamedTuple):
    tree_name: TreeName
    tree: Tree  # that the number belongs to
    node: int
    status: str | None
    label: str


class Hit(NamedTuple):
    breakpoint: Breakpoint
    agent: Agent
    x: float
    y: float


@dataclass
class Reading:
    shown: TreeName | None
    agent: Agent | None
    groves: Groves = field(default_factory=dict)
    users: dict[TreeName, int] = field(default_factory=dict)  # how many agents have each tree
    counts: Mapping[str, list[int]] = field(default_factory=dict)  # of the tree that is shown
    agents_tree: TreeName | None = None
    statuses: list[str | None] | None = None  # the agent's, if that is the tree
    blackboard: Mapping[str, float] = field(default_factory=dict)


class Watch(NamedTuple):
    shown: TreeName | None = None
    agent: Agent | None = None
    breakpoints: tuple[Breakpoint, ...] = ()

    def start(self, sim: Simulation) -> None:
        """Only trees that are shown or have a breakpoint pay for being traced."""
        wanted = {self.shown or ("", ""), *(each.tree_name for each in self.breakpoints)}
        for kind in KINDS:
            sim.trees.of_kind(kind).watch(*(name for own, name in wanted if own == kind))

    def read(self, sim: Simulation) -> Reading:
        self.start(sim)
        reading = Reading(self.shown, self.agent)
        for kind in KINDS:
            trees = sim.trees.of_kind(kind)
            reading.groves[kind], numbers = trees.grove, trees.numbers
            users = np.bincount(numbers, minlength=len(trees.names)).tolist()
            reading.users |= {(kind, name): n for name, n in zip(trees.names, users, strict=True)}
            if self.agent and self.agent[0] == kind and (row := self.agent[1]) < len(numbers):
                reading.agents_tree = kind, trees.names[numbers[row]]
                reading.blackboard = trees.blackboard(row)
                if reading.agents_tree == self.shown:
                    reading.statuses = trees.statuses(row)
        if self.shown is not None and self.shown in reading.users:
            counts = sim.trees.of_kind(self.shown[0]).counts(self.shown[1])
            reading.counts = {status: column.tolist() for status, column in counts.items()}
        return reading

    def first_hit(self, sim: Simulation) -> Hit | None:
        """Of several who arrive together, the selected agent comes first."""
        self.start(sim)
        for each in self.breakpoints:
            (kind, name), trees = each.tree_name, sim.trees.of_kind(each.tree_name[0])
            if not any(tree.contents == each.tree.contents for tree in trees.grove.trees):
                continue
            if rows := trees.arrivals(each.node, each.status, name).tolist():
                is_selected = self.agent and self.agent[0] == kind and self.agent[1] in rows
                row = self.agent[1] if self.agent and is_selected else rows[0]
                agent = (sim.cars if kind == "car" else sim.pedestrians)[row]
                return Hit(each, (kind, row), float(agent.x), float(agent.y))
        return None
