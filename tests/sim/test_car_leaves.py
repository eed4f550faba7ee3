"""One leaf, one rule: each story ends well with the whole tree, and badly without its leaf."""

from functools import partial

import numpy as np
import pytest

from alien_city.sim.cars.leaves import CAR_LEAVES
from tools.scenes import Stories, leaves_of

STREET = """
    .H.......H.
    -----------
"""
CROSSWALK = """
    .H...H.
    ---=---
"""
JUNCTION = """
    ....|....
    ....|....
    .H..|..H.
    ----{}----
    .H..|..H.
    ....|....
    ....|....
"""
MIDDLE = (4, 3)
SHORT_CUT = "sober/IsOnOpenRoad"

stories = Stories()


@stories.of("accident/StandStill")
def a_wreck_stands_for_its_time(scene):
    street = scene(STREET)
    car = street.car((2, 1), "east")
    car.wreck(5)
    return street.trace(car.is_still, 4.5).all()


@stories.of("accident/CarryOn")
def a_wreck_carries_on_sober(scene):
    street = scene(STREET)
    car = street.car((2, 1), "east")
    car.wreck(2)
    street.run(6)
    return car.is_sober() and car.speed > 4


@stories.of("accident/IsInAccident", "sober/DriveToDestination")
def a_car_drives_to_its_garage(scene):
    street = scene(STREET)
    car = street.car((3, 1), "west", to=(1, 0))
    return street.happens(car.has_arrived, 20) and abs(car.offset_from((1, 0))) < 10


@stories.of("drunk/IsDrunk")
def a_sober_car_drives_straight(scene):
    street = scene(STREET)
    car = street.car((2, 1), "east")
    return np.ptp(street.trace(lambda: car.position.imag, 10)) < 0.01 and car.speed > 7


@stories.of("drunk/DriveToDestination")
def a_drunk_car_drives_on(scene):
    street = scene(STREET)
    car = street.car((2, 1), "east")
    car.make_drunk()
    street.run(8)
    return car.speed > 7


@stories.of("drunk/Weave")
def a_drunk_car_weaves_over_the_centre_line(scene):
    street = scene(STREET)
    car = street.car((2, 1), "east", speed=8)
    car.make_drunk()
    left_side = street.trace(lambda: car.offset_from((2, 1)).imag + car.width / 2, 12)
    return np.count_nonzero(np.diff(left_side > 0)) >= 4


@stories.of("drunk/SoberUpInTime")
def a_drunk_car_sobers_up(scene):
    street = scene(STREET)
    car = street.car((2, 1), "east")
    car.make_drunk(3)
    return not street.happens(car.is_sober, 2.8) and street.happens(car.is_sober, 0.5)


@stories.of("sober/KeepInLane")
def a_sobered_car_returns_to_its_lane(scene):
    street = scene(STREET)
    car = street.car((2, 1), "east", speed=8)
    car.make_drunk()
    street.run_until(lambda: car.offset > 1)
    car.make_drunk(0)
    street.run(5)
    return car.offset_from((2, 1)).imag == pytest.approx(-1.75, abs=0.02)


@stories.of("sober/KeepDistance")
def a_car_stops_behind_another(scene):
    street = scene(STREET)
    ahead, car = street.car((4, 1), "east").stall(), street.car((2, 1), "east", speed=8)
    street.run(15)
    return street.count("accidents") == 0 and car.is_still() and 1.5 < car.gap_to(ahead) < 3


@stories.of("sober/BrakeForPedestrians")
def a_car_stops_for_someone_in_the_road(scene):
    street = scene(STREET)
    walker, car = street.pedestrian((4, 1), -1.75j, pace=0), street.car((2, 1), "east", speed=8)
    street.run(15)
    return street.count("accidents") == 0 and car.is_still() and 1 < car.gap_to(walker) < 3


@stories.of("sober/LetCarsOut")
def a_stream_of_cars_lets_one_out_of_its_garage(scene):
    street = scene(
        """
        .H...H...............
        ---------------------
        """,
        car_prefabs=["miner"],
    )
    stream = [street.car((3, 1), "west", ahead=-11 * n, speed=4, to=(1, 0)) for n in range(25)]
    car = street.car_in_garage((5, 0))
    street.run_until(lambda: car.offset_from((5, 1)).real < -15)
    return street.count("accidents") == 0 and stream[-1].position.real > car.position.real


@stories.of("drunk/LetCarsOut")
def even_a_stream_of_drunks_lets_a_car_out_in_the_end(scene):
    street = scene(f".H...H\n{'-' * 30}", car_prefabs=["miner"], number_of_cars=41)
    for number in range(40):
        street.car((3, 1), "west", ahead=-11 * number, speed=4, to=(1, 0)).make_drunk()
    car = street.car_in_garage((5, 0))
    return street.happens(lambda: car.offset_from((5, 1)).real < -7, 85)


@stories.of("sober/MakeWay")
def of_two_wrecks_that_block_each_other_one_backs_away(scene):
    town = scene(JUNCTION.format("+"))
    cars = [
        town.car_before(MIDDLE, "east", turning=["straight"]),
        town.car_before(MIDDLE, "west", 4, turning=["left"]),
    ]
    for car in cars:
        car.make_drunk()
    town.run_until(cars[0].is_in_accident)
    has_backed = town.happens(lambda: min(car.speed for car in cars) < 0, 40)
    return has_backed and town.happens(
        lambda: min(abs(car.offset_from(MIDDLE)) for car in cars) > 15, 30
    )


