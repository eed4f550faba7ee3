"""The control room, used as a user would."""

import json
import math

import numpy as np
import pytest

from alien_city import Simulation
from alien_city.settings import WAIT_FOR_RESET, WORKDAY, Settings
from alien_city.ui.city import journal
from alien_city.ui.city.charts_tool import charts_of
from alien_city.ui.settings_form import label_of
from alien_city.view.overlays import OVERLAYS
from tools.scenes import run_digest

TIME = "activity.snapshot.time"
SETTINGS = "activity.level.settings"
DIGEST = "run_digest(sim)"
IMPORTS = """
from alien_city.errors import InputError
from alien_city.ui.city.inspector import Selection
from tools.scenes import run_digest
"""


@pytest.fixture
def city(user):
    user.opens_city(seconds=30, chaos_chance=0, max_chaos_time=600, max_accident_time=600)
    user.run(IMPORTS)
    return user


def written(user):
    texts = user.texts()
    return dict(zip(reversed(texts[:-1]), reversed(texts[1:]), strict=True))


def count_in_state(kind, state):
    return f"int((activity.snapshot.{kind}s['state'] == {state}).sum())"


@pytest.mark.parametrize("by", ["click", "key"])
def test_the_bar_and_its_keys(city, by):
    def use(label, key):
        city.clicks(label) if by == "click" else city.presses(key)

    summary, counters = city.asks("sim.summary()"), written(city)
    assert int(counters["Cars"]) == summary["cars_on_street"] > 0
    assert int(counters["Pedestrians"]) == summary["pedestrians_on_street"] > 0
    use("Chaotic Car", "c")
    use("Chaotic Pedestrian", "p")
    city.waits_for(f"{count_in_state('car', 1)} == {count_in_state('pedestrian', 1)} == 1")
    use("Single step", "period")
    assert city.asks("sim.time") == pytest.approx(30.1)
    use("Reset", "r")
    assert city.asks("sim.time, sim.seed") == (0, 1)
    use("Chaotic Pedestrian", "p")
    city.sees("No sober pedestrian is on the street.")
    use("Reset with a new seed", "shift+r")
    assert city.sees("Reset with seed") == f"Reset with seed {city.asks('sim.seed')}."
    for _ in range(3):
        use("Slower", "bracketleft")
    assert city.get("activity.stepper.speed") == 0.25
    for _ in range(6):
        use("Faster", "bracketright")
    use("Start", "space")
    city.waits_for(f"{TIME} > 100 and activity.stepper.speed == np.inf")
    use("Pause", "space")
    assert city.asks("sim.time") == city.asks("sim.time")


def test_a_failing_step_pauses_the_city_with_its_message(city):
    city.run("""
def leaf(sim): raise InputError("honk.py, line 3: no horn")
activity.stepper.hooks.append(leaf)
""")
    city.presses("space")
    city.sees("The city has paused. honk.py, line 3: no horn")
    city.sees("Start")


def test_the_panel_has_every_setting_and_each_kind_changes_the_run(city):
    city.clicks("Settings")
    assert {label_of(name) for name in Settings.model_fields} <= set(city.texts())
    start = city.get("shell.camera.viewpoint")
    city.fills("Number of cars", "33")
    city.fills("Chaos chance", "0.1")
    city.fills("Hourly demand", "0.5, 1")
    city.clicks("Workday")
    x, y = city.finds("Blink speed")
    city.drags((x, y), (x + 10, y), (x + 30, y), (x + 40, y))
    city.clicks("Car spawn points")
    garages = [text for text in city.texts() if text[0].isdigit() and "," in text][:2]
    for garage in garages:
        city.clicks(garage, within="Combo")
    city.presses("Escape")
    changes = [entry.arguments for entry in city.asks("sim.log")]
    assert changes.pop(4)["blink_speed"] > 8  # one entry for the whole drag
    assert changes == [
        {"number_of_cars": 33},
        {"chaos_chance": 0.1},
        {"hourly_demand": "0.5, 1"},
        {"hourly_demand": list(WORKDAY)},
        {"car_spawn_points": garages[:1]},
        {"car_spawn_points": garages},
    ]
    assert city.asks("len(sim.cars), sim.time") == (33, pytest.approx(30))
    assert city.get("shell.camera.viewpoint") == start and "Number of cars" in city.texts()


