"""The traffic promises, judged by the checker. tools/soak.py runs the same checks for longer."""

import numpy as np
import pytest

from alien_city import Simulation
from alien_city.folders import LEVELS
from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text, with_settings
from tools.checker import Checker
from tools.random_levels import random_level
from tools.scenes import Models, lane_metres
from tools.soak import CROWDED_PATIENCE_S, recover

LANE_FOR_A_CAR_M = 26
STEPS = 1500
SHIPPED = {path.stem: path.read_text(encoding="utf-8") for path in sorted(LEVELS.glob("*.yaml"))}


def run_checked(level, seed=1, steps=STEPS):
    checker = Checker(Simulation(level, seed), CROWDED_PATIENCE_S)
    checker.run(steps * level.settings.time_step)
    return checker


@pytest.mark.parametrize("number", range(8))
def test_a_random_level_with_random_settings_keeps_the_promises(number):
    checker = run_checked(level_from_text(random_level(number)), seed=number)
    assert checker.faults == []
    assert checker.sim.summary()["agent_steps"] > 0


@pytest.mark.parametrize("number", range(8, 12))
def test_on_a_random_level_with_no_chaos_everybody_finishes_their_trip(number):
    checker = run_checked(level_from_text(random_level(number), chaos_chance=0, time_step=0.5))
    assert recover(checker) == []
    assert checker.faults == []


def test_asking_for_more_cars_than_fit_is_safe():
    level = level_from_text(SHIPPED["two-blocks"], number_of_cars=2000, time_for_car_to_spawn=0)
    checker = run_checked(with_settings(level, chaos_chance=0, time_step=0.25))
    assert 15 < checker.sim.summary()["cars_on_street"] < 100
    assert recover(checker) == []
    assert checker.faults == []


@pytest.mark.parametrize(("side", "time_step"), [("right", 0.25), ("left", 0.5)])
def test_after_pile_ups_the_flow_returns_once_the_chaos_stops(side, time_step):
    settings = {"number_of_cars": 60, "driving_side": side, "time_step": time_step}
    calm = Simulation("downtown", chaos_chance=0, **settings)
    calm.run(1500)
    checker = run_checked(with_settings(calm.level, chaos_chance=1), steps=300 / time_step)
    sim = checker.sim
    assert sim.summary()["accidents"] > 100
    assert recover(checker) == []
    assert checker.faults == []

    sim.run(300)
    since, sober_checker = sim.time, Checker(sim, sober=True)
    sober_checker.run(200)
    # A car that is just pulling away from a sign made its stop before this checker first looked.
    assert [fault for fault in sober_checker.faults if fault.time > since + 2] == []
    sim.run(1000)
    trips = sim.events.time[sim.events.kind == "car_trip"]
    calm_trips = calm.events.time[calm.events.kind == "car_trip"]
    assert np.sum(trips > since) == pytest.approx(np.sum(calm_trips > 300), rel=0.15)


def test_no_pile_up_leaves_a_knot_for_good():
    """One run in twenty has wrecks that end up abreast, each taking the other for the car ahead."""
    sim = Simulation("downtown", number_of_cars=50, number_of_pedestrians=30, time_step=0.5)
    for seed in range(50, 75):
        sim.reset(seed, chaos_chance=1)
        sim.run(500)
        sim.change(chaos_chance=0)
        sim.run(1000)
        trips = sim.trips
        assert trips.start[~trips.finished].min() > 500, seed


@pytest.mark.parametrize(
    "name", ["downtown", "two-blocks", "village", "grid 2", "grid 3", "grid 4", "grid 6"]
)
def test_on_our_own_levels_nine_cars_in_ten_are_out_and_nobody_waits_three_minutes(name):
    level = level_from_text(SHIPPED.get(name) or grid_level(int(name[-1])), chaos_chance=0)
    cars = int(lane_metres(Simulation(level)) / LANE_FOR_A_CAR_M)
    sim = Simulation(level, number_of_cars=cars)
    sim.run(120)
    shares = []
    for _ in range(180):
        sim.run(10)
        shares.append(sim.cars.on_street.mean())
    assert np.mean(shares) >= 0.9
    assert sim.summary()["longest_wait"] <= 180
    assert set(sim.events.kind) == {"car_trip", "pedestrian_trip"}


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (SHIPPED["downtown"], {"number_of_cars": 50, "chaos_chance": 0, "time_step": 0.25}),
        (SHIPPED["downtown"], {"number_of_cars": 50, "chaos_chance": 1, "time_step": 0.5}),
        (random_level(12), {"chaos_chance": 0, "driving_side": "left", "time_step": 0.5}),
        (random_level(13), {"chaos_chance": 0, "driving_side": "right", "time_step": 0.25}),
    ],
    ids=["downtown", "downtown in chaos", "random, on the left", "random"],
)
def test_the_largest_car_from_a_levels_own_folder_keeps_the_promises(tmp_path, text, settings):
    Models().with_car("bus", length=6, width=2).write(tmp_path)
    level = level_from_text(text, folder=tmp_path, car_prefabs=["bus", "speedster"], **settings)
    checker = run_checked(level, steps=1000)
    assert checker.sim.cars.length.max() == 6
    assert checker.car_trips > 0
    assert recover(checker) == []
    assert checker.faults == []


@pytest.mark.parametrize("number", [72, 429])
def test_wrecks_that_block_a_driveway_or_meet_head_on_part(number):
    checker = Checker(Simulation(level_from_text(random_level(number))), CROWDED_PATIENCE_S)
    checker.run(600)
    assert recover(checker) == []
    assert checker.faults == []


def test_on_a_ring_cars_from_several_driveways_neither_collide_nor_lock():
    ring = level_from_text("map: |\n  +--+\n  |HH|\n  |HH|\n  +--+\n")
    sim = Simulation(ring, chaos_chance=0, number_of_cars=17, number_of_pedestrians=10)
    sim.run(7200)
    assert sim.summary()["accidents"] == 0
    assert sim.summary()["longest_wait"] <= 180


def test_doors_hold_pedestrians_back_while_a_crush_drains():
    lane = level_from_text("map: |\n  .H.P.H.\n  ---=---\n", chaos_chance=0, number_of_cars=2)
    sim = Simulation(lane, number_of_pedestrians=1500, time_step=0.25)
    sim.run(600)
    late = sim.events[sim.events.time > 450]
    assert sim.pedestrians.on_street.mean() < 0.5
    assert np.sum(late.kind == "pedestrian_trip") > 100
