"""The level editor and hot reload, with real mouse and key events."""

import os

import pytest

from alien_city.level.loading import load_level

EDITOR = "alien_city.ui.editor.activity:LevelEditor"
STREET = "# mine\nmap: |\n  .H.|.H.\n  ---+---\n  .P.|...\n"


def at(user, column, row):
    return user.on_screen(20 * column, -20 * row)


def drags(user, *cells):
    user.drags(*(at(user, *cell) for cell in cells))


def rows(user):
    return " ".join(user.get("activity.session.draft.rows"))


def is_in(activity):
    return f"type(activity).__name__ == {activity!r}"


@pytest.fixture
def town(tmp_path):
    path = tmp_path / "town.yaml"
    path.write_text(STREET)
    return path


def test_a_town_is_built_from_nothing_saved_and_played(user, tmp_path):
    user.opens(EDITOR, tmp_path / "new.yaml")
    user.sees("Drag across the ground")
    drags(user, (-3, 0), (3, 0))
    drags(user, (0, -1), (0, 2))
    user.clicks("House")
    drags(user, (-2, 0), (2, 0))
    user.clicks_at(at(user, 0, 0), button=3)
    user.clicks("Lights")
    user.clicks_at(at(user, 1, 1))
    user.fills("Name", "Home")
    user.clicks("Settings")
    user.fills("Number of cars", "6")
    user.sees("No problems")
    user.presses("ctrl+s")
    user.sees("Saved")
    assert (tmp_path / "new.yaml").read_text() == (
        "format: 1\nmap: |\n  .HH|HH.\n  ---L---\n  .HH|HH.\n  ...|...\n"
        "pieces:\n  - {at: [4, 2], name: Home}\nsettings:\n  number_of_cars: 6\n"
    )
    user.presses("F5")
    user.waits_for(is_in("PlayTest"))
    user.advances(90)
    assert user.asks("sim.summary()['car_trips']") > 0
    user.presses("F5")
    user.waits_for(is_in("LevelEditor"))
    user.presses(*["ctrl+z"] * 4)  # the setting, the name, the lights, and all the houses
    assert rows(user) == "...|... ---+--- ...|... ...|..."


def test_a_region_is_moved_copied_and_turned(user, town):
    user.opens(EDITOR, town)
    drags(user, (1, 0), (2, 0))
    drags(user, (1, 0), (4, 2))
    assert rows(user) == "...|.H. ---+--- .P.|H.."
    drags(user, (0, 1), (1, 1))
    user.presses("ctrl+c", "ctrl+v", "r")
    user.clicks_at(at(user, 3, 4))
    assert rows(user) == "...|.H. ---+--- .P.|H.. ...|... ...|..."


def test_a_problem_leads_to_its_cell_and_an_error_keeps_the_level_from_playing(user, town):
    town.write_text(STREET + "  ......-\n")
    user.opens(EDITOR, town)
    user.sees("cell [6, 3]: this '-' joins no other road")
    user.presses("F5")
    user.sees("Mend this before you play")
    user.presses("Escape")
    user.clicks("Problem 1")
    user.frames(30)
    assert at(user, 6, 3) == pytest.approx((640, 360), abs=3)
    user.presses("t")
    user.frames(30)
    assert at(user, 6, 3) == pytest.approx((640, 360), abs=3)
    assert user.get("shell.camera.viewpoint.pitch") < -1.5
    user.presses("Delete")
    user.sees("No problems")


def test_a_ghost_and_the_lanes_are_drawn(user, town):
    def round_cell(cell):
        x, y = map(round, at(user, *cell))
        return user.pixels()[y - 20 : y + 20, x - 20 : x + 20].astype(int)

    user.opens(EDITOR, town)
    user.clicks("Tower")
    lot, road = round_cell((5, 2)), round_cell((1, 1))
    user.points(*at(user, 5, 2))
    user.presses("l")
    user.waits_for("activity.reviewer.lanes is not None")
    user.frames()
    assert (round_cell((5, 2)) - lot).mean() > 40
    assert abs(round_cell((1, 1)) - road).max() > 100


def test_closing_asks_first_and_a_file_changed_on_disk_is_not_overwritten_unasked(user, town):
    user.opens(EDITOR, town)
    user.points(*at(user, 1, 0))
    user.presses("Delete")
    town.write_text(STREET + "name: Theirs\n")
    user.presses("ctrl+n")
    user.sees("town.yaml has unsaved changes")
    user.clicks("Save", within="dialog")
    user.sees("has changed on disk since it was opened")
    assert load_level(town).name == "Theirs"
    user.clicks("Overwrite it")
    user.sees("Drag across the ground")
    assert town.read_text() == STREET.replace(".H.|", "...|")


def test_a_built_in_city_opens_in_the_editor_with_one_key_and_is_saved_as_a_copy(user):
    user.opens_city("two-blocks")
    user.presses("F5")
    user.waits_for(is_in("LevelEditor"))
    user.presses("ctrl+s")
    user.clicks("Save", within="dialog")
    user.sees("Saved")
    assert load_level(user.home / "my-two-blocks.yaml").name == "Two blocks"


def test_an_autosave_is_offered_after_a_crash(user, town):
    user.opens(EDITOR, town)
    user.points(*at(user, 1, 0))
    user.presses("Delete")
    user.run("try: raise KeyboardInterrupt\nexcept KeyboardInterrupt: shell.activities.close()")
    user.opens(EDITOR, town)
    user.clicks("Recover them")
    assert rows(user).startswith("...|.H.")
    assert town.read_text() == STREET


def test_a_signal_plan_is_edited_as_one_step(user, town):
    town.write_text(STREET.replace("+", "L"))
    user.opens(EDITOR, town)
    user.clicks_at(at(user, 3, 1))
    user.clicks("Signal plan")
    user.fills("Seconds", "33")
    user.clicks("Commit Steps")
    user.clicks("Done")
    user.presses("ctrl+s")
    assert "seconds: 33" in town.read_text()
    user.presses("ctrl+z", "ctrl+s")
    assert town.read_text() == STREET.replace("+", "L")


def test_the_palette_takes_in_a_prefab_that_is_saved_beside_the_level(user, town):
    user.opens(EDITOR, town)
    (prefab := town.parent / "models/pieces/hut.yaml").parent.mkdir(parents=True)
    prefab.write_text("format: 1\nkind: piece\nextends: house\n")
    user.clicks("Hut")
    user.clicks_at(at(user, 5, 2))
    user.presses("ctrl+s")
    assert load_level(town).placements[-1].piece.name == "hut"


def test_edited_files_reload_in_the_running_city_and_a_broken_one_leaves_it_running(user, town):
    user.opens_city(os.fspath(town), number_of_cars=3)
    town.write_text(STREET + "name: Renamed\n")
    user.sees("Reloaded town.yaml")
    user.waits_for("activity.title == 'Renamed'")
    assert user.asks("sim.settings.number_of_cars") == 3

    (prefab := town.parent / "models/cars/miner.yaml").parent.mkdir(parents=True)
    prefab.write_text("format: 1\nkind: car\nextends: miner\ntop_speed: fast\n")
    user.sees("miner.yaml, line 4: `top_speed` needs a number")
    user.advances(1)
    prefab.write_text("format: 1\nkind: car\nextends: miner\ntop_speed: 9\n")
    user.waits_for("activity.level.cars[0].top_speed == 9")
    assert not any("needs a number" in text for text in user.texts())
