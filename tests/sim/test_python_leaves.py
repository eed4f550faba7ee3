"""Leaves written in plain Python."""

import json
import sys
from itertools import pairwise
from typing import Annotated

import numpy as np
import pytest

from alien_city import InputError, Simulation
from alien_city.leaves import (
    FAILURE,
    RUNNING,
    SUCCESS,
    Agents,
    Cars,
    Entry,
    LeafError,
    Pedestrians,
    Port,
    action,
    condition,
)
from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text
from alien_city.sim import crew
from alien_city.sim.trees.nearest import nearest
from tools.scenes.insides import run_digest

THIS_MODULE = sys.modules[__name__]


def before(shipped, nodes):
    main = f'<ReactiveSequence>{nodes}<SubTree ID="{shipped.title()}"/></ReactiveSequence>'
    return f'<root><include path="{shipped}.xml"/><BehaviorTree>{main}</BehaviorTree></root>'


def behind(shipped, node):
    """A tree that ticks a shipped one, and then this node, in every step."""
    both = (f'<SubTree ID="{shipped.title()}"/>', f"<ForceSuccess>{node}</ForceSuccess>")
    endless = "".join(f"<KeepRunningUntilFailure>{each}</KeepRunningUntilFailure>" for each in both)
    main = f"<BehaviorTree><Parallel>{endless}</Parallel></BehaviorTree>"
    return f'<root><include path="{shipped}.xml"/>{main}</root>'


@condition
def is_anyone(agents: Agents):
    return agents.x == agents.x


@action
def dawdle(cars: Cars, metres: Entry, most: Annotated[float, Port(0, 9, "m/s")] = 2):
    """Drive slowly, and count the metres."""
    cars.wished_speed = np.minimum(cars.wished_speed, cars.random.uniform(1, most, len(cars)))
    metres += cars.speed * cars.time_step


class Stand:
    """A town whose one Python leaf does whatever a test says."""

    def __init__(self):
        @action
        def do(agents: Agents, note: Entry, count: int = 1, flag: bool = False):
            self.note, self.ports = note, (count, flag)
            return self.deed(agents)

        self.sim = Simulation("two-blocks", leaves=[do, THIS_MODULE], chaos_chance=0)

    def start(self, kind, xml, deed):
        self.sim._run.log.clear()
        self.sim.reset()
        self.sim.run(20)
        self.deed = deed
        self.sim.trees.of_kind(kind).apply(xml, "own.xml")
        return self.sim


@pytest.fixture(scope="module")
def stand():
    return Stand()


def test_a_leaf_that_only_looks_changes_nothing_in_the_city(stand):
    sim = stand.start("car", before("car", "<IsAnyone/>" * 2), None)
    sim.trees.pedestrians.apply(before("pedestrian", "<IsAnyone/>"), "own.xml")
    sim.run(60)
    with_leaves = sim.cars.tobytes(), sim.pedestrians.tobytes(), sim.events.tobytes()
    stand.start("car", before("car", ""), None).run(60)
    assert (sim.cars.tobytes(), sim.pedestrians.tobytes(), sim.events.tobytes()) == with_leaves


def test_a_leaf_is_called_once_a_step_with_all_who_reach_it_by_any_way(stand):
    batches = []
    detour = "<RandomChoice><AlwaysSuccess/><IsAnyone/></RandomChoice>"
    xml = before("car", f'{detour}<Do count="3" flag="true"/>')
    sim = stand.start("car", xml, lambda cars: batches.append(cars.row.tolist()))
    on_street = np.flatnonzero(sim.cars.on_street).tolist()
    sim.step()
    assert batches == [on_street]
    assert [(port.dtype.kind, port[0], len(port)) for port in stand.ports] == [
        ("i", 3, len(on_street)),
        ("b", True, len(on_street)),
    ]


@pytest.mark.parametrize("tree", [before, behind])
def test_each_agent_goes_on_by_its_own_status_and_knows_if_it_was_running(stand, tree):
    seen = []

    def deed(cars):
        seen.append(cars.was_running == (cars.row % 3 == RUNNING))
        return cars.row % 3

    sim = stand.start("car", tree("car", "<Do/>"), deed)
    sim.trees.cars.watch("own.xml")
    sim.run(0.2)
    index = [node.label for node in sim.trees.cars.nodes("own.xml")].index("Do")
    for row in np.flatnonzero(sim.cars.on_street):
        assert sim.trees.cars.statuses(row)[index] == ("failure", "success", "running")[row % 3]
    assert (seen[0].all(), seen[1].all()) == (False, True)


def test_a_pedestrian_walks_and_looks_as_a_leaf_wishes(stand):
    def deed(people):
        people.wished_speed[people.row % 2 == 0] = 0
        people.wished_heading[people.row % 2 == 0] = 1.0

    sim = stand.start("pedestrian", behind("pedestrian", "<Do/>"), deed)
    out = sim.pedestrians.on_street
    sim.run(4)
    even, odd = (sim.pedestrians[start::2][out[start::2]] for start in (0, 1))
    assert even.speed.max() < 0.01 < 0.5 < odd.speed.mean()
    assert even.heading == pytest.approx(1.0, abs=0.1)


