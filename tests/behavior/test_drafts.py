"""Editing a tree, with no window."""

import random
from itertools import combinations

import pytest
from lxml import etree

from alien_city.behavior.drafts import LOOSE, Draft, Spot
from alien_city.behavior.files import TreeFile
from alien_city.behavior.node_models import palette_as_xml
from alien_city.behavior.nodes import STANDARD_NODES
from alien_city.behavior.reading import read_tree
from alien_city.errors import InputError
from alien_city.folders import MODELS
from alien_city.level.library import Library
from alien_city.sim.trees.grove import empty_groves
from alien_city.sim.trees.sources import on_disk
from alien_city.ui.trees.layout import Layout
from alien_city.ui.trees.open_tree import OpenTree

GROVES = empty_groves(Library.of(None), (), {})
CAR = (MODELS / "trees" / "car.xml").read_bytes()
HANDWRITTEN = """\
<?xml version="1.0" encoding="UTF-8"?>
<!-- Café -->
<root BTCPP_format="4">
    <include path="car.xml"/>

    <BehaviorTree ID="Main">
        <Sequence>
            <!-- above -->
            <Weave swing="1"/>
            <KeepInLane/>  <!-- beside -->
            <SubTree ID="Car"/>
        </Sequence>
    </BehaviorTree>
</root>
<!-- The end -->
"""


def opened(content=CAR, name="car.xml"):
    return OpenTree(GROVES["car"].with_trees([name], {name: content}), name)


def select(tree, label):
    tree.selected = next(key for key, box in tree.outline.boxes.items() if box.label == label)
    return tree


def labels(box):
    return [child.label for child in box.children]


