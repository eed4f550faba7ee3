"""Trees and Python leaves on the command line, and the tutorial."""

import json
import re
import runpy
from pathlib import Path

import numpy as np
import pytest

from alien_city import Simulation
from alien_city.behavior.nodes import ADDED_NODES, STANDARD_NODES
from alien_city.leaves import Cars, Pedestrians

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "python-leaves.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"<!-- file: (\S+) -->\n```\w+\n(.*?)```", PAGE, re.S))
RUBBERNECKERS = "--set pedestrian_trees=rubbernecker.xml"


@pytest.fixture
def tutorial(cli):
    cli("new --grid 2 -o town.yaml")
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def test_the_tutorials_pedestrians_stop_and_look_at_a_wreck_and_then_walk_on(tutorial):
    assert (FILES["stare.py"] + FILES["models/trees/rubbernecker.xml"]).count("\n") < 30
    shares = "50% pedestrian.xml + 50% rubbernecker.xml"
    sim = Simulation(
        "town.yaml", leaves="stare.py", pedestrian_trees=shares, number_of_pedestrians=200,
        chaos_chance=0,
    )  # fmt: skip
    sim.run(30)
    wreck = sim.cars[sim.crash_car(seconds=8)]
    sim.run(5)
    people, is_curious = sim.pedestrians, sim.trees.pedestrians.of_agents == "rubbernecker.xml"
    towards = complex(wreck.x, wreck.y) - (people.x + 1j * people.y)
    is_near = people.on_street & (abs(towards) < 25)
    stares = (people.speed < 0.05) & (np.cos(np.angle(towards) - people.heading) > 0.98)
    assert stares[is_near & is_curious].mean() > 0.6
    assert stares[is_near & ~is_curious].mean() < 0.2
    sim.run(8)
    assert sim.pedestrians.speed[stares].mean() > 0.5


def test_the_taxis_take_a_fare_on_every_other_trip(tutorial):
    leaves = [runpy.run_path("taxi.py")["choose_fare"]]
    sim = Simulation("town.yaml", leaves=leaves, car_trees="taxi.xml", number_of_cars=6)
    sim.run(300)
    begun = np.bincount(sim.events.car[sim.events.kind == "car_trip"], minlength=6) + 1
    assert sim.trees.cars.get("fares").sum() > 3
    assert sim.trees.cars.get("fares") == pytest.approx(begun // 2, abs=1)


@pytest.mark.parametrize(
    "line",
    [
        "check models/trees/rubbernecker.xml",
        f"run town.yaml --seconds 2 {RUBBERNECKERS}",
        f"render town.yaml --at 1 --size 64x48 --quality low -o shot.png {RUBBERNECKERS}",
    ],
    ids=lambda line: line.split()[0],
)
def test_a_command_runs_code_only_if_it_is_named(cli, tutorial, line):
    status, _, error = cli(line)
    assert status == 1
    assert re.search(r"rubbernecker\.xml, line \d+: .*no node StareAtWreck.*\n.*--leaves", error)
    assert cli(f"{line} --leaves stare.py").status == 0


def test_a_run_with_a_leaf_can_be_repeated(cli, tutorial):
    ran = cli(f"run town.yaml --seconds 5 {RUBBERNECKERS} --leaves stare.py --out out --json")
    assert "no node StareAtWreck" in cli("repeat out").err
    assert json.loads(cli("repeat out --leaves stare.py --json").out) == json.loads(ran.out)


def test_check_names_every_fault_with_its_line(cli):
    nodes = '<Weave/>\n<Fly/>\n<Script code="a:=1"/>\n<Weave _skipIf="a"/>'
    Path("a.xml").write_text(
        f"<root><BehaviorTree><Sequence>{nodes}</Sequence></BehaviorTree></root>"
    )
    status, _, error = cli("check a.xml")
    found = re.findall(r"a\.xml, line (\d): .*(Fly|Script|_skipIf)", error)
    assert (status, found) == (1, [("2", "Fly"), ("3", "Script"), ("4", "_skipIf")])


def test_the_reference_lists_a_python_leaf_with_its_ports(cli, tutorial):
    listed = cli("nodes pedestrian --leaves stare.py").out
    assert re.search(r"StareAtWreck +Stop and look.*\n +within: a number.*\(default 30\)", listed)
    assert 'ID="StareAtWreck"' in cli("nodes pedestrian --leaves stare.py --xml").out
    assert "StareAtWreck" not in cli("nodes car --leaves stare.py").out


def test_the_pages_name_every_node_port_and_column():
    trees = (DOCS / "tree-nodes.md").read_text(encoding="utf-8")
    for model in (STANDARD_NODES | ADDED_NODES).values():
        (row,) = (row for row in trees.splitlines() if re.match(rf"\| [^|]*`{model.name}`", row))
        assert [port.name for port in model.ports if f"`{port.name}`" not in row] == []
    members = {name for view in (Cars, Pedestrians) for name in dir(view) if name[0].islower()}
    assert [name for name in members if not re.search(rf"`{name}\b", PAGE)] == []
