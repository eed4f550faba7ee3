"""The same level, settings and seed give the same run, bit for bit."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from alien_city import Simulation
from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text
from alien_city.sim.crew import AGENTS_PER_THREAD
from tools.scenes import run_digest

BUSY = {"number_of_cars": 40, "number_of_pedestrians": 120, "chaos_chance": 0.3}


def digest_after(seconds, sim):
    sim.run(seconds)
    return run_digest(sim)


@pytest.fixture(scope="module")
def expected():
    sim = Simulation("downtown", 5, **BUSY)
    sim.run(120)
    assert sim.summary()["accidents"] > 5
    return run_digest(sim)


def test_another_process_gives_the_same_run(expected):
    program = (
        "from alien_city import Simulation; from tools.scenes import run_digest\n"
        f"sim = Simulation('downtown', 5, **{BUSY}); sim.run(120); print(run_digest(sim))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        text=True,
    )
    assert printed.strip() == expected


def test_step_gives_the_same_run_as_run_while_another_city_runs_beside_it(expected):
    sim, other = Simulation("downtown", 5, **BUSY), Simulation("downtown", 6, **BUSY)
    for _ in range(1200):
        sim.step()
        other.step()
        sim.snapshot()
    assert run_digest(sim) == expected != run_digest(other)


def test_uneven_spans_give_the_same_run(expected):
    sim = Simulation("downtown", 5, **BUSY)
    for seconds in (0.1, 0, 0.3, 7.7, 51.9):
        sim.run(seconds)
    assert digest_after(60, sim) == expected


def test_a_reset_leaves_nothing_of_the_last_run(expected):
    sim = Simulation("downtown", 9, **BUSY)
    sim.run(400)
    sim.reset(5)
    assert digest_after(120, sim) == expected
    sim.reset()
    assert digest_after(120, sim) == expected


@pytest.mark.parametrize("saved_at", [0, 0.1, 33.3, 90])
def test_a_loaded_run_has_the_same_future(tmp_path, expected, saved_at):
    sim = Simulation("downtown", 5, **BUSY)
    sim.run(saved_at)
    sim.save(tmp_path / "run.npz")
    loaded = Simulation.load(tmp_path / "run.npz")
    assert digest_after(120 - saved_at, loaded) == digest_after(120 - saved_at, sim) == expected
    assert loaded.summary() == sim.summary()


def test_a_jammed_run_with_a_users_drunks_has_the_same_future(tmp_path):
    sim = Simulation("downtown", number_of_cars=300, time_for_car_to_spawn=0)
    sim.run(400)
    sim.make_car_drunk()
    sim.save(tmp_path / "run.npz")
    loaded = Simulation.load(tmp_path / "run.npz")
    assert loaded.make_pedestrian_drunk() == sim.make_pedestrian_drunk()
    assert digest_after(200, loaded) == digest_after(200, sim)


def test_threads_change_nothing():
    crowds = {"number_of_cars": 1000, "number_of_pedestrians": 3 * AGENTS_PER_THREAD}
    level = level_from_text(grid_level(14), chaos_chance=0.3, **crowds)
    alone, shared = Simulation(level), Simulation(level, threads=3)
    assert digest_after(40, shared) == digest_after(40, alone)
    assert alone.summary()["accidents"] > 5
    assert any(helper.marks.step > 0 for helper in shared._run.crew._helpers), (
        "no helper routed a car"
    )