@pytest.mark.parametrize(("label", "typed"), [("Chaos chance", "7"), ("Hourly demand", "lots")])
def test_a_bad_value_is_refused_with_its_cause(city, label, typed):
    city.presses("1")
    before = city.get(SETTINGS)
    city.fills(label, typed)
    city.sees(f"`{label.lower().replace(' ', '_')}")
    assert city.asks("sim.settings, sim.log") == (before, ())


def test_some_settings_say_that_they_wait_for_reset_and_do(city):
    city.presses("1")
    texts = city.texts()
    assert set(map(label_of, WAIT_FOR_RESET)) <= set(texts[texts.index("These wait for Reset") :])
    city.fills("Time step", "0.05")
    city.clicks("Driving side")
    city.clicks("left")
    city.clicks("Car prefabs")
    city.clicks("carrier")
    city.presses("Escape")
    chosen = "sim.settings.driving_side, sim.settings.time_step, [c.name for c in sim.level.cars]"
    assert city.asks(chosen) == ("right", 0.1, ["miner", "carrier", "speedster"])
    city.run("old_scene = activity.scene")
    city.clicks("Reset to apply")
    assert city.asks(chosen) == ("left", 0.05, ["miner", "speedster"])
    assert city.get("activity.scene is not old_scene") and "Reset to apply" not in city.texts()


def test_a_changed_run_is_logged_saved_opened_and_repeated(city, tmp_path):
    city.presses("c", "1")
    city.fills("Number of pedestrians", "40")
    city.advances(20)
    city.clicks("Run")
    city.sees("number_of_pedestrians = 40")
    assert "make car drunk" in city.texts() and "Number of cars" not in city.texts()
    for label, name in (("Save run...", "rush.npz"), ("Export record...", "rush.json")):
        city.clicks(label)
        city.fills("File name", str(tmp_path / name))
        city.sees(f"Saved {tmp_path / name}")
    digest = city.asks(DIGEST)
    again = Simulation.repeat(json.loads((tmp_path / "rush.json").read_text()))
    again.run(50)
    assert run_digest(again) == digest
    city.fills("Seed", "soon")
    city.sees("seed must be a whole number")
    city.fills("Seed", "77")
    assert city.asks("sim.seed, sim.time") == (77, 0)
    city.presses("ctrl+o")
    city.clicks("rush.npz", times=2)
    city.waits_for(f"{TIME} > 49")
    assert city.asks(DIGEST) == digest
    city.sees("number_of_pedestrians = 40")  # the panel is open again


def test_the_menu_opens_levels_and_a_broken_one_changes_nothing(city, tmp_path):
    (tmp_path / "bad.yaml").write_text("map: |\n  -?-\n")
    (tmp_path / "lane.yaml").write_text("name: Lane\nmap: |\n  .H...H.\n  ---=---\n")
    for name, outcome in (("bad.yaml", "bad.yaml, line 2"), ("lane.yaml", "Lane")):
        assert city.get(TIME) == pytest.approx(30)
        city.clicks("Menu")
        city.clicks("Open a level...")
        city.fills("File name", str(tmp_path / name))
        city.sees(outcome)
    city.clicks("Menu")
    city.clicks("Two blocks")
    city.waits_for(f"activity.title == 'Two blocks' and 0 < {TIME} < 30")


