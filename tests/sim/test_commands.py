"""Changes in mid-run: that they work, and that the run can still be repeated, saved and rewound."""

import json

import numpy as np
import pytest

from alien_city import InputError, Simulation
from alien_city.history import History
from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text
from tools.checker import Checker
from tools.scenes.insides import run_digest

LADDER = """
map: |
  .H.H.H.H.H.
  +---+---+--
  |H.H|H.H|..
  |...|...|..
  +---+---+..
  .H.H.H.H...
settings: {chaos_chance: 0, number_of_cars: 12, number_of_pedestrians: 20}
"""


def ladder(more="", seed=1, **settings):
    return Simulation(level_from_text(LADDER + more, "ladder.yaml", **settings), seed)


def inside(agents, column, row):
    return agents.on_street & (abs(agents.x - 20 * column) < 10) & (abs(agents.y + 20 * row) < 10)


def cars_seen_in(sim, cell, seconds):
    seen = set()
    for _ in range(seconds):
        sim.run(1)
        seen |= set(np.flatnonzero(inside(sim.cars, *cell)))
    return seen


def test_more_agents_come_out_and_the_others_keep_their_rows():
    sim = ladder(number_of_cars=3, number_of_pedestrians=0)
    sim.run(20)
    before = sim.cars
    sim.change(number_of_cars=14, number_of_pedestrians=300)
    assert (sim.cars[:3] == before).all()
    checker = Checker(sim)
    checker.run(90)
    assert checker.faults == []
    assert sim.summary()["cars_on_street"] >= 11
    assert sim.summary()["pedestrians_on_street"] > 200


def test_extra_agents_leave_at_their_destination_and_come_back_when_wanted():
    sim = ladder()
    sim.run(20)
    before = sim.cars.on_street
    sim.change(number_of_cars=2, number_of_pedestrians=0)
    sim.step()
    assert sim.cars.on_street.sum() >= before.sum() - 1
    sim.run(600)
    assert len(sim.cars) == 12
    assert not sim.cars.on_street[2:].any()
    assert not sim.pedestrians.on_street.any()
    sim.change(number_of_pedestrians=20)
    sim.run(20)
    assert sim.pedestrians.on_street.sum() > 15


def test_spawn_points_change_in_mid_run_even_from_nowhere_to_go():
    sim = ladder(car_spawn_points=[[1, 0]], number_of_cars=2)
    sim.run(10)
    assert not sim.cars.on_street.any()
    sim.change(car_spawn_points=[[1, 0], [7, 5]])
    sim.run(900)
    trips = sim.events[sim.events.kind == "car_trip"]
    assert set(zip((trips.x / 20).round(), (trips.y / -20).round(), strict=True)) == {
        (1, 0),
        (7, 5),
    }


def test_a_setting_that_shapes_the_city_waits_for_a_reset_which_keeps_the_other_changes():
    sim = ladder("events: [{time: 1, do: change, blink_speed: 9}]")
    sim.run(2)
    sim.change(number_of_cars=5)
    with pytest.raises(InputError, match=r"driving_side.*reset"):
        sim.change(driving_side="left", number_of_cars=7)
    assert (sim.settings.number_of_cars, sim.settings.blink_speed) == (5, 9)
    sim.reset(driving_side="left")
    fresh = ladder(driving_side="left", number_of_cars=5)
    assert sim.settings == fresh.settings
    sim.run(30)
    fresh.run(30)
    assert run_digest(sim) == run_digest(fresh)


def test_a_place_draws_agents_by_its_weight():
    level = "map: |\n  HHHHH\n  -----\npieces: [{at: [2, 0], weight: 3}]"
    sim = Simulation(level_from_text(level.replace("-----", "-------").replace("HHHHH", ".HHHHH")))
    sim.change(number_of_cars=0, chaos_chance=0)
    sim.run(7200)
    arrivals = np.bincount((sim.events.x / 20).round().astype(int), minlength=6)[1:]
    # With no trip from a place to itself, arrivals go as weight x (total - weight).
    assert arrivals / arrivals.sum() == pytest.approx(np.array([6, 12, 6, 6, 6]) / 36, abs=0.02)


def test_the_demand_follows_the_hour():
    sim = ladder(
        number_of_pedestrians=200, hourly_demand="workday", start_hour=0, day_length=24 * 900
    )
    out = {}
    for hour in (3, 8.1, 11, 17.1):
        sim.run(hour * 900 - sim.time)
        out[round(sim.hour)] = sim.summary()["pedestrians_on_street"]
    assert out == pytest.approx({3: 10, 8: 188, 11: 98, 17: 190}, abs=12)


