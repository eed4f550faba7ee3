"""Trees as people save them, and the message for each that cannot run."""

import time
from typing import Annotated

import pytest

from alien_city.behavior.compiling import compile_trees
from alien_city.behavior.leaves import LeafSet, Port
from alien_city.behavior.nodes import Palette
from alien_city.behavior.reading import read_tree
from alien_city.behavior.status import SUCCESS
from alien_city.errors import InputError
from alien_city.level.library import Library
from alien_city.sim.trees.sources import in_library, on_disk

LEAVES = LeafSet("car")


@LEAVES.action
def keep_distance(world, car, time_gap: Annotated[float, Port(0.5, 3, "s")] = 1.0):
    """Stay behind the car ahead."""
    return SUCCESS


def tree(name, body):
    return f'<BehaviorTree ID="{name}">\n{body}\n</BehaviorTree>'


def document(*trees, main="Main"):
    return f'<root BTCPP_format="4" main_tree_to_execute="{main}">\n{"".join(trees)}</root>'


def read_file(path):
    tree = read_tree(*on_disk(path, in_library(Library.of(None))), Palette(LEAVES))
    compile_trees([tree])
    return tree.top


@pytest.fixture
def read(tmp_path):
    def read(content, others=()):
        for name, text in {"car.xml": content, **dict(others)}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_file(tmp_path / "car.xml")

    return read


