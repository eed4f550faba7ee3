"""Cars and pedestrians under every kind of light."""

import pytest

from alien_city import Simulation
from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text
from tools.checker import Checker
from tools.scenes import run_digest
from tools.soak_lights import give_orders_at_random

AT = (4, 3)
CROSSROADS = """
    ....|....
    ....|....
    .H..|..H.
    ----L----
    .H..|..H.
    ....|....
    ....|....
"""
AWKWARD = """
    +---L---L-+
    |HH.|HP.|H|
    L-=-LL--L-L
    |HH.||HH|P|
    +---LS--L-+
"""


def across(side):
    return "left" if side == "right" else "right"


def test_an_arrow_lets_only_those_go_who_turn_across_oncoming_traffic(scene, side):
    town = scene(CROSSROADS, driving_side=side)
    town.sim.lights.set(AT, west="turn-left", east="turn-left")
    town.run(10)
    turner = town.car_before(AT, "east", 25, speed=8, turning=[across(side)])
    other = town.car_before(AT, "west", 25, speed=8, turning=[side])
    checker = town.watch()
    town.run_until(lambda: town.sim.lights.ahead_of_car(turner.row))
    assert [town.sim.lights.ahead_of_car(car.row) for car in (turner, other)] == ["go", "stop"]
    assert town.trace(lambda: turner.speed, 7).min() > 3
    town.run(10)
    assert 0 < other.gap_to_line(AT) < 1
    assert not checker.faults and town.count("red_lights_run") == 0


def test_the_checker_and_the_count_catch_a_car_that_goes_straight_on_an_arrow(scene):
    town = scene(CROSSROADS, without=["car/StopAtRedLight"])
    town.sim.lights.set(AT, west="turn-left")
    town.run(10)
    town.car_before(AT, "east", 25, speed=8, turning=["straight"])
    checker = town.watch()
    town.run(8)
    assert checker.fault_counts == {"red light": 1} and town.count("red_lights_run") == 1


@pytest.mark.parametrize("control", ["fixed", "actuated", "max_pressure"])
def test_a_car_that_does_not_turn_never_locks_the_lane_of_an_arrow(scene, with_arrows, control):
    town = scene(CROSSROADS, light_control=control)
    town.sim.lights.define("default", with_arrows)
    ways = ["straight", "left", "right", "left", "straight"]
    cars = [town.car_before(AT, "east", 1 + 7 * n, turning=[way]) for n, way in enumerate(ways)]
    town.run_until(
        lambda: all(car.gap_to_line(AT) < 0 or car.direction.real < 0.9 for car in cars), 50
    )
    assert town.count("red_lights_run") == 0


@pytest.mark.parametrize("control", ["off", "flashing"])
@pytest.mark.parametrize("heeds_signs", [True, False])
def test_a_dark_or_flashing_junction_works_as_a_stop_junction(scene, control, heeds_signs):
    town = scene(CROSSROADS, [] if heeds_signs else ["car/StopAtStopSign"], light_control=control)
    car = town.car_before(AT, "east", 58, speed=4, turning=["straight"], prefab="miner")
    checker, speeds = town.watch(), []
    town.run_until(lambda: speeds.append(car.speed) or car.gap_to_line(AT) < -10, 30)
    assert (min(speeds) == 0) == heeds_signs
    assert town.count("stop_signs_run") == checker.fault_counts["stop sign"] == (not heeds_signs)


@pytest.mark.parametrize("control", ["actuated", "max_pressure"])
def test_a_light_that_answers_to_traffic_stays_green_until_someone_else_comes(scene, control):
    town = scene(CROSSROADS, light_control=control)
    main, side_street = town.light(AT, "east"), town.light(AT, "north")
    assert town.trace(main.is_green, 100).all()
    town.car_before(AT, "north", 10, turning=["straight"])
    assert town.run_until(side_street.is_green) < 5
    town.run(20)
    walker = town.pedestrian(AT, -5 - 7.75j, to=(7, 4))
    town.run_until(lambda: town.sim.lights.ahead_of_pedestrian(walker.row) == "stop")
    assert town.run_until(walker.is_on_road) < 10


def test_whoever_asks_for_phases_cannot_starve_an_approach(scene):
    town = scene(CROSSROADS)
    town.sim.lights.ask([0])
    town.run(15)
    car = town.car_before(AT, "north", 1, turning=["straight"])
    assert 40 < town.run_until(lambda: car.gap_to_line(AT) < 0) < 50


@pytest.mark.parametrize(
    ("control", "side"),
    [("fixed", "left"), ("actuated", "right"), ("max_pressure", "left"), ("flashing", "right")],
)
def test_the_promises_hold_under_every_control(city, with_arrows, control, side):
    crowds = {"number_of_cars": 24, "number_of_pedestrians": 60, "time_step": 0.25}
    plans = {"default": {"steps": with_arrows}}
    checker = Checker(city(AWKWARD, plans, light_control=control, driving_side=side, **crowds))
    checker.run(300)
    assert checker.faults == [] and checker.car_trips > 20


@pytest.mark.parametrize("time_step", [0.1, 0.5])
def test_the_promises_hold_while_plans_and_controls_keep_changing(city, time_step):
    crowds = {"number_of_cars": 24, "number_of_pedestrians": 60, "time_step": time_step}
    sim = city(AWKWARD, **crowds)
    checker = Checker(sim)
    give_orders_at_random(checker, 300, seed=2)
    assert checker.faults == [] and checker.car_trips > 20
    assert sim.summary()["red_lights_run"] == sim.summary()["stop_signs_run"] == 0


def test_push_buttons_give_the_same_run_on_any_number_of_threads():
    level = level_from_text(grid_level(4), number_of_pedestrians=900, light_control="actuated")
    sims = [Simulation(level, threads=threads) for threads in (1, 2)]
    for sim in sims:
        sim.run(40)
    assert run_digest(sims[0]) == run_digest(sims[1])