@pytest.mark.parametrize("wait", [0, 25])
def test_an_agent_goes_where_it_is_sent(wait):
    sim = ladder("pieces: [{at: [7, 5], name: Far}]")
    sim.run(wait)
    car = int(np.argmin(sim.cars.x + 1000 * (sim.cars.on_street != bool(wait))))
    walker = int(np.argmin(sim.pedestrians.x))
    assert sim.send_car(car, "Far") and sim.send_pedestrian(walker, (7, 5))
    sim.run(600)
    trips = sim.events[sim.events.time > wait]
    for first in (trips[trips.car == car][0], trips[trips.pedestrian == walker][0]):
        assert (round(first.x / 20), round(first.y / -20)) == (7, 5)


@pytest.mark.parametrize("sent_at_x", [52, 57])
def test_a_car_sent_to_a_garage_that_is_too_near_or_behind_it_goes_round_the_block(sent_at_x):
    sim = ladder(number_of_cars=1, number_of_pedestrians=0, car_spawn_points=[[1, 2], [5, 2]])
    while not (sent_at_x < sim.cars.x[0] < sent_at_x + 2 and -23 < sim.cars.y[0] < -20):
        assert sim.time < 300
        sim.step()
    assert sim.send_car(0, (3, 2))
    checker, trips = Checker(sim), len(sim.events)
    checker.run(150)
    assert checker.faults == []
    assert sim.trips.destination[trips] == "3,2"
    assert sim.trips.distance[trips] > 200


def test_traffic_goes_round_a_closed_street_and_comes_back():
    sim = ladder()
    assert cars_seen_in(sim, (4, 3), 200)
    sim.close_street((4, 2))
    checker = Checker(sim)
    checker.run(60)
    trips = sim.summary()["car_trips"]
    assert cars_seen_in(sim, (4, 3), 600) == set()
    assert sim.summary()["car_trips"] > trips + 30
    assert checker.faults == []
    sim.open_street((4, 3))
    assert sim.closed_streets == []
    assert cars_seen_in(sim, (4, 3), 200)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_closed_nobody_is_stuck_or_enters_it(seed):
    sim = Simulation(level_from_text(grid_level(4)), seed, number_of_cars=50, chaos_chance=0)
    roads = [(p.column, p.row) for p in sim.level.placements if len(p.piece.arms) == 2]
    random = np.random.default_rng(seed)
    sim.run(40)
    for index in random.choice(len(roads), 3 + 4 * seed, replace=False):
        sim.close_street(roads[index])
        sim.run(3)
    sim.run(400)
    for _ in range(60):
        sim.run(2)
        cars = sim.cars
        assert not any(inside(cars, *cell).any() for cell in sim.closed_streets)
    assert sim.summary()["accidents"] == 0
    assert sim.summary()["longest_wait"] < 200


def test_a_crashed_car_stands_for_as_long_as_asked_and_counts_as_an_accident():
    sim = ladder()
    sim.run(30)
    row = sim.crash_car(at=(4, 1), seconds=50)
    where = sim.cars[row].x, sim.cars[row].y
    sim.run(49)
    assert (sim.cars[row].x, sim.cars[row].y, sim.cars[row].state) == (*where, 2)
    sim.run(2)
    assert (sim.cars[row].state, sim.summary()["car_accidents"]) == (0, 1)


EVENTS = """
events:
  - {time: 0, do: close_street, at: [8, 2]}
  - {time: 20, do: make_drunk, cars: 3, pedestrians: 4}
  - {time: 45, do: change, number_of_cars: 16}
  - {time: 70, do: open_street, at: [8, 2]}
"""


def test_a_level_schedules_events():
    sim = ladder(EVENTS, max_chaos_time=3600)
    assert sim.closed_streets == [(8, 2)]
    sim.run(20)
    assert ((sim.cars.state == 1).sum(), (sim.pedestrians.state == 1).sum()) == (3, 4)
    sim.run(50)
    assert (len(sim.cars), sim.closed_streets) == (16, [])


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("do: close_stret, at: [2, 1]", "close_street"),
        ("do: close_street, at: [4, 1]", "between two junctions"),
        ("do: close_street, at: Nowhere", "no place"),
        ("do: close_street", "`at` is missing"),
        ("do: crash_car, row: 99", "from 0 to 11"),
        ("do: crash_car, seconds: soon", "needs a number"),
        ("do: change, time_step: 0.2", "reset"),
        ("do: change, chaos: 1", "chaos_chance"),
    ],
)
def test_a_faulty_event_is_refused_at_once_with_its_line(event, cause):
    with pytest.raises(InputError, match=rf"ladder.yaml, line 11: .*{cause}"):
        ladder(f"events:\n  - {{time: 5000, {event}}}")


def test_events_that_a_reset_would_make_faulty_are_refused_as_in_a_new_run():
    sim = ladder("events: [{time: 5000, do: crash_car, row: 11}]")
    with pytest.raises(InputError, match="line 10: There is no row 11 among 3"):
        sim.reset(number_of_cars=3)
    assert len(sim.cars) == 12


