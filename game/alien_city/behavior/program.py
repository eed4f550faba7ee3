"""Instructions as they are written: from the last to the first, so that each knows what follows.

Each method adds an instruction and returns its row.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from alien_city.behavior import instructions as opcodes
from alien_city.behavior.blackboard import Cell
from alien_city.behavior.instructions import OPERANDS, Instruction
from alien_city.kernels.tables import NONE, Table, new_table

Operand: TypeAlias = Cell | float


class Exits(NamedTuple):
    """The rows that follow a node, in the order of the statuses."""

    failure: int
    success: int
    running: int
    skipped: int


class _Written(NamedTuple):
    opcode: int
    operands: tuple[Operand, ...] = ()
    on_failure: int = 0
    on_success: int = 0
    on_running: int = 0


class Program:
    def __init__(self) -> None:
        self._rows: list[_Written] = []

    def __len__(self) -> int:
        return len(self._rows)

    def emit(self, opcode: int, *operands: Operand, to: tuple[int, ...] = ()) -> int:
        self._rows.append(_Written(opcode, operands, *to))
        return len(self._rows) - 1

    def reserve(self) -> int:
        """A row to jump to, for an instruction that is yet to be written."""
        return self.emit(opcodes.FINISH)

    def fill(self, reserved: int, row: int) -> None:
        self._rows[reserved] = self._rows[row]

    def do(self, opcode: int, *operands: Operand, then: int) -> int:
        return self.emit(opcode, *operands, to=(then, then))

    def set(self, cell: Cell, value: Operand, then: int) -> int:
        return self.do(opcodes.SET, cell, value, then=then)

    def add(self, cell: Cell, value: Operand, then: int) -> int:
        return self.do(opcodes.ADD, cell, value, then=then)

    def if_less(self, value: Operand, limit: Operand, yes: int, no: int) -> int:
        if isinstance(value, Cell) or isinstance(limit, Cell):
            return self.emit(opcodes.IS_LESS, value, limit, to=(no, yes))
        return yes if value < limit else no

    def if_within(self, value: Operand, low: Operand, high: Operand, yes: int, no: int) -> int:
        if isinstance(value, Cell) or isinstance(low, Cell) or isinstance(high, Cell):
            return self.emit(opcodes.IS_WITHIN, value, low, high, to=(no, yes))
        return yes if low <= value <= high else no

    def if_equal(self, value: Operand, other: Operand, yes: int, no: int) -> int:
        return self.if_within(value, other, other, yes, no)

    def table(self) -> Table[Instruction]:
        cells = np.full((len(self), OPERANDS), NONE)
        values = np.zeros((len(self), OPERANDS))
        for row, written in enumerate(self._rows):
            for index, operand in enumerate(written.operands):
                if isinstance(operand, Cell):
                    cells[row, index] = operand.number
                else:
                    values[row, index] = operand
        fields = (field for field in _Written._fields if field != "operands")
        columns = {field: [getattr(written, field) for written in self._rows] for field in fields}
        return new_table(Instruction, len(self), cells=cells, values=values, **columns)
