import math
import time

import numpy as np
import pytest

from alien_city import Simulation
from alien_city.errors import InputError
from alien_city.ui.stepper import Moment, Stepper


def wait_until(is_so):
    deadline = time.monotonic() + 20
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def time_of(stepper):
    return stepper.ask(lambda sim: sim.time).result(20)


@pytest.fixture
def sim():
    sim = Simulation("two-blocks", time_step=0.05)
    sim.run(10)
    return sim


@pytest.fixture
def stepper(sim):
    stepper = Stepper(sim, is_running=False)
    yield stepper
    stepper.stop()


@pytest.mark.parametrize("speed", [0.25, 1, 16])
def test_it_never_runs_ahead_of_its_speed(stepper, speed):
    stepper.speed, began = speed, time.perf_counter()
    stepper.start()
    wait_until(lambda: stepper.moment.snapshot.time > 10.06 + 0.25 * speed)
    assert time.perf_counter() - began > 0.22


def test_as_fast_as_possible_gives_the_same_run(sim, stepper):
    stepper.speed = math.inf
    stepper.start()
    wait_until(lambda: stepper.moment.snapshot.time > 100)
    stepper.pause()
    alone = Simulation("two-blocks", time_step=0.05)
    alone.run(time_of(stepper))
    assert np.array_equal(alone.cars, sim.cars)
    assert np.array_equal(alone.pedestrians, sim.pedestrians)


def test_a_slow_simulation_slows_down_and_says_so(sim, stepper):
    run = sim.run
    sim.run = lambda seconds: (time.sleep(0.15), run(seconds))
    stepper.start()
    wait_until(lambda: stepper.pace < 0.7)
    assert stepper.lags and stepper.moment.ends - stepper.moment.begins >= 0.15


def test_a_single_step_pauses(stepper):
    stepper.step_once()
    assert time_of(stepper) == pytest.approx(10.05) and not stepper.is_running


def test_a_change_made_while_paused_shows_without_a_step(stepper):
    row = stepper.ask(Simulation.make_car_drunk).result(20)
    snapshot = stepper.moment.snapshot
    assert snapshot.time == pytest.approx(10) and snapshot.cars["state"][row] == 1


def test_bad_input_comes_back_to_whoever_asked(stepper):
    assert isinstance(stepper.ask(lambda sim: sim.run(-1)).exception(20), InputError)
    assert time_of(stepper) == pytest.approx(10)


def test_a_failing_step_pauses_the_city_and_is_reported(sim, stepper):
    sim.run = lambda seconds: 1 / 0
    stepper.start()
    wait_until(lambda: stepper.halts)
    assert isinstance(stepper.halts[0], ZeroDivisionError) and not stepper.is_running
    assert time_of(stepper) == pytest.approx(10)


def test_a_hook_stops_at_its_very_step_at_any_speed(stepper):
    stepper.hooks.append(lambda sim: "Here" if sim.time > 30.01 else None)
    stepper.speed = math.inf
    stepper.start()
    wait_until(lambda: stepper.halts)
    assert list(stepper.halts) == ["Here"] and time_of(stepper) == pytest.approx(30.05)


def test_a_probe_is_read_only_while_someone_looks(stepper):
    readings = []
    probe = stepper.probe(lambda sim: readings.append(sim.time) or sim.time)
    wait_until(lambda: probe.value)
    for _ in range(5):
        stepper.step_once()
    time_of(stepper)
    assert len(readings) <= 2
    wait_until(lambda: probe.value == pytest.approx(10.25))


def test_a_step_is_blended_in_over_its_stretch_of_time():
    assert [Moment(None, None, None, 2, 4).blend(now) for now in (1, 2.5, 9)] == [0, 0.25, 1]
