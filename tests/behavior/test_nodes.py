"""Node by node, as BehaviorTree.CPP's documentation describes them. A step is 100 ms."""

import time
from collections import Counter

import pytest

from alien_city.behavior.decorators import LOOP_ALLOWANCE
from alien_city.behavior.status import FAILURE, RUNNING, SKIPPED, SUCCESS
from alien_city.behavior.ticking import halt
from tools.puppets import Stage, tick_all

STATUSES = {"F": FAILURE, "S": SUCCESS, "R": RUNNING, "-": SKIPPED}


def node(opening, children):
    """With so many actions in it, or with this XML."""
    if isinstance(children, int):
        children = "".join(f'<Act slot="{slot}"/>' for slot in range(children))
    return f"<{opening}>{children}</{opening.split()[0]}>"


ONCE = node("RunOnce", 1)
TWO_STEPS = node("Sequence", '<Act slot="1"/><Act slot="2"/>')

# Each tick is written as: the actions' answers, the actions that are ticked, and the result.
STORIES = {
    "Sequence restarts after a failure": (node("Sequence", 3), "SFS 01 F, SSS 012 S"),
    "Sequence resumes at a running child": (node("Sequence", 3), "SRS 01 R, FSS 12 S, FSS 0 F"),
    "ReactiveSequence restarts always": (node("ReactiveSequence", 2), "SR 01 R, SR 01 R, FR 0 F"),
    "SequenceWithMemory resumes after either": (
        node("SequenceWithMemory", 3),
        "SFS 01 F, FRS 1 R, FSS 12 S, SSS 012 S",
    ),
    "SequenceWithMemory remembers a halt": (node("SequenceWithMemory", 2), "SR 01 R, halt, FS 1 S"),
    "Sequence forgets at a halt": (node("Sequence", 2), "SR 01 R, halt, FS 0 F"),
    "Fallback resumes at a running child": (node("Fallback", 3), "FRS 01 R, SFS 12 S, FFF 012 F"),
    "ReactiveFallback restarts always": (node("ReactiveFallback", 2), "FR 01 R, SR 0 S"),
    "ReactiveFallback halts the branch that it leaves": (
        node("ReactiveFallback", f'<Act slot="0"/>{TWO_STEPS}'),
        "FSR 012 R, FSR 02 R, RSR 0 R, FSR 012 R",
    ),
    "Parallel ticks only unfinished children": (
        node("Parallel", 3),
        "SRR 012 R, FRS 12 R, FSF 1 S, SSS 012 S",
    ),
    "Parallel fails at its first failure": (node("Parallel", 3), "RFS 01 F"),
    "Parallel succeeds at its count": (node('Parallel success_count="2"', 3), "SRR 012 R, FSR 1 S"),
    "Parallel fails once it cannot succeed": (
        node('Parallel success_count="2" failure_count="3"', 3),
        "FRR 012 R, SFR 1 F",
    ),
    "Parallel halts its children when it ends": (
        node('Parallel success_count="1"', f'{TWO_STEPS}<Act slot="0"/>'),
        "RSR 120 R, SSR 20 S, RSR 120 R",
    ),
    "IfThenElse asks once": (node("IfThenElse", 3), "RSS 0 R, SRS 01 R, FFS 1 F, FFS 02 S"),
    "IfThenElse with no else fails": (node("IfThenElse", 2), "FS 0 F"),
    "WhileDoElse asks always": (node("WhileDoElse", 3), "SRR 01 R, FRR 02 R, SSR 01 S"),
    "WhileDoElse halts the other branch": (
        node("WhileDoElse", f'<Act slot="0"/>{TWO_STEPS}<Act slot="3"/>'),
        "SSRR 012 R, RSRR 0 R, SSRR 02 R, FSRR 03 R, SSRR 012 R",
    ),
    "Inverter": (node("Inverter", 1), "S 0 F, F 0 S, R 0 R"),
    "ForceSuccess": (node("ForceSuccess", 1), "S 0 S, F 0 S, R 0 R"),
    "ForceFailure": (node("ForceFailure", 1), "S 0 F, F 0 F, R 0 R"),
    "Repeat within one tick": (node('Repeat num_cycles="3"', 1), "S 000 S, F 0 F, R 0 R, S 000 S"),
    "Repeat for ever": (node('Repeat num_cycles="-1"', 1), "S 0 R, S 0 R, F 0 F"),
    "Repeat keeps count while its child runs": (
        node('Repeat num_cycles="2"', node("Sequence", '<Sleep msec="100"/><Act slot="0"/>')),
        "S . R, S 0 R, S 0 S",
    ),
    "RetryUntilSuccessful": (node('RetryUntilSuccessful num_attempts="3"', 1), "F 000 F, S 0 S"),
    "KeepRunningUntilFailure": (node("KeepRunningUntilFailure", 1), "S 0 R, R 0 R, F 0 F"),
    "Timeout": (node('Timeout msec="200"', 1), "R 0 R, R 0 R, S . F, R 0 R, S 0 S"),
    "Timeout of 0 has no limit": (node('Timeout msec="0"', 1), "R 0 R, R 0 R, S 0 S"),
    "Delay": (node('Delay delay_msec="200"', 1), "S . R, S . R, R 0 R, F 0 F, S . R"),
    "Delay starts over at a halt": (node('Delay delay_msec="100"', 1), "S . R, halt, S . R, S 0 S"),
    "RunOnce is skipped afterwards": (ONCE, "R 0 R, F 0 F, S . -, halt, S . -"),
    "RunOnce may repeat its result": (node('RunOnce then_skip="false"', 1), "F 0 F, S . F"),
    "a Sequence passes over a skipped child": (
        node("Sequence", f'{ONCE}<Act slot="1"/>'),
        "FS 0 F, FS 1 S",
    ),
    "a Fallback passes over a skipped child": (
        node("Fallback", f'{ONCE}<Act slot="1"/>'),
        "SF 0 S, SF 1 F",
    ),
    "a Sequence of skipped children is skipped": (node("Sequence", ONCE), "S 0 S, S . -"),
    "Sleep": ('<Sleep msec="200"/>', "S . R, S . R, S . S, S . R"),
    "Sleep of 0": ('<Sleep msec="0"/>', "S . S"),
    "AlwaysSuccess": ("<AlwaysSuccess/>", "F . S"),
    "AlwaysFailure": ("<AlwaysFailure/>", "S . F"),
}


