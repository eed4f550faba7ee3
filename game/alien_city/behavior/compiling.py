"""Turn trees into instructions. They are data: no kernel is recompiled."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alien_city.behavior.blackboard import Cell, Layout, Scope
from alien_city.behavior.composites import COMPOSITES
from alien_city.behavior.decorators import ALLOWANCE_CELL, DECORATORS, LOOP_ALLOWANCE, wait
from alien_city.behavior.faults import TreeError
from alien_city.behavior.instructions import (
    DRAW,
    FINISH,
    LEAVE_RUNNING,
    NO_NODE,
    START_TRACE,
    SUSPEND,
    TRACE,
    Extent,
    Forest,
    Instruction,
)
from alien_city.behavior.leaves import Leaf
from alien_city.behavior.nodes import PythonLeaf
from alien_city.behavior.program import Exits, Operand, Program
from alien_city.behavior.reading import Tree
from alien_city.behavior.sites import MAIN_STRAND, Site, Workings
from alien_city.behavior.status import FAILURE, RUNNING, SKIPPED, SUCCESS
from alien_city.kernels.tables import NONE, Byte, Long, Table, as_table, new_row, new_table


class Call(NamedTuple):
    """A Python leaf at one place in a tree."""

    leaf: PythonLeaf
    tree: int
    node: int
    strand: Cell
    ports: Mapping[str, Operand]
    next_rows: tuple[int, ...]  # for each status


@dataclass(frozen=True)
class Compiled:
    instructions: Table[Instruction]
    layouts: Sequence[Layout]  # of each tree. Tracing does not change them.
    calls: Mapping[int, Call]  # by the row at which agents wait
    traced_nodes: int

    @property
    def cells(self) -> int:
        """How many an agent needs, whichever tree it has."""
        return max((len(layout.first_values) for layout in self.layouts), default=0)

    def forest(self, agents: int) -> Forest:
        return Forest(
            instructions=self.instructions,
            extent=new_row(Extent, cells=self.cells, traced_nodes=self.traced_nodes),
            resumes_at=as_table(np.full(agents, NONE, np.int32)),
            traces=new_table(Byte, agents * self.traced_nodes),
            traced_steps=new_table(Long, agents),
        )


def compile_trees(trees: Sequence[Tree], traced: Collection[int] = ()) -> Compiled:
    """The trees with these numbers also note what each of their nodes returns."""
    program, layouts, calls = Program(), [], dict[int, Call]()
    entries = [program.reserve() for _ in trees]
    for number, tree in enumerate(trees):
        compiler = _Compiler(program, calls, number, number in traced)
        program.fill(entries[number], compiler.compile_tree(tree))
        layouts.append(compiler.workings.layout)
    traced_nodes = max((trees[number].top.size + 1 for number in traced), default=0)
    return Compiled(program.table(), layouts, calls, traced_nodes)


def _chance(site: Site, exits: Exits) -> int:
    draw = site.tree.shared_cell("scratch")
    judge = site.program.if_less(draw, site.port("probability"), exits.success, exits.failure)
    return site.program.do(DRAW, draw, 0, 1, then=judge)


_BUILT_IN: dict[str, Callable[[Site, Exits], int]] = {
    **COMPOSITES,
    **DECORATORS,
    "AlwaysSuccess": lambda site, to: to.success,
    "AlwaysFailure": lambda site, to: to.failure,
    "Sleep": lambda site, to: wait(site, to, site.port("msec"), to.success),
    "Chance": _chance,
    "IsLess": lambda site, to: site.program.if_less(
        site.port("value"), site.port("limit"), to.success, to.failure
    ),
    "SetBlackboard": lambda site, to: site.program.set(
        site.entry("output_key"), site.port("value"), to.success
    ),
    "AddToBlackboard": lambda site, to: site.program.add(
        site.entry("output_key"), site.port("value"), to.success
    ),
    "SetRandom": lambda site, to: site.program.do(
        DRAW, site.entry("output_key"), site.port("low"), site.port("high"), then=to.success
    ),
}


class _Compiler:
    def __init__(self, program: Program, calls: dict[int, Call], tree: int, traces: bool) -> None:
        self.program, self.calls, self.tree, self.traces = program, calls, tree, traces
        self.workings = Workings(program, self._compile_node, program.emit(LEAVE_RUNNING))

    def compile_tree(self, tree: Tree) -> int:
        program, workings = self.program, self.workings
        failure, success, skipped = (
            program.emit(FINISH, NO_NODE, status) for status in (FAILURE, SUCCESS, SKIPPED)
        )
        scope = Scope(workings.layout, tree.first_values)
        top = Site(workings, tree.top, NO_NODE + 1, MAIN_STRAND, scope)
        entry = top.compile(Exits(failure, success, workings.leave_running, skipped))
        if faults := [*workings.faults, *workings.layout.faults(tree.top)]:
            raise TreeError(faults)
        if allowance := workings.shared_cells.get(ALLOWANCE_CELL):
            entry = program.set(allowance, LOOP_ALLOWANCE, entry)
        return program.do(START_TRACE, then=entry) if self.traces else entry

    def _compile_node(self, site: Site, exits: Exits) -> int:
        program, model = self.program, site.node.model
        if self.traces:
            exits = Exits._make(
                program.do(TRACE, site.number, 1 << status, then=row)
                for status, row in enumerate(exits)
            )
        if not isinstance(model, Leaf | PythonLeaf):
            return _BUILT_IN[model.name](site, exits)
        ports = {
            port.name: site.entry(port.name) if port.holds == "entry" else site.port(port.name)
            for port in model.ports
        }
        next_rows = (*exits[:RUNNING], site.keep_running(exits))
        if isinstance(model, Leaf):
            return program.emit(model.opcode, *ports.values(), to=next_rows)
        row = program.emit(SUSPEND, len(program))
        self.calls[row] = Call(model, self.tree, site.number, site.strand, ports, next_rows)
        return row
