"""Each reason that an agent can give, in a scene where it is the true one."""

import re

import numpy as np
import pytest

from alien_city import Simulation
from alien_city.errors import InputError
from tests.sim.test_car_leaves import CROSSWALK, JUNCTION, MIDDLE, STREET
from tools.scenes import StagedCar, run_digest


def look_at(town, agent):
    is_car = isinstance(agent, StagedCar)
    return (town.sim.inspect_car if is_car else town.sim.inspect_pedestrian)(agent.row)


def why(town, agent):
    return look_at(town, agent).reason


def story(town, agent, until):
    """Its reasons in their order, each once, at every third step."""
    reasons = []
    town.run_until(
        lambda: (round(town.time * 10) % 3 or reasons.append(why(town, agent)), until())[1]
    )
    return list(dict.fromkeys([*reasons, why(town, agent)]))


def test_a_free_car_shows_its_path_rays_and_bumper(scene):
    street = scene(STREET)
    car = street.car((4, 1), "west", speed=8, to=(1, 0))
    street.step()
    seen = look_at(street, car)
    assert (seen.reason, seen.state, seen.destination) == (
        "driving: the way is clear",
        "sober",
        "1,0",
    )
    assert seen.speed == pytest.approx(8) and (seen.prefab, seen.tree) == ("speedster", "car.xml")
    assert seen.rays[:3, 0, 0] == pytest.approx([car.nose.real] * 3)
    assert seen.rays[-3:, 1, 0] == pytest.approx([car.nose.real - seen.reach] * 3)
    assert np.ptp(seen.rays[:, 0, 1]) == pytest.approx(car.width + 0.2)
    assert seen.bumper[:, 0].max() == pytest.approx(car.nose.real)
    assert story(street, car, car.has_arrived)[-2] == "driving: into its garage"


@pytest.mark.parametrize("kind", ["car", "pedestrian"])
def test_an_agent_goes_along_the_path_that_it_showed(scene, kind):
    town = scene(JUNCTION.format("+"))
    if kind == "car":
        agent = town.car_before(MIDDLE, "east", 20, turning=["left"], to=(7, 4))
    else:
        agent = town.pedestrian((3, 3), 5j, to=(7, 4))
    town.step()
    path = look_at(town, agent).path @ [1, 1j]
    line = np.concatenate(np.linspace(path[:-1], path[1:], 400))
    trail = []
    town.run_until(lambda: (trail.append(agent.position), agent.has_arrived())[1])
    apart = abs(line[::7, None] - np.array(trail)[::2])
    assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 1.5


def test_a_queue_at_a_red_light(scene):
    town = scene(JUNCTION.format("L"))
    light = town.light(MIDDLE, "east")
    town.run_until_it_begins(light.is_red)
    first = town.car_before(MIDDLE, "east", 25, speed=8, turning=["straight"])
    second = town.car_before(MIDDLE, "east", 42, speed=8, turning=["straight"])
    town.step()
    assert why(town, second) == f"following: car {first.row}"
    assert story(town, first, first.is_still)[-2:] == ["braking: red light", "waiting: red light"]
    town.run_until(second.is_still)
    seen = look_at(town, second)
    assert seen.reason == f"waiting: behind car {first.row} (red light)"
    assert seen.rays[:, 1, 0].max() - second.nose.real == pytest.approx(
        second.gap_to(first), abs=0.1
    )
    assert seen.sees[0] == f"car {first.row} at {second.gap_to(first):.1f} m"
    town.run_until(lambda: first.gap_to_line(MIDDLE) < -5)
    assert why(town, first) == "driving: it has the right of way"


def test_an_amber_light(scene):
    town = scene(JUNCTION.format("L"))
    town.run_until_it_begins(town.light(MIDDLE, "east").is_amber)
    car = town.car_before(MIDDLE, "east", 18, speed=6, turning=["straight"])
    town.run(1.5)
    assert why(town, car).endswith(": amber light")


def test_a_stop_sign_and_then_a_bend(scene):
    town = scene(JUNCTION.format("S"))
    car = town.car_before(MIDDLE, "east", 25, speed=8, turning=["right"])
    told = story(town, car, lambda: car.offset_from(MIDDLE).imag < -15)
    assert told.index("braking: stop sign") < told.index("waiting: stop sign") < len(told) - 1
    car = town.car((1, 3), "west", speed=8)
    assert "slowing: for a bend" in story(town, car, lambda: car.direction.real > 0)


