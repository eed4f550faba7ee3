"""Random trees against a plain model of BehaviorTree.CPP's nodes, and against py_trees."""

import random
from collections import Counter

import pytest

from alien_city.behavior.status import FAILURE, RUNNING, SKIPPED, SUCCESS
from alien_city.behavior.ticking import halt
from tests.behavior.oracle import CHAINS, MAPPINGS, Model, Moment
from tools.puppets import SLOTS, Stage
from tools.tick_benchmark import PEER_STATUSES, as_py_tree

LEAVES = ["Act"] * 4 + ["Ask"] * 3 + ["AlwaysSuccess", "AlwaysFailure"]
CONTROLS = (*CHAINS, "Parallel", "IfThenElse", "WhileDoElse")
DECORATORS = (*MAPPINGS, "Repeat", "RetryUntilSuccessful", "Timeout", "Delay", *["RunOnce"] * 3)


def any_ports(dice, tag, children):
    time, rounds = dice.choice([0, 100, 250, 300]), dice.choice([-1, 0, 1, 2, 2, 3])
    counts = (dice.randint(-children - 2, children), dice.choice([-1, 0, 1, 1, children]))
    return {
        **{leaf: {"slot": dice.randrange(SLOTS)} for leaf in ("Act", "Ask")},
        **{timer: {"msec": time} for timer in ("Sleep", "Timeout")},
        "Delay": {"delay_msec": time},
        "Repeat": {"num_cycles": rounds},
        "RetryUntilSuccessful": {"num_attempts": rounds},
        "RunOnce": {"then_skip": dice.random() < 0.7},
        "Parallel": dict(zip(("success_count", "failure_count"), counts, strict=True)),
    }.get(tag, {})


def random_tree(dice, depth, leaves, controls, decorators):
    roll, tag, count = dice.random() * (1 if depth < 4 else 0.5), dice.choice(leaves), 0
    if depth and roll < 0.45:
        tag = dice.choice(controls)
        count = dice.randint(2, 3) if tag.endswith("Else") else dice.randint(1, 4)
    elif depth and roll < 0.8:
        tag, count = dice.choice(decorators), 1
    children = [random_tree(dice, depth - 1, leaves, controls, decorators) for _ in range(count)]
    for node in children[0].walk() if tag.endswith("Else") else ():
        if node.tag == "RunOnce":
            node.ports["then_skip"] = False  # a condition must not be skipped
    return Model(tag, *children, **any_ports(dice, tag, count))


def random_answers(dice):
    return dice.choices([FAILURE, SUCCESS, RUNNING], [2, 2, 1], k=SLOTS)


@pytest.mark.parametrize("traced", [False, True])
def test_random_trees_tick_the_same_leaves_as_the_model(traced):
    seen = Counter()
    for seed in range(traced * 200, traced * 200 + 200):
        dice, subtrees = random.Random(seed), {}
        model = random_tree(dice, 4, [*LEAVES, "Sleep"], CONTROLS, DECORATORS)
        stage = Stage(model.xml(subtrees), traced=traced, **subtrees)
        for step in range(30):
            moment = Moment(random_answers(dice), step * 100)
            status = model.tick(moment)
            assert stage.tick(*moment.answers) == (status, moment.ticked), (seed, step)
            seen[status] += 1
            if traced:
                bits = [(1 << moment.statuses.get(node, 4)) & 15 for node in model.walk()]
                assert (stage.script.forest.traces[1:] & 15).tolist() == bits, (seed, step)
            if dice.random() < 0.05:
                model.halt()
                halt(stage.puppet.tree)
    assert min(seen[status] for status in (FAILURE, SUCCESS, RUNNING)) > 600
    assert seen[SKIPPED] > 30


@pytest.mark.parametrize("extra", ["RunOnce", "Parallel"])
def test_random_trees_agree_with_py_trees(extra):
    """Its Parallel ticks every child before it decides, so there only the statuses compare."""
    controls = [*CHAINS[:4], *[extra] * (extra == "Parallel")]
    decorators = [*MAPPINGS, *[extra] * (extra == "RunOnce")]
    shared = {
        "RunOnce": {"then_skip": False},
        "Parallel": {"success_count": -1, "failure_count": 1},
    }
    for seed in range(100):
        dice, subtrees = random.Random(seed), {}
        model = random_tree(dice, 4, LEAVES, controls, decorators)
        for node in model.walk():
            node.ports = shared.get(node.tag, node.ports)
        stage, answers, ticked = Stage(model.xml(subtrees), **subtrees), [], []
        peer = as_py_tree(stage.tree.top, answers, ticked)
        for step in range(20):
            answers[:], ticked[:] = random_answers(dice), []
            status, slots = stage.tick(*answers)
            peer.tick_once()
            assert PEER_STATUSES[status] == peer.status, (seed, step)
            assert extra == "Parallel" or slots == ticked, (seed, step)
