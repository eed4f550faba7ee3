"""Plans in a level file: how they are read, and which are refused."""

import pytest

from alien_city import Simulation
from alien_city.errors import InputError
from alien_city.level.loading import level_from_text
from tools.scenes import Models

AT = (3, 2)
TEE = """
    .H...H.
    ---L---
    ...|...
"""
PAIR = """
    .H.||.H
    ---LL--
    ...||..
"""


def changed(steps, number, **keys):
    return [step | keys if at == number else step for at, step in enumerate(steps)]


def refusal(city, steps, **how):
    with pytest.raises(InputError) as error:
        city(plans={"default": {"steps": steps}}, **how)
    return str(error.value)


@pytest.mark.parametrize(
    ("number", "keys", "words"),
    [
        (0, {"north": "go"}, "step 1: `north: go` and `east: go` cross"),
        (0, {"east": "go walk"}, "step 1: `east: go` and `east: walk` cross"),
        (0, {"east": "go turn-left"}, "step 1: `east: turn-left` and `south: walk`|`west: go` and"),
        (1, {"north": "go"}, "step 2: `north: go` crosses the way of `east: go`, whose amber"),
        (1, {"seconds": 2}, "step 2: the amber after `east: go` lasts 2 s"),
        (1, {"west": "stop"}, "step 2: `west: go` ends with no amber"),
        (2, {"south": "stop"}, "starves the cars from the south at [3, 2]"),
        (2, {"south": "turn-left", "north": "stop", "west": "stop"}, "starves the cars from the"),
        (2, {"west": "stop"}, "starves the people who cross the west arm"),
        (2, {"seconds": 1}, "step 3: it starves the cars from the north"),
        (0, {"seconds": 600}, "they wait 606 s"),
        (0, {"east": "stop go"}, "step 1: the east arm shows both stop and go"),
        (0, {"east": "goo"}, "Did you mean 'go'?"),
        (0, {"east": "turn-right"}, "on either driving side"),
        (0, {"seconds": 0}, "needs a number above 0"),
        (0, {"seconds": -5}, "needs a number above 0"),
        (0, {"seconds": "soon"}, "needs a number above 0"),
        (0, {"eats": "go"}, "Did you mean 'east'?"),
        (0, {"east": {"go": 1}}, "needs a signal such as `go`"),
    ],
)
def test_a_faulty_plan_is_refused_with_its_step_and_the_reason(city, plain, number, keys, words):
    message = refusal(city, changed(plain, number, **keys))
    assert message.startswith("town.yaml, line ")
    assert any(part in message for part in words.split("|")), message


def test_the_refusal_names_the_line_of_the_step():
    text = "map: |\n  -L-\n  .|.\nplans:\n  rush:\n    steps:\n"
    text += "      - {seconds: 5}\n      - {seconds: 5, east: go, south: go}\n"
    with pytest.raises(InputError, match="line 8: Plan 'rush', step 2"):
        Simulation(level_from_text(text))


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ({"steps": []}, "is empty"),
        ([{"seconds": 3}], "needs `steps:`"),
        ({"schedule": [{"from": 1, "to": 2, "run": "flshing"}]}, "Did you mean 'flashing'"),
        ({"schedule": [{"from": 1, "to": 25, "run": "off"}]}, "from 0 to 24"),
        ({"schedule": [{"from": 1, "to": 1, "run": "off"}]}, "starts as it ends"),
    ],
)
def test_a_plan_of_the_wrong_shape_is_refused(city, plan, words):
    with pytest.raises(InputError, match=words):
        city(plans={"rush": plan})


def test_the_amber_must_suit_the_fastest_car(city, plain, tmp_path):
    Models().with_car("racer", top_speed=14).write(tmp_path)
    assert "(14 m/s) needs 3.3 s" in refusal(city, plain, folder=tmp_path, car_prefabs=["racer"])


def test_the_arrow_crosses_the_crosswalk_of_its_own_way_out(city, plain, side):
    free, crossed = ("north", "south") if side == "right" else ("south", "north")
    steps = [{"seconds": 5, "east": "turn-left", free: "walk"}, {"seconds": 3, "east": "wait"}]
    city(plans={"default": {"steps": steps + plain}}, driving_side=side)
    steps[0] |= {crossed: "walk"}
    assert f"`{crossed}: walk` cross" in refusal(city, steps + plain, driving_side=side)


def test_a_plan_need_not_serve_an_arm_that_its_junction_lacks(city, plain):
    steps = [{key: value for key, value in step.items() if key != "north"} for step in plain]
    sim = city(TEE, plans={"tee": {"steps": steps}}, pieces=[{"at": [3, 1], "plan": "tee"}])
    assert list(sim.lights[3, 1].showing) == ["east", "south", "west"]
    assert "from the north" in refusal(city, steps)


def test_a_scheduled_plan_must_serve_the_junction_too(city, plain):
    plans = {
        "default": {"schedule": [{"from": 7, "to": 9, "run": "rush"}]},
        "rush": {"steps": plain[:2]},
    }
    with pytest.raises(InputError, match="Plan 'rush': it starves"):
        city(plans=plans)


def test_junctions_that_act_as_one_share_a_plan(city, plain):
    plans = {"rush": {"steps": plain}}
    sim = city(PAIR, plans, [{"at": [4, 1], "plan": "rush", "name": "Twins"}])
    assert [(light.cells, light.name) for light in sim.lights] == [(((3, 1), (4, 1)), "Twins")]
    assert sim.lights[3, 1].plan_name == sim.lights["Twins"].plan_name == "rush"
    with pytest.raises(InputError, match=r"line \d+: .* act as one junction, with one `offset`"):
        city(PAIR, plans, [{"at": [3, 1], "offset": 1}, {"at": [4, 1], "offset": 2}])


def test_a_mistyped_plan_is_refused_and_one_on_a_cell_without_lights_only_warns(city, plain):
    plans = {"rush": {"steps": plain}}
    with pytest.raises(InputError, match=r"line \d+: .* Did you mean 'rush'"):
        city(plans=plans, pieces=[{"at": list(AT), "plan": "rsuh"}])
    (warning,) = city(plans=plans, pieces=[{"at": [1, 2], "plan": "rush"}]).warnings
    assert "cell [1, 2] has no lights" in warning


def test_signals_can_be_typed_in_any_case_as_words_or_a_list(city, plain):
    steps = changed(plain, 0, east="GO,  Bicycle ", west=["go", "bicycle"])
    sim = city(plans={"default": {"steps": steps}}, light_control=" Fixed")
    assert sim.lights[AT].showing["east"] == sim.lights[AT].showing["west"] == ("go", "bicycle")


def test_a_signal_of_the_users_own_lights_the_lamp_that_a_prefab_binds_to_it(city, plain, tmp_path):
    (tmp_path / "models/pieces").mkdir(parents=True)
    (tmp_path / "models/pieces/crossroads_lights.yaml").write_text(
        "kind: piece\nextends: crossroads_lights\ncontrol:\n  rule: lights\n  approach:\n"
        "    lamps: [{mesh: lamp.glb, signal: Tram, colour: [1, 1, 1], at: [0, 2, 3]}]\n"
    )
    sim = city(plans={"default": {"steps": changed(plain, 0, east="go tram")}}, folder=tmp_path)
    (lit,) = sim.scenery.lamps[sim.snapshot().lamps_on]
    assert lit["x"] > 60 + 9
    sim.run(21)
    assert not sim.snapshot().lamps_on.any()
