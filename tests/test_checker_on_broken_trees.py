"""The checker catches real runs in which one rule has been taken out of a tree."""

import pytest
from lxml import etree

from alien_city import Simulation
from alien_city.folders import LEVELS, MODELS
from tools.checker import Checker

LONGEST_RUN_S = 300


def downtown_without(folder, tree, leaf):
    rules = etree.parse(MODELS / "trees" / tree)
    assert rules.findall(f".//{leaf}")
    etree.strip_elements(rules, leaf)
    (folder / "models" / "trees").mkdir(parents=True)
    rules.write(folder / "models" / "trees" / tree)
    (folder / "level.yaml").write_bytes((LEVELS / "downtown.yaml").read_bytes())
    return folder / "level.yaml"


def busy_checker(level):
    return Checker(Simulation(level, chaos_chance=0, number_of_cars=40, number_of_pedestrians=120))


def test_with_every_rule_it_finds_nothing_and_counts_the_same_trips():
    checker = busy_checker("downtown")
    checker.run(LONGEST_RUN_S)
    assert checker.faults == []
    assert checker.car_trips == checker.sim.summary()["car_trips"] > 20


@pytest.mark.parametrize(
    ("tree", "leaf", "kind"),
    [
        ("car.xml", "StopAtRedLight", "red light"),
        ("car.xml", "StopAtStopSign", "stop sign"),
        ("car.xml", "KeepDistance", "accident"),
        ("car.xml", "GiveWayToCars", "hard braking"),
        ("car.xml", "GiveWayToCars", "rest on crosswalk"),
        ("car.xml", "DriveToDestination", "stuck"),
        ("pedestrian.xml", "KeepToSidewalk", "jaywalking"),
        ("pedestrian.xml", "WaitForWalkSignal", "walked on red"),
        ("pedestrian.xml", "StepAroundOthers", "pedestrians merged"),
    ],
)
def test_a_missing_rule_is_caught(tmp_path, tree, leaf, kind):
    checker = busy_checker(downtown_without(tmp_path, tree, leaf))
    while kind not in checker.fault_counts and checker.sim.time < LONGEST_RUN_S:
        checker.run(5)
    assert kind in checker.fault_counts
