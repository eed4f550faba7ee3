"""What the shell does for every activity."""

import json
import threading
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from imgui_bundle import imgui
from PIL import Image

from alien_city.errors import InputError
from alien_city.ui import preferences
from alien_city.ui.activity import Activity
from alien_city.ui.keys import Binding
from alien_city.ui.widgets import button, literal, panel
from tests.ui.driver import WindowError, driven_window

SAMPLE = Path(__file__).parents[1] / "samples" / "window-format-1.json"
DESK = "tests.ui.test_shell:Desk"
TEAL = (92, 237, 230)


class Desk(Activity):
    """It lives in the window's process."""

    def __init__(self, shell, title="Desk"):
        super().__init__(shell, title)
        self.calls, self.note, self.loss, self.picture = [], "", None, None

    def frame(self, seconds):
        with panel("Things"):
            self.note = imgui.input_text("##Note", self.note)[1]
            if button(literal("100%s ##1")):
                imgui.begin_child("left open")
                raise InputError("That will not do.")
            if self.picture is not None:
                self.shell.pictures.show(self.picture, 200)
        if self.shell.pointer.clicked:
            self.calls.append("click")

    def keys(self):
        return [
            Binding("X", "do x", lambda: self.calls.append("x")),
            Binding("Ctrl+X", "do more", lambda: self.calls.append("ctrl+x")),
            Binding("Q", "not sink", lambda: None),
        ]

    def unsaved_work(self):
        return self.loss

    def suspend(self):
        self.calls.append("suspend")

    def resume(self):
        self.calls.append("resume")

    def close(self):
        self.calls.append("close")


@pytest.fixture
def desk(user):
    user.opens(DESK)
    user.run("from tests.ui.test_shell import *; first = activity; first.calls.clear()")
    return user


def test_keys_fire_with_exactly_their_modifiers_and_never_while_typing(desk):
    start = desk.get("shell.camera.viewpoint")
    desk.presses("x", "ctrl+x", "shift+x", "q")
    desk.clicks("Note")
    desk.types("Wax sd, e!")
    with desk.holding("Left"):
        desk.frames(3)
    assert desk.get("activity.calls, activity.note") == (["x", "ctrl+x"], "Wax sd, e!")
    assert desk.get("shell.camera.viewpoint") == start
    desk.presses("Escape")
    assert desk.get("shell.is_open")


def test_text_keeps_up_with_a_typist_at_a_low_frame_rate(desk):
    desk.clicks("Note")
    before = desk.get("imgui.get_frame_count()")
    desk.types("a good long name for a street")
    assert desk.get("activity.note") == "a good long name for a street"
    assert desk.get("imgui.get_frame_count()") - before < 6


def test_copy_and_paste(desk):
    desk.clicks("Note")
    desk.types("ab")
    desk.presses("ctrl+a", "ctrl+c", "End", "ctrl+v")
    assert desk.get("activity.note") == "abab"


def test_f1_lists_the_keys(desk):
    desk.presses("F1")
    meanings = dict(pairwise(desk.texts()))
    assert (meanings["Ctrl+X"], meanings["F12"]) == ("do more", "save a screenshot")
    desk.presses("Escape")
    assert "do more" not in desk.texts() and desk.get("shell.is_open")


def test_only_a_click_on_the_scene_is_one(desk):
    desk.drags((700, 400), (760, 400))
    desk.drags(desk.finds("Desk"), (700, 400))
    desk.clicks("Desk")
    assert desk.get("activity.calls") == []
    desk.clicks_at((700, 400))
    assert desk.get("activity.calls") == ["click"]


def test_bad_input_in_the_midst_of_a_panel_is_shown_until_it_is_dismissed(desk):
    desk.clicks("100%s ##1")
    desk.frames(200)
    desk.sees("That will not do.")
    desk.clicks("Dismiss")
    assert "That will not do." not in desk.texts()


def test_a_fault_in_a_panel_is_logged_once_and_the_keys_still_work(desk):
    desk.run("activity.picture = 'no picture'")
    with pytest.raises(WindowError, match="AttributeError"):
        desk.frames()
    desk.presses("x")
    assert desk.sees("AttributeError") and desk.get("activity.calls") == ["x"]


