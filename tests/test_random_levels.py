"""The random levels are valid, and between them have every awkward feature."""

import re

import pytest
import shapely
import yaml

from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text
from tools.random_levels import random_level, thinned_grid

TEXTS = [random_level(seed) for seed in range(150)]


@pytest.fixture(scope="module")
def levels():
    return [level_from_text(text) for text in TEXTS]


def cells(level, *arm_counts):
    return {(at.column, at.row) for at in level.placements if len(at.piece.arms) in arm_counts}


def districts(level):
    """How many groups of roads touch no other."""
    squares = [shapely.box(x, y, x + 1, y + 1) for x, y in cells(level, 1, 2, 3, 4)]
    return len(shapely.get_parts(shapely.union_all(squares)))


def has_junctions_at(level, *offsets):
    junctions = cells(level, 3, 4)
    return any(
        {(x + east, y + south) for east, south in offsets} <= junctions for x, y in junctions
    )


def touches_a_junction(level, road):
    return any(abs(x - road.column) + abs(y - road.row) == 1 for x, y in cells(level, 3, 4))


FEATURES = {
    "junctions side by side": lambda level: has_junctions_at(level, (1, 0)),
    "a block of junctions": lambda level: has_junctions_at(level, (1, 0), (0, 1), (1, 1)),
    "a dead end": lambda level: cells(level, 1),
    "a plain ring": lambda level: not cells(level, 1, 3, 4),
    "islands": lambda level: districts(level) > 1,
    "a crosswalk by a junction": lambda level: any(
        at.piece.name == "crosswalk" and touches_a_junction(level, at) for at in level.placements
    ),
    "a garage by a junction": lambda level: any(
        at.piece.name == "house" and touches_a_junction(level, level.placements[at.faces])
        for at in level.placements
    ),
    "a roundabout": lambda level: any(at.piece.name == "roundabout" for at in level.placements),
    "a one-way curve": lambda level: any(
        at.piece.one_way and "curve" in at.piece.name for at in level.placements
    ),
    "a one-way crosswalk": lambda level: any(
        at.piece.one_way and at.piece.crossings for at in level.placements
    ),
    "a one-way arm at lights": lambda level: any(
        at.piece.control.rule == "lights" and at.trim.unused_lanes for at in level.placements
    ),
    "a garage across a one-way street": lambda level: any(
        at.trim.far_lane for at in level.placements
    ),
    "left-hand traffic": lambda level: level.settings.driving_side == "left",
    "the shortest step": lambda level: level.settings.time_step == 0.02,
    "the longest step": lambda level: level.settings.time_step == 0.5,
    "more cars than fit": lambda level: (
        level.settings.number_of_cars * 6 > 40 * len(cells(level, 1, 2, 3, 4))
    ),
}


@pytest.mark.parametrize("feature", FEATURES)
def test_several_levels_have(levels, feature):
    assert sum(bool(FEATURES[feature](level)) for level in levels) >= 5


def test_a_seed_always_gives_its_own_level():
    assert random_level(7) == TEXTS[7]
    assert len({yaml.safe_load(text)["map"] for text in TEXTS}) > 140


def test_a_thinned_grid_loses_a_quarter_of_its_streets_and_stays_in_one_piece():
    def streets(text):
        return len(re.findall(r"[-|]", yaml.safe_load(text)["map"]))

    text = thinned_grid(12, seed=3)
    assert streets(text) == 0.75 * streets(grid_level(12))
    assert districts(level_from_text(text)) == 1