def test_clicking_a_car_says_why_and_it_can_be_made_drunk_and_crashed(city):
    cars = city.asks("sim.cars")
    row = int(np.flatnonzero(cars.on_street)[0])
    city.run(f"shell.camera.look_at({cars.x[row]}, {cars.y[row]}, 14)")
    city.frames(25)
    plain = city.pixels()
    city.clicks_at(city.on_screen(cars.x[row], cars.y[row], 1))
    seen = city.asks(f"sim.inspect_car({row})")
    city.sees(seen.reason)
    facts = written(city)
    assert (facts["Speed"], facts["Kind"]) == (f"{seen.speed:.1f} m/s", seen.prefab)
    assert facts["Destination"].endswith(seen.destination)

    def path_pixels(picture):
        return (abs(picture[:640, 320:].astype(int) - (92, 237, 230)).max(axis=2) < 30).sum()

    assert path_pixels(city.pixels()) > path_pixels(plain) + 500
    city.clicks("Make drunk")
    city.waits_for(f"activity.snapshot.cars['state'][{row}] == 1")
    city.clicks("Crash")
    city.sees("still: accident, for")
    city.clicks("Its tree")
    assert city.get("activity.rail.tool('Trees').is_open")
    city.presses("Escape")
    assert city.get("activity.selected") is None and "Destination" not in city.texts()


def test_keys_step_through_the_agents_on_the_street(city):
    for kind, key in (("car", "n"), ("pedestrian", "m")):
        rows = np.flatnonzero(city.asks(f"sim.{kind}s.on_street"))
        visited = []
        for press in (key, key, f"shift+{key}", f"shift+{key}"):
            city.presses(press)
            visited.append(city.get("tuple(activity.selected)"))
        assert visited == [(kind, row) for row in rows[[0, 1, 0, -1]]]
    city.frames(25)
    walker = city.asks("sim.pedestrians")[rows[-1]]
    assert city.on_screen(walker.x, walker.y) == pytest.approx((640, 360), abs=1)
    city.presses("v", "shift+v")
    assert city.asks("[entry.do for entry in sim.log]") == [
        "make_pedestrian_drunk",
        "crash_pedestrian",
    ]


def test_the_cameras_follow_a_car_until_the_user_flies(city):
    def from_car():
        eye = city.get("shell.camera.viewpoint")
        car = city.asks("sim.cars")[city.get("activity.selected.row")]
        return math.hypot(eye.x - car.x, eye.y - car.y)

    city.presses("n")
    city.clicks("Chase")
    city.advances(1)
    assert from_car() == pytest.approx(11.5, abs=0.1)
    city.presses("f")
    assert from_car() < 3
    with city.holding("e"):
        city.frames(3)
    assert city.get("activity.inspector.camera") is None


def test_an_accident_is_flown_to_and_watched_again(user):
    user.opens_city(chaos_chance=0.3)
    for _ in range(4):
        user.advances(60)
    events = user.asks("sim.events")
    last = events[np.char.endswith(events.kind, "accident")][-1]
    user.clicks("Events")
    user.clicks(user.sees("collided"))
    user.frames(25)
    assert user.on_screen(last.x, last.y) == pytest.approx((640, 360), abs=1)
    stop_there = f"lambda sim: times.append(sim.time) or (sim.time > {last.time - 0.01}) * 'Now'"
    user.run(f"times = []; activity.stepper.hooks.append({stop_there})")
    user.clicks("Rewind to ten seconds before")
    user.sees("Again in")
    user.presses(*["bracketright"] * 4)
    user.sees("Now")
    assert user.get("times[0]") == pytest.approx(last.time - 9.9)
    again = user.asks("sim.events")
    assert (last.time, last.kind, last.x) in again[["time", "kind", "x"]].tolist()


def test_rewinding_by_key_and_by_slider(city):
    city.asks("sim.change(number_of_cars=60)")
    city.run("activity.selected = Selection('car', 59)")
    city.sees("parked")
    city.presses("BackSpace")
    assert city.asks("sim.time") == pytest.approx(20) and city.get("activity.selected") is None
    city.presses("2")
    city.clicks("Rewind to", at=(0.5, 0.5))
    assert city.asks("sim.time") == pytest.approx(10, abs=0.3)


