"""What the lights show, and how they get from one thing to another."""

import itertools
import random

import numpy as np
import pytest

from alien_city import Simulation
from alien_city.errors import InputError
from alien_city.history import History
from tools.scenes import run_digest

AT = (3, 2)
SIDES = ("north", "east", "south", "west")
STREET = """
    .H.|..|.H.|..
    ---L--L---L--
    .H.|..|...|H.
"""


def spells(sim, seconds, side="east"):
    """What an arm shows, and for how long."""
    shown = []
    for _ in range(round(seconds / sim.settings.time_step)):
        shown.append(" ".join(sim.lights[AT].showing[side]))
        sim.step()
    step = sim.settings.time_step
    return [(what, round(len(list(run)) * step, 2)) for what, run in itertools.groupby(shown)]


def lamps_of(sim, signal, group):
    lamps = sim.scenery.lamps
    return (lamps["signal"] == signal) & (lamps["group"] == group)


def test_the_built_in_cycle_gives_each_street_18_seconds(city):
    sim = city(pieces=[{"at": list(AT), "offset": 0}])
    assert spells(sim, 43) == [
        ("go", 18), ("wait", 3), ("stop", 0.5), ("stop walk", 10), ("stop", 11.5),
    ]  # fmt: skip


@pytest.mark.parametrize("time_step", [0.02, 0.1, 0.5])
def test_a_fixed_cycle_is_a_function_of_the_clock(city, with_arrows, time_step):
    pieces = [{"at": list(AT), "plan": "main", "offset": 5}]
    sim = city(plans={"main": {"steps": with_arrows}}, pieces=pieces, time_step=time_step)
    sim.run(5 + 3 * 47)
    assert spells(sim, 47) == [
        ("stop turn-left", 8), ("stop wait", 3), ("go", 20), ("wait", 3), ("stop walk", 10),
        ("stop", 3),
    ]  # fmt: skip


@pytest.mark.parametrize("control", ["off", "flashing", "actuated"])
def test_a_light_that_is_switched_off_and_on_again_is_at_the_right_step(city, control):
    sim, untouched = city(), city()
    sim.run(7)
    sim.lights.configure(AT, control=control)
    sim.run(31)
    sim.lights.configure(AT, control=None)
    sim.run(15)
    untouched.run(53)
    assert spells(sim, 50) == spells(untouched, 50)


def test_a_change_of_plan_passes_through_amber_and_red(city, plain):
    sim = city(plans={"default": {"steps": plain}})
    sim.run(2)
    sim.lights.define("swapped", plain[2:] + plain[:2], at=AT)
    assert sim.lights[AT].showing["north"] == ("stop",)
    twin = Simulation.repeat(sim.record())
    twin.run(2)
    assert spells(sim, 5) == [("wait", 3), ("stop", 0.5), ("stop walk", 1.5)]
    assert spells(twin, 7, "north") == [("stop", 6), ("go", 1)]  # its walkers have cleared


def test_a_refused_plan_leaves_the_old_one_running(city, plain):
    sim, untouched = city(), city()
    with pytest.raises(InputError, match=r"step 1: .* cross"):
        sim.lights.define("default", [plain[0] | {"north": "go"}, *plain[1:]])
    with pytest.raises(InputError, match="Did you mean 'default'"):
        sim.lights.configure(AT, plan="defualt")
    with pytest.raises(InputError, match="cross each other"):
        sim.lights.set(AT, north="go", east="go")
    with pytest.raises(InputError, match=r"The nearest are at \[3, 2\]"):
        sim.lights.set((1, 2), north="go")
    assert sim.log == () and spells(sim, 45) == spells(untouched, 45)


def test_a_light_that_python_sets_stays_so_until_it_is_released(city):
    sim = city(pieces=[{"at": list(AT), "offset": 0}])
    sim.run(10)
    sim.lights.set(AT, north="go", south=["go", "bicycle"])
    assert sim.lights[AT].control == "held"
    # Walkers still have their signal when it is set, and get 6 s to clear.
    assert spells(sim, 200, "south") == [("stop", 6), ("go bicycle", 194)]
    sim.lights.release(AT)
    assert "go" in dict(spells(sim, 50))


def test_a_lamp_blinks_for_the_last_seconds_of_its_step(city, plain):
    sim = city(plans={"default": {"steps": [plain[0] | {"blink": 2}, *plain[1:]]}})
    green, red = lamps_of(sim, 2, 1), lamps_of(sim, 0, 0)
    sim.run(17)
    seen = []
    for _ in range(7):
        seen.append((sim.snapshot().lamps_on[green].item(), sim.snapshot().lamps_on[red].item()))
        sim.run(0.5)
    assert seen == [(bool(on), True) for on in (1, 1, 0, 1, 0, 1, 0)]