def test_a_pedestrian_on_the_crosswalk(scene):
    street = scene(CROSSWALK)
    walker = street.pedestrian((3, 1), -4.2j, to=(1, 0))
    street.run_until(walker.is_on_road)
    walker.set_pace(0.2)
    car = street.car((3, 1), "west", ahead=-25, speed=8, turning=["straight"])
    street.run_until(car.is_still)
    assert why(street, car) == "waiting: pedestrian on the crosswalk"
    assert why(street, walker) == "walking: over the crosswalk"


def test_a_pedestrian_in_the_road(scene):
    street = scene(STREET)
    walker, car = street.pedestrian((4, 1), -1.75j, pace=0), street.car((3, 1), "east", speed=6)
    street.run_until(car.is_still)
    assert re.fullmatch("waiting: pedestrian (in the road|at its bumper)", why(street, car))
    assert why(street, walker) == "walking: back to the sidewalk"


def test_giving_way_at_a_junction(scene):
    town = scene(JUNCTION.format("+"))
    first = town.car_before(MIDDLE, "north", turning=["straight"])
    town.run_until(first.has_grant)
    second = town.car_before(MIDDLE, "east", 0.3, turning=["straight"])
    town.run(1)
    assert why(town, second) == f"waiting: giving way to car {first.row}"


def test_a_full_street_beyond(scene):
    picture = """
        ....|....
        .H..|.|..
        ----+-L--
        .H..|.|..
    """
    town = scene(picture, without=["car/TakeAnotherExit"])
    light = town.light((6, 2), "east")
    town.run_until(light.is_red)
    light.hold()
    for gap in (0.5, 7, 13.5):
        town.car_before((6, 2), "east", gap)
    car = town.car_before((4, 2), "east", 15, speed=4, turning=["straight"])
    town.run_until(car.is_still)
    assert why(town, car) == "waiting: no room in the street beyond"


def test_coming_out_of_a_garage_into_a_stream(scene):
    street = scene(".H...H.......\n-------------", car_prefabs=["miner"])
    stream = [street.car((3, 1), "west", ahead=-11 * n, speed=4, to=(1, 0)) for n in range(14)]
    car = street.car_in_garage((5, 0))
    street.run_until(car.is_still)
    street.run_until(lambda: why(street, car) == "waiting: no gap in the traffic")
    street.run_until(lambda: why(street, car) == "driving: out of its garage")
    assert any(why(street, one).endswith("letting a car out of a driveway") for one in stream)


def test_a_pedestrian_before_a_garage(scene):
    street = scene(STREET)
    walker = street.pedestrian((1, 1), 5j - 9, to=(9, 0))
    street.run_until(walker.is_on_road)
    walker.set_pace(0.01)
    car = street.car((2, 1), "west", to=(1, 0))
    street.run(15)
    assert why(street, walker) == "walking: over the driveway"
    assert why(street, car) == "waiting: pedestrian on the sidewalk"


def test_drunks_their_accident_and_making_way(scene):
    town = scene(JUNCTION.format("+"))
    cars = [
        town.car_before(MIDDLE, "east", turning=["straight"]),
        town.car_before(MIDDLE, "west", 4, turning=["left"]),
    ]
    for car in cars:
        car.make_drunk(60)
    town.run(1)
    assert why(town, cars[0]) in ("weaving: drunk for 59 s more", "weaving: drunk for 60 s more")
    town.run_until(cars[0].is_in_accident)
    assert look_at(town, cars[0]).state == "accident"
    for car, other in (cars, cars[::-1]):
        assert why(town, car).startswith(f"still: accident with car {other.row}, for ")
    town.run_until(lambda: min(car.speed for car in cars) < 0)
    backing, other = sorted(cars, key=lambda car: car.speed)
    assert why(town, backing) == f"reversing: making way for car {other.row}"


def test_a_queue_behind_a_wreck(scene):
    street = scene(STREET)
    wreck, car = street.car((4, 1), "east"), street.car((3, 1), "east", speed=5)
    street.sim.crash_car(wreck.row, seconds=19.55)
    assert why(street, wreck) == "still: accident, for 20 s more"
    street.run_until(car.is_still)
    assert why(street, car) == f"waiting: behind car {wreck.row} (accident)"
    street.run_until(wreck.is_sober)
    assert why(street, wreck) == "starting: it has got over its accident"


