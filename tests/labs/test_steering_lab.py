import math

import numpy as np
import pytest

from alien_city import InputError
from alien_city.labs import steering
from alien_city.labs.steering import TIME_STEP_S, Arena
from alien_city.sim.pedestrians import leaves


def alone(algorithm, at, target=0j, **tuning):
    arena = Arena(100, 60)
    arena.tune(**tuning)
    arena.spawn(algorithm, at)
    arena.aim_at(target)
    return arena, arena.agents[0]


@pytest.mark.parametrize("name", steering.ALGORITHMS)
def test_the_functions_are_those_of_the_citys_pedestrians(name):
    assert getattr(steering, name) is getattr(leaves, name)


@pytest.mark.parametrize(("algorithm", "way"), [("seek", -1), ("flee", 1)])
def test_seek_and_flee_go_straight_at_full_speed_and_face_that_way(algorithm, way):
    arena, agent = alone(algorithm, 6 + 8j, max_speed=5)
    arena.run(1)
    assert agent["position"] == pytest.approx(6 + 8j + way * (3 + 4j))
    assert np.exp(1j * agent["orientation"]) == pytest.approx(way * (0.6 + 0.8j))


def test_a_seeker_never_rests_but_one_that_arrives_stops_at_its_radius():
    arena, _ = alone("seek", 10.01, satisfaction_radius=2)
    arena.spawn("arrive", 10j)
    arena.run(20)
    seeker, arriver = arena.agents
    assert abs(seeker["position"]) < 0.1
    assert abs(seeker["velocity"]) == pytest.approx(4)
    assert arriver["position"] == pytest.approx(2j, abs=0.03)
    assert (arriver["velocity"], arriver["rotation"]) == (0, 0)


def test_each_step_is_eulers_with_the_velocity_and_rotation_of_the_ai_step():
    arena = Arena(1000, 1000)
    for algorithm in steering.ALGORITHMS:
        arena.scatter(algorithm, 5)
    arena.run(0.1)
    before = arena.agents.copy()
    arena.step()
    now = arena.agents
    assert now["position"] == pytest.approx(before["position"] + now["velocity"] * TIME_STEP_S)
    turned = before["orientation"] + now["rotation"] * TIME_STEP_S
    assert now["orientation"] == pytest.approx(turned % math.tau)
    assert 0 < abs(now["rotation"]).max() <= arena.tuning["max_rotation"]


def test_wanderers_keep_full_speed_along_their_orientation_and_turn_both_ways():
    arena = Arena()
    arena.scatter("wander", 200)
    arena.run(3)
    agents = arena.agents
    assert agents["velocity"] == pytest.approx(4 * np.exp(1j * agents["orientation"]))
    assert 70 < (agents["rotation"] > 0).sum() < 130


def test_the_world_wraps_and_the_shortest_way_may_be_over_an_edge():
    arena, agent = alone("seek", 49, target=-40)
    arena.run(1)
    assert agent["position"] == pytest.approx(-47)


def test_the_target_can_be_an_agent():
    arena, _ = alone("arrive", 20j, max_speed=8, time_to_target=0.1)
    arena.aim_at_agent(arena.spawn("wander", 0))
    arena.run(30)
    follower, leader = arena.agents["position"]
    assert arena.target == leader != 0
    assert abs(steering.wrapped(follower - leader, arena.size)) < 3.2
    assert arena.agent_near(leader + 0.1, 0.5) == 1
    arena.clear()
    assert (arena.target, arena.agent_near(leader, 5)) == (leader, None)


def test_ten_thousand_agents_stay_inside_and_a_seed_repeats():
    def crowd(seed):
        arena = Arena(seed=seed)
        for algorithm in steering.ALGORITHMS:
            arena.scatter(algorithm, 2500)
        arena.run(1)
        return arena.agents["position"]

    places = crowd(3)
    assert (abs(places.real).max() <= 24, abs(places.imag).max() <= 24) == (True, True)
    assert ((places == crowd(3)).all(), (places == crowd(4)).any()) == (True, False)


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda arena: arena.spawn("seak", 0), "Did you mean 'seek'"),
        (lambda arena: arena.spawn("seek", math.nan), "not a place"),
        (lambda arena: arena.scatter("seek", 10**9), "holds 0 to 100,000"),
        (lambda arena: arena.tune(max_speed=-1), "needs 0 to 20"),
        (lambda arena: arena.tune(speed=1), "no setting 'speed'"),
        (lambda arena: arena.aim_at_agent(0), "no agent 0"),
    ],
)
def test_a_mistake_gets_a_message_and_changes_nothing(act, message):
    arena = Arena()
    with pytest.raises(InputError, match=message):
        act(arena)
    assert (len(arena.agents), arena.tuning) == (0, Arena().tuning)