def test_an_activity_waits_under_another_and_comes_back_with_its_camera(desk):
    with desk.holding("e"):
        desk.frames(3)
    desk.frames(20)
    left = desk.get("shell.camera.viewpoint")
    desk.run("shell.open(lambda shell: Desk(shell, 'Upper'), 'it', over=True)")
    desk.sees("Upper")
    assert desk.get("shell.camera.viewpoint") != left
    desk.run("upper = activity")
    desk.clicks("Back")
    assert desk.get("first.calls, upper.calls") == (["suspend", "resume"], ["resume", "close"])
    assert desk.get("activity is first, shell.camera.viewpoint") == (True, left)


def test_unsaved_work_is_asked_about_before_switching_or_quitting(desk):
    desk.run("activity.loss = 'The note is not saved.'")
    for leave in ("shell.open(Desk, 'it')", "shell.window.base.messenger.send('close')"):
        desk.run(leave)
        desk.sees("The note is not saved.")
        desk.clicks("Cancel")
        assert desk.get("activity is first and shell.is_open")
    desk.presses("ctrl+q")
    desk.clicks("Discard")
    assert not desk.get("shell.is_open")


def test_escape_quits_but_asks_if_it_comes_hard_on_another(desk):
    desk.presses("F1", "Escape", "Escape")
    desk.sees("Quit Alien City?")
    desk.presses("Escape")
    assert desk.get("shell.is_open")
    desk.frames(70)
    desk.presses("Escape")
    assert not desk.get("shell.is_open")


def slowly(gate, fails):
    def make(shell):
        gate.wait()
        if fails:
            raise InputError("town.yaml, line 3: no good.")
        return Desk(shell, "Late")

    return make


def new_gate():
    return threading.Event()


def test_a_failed_or_cancelled_load_leaves_the_activity_as_it_was(desk):
    desk.run("gate = new_gate(); shell.open(slowly(gate, fails=True), 'Town')")
    desk.sees("Opening Town...")
    desk.run("gate.set()")
    desk.sees("line 3: no good")
    desk.run("gate = new_gate(); shell.open(slowly(gate, fails=False), 'Town')")
    desk.clicks("Cancel")
    desk.run("gate.set(); late = shell.activities.loading.outcome.result()")
    desk.waits_for("late.calls == ['close']")
    assert desk.get("activity is first, first.calls") == (True, [])


def test_a_failed_first_load_ends_the_program_with_its_message(user):
    with pytest.raises(WindowError, match="InputError: There is no file or built-in level"):
        user.opens("alien_city.ui.city.room:open_level", "nowhere.yaml")


def test_the_first_start_shows_how_far_the_compiler_is(desk):
    desk.run("""
from unittest.mock import patch
gate = new_gate()
halfway = patch.multiple("alien_city.warm_up", kernels_are_compiled=lambda: False,
                         compile_kernels=lambda tell: (tell(0.5), gate.wait()))
halfway.start()
shell.open(lambda shell: Desk(shell, "Compiled"), "it", compiles=True)
""")
    try:
        desk.sees("Compiling")
        assert (desk.pixels() == TEAL).all(axis=2).sum(axis=1).max() == pytest.approx(210, abs=4)
    finally:
        desk.run("gate.set(); halfway.stop()")
    desk.sees("Compiled")


def test_choosing_a_file_to_open(desk, tmp_path):
    (folder := tmp_path / "mé ##1").mkdir()
    for name in ("Town.YAML", "notes.txt", ".hidden.yaml"):
        (folder / name).touch()
    desk.run("shell.choose_file('Pick', ['.yaml'], first.calls.append, start)", start=tmp_path)
    desk.fills("File name", "missing.yaml")
    desk.sees("There is no file")
    desk.clicks("mé ##1")
    assert [text for text in desk.texts() if text.lower().endswith(("yaml", "txt"))] == [
        "Town.YAML"
    ]
    desk.clicks("Town.YAML", times=2)
    assert desk.get("first.calls") == [folder / "Town.YAML"]


def test_a_folder_can_be_made_for_the_file_to_write(desk, tmp_path):
    desk.run("shell.choose_file_to_save('To', ['.npz'], first.calls.append, 'a', at)", at=tmp_path)
    desk.clicks("New folder")
    desk.frames(2)
    desk.types("My towns")
    desk.presses("Return")
    desk.sees(str(tmp_path / "My towns"))
    desk.clicks("Save")
    assert desk.get("first.calls") == [tmp_path / "My towns/a.npz"]


