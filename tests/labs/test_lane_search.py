import itertools

import numpy as np
import pytest

from alien_city import Simulation
from alien_city.labs.search.lanes import route_car


@pytest.fixture(scope="module")
def city():
    sim = Simulation("downtown", number_of_cars=30, number_of_pedestrians=0, chaos_chance=0)
    sim.run(30)
    return sim


def test_every_route_joins_the_car_to_its_garage_and_none_beats_a_star(city):
    turns, routed = city._world.streets.turns, 0
    for row, car in enumerate(city.cars):
        if (routes := route_car(city, row)) is None:
            continue
        routed += 1
        best = routes.searches["a-star"].metres
        assert routes.searches["uniform-cost"].metres == pytest.approx(best)
        assert len(routes.expanded["a-star"]) <= len(routes.expanded["uniform-cost"])
        assert routes.detour_arrives
        for route in (*routes.searches.values(), routes.detour):
            assert route.metres >= best - 1e-3
            assert route.line[0] == pytest.approx(complex(car.x, car.y), abs=1e-3)
            assert route.line[-1] == pytest.approx(routes.goal, abs=0.05)
            assert abs(np.diff(route.line)).sum() == pytest.approx(route.metres, rel=0.01, abs=0.3)
            assert all(
                turns[a].target == turns[b].source for a, b in itertools.pairwise(route.turns)
            )
    assert routed > 15


def test_the_searches_keep_off_a_closed_street():
    sim = Simulation("downtown", number_of_cars=10, number_of_pedestrians=0, chaos_chance=0)
    sim.run(20)
    row = max(
        range(10), key=lambda row: ((found := route_car(sim, row)) and found.detour.metres) or 0
    )
    line = route_car(sim, row).searches["a-star"].line
    roads = [road for road in sim.level.placements if road.piece.name == "straight"]
    road = min(roads, key=lambda road: abs(complex(*road.centre) - line[len(line) // 2]))
    sim.close_street((road.column, road.row))
    closed = np.flatnonzero(sim._world.queues["jam"] == sim._world.queues["jam"].max())
    for lanes in route_car(sim, row).expanded.values():
        assert not np.isin(lanes[1:], closed).any()


def test_a_car_in_its_garage_has_no_routes():
    assert route_car(Simulation("two-blocks"), 0) is None
