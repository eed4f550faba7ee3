"""The tables that a level compiles to, against plain geometry."""

import textwrap
from itertools import combinations

import numpy as np
import pytest
import shapely

from alien_city.city.city import compile_city
from alien_city.city.connectivity import districts, islands
from alien_city.city.tables import pose_on
from alien_city.kernels.tables import NONE
from alien_city.level.loading import level_from_text, load_level

CROSSROADS = """
    .|.
    -{}-
    .|.
"""


def streets_of(picture, **settings):
    text = "map: |\n" + textwrap.indent(textwrap.dedent(picture).strip(), "  ")
    return compile_city(level_from_text(text, **settings)).streets


def pose_along(streets, track, distance):
    """On a lane or a turn."""
    row = track.first_segment
    while distance > streets.segments[row].starts_at + streets.segments[row].length + 1e-6:
        row += 1
    return pose_on(streets.segments[row], distance - streets.segments[row].starts_at)


def ground_swept(streets, turn, length, width):
    poses = [pose_along(streets, turn, along) for along in np.linspace(0, turn.length, 60)]
    corners = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
    corners = corners.real * length / 2 + 1j * corners.imag * width / 2
    bodies = np.array([point + direction * corners for point, direction in poses])
    return shapely.union_all(shapely.polygons(np.stack([bodies.real, bodies.imag], axis=-1)))


@pytest.mark.parametrize("side", ["right", "left"])
def test_every_turn_leaves_one_lane_and_joins_the_next_without_a_jump_or_a_kink(side):
    streets = compile_city(load_level("downtown", driving_side=side)).streets
    turns = [turn for turn in streets.turns if turn.length > 0]
    assert len(turns) > 100
    for turn in turns:
        leaving = pose_along(streets, streets.lanes[turn.source], turn.leaves_at)
        joining = pose_along(streets, streets.lanes[turn.target], turn.joins_at)
        assert pose_along(streets, turn, 0) == pytest.approx(leaving, abs=0.01)
        assert pose_along(streets, turn, turn.length) == pytest.approx(joining, abs=0.01)


@pytest.mark.parametrize(("side", "eastbound_y"), [("right", -1.75), ("left", 1.75)])
def test_a_road_has_a_lane_each_way_on_the_driving_side(side, eastbound_y):
    segments = streets_of("---", driving_side=side).segments
    middle = segments[segments["length"] > 19]
    lanes = {(round(one["direction"].real), round(one["start"].imag, 2)) for one in middle}
    assert lanes == {(1, eastbound_y), (-1, -eastbound_y)}


def test_turns_conflict_if_the_bodies_swept_along_them_meet_and_not_if_they_are_far_apart():
    streets = streets_of(CROSSROADS.format("+"), car_prefabs=["carrier"])
    turns = streets.turns
    swept = [ground_swept(streets, turn, 4.6, 1.9) for turn in turns]
    rivals = [
        set(streets.conflicts["turn"][turn.first_conflict :][: turn.conflict_count])
        for turn in turns
    ]
    assert len(turns) == 12
    for one, other in combinations(range(12), 2):
        gap = swept[one].distance(swept[other])
        assert (other in rivals[one]) == (one in rivals[other])
        if turns[one].source != turns[other].source and not 0 < gap < 0.5:
            assert (other in rivals[one]) == (gap == 0)


def test_each_turn_of_a_junction_goes_over_two_crosswalks():
    streets = streets_of(CROSSROADS.format("+"))
    assert len(streets.crossings) == 4
    assert set(streets.turns["crossing_count"]) == {2}


@pytest.mark.parametrize(("symbol", "solids", "groups"), [("+", 0, 0), ("S", 4, 0), ("L", 4, 4)])
def test_signs_and_lights_have_a_solid_that_begins_at_each_stop_line(symbol, solids, groups):
    found = streets_of(CROSSROADS.format(symbol)).solids
    assert len(found) == solids
    assert len(set(found["group"]) - {NONE}) == groups
    starts = (found["centre"] - (20 - 20j)) / found["direction"] - found["half_length"]
    assert starts == pytest.approx([-9.5 - 1.75j] * solids)


def test_junctions_with_no_room_between_them_act_as_one():
    streets = streets_of("""
        .|..
        -LL-
        ..|.
    """)
    assert streets.lanes["is_short"].sum() == 2
    assert len(streets.solids) == 4
    assert len(set(streets.junctions["centre"])) == 1


def test_a_plain_ring_is_two_separate_loops():
    assert sorted(streets_of("++\n++").lanes["district"]) == [0, 1]


def reachable(count, sources, targets):
    reach = np.eye(count, dtype=bool)
    reach[sources, targets] = True
    return np.linalg.matrix_power(reach, count)


@pytest.mark.parametrize("edges", [0, 10, 25, 40])
def test_districts_and_islands_are_those_who_can_reach_each_other(edges):
    random = np.random.default_rng(edges)
    for _ in range(20):
        sources, targets = random.integers(20, size=(2, edges))
        one_way = reachable(20, sources, targets)
        both_ways = reachable(20, np.append(sources, targets), np.append(targets, sources))
        district, island = districts(20, sources, targets), islands(20, sources, targets)
        assert ((district[:, None] == district) == (one_way & one_way.T)).all()
        assert ((island[:, None] == island) == both_ways).all()
