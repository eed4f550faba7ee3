import time
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alien_city import folders
from alien_city.errors import InputError
from alien_city.level.generate import MOST_JUNCTIONS, grid_level
from alien_city.level.loading import level_from_text, load_level


def at(level, column, row):
    return next(each for each in level.placements if (each.column, each.row) == (column, row))


def names(level):
    return [placement.piece.name for placement in level.placements]


def road_faced(level, column, row):
    road = level.placements[at(level, column, row).faces]
    return road.column, road.row


def in_the_world(placement, point):
    turned = complex(*point[:2]) * 1j**placement.quarter_turns + complex(*placement.centre)
    return round(turned.real, 2), round(turned.imag, 2)


@pytest.mark.parametrize(
    ("symbol", "suffix"), [("+", ""), ("S", "_stop"), ("L", "_lights"), ("l", "_lights")]
)
def test_a_junction_character_becomes_what_its_joins_make_it(draw, symbol, suffix):
    picture = """
        ..|..
        +-+-+
        |.|.|
        +-+++
    """
    level = draw(picture.replace("+", symbol))
    assert at(level, 0, 1).piece.name == "curve"
    assert at(level, 2, 1).piece.name == "crossroads" + suffix
    assert at(level, 2, 3).piece.name == "tee" + suffix
    assert at(level, 3, 3).piece.name == "straight"
    assert at(level, 2, 0).piece.name == "turnaround"


def test_parallel_streets_do_not_join(draw):
    assert names(draw("-=-\n-=-")) == ["turnaround", "crosswalk", "turnaround"] * 2


def test_crosswalks_may_stand_side_by_side(draw):
    assert names(draw("-===-"))[1:4] == ["crosswalk"] * 3
    assert [each.quarter_turns for each in draw("|\n=\n=\n|").placements[1:3]] == [1, 1]


def test_a_crosswalk_on_both_axes_needs_facing(draw, refusal):
    picture = """
        +++
        +=+
        +++
    """
    assert "line 4: cell [1, 1]: this '=' lies between two roads on both" in refusal(draw, picture)
    for facing, turns in ("east", 0), ("west", 0), ("north", 1):
        level = draw(picture, f"pieces: [{{at: [1, 1], facing: {facing}}}]")
        assert at(level, 1, 1).quarter_turns == turns
        assert at(level, 1, 0).piece.name == ("tee" if turns else "straight")


def test_a_crosswalk_at_a_dead_end_needs_facing_and_becomes_a_turnaround(draw, refusal):
    assert "cell [2, 0]: this '=' lies between two roads on neither" in refusal(draw, "-==")
    level = draw("-==", "pieces: [{at: [2, 0], facing: east}]")
    assert names(level) == ["turnaround", "crosswalk", "turnaround"]


def test_a_house_faces_the_first_road_clockwise_from_north(draw):
    level = draw("""
        +--+
        |HH|
        |HH|
        +--+
    """)
    faced = [road_faced(level, *cell) for cell in [(1, 1), (2, 1), (1, 2), (2, 2)]]
    assert faced == [(1, 0), (2, 0), (1, 3), (3, 2)]


def test_a_house_does_not_face_a_turnaround_a_crosswalk_or_a_junction_character(draw):
    level = draw("HHHH.\n-=+--")
    assert [at(level, column, 0).faces is None for column in range(4)] == [True] * 3 + [False]
    assert level.warnings[0].startswith("town.yaml: the house at [0, 0] has no plain straight")
    assert len(level.warnings) == 3


def test_with_facing_a_house_may_face_any_straight_that_runs_past_it(draw):
    level = draw(".HH.\n-+=-", "pieces: [{at: [1, 0], facing: south}, {at: [2, 0], facing: south}]")
    assert road_faced(level, 1, 0) == (1, 1)
    assert (at(level, 2, 0).faces, at(level, 2, 0).quarter_turns) == (None, 2)
    assert "[2, 0] faces south" in level.warnings[0]


def test_a_field_of_scenery_gives_a_short_list_of_warnings(draw):
    assert draw("H" * 100).warnings[20:] == ("town.yaml: 80 more pieces are only scenery.",)