def model(name):
    return GROVES["car"].palette.models[name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_written_back_as_it_was_typed(encoding):
    typed = HANDWRITTEN.replace("UTF-8", encoding.removesuffix("-sig")).replace("\n", "\r\n")
    assert Draft("a.xml", TreeFile("a.xml", typed.encode(encoding))).xml() == HANDWRITTEN.encode()


def test_comments_go_with_their_nodes_and_the_indents_are_the_files_own():
    tree = opened(HANDWRITTEN.encode(), "own.xml")
    select(tree, "Weave").shift(1)
    select(tree, "Weave").add(model("Inverter"))
    moved = """\
            <KeepInLane/>  <!-- beside -->
            <!-- above -->
            <Inverter>
                <Weave swing="1"/>
            </Inverter>
"""
    lines = HANDWRITTEN.splitlines(keepends=True)
    assert tree.draft.xml().decode() == "".join([*lines[:7], moved, *lines[10:]])


def test_an_included_tree_is_shown_but_cannot_be_changed_from_here():
    tree = opened(HANDWRITTEN.encode(), "own.xml")
    with pytest.raises(InputError, match=r"MakeWay is in car\.xml"):
        select(tree, "MakeWay").delete()


def test_a_fault_is_at_its_node_and_the_others_keep_their_counts():
    tree = opened()
    numbers = {tree.outline.boxes[key].label: number for key, number in tree.numbers.items()}
    select(tree, "IsDrunk").add(model("Sleep"))
    assert [(box.label, box.faults) for box in tree.outline.boxes.values() if box.faults] == [
        ("Sleep", ["Sleep needs msec: a whole number from 0 to 4294967295 ms."])
    ]
    assert tree.selected not in tree.numbers
    assert tree.numbers[select(tree, "Weave").selected] == numbers["Weave"]


def test_a_loose_node_is_left_out_until_it_is_connected():
    tree = opened()
    tree.add(model("Weave"))
    assert (tree.is_applied, [box.label for box in tree.outline.loose]) == (True, ["Weave"])
    loose, sober = tree.selected, select(tree, "sober").selection
    tree.selected = loose
    tree.move(Spot(sober.stamp))
    assert (labels(select(tree, "sober").selection)[-1], tree.outline.loose) == ("Weave", [])


def test_a_branch_made_a_subtree_runs_the_same_nodes():
    tree = opened()
    select(tree, "at the line").make_subtree()
    top = read_tree("car.xml", tree.outline.opener, tree.grove.palette).top
    was = [node.label for node in tree.running.top.walk()]
    was.insert(was.index("at the line"), "AtTheLine")
    assert [node.label for node in top.walk()] == was


@pytest.mark.parametrize("text", ["", "words", "<A/><B/>", "<A>", "<!DOCTYPE a><A/>", "<A>\0</A>"])
def test_what_is_not_a_node_cannot_be_pasted(text):
    tree = select(opened(), "sober")
    with pytest.raises(InputError, match="not one node"):
        tree.paste(text)
    assert not tree.draft.can_undo


def test_saving_describes_the_nodes_for_groot_and_keeps_what_was_described():
    own = '<SubTree ID="Car"><input_port name="gap" default="2"/></SubTree>'
    old = '<Condition ID="KeepDistance"><!-- note --><input_port name="gone"/></Condition>'
    bare = etree.fromstring(CAR)
    etree.strip_elements(bare, "TreeNodesModel")
    bare.append(etree.fromstring(f"<TreeNodesModel>{own}{old}</TreeNodesModel>"))
    tree = opened(etree.tostring(bare))
    tree.draft.describe_nodes(tree.grove.palette)
    entries = {each.get("ID"): each for each in etree.fromstring(tree.draft.xml())[-1]}
    used = {node.model.name for node in tree.running.top.walk()} - STANDARD_NODES.keys()
    assert entries.keys() == used | {"Car"}
    note, gap, _ = entries["KeepDistance"]
    assert (entries["KeepDistance"].tag, note.text) == ("Action", " note ")
    assert dict(gap.attrib) == {"name": "time_gap", "type": "double", "default": "1.2"}
    assert not tree.outline.faults


@pytest.mark.parametrize("path", sorted((MODELS / "trees").glob("*.xml")), ids=lambda p: p.name)
def test_each_shipped_tree_describes_its_nodes(path):
    """To bring one up to date, save it from the tree panel."""
    draft = Draft(path.name, TreeFile(path.name, path.read_bytes()))
    draft.describe_nodes(GROVES["pedestrian" if "pedestrian" in path.name else "car"].palette)
    assert draft.xml().decode() == path.read_text(encoding="utf-8")


def test_the_whole_palette_can_be_described():
    (entries,) = etree.fromstring(palette_as_xml(GROVES["car"].palette))
    assert {"Chance", "RandomChoice", "Weave"} < {entry.get("ID") for entry in entries}


def test_a_faulty_file_opens_so_that_it_can_be_mended(tmp_path):
    (tmp_path / "own.xml").write_text(HANDWRITTEN.replace("Weave", "Waeve"), encoding="utf-8")
    tree = OpenTree(GROVES["car"], *on_disk(tmp_path / "own.xml", GROVES["car"].opener))
    assert "Did you mean 'Weave'" in select(tree, "Waeve").selection.faults[0]
    tree.swap(model("Weave"))
    assert (tree.outline.faults, tree.running) == ([], None)


def edit_at_random(tree, dice):
    boxes = list(tree.outline.boxes.values())
    tree.selected = dice.choice([None, *(box.key for box in boxes)])
    holders = [box.stamp for box in boxes if box.takes_children]
    stamp = dice.choice([box.stamp for box in boxes if box.stamp] or [LOOSE])
    text = dice.choice(["1", "{key}", "", '<"&\n', "\x01"])
    dice.choice(
        [
            *[lambda: tree.add(dice.choice(tree.choices))] * 3,
            lambda: tree.wrap(model(dice.choice(["Sequence", "Inverter"]))),
            lambda: tree.swap(dice.choice(tree.choices)),
            lambda: tree.paste(tree.copy()),
            lambda: tree.move(Spot(dice.choice(holders or [LOOSE]))),
            lambda: stamp and tree.move(tree.draft.spot_of(stamp, dice.randrange(2))),
            lambda: tree.shift(dice.choice([-1, 1])),
            lambda: tree.delete(keeps_children=dice.random() < 0.7),
            lambda: tree.draft.set_port(stamp, dice.choice(["name", "msec"]), text),
            tree.duplicate,
            tree.disconnect,
            tree.make_subtree,
        ]
    )()


def state_of(tree):
    return tree.draft.xml(), [box.key for top in tree.outline.loose for box in top.walk()]


@pytest.mark.parametrize("seed", range(10))
def test_any_edits_can_be_undone_and_redone_and_are_laid_out_with_no_overlap(seed):
    dice = random.Random(seed)
    tree = opened() if seed % 3 else opened(HANDWRITTEN.encode(), "own.xml")
    states = [state_of(tree)]
    for _ in range(25):
        steps = len(tree.draft._steps.done)
        try:
            edit_at_random(tree, dice)
        except InputError:
            assert state_of(tree) == states[-1]
        states += [state_of(tree)] * (len(tree.draft._steps.done) - steps)
        outline = tree.outline
        stamps = [element.get("_draft") for element in tree.draft.root.iter("*")]
        assert len(set(stamps)) == len(stamps)
        assert b"_draft" not in outline.xml
        if not outline.faults:
            top = read_tree(tree.name, outline.opener, tree.grove.palette).top
            assert [outline.boxes[key].label for key in outline.keys] == [
                node.label for node in top.walk()
            ]
    sizes = {box: (dice.uniform(40, 200), dice.uniform(20, 70)) for box in outline.boxes.values()}
    for one, other in combinations(
        Layout(outline.tops + outline.loose, sizes.get).frames.values(), 2
    ):
        across = min(one.left + one.width - other.left, other.left + other.width - one.left)
        down = min(one.top + one.height - other.top, other.top + other.height - one.top)
        assert min(across, down) <= 0
    for state in states[-2::-1]:
        tree.draft.undo()
        assert state_of(tree) == state
    assert tree.is_saved
    for state in states[1:]:
        tree.draft.redo()
        assert state_of(tree) == state
