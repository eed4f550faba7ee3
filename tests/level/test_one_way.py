"""Arrows, roundabouts and props on the map, and the survey of an unfinished one."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alien_city.errors import InputError
from alien_city.level.legend import Legend, turned_symbol
from alien_city.level.level_file import CellEntry
from alien_city.level.library import Library
from alien_city.level.loading import level_from_text, with_settings
from alien_city.level.palette import palette
from alien_city.level.survey import survey_map

LEGENDS = {side: Legend(Library.of(None), side) for side in ("right", "left")}
BLOCK = """
    .+>=+.
    .|..|.
    -+--+-
"""
PIECE = "format: 1\nkind: piece\n"


def at(level, column, row):
    return next(each for each in level.placements if (each.column, each.row) == (column, row))


def lanes_of(placement, side):
    """The start and end of each lane in the world, as it is driven."""
    for line in placement.driven.lanes.values():
        ends = [complex(*point) * 1j**placement.quarter_turns for point in (line[0], line[-1])]
        yield [end + complex(*placement.centre) for end in ends][:: 1 if side == "right" else -1]


def test_one_arrow_makes_its_street_one_way_from_junction_to_junction(draw):
    level = draw(BLOCK)
    street = [at(level, *cell).piece.name for cell in [(1, 1), (1, 0), (2, 0), (3, 0), (4, 1)]]
    assert street == ["one_way", "one_way_inner_curve", "one_way", "one_way_crosswalk", "one_way"]
    assert at(level, 2, 2).piece.name == "straight"
    assert [len(at(level, column, 2).driven.links) for column in (1, 4)] == [4, 4]


@pytest.mark.parametrize(("side", "kerb"), [("right", -1j), ("left", 1j)])
@pytest.mark.parametrize(
    ("picture", "heading"), [("->-", 1), ("-<-", -1), ("|\n^\n|", 1j), ("|\nv\n|", -1j)]
)
def test_an_arrow_means_the_same_on_either_side_of_the_road(draw, side, kerb, picture, heading):
    street = draw(picture, driving_side=side).placements[1]
    ((start, end),) = lanes_of(street, side)
    assert end - start == pytest.approx(20 * heading)
    assert (start + end) / 2 - complex(*street.centre) == pytest.approx(1.75 * heading * kerb)
    assert street.piece.meshes == ("one_way.glb" if side == "right" else "one_way_left.glb",)


def test_changing_sides_later_gives_the_same_pieces_as_loading_so(draw):
    left = draw(BLOCK, driving_side="left")
    changed = with_settings(draw(BLOCK), driving_side="left")
    assert (changed.placements, changed.meshes) == (left.placements, left.meshes)
    assert at(left, 1, 0).piece.name == "one_way_outer_curve"


@pytest.mark.parametrize(
    ("picture", "entries", "message"),
    [
        ("->-<-", "", "line 3: cell [3, 0]: this '<' points against the '>' at [1, 0]"),
        ("+>+\n+>+", "", "cell [1, 1]: this '>' points against"),
        ("<>", "", "cell [1, 0]: this '>' points against"),
        ("-→-", "", "Did you mean '>'?"),
        ("---", "{at: [1, 0], prefab: one_way}", "Draw an arrow in the street"),
        ("T", "{at: [0, 0], prefab: grov}", "Did you mean 'grove'?"),
    ],
)
def test_a_fault_with_arrows_names_its_cell(draw, refusal, picture, entries, message):
    assert message in refusal(draw, picture, f"pieces: [{entries}]")


def test_a_two_way_piece_in_a_one_way_street_loses_a_lane(draw, own):
    own("pieces/avenue.yaml", f"{PIECE}extends: straight\nsymbols: Y")
    assert list(draw("-<Y-").placements[2].driven.lanes) == ["westbound"]


def test_a_roundabout_needs_three_arms(draw):
    level = draw("..|...\n-OOO-O\n..||..")
    names = [at(level, column, 1).piece.name for column in (1, 2, 3, 5)]
    assert names == ["straight", "roundabout", "roundabout_tee", "turnaround"]


def test_props_stand_anywhere_without_a_warning(draw, own):
    own("props/statue.yaml", "format: 1\nkind: prop\nmeshes: [monument.glb]\nsymbols: $")
    level = draw("TW$.\n----\n.F..\nA", "pieces: [{at: [0, 3], facing: west}]")
    assert level.warnings == ()
    assert at(level, 2, 0).piece.name == "statue"
    assert [at(level, *cell).quarter_turns for cell in [(2, 0), (1, 2), (0, 3)]] == [2, 0, 1]
    assert all(each.faces is None for each in level.placements)


def test_a_levels_own_house_can_take_a_character_that_a_built_in_road_has(draw, own):
    own("pieces/villa.yaml", f"{PIECE}extends: house\nsymbols: V")
    level = draw(".V.\n---")
    assert (level.placements[0].piece.name, level.placements[0].faces) == ("villa", 2)


def test_the_palette_has_a_brush_for_each_character_and_each_variant(own, tmp_path):
    own("pieces/villa.yaml", f"{PIECE}extends: house")
    brushes = palette(Legend(Library.of(tmp_path / "models")))
    roads = [(brush.symbol, brush.label) for brush in brushes if brush.group == "road"]
    assert roads[:3] == [("-", "Straight"), ("=", "Crosswalk"), (">", "One way")]
    assert sorted(brush.symbol or "" for brush in brushes) == ["", *sorted("-=>+SLOHPBTCWAFM")]
    (villa,) = (brush for brush in brushes if brush.symbol is None)
    assert (villa.label, villa.group, villa.piece.description) == ("Villa", "building", "")
    assert all(brush.piece.description for brush in brushes if brush.symbol)


def test_characters_turn_with_the_map():
    assert ["".join(turned_symbol(each, turns) for each in "-|>vH") for turns in (1, -1)] == [
        "|-^>H",
        "|-v<H",
    ]


def test_a_survey_lists_every_problem_and_places_the_rest():
    entries = [CellEntry(at=(9, 9)), CellEntry(at=(1, 1), name="Mine")]
    survey = survey_map(["|.?.H", ".H", "->-<"], entries, LEGENDS["right"])
    found = {problem.cells[0]: problem.is_error for problem in survey.problems}
    assert found == {(0, 0): True, (2, 0): True, (3, 2): True, (9, 9): True, (4, 0): False}
    assert [each.name for each in survey.placements[:3]] == ["4,0", "Mine", "0,2"]
    assert [(each.piece.name, each.quarter_turns) for each in survey.stand_ins] == [("straight", 1)]
    assert survey_map([], [], LEGENDS["right"]) == (0, 0, (), (), ())


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.text("++++OL--||=><^vH.", min_size=2, max_size=6), min_size=1, max_size=5),
    st.sampled_from(list(LEGENDS)),
)
def test_on_any_map_with_no_error_every_lane_goes_on_unless_it_is_at_a_dead_end(rows, side):
    survey = survey_map(rows, [], LEGENDS[side])
    if any(each.is_error and "joins no other" not in each.text for each in survey.problems):
        return
    roads = [each for each in survey.placements if each.piece.arms]
    dead_ends = [complex(*road.centre) for road in roads if not road.driven.lanes]
    balance = Counter()
    for road in roads:
        for lane in lanes_of(road, side):
            for end, count in zip(lane, (1, -1), strict=True):
                is_at_edge = abs(end.real) % 20 == 10 or abs(end.imag) % 20 == 10
                if is_at_edge and all(abs(end - centre) > 11 for centre in dead_ends):
                    balance[end] += count
    assert not any(balance.values())


def test_loading_stops_at_the_first_error_in_the_surveys_words():
    first = survey_map(["-?"], [], LEGENDS["right"]).problems[0]
    with pytest.raises(InputError) as raised:
        level_from_text("map: |\n  -?\n")
    assert str(raised.value) == f"<text>, line 2: {first.text}"