def test_a_prefab_swaps_a_cell_or_stands_on_open_ground(draw):
    entries = "pieces: [{at: [1, 0], prefab: park}, {at: [2, 1], prefab: crosswalk}]"
    level = draw("..H\n----", entries)
    assert names(level) == ["park", "house", "turnaround", "straight", "crosswalk", "turnaround"]
    assert road_faced(level, 1, 0) == (1, 1)
    assert at(level, 2, 0).faces is None


@pytest.mark.parametrize(
    ("picture", "entries", "message"),
    [
        ("--\n.|", "", "line 4: cell [1, 1]: this '|' joins no other road"),
        ("--\n_-", "", "line 4: cell [0, 1]: no piece is drawn as '_'. Did you mean '-'?"),
        ("-\t-", "", "cell [1, 0]: a tab"),
        ("--  # main street", "", "a comment cannot stand inside the map"),
        ("--", "{at: [0, 1]}", "line 4: cell [0, 1]: this is off the map, which ends at [1, 0]"),
        (".--", "{at: [0, 0], name: A}", "this is open ground"),
        ("--", "{at: [0, 0]}, {at: [0, 0]}", "listed twice"),
        ("--", "{at: [0, 0], name: A}, {at: [1, 0], name: A}", "[0, 0] is also named 'A'"),
        ("--", "{at: [0, 0], name: '1,0'}", "reads as a cell"),
        ("--", "{at: [0, 0], name: All}", "means every place"),
        ("--", "{at: [0, 0], prefab: hose}", "Did you mean 'house'?"),
        ("--", "{at: [0, 0], prefab: tee}", "no turn of it fits a cell joined on east"),
        ("--", "{at: [0, 0], facing: east}", "Remove `facing`"),
        ("--", "{at: [0, 0], facing: eats}", "cannot be 'eats'. Did you mean 'east'?"),
        ("--", "{at: [0, 0], faceing: east}", "no key 'faceing'. Did you mean 'facing'?"),
        ("--", "{at: [0]}", "`pieces[0].at` has 1 item, and needs 2"),
        ("--", "{at: [-1, 0]}", "`pieces[0].at[0]` needs a whole number from 0 to 255"),
        ("--", "{name: A}", "`pieces[0].at` is missing"),
        ("-" * 257, "", "257 x 1 cells, over the limit of 256 x 256"),
        ("|\n" * 257, "", "1 x 257 cells, over the limit"),
    ],
)
def test_a_fault_in_the_map_names_its_cell(draw, refusal, picture, entries, message):
    assert message in refusal(draw, picture, f"pieces: [{entries}]")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text("++++SL--||=HP.", min_size=2, max_size=5), min_size=1, max_size=4))
def test_on_any_map_every_lane_at_an_edge_goes_on_in_the_next_cell(rows):
    try:
        level = level_from_text("map: |\n" + "".join(f"  {row}\n" for row in rows))
    except InputError as error:
        assert "joins no other road" in str(error) or "facing: east" in str(error)
        return
    starts, ends = Counter(), Counter()
    for placement in level.placements:
        for line in placement.piece.lanes.values():
            for point, tally in (line[0], starts), (line[-1], ends):
                if placement.piece.arms and 10 in map(abs, point):
                    tally[in_the_world(placement, point)] += 1
        if placement.faces is not None:
            assert in_the_world(placement, (0, 20)) == level.placements[placement.faces].centre
    assert starts == ends


def test_downtown_has_every_two_way_piece_and_no_scenery():
    level = load_level("downtown")
    every = {path.stem for path in (folders.MODELS / "pieces").iterdir()}
    others = ("one_way", "roundabout", "tower")
    assert set(names(level)) == {name for name in every if not name.startswith(others)}
    assert level.warnings == ()


def test_a_grid_has_lights_every_sixty_metres_and_a_road_for_every_house():
    level = level_from_text(grid_level(6))
    counts = Counter(names(level))
    assert (level.columns, level.rows, level.warnings) == (16, 16, ())
    assert (counts["crossroads_lights"], counts["tee_lights"], counts["curve"]) == (16, 16, 4)
    assert (counts["house"], counts["park"]) == (95, 5)
    assert at(level, 3, 6).centre == (60, -120)


def test_the_largest_grid_loads_within_a_second(refusal):
    started = time.process_time()
    assert level_from_text(grid_level(MOST_JUNCTIONS)).columns == 256
    assert time.process_time() - started < 1
    for junctions in 1, MOST_JUNCTIONS + 1:
        assert "2 to 86 junctions" in refusal(grid_level, junctions)