@stories.of("sober/StopAtRedLight")
def a_car_waits_at_a_red_light(scene):
    town = scene(JUNCTION.format("L"))
    light = town.light(MIDDLE, "east")
    town.run_until_it_begins(light.is_red)
    car = town.car_before(MIDDLE, "east", 25, speed=8, turning=["straight"])
    town.run_until(light.is_green)
    has_waited = 0 < car.gap_to_line(MIDDLE) < 1
    town.run(6)
    return has_waited and car.gap_to_line(MIDDLE) < -10 and town.count("red_lights_run") == 0


@stories.of("sober/StopAtAmber")
def a_car_that_would_not_be_over_the_line_in_time_stops_in_comfort(scene):
    town = scene(JUNCTION.format("L"))
    light = town.light(MIDDLE, "east")
    amber = town.timings_of(light).amber
    town.run_until(light.is_amber)
    car = town.car_before(MIDDLE, "east", 8 * amber + 2, speed=8, turning=["straight"])
    speeds = town.trace(lambda: car.speed, amber + 4)
    return car.gap_to_line(MIDDLE) > 0 and -np.diff(speeds).min() / 0.1 < 2.5


@stories.of("sober/StopAtStopSign")
def a_car_stops_at_a_stop_sign_and_then_goes(scene):
    town = scene(JUNCTION.format("S"))
    car = town.car_before(MIDDLE, "east", 25, speed=8, turning=["straight"])
    has_stopped = town.happens(car.is_still, 10) and 0 < car.gap_to_line(MIDDLE) < 1
    town.run(6)
    return has_stopped and car.gap_to_line(MIDDLE) < -10 and town.count("stop_signs_run") == 0


def car_before_a_full_exit(scene):
    town = scene("""
        ....|....
        ....|....
        .H..|.|..
        ----+-L--
        .H..|.|..
        ....|....
    """)
    light = town.light((6, 3), "east")
    town.run_until(light.is_red)
    light.hold()
    for gap in (0.5, 7, 13.5):
        town.car_before((6, 3), "east", gap)
    return town, town.car_before(MIDDLE, "east", 15, speed=4, turning=["straight"])


@stories.of("drunk/AvoidFullStreets")
def a_drunk_car_turns_off_before_a_packed_street(scene):
    town, car = car_before_a_full_exit(scene)
    car.make_drunk()
    return town.happens(lambda: abs(car.offset_from(MIDDLE).imag) > 15, 20)


@stories.of("sober/KeepJunctionClear")
def a_car_does_not_stand_in_a_junction(scene):
    town, car = car_before_a_full_exit(scene)
    reach = 9.5 + car.length / 2
    return not town.happens(lambda: car.is_still() and abs(car.offset_from(MIDDLE)) < reach, 20)


@stories.of("sober/TakeAnotherExit")
def a_car_whose_exit_stays_full_takes_another(scene):
    town, car = car_before_a_full_exit(scene)
    return town.happens(lambda: abs(car.offset_from(MIDDLE).imag) > 15, 60)


@stories.of("sober/GiveWayToCars")
def of_two_cars_whose_ways_cross_one_waits(scene):
    town = scene(JUNCTION.format("+"))
    cars = [
        town.car_before(MIDDLE, going, gap, speed=8, turning=["straight"])
        for going, gap in (("east", 25), ("north", 28.5))
    ]
    gaps = town.trace(lambda: cars[0].gap_to(cars[1]), 12)
    return gaps.min() > 2 and all(car.gap_to_line(MIDDLE) < -15 for car in cars)


@stories.of("sober/GiveWayToPedestrians")
def a_car_waits_until_the_whole_crosswalk_is_clear(scene):
    street = scene(CROSSWALK)
    walker = street.pedestrian((3, 1), -5j, to=(1, 0), pace=0.6)
    street.run_until(walker.is_on_road)
    car = street.car((4, 1), "west", speed=6, to=(1, 0))
    street.run_until(lambda: car.nose.real < walker.position.real)
    return not walker.is_on_road() and street.count("accidents") == 0


@pytest.mark.parametrize("leaf", stories)
def test_a_rule_holds_with_its_leaf_and_breaks_without_it(scene, leaf):
    assert stories[leaf](scene)
    assert not stories[leaf](partial(scene, without=[f"car/{leaf}"]))


def test_the_short_cut_for_the_open_road_is_no_rule_and_changes_nothing(scene):
    def cars_after_a_while(without):
        town = scene(
            """
            .H.|H.|H.
            ---S-=L--
            .H.|H.|H.
            """,
            without,
            lively=True,
        )
        town.sim.run(600)
        assert town.count("car_trips") > 50
        return town.sim.cars

    assert (cars_after_a_while([]) == cars_after_a_while([f"car/{SHORT_CUT}"])).all()


def test_every_leaf_is_in_the_tree_and_has_a_story():
    assert {*stories, SHORT_CUT} == leaves_of("car")
    assert {leaf.partition("/")[2] for leaf in leaves_of("car")} == set(CAR_LEAVES.leaves)
