"""Kinds of fault that traffic simulators are known for. Each is a scene that must end well.

Rays on a curve are in test_sensing.py, and repeatable runs in test_repeatability.py.
"""

from itertools import product

import numpy as np
import pytest

from tools.scenes import Models, centre_of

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
CROSSWALK = """
    .H.....H.
    ----=----
"""
GOINGS = ("east", "north", "west", "south")
WAYS = ("left", "straight", "right")
FAST = {"top_speed": 14, "acceleration": 3}


def test_four_cars_at_an_all_way_stop_each_stop_and_all_clear(scene):
    town = scene(JUNCTION.format("S"), number_of_cars=12)
    for ways in product(WAYS, repeat=4):
        town.clear()
        cars = [
            town.car_before(MIDDLE, going, 5, speed=4, turning=[way])
            for going, way in zip(GOINGS, ways, strict=True)
        ]
        town.run_until(cars[0].is_still)
        assert all(car.is_still() and 0 < car.gap_to_line(MIDDLE) < 1 for car in cars), ways
        waiting = set(cars)
        while waiting and town.time < 40:
            town.run(1)
            waiting = {car for car in waiting if abs(car.offset_from(MIDDLE)) < 13}
        assert not waiting, ways
        assert town.count("accidents") == town.count("stop_signs_run") == 0, ways


@pytest.mark.parametrize("symbols", ["++", "SS", "LL", "SL"])
def test_no_car_enters_two_junctions_side_by_side_that_it_cannot_leave(scene, symbols):
    town = scene(
        f"""
        .H.|..|.H.
        ---{symbols}-L---
        ....|.|...
        """,
        without=["car/TakeAnotherExit"],
    )
    light = town.light((6, 1), "east")
    town.run_until(light.is_red)
    light.hold()
    for gap in (0.5, 7, 13.5):
        town.car_before((6, 1), "east", gap, turning=["straight"])
    car = town.car_before((3, 1), "east", 10, turning=["straight"] * 3)
    checker = town.watch()
    town.run(90)
    assert 0 < car.gap_to_line((3, 1)) < 1
    light.release()
    town.run_until(lambda: car.gap_to_line((3, 1)) < 0)
    town.run_until(lambda: car.is_still() or car.offset_from((4, 1)).real > 30)
    assert car.offset_from((4, 1)).real > 9.5 + car.length / 2
    assert checker.faults == []


@pytest.mark.parametrize("mishap", ["crashes", "gets drunk", "is removed", "breaks down"])
def test_a_grant_is_released_whatever_becomes_of_its_car(scene, mishap):
    town = scene(JUNCTION.format("+"))
    holder = town.car_before(MIDDLE, "east", 30, speed=8, turning=["straight"])
    town.run_until(holder.has_grant)
    car = town.car_before(MIDDLE, "north", turning=["straight"])
    town.run(0.3)
    assert not car.has_grant()
    {
        "crashes": lambda: holder.wreck(1000),
        "gets drunk": holder.make_drunk,
        "is removed": holder.remove,
        "breaks down": holder.stall,
    }[mishap]()
    town.run_until(lambda: car.gap_to_line(MIDDLE) < -20, within=15)
    assert town.count("accidents") == 0


@pytest.mark.parametrize("symbol", "+SL")
def test_turning_cars_and_a_stream_of_people_on_the_crosswalk_both_get_through(scene, symbol):
    town = scene(JUNCTION.format(symbol), number_of_pedestrians=50)
    walkers = [town.pedestrian(MIDDLE, -8 - 1.2 * n - 5j, to=(7, 4)) for n in range(40)]
    town.run_until(walkers[0].is_on_road)
    cars = [town.car_before(MIDDLE, "east", 1 + 7 * n, turning=["right"]) for n in range(4)]
    checker = town.watch()
    town.run_until(lambda: cars[0].offset_from(MIDDLE).imag < -12, within=60)
    town.run_until_all_arrive(cars + walkers, within=300)
    assert checker.faults == []


