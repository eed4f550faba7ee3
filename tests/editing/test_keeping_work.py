import subprocess
import sys

import pytest

from alien_city.cli import main
from alien_city.editing import autosave
from alien_city.editing.reloading import reloaded
from alien_city.editing.session import Session, open_or_begin
from alien_city.editing.watching import LOOK_EVERY_S, Watch
from alien_city.errors import InputError
from alien_city.level.loading import load_level
from alien_city.level.opened_file import OpenedFile

CRASH = """
import os, sys
from pathlib import Path
from alien_city.editing import autosave
from alien_city.editing.session import Session, open_or_begin
autosave.user_state_path = lambda *_, **__: Path(sys.argv[1]).parent
session = Session(open_or_begin(sys.argv[1]))
session.history.do("name", session.draft.with_key("name", "Unsaved"))
session.autosave().result()
os._exit(1)
"""


@pytest.fixture
def town(tmp_path):
    path = tmp_path / "my tówn.yaml"
    path.write_text("# mine\nmap: |\n  ---\n")
    return path


def test_work_is_offered_after_a_crash_and_forgotten_once_it_is_saved(town):
    subprocess.run([sys.executable, "-c", CRASH, town], check=False)
    assert autosave.left_behind(open_or_begin("downtown")) is None
    session = Session(open_or_begin(town))
    session.recover(autosave.left_behind(session.file))
    assert session.is_changed
    assert autosave.left_behind(session.file) is None  # it is this editor's now
    session.save()
    assert town.read_text() == "# mine\nmap: |\n  ---\nname: Unsaved\n"
    assert list(town.parent.glob("autosaves/*")) == []


def test_an_unfinished_level_is_saved_and_opens_again(designer, tmp_path):
    (tmp_path / "new.yaml").touch()
    user = designer(session=Session(open_or_begin(tmp_path / "new.yaml")))
    user.uses("-").clicks((4, 4)).session.save()
    with pytest.raises(InputError, match="joins no other road"):
        load_level(tmp_path / "new.yaml")
    assert Session(open_or_begin(tmp_path / "new.yaml")).draft.rows == ["-"]


def test_a_new_file_that_someone_else_has_made_meanwhile_is_not_replaced(town):
    session = Session(open_or_begin(town.with_name("new.yaml")))
    town.rename(town.with_name("new.yaml"))
    with pytest.raises(InputError, match="changed on disk"):
        session.save()


def test_a_reload_can_be_undone(town):
    session = Session(open_or_begin(town))
    session.history.do("name", session.draft.with_key("name", "Mine"))
    town.write_text("map: |\n  ----\n")
    session.reload()
    assert (session.draft.rows, session.is_changed) == (["----"], False)
    session.history.undo()
    assert session.draft.data["name"] == "Mine"


def test_a_slider_drag_is_one_step(town):
    session = Session(open_or_begin(town))
    for cars in range(5):
        session.history.do("cars", session.draft.with_settings(number_of_cars=cars), goes_on=True)
    session.history.undo()
    assert not session.is_changed


def test_a_change_is_reported_once_and_only_when_it_has_settled(town):
    watch, prefab = Watch(town), town.parent / "models/cars/cab.yaml"
    prefab.parent.mkdir(parents=True)
    prefab.write_text("extends: mi")
    assert watch.changed(LOOK_EVERY_S) == []
    prefab.write_text("extends: miner")
    assert [watch.changed(LOOK_EVERY_S) for _ in range(3)] == [[], [prefab], []]


def test_a_reloaded_city_keeps_the_users_settings_unless_the_file_changes_them(town):
    running = load_level(town, number_of_cars=3, chaos_chance=0.5)
    town.write_text(town.read_text() + "settings: {chaos_chance: 0.1}\n")
    settings = reloaded(running, town, town).settings
    assert (settings.number_of_cars, settings.chaos_chance) == (3, 0.1)


def test_a_play_test_of_unsaved_changes_cannot_be_taken_for_the_file(town):
    session = Session(open_or_begin(town))
    assert OpenedFile.of(session.level()).path == town
    session.history.do("name", session.draft.with_key("name", "Mine"))
    assert OpenedFile.of(session.level()).path is None


@pytest.mark.parametrize(
    ("text", "fault"),
    [("map: |\n  --\npeices: []\n", "line 3: there is no key"), ("map: >\n  -\n  -\n", "run the")],
)
def test_the_command_refuses_what_it_could_not_save_again(town, capsys, text, fault):
    town.write_text(text)
    with pytest.raises(SystemExit, match="1"):
        main(["edit", str(town)])
    assert fault in capsys.readouterr().err
