"""Time trees: ticks against py_trees, a Python leaf in the 20 x 20 city, and applying a tree.

uv run python -m tools.tick_benchmark
"""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import py_trees
from py_trees import composites, decorators
from py_trees.common import OneShotPolicy, ParallelPolicy

from alien_city import Simulation
from alien_city.behavior.nodes import Node
from alien_city.behavior.status import FAILURE, RUNNING, SUCCESS
from alien_city.folders import MODELS
from alien_city.leaves import SOBER, Cars, Entry, action
from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text
from tools.puppets import SLOTS, Stage, tick_all

ROUNDS = 5
ANSWER_SETS = 2**16  # too many for the processor to learn its branches by heart
PUPPETS = 1000
WARM_UP_S = 30
CAR = (MODELS / "trees" / "car.xml").read_text(encoding="utf-8")
FIFTEEN_NODES = """
<ReactiveFallback>
  <ReactiveSequence><Ask slot="0"/><Act slot="1"/></ReactiveSequence>
  <Sequence><Ask slot="2"/><Act slot="3"/><Act slot="4"/></Sequence>
  <ReactiveSequence>
    <Inverter><Ask slot="5"/></Inverter>
    <Fallback><Ask slot="6"/><Act slot="7"/></Fallback>
    <Act slot="8"/>
  </ReactiveSequence>
</ReactiveFallback>"""
PEER_STATUSES = [py_trees.common.Status[name] for name in ("FAILURE", "SUCCESS", "RUNNING")]
PEER_DECORATORS = {
    "Inverter": decorators.Inverter,
    "ForceSuccess": decorators.FailureIsSuccess,
    "ForceFailure": decorators.SuccessIsFailure,
    "KeepRunningUntilFailure": decorators.SuccessIsRunning,
    "SubTree": decorators.PassThrough,
    "RunOnce": lambda name, child: decorators.OneShot(name, child, OneShotPolicy.ON_COMPLETION),
}


class PeerLeaf(py_trees.behaviour.Behaviour):
    def __init__(self, node: Node, answers: list[int], ticked: list[int]) -> None:
        super().__init__(node.label)
        self.slot, self.answers, self.ticked = int(node.ports["slot"]), answers, ticked
        self.statuses = [PEER_STATUSES[status % (2 + node.can_run)] for status in range(3)]

    def update(self) -> py_trees.common.Status:
        self.ticked.append(self.slot)
        return self.statuses[self.answers[self.slot]]


def as_py_tree(node: Node, answers: list[int], ticked: list[int]) -> Any:
    name, children = node.model.name, [as_py_tree(each, answers, ticked) for each in node.children]
    if name in PEER_DECORATORS:
        return PEER_DECORATORS[name](name, children[0])
    if name == "Parallel":
        return composites.Parallel(name, ParallelPolicy.SuccessOnAll(synchronise=True), children)
    if children:
        kind = composites.Sequence if name.endswith("Sequence") else composites.Selector
        return kind(name, memory=not name.startswith("Reactive"), children=children)
    if name.startswith("Always"):
        return getattr(py_trees.behaviours, name.removeprefix("Always"))(name)
    return PeerLeaf(node, answers, ticked)


def least_seconds(*works: Callable[[], object]) -> list[float]:
    """Of CPU time, for each piece of work. They take turns."""
    least = [np.inf] * len(works)
    for _ in range(ROUNDS):
        for index, work in enumerate(works):
            started = time.process_time()
            work()
            least[index] = min(least[index], time.process_time() - started)
    return least


def against_py_trees() -> None:
    """Both get the same random answers, which change with every tick."""
    dice, stage = random.Random(1), Stage(FIFTEEN_NODES, PUPPETS)
    sets = [dice.choices([FAILURE, SUCCESS, RUNNING], k=SLOTS) for _ in range(ANSWER_SETS)]
    stage.script.answers = np.array(sets, np.int32).ravel()
    answers, ticked = list[int](), list[int]()
    peer, peer_ticks, steps = as_py_tree(stage.tree.top, answers, ticked), 5000, 2000

    def tick_peer() -> None:
        for tick in range(peer_ticks):
            answers[:], ticked[:] = sets[tick], ()
            peer.tick_once()

    tick_all(stage.script, 1)
    ours, theirs = least_seconds(lambda: tick_all(stage.script, steps), tick_peer)
    ours, theirs = ours / (steps * PUPPETS), theirs / peer_ticks
    print(
        f"A tick of {stage.tree.top.size} nodes: {ours * 1e9:.1f} ns, against py_trees' "
        f"{theirs * 1e6:.1f} µs. That is {theirs / ours:,.0f} times as fast (goal: 500)."
    )


@action
def ease_off(cars: Cars, eased: Entry, gap: float = 3) -> Any:
    """It reads a sense, and writes a wish and the blackboard."""
    is_close = cars.pedestrian_gap < gap
    cars.wished_speed[is_close] *= 0.9
    eased += is_close
    return np.where(cars.state == SOBER, SUCCESS, FAILURE)


def city(junctions: int, cars: int, pedestrians: int) -> Simulation:
    counts = {"number_of_cars": cars, "number_of_pedestrians": pedestrians}
    level = level_from_text(grid_level(junctions), chaos_chance=0, **counts)
    sim = Simulation(level, leaves=ease_off)
    sim.run(WARM_UP_S)
    return sim


def in_the_city() -> None:
    plain, watched, with_leaf = sims = [city(20, 2000, 2000) for _ in range(3)]
    watched.trees.cars.watch("car.xml")
    with_leaf.trees.cars.apply(CAR.replace("<KeepInLane/>", "<KeepInLane/><EaseOff/>"))
    usual, traced, slowed = least_seconds(*(partial(sim.run, 10) for sim in sims))
    print(f"20 x 20, {plain.cars.on_street.sum():,} cars on the street:")
    print(f"  with a Python leaf for every car, {usual / slowed:.0%} of its speed (goal: 50%)")
    print(f"  with the cars' tree watched, {usual / traced:.0%}")


def applying() -> None:
    cars, shares = city(20, 10_000, 0).trees.cars, iter(np.linspace(0.5, 1, ROUNDS))
    cars.watch("car.xml")
    edit = "<DriveToDestination/>", '<DriveToDestination speed_share="{}"/>'
    (seconds,) = least_seconds(
        lambda: cars.apply(CAR.replace(edit[0], edit[1].format(next(shares))))
    )
    print(f"Applying a tree to 10,000 cars: {seconds * 1000:.1f} ms (goal: 100).")


if __name__ == "__main__":
    against_py_trees()
    in_the_city()
    applying()
