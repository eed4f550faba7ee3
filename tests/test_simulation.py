"""The Python interface."""

import json
import math

import numpy as np
import pytest

from alien_city import Simulation
from alien_city.errors import InputError
from alien_city.folders import LEVELS
from alien_city.settings import Settings
from tools.scenes import run_digest

POSE = {"x", "y", "heading", "speed", "on_street", "state"}


@pytest.fixture(scope="module")
def town():
    return Simulation("two-blocks", number_of_cars=10, chaos_chance=0)


@pytest.fixture
def sim(town):
    town.reset(seed=1)
    return town


def test_the_defaults_are_the_documented_ones():
    assert Settings().model_dump() == {
        "number_of_cars": 20,
        "number_of_pedestrians": 30,
        "car_prefabs": ("miner", "carrier", "speedster"),
        "pedestrian_prefab": "alien",
        "car_trees": "",
        "pedestrian_trees": "",
        "car_spawn_points": "all",
        "pedestrian_spawn_points": "all",
        "time_for_car_to_spawn": 4,
        "max_destination_time": 5,
        "chaos_chance": 0.02,
        "max_chaos_time": 10,
        "max_accident_time": 10,
        "blink_speed": 5,
        "start_hour": 19,
        "day_length": 86400,
        "hourly_demand": (1,),
        "light_control": "fixed",
        "driving_side": "right",
        "time_step": 0.1,
    }


@pytest.mark.parametrize("as_given", [str, lambda path: path])
def test_a_level_may_be_a_path_and_keywords_go_over_its_settings(as_given):
    sim = Simulation(as_given(LEVELS / "two-blocks.yaml"), number_of_pedestrians=3)
    assert (len(sim.cars), len(sim.pedestrians)) == (8, 3)


def test_step_and_run_move_the_clock(sim):
    assert sim.time == 0
    sim.step()
    assert sim.time == pytest.approx(0.1)
    sim.run(59.9)
    sim.run(0)
    assert sim.time == pytest.approx(60)


def test_the_tables_are_read_only_copies_with_the_documented_columns(sim):
    cars, pedestrians = sim.cars, sim.pedestrians
    assert set(cars.dtype.names) >= POSE | {"length", "width"}
    assert set(pedestrians.dtype.names) >= POSE | {"radius"}
    sim.run(10)
    for earlier, later in ((cars, sim.cars), (pedestrians, sim.pedestrians)):
        assert isinstance(earlier, np.recarray)
        assert later.on_street.any()
        assert not earlier.on_street.any()
        with pytest.raises(ValueError, match="read-only"):
            later.x[0] = 0


def test_a_car_keeps_its_row_and_moves_as_its_heading_and_speed_say(sim):
    sim.run(30)
    for _ in range(300):
        earlier = sim.cars
        sim.step()
        cars = sim.cars
        moves = (cars.x - earlier.x + 1j * (cars.y - earlier.y)) / 0.1
        said = cars.speed * np.exp(1j * cars.heading)
        assert abs(moves - said)[cars.on_street & earlier.on_street].max() < 0.3


def test_the_summary_counts_what_can_be_seen_from_outside(sim):
    agent_steps = car_trips = pedestrian_trips = 0
    for _ in range(1500):
        cars, pedestrians = sim.cars.on_street, sim.pedestrians.on_street
        sim.step()
        agent_steps += cars.sum() + pedestrians.sum()
        car_trips += (cars & ~sim.cars.on_street).sum()
        pedestrian_trips += (pedestrians & ~sim.pedestrians.on_street).sum()
    summary = json.loads(json.dumps(sim.summary()))
    assert summary["time"] == pytest.approx(150)
    assert summary["agent_steps"] == agent_steps
    assert summary["car_trips"] == car_trips > 0
    assert summary["pedestrian_trips"] == pedestrian_trips > 0
    assert summary["accidents"] == summary["red_lights_run"] == summary["stop_signs_run"] == 0


def test_the_longest_wait_counts_one_that_is_not_over_yet(scene):
    street = scene(".H.....H.\n---------")
    car = street.car((1, 1), "east", speed=4, prefab="miner")
    street.run(10)
    assert street.count("longest_wait") == pytest.approx(2.5, abs=0.6)
    car.wreck(100)
    street.run(50)
    assert street.count("longest_wait") == pytest.approx(52.5, abs=1)


def test_only_a_sober_agent_on_the_street_can_be_made_drunk(sim):
    assert sim.make_car_drunk() is sim.make_pedestrian_drunk() is sim.make_car_drunk(0) is None
    sim.run(20)
    car, pedestrian = sim.make_car_drunk(), sim.make_pedestrian_drunk()
    assert list(np.flatnonzero(sim.cars.state == 1)) == [car]
    assert list(np.flatnonzero(sim.pedestrians.state == 1)) == [pedestrian]
    assert list(sim.events.kind[-2:]) == ["car_drunk", "pedestrian_drunk"]
    assert sim.make_car_drunk(car) is sim.make_pedestrian_drunk(pedestrian) is None


def test_reading_a_run_does_not_change_it(sim):
    sim.run(30)
    digest = run_digest(sim)
    assert all(map(len, (sim.cars, sim.pedestrians, sim.summary(), sim.snapshot().cars)))
    assert run_digest(sim) == digest


def test_a_city_with_nobody_in_it_runs():
    sim = Simulation("two-blocks", number_of_cars=0, number_of_pedestrians=0)
    sim.run(60)
    assert sim.summary()["agent_steps"] == sim.summary()["longest_wait"] == len(sim.events) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"level": "dowtown"}, "Did you mean 'downtown'"),
        ({"number_of_car": 3}, "number_of_car.*Did you mean.*number_of_cars"),
        ({"number_of_cars": -1}, "number_of_cars"),
        ({"number_of_cars": 10**9}, "number_of_cars"),
        ({"chaos_chance": math.nan}, "chaos_chance"),
        ({"time_step": 0.6}, "time_step"),
        ({"driving_side": "rihgt"}, "driving_side.*right"),
        ({"car_prefabs": ["minor"]}, "car_prefabs.*Did you mean.*miner"),
        ({"seed": -1}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"threads": 0}, "threads"),
    ],
)
def test_a_bad_argument_gets_a_message_that_names_it(arguments, message):
    with pytest.raises(InputError, match=message):
        Simulation(**arguments)


@pytest.mark.parametrize("seconds", [-1, math.nan, math.inf, "60", None])
def test_a_bad_span_is_refused(sim, seconds):
    with pytest.raises(InputError, match="seconds"):
        sim.run(seconds)


def test_a_row_that_is_not_there_is_refused(sim):
    with pytest.raises(InputError, match="row must be a whole number from 0 to 9"):
        sim.make_car_drunk(10)