@pytest.mark.parametrize("prefabs", [["miner"], ["carrier"], ["speedster", "carrier"]])
def test_a_queue_that_reaches_back_over_a_crosswalk_leaves_it_clear(scene, prefabs):
    street = scene(
        """
        .H.H..|.
        ----=-L-
        """,
        without=["car/TakeAnotherExit"],
    )
    light = street.light((6, 1), "east")
    street.run_until(light.is_red)
    light.hold()
    cars = [
        street.car((3, 1), "east", ahead=8 - 7 * n, prefab=prefab, turning=["straight"] * 2)
        for n, prefab in enumerate(prefabs * (8 // len(prefabs)))
    ]
    street.run(60)
    assert all(car.is_still() for car in cars)
    assert min(abs(car.offset_from((4, 1)).real) - car.length / 2 for car in cars) > 1.5
    assert cars[2].offset_from((4, 1)).real > 0 > cars[-1].offset_from((4, 1)).real


@pytest.mark.parametrize("chaos_chance", [0, 0.02])
def test_a_busy_town_does_not_freeze(scene, chaos_chance):
    town = scene(
        """
        .H..H..
        +--L--+
        |H.|H.|
        S-=+--L
        |.H|.H|
        +--S--+
        """,
        lively=True,
        number_of_cars=30,
        number_of_pedestrians=60,
        chaos_chance=chaos_chance,
    )
    totals = []
    for _ in range(5):
        town.sim.run(3600)
        totals.append((town.count("car_trips"), town.count("pedestrian_trips")))
    second, *_, last = np.diff(totals, axis=0)
    assert second.min() > 300
    assert last == pytest.approx(second, rel=0.15)


def test_with_no_chaos_even_a_crowd_keeps_out_of_the_road(scene):
    town = scene(
        """
        .HP|PH.
        ---L-=-
        .PH|H..
        """,
        lively=True,
        number_of_cars=6,
        number_of_pedestrians=250,
    )
    checker = town.watch()
    town.run(200)
    assert town.count("pedestrian_trips") > 100
    assert checker.faults == []


@pytest.mark.parametrize("gap", [0.05, 0.3, 1, 4])
def test_a_car_that_starts_just_before_a_red_light_stops(scene, gap):
    town = scene(JUNCTION.format("L"))
    light = town.light(MIDDLE, "east")
    town.run_until_it_begins(light.is_red)
    car = town.car_before(MIDDLE, "east", gap, turning=["straight"])
    town.run_until(light.is_green)
    assert car.gap_to_line(MIDDLE) > 0


def test_a_car_out_of_a_garage_just_before_a_red_light_stops(scene):
    town = scene("""
        ...|H..
        ---L---
        .H.....
    """)
    light = town.light((3, 1), "west")
    town.run_until(light.is_red)
    light.hold()
    car = town.car_in_garage((4, 0))
    town.run(30)
    assert 0 < car.gap_to_line((3, 1)) < 1.5
    assert town.count("red_lights_run") == 0


@pytest.mark.parametrize(
    ("prefab", "way", "time_step"),
    [
        ("miner", "straight", 0.1),
        ("speedster", "straight", 0.1),
        ("speedster", "right", 0.5),
        ("fast", "straight", 0.5),
        ("fast", "left", 0.1),
    ],
)
def test_amber_at_every_distance_is_a_gentle_stop_or_a_clear_junction(
    scene, prefab, way, time_step
):
    town = scene(
        """
        .H.......|...
        ---------L---
        .H.......|...
        .........|...
        """,
        models=Models().with_car("fast", **FAST),
        car_prefabs=[prefab],
        time_step=time_step,
    )
    junction, speed = (9, 1), town.sim.level.cars[0].top_speed
    green, amber, _ = town.timings_of(town.light(junction, "east"))
    has_stopped = set()
    for distance in np.linspace(-2 * speed, speed * (amber + 1), 16):
        town.clear()
        light = town.light(junction, "east")
        town.run_until_it_begins(light.is_green)
        town.run(green - 5)
        car = town.car_before(junction, "east", distance + 5 * speed, speed=speed, turning=[way])
        cross = town.car_before(junction, "north", turning=["straight"])
        speeds, own_reach, cross_reach = town.trace(
            lambda: (car.speed, abs(car.offset_from(junction)), abs(cross.offset_from(junction))),
            5 + amber + 8,
        ).T
        assert -np.diff(speeds).min() / time_step < 3.4, distance
        assert cross_reach.min() < 6 < np.maximum(own_reach, cross_reach).min(), distance
        assert town.count("red_lights_run") == town.count("accidents") == 0, distance
        has_stopped.add(car.is_still() and car.gap_to_line(junction) > 0)
    assert has_stopped == {True, False}


@pytest.mark.parametrize("kind", ["car", "pedestrian"])
def test_a_fast_car_with_a_long_time_step_passes_through_nothing_unnoticed(scene, kind):
    street = scene(
        CROSSWALK,
        without=["car/Weave"],
        models=Models().with_car("fast", length=2, **FAST),
        car_prefabs=["fast"],
        time_step=0.5,
    )
    for head_start in np.linspace(10, 17, 15):
        street.clear()
        if kind == "car":
            victim = street.car((3, 1), "east").stall()
        else:
            victim = street.pedestrian((3, 1), -1.75j, pace=0)
        car = street.car((3, 1), "east", ahead=-head_start, speed=14)
        car.make_drunk()
        street.run_until(car.is_in_accident, within=2)
        assert victim.is_in_accident()
        assert car.position.real < victim.position.real


def test_a_car_waits_in_its_garage_while_another_stands_at_the_door(scene):
    street = scene(CROSSWALK)
    first = street.car_in_garage((1, 0)).stall()
    with pytest.raises(TimeoutError):
        street.car_in_garage((1, 0))
    first.restart()
    assert street.car_in_garage((1, 0)).gap_to(first) > 0.5


def test_a_pedestrian_waits_indoors_while_another_stands_at_the_door(scene):
    street = scene(CROSSWALK)
    first = street.pedestrian_at_door((1, 0))
    first.set_pace(0)
    with pytest.raises(TimeoutError):
        street.pedestrian_at_door((1, 0))
    first.set_pace(1.3)
    assert street.pedestrian_at_door((1, 0)).gap_to(first) > 0.5


@pytest.mark.parametrize(("way", "mirrored_way"), list(zip(WAYS, WAYS[::-1], strict=True)))
def test_left_hand_traffic_mirrors_lanes_turns_signs_and_garages(scene, way, mirrored_way):
    """The mirror is the street's centre line, and the map is its own image in it."""

    def path(side, way, home):
        town = scene(JUNCTION.format("S"), driving_side=side)
        car = town.car_before(
            MIDDLE, "east", 20, turning=[way] * (1 + (way != "straight")), to=home
        )
        places = town.trace(lambda: car.position, 90) - centre_of(MIDDLE)
        assert car.has_arrived()
        return places

    right, left = path("right", way, (7, 2)), path("left", mirrored_way, (7, 4))
    assert right[0].imag == pytest.approx(-1.75)
    assert abs(left - right.conjugate()).max() < 0.01


def test_no_car_drives_onto_a_crosswalk_that_a_wreck_keeps_it_from_leaving(scene):
    street = scene(CROSSWALK)
    street.car((4, 1), "east", ahead=6).wreck(60)
    car = street.car((3, 1), "east")
    street.run(25)
    assert car.nose.real < centre_of((4, 1)).real - 1.5


def test_a_fast_sober_car_with_a_long_time_step_stops_in_time(scene):
    models = Models().with_car("fast", **FAST)
    street = scene(CROSSWALK, models=models, car_prefabs=["fast"], time_step=0.5)
    for head_start, aside in zip(np.linspace(0, 7, 9), np.linspace(-1, 1, 9), strict=True):
        street.clear()
        street.pedestrian((6, 1), 1j * (aside - 1.75), pace=0)
        car = street.car((2, 1), "east", ahead=-head_start, speed=14)
        street.run(15)
        assert car.is_still()
        assert street.count("accidents") == 0, aside


@pytest.mark.parametrize("time_step", [0.1, 0.5])
def test_crowds_that_meet_head_on_pass(scene, time_step):
    street = scene(CROSSWALK, number_of_pedestrians=160, time_step=time_step)
    block = [
        complex(along, 5 + across)
        for along in np.arange(20) * 0.7
        for across in (-1, -0.35, 0.35, 1)
    ]
    eastbound = [street.pedestrian((3, 1), spot - 16, to=(7, 0)) for spot in block]
    westbound = [street.pedestrian((3, 1), spot, to=(1, 0)) for spot in block]
    checker = street.watch()
    street.run_until(
        lambda: (
            min(one.position.real for one in eastbound)
            > max(one.position.real for one in westbound)
        ),
        within=300,
    )
    assert checker.faults == []
