"""What `check` and the editor say cannot be reached."""

import textwrap

import numpy as np
import pytest

from alien_city import Simulation
from alien_city.city.traps import turns_of_no_return
from alien_city.level.legend import Legend
from alien_city.level.library import Library
from alien_city.level.loading import level_from_text
from alien_city.level.survey import survey_map
from alien_city.settings import Settings
from alien_city.sim.reach import reach_problems


def level_of(picture, more="", **settings):
    rows = textwrap.indent(textwrap.dedent(picture).strip(), "  ")
    return level_from_text(f"map: |\n{rows}\n{more}", **settings)


def problems_of(*arguments, **settings):
    level = level_of(*arguments, **settings)
    problems = reach_problems(level.placements, level.settings)
    assert Simulation(level).warnings == tuple(f"<text>: {each.text}" for each in problems)
    return problems


@pytest.mark.parametrize("side", ["right", "left"])
def test_a_one_way_dead_end_traps_cars_and_cuts_off_its_garage(side):
    trap, garage = problems_of(".HH|.H.\n---+->-", driving_side=side)
    assert trap.cells == ((4, 1), (5, 1)) and "the street at [4, 1] traps cars" in trap.text
    assert garage.cells == ((5, 0),) and "cars can reach no other garage" in garage.text


def test_a_one_way_street_that_only_leads_out_cannot_be_entered():
    closed, _ = problems_of(".HH|.H.\n---+-<-")
    assert closed.cells == ((5, 1), (4, 1)) and "no car can get into" in closed.text


def test_a_one_way_street_between_two_towns_is_a_trap_that_no_route_takes():
    picture = ".HHH|...|HH.\n----+->-+---"
    trap, parts = problems_of(picture, "pieces: [{at: [9, 0], name: Far}]")
    assert trap.cells == ((5, 1), (6, 1), (7, 1))
    assert set(parts.cells) == {(9, 0), (10, 0)} and "kept to 2 parts" in parts.text

    world = Simulation(level_of(picture))._world
    batches = world.roadways._navmesh.live_tiles()
    flags = np.concatenate([tiles["polygons"]["flags"].ravel() for _, tiles in batches])
    barred = set(world.roadways.turn_of_polygon[flags == 0])
    assert barred == set(turns_of_no_return(world.streets)) and len(barred) == 4


def test_a_one_way_street_with_a_way_back_is_no_problem():
    assert problems_of(".+>-+.\nH|HH|H\n-+--+-") == []


def test_a_door_across_a_street_with_no_crossing_is_cut_off():
    (_, door) = problems_of(".HH.\n+--+\n|H.|\n+--+")
    assert door.cells == ((1, 2),) and "pedestrians can reach no other door" in door.text


@pytest.mark.parametrize("rows", [[], ["T"], ["?|H", "->-<="], [".v.", ">L<", ".^."]])
def test_an_unfinished_map_has_an_answer_too(rows):
    placements = survey_map(rows, [], Legend(Library.of(None))).placements
    assert "have nowhere to go" in reach_problems(placements, Settings())[-1].text


def test_a_single_spawn_point_asks_for_another_and_not_for_streets():
    (lonely,) = problems_of(".HH|.H.\n---+---", "settings: {car_spawn_points: [[1, 0]]}")
    assert lonely.cells == ((1, 0),) and "cars have only one spawn point" in lonely.text
