"""Opening the window, and flying in it."""

import cmath
import re
import subprocess
import sys

import pytest

from alien_city.ui.activity import Activity
from alien_city.ui.shell import run_window
from alien_city.view.display import NoDisplayError
from tests.ui.driver import environment_at, on_x_server

VIEWPOINT = "shell.camera.viewpoint"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux names its display in DISPLAY")
def test_with_no_display_it_says_so(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(NoDisplayError, match="DISPLAY is not set"):
        run_window(lambda shell: Activity(shell, "Nothing"), "nothing")


@pytest.mark.parametrize("server", ["", "-extension GLX"])
def test_with_old_opengl_or_none_it_says_what_to_install(server, tmp_path):
    opening = "from alien_city.ui.window import Window; Window((300, 200))"
    command = on_x_server("-c", opening, screen=(400, 300), server=server)
    old = environment_at(tmp_path) | {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    ended = subprocess.run(command, env=old, capture_output=True, text=True, timeout=120)
    assert re.search("NoDisplayError: .*OpenGL.*apt install", ended.stdout + ended.stderr)


@pytest.fixture
def flyer(user):
    user.opens_city()
    user.points(640, 500)
    return user


def flown(start, end):
    """Metres ahead, to the left and up, and radians turned to the left and up."""
    shift = complex(end.x - start.x, end.y - start.y) / cmath.rect(1, start.heading)
    turned = [end.heading - start.heading, end.pitch - start.pitch]
    return [shift.real, shift.imag, end.z - start.z, *turned]


def after_holding(user, *keys):
    start = user.get(VIEWPOINT)
    with user.holding(*keys):
        user.frames(4)
    user.frames(15)
    return flown(start, user.get(VIEWPOINT))


def test_each_key_flies_one_way(flyer):
    for axis, keys in enumerate(["w s", "a d", "e q", "Left Right", "Up Down"]):
        for key, sign in zip(keys.split(), (1, -1), strict=True):
            moves = after_holding(flyer, key)
            assert sign * moves.pop(axis) > 0 and moves == pytest.approx([0] * 4, abs=1e-6), key


def test_shift_flies_faster_and_home_comes_back(flyer):
    home = flyer.get(VIEWPOINT)
    assert after_holding(flyer, "Shift_L", "s")[0] < 3 * after_holding(flyer, "s")[0] < 0
    flyer.presses("Home")
    flyer.waits_for(f"{VIEWPOINT} == home", home=home)


def test_a_shortcut_with_ctrl_does_not_fly(flyer):
    assert not any(after_holding(flyer, "Control_L", "d"))


def test_dragging_with_the_right_button_looks_around(flyer):
    start = flyer.get(VIEWPOINT)
    flyer.drags((500, 300), (560, 270), button=3)
    *shifts, left, up = flown(start, flyer.get(VIEWPOINT))
    assert left < 0 < up and not any(shifts)


def test_the_middle_button_drags_the_ground_along(flyer):
    grabbed = flyer.get("shell.pointer.ground")
    flyer.drags((640, 500), (700, 560), button=2)
    assert flyer.on_screen(*grabbed) == pytest.approx((700, 560), abs=1)


def test_the_wheel_zooms_to_the_pointer(flyer):
    flyer.points(800, 550)
    start, under = flyer.get(f"{VIEWPOINT}, shell.pointer.ground")
    flyer.scrolls(3)
    flyer.frames(15)
    assert flyer.get(VIEWPOINT).z == pytest.approx(start.z * 0.82**3, rel=0.02)
    assert flyer.on_screen(*under) == pytest.approx((800, 550), abs=1)


def test_the_mouse_on_a_panel_leaves_the_camera_alone(flyer):
    start, on_panel = flyer.get(VIEWPOINT), flyer.finds("Pedestrians")
    flyer.drags(on_panel, (600, 400), button=3)
    flyer.points(*on_panel)
    flyer.scrolls(2)
    assert flyer.get(f"{VIEWPOINT}, shell.pointer.ground") == (start, None)
