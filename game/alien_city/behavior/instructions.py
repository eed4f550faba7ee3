"""The instructions that trees are compiled to, and what those that are not leaves do.

An instruction names the next for each status, so most composites need none of their own. Those
that count, time or remember are built from the few here, over an agent's *cells*: the numbers that
it keeps in a side table. Its blackboard is cells too.
"""

from typing import Annotated, Any

from alien_city.behavior.models import LARGEST_NUMBER
from alien_city.behavior.status import SUCCESS, Status
from alien_city.kernels.bundle import Bundle
from alien_city.kernels.chance import Dice, uniform
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE, Byte, Long, Table

# Opcodes, with their operands. A LeafSet's leaves follow.
FINISH = 0  # (running node, status): end the tick
LEAVE_RUNNING = 1  # end the tick, with the running node as it stands
SUSPEND = 2  # (its own row): wait for a Python leaf
SET = 3  # (cell, value)
ADD = 4  # (cell, value)
DRAW = 5  # (cell, low, high): set it at random
START_TIMER = 6  # (cell, milliseconds)
IS_DUE = 7  # (cell)
IS_LESS = 8  # (value, limit)
IS_WITHIN = 9  # (value, low, high)
START_TRACE = 10
TRACE = 11  # (node, a status's bit)
FIRST_LEAF = 12

OPERANDS = 4  # so that an instruction fills a cache line
RUNNING_NODE = -2  # as a cell: the one in the agent's own row
NO_NODE = 0  # nodes are numbered from 1, parents first, so a branch is a range of numbers
CLOCK_ROUNDING_S = 1e-6  # three steps of 0.1 s must end a sleep of 300 ms at any time of day
STATUS_BITS = 4  # a traced node's byte has one for each status, and above those the last tick's


class Instruction:
    opcode: int
    on_failure: int
    on_success: int
    on_running: int
    cells: Annotated[Table[int], f"({OPERANDS},)i4"]  # where each operand is, or NONE
    values: Annotated[Table[float], f"({OPERANDS},)f8"]  # those that are in no cell


class Extent:
    cells: int  # of each agent
    traced_nodes: int  # likewise
    has_suspended: bool  # some agent has, since Python last looked


class Forest(Bundle):
    """Any number of trees over one LeafSet. Nothing in it outlasts a step but the traces."""

    instructions: Table[Instruction]  # the first rows are the trees' entries, in their order
    extent: Extent
    resumes_at: Table[int]  # for each agent, an instruction or NONE
    traces: Table[Byte]
    traced_steps: Table[Long]  # for each agent


class TreeState:
    """What an agent's own row holds of its tree."""

    root: int  # its tree's number
    running_node: int


@kernel
def _operand(
    memory: Table[float], first: int, state: TreeState, instruction: Instruction, index: int
) -> float:
    cell = instruction.cells[index]
    if cell == NONE:
        return instruction.values[index]
    return float(state.running_node) if cell == RUNNING_NODE else memory[first + cell]


@kernel
def _trace(forest: Forest, instruction: Instruction, row: int, step: int) -> None:
    first = row * forest.extent.traced_nodes
    if instruction.opcode == TRACE:
        node = first + int(instruction.values[0])
        last_tick = forest.traces[node] >> STATUS_BITS << STATUS_BITS
        forest.traces[node] = last_tick | int(instruction.values[1])
        return
    kept = (1 << STATUS_BITS) - 1 if forest.traced_steps[row] == step - 1 else 0
    for node in range(first, first + forest.extent.traced_nodes):
        forest.traces[node] = (forest.traces[node] & kept) << STATUS_BITS
    forest.traced_steps[row] = step


@kernel
def run_instruction(
    instruction: Instruction,
    forest: Forest,
    memory: Table[float],
    clock: Any,
    row: int,
    state: TreeState,
    dice: Dice,
) -> Status:
    """One that is no leaf, and does not end the tick."""
    opcode, first = instruction.opcode, row * forest.extent.cells
    if opcode >= START_TRACE:
        _trace(forest, instruction, row, clock.step)
        return SUCCESS
    subject = _operand(memory, first, state, instruction, 0)
    value = _operand(memory, first, state, instruction, 1)
    if opcode == IS_WITHIN:
        return int(value <= subject <= _operand(memory, first, state, instruction, 2))
    if opcode == IS_LESS:
        return int(subject < value)
    if opcode == IS_DUE:
        return int(clock.now + CLOCK_ROUNDING_S >= subject)
    if opcode == ADD:
        value = min(max(subject + value, -LARGEST_NUMBER), LARGEST_NUMBER)
    elif opcode == START_TIMER:
        value = clock.now + value / 1000
    elif opcode == DRAW:
        value = uniform(dice, value, _operand(memory, first, state, instruction, 2))
    if instruction.cells[0] == RUNNING_NODE:
        state.running_node = int(value)
    else:
        memory[first + instruction.cells[0]] = value
    return SUCCESS
