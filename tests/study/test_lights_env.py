"""The Gymnasium environment."""

import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from alien_city import Simulation
from alien_city.errors import InputError
from alien_city.folders import LEVELS
from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text
from alien_city.study.lights_env import ENV_ID, LightsEnv
from tools.checker import Checker
from tools.scenes import run_digest

GRID = level_from_text(grid_level(3), chaos_chance=0)


def test_it_passes_gymnasiums_own_checker_with_no_warning():
    env = gymnasium.make(f"alien_city.study.lights_env:{ENV_ID}", level="two-blocks")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped, skip_render_check=True)


def test_seconds_stay_seconds_with_another_time_step_and_a_seed_is_never_dropped():
    env = LightsEnv("two-blocks", episode_seconds=8)
    env.reset(options={"time_step": 0.25})
    steps = [env.step([0]) for _ in range(2)]
    assert [(step[4]["time"], step[3]) for step in steps] == [(5, False), (8, True)]
    with pytest.raises(InputError, match=r"reset\(seed"):
        LightsEnv("two-blocks", seed=3)


def test_the_rewards_add_up_to_the_delay_of_a_run_that_its_record_repeats():
    env = LightsEnv(GRID, episode_seconds=62, pedestrian_weight=0.5)
    env.reset(seed=4)
    env.action_space.seed(1)
    steps = [env.step(env.action_space.sample()) for _ in range(13)]
    assert [step[3] for step in steps] == [False] * 12 + [True] and env.sim.time == 62
    assert all(step[0] in env.observation_space for step in steps)
    summary = env.sim.summary()
    delay = summary["total_car_delay"] + summary["total_pedestrian_delay"] / 2
    assert sum(step[1] for step in steps) == pytest.approx(-delay, abs=0.01) and delay > 100
    again = Simulation.repeat(env.sim.record())
    again.run(62)
    assert run_digest(again) == run_digest(env.sim)


def test_an_action_gives_its_phase_the_green_and_other_junctions_keep_their_own_control():
    env = LightsEnv(GRID, junctions=[(3, 3)], number_of_cars=0, number_of_pedestrians=0)
    env.reset()
    for phase, sides in enumerate([("east", "west"), ("north", "south")]):
        observation = [env.step([phase]) for _ in range(3)][-1][0]
        shown = env.sim.lights[3, 3].showing
        assert tuple(side for side in shown if shown[side] == ("go",)) == sides
        is_green = observation[0, :4, env.features.index("is_green")]
        assert is_green.tolist() == env.phases[0, phase, :4].tolist()
    assert env.sim.lights[3, 0].control == "fixed"


def test_it_sees_the_cars_that_stand_at_its_lights():
    env = LightsEnv(GRID, junctions=[(3, 3)], number_of_cars=30)
    env.reset(seed=1)
    seen, counted = [], []
    for _ in range(40):
        seen.append(env.step([0])[0][0, :4, env.features.index("standing")])
        counted.append([env.sim.queues((3, 3))[side] for side in env.sim.lights[3, 3].showing])
    assert np.sum(counted) > 30 and np.abs(np.subtract(seen, counted)).mean() < 0.25


def test_the_most_restless_actions_break_no_promise():
    env = LightsEnv(GRID, decision_seconds=0.25, time_step=0.25)
    env.reset(seed=1)
    env.action_space.seed(1)
    checker = Checker(env.sim)
    for _ in range(1200):
        env.step(env.action_space.sample())
        checker.observe()
    assert checker.faults == [] and checker.car_trips > 20


@pytest.mark.parametrize("action", [[2], [-1], [0, 0], [0.5], "go"])
def test_an_action_that_is_no_phase_is_refused(action):
    env = LightsEnv(GRID, junctions=[(3, 3)])
    env.reset()
    with pytest.raises(InputError, match="a phase for each junction"):
        env.step(action)


def test_a_level_with_no_lights_is_refused():
    with pytest.raises(InputError, match="no lights"):
        LightsEnv(level_from_text("map: |\n  ---\n"))


def test_the_example_learns_and_reports():
    small = "--seconds 30 --generations 2 --population 4 --test-seeds 2 --workers 1"
    example = LEVELS.parent / "examples" / "learn_lights.py"
    said = subprocess.check_output([sys.executable, example, *small.split()], text=True)
    rows = [line.split()[0] for line in said.splitlines()[-3:]]
    assert rows == ["fixed", "max_pressure", "learned"] and "nan" not in said
