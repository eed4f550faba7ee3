"""Each measure against a calculation from positions alone, which shares no code with it."""

import textwrap
from collections import Counter, defaultdict

import numpy as np
import pytest

from alien_city import InputError, Simulation
from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text
from alien_city.sim import readings, tallies
from alien_city.sim.events import EVENTS_KEPT

STEP_S = 0.1
MAP = """\
.H...H.H.
+-=L-----+
|P.|.H..H|
|H.+-----+
|..|H....|
+--S-=---+
"""
JUNCTIONS = {"Market": (3, 1), "3,3": (3, 3), "9,3": (9, 3), "3,5": (3, 5)}
NAMES = "pieces: [{at: [3, 1], name: Market}, {at: [1, 0], name: Lookout}]\n"
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def town(**settings):
    text = "map: |\n" + textwrap.indent(MAP, "  ") + NAMES
    return Simulation(level_from_text(text, **settings), seed=3)


class Film:
    """Every step of a run."""

    def __init__(self, sim, seconds):
        self.sim, frames, self.queues = sim, [(sim.cars, sim.pedestrians)], {}
        for step in range(1, round(seconds / STEP_S) + 1):
            sim.step()
            frames.append((sim.cars, sim.pedestrians))
            if step % 50 == 0:
                self.queues[step] = sim.approaches
        self.cars, self.pedestrians = (np.array(each) for each in zip(*frames, strict=True))

    def tracks(self, agent):
        """Its row, its first step, its rows from then to its last, and whether it arrived."""
        for row, life in enumerate(getattr(self, f"{agent}s").T):
            edges = np.flatnonzero(np.diff(life["on_street"], append=False)) + 1
            for first, end in edges.reshape(-1, 2):
                yield row, first, life[first : end + 1], end < len(life)


@pytest.fixture(scope="module")
def calm():
    return Film(town(number_of_cars=24, number_of_pedestrians=20, chaos_chance=0), 300)


def points(track):
    return track["x"] + 1j * track["y"]


def cell_of(point):
    return round(point.real / 20), round(-point.imag / 20)


def name_of(point):
    return {(1, 0): "Lookout", (3, 1): "Market"}.get(cell_of(point)) or "{},{}".format(
        *cell_of(point)
    )


def stops_on(track, has_arrived):
    path, stops, mark, rested = points(track), 0, None, False
    for before, point in zip(track["speed"][:-1], path[1:], strict=True):
        rested |= before < 0.1
        if abs(point - (path[0] if mark is None else mark)) >= 2:
            stops, mark, rested = stops + (rested and mark is not None), point, False
    return stops + (rested and mark is not None and not has_arrived)


def free_speed(film, agent, row):
    return (4, 6, 8)[row % 3] if agent == "car" else film.sim._world.pedestrians["pace"][row]


def worked_out(film, agent):
    for row, first, track, has_arrived in film.tracks(agent):
        duration, distance = (len(track) - 1) * STEP_S, abs(np.diff(points(track))).sum()
        yield {
            "row": row,
            "start": pytest.approx(first * STEP_S),
            "origin": name_of(points(track)[0]),
            **({"destination": name_of(points(track)[-1])} if has_arrived else {}),
            "duration": pytest.approx(duration),
            "distance": pytest.approx(distance, rel=1e-3, abs=1e-6),
            "delay": pytest.approx(duration - distance / free_speed(film, agent, row), abs=0.05),
            "stops": stops_on(track, has_arrived),
            "finished": has_arrived,
        }


@pytest.mark.parametrize("agent", ["car", "pedestrian"])
def test_every_trip_is_as_its_trajectory_shows(calm, agent):
    trips = np.sort(calm.sim.trips[calm.sim.trips.agent == agent], order=["row", "start"])
    expected = list(worked_out(calm, agent))
    assert 15 < trips.finished.sum() < len(trips) == len(expected)
    assert trips.stops.sum() > 5
    for trip, wanted in zip(trips, expected, strict=True):
        assert {name: trip[name] for name in wanted} == wanted


