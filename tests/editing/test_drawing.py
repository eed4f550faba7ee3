from pathlib import Path

import pytest

from alien_city.editing.hand import Mode
from alien_city.editing.review import full_review
from alien_city.editing.session import Session
from alien_city.editing.sketch import Sketch
from alien_city.errors import InputError
from alien_city.level.library import Library
from alien_city.level.opened_file import OpenedFile

BLOCK = """
    +--+
    |..|
    +--+
"""


def problems(user):
    session = user.session
    return full_review(session, Sketch.of(session.draft, session.legend)).problems


def test_two_drags_make_a_block_with_its_curves(designer):
    user = designer().uses("-").drags((0, 0), (1, 0), (3, 2)).drags((3, 2), (2, 2), (0, 0))
    user.has_drawn(BLOCK)
    assert len(user.session.history.done) == 2


def test_a_road_across_another_makes_junctions_and_grows_the_map_northwards(designer):
    user = designer("-----", "pieces: [{at: [4, 0], name: End}]").uses("-").drags((2, 1), (2, -2))
    user.has_drawn("..|.. ..|.. --+-- ..|..")
    assert user.data["pieces"] == [{"at": ["4", "2"], "name": "End"}]
    names = [placement.piece.name for placement in user.session.level().placements]
    assert (names.count("crossroads"), names.count("turnaround")) == (1, 4)


def test_a_road_through_a_junction_keeps_its_lights_and_their_plan(designer):
    user = designer("-L- .|.", "pieces: [{at: [1, 0], offset: 5}]").uses("-").drags((1, 1), (1, -1))
    user.has_drawn(".|. -L- .|.")
    assert user.data["pieces"] == [{"at": ["1", "1"], "offset": "5"}]


def test_a_single_click_fits_the_roads_that_reach_it_unless_it_is_turned(designer):
    designer("|. .-").uses("-").clicks((0, 1)).has_drawn("|. +-")
    user = designer().uses("-")
    user.turn()
    user.clicks((0, 0)).has_drawn("|")


def test_an_erased_arm_leaves_a_straight_that_houses_can_face(designer):
    designer("-L- .|.").uses(Mode.ERASE).clicks((1, 1)).has_drawn("---")


def test_a_crosswalk_keeps_its_axis_when_its_neighbour_goes(designer):
    user = designer("-==--").uses(Mode.ERASE).clicks((0, 0))
    user.has_drawn("==--")
    assert not any(problem.is_error for problem in problems(user))


def test_a_crosswalk_on_a_junction_is_refused_with_the_reason(designer):
    with pytest.raises(InputError, match="straight road"):
        designer("-+- .|.").uses("=").clicks((1, 0))


def test_houses_dragged_along_a_street_line_both_sides_and_spare_what_is_there(designer):
    user = designer("..P... ---+-- ...|..").uses("H").drags((0, 1), (5, 1))
    user.has_drawn(".HP.H. ---+-- .HH|H.")


def test_a_one_way_drag_turns_the_arrows_of_the_rest_of_its_street(designer):
    user = designer("+<<<+ |...| +---+").uses(">").drags((1, 2), (2, 2))
    user.has_drawn("+<<<+ |...| +>>-+")
    user.drags((2, 2), (1, 2)).has_drawn("+>>>+ |...| +<<-+")
    user.uses("-").drags((1, 0), (2, 0)).has_drawn("+---+ |...| +---+")


def test_a_side_road_leaves_a_one_way_street_one_way(designer):
    designer("+>>>+ +---+").uses("-").drags((2, 0), (2, -1)).has_drawn("..|.. +>+>+ +---+")


def test_a_drag_with_the_lights_brush_changes_only_junctions(designer):
    designer("-+-S- .|.|.").uses("L").drags((0, 0), (4, 0)).has_drawn("-L-L- .|.|.")


def test_picking_takes_the_brush_and_the_way_that_it_faces(designer):
    user = designer("|P|", "pieces: [{at: [1, 0], facing: west}]").uses(Mode.PICK).clicks((1, 0))
    assert (user.tool.symbol, user.facing) == ("P", "west")
    assert user.uses(Mode.PICK).clicks((0, 0)).tool.symbol == "-"


def test_a_map_cannot_grow_past_the_limit(designer):
    user = designer("--").uses("-")
    with pytest.raises(InputError, match="257 x 1 cells, over the limit"):
        user.clicks((256, 0))
    user.has_drawn("--")


def test_a_straight_piece_of_ones_own_goes_on_each_straight_and_on_no_junction(designer):
    content = b"map: |\n  ....|..\n  ----+--\n  ....|..\n"
    library = Library.of(Path(__file__).parents[2] / "examples/van/models")
    user = designer(session=Session(OpenedFile("test", None, content, library))).uses("~")
    with pytest.raises(InputError, match="School crossing fits a road that is joined on east"):
        user.clicks((4, 1))
    user.drags((1, 1), (5, 1)).has_drawn("....|.. -~~~+~- ....|..")


def test_the_users_own_prefabs_have_brushes(designer, tmp_path):
    (tmp_path / "models/pieces").mkdir(parents=True)
    for name, base in ("hut", "house"), ("avenue", "straight"):
        text = f"format: 1\nkind: piece\nextends: {base}\n"
        (tmp_path / f"models/pieces/{name}.yaml").write_text(text)
    (tmp_path / "town.yaml").write_text("map: |\n  ---\n")
    user = designer(session=Session(OpenedFile.open(tmp_path / "town.yaml")))
    user.uses("hut").clicks((1, 1)).uses("avenue").drags((0, 0), (2, 0))
    names = [placement.piece.name for placement in user.session.level().placements]
    assert names == ["turnaround", "avenue", "turnaround", "hut"]


@pytest.mark.parametrize(
    ("picture", "rest"),
    [
        ("H..| ..--", ""),
        ("H... ..--", ""),
        ("-+>- .|..", ""),
        (".H... ---.. ..--- ...H.", ""),
        (".HH. ----", "settings: {car_spawn_points: [[0, 1]]}"),
    ],
)
def test_problems_are_in_the_words_of_check(designer, tmp_path, capsys, picture, rest):
    from alien_city.cli import main

    user = designer(picture, rest)
    (tmp_path / "town.yaml").write_bytes(user.content)
    with pytest.raises(SystemExit):
        main(["check", str(tmp_path / "town.yaml")])
    assert problems(user)[0].text in "".join(capsys.readouterr())