@pytest.mark.parametrize("story", STORIES)
def test_node(story):
    xml, ticks = STORIES[story]
    stage = Stage(xml)
    for tick in ticks.split(", "):
        if tick == "halt":
            halt(stage.puppet.tree)
            continue
        answers, slots, result = tick.split()
        expected = STATUSES[result], list(map(int, slots.strip(".")))
        assert stage.tick(*map(STATUSES.get, answers)) == expected, tick


@pytest.mark.parametrize("first_step", [0, 7, 863_999])
def test_a_sleep_of_300_ms_lasts_three_steps_at_any_time_of_day(first_step):
    stage = Stage('<Sleep msec="300"/>')
    stage.script.clock.step, stage.script.clock.now = first_step, first_step * 0.1
    assert [stage.tick()[0] for _ in range(5)] == [RUNNING, RUNNING, RUNNING, SUCCESS, RUNNING]


def test_each_call_of_a_subtree_has_its_own_state():
    stage = Stage(node("Sequence", '<SubTree ID="Nap"/><Nap/>'), Nap='<Sleep msec="100"/>')
    assert [stage.tick()[0] for _ in range(3)] == [RUNNING, RUNNING, SUCCESS]


def test_a_long_loop_goes_on_in_later_ticks_and_loses_no_round():
    stage, ticks = Stage(node('Repeat num_cycles="50"', node('Repeat num_cycles="50"', 1))), []
    while not ticks or ticks[-1][0] == RUNNING:
        ticks.append(stage.tick(SUCCESS))
    assert ticks[-1][0] == SUCCESS
    assert sum(len(slots) for _, slots in ticks) == 2500
    assert max(len(slots) for _, slots in ticks) <= LOOP_ALLOWANCE + 1


@pytest.mark.parametrize("rounds", [-1, 2**31 - 1])
def test_no_nest_of_loops_hangs_a_tick(rounds):
    xml = "<AlwaysSuccess/>"
    for _ in range(98):
        xml = node(f'Repeat num_cycles="{rounds}"', xml)
    stage = Stage(xml)
    stage.tick()
    started = time.process_time()
    assert [stage.tick()[0] for _ in range(100)] == [RUNNING] * 100
    assert time.process_time() - started < 0.5


def put(key, value):
    return f'<SetBlackboard output_key="{key}" value="{value}"/>'


