"""The plan editor, as a user works it: in the signal lab, and in the city."""

import math

import pytest

from alien_city import Simulation
from alien_city.view.camera import Viewpoint

TOWN = """\
# Two lights on the high street.
map: |
  .H.|..|.H.
  ---L--L---
  .H.|....H.
settings: {number_of_cars: 0, number_of_pedestrians: 0}
"""
CYCLE = "[(' '.join(step.north), step.seconds) for step in activity.light.plan.steps]"
FIRST = [("stop", 5), ("wait", 3), ("go", 5), ("wait", 3), ("turn-left", 3)]


@pytest.fixture
def lab(user):
    user.opens("alien_city.ui.labs.signals:SignalLab")
    return user


@pytest.fixture
def town(user, tmp_path):
    (path := tmp_path / "town.yaml").write_text(TOWN)
    user.opens_city(path)
    user.run("shell.camera.viewpoint = view", view=Viewpoint(75, -60, 30, math.pi / 2, -0.6))
    user.waits_for("getattr(activity.rail.tools.get('Lights'), '_reading', None) is not None")
    user.clicks_at(user.on_screen(60, -20))
    user.sees("Junction 3,1")
    return path


def test_steps_are_added_chosen_moved_and_deleted_and_run_once_committed(lab):
    lab.clicks("Add Step")
    lab.clicks("Signal", nth=5)
    lab.clicks("only go")
    lab.clicks("Signal", nth=5)
    lab.clicks("also bicycle")
    lab.clicks("Switches")
    lab.fills("Seconds", "2,5", nth=5)
    lab.clicks("Move up", nth=5)
    lab.clicks("Delete", nth=1)
    lab.drags(lab.finds("step 1"), lab.finds("step 2"))
    assert lab.get(CYCLE) == FIRST
    lab.clicks("Commit Steps")
    assert lab.get(CYCLE) == [FIRST[2], FIRST[0], FIRST[3], ("go bicycle", 2.5), FIRST[4]]
    assert lab.get("activity.light.glowing") == ("go",)


def test_a_bad_duration_or_an_empty_cycle_is_explained_and_the_old_plan_keeps_running(lab):
    for typed, words in (
        ("0", "cannot last 0 s"),
        ("-2", "cannot last -2 s"),
        ("%s", "not a number"),
    ):
        lab.fills("Seconds", typed, nth=1)
        lab.clicks("Commit Steps")
        assert lab.sees(words) and lab.sees("Refused (step 2). The old plan keeps running.")
    for _ in FIRST:
        lab.clicks("Delete")
    lab.clicks("Commit Steps")
    assert lab.sees("The cycle is empty") and lab.get(CYCLE) == FIRST


def test_the_switches_darken_the_light_and_make_it_flash(lab):
    lab.clicks("Power")
    assert lab.get("activity.light.glowing") == ()
    lab.presses("p")
    lab.clicks("Night")
    seen = set()
    for _ in range(4):
        lab.frames(9)
        seen.add(lab.get("activity.light.glowing"))
    assert seen == {(), ("wait",)}


def test_an_unsafe_plan_is_explained_at_its_step(user, town):
    user.clicks("North")
    user.clicks("only go")
    user.clicks("Commit Steps")
    assert user.sees("`north: go` and `east: go` cross") and user.sees("Refused (step 1)")
    assert user.asks("sim.log") == ()


def test_a_plan_is_changed_for_one_junction_copied_and_saved_to_the_level(user, town):
    periods = "[light.plan.period for light in sim.lights]"
    offsets = user.asks("[light.offset for light in sim.lights]")
    user.fills("Seconds", "20", nth=1)
    user.clicks("Flash amber from 23 to 5 h")
    user.clicks("Commit Steps")
    assert user.asks(periods) == [55, 43]
    user.clicks("Copy to one")
    user.clicks("To 6,1")
    assert user.asks(periods) == [55, 55]
    assert "not been saved" in user.get("activity.unsaved_work()")
    town.write_text(TOWN + "name: Renamed meanwhile\n")
    user.clicks("Save to level")
    user.sees("Saved the lights")
    assert user.get("activity.unsaved_work()") is None
    saved = Simulation(town, start_hour=1)
    assert town.read_text().startswith(TOWN) and saved.level.name == "Renamed meanwhile"
    assert [(light.plan.period, light.control) for light in saved.lights] == [(55, "flashing")] * 2
    assert [light.offset for light in saved.lights] == pytest.approx(offsets, abs=0.05)


def test_a_plan_copied_to_all_outlives_a_reset_and_a_reload(user, town):
    user.fills("Seconds", "20", nth=1)
    user.clicks("Copy to all")
    user.run("activity.reset()")
    assert user.asks("{light.plan.period for light in sim.lights}") == {55}
    user.run(f"activity.reload(lambda: __import__('alien_city').Simulation({str(town)!r}, 7))")
    user.waits_for(
        "activity.stepper.ask(lambda sim: (sim.seed, sim.lights[6, 1].plan.period)).result()"
        " == (7, 55)"
    )