def test_the_charts_show_the_runs_own_figures(city):
    city.clicks("Charts")
    city.presses("c")
    city.advances(1)
    cars = city.asks("sim.cars")
    assert {f"cars {cars.speed[cars.on_street].mean():.1f}", "cars 1"} <= set(city.texts())


def test_the_journal_stays_bounded_and_follows_a_rewind_and_a_reset(monkeypatch):
    monkeypatch.setattr(journal, "MOST_SAMPLES", 64)
    monkeypatch.setattr(journal, "MOST_EVENTS", 5)
    sim, kept = Simulation("two-blocks", chaos_chance=0.3), journal.Journal()

    def agrees():
        kept.record(sim, sim.snapshot())
        times = sim.events.time[np.char.endswith(sim.events.kind, "accident")].tolist()
        listed = [event.time for event in kept.events["Accidents"]]
        return listed == times[len(times) - len(listed) :] and kept.samples["time"][-1] <= sim.time

    for _ in range(400):
        kept.record(sim, sim.snapshot())
        sim.run(1)
    assert agrees() and len(kept.events["Accidents"]) == 5 and 32 <= len(kept.samples) <= 64
    times, (_, trips, *_) = charts_of(kept.samples, math.inf)
    ended = sim.events.time[sim.events.kind == "pedestrian_trip"]
    recent = np.count_nonzero((times[-1] - 60 < ended) & (ended <= times[-1]))
    assert times[0] == 0 and trips.lines["pedestrians"][-1] == pytest.approx(recent, abs=3)
    kept.history.rewind(kept.events["Accidents"][2].time - 0.1)
    assert agrees() and len(kept.events["Accidents"]) <= 2
    sim.reset()
    assert agrees() and len(kept.samples) == 1


def test_a_right_click_closes_a_street_and_opens_it(city):
    city.run("shell.camera.look_at(20, -20)")
    city.frames(25)
    for label, closed in (("Close this street", [(1, 1)]), ("Open this street", [])):
        city.clicks_at(city.on_screen(20, -20), button=3)
        city.clicks(label)
        assert city.asks("sim.closed_streets") == closed


def test_a_panel_dragged_off_the_rail_stays_open_and_h_hides_all(city):
    city.presses("3")
    x, y = city.finds("Offences")
    city.drags((x, y - 34), (x - 400, y))
    city.presses("4", "1")
    assert {"Offences", "Number of cars"} <= set(city.texts()) and "Whole run" not in city.texts()
    city.presses("h")
    assert city.texts() == ["H brings the panels back."]
    city.presses("h")
    city.sees("Offences")


def test_overlays_come_and_go_and_outlast_a_change_of_quality(city):
    def share_unlike(first, second):
        return (abs(first.astype(int) - second)[100:600, :800].max(axis=2) > 24).mean()

    city.clicks("View")
    assert {kind.title for kind in OVERLAYS.values()} <= set(city.texts())
    plain = city.pixels()
    city.clicks(OVERLAYS["navmesh"].title)
    city.asks("None")
    assert share_unlike(plain, city.pixels()) > 0.03
    city.sees(OVERLAYS["navmesh"].legend[0][0])
    city.clicks("Medium")
    city.clicks("Low")
    city.asks("None")
    assert city.get("shell.preferences.quality") == "low"
    assert share_unlike(plain, city.pixels()) > 0.03
    city.clicks(OVERLAYS["navmesh"].title)
    assert share_unlike(plain, city.pixels()) == 0


def test_the_panels_can_be_made_larger(city):
    city.presses("5")
    _, y = city.finds("Menu")
    city.clicks("150%")
    try:
        assert city.finds("Menu")[1] == pytest.approx(1.5 * y)
    finally:
        city.clicks("Auto")
    assert city.finds("Menu")[1] == y