@pytest.mark.parametrize("kind", ["car", "pedestrian"])
def test_a_leaf_chooses_destinations(stand, kind):
    ends = []

    def deed(agents):
        goal = agents.stop_nearest(agents.stops.x[1] + 0.1, agents.stops.y[1])
        ends.extend(agents.origin[agents.row == 2])
        agents.destination[(agents.row == 2) & (agents.origin != 1)] = goal

    stand.start(kind, before(kind, "<Do/>"), deed).run(250)
    trips = [origin for index, origin in enumerate(ends) if origin != ends[index - 1] or not index]
    assert 1 in trips[:3]
    assert all(1 in pair for pair in pairwise(trips[1:]))


def divide(cars):
    cars.wished_speed = 0
    return 1 / 0


@pytest.mark.parametrize(
    ("deed", "message"),
    [
        (divide, r"test_python_leaves\.py, line \d+: ZeroDivisionError"),
        (lambda cars: "done", "must return SUCCESS, FAILURE or RUNNING, not 'done'"),
        (lambda cars: 3, "not 3"),
        (lambda cars: [SUCCESS, FAILURE], r"shape \(2,\)"),
        (lambda cars: setattr(cars, "wished_sped", 0), "Did you mean 'wished_speed'"),
        (lambda cars: setattr(cars, "x", 0), "x can only be read"),
        (lambda cars: cars.speed.fill(0), "read-only\nOnly the wishes"),
        (lambda cars: RUNNING if cars.speed > 1 else SUCCESS, "\n.*use np.where for `if`"),
        (lambda cars: setattr(cars.all_cars, "wished_speed", 0), "can only be read"),
        (lambda cars: setattr(cars, "wished_speed", np.nan), "set wished_speed to NaN"),
        (lambda cars: setattr(cars, "destination", 999), "number of a stop"),
    ],
)
def test_a_faulty_leaf_is_named_and_its_step_is_finished(stand, deed, message):
    sim = stand.start("car", behind("car", "<Do/>"), lambda cars: FAILURE)
    sim.step()
    finished = run_digest(sim)
    stand.start("car", behind("car", "<Do/>"), deed)
    with pytest.raises(LeafError, match=rf"The leaf Do failed at 20\.1 s\. .*{message}"):
        sim.run(5)
    assert run_digest(sim) == finished


def test_a_run_with_a_leaf_repeats_on_any_threads_and_after_loading(tmp_path, monkeypatch):
    monkeypatch.setattr(crew, "AGENTS_PER_THREAD", 100)
    level = level_from_text(grid_level(3), number_of_cars=300, number_of_pedestrians=300)
    sim = Simulation(level, leaves=dawdle)
    sim.trees.cars.apply(behind("car", '<Dawdle most="5" metres="{driven}"/>'), "own.xml")
    sim.run(10)
    sim.save(tmp_path / "run.npz")
    loaded = Simulation.load(tmp_path / "run.npz", threads=2, leaves=THIS_MODULE)
    for each in (sim, loaded):
        each.run(3)
    assert run_digest(loaded) == run_digest(sim)
    assert 1 < sim.cars.speed.max() < 5 < sim.trees.cars.get("driven").max()


def test_code_is_loaded_only_when_the_user_names_it(tmp_path):
    code = tmp_path / "hail.py"
    code.write_text(
        "from alien_city.leaves import Cars, action\n@action\ndef hail(cars: Cars): pass\n"
    )
    sim = Simulation("two-blocks", leaves=code)
    sim.trees.cars.apply(before("car", "<Hail/>"), "own.xml")
    sim.save(tmp_path / "run.npz")
    assert "hail.py" not in json.dumps(sim.record())
    missing = "no node Hail.*\n.*name its file with --leaves FILE"
    with pytest.raises(InputError, match=missing):
        Simulation.load(tmp_path / "run.npz")
    with pytest.raises(InputError, match=missing):
        Simulation.repeat(sim.record())


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = (", "SyntaxError"),
        ("\nimport nowhere", "line 2: ModuleNotFoundError"),
        ("x = 1", "has no leaves"),
        ("@action\ndef hail(cars): pass", "annotate its first argument"),
        ("@action\ndef hail(cars: Cars, fare): pass", "annotate fare"),
        ("@action\ndef weave(cars: Cars): pass", "already has a node called Weave"),
    ],
)
def test_faulty_code_is_explained(tmp_path, code, message):
    imports = "from alien_city.leaves import Cars, action\n" * code.startswith("@")
    (tmp_path / "hail.py").write_text(imports + code)
    with pytest.raises(InputError, match=message):
        Simulation("two-blocks", leaves=tmp_path / "hail.py")


def test_a_leaf_for_pedestrians_is_not_offered_to_cars():
    @condition
    def is_tired(people: Pedestrians):
        return True

    sim = Simulation("two-blocks", leaves=is_tired)
    with pytest.raises(InputError, match="a car's tree has no node IsTired"):
        sim.trees.cars.apply(before("car", "<IsTired/>"), "own.xml")


@pytest.mark.parametrize("count", [1, 2, 300])
def test_the_nearest_point_is_the_one_that_a_full_search_finds(count):
    random = np.random.default_rng(count)
    points, others = (random.integers(50, size=(n, 2)) @ [1, 1j] for n in (200, count))
    found = nearest(points, others)
    assert found.distance == pytest.approx(abs(others - points[:, None]).min(axis=1))
    assert points + found.distance * np.exp(1j * found.heading) == pytest.approx(
        others[found.number]
    )
