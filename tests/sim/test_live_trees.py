"""Trees in shares, and changing and watching them while the city runs."""

import json
import shutil

import numpy as np
import pytest
from numba.core.event import install_recorder

from alien_city import InputError, Simulation
from alien_city.folders import LEVELS, MODELS
from alien_city.history import History
from tools.scenes.insides import run_digest

MIXED = "90% car.xml + 10% reckless.xml"
CAR = (MODELS / "trees" / "car.xml").read_text()
SLOW = CAR.replace("<DriveToDestination/>", '<DriveToDestination speed_share="0.25"/>')


def over_car(nodes):
    """A tree that ticks these nodes, and then the shipped one."""
    main = f'<ReactiveSequence>{nodes}<SubTree ID="Car"/></ReactiveSequence>'
    return f'<root><include path="car.xml"/><BehaviorTree ID="Main">{main}</BehaviorTree></root>'


COUNTING = over_car(
    '<AddToBlackboard output_key="ticks"/>'
    "<RandomChoice><AlwaysSuccess/><KeepInLane/></RandomChoice>"
)


@pytest.fixture(scope="module")
def town():
    return Simulation("two-blocks")


@pytest.fixture
def sim(town):
    """Reset keeps edits, so the log goes first."""
    town._run.log.clear()
    town.trees.cars.watch()
    town.reset(seed=1, number_of_cars=10, number_of_pedestrians=5, chaos_chance=0, car_trees="")
    return town


@pytest.fixture
def level(tmp_path):
    (tmp_path / "models" / "trees" / "parts").mkdir(parents=True)
    return shutil.copy(LEVELS / "two-blocks.yaml", tmp_path)


def reckless(sim):
    return np.flatnonzero(sim.trees.cars.of_agents == "reckless.xml")


@pytest.mark.parametrize(
    "shares", [MIXED, "90 % car.xml, 10%reckless.xml", {"car.xml": 90, "reckless.xml": "10%"}]
)
def test_shares_are_exact_however_they_are_written(sim, shares):
    sim.reset(car_trees=shares, number_of_cars=300)
    assert sim.settings.car_trees == MIXED
    assert (len(reckless(sim)), sum(reckless(sim) < 30)) == (30, 3)


def test_a_share_is_not_tied_to_one_make_of_car():
    sim = Simulation("two-blocks", car_trees=MIXED, number_of_cars=200, car_prefabs="miner,carrier")
    assert 5 <= sum(reckless(sim) % 2) <= 15


def test_shares_hold_as_cars_are_added_and_can_change_in_mid_run(sim):
    sim.change(car_trees=MIXED)
    for count in range(11, 31):
        sim.change(number_of_cars=count)
        sim.step()
    assert len(reckless(sim)) == 3
    sim.change(car_trees="reckless.xml")
    assert len(reckless(sim)) == 30


def test_a_tree_that_was_given_outlives_a_reset_until_the_shares_change(sim):
    sim.trees.cars.give("reckless.xml", rows=[2, 3])
    sim.reset()
    assert reckless(sim).tolist() == [2, 3]
    sim.reset(car_trees="car.xml")
    assert reckless(sim).tolist() == []


def test_a_prefab_names_its_trees_in_shares(level, tmp_path):
    (tmp_path / "models" / "cars").mkdir()
    prefab = "format: 1\nextends: miner\ntree: {car.xml: 50, reckless.xml: 50}"
    (tmp_path / "models" / "cars" / "miner.yaml").write_text(prefab)
    rows = reckless(Simulation(level, number_of_cars=30))
    assert (rows % 3).tolist() == [0] * 5


@pytest.mark.parametrize(
    ("shares", "message"),
    [
        ("90% car.xml + 20% reckless.xml", "add up to 110%"),
        ("most% car.xml", "needs trees in shares"),
        ("90% car.xml + 10% recless.xml", "Did you mean 'reckless.xml'"),
        (
            "pedestrian.xml",
            r"\A.*pedestrian.xml, line \d+: this is a pedestrian's tree.*\Z",
        ),
    ],
)
def test_bad_shares_are_explained_and_change_nothing(sim, shares, message):
    with pytest.raises(InputError, match=message):
        sim.change(car_trees=shares, number_of_cars=50)
    assert sim.trees.cars.of_agents.tolist() == ["car.xml"] * 10


def test_only_reckless_drivers_run_red_lights(sim):
    sim.change(car_trees="50% car.xml + 50% reckless.xml")
    sim.run(600)
    offenders = set(sim.events.car[sim.events.kind == "red_light_run"])
    assert offenders
    assert offenders <= set(reckless(sim))


def top_speed(sim, seconds):
    return max((sim.step(), sim.cars.speed.max())[1] for _ in range(seconds * 10))


def test_an_applied_tree_rules_at_once_compiles_nothing_and_outlives_a_reset(sim):
    assert top_speed(sim, 30) > 4
    with install_recorder("numba:compile") as compiling:
        sim.trees.cars.apply(SLOW)
        sim.run(4)
    assert compiling.buffer == []
    assert top_speed(sim, 10) <= 2
    sim.reset()
    assert 1 < top_speed(sim, 30) <= 2