def test_the_reason_follows_the_tree(scene):
    town = scene(JUNCTION.format("L"), without=["car/StopAtRedLight"])
    town.run_until_it_begins(town.light(MIDDLE, "east").is_red)
    car = town.car_before(MIDDLE, "east", 15, speed=8, turning=["straight"])
    assert not any(
        "light" in told for told in story(town, car, lambda: car.gap_to_line(MIDDLE) < 0)
    )
    street = scene(STREET, without=["car/sober/DriveToDestination", "pedestrian/WalkToDestination"])
    idlers = street.car((3, 1), "east"), street.pedestrian((3, 1), 5j)
    street.step()
    assert {why(street, idler) for idler in idlers} == {"standing: its tree asks for no speed"}


def test_a_pedestrian_at_a_light_and_before_a_car(scene):
    town = scene(JUNCTION.format("L"))
    town.run_until_it_begins(town.walk_light(MIDDLE, "north").is_red)
    walker = town.pedestrian(MIDDLE, -5 + 7.75j, to=(7, 2))
    town.run(3)
    assert why(town, walker) == "waiting: the light says not to walk"
    street = scene(CROSSWALK)
    car = street.car((3, 1), "east", ahead=-20, speed=8, turning=["straight"])
    street.run_until(car.has_grant)
    walker = street.pedestrian((3, 1), -4.2j, to=(1, 0))
    street.run(0.5)
    assert why(street, walker) == f"waiting: car {car.row} is to pass over the crosswalk"


def test_a_pedestrian_held_up_by_others_and_by_a_car(scene):
    street = scene(STREET, number_of_pedestrians=12)
    for north in np.arange(3.9, 6.3, 0.55):
        street.pedestrian((4, 1), complex(2, north), pace=0)
    walker = street.pedestrian((4, 1), 5j - 2, to=(9, 0))
    told = story(street, walker, lambda: street.time > 5)
    assert "walking: the way is clear" in told and "held up: others are in its way" in told
    street.clear()
    street.car((4, 1), "east").stall()
    street.car((4, 1), "west").wreck(100)
    walker = street.pedestrian((4, 1), 0.3 - 0.1j)
    assert "walking: round a car" in story(street, walker, lambda: not walker.is_on_road())


def test_a_drunk_pedestrian(scene):
    street = scene(STREET, max_chaos_time=600)
    walker = street.pedestrian_at_door((1, 0))
    assert why(street, walker) == "starting: it has just set out"
    street.sim.make_pedestrian_drunk(walker.row)
    street.step()
    assert why(street, walker) == "staggering: drunk, and making for the road"
    street.run_until(walker.is_on_road)
    assert re.fullmatch(r"staggering: drunk for \d+ s more", why(street, walker))


def test_why_an_agent_stays_in(scene):
    sim = scene(CROSSWALK, lively=True, number_of_cars=9, max_destination_time=900).sim
    parked = sim.inspect_car(8)
    assert parked.reason == "parked: another car is in the driveway" and not len(parked.path)
    assert parked.origin in ("1,0", "5,0") and parked.destination is None
    assert sim.inspect_pedestrian(7).reason == "staying: until it is ready to set out"
    sim.change(hourly_demand=0.5)
    assert sim.inspect_car(8).reason == "parked: fewer set out at this hour"
    sim.change(number_of_cars=3)
    assert sim.inspect_car(8).reason == "parked: the settings ask for only 3"
    lonely = scene(".H.\n---", lively=True).sim
    assert lonely.inspect_car(0).reason == "parked: it has nowhere to go"


def test_in_a_busy_city_whoever_waits_has_a_cause_and_looking_changes_nothing():
    sim = Simulation("downtown", number_of_cars=150, chaos_chance=0.05)
    for _ in range(3):
        sim.run(70)
        digest = run_digest(sim)
        for row in np.flatnonzero(sim._world.cars["standing_for"] > 2):
            reason = sim.inspect_car(row).reason
            assert re.match("waiting|still|parked|starting", reason) and "its tree" not in reason, (
                reason
            )
        for row in np.flatnonzero(sim.pedestrians.on_street)[:40]:
            assert "its tree" not in sim.inspect_pedestrian(row).reason
        assert run_digest(sim) == digest


@pytest.mark.parametrize("row", [-1, 10**6, 1.5, "2", True, None])
def test_a_row_that_does_not_exist_is_refused(row):
    with pytest.raises(InputError, match="There is no row"):
        Simulation("two-blocks").inspect_car(row)


def test_whatever_takes_a_row_refuses_one_that_no_agent_has():
    sim = Simulation("two-blocks")
    for read in sim.lights.ahead_of_car, sim.lights.ahead_of_pedestrian, sim.trees.cars.blackboard:
        for row in -1, 10**6:
            with pytest.raises(InputError, match="There is no row"):
                read(row)
