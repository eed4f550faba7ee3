"""Agents with nothing but a tree, whose leaves answer as a script says. For tests and timing."""

from typing import Annotated, Any

import numba

from alien_city.behavior.compiling import compile_trees
from alien_city.behavior.files import TreeFile
from alien_city.behavior.instructions import Forest, TreeState
from alien_city.behavior.leaves import LeafSet, Port
from alien_city.behavior.nodes import Palette
from alien_city.behavior.reading import read_tree
from alien_city.behavior.status import SUCCESS, Status
from alien_city.behavior.ticking import make_ticker
from alien_city.kernels.bundle import Bundle
from alien_city.kernels.chance import Dice
from alien_city.kernels.tables import Long, Table, new_row, new_table

SLOTS = 32
TICKS_KEPT = 4096
TIME_STEP_S = 0.1
LEAVES = LeafSet("puppet")
Slot = Annotated[int, Port(0, SLOTS - 1)]


class Clock:
    step: Long
    now: float


class Puppet:
    row: int
    tree: TreeState
    dice: Dice
    first_answer: int
    ticks: int  # of leaves
    speed: float
    status: int


class Script(Bundle):
    clock: Clock
    forest: Forest
    memory: Table[float]
    puppets: Table[Puppet]
    answers: Table[int]
    ticked: Table[int]  # slots


@LEAVES.action
def act(script: Script, puppet: Puppet, slot: Slot) -> Status:
    script.ticked[puppet.ticks & (TICKS_KEPT - 1)] = slot
    puppet.ticks += 1
    return script.answers[puppet.first_answer + slot]


@LEAVES.condition
def ask(script: Script, puppet: Puppet, slot: Slot) -> bool:
    return act(script, puppet, slot) == SUCCESS


@LEAVES.action
def set_speed(
    script: Script,
    puppet: Puppet,
    speed: Annotated[float, Port(0, 9, "m/s")] = 1.5,
    gear: Annotated[int, Port(1, 5)] = 1,
) -> Status:
    puppet.speed = speed * gear
    return SUCCESS


_tick = make_ticker(LEAVES)


@numba.njit(_nrt=False)
def tick_all(script: Script, steps: int) -> None:
    """The answers hold a set of slots for each tick, wrapping round after a power of 2."""
    sets, count = len(script.answers) // SLOTS, len(script.puppets)
    for _ in range(steps):
        for row in range(count):
            puppet = script.puppets[row]
            puppet.first_answer, puppet.ticks = (
                ((script.clock.step * count + row) & (sets - 1)) * SLOTS,
                0,
            )
            puppet.status = _tick(script.forest, script.memory, script, puppet, False)
        script.clock.step += 1
        script.clock.now = script.clock.step * TIME_STEP_S


class Stage:
    """Puppets with the given trees, of which the first is the main one."""

    def __init__(
        self, main: str, count: int = 1, traced: bool = False, more: str = "", **subtrees: str
    ) -> None:
        trees = {"Main": main, **subtrees}.items()
        body = "".join(f'<BehaviorTree ID="{name}">{xml}</BehaviorTree>' for name, xml in trees)
        xml = f'<root BTCPP_format="4" main_tree_to_execute="Main">{body}{more}</root>'
        tree = read_tree("tree.xml", lambda name: TreeFile(name, xml.encode()), Palette(LEAVES))
        self.tree = tree
        # The second copy's instructions do not start at the beginning.
        compiled = compile_trees([tree, tree], [1] if traced else [])
        self.layout, memory = compiled.layouts[1], new_table(float, count * compiled.cells)
        memory[:] = self.layout.first_values * count
        puppets = new_table(Puppet, count, row=range(count))
        puppets["tree"]["root"], puppets["dice"]["counter"] = 1, range(count)
        self.puppet = puppets[0]
        self.script = Script(
            clock=new_row(Clock),
            forest=compiled.forest(count),
            memory=memory,
            puppets=puppets,
            answers=new_table(int, SLOTS),
            ticked=new_table(int, TICKS_KEPT),
        )

    def tick(self, *answers: Status) -> tuple[Status, list[int]]:
        """One step: the first puppet's status, and the slots of the leaves that it ticked."""
        self.script.answers[: len(answers)] = answers
        tick_all(self.script, 1)
        return self.puppet.status, self.script.ticked[: self.puppet.ticks].tolist()

    def blackboard(self) -> dict[str, Any]:
        return {key: self.script.memory[cell.number] for key, cell in self.layout.keys.items()}