def test_the_summary_counts_the_trips_under_way_too(calm):
    trips, summary = calm.sim.trips, calm.sim.summary()
    cars, walks = trips[trips.agent == "car"], trips[trips.agent == "pedestrian"]
    expected = {
        "mean_car_delay": cars.delay.mean(),
        "mean_pedestrian_delay": walks.delay.mean(),
        "total_car_delay": cars.delay.sum(),
        "total_pedestrian_delay": walks.delay.sum(),
        "car_delay_per_km": 1000 * cars.delay.sum() / cars.distance.sum(),
        "mean_car_stops": cars.stops.mean(),
        "mean_car_speed": cars.distance.sum() / cars.duration.sum(),
        "car_km": cars.distance.sum() / 1000,
        "pedestrian_km": walks.distance.sum() / 1000,
    }
    assert {name: summary[name] for name in expected} == pytest.approx(expected, abs=2e-3)


def test_a_city_at_a_standstill_shows_its_delay_though_no_trip_ends():
    sim = town(number_of_cars=6, chaos_chance=0)
    sim.run(8)
    while sim.crash_car(seconds=3600) is not None:
        pass
    sim.run(300)
    assert sim.summary()["car_trips"] == 0
    assert sim.summary()["mean_car_delay"] > 280


def side_of(angle):
    return ("east", "north", "west", "south")[round(angle / (np.pi / 2)) % 4]


def approach_ahead(point, heading):
    """Follow the map from a car's cell to the next junction. None off the street."""
    rows = [row.ljust(11, ".") for row in [*MAP.splitlines(), ""]]
    cell = cell_of(point)
    offset = point - complex(20 * cell[0], -20 * cell[1])
    is_on_lane = {"-": abs(offset.imag) < 1.76, "|": abs(offset.real) < 1.76, "=": True, "+": True}
    if cell in JUNCTIONS.values() or not is_on_lane.get(rows[cell[1]][cell[0]]):
        return None
    step = STEPS[side_of(heading)]
    while cell not in JUNCTIONS.values():
        if rows[cell[1]][cell[0]] == "+":  # a curve, whose arms point to the middle of the map
            arms = (1 if cell[0] == 0 else -1, 0), (0, 1 if cell[1] == 1 else -1)
            step = step if step in arms else arms[1] if step[0] else arms[0]
        cell = cell[0] + step[0], cell[1] + step[1]
    (side,) = (side for side, way in STEPS.items() if way == (-step[0], -step[1]))
    return name_of(complex(20 * cell[0], -20 * cell[1])), side


def test_queues_are_the_cars_at_rest_on_the_streets_that_lead_there(calm):
    seen = 0
    for step, approaches in calm.queues.items():
        cars = calm.cars[step]
        cars = cars[cars["on_street"] & (cars["speed"] < 0.1)]
        expected = Counter(map(approach_ahead, points(cars), cars["heading"]))
        found = {(each.junction, each.side): each.queue for each in approaches if each.queue}
        assert found == {key: count for key, count in expected.items() if key}, step
        seen += sum(found.values())
    assert seen > 100


def in_house_frame(point, parked):
    """A driveway is 13 m long and 1.75 m off centre, and joins the street 6.5 m to the side."""
    column, row = cell_of(points(parked))
    return (point - complex(20 * column, -20 * row)) / np.exp(1j * parked["heading"])


def test_flow_and_delay_of_each_approach_are_as_the_trajectories_show(calm):
    passed, delays = Counter(), defaultdict(float)
    for row, _, track, has_arrived in calm.tracks("car"):
        path = points(track)
        tail = path - np.exp(1j * track["heading"]) * track["length"] / 2
        lost = np.append(0, STEP_S - abs(np.diff(path)) / free_speed(calm, "car", row))
        lost[np.cumsum(abs(in_house_frame(tail, track[0]).imag) > 6.5) == 0] = 0
        if has_arrived:
            offset = in_house_frame(tail, track[-1])
            lost[np.flatnonzero(abs(offset) > abs(13 + 1.75j))[-1] + 2 :] = 0
        exits = []
        for name, (column, map_row) in JUNCTIONS.items():
            offset = tail - complex(20 * column, -20 * map_row)
            edges = (
                np.flatnonzero(np.diff(np.maximum(abs(offset.real), abs(offset.imag)) < 9.5)) + 1
            )
            for came, left in zip(edges[::2], edges[1::2], strict=False):
                passed[name, side_of(np.angle(offset[came]))] += 1
                exits.append(left + 1)
        for street in np.split(np.arange(len(path)), sorted(exits)):
            ahead = (approach_ahead(path[step], track["heading"][step]) for step in street)
            delays[next(filter(None, ahead), None)] += lost[street].sum()
    approaches = {(each.junction, each.side): each for each in calm.sim.approaches}
    assert {key: each.cars_passed for key, each in approaches.items()} == passed
    assert len(passed) == 12
    for key, approach in approaches.items():
        assert approach.total_delay == pytest.approx(delays[key], rel=0.02, abs=1), key