@pytest.mark.parametrize(
    ("xml", "speed"),
    [
        ("<SetSpeed/>", 1.5),
        ('<SetSpeed gear="3"/>', 4.5),
        ('<Action ID="SetSpeed" name="Hurry" gear="2" speed=" 2.5 "/>', 5),
        (put("pace", 2) + put("{gear}", "{pace}") + '<SetSpeed speed="{pace}" gear="{=}"/>', 4),
        (put("pace", 50) + '<SetSpeed speed="{pace}"/>', 9),
    ],
)
def test_ports_reach_the_leaf_and_keep_to_their_limits(xml, speed):
    stage = Stage(node("Sequence", xml))
    stage.tick()
    assert stage.puppet.speed == speed


@pytest.mark.parametrize(
    ("xml", "slots"),
    [
        (put("n", 4) + node('Repeat num_cycles="{n}"', 1), [0] * 4),
        (put("n", 2) + node('Parallel success_count="{n}"', 3), [0, 1]),
        (put("n", -2) + node('Parallel success_count="{n}"', 4), [0, 1, 2]),
        (put("n", 2) + '<IsLess value="{n}" limit="3"/><Act slot="7"/>', [7]),
        (put("n", 3) + '<IsLess value="{n}" limit="3"/><Act slot="7"/>', []),
        (put("n", 100) + '<Sleep msec="{n}"/><Act slot="7"/>', []),
    ],
)
def test_standard_nodes_read_the_blackboard(xml, slots):
    assert Stage(node("Sequence", xml)).tick(*[SUCCESS] * 8)[1] == slots


COUNT = '<AddToBlackboard output_key="{}"/>'.format
MODEL = node("TreeNodesModel", node('SubTree ID="{}"', '<input_port name="n" default="{}"/>'))


@pytest.mark.parametrize(
    ("call", "key", "model", "blackboard"),
    [
        ("", "n", "", {"n": 5, "Part/n": 1}),
        ('count="{n}"', "count", "", {"n": 6}),
        ('n="{=}"', "n", "", {"n": 6}),
        ('n="10"', "n", "", {"n": 5, "Part/n": 11}),
        ('_autoremap="true"', "n", "", {"n": 6}),
        ('_autoremap="true" n="10"', "n", "", {"n": 5, "Part/n": 11}),
        ('_autoremap="true"', "_n", "", {"n": 5, "Part/_n": 1}),
        ("", "@n", "", {"n": 6}),
        ("", "n", MODEL.format("Part", 20), {"n": 5, "Part/n": 21}),
        ("", "n", MODEL.format("Part", "{n}"), {"n": 6}),
    ],
)
def test_a_subtree_shares_only_the_keys_that_are_remapped(call, key, model, blackboard):
    main = node("Sequence", f'{put("n", 5)}<SubTree ID="Part" {call}/>')
    stage = Stage(main, more=model, Part=COUNT(key))
    stage.tick()
    assert stage.blackboard() == blackboard


def test_the_main_trees_own_defaults_start_its_blackboard():
    stage = Stage('<SetSpeed speed="{n}"/>', more=MODEL.format("Main", 7))
    stage.tick()
    assert stage.puppet.speed == 7


def test_a_random_choice_follows_its_weights_and_stays_with_a_running_child():
    stage = Stage(node('RandomChoice weights="3;0;1;0"', 4))
    chosen = Counter(stage.tick(*[SUCCESS] * 4)[1][0] for _ in range(2000))
    assert chosen.keys() == {0, 2}
    assert chosen[0] / 2000 == pytest.approx(0.75, abs=0.03)
    assert len({stage.tick(*[RUNNING] * 4)[1][0] for _ in range(50)}) == 1


@pytest.mark.parametrize("probability", [0, 0.2, 1])
def test_each_agent_draws_its_own_chances_and_numbers(probability):
    xml = f'<SetRandom low="2" high="4" output_key="n"/><Chance probability="{probability}"/>'
    stage = Stage(node("Sequence", xml), count=4000)
    stage.tick()
    assert stage.script.puppets["status"].mean() == pytest.approx(probability, rel=0.1)
    numbers = stage.script.memory.reshape(4000, -1)[:, stage.layout.keys["n"].number]
    assert 2 <= numbers.min() < 2.01 < 3.99 < numbers.max() < 4


def test_another_tree_compiles_no_kernel():
    Stage("<SetSpeed/>").tick()
    Stage(node("Parallel", 2), traced=True).tick()
    assert len(tick_all.signatures) == 1