def test_a_place_may_be_an_array_and_is_checked_when_a_command_is_scheduled():
    sim = ladder(car_spawn_points=np.array([[1, 0], [7, 5]]), hourly_demand=np.float32(0.5))
    assert (sim.settings.car_spawn_points, sim.settings.hourly_demand) == (("1,0", "7,5"), (0.5,))
    assert sim.queues(np.array([4, 1])) == {"east": 0, "south": 0, "west": 0}
    with pytest.raises(InputError, match="'Nowhere' is no place"):
        sim.schedule(5000, "close_street", at="Nowhere")


def eventful(after_each_second=lambda: None, sim=None):
    """Returns the run, and its digest at each second."""
    sim, digests = sim or ladder(EVENTS), {}
    deeds = {
        10: lambda: sim.schedule(85, "crash_car", seconds=np.float32(3)),
        20: lambda: sim.make_car_drunk(),
        33: lambda: sim.change(number_of_pedestrians=np.int64(400), chaos_chance=0.2),
        60: lambda: sim.close_street((2, 4)),
        61: lambda: sim.send_car(1, (9, 0)),
        90: lambda: sim.crash_pedestrian(),
    }
    for second in range(1, 101):
        sim.run(1)
        after_each_second()
        deeds.get(second, lambda: None)()
        if second % 10 == 0:
            digests[second] = run_digest(sim)
    return sim, digests


def test_a_record_repeats_the_run_with_all_that_was_done_to_it():
    sim, _ = eventful()
    again = Simulation.repeat(json.loads(json.dumps(sim.record())))
    again.run(100)
    assert (run_digest(again), again.log) == (run_digest(sim), sim.log)


def test_a_saved_run_keeps_its_changes_and_what_is_scheduled(tmp_path):
    sim = ladder(EVENTS)
    sim.run(50)
    sim.change(number_of_pedestrians=300)
    sim.close_street((2, 4))
    sim.schedule(80, "crash_car")
    sim.save(tmp_path / "run.npz")
    loaded = Simulation.load(tmp_path / "run.npz")
    for each in (sim, loaded):
        each.run(60)
    assert (run_digest(loaded), loaded.log) == (run_digest(sim), sim.log)
    assert (loaded.settings, loaded.closed_streets) == (sim.settings, [(2, 4)])


@pytest.mark.parametrize("most_bytes", [0, 20 * 2**20])
def test_after_a_rewind_the_same_happens_again(monkeypatch, most_bytes):
    monkeypatch.setattr("alien_city.history.AGENT_STEPS_A_CHECKPOINT", 0)
    sim = ladder(EVENTS)
    history = History(sim, most_bytes)
    _, digests = eventful(history.note, sim)
    log = sim.log
    assert most_bytes / 2 <= history.bytes <= most_bytes
    for second in (90, 60, 20):
        history.rewind(second)
        assert run_digest(sim) == digests[second]
    sim.run(80)
    assert (run_digest(sim), sim.log) == (digests[100], log)


def test_a_new_command_after_a_rewind_replaces_the_old_future():
    sim = ladder()
    history = History(sim)
    sim.run(30)
    sim.crash_car()
    history.rewind(20)
    sim.change(blink_speed=1)
    sim.run(30)
    assert sim.summary()["accidents"] == 0


def test_a_new_command_after_a_rewind_loses_no_edit():
    sim = Simulation("two-blocks")
    history = History(sim)
    sim.run(30)
    sim._run.do("configure_light", at=(3, 1), control="actuated")
    history.rewind(20)
    sim.crash_car()
    sim.run(15)
    assert [(entry.step, entry.do) for entry in sim.log] == [
        (200, "crash_car"),
        (300, "configure_light"),
    ]
    history.rewind(25)
    sim._run.do("configure_light", at=(3, 1), control="off")
    sim.run(15)
    controls = [(entry.step, entry.arguments["control"]) for entry in sim.log[1:]]
    assert controls == [(250, "actuated"), (250, "off")]


def test_what_a_rewind_has_left_to_do_outlives_a_save_and_a_reset(tmp_path):
    sim = ladder()
    history = History(sim)
    sim.run(10)
    sim.change(number_of_cars=15)
    sim.trees.cars.give("reckless.xml")
    history.rewind(5)
    sim.save(tmp_path / "run.npz")
    loaded = Simulation.load(tmp_path / "run.npz")
    assert (loaded.log, len(loaded.cars)) == ((), 12)
    loaded.run(5)
    sim.reset()
    for each in (loaded, sim):
        assert each.trees.cars.of_agents.tolist() == ["reckless.xml"] * 15


def test_a_change_that_needs_a_reset_is_refused_when_it_is_scheduled():
    with pytest.raises(InputError, match="`time_step` cannot change in mid-run"):
        ladder().schedule(60, "change", time_step=0.2)
