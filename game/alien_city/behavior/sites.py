"""A node at one place in a compiled tree, and what the code for any kind of node is built from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from alien_city.behavior.blackboard import Cell, Layout, Scope
from alien_city.behavior.faults import Fault
from alien_city.behavior.instructions import FINISH, RUNNING_NODE
from alien_city.behavior.nodes import Node
from alien_city.behavior.program import Exits, Operand, Program
from alien_city.behavior.status import RUNNING

MAIN_STRAND = Cell(RUNNING_NODE)


@dataclass
class Workings:
    """What the nodes of one tree share while it is compiled."""

    program: Program
    compile: Callable[["Site", Exits], int]
    leave_running: int  # the row that ends a tick as RUNNING
    layout: Layout = field(default_factory=Layout)
    faults: list[Fault] = field(default_factory=list)
    shared_cells: dict[str, Cell] = field(default_factory=dict)

    def shared_cell(self, purpose: str) -> Cell:
        if purpose not in self.shared_cells:
            self.shared_cells[purpose] = self.layout.add()
        return self.shared_cells[purpose]


@dataclass(frozen=True)
class Site:
    """RUNNING passes straight up a *strand*, so one cell can say which of its nodes is running.

    The whole tree is one strand, but for the children that can run beside a sibling.
    """

    tree: Workings
    node: Node
    number: int
    strand: Cell
    scope: Scope

    @property
    def program(self) -> Program:
        return self.tree.program

    @property
    def children(self) -> list["Site"]:
        return list(self._children())

    def _children(self) -> Iterator["Site"]:
        number = self.number + 1
        for child in self.node.children:
            yield replace(self, node=child, number=number)
            number += child.size

    def on_own_strand(self) -> "Site":
        return replace(self, strand=self.new_cell())

    def new_cell(self) -> Cell:
        return self.tree.layout.add()

    def compile(self, exits: Exits) -> int:
        """Returns the row at which to enter it."""
        return self.tree.compile(self, exits)

    def port(self, name: str) -> Operand:
        value = self.node.ports[name]
        assert not isinstance(value, tuple)
        if not isinstance(value, str):
            return value
        cell = self.scope.cell(value)
        self.tree.layout.note_read(cell, value, self.node.place)
        return cell

    def entry(self, name: str) -> Cell:
        """The cell that an output port names."""
        cell = self.scope.cell(str(self.node.ports[name]))
        self.tree.layout.note_write(cell)
        return cell

    def if_running(self, yes: int, no: int) -> int:
        """Ask whether it returned RUNNING on the last tick, and has not been halted since."""
        if not self.node.can_run:
            return no
        last = self.number + self.node.size - 1
        return self.program.if_within(self.strand, self.number, last, yes, no)

    def keep_running(self, exits: Exits) -> int:
        """Return RUNNING of its own accord, with none of its children running."""
        if exits.running == self.tree.leave_running:
            return self.program.emit(FINISH, self.number, RUNNING)
        return self.program.set(self.strand, self.number, exits.running)