GROOT_FILE = """<?xml version="1.0"?>
<root BTCPP_format="4">
  <BehaviorTree ID="Main" _description="A car">
    <!-- One rule -->
    <Control ID="Sequence" name="Café">
      <KeepDistance time_gap="2"/>
    </Control>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="KeepDistance"><input_port name="time_gap">Seconds</input_port></Action>
  </TreeNodesModel>
</root>
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "  \n"])
def test_a_file_from_groot_reads_the_same_however_it_was_saved(read, encoding, line_end):
    top = read(GROOT_FILE.replace("\n", line_end).encode(encoding))
    (leaf,) = top.children
    assert (top.label, leaf.label, leaf.place.line) == ("Café", "KeepDistance", 6)
    assert leaf.ports == {"time_gap": 2}
    assert leaf.model.description == "Stay behind the car ahead."


def test_the_main_tree_need_not_be_the_first(read):
    top = read(document(tree("Other", "<AlwaysFailure/>"), tree("Main", "<KeepDistance/>")))
    assert top.label == "KeepDistance"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("<KeepDistanse/>", "a car's tree has no node KeepDistanse. Did you mean .KeepDistance"),
        ('<Action ID="keep_distance"/>', "Did you mean .KeepDistance"),
        ("<sequence><KeepDistance/></sequence>", "Did you mean .Sequence"),
        ("<Fly/>", "no node Fly.\nFor a Python leaf, name its file with --leaves"),
        ("<Action/>", "needs an ID"),
        ('<KeepDistance timegap="1"/>', "no port timegap. Did you mean .time_gap"),
        ('<KeepDistance time_gap="9"/>', "a number from 0.5 to 3 s, or a .key., not '9'"),
        ('<KeepDistance time_gap="1,5"/>', "not '1,5'"),
        ('<KeepDistance time_gap="nan"/>', "not 'nan'"),
        ('<KeepDistance time_gap="{gap}"/>', "nothing sets {gap}"),
        ('<KeepDistance time_gap="{a b}"/>', "not '{a b}'"),
        ('<SetBlackboard value="fast" output_key="gear"/>', "must be a number"),
        ('<SetBlackboard value="1"/>', "needs output_key: a blackboard key"),
        ('<RunOnce then_skip="maybe"><KeepDistance/></RunOnce>', "must be true or false"),
        ('<Parallel success_count="2"><KeepDistance/></Parallel>', "is 2, but it has 1 nodes"),
        ('<RandomChoice weights="1;2"><KeepDistance/></RandomChoice>', "2 weights for 1 nodes"),
        ('<RandomChoice weights="0"><KeepDistance/></RandomChoice>', "a weight for each child"),
        ("<IfThenElse><KeepDistance/></IfThenElse>", "2 or 3 nodes, not 1"),
        (
            "<WhileDoElse><RunOnce><KeepDistance/></RunOnce><KeepDistance/></WhileDoElse>",
            "may be skipped",
        ),
        ('<KeepDistance _skipIf="true"/>', "pre- and postconditions are not supported"),
        ("<KeepDistance><AlwaysSuccess/></KeepDistance>", "cannot hold other nodes"),
        ("<Sleep/>", "Sleep needs msec"),
        ('<Sleep msec="0.5"/>', "must be a whole number"),
        ('<Sleep msec="-1"/>', "not '-1'"),
        ("<ParallelAll><KeepDistance/></ParallelAll>", "ParallelAll is not supported"),
        ('<Script code="gap:=1"/>', "Script is not supported"),
        ("<Sequence><!-- <KeepDistance/> --></Sequence>", "Sequence is empty. Put a node in it"),
        ("<Inverter/>", "Inverter is empty"),
        ("<Inverter><KeepDistance/><KeepDistance/></Inverter>", "holds one node, not 2"),
        ("<Sequence>KeepDistance/><AlwaysSuccess/></Sequence>", "stray text, 'KeepDistance/>'"),
        ('<SubTree ID="Mian"/>', 'no tree has the ID "Mian". Did you mean .Main'),
        ('<SubTree ID="Main"/>', "cannot call itself: Main > Main"),
        ("<Sequence></Fallback>", "not valid XML"),
    ],
)
def test_a_bad_node_is_named_with_its_file_and_line(read, body, message):
    with pytest.raises(InputError, match=rf"car\.xml, line 3: .*{message}"):
        read(document(tree("Main", body)))


GOOD = tree("Main", "<KeepDistance/>")
CALLS_MAIN = tree("Other", '<SubTree ID="Main"/>')


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not valid XML"),
        (GOOD, "a tree starts with <root"),
        (document(), "there is no tree"),
        (document(GOOD, main="main"), "Did you mean .Main"),
        (document(GOOD).replace('"4"', '"3"'), "Only format 4"),
        (document(GOOD, GOOD), 'line 2 of car.xml has a tree with ID "Main" too'),
        (document(GOOD, '<include path="other.xml"/>'), "cannot include 'other.xml'"),
        (document(GOOD, '<include path="car.xml"/>'), "include itself: car.xml > car.xml"),
        (document(GOOD, '<include path="../car.xml"/>'), "outside the folder"),
        (document(GOOD, '<include path="/car.xml"/>'), "outside the folder"),
        (document(GOOD, '<include ros_pkg="nav" path="a.xml"/>'), "no attribute ros_pkg"),
        (document(GOOD, "<include/>"), "needs a file"),
        (
            document(tree("Main", '<SubTree ID="Other" gap="2"/>'), GOOD.replace("Main", "Other")),
            "Other does not use a key gap",
        ),
        (document(GOOD, "<KeepDistance/>"), "cannot stand directly in <root>"),
        (document(GOOD, tree("Unused", "<Fly/>")), "no node Fly"),
        (document(tree("Main", '<SubTree ID="Other"/>'), CALLS_MAIN), "Main > Other > Main"),
        (f"<root>{GOOD}{GOOD.replace('Main', 'Other')}</root>", "Set main_tree_to_execute"),
        ("<!DOCTYPE root>" + document(GOOD), "DTDs and entities"),
        ('<!DOCTYPE root SYSTEM "rules.dtd">' + document(GOOD), "DTDs and entities"),
        ('<!DOCTYPE root [<!ENTITY rest SYSTEM "rest.xml">]>' + document("&rest;"), "DTDs and"),
    ],
)
def test_a_bad_file_is_explained(read, content, message):
    with pytest.raises(InputError, match=rf"car\.xml, line \d+: .*{message}"):
        read(content)


def test_a_missing_file_is_explained(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*gone\.xml"):
        read_file(tmp_path / "gone.xml")


def test_every_fault_is_named_with_its_own_file_and_line(read):
    main = tree("Main", '<Patrol _while="awake">\n<Fly/>\n<Script code="a:=1"/>\n<Part/></Patrol>')
    part = f"<root>{tree('Part', '<Swim/>')}</root>"
    with pytest.raises(InputError) as raised:
        read(document(main, '<include path="parts/part.xml"/>'), {"parts/part.xml": part})
    found = [(fault.place.name, fault.place.line, fault.message) for fault in raised.value.faults]
    expected = [(3, "_while"), (3, "Patrol"), (4, "Fly"), (5, "Script"), (2, "Swim")]
    assert [name for name, _, _ in found] == [*["car.xml"] * 4, "parts/part.xml"]
    for (_, line, message), (wanted_line, word) in zip(found, expected, strict=True):
        assert (line, word in message) == (wanted_line, True)


def test_includes_are_found_from_the_file_that_names_them_and_read_once(read):
    top = read(
        f'<root><include path="parts/a.xml"/><include path="b.xml"/>{tree("Main", "<A/>")}</root>',
        {
            "parts/a.xml": f'<root><include path="../b.xml"/>{tree("A", "<B/>")}</root>',
            "b.xml": f"<root>{tree('B', '<KeepDistance/>')}</root>",
        },
    )
    assert [node.label for node in top.walk()] == ["A", "B", "KeepDistance"]


def test_a_cycle_of_includes_is_refused(read):
    other = '<root><include path="car.xml"/></root>'
    with pytest.raises(InputError, match=r"b\.xml, line 1: .*car.xml > b.xml > car.xml"):
        read(document(GOOD, '<include path="b.xml"/>'), {"b.xml": other})


def test_the_main_tree_is_the_only_one_that_no_other_calls(read):
    assert read(f"<root>{GOOD}{CALLS_MAIN}</root>").model.name == "SubTree"


def test_a_node_that_only_the_model_describes_needs_its_code(read):
    model = '<TreeNodesModel><Action ID="Hail"/></TreeNodesModel>'
    with pytest.raises(InputError, match=r"only describes it\.\n.*--leaves"):
        read(document(tree("Main", "<Hail/>"), model))


def test_a_port_that_groot_left_blank_has_its_default(read):
    assert read(document(tree("Main", '<KeepDistance time_gap=""/>'))).ports == {"time_gap": 1}


def chain(trees, calls, order):
    """Each tree calls the next one `calls` times."""
    bodies = [
        "<Sequence>" + f'<SubTree ID="T{index + 1}"/>' * calls + "</Sequence>"
        for index in range(trees)
    ]
    named = [tree(f"T{index}", body) for index, body in enumerate([*bodies, "<KeepDistance/>"])]
    return document(*named[::order], main="T0")


def many(node, count):
    return document(tree("Main", f"<Sequence>{node * count}</Sequence>"))


def nested(levels):
    return document(
        tree("Main", "<Inverter>" * levels + "<KeepDistance/>" + "</Inverter>" * levels)
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (chain(30, calls=9, order=1), "over 10,000 nodes"),
        (chain(3000, calls=1, order=1), "over 100 levels deep"),
        (chain(3000, calls=1, order=-1), "over 100 levels deep"),
        (nested(100), "over 100 levels deep"),
        (nested(20_000), "depth"),
        (document(GOOD) + " " * 1_000_000, "at most 1,000,000 bytes"),
        (many("<Fly/>", 9000), "stopped after 200 faults"),
        (many("<KeepDistance/>", 60_000), "over 10,000 nodes"),
        (many('<Sleep msec="1"/>', 1001), "over 1,000 keys, timers and counters"),
    ],
    ids=[
        "multiplying",
        "chain",
        "chain backwards",
        "deep",
        "very deep",
        "large",
        "all wrong",
        "wide",
        "forgetful",
    ],
)
def test_an_absurd_tree_is_refused_within_a_second(read, content, message):
    started = time.process_time()
    with pytest.raises(InputError, match=message):
        read(content)
    assert time.process_time() - started < 1


def test_a_tree_at_the_depth_limit_is_read(read):
    assert read(nested(99)).height == 100


def test_a_leaf_cannot_take_a_name_that_is_in_use():
    def sleep(world, car):
        return SUCCESS

    leaves = LeafSet("car")
    leaves.action(sleep)
    with pytest.raises(InputError, match="already has a node called Sleep"):
        Palette(leaves)


def test_a_port_needs_a_type():
    def brake(world, car, force=1.0):
        return SUCCESS

    with pytest.raises(TypeError, match="annotate force"):
        LeafSet("car").action(brake)