def test_the_wait_at_a_blocked_junction_is_put_down_to_its_own_approach(scene):
    street = scene("""
        .H...H.
        +--S--+
        |..|..|
        +--+--+
    """)
    street.car_before((3, 1), going="north")
    sim = street.sim
    sim.crash_car(seconds=500)
    sim.run(100)
    slow = sim.approaches[sim.approaches.total_delay > 0]
    assert slow[["junction", "side", "cars_passed", "queue"]].tolist() == [("3,1", "south", 0, 1)]
    assert slow.total_delay[0] == pytest.approx(100, abs=0.1)
    assert np.isnan(slow.mean_delay[0])
    assert sim.queues((3, 1)) == sim.queues("3, 1") == {"east": 0, "south": 1, "west": 0}


def test_junctions_are_known_by_name_or_cell_whatever_rules_them(calm):
    sim, junctions = calm.sim, calm.sim.junctions
    assert junctions[["junction", "x", "y", "control"]].tolist() == [
        ("Market", 60, -20, "lights"),
        ("3,3", 60, -60, "give_way"),
        ("9,3", 180, -60, "give_way"),
        ("3,5", 60, -100, "stop"),
    ]
    assert sim.queues("Market") == sim.queues((3, 1))
    assert junctions.cars_passed.sum() == sim.approaches.cars_passed.sum()
    with pytest.raises(InputError, match=r"\[Lookout\] is no junction.*\[Market\]"):
        sim.queues("Lookout")


def test_all_delay_is_on_some_lane_but_for_braking_in_garages(calm):
    trips = calm.sim.summary()
    missing = trips["total_car_delay"] - tallies.lane_delays(calm.sim._world).sum()
    assert 0 < missing < 3 * trips["car_trips"]


def test_an_accident_says_where_how_fast_and_who_was_drunk():
    film = Film(town(number_of_cars=24, number_of_pedestrians=60, chaos_chance=0.3), 120)
    events = film.sim.events
    accidents = events[np.char.endswith(events.kind, "accident")]
    parties = {"car": film.cars, "other_car": film.cars, "pedestrian": film.pedestrians}
    sober_up_first = 0
    for accident in accidents:
        assert accident.place == name_of(complex(accident.x, accident.y))
        for party, frames in parties.items():
            speed, is_drunk = accident[f"{party}_speed"], accident[f"{party}_drunk"]
            if accident[party] == -1:
                assert np.isnan(speed) and not is_drunk
                continue
            before = frames[round(accident.time / STEP_S) - 1, accident[party]]
            assert speed == pytest.approx(
                before["speed"], abs=1.2 if party == "pedestrian" else 0.56
            )
            sober_up_first += is_drunk != (before["state"] == 1)
    assert sober_up_first <= 2
    assert min(accidents.car_drunk.sum(), accidents.other_car_drunk.sum()) > 2
    assert np.nanmax(accidents.car_speed) > 4 and np.nanmax(accidents.pedestrian_speed) > 0.5


def test_a_crowd_larger_than_the_history_gets_room_for_a_whole_step():
    sim = Simulation(level_from_text(grid_level(2)), chaos_chance=1)
    sim.run(5)
    earlier = sim.events
    sim.change(number_of_pedestrians=EVENTS_KEPT)
    assert len(sim._world.events) > 2 * EVENTS_KEPT
    assert len(earlier) > 0
    assert sim.events[["time", "pedestrian"]].tolist() == earlier[["time", "pedestrian"]].tolist()
    sim._world.clock.event_count += len(sim._world.events)
    with pytest.raises(LookupError):
        readings.events_since(sim._world, 0)