def test_choosing_a_file_to_write_asks_before_replacing(desk, tmp_path):
    (tmp_path / "old.npz").touch()
    desk.run("shell.choose_file_to_save('To', ['.npz'], first.calls.append, 'a', at)", at=tmp_path)
    for name, problem in (("no/such/folder", "there is no folder"), ("x" * 300, "too long")):
        desk.fills("File name", name)
        desk.sees(problem)
    desk.fills("File name", "old")
    desk.sees("old.npz already exists")
    desk.clicks("Cancel")
    assert desk.get("first.calls") == []
    desk.clicks("Save")
    desk.clicks("Replace")
    assert desk.get("first.calls, shell.dialogs.unanswered()") == ([tmp_path / "old.npz"], [])


def test_screenshots_show_the_panels_pictures_and_replace_nothing(desk):
    desk.run(
        "activity.picture = np.array([[[255, 0, 255]], [[0, 255, 0]]], np.uint8).repeat(20, 0)"
    )
    desk.run("activity.picture = activity.picture.repeat(40, 1)")
    folder = desk.home / "Pictures" / "Alien City"
    before = set(folder.glob("*.png"))
    desk.presses("F12", "F12")
    desk.sees("Saved")
    first, _ = sorted(set(folder.glob("*.png")) - before)
    shot = np.asarray(Image.open(first))
    upper, lower = (np.argwhere((shot == it).all(axis=2)) for it in ((255, 0, 255), (0, 255, 0)))
    assert shot.shape == (720, 1280, 3) and min(len(upper), len(lower)) > 19_000
    assert upper[:, 0].max() < lower[:, 0].min()
    desk.run("activity.picture = None")
    desk.frames(130)
    desk.pixels()
    assert desk.get("len(shell.pictures._live) + len(shell.pictures._dying)") == 0


def test_size_and_layout_come_back_at_the_next_start_and_grow_on_a_dense_screen(tmp_path):
    with driven_window(home=tmp_path) as user:
        user.opens(DESK)
        user.resizes(820, 530)
        assert (user.pixels().max(axis=2) < 5).mean() < 0.01  # no black border
        x, y = user.finds("Note")
        user.drags((x, y - 34), (x + 50, y - 14))
        assert user.finds("Note") == pytest.approx((x + 50, y + 20), abs=1)
    (tmp_path / ".Xdefaults").write_text("Xft.dpi: 192\n")
    with driven_window(home=tmp_path) as user:
        user.run("from tests.ui.test_shell import Desk; shell.open(Desk, 'it')")
        assert user.finds("Note") == pytest.approx((2 * (x + 50), 2 * (y + 20)), abs=2)
        assert user.get("tuple(shell.window.output.size)") == (820, 530)
        user.fills("Note", "hit")
        assert user.get("activity.note") == "hit"


def test_a_name_that_is_no_unicode_is_still_shown(user):
    user.opens(DESK, "caf\udce9")
    user.presses("F1")
    assert user.texts().count("caf?") == 2


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.setattr(preferences, "config_folder", lambda: tmp_path)
    return tmp_path / preferences.FILE_NAME


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_preferences_of_format_1_still_open(stored, encoding):
    stored.write_text(SAMPLE.read_text(), encoding, newline="\r\n")
    read = preferences.read_preferences()
    assert (read.size, read.scale, read.quality) == ((1600, 900), 1.25, "medium")
    assert read.values["city.open_tools"] == ["Charts"] and "[Window]" in read.panels


@pytest.mark.parametrize(
    "content",
    [
        "",
        "{",
        "[]",
        '{"size": [0, -5]}',
        '{"scale": 99}',
        '{"format": 2}',
        pytest.param("[" * 10**5, id="deep"),
    ],
)
def test_spoilt_preferences_are_as_none(stored, content):
    stored.write_text(content)
    assert preferences.read_preferences() == preferences.Preferences()
    preferences.write_preferences(preferences.Preferences(scale=2))
    assert json.loads(stored.read_text())["scale"] == 2


def test_a_chord_counts_though_its_modifier_is_let_go_in_the_same_frame(user):
    user.opens_city("two-blocks", paused=True)
    user.run("shell.layer._press(True, 'control')")
    user.frames(2)
    user.run("shell.layer._press(True, 'o'); shell.layer._press(False, 'control')")
    user.frames(2)
    user.run("shell.layer._press(False, 'o')")
    assert user.sees("Open a saved run")
    user.presses("Escape")
