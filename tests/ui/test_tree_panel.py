"""The tree panel, in a real window."""

import shutil
from pathlib import Path

import pytest

from alien_city.folders import LEVELS, MODELS

TOOL = "activity.rail.tool('Trees')"
TREE = f"{TOOL}.graph.tree"
LEAF = """
from alien_city.leaves import Cars, Entry, action

@action
def honk(cars: Cars, honks: Entry, limit: int = 5):
    '''Sound the horn.'''
    honks += 1
    assert (honks < limit).all(), "too loud"
"""


def open_panel(user, level="two-blocks", **settings):
    user.opens_city(level, seconds=20, number_of_cars=8, chaos_chance=0, **settings)
    user.advances(1)
    user.presses("t")
    user.sees("KeepInLane")


def running(user, tree="car.xml"):
    return user.asks(f"[node.label for node in sim.trees.cars.nodes({tree!r})]")


def children_of(user, label):
    boxes = f"{TREE}.outline.boxes.values()"
    return user.get(f"[c.label for box in {boxes} if box.label == {label!r} for c in box.children]")


def add(user, words):
    user.presses("Insert")
    user.types(words)
    user.presses("Return")


def test_a_paused_car_shows_its_way_through_and_a_breakpoint_flies_to_the_next(user):
    open_panel(user)
    user.presses("n")
    assert user.waits_for(f"{TOOL}._reading.statuses")[1] == "failure"  # it is in no accident
    assert user.sees("blackboard").startswith("Car ")
    user.clicks("StopAtRedLight", button=3)
    user.clicks("Pause when it starts running")
    user.run("activity.stepper.speed = float('inf'); activity.stepper.start()")
    row = int(user.sees("has reached StopAtRedLight").split()[1])
    user.frames(90)
    assert user.get("activity.stepper.is_running, tuple(activity.selected)") == (
        False,
        ("car", row),
    )
    number = running(user).index("StopAtRedLight")
    assert user.asks(f"sim.trees.cars.statuses({row})[{number}]") == "running"
    x, y = user.on_screen(*user.asks(f"float(sim.cars.x[{row}]), float(sim.cars.y[{row}])"))
    assert 100 < x < 500 and 420 < y < 650  # clear of the panels
    user.presses("F9", "F9", "t")
    user.waits_for("not activity.stepper.hooks")
    assert not user.asks("sim.trees.cars.grove.watched")


def test_an_edit_is_explained_applied_and_saved_beside_the_level(user, tmp_path):
    open_panel(user, shutil.copy(LEVELS / "two-blocks.yaml", tmp_path))
    user.clicks("KeepInLane")
    add(user, "sleep")
    user.clicks("Apply")
    user.sees("Not applied: Sleep needs msec")
    assert "Sleep" not in running(user)
    user.fills("msec", "60000")
    user.clicks("Apply")
    user.advances(5)
    assert user.asks("sim.trees.cars.counts()['running']")[running(user).index("Sleep")] > 0
    assert "unsaved" in user.get("activity.unsaved_work()")
    user.presses("ctrl+s")
    user.sees("Saved")
    line = "        <KeepInLane/>\n"
    saved = Path(tmp_path, "models", "trees", "car.xml")
    shipped = (MODELS / "trees" / "car.xml").read_text()
    assert saved.read_text() == shipped.replace(line, f'{line}        <Sleep msec="60000"/>\n')
    assert user.get("activity.unsaved_work()") is None
    saved.write_text(shipped)
    user.sees("Applied car.xml")
    assert "Sleep" not in running(user)
    user.waits_for(f"b'Sleep' not in {TREE}.outline.xml")
    saved.write_text(broken := shipped.replace("<Weave/>", "<Waeve/>"))
    user.sees("no node Waeve")
    user.presses("ctrl+s")
    user.sees("has been changed by another program")
    user.clicks("Cancel")
    assert saved.read_text() == broken


def test_nodes_are_dragged_linked_copied_and_deleted(user):
    open_panel(user)
    user.drags(user.finds("Weave"), user.finds("IsInAccident", at=(0.5, 0.8)))
    assert children_of(user, "accident") == ["IsInAccident", "Weave", "StandStill", "CarryOn"]
    user.drags(user.finds("drunk", at=(0.95, 0.5)), user.finds("Weave"))
    assert children_of(user, "drunk")[-1] == "Weave"
    user.presses("alt+Up", "ctrl+c")
    user.clicks("accident")
    user.presses("ctrl+v")
    user.clicks("CarryOn")
    user.presses("Delete")
    assert children_of(user, "drunk")[-2:] == ["Weave", "SoberUpInTime"]
    assert children_of(user, "accident") == ["IsInAccident", "StandStill", "Weave"]
    user.presses(*["ctrl+z"] * 5)
    assert user.get(f"{TREE}.is_applied, {TREE}.draft.can_undo") == (True, False)


def test_another_tree_is_chosen_and_given_to_a_share(user):
    open_panel(user)
    user.clicks("Tree")
    user.clicks("reckless.xml: 0 cars")
    user.sees("patience")
    user.clicks("More")
    user.clicks("25% of the cars")
    assert user.asks("int(sum(sim.trees.cars.of_agents == 'reckless.xml'))") == 2
    user.presses("m")
    user.sees("WalkToDestination")


def test_saving_under_another_name_makes_a_second_tree_for_shares(user, tmp_path):
    open_panel(user, shutil.copy(LEVELS / "two-blocks.yaml", tmp_path))
    user.clicks("StopAtRedLight")
    user.presses("Insert", "x", "Escape", "Delete")  # one Esc closes the palette
    user.clicks("More")
    user.clicks("Save as")
    user.fills("File name", "runner")
    user.sees("No car has this tree")
    assert (tmp_path / "models" / "trees" / "runner.xml").is_file()
    assert user.get(f"{TREE}.name, activity.unsaved_work()") == ("runner.xml", None)
    user.waits_for("any('runner.xml' in shelf for shelf in activity.level.library.own.values())")
    user.presses("1")
    user.fills("Car trees", "75% car.xml + 25% runner.xml")
    assert user.asks("int(sum(sim.trees.cars.of_agents == 'runner.xml'))") == 2
    assert set(running(user)) - set(running(user, "runner.xml")) == {"StopAtRedLight"}
    user.asks(f"sim.save({str(tmp_path / 'run.npz')!r})")
    user.run("before = activity")
    user.presses("ctrl+o")
    user.fills("File name", str(tmp_path / "run"))
    user.waits_for("activity is not before")
    assert user.asks("int(sum(sim.trees.cars.of_agents == 'runner.xml'))") == 2


@pytest.fixture
def horn(tmp_path):
    (tmp_path / "horn.py").write_text(LEAF)
    return tmp_path / "horn.py"


def test_a_python_leaf_is_in_the_palette_and_its_exception_pauses_the_city(user, horn):
    open_panel(user, leaves=horn)
    user.clicks("KeepInLane")
    add(user, "horn")
    user.presses("ctrl+Return", "n")
    user.run("activity.stepper.speed = float('inf'); activity.stepper.start()")
    assert "horn.py, line 8: AssertionError: too loud" in user.sees("The leaf Honk failed")
    assert not user.get("activity.stepper.is_running")
    assert user.finds("Dismiss")[1] < 60  # in the top row, where it hides no panel
    user.sees("honks")