def test_a_faulty_tree_leaves_the_old_one_running(sim):
    sim.run(10)
    before = run_digest(sim), sim.log
    with pytest.raises(InputError, match=r"car\.xml, line \d+: .*Did you mean 'KeepInLane'"):
        sim.trees.cars.apply(CAR.replace("KeepInLane", "KeepInLine"))
    assert (run_digest(sim), sim.log) == before


def test_applying_a_file_changes_the_trees_that_include_it_and_keeps_blackboards(sim):
    cars = sim.trees.cars
    cars.apply(COUNTING, "counting.xml")
    sim.run(20)
    ticks = cars.get("ticks")
    assert ticks.max() == cars.blackboard(ticks.argmax())["ticks"] == 199
    cars.apply(SLOW, "car.xml")
    assert set(cars.of_agents) == {"counting.xml"}
    assert (cars.get("ticks") == ticks).all()
    sim.run(4)
    assert top_speed(sim, 10) <= 2


def test_the_blackboard_can_be_set_from_outside(sim):
    cars = sim.trees.cars
    model = '<TreeNodesModel><SubTree ID="Car"><input_port name="s" default="1"/></SubTree>'
    keyed = SLOW.replace('"0.25"', '"{s}"').replace("</root>", f"{model}</TreeNodesModel></root>")
    cars.apply(keyed)
    cars.set("s", 0.25, rows=np.arange(10) > 0)
    assert cars.get("s").tolist() == [1, *[0.25] * 9]
    speeds = np.max([(sim.step(), sim.cars.speed)[1] for _ in range(600)], axis=0)
    assert speeds[0] > 3 > speeds[1:].max()
    with pytest.raises(InputError, match="Did you mean 's'"):
        cars.set("ss", 1)


def test_an_edited_run_is_the_same_after_loading_repeating_and_rewinding(sim, tmp_path):
    history = History(sim)
    sim.run(10)
    sim.trees.cars.apply(COUNTING, "counting.xml")
    sim.trees.cars.give("reckless.xml", share=0.3)
    sim.run(10)
    sim.change(number_of_cars=14)
    sim.trees.cars.set("ticks", 1000)
    sim.run(10)
    sim.save(tmp_path / "run.npz")
    sim.run(20)
    digest, loaded = run_digest(sim), Simulation.load(tmp_path / "run.npz")
    loaded.run(20)
    repeated = Simulation.repeat(json.loads(json.dumps(sim.record())))
    repeated.run(50)
    history.rewind(15)
    sim.run(35)
    assert {run_digest(each) for each in (loaded, repeated, sim)} == {digest}
    assert len(reckless(loaded)) == 3


def test_a_saved_run_holds_included_files(level, tmp_path):
    trees = tmp_path / "models" / "trees"
    (trees / "parts" / "slow.xml").write_text(SLOW)
    (trees / "car.xml").write_text(over_car("").replace("car.xml", "parts/slow.xml"))
    Simulation(level, chaos_chance=0).save(tmp_path / "run.npz")
    shutil.rmtree(tmp_path / "models")
    assert 1 < top_speed(Simulation.load(tmp_path / "run.npz"), 30) <= 2


def test_watching_does_not_change_the_run(sim):
    sim.change(car_trees="50% car.xml + 50% reckless.xml", chaos_chance=0.1)
    sim.run(120)
    digest = run_digest(sim)
    sim.reset()
    for trees in (["car.xml"], [], ["reckless.xml", "car.xml"], ["reckless.xml"]):
        sim.trees.cars.watch(*trees)
        sim.run(30)
    assert run_digest(sim) == digest


def test_a_breakpoint_finds_the_car_that_has_just_met_a_red_light(sim):
    cars = sim.trees.cars
    row = cars.run_until("StopAtRedLight", "running", limit=300)
    statuses = dict(zip((node.label for node in cars.nodes()), cars.statuses(row), strict=True))
    assert [statuses[name] for name in ("sober", "StopAtRedLight")] == ["running"] * 2
    assert [statuses[name] for name in ("drunk", "KeepInLane")] == ["failure", "success"]
    assert statuses["Weave"] is statuses["GiveWayToCars"] is None
    sim.step()
    assert row not in cars.arrivals("StopAtRedLight", "running")
    assert cars.run_until("Weave", limit=5) is None


def test_counts_are_of_the_agents_that_ticked_each_node(sim):
    cars = sim.trees.cars
    with pytest.raises(InputError, match="not watched"):
        cars.counts()
    cars.watch("car.xml")
    sim.run(20)
    sim.make_car_drunk()
    on_street = sim.cars.on_street.sum()
    sim.step()
    ticked = sum(cars.counts().values())
    totals = dict(zip((node.label for node in cars.nodes()), ticked, strict=True))
    assert (ticked[0], totals["Weave"], totals["sober"]) == (on_street, 1, on_street - 1)
