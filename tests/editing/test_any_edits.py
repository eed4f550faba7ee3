"""Random work with every tool, on a level written by hand."""

from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from alien_city.editing.hand import Mode
from alien_city.editing.places import renamed
from alien_city.editing.region import minus
from alien_city.editing.session import Session
from alien_city.editing.sketch import Sketch
from alien_city.errors import InputError
from alien_city.level.opened_file import OpenedFile

BY_HAND = """\
# A town by the sea
format: 1
map: |   # north is up
    .H...h
    +-=L--+
    |P | H|
    |H.|.P|
    +>-S-=+

pieces:
# The houses that matter
- { at: [5, 2], facing: east }   # towards the sea
- at: [1, 0]
  name: Lookout
settings:
    # Only these two
    car_spawn_points: [Lookout, [1, 3]]
"""

cells = st.tuples(st.integers(-2, 8), st.integers(-2, 6))
tools = st.sampled_from([*"->=+SLOHPT", *(mode for mode in Mode if mode != Mode.PASTE)])
drags = st.lists(cells, min_size=1, max_size=3)
commands = st.sampled_from(["turn", "copy", "cut", "paste", "delete", "undo", "redo"])
edits = st.lists(
    st.one_of(
        st.tuples(st.just("stroke"), tools, drags),
        st.tuples(st.just("region"), drags, commands, drags),
        st.tuples(st.just("name"), cells, st.sampled_from(["", "Lookout", "Café: #1", "null"])),
    ),
    min_size=1,
    max_size=6,
)
quickly = settings(
    max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


def make(user, edit):
    session = user.session
    with suppress(InputError):
        match edit:
            case "stroke", tool, path:
                user.uses(tool).drags(*path)
            case "region", corners, command, path:
                user.uses(Mode.SELECT).drags(*corners)
                getattr(user, command)()
                user.drags(*path)
            case "name", cell, name if session.draft.symbol(cell) != ".":
                session.history.do("name", renamed(session.draft, cell, name))


def opened(designer, folder):
    (folder / "town.yaml").write_text(BY_HAND)
    return designer(session=Session(OpenedFile.open(folder / "town.yaml")))


@quickly
@given(edits)
def test_saving_and_loading_changes_nothing_and_undoing_restores_the_file(designer, tmp_path, work):
    user = opened(designer, tmp_path)
    session, path = user.session, tmp_path / "town.yaml"
    for edit in work:
        make(user, edit)
    session.save()
    saved, again = path.read_text(), Session(OpenedFile.open(path))
    assert again.draft.data == session.draft.data
    assert again.file.content_with(again.draft.data).decode() == saved
    for comment in "A town by the sea", "north is up", "houses that matter", "Only these two":
        assert comment in saved

    steps = len(session.history.done)
    for _ in range(steps):
        user.undo()
    session.save()
    assert path.read_text() == BY_HAND
    for _ in range(steps):
        user.redo()
    assert user.content.decode() == saved


@quickly
@given(edits)
def test_no_edit_leaves_a_stray_entry_or_spawn_point(designer, tmp_path, work):
    user = opened(designer, tmp_path)
    session = user.session
    for edit in work:
        make(user, edit)
        problems = Sketch.of(session.draft, session.legend).survey.problems
        assert [problem.text for problem in problems if problem.key[0] == "pieces"] == []
    try:
        session.level()
    except InputError as error:
        assert "is no place on the map" not in str(error)


@quickly
@given(st.lists(st.lists(cells, min_size=2, max_size=3), min_size=1, max_size=5))
def test_dragged_roads_always_make_a_valid_level(designer, paths):
    user = designer().uses("-")
    for path in paths:
        if path[0] != path[-1]:
            user.drags(*path)
    user.session.level()


def test_four_turns_of_a_town_leave_every_piece_as_it_was(designer, tmp_path):
    user = opened(designer, tmp_path)

    def pieces():
        sketch = Sketch.of(user.session.draft, user.session.legend)
        return [
            (
                minus(sketch.cell_of(each), user.selection.corner),
                each.piece.name,
                each.quarter_turns,
            )
            for each in sketch.survey.placements
        ]

    user.select(user.session.draft.region)
    before = pieces()
    for _ in range(4):
        user.turn()
        assert len(user.session.level().settings.car_spawn_points) == 2
    assert pieces() == before
