"""Tick compiled trees.

An agent remembers the number of its running node. To forget the number is to halt that node and all
above it: each finds on its next tick that it was not running, and starts afresh.
"""

from collections.abc import Callable, Sequence
from typing import Any, cast

from alien_city.behavior.instructions import (
    FINISH,
    LEAVE_RUNNING,
    NO_NODE,
    SUSPEND,
    Forest,
    Instruction,
    TreeState,
    run_instruction,
)
from alien_city.behavior.leaves import Leaf, LeafSet
from alien_city.behavior.status import RUNNING, SUCCESS, SUSPENDED, Status
from alien_city.kernels.jit import inlined_kernel, kernel
from alien_city.kernels.tables import NONE, Table

# Of (forest, memory, world, agent, resumes). The world has a `clock` with `now` and `step`, and the
# agent has a `row`, a `tree` and `dice`.
Ticker = Callable[[Forest, Table[float], Any, Any, bool], Status]

_START = """
def tick(forest, memory, world, agent, resumes):
    instruction = forest.instructions[_first_row(forest, agent, resumes)]
    while True:
        opcode = instruction.opcode"""
# LLVM makes one jump table of the first tests. The second spares the jump for the likeliest leaf.
_LEAF = """
        if opcode == {opcode}:
            instruction = _next(forest, instruction, {name}(world, agent{ports}))
            opcode = instruction.opcode
            if opcode != {likely}:
                continue"""
_END = f"""
        if opcode == {FINISH}:
            agent.tree.running_node = int(instruction.values[0])
            return int(instruction.values[1])
        if opcode == {LEAVE_RUNNING}:
            return {RUNNING}
        if opcode == {SUSPEND}:
            _suspend(forest, instruction, agent.row)
            return {SUSPENDED}
        status = run_instruction(
            instruction, forest, memory, world.clock, agent.row, agent.tree, agent.dice
        )
        instruction = _next(forest, instruction, status)"""


@kernel
def halt(state: TreeState) -> None:
    """Stop whatever is running, so that the next tick starts afresh."""
    state.running_node = NO_NODE


@kernel
def is_suspended(forest: Forest, row: int) -> bool:
    return forest.resumes_at[row] != NONE


@inlined_kernel
def _first_row(forest: Forest, agent: Any, resumes: bool) -> int:
    first: int = agent.tree.root
    if resumes:
        first = forest.resumes_at[agent.row]
        forest.resumes_at[agent.row] = NONE
    return first


@kernel
def _suspend(forest: Forest, instruction: Instruction, row: int) -> None:
    forest.resumes_at[row] = int(instruction.values[0])
    if not forest.extent.has_suspended:  # threads would fight over a line that all write to
        forest.extent.has_suspended = True


@inlined_kernel
def _next(forest: Forest, instruction: Instruction, status: Status) -> Instruction:
    if status == SUCCESS:
        return forest.instructions[instruction.on_success]
    if status == RUNNING:
        return forest.instructions[instruction.on_running]
    return forest.instructions[instruction.on_failure]


@inlined_kernel
def _port(
    forest: Forest,
    memory: Table[float],
    agent: Any,
    instruction: Instruction,
    index: int,
    limits: tuple[float, float],
) -> float:
    cell = instruction.cells[index]
    if cell == NONE:
        return instruction.values[index]
    return min(max(memory[agent.row * forest.extent.cells + cell], limits[0]), limits[1])


def make_ticker(leaves: LeafSet, likely_order: Sequence[str] = ()) -> Ticker:
    """A kernel that ticks any tree over the leaves that the set has by now.

    A leaf is reached quickest from the one before it in `likely_order`.
    """
    rare = [leaf for name, leaf in leaves.leaves.items() if name not in likely_order]
    order = [*rare, *(leaves.leaves[name] for name in likely_order)]
    followers = [*(leaf.opcode for leaf in order[1:]), FINISH]
    cases = "".join(map(_case, order, followers))
    helpers = (_first_row, _suspend, _next, _port, run_instruction)
    names: dict[str, Any] = {"__name__": __name__} | {each.__name__: each for each in helpers}
    names |= {leaf.name: leaf.function for leaf in order}
    exec(_START + cases + _END, names)
    names["tick"].__qualname__ = f"tick_{leaves.agent_kind}"  # Numba names machine code after it
    return cast(Ticker, inlined_kernel(names["tick"]))


def _case(leaf: Leaf, likely: int) -> str:
    ports = "".join(
        f", {port.holds}(_port(forest, memory, agent, instruction, {index}, "
        f"{float(port.limits.low), float(port.limits.high)}))"
        for index, port in enumerate(leaf.ports)
    )
    return _LEAF.format(opcode=leaf.opcode, name=leaf.name, ports=ports, likely=likely)