def test_a_schedule_flashes_amber_at_night_and_runs_another_plan_in_the_morning(city, plain):
    schedule = [{"from": "23:30", "to": 5, "run": "flashing"}, {"from": 5, "to": 9, "run": "rush"}]
    plans = {"default": {"schedule": schedule}, "rush": {"steps": plain}}
    sim = city(plans=plans, start_hour=23, day_length=2400)
    sim.run(49)
    assert sim.lights[AT].control == "fixed"
    sim.run(11)
    assert set(sim.lights[AT].showing.values()) == {("wait",)}
    lit = []
    for _ in range(4):
        lit.append(int(sim.snapshot().lamps_on.sum()))
        sim.run(0.5)
    assert lit == [0, 4, 0, 4]
    sim.run(648 - sim.time)
    assert spells(sim, 23) == [("go", 20), ("wait", 3)]


def test_the_setting_rules_every_junction_that_does_not_say_otherwise(city):
    sim = city(STREET, pieces=[{"at": [6, 1], "control": "Max-Pressure"}], light_control="off")
    assert [light.control for light in sim.lights] == ["off", "max_pressure", "off"]
    assert set(sim.lights[3, 1].showing.values()) == {()}
    sim.run(1)
    sim.change(light_control="actuated")
    sim.step()
    assert [light.control for light in sim.lights] == ["actuated", "max_pressure", "actuated"]


def test_no_run_of_orders_can_make_a_junction_unsafe(city, plain, with_arrows):
    sim = city(plans={"a": {"steps": plain}, "b": {"steps": with_arrows}}, time_step=0.25)
    lights, dice = sim.lights, random.Random(1)
    orders = [
        lambda: lights.set(AT, **aspect()),
        lambda: lights.release(AT),
        lambda: lights.ask([dice.randrange(-1, 2)]),
        lambda: lights.configure(AT, plan=dice.choice("ab"), offset=dice.uniform(0, 50)),
        lambda: lights.configure(AT, control=dice.choice(["fixed"] * 3 + ["off", "actuated"])),
    ]

    def aspect():
        return {key: shown for key, shown in dice.choice(with_arrows).items() if key in SIDES}

    showing = []
    for _ in range(12_000):
        if dice.random() < 0.06:
            dice.choice(orders)()
        sim.step()
        showing.append(sim._world.signals["showing"].copy())
    stop, wait, go, off = (value == np.array(showing).T for value in range(4))
    for arm in range(4):
        assert not ((go | wait)[arm] & (go | wait)[(arm + 1) % 4]).any()
        assert not (go[8 + arm] & ~(stop[arm] & stop[(arm + 2) % 4])).any()
        assert not ((go | wait)[4 + arm] & stop[arm] & go[(arm + 2) % 4]).any()
        ends = np.flatnonzero(go[arm, :-14] & ~go[arm, 1:-13]) + 1
        assert len(ends) > 40
        assert all(wait[arm, end : end + 11].all() for end in ends)
        assert not (off[arm, :-1] & go[arm, 1:]).any() and off[arm].any()


def test_a_green_wave_opens_each_light_as_a_car_at_its_speed_arrives(city):
    sim = city(STREET)
    sim.lights.green_wave((12, 1), (0, 1), speed=5)
    sim.run(43)
    opened = {}
    for _ in range(430):
        closed = [light for light in sim.lights if light.showing["east"] != ("go",)]
        sim.step()
        opened |= {light.cell: sim.time for light in closed if light.showing["east"] == ("go",)}
    assert (opened[6, 1] - opened[10, 1]) % 43 == pytest.approx(80 / 5, abs=0.15)
    assert (opened[3, 1] - opened[6, 1]) % 43 == pytest.approx(60 / 5, abs=0.15)


@pytest.mark.parametrize(
    ("end", "words"),
    [((4, 1), "there is one"), ((3, 0), "one row or one column"), ((12, 1), "takes 36 s")],
)
def test_a_green_wave_that_cannot_work_is_refused(city, plain, end, words):
    sim = city(STREET, {"short": {"steps": plain}}, [{"at": [10, 1], "plan": "short"}])
    with pytest.raises(InputError, match=words):
        sim.lights.green_wave((0, 1), end)


def test_changed_lights_go_on_the_same_after_a_load_a_rewind_or_a_repeat(city, plain, tmp_path):
    sim = city(STREET, number_of_cars=12, number_of_pedestrians=20, light_control="actuated")
    history = History(sim)
    for change in (
        lambda: sim.lights.define("rush", plain, at=(3, 1)),
        lambda: sim.lights.configure((3, 1), control="fixed", offset=7),
        lambda: sim.lights.set((6, 1), north="go"),
        lambda: sim.lights.define("rush", plain[2:] + plain[:2]),
    ):
        sim.run(20)
        change()
        history.note()
    sim.run(1)
    sim.save(tmp_path / "run.npz")
    loaded, repeated = Simulation.load(tmp_path / "run.npz"), Simulation.repeat(sim.record())
    for each in (sim, loaded, repeated):
        each.run(140 - each.time)
    digest = run_digest(sim)
    history.rewind(50)
    sim.run(90)
    assert run_digest(loaded) == run_digest(repeated) == run_digest(sim) == digest
    sim.reset()
    assert (sim.lights[3, 1].plan_name, sim.lights[6, 1].control) == ("rush", "actuated")
