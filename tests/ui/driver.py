"""A user at a real window, on an X server of its own, with real key presses and clicks.

The window runs in another process (driven.py), and draws frames only when it is asked to.
"""

import fcntl
import json
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from PIL import Image

from alien_city import folders

ROOT = Path(__file__).parents[2]
PATIENCE_S = 40
COMPILE_PATIENCE_S = 1200
FREE_DESCRIPTOR = 20  # xvfb-run uses the low ones itself
NEEDS = "needs: sudo apt install xvfb xauth xdotool libgl1 libglx-mesa0 libgl1-mesa-dri"


def on_x_server(*arguments, screen=(1920, 1200), server=""):
    """The command that runs Python with these arguments on a new X server."""
    assert shutil.which("xvfb-run") and shutil.which("xdotool"), NEEDS
    options = f"-screen 0 {screen[0]}x{screen[1]}x24 {server}"
    return ["xvfb-run", "-a", "-s", options, sys.executable, *map(str, arguments)]


def environment_at(home):
    """With the user's folders under `home`, but the usual cache."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return kept | {
        "HOME": str(home),
        "XDG_CACHE_HOME": str(folders.CACHE.parent),
        "PYTHONPATH": str(ROOT),
    }


@contextmanager
def driven_window(size=(1280, 720), quality=None, home=None):
    """With a `home`, the preferences are those that were left there."""
    with tempfile.TemporaryDirectory(prefix="alien-city-") as scratch:
        if home is None:
            home = Path(scratch)
            (config := home / ".config" / "alien-city").mkdir(parents=True)
            (config / "window.json").write_text(json.dumps({"size": size}))
        ours, theirs = multiprocessing.Pipe()
        descriptor = fcntl.fcntl(theirs, fcntl.F_DUPFD, FREE_DESCRIPTOR)
        command = on_x_server("-m", "tests.ui.driven", descriptor, quality or "")
        with subprocess.Popen(command, env=environment_at(home), cwd=home, pass_fds=[descriptor]):
            theirs.close()
            os.close(descriptor)
            with ours:  # the window closes when this does
                yield User(ours, home)


class WindowError(AssertionError):
    """Something was raised in the window's process."""


class User:
    def __init__(self, connection, home):
        self._connection, self.home = connection, home
        self._x_server, self.window_id = self._call("whereabouts")

    def _call(self, method, *arguments, **keywords):
        self._connection.send((method, arguments, keywords))
        assert self._connection.poll(COMPILE_PATIENCE_S), "the window hangs"
        failure, result = self._connection.recv()
        if failure:
            raise WindowError(failure)
        return result

    # Behind the scenes

    def get(self, expression, **names):
        """Its value in the window's process, which knows `shell`, `activity`, `imgui` and `np`."""
        return self._call("evaluate", expression, names)

    def run(self, statements, **names):
        self._call("execute", statements, names)

    def frames(self, count=1):
        self._call("frames", count)

    def opens(self, activity, *arguments, **keywords):
        """`activity` is "module:name". Whatever was open is dropped, with its layout."""
        self.points(640, 4)
        self._call("open", activity, arguments, keywords)

    def opens_city(self, level="two-blocks", paused=True, seconds=0, seed=1, **settings):
        self.opens("tests.ui.driven:city", level, paused, seconds, seed, settings)

    def advances(self, seconds):
        """Run the open city on."""
        self.asks(f"sim.run({seconds})")

    def asks(self, expression):
        """Its value on the open city's thread, where `sim` is known."""
        value = self.get(f"activity.stepper.ask(lambda sim: ({expression})).result({PATIENCE_S})")
        self.frames(2)
        return value

    # Looking

    def _until(self, look, missing):
        deadline, pause = time.monotonic() + PATIENCE_S, 0.002
        while not (found := look()):
            assert time.monotonic() < deadline, missing()
            time.sleep(pause := min(pause * 1.5, 0.2))
            self.frames()
        return found

    def waits_for(self, expression, **names):
        return self._until(lambda: self.get(expression, **names), lambda: f"never: {expression}")

    def texts(self):
        """Every text and label of the last frame, in order."""
        return self._call("texts")

    def sees(self, words):
        """Waits for a text that has these words in it, and returns it."""
        return self._until(
            lambda: next((text for text in self.texts() if words in text), None),
            lambda: f"no {words!r} among {self.texts()}",
        )

    def finds(self, label, nth=0, within="", at=(0.5, 0.5)):
        """The pixel of a widget, by its label or the part after `##`. Scrolls to it if need be."""
        return self._until(
            lambda: self._call("find", label, nth, within, at),
            lambda: f"no widget {label!r} among {self.texts()}",
        )

    def on_screen(self, x, y, z=0):
        """The pixel of a point of the scene."""
        return self.get(f"tuple(shell.to_screen({x}, {y}, {z}) * shell.layer.scale)")

    def pixels(self):
        return self._call("pixels")

    def screenshot(self, path):
        Image.fromarray(self.pixels()).save(path, quality=88)

    # Doing

    def does(self, *command):
        """Any xdotool command, and the frames that take it in."""
        x_server = os.environ | self._x_server
        subprocess.run(["xdotool", *map(str, command)], env=x_server, check=True)
        self._call("take_in")

    def points(self, x, y):
        self.does("mousemove", "--window", self.window_id, round(x), round(y))

    def clicks_at(self, pixel, button=1, times=1):
        self.points(*pixel)
        self._call("hesitate")
        self.does("click", "--repeat", times, "--delay", 1, button)

    def clicks(self, label, nth=0, within="", at=(0.5, 0.5), button=1, times=1):
        self.clicks_at(self.finds(label, nth, within, at), button, times)

    def drags(self, start, *onward, button=1):
        self.points(*start)
        self._call("hesitate")
        self.does("mousedown", button)
        self.points((start[0] + onward[0][0]) / 2, (start[1] + onward[0][1]) / 2)
        for pixel in onward:
            self.points(*pixel)
        self.does("mouseup", button)

    def scrolls(self, notches):
        """Away from the user, if positive."""
        self.does("click", "--repeat", abs(notches), "--delay", 1, 4 if notches > 0 else 5)

    def presses(self, *keys):
        for key in keys:
            self.does("key", "--delay", 0, key)

    def types(self, text):
        self.does("type", "--delay", 0, "--", text)

    def fills(self, label, text, nth=0, within=""):
        """Type over what is in a text field, a slider or a drag field, and press Enter."""
        pixel = self.finds(label, nth, within, at=(0.2, 0.5))
        with self.holding("ctrl"):
            self.clicks_at(pixel)
        self.presses("ctrl+a")
        self.types(text) if text else self.presses("BackSpace")
        self.presses("Return")

    @contextmanager
    def holding(self, *keys):
        self.does("keydown", "--delay", 0, *keys)
        try:
            yield
        finally:
            with suppress(OSError):
                self.does("keyup", "--delay", 0, *keys)

    def resizes(self, width, height):
        self.does("windowsize", self.window_id, width, height)
        self.waits_for(f"tuple(shell.window.output.size) == ({width}, {height})")
        self.frames(2)
