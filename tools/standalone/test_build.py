"""The real standalone build, from its archive in dist/, as a user with no Python gets it."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from alien_city import Simulation

DIST = Path(os.environ.get("ALIEN_CITY_DIST", Path(__file__).parents[2] / "dist"))
MOST_BYTES = 130_000_000
PATIENCE_S = 30
NOBODY = 65534  # root would write to a read-only folder all the same


def waited_for(find):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.fixture(scope="module")
def archive():
    (path,) = DIST.glob("alien-city-*.tar.xz")
    return path


@pytest.fixture(scope="module")
def build(archive):
    with tempfile.TemporaryDirectory(prefix="Alien Città ") as scratch:
        subprocess.run(["tar", "-xf", archive, "-C", scratch], check=True)
        subprocess.run(["chmod", "-R", "a+rX,a-w", scratch], check=True)
        yield Path(scratch, "alien-city")
        subprocess.run(["chmod", "-R", "u+w", scratch], check=True)


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


class User:
    def __init__(self, build, home, display):
        self.build, self.home, self.display = build, home, display

    def starts(self, *arguments):
        bare = ["env", "-i", f"HOME={self.home}", f"DISPLAY={self.display}"]
        return subprocess.Popen(
            [*bare, self.build / "alien-city", *arguments],
            cwd=self.home,
            user=NOBODY if os.geteuid() == 0 else None,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def runs(self, *arguments):
        process = self.starts(*arguments)
        return process.communicate(timeout=PATIENCE_S)[0], process.returncode

    def does(self, *command):
        x_server = os.environ | {"DISPLAY": self.display}
        return subprocess.run(["xdotool", *command], env=x_server, capture_output=True, text=True)

    @contextmanager
    def opens(self, title, *arguments):
        def window():
            assert process.poll() is None, process.stdout.read()
            return self.does("search", "--name", f"Alien City: .*{title}").stdout.strip()

        with self.starts(*arguments) as process:
            try:
                self.does("mousemove", "--window", waited_for(window), "640", "600")
                time.sleep(1)  # the title comes just before the first frame
                yield
                self.does("key", "ctrl+q")
                lines = process.communicate(timeout=PATIENCE_S)[0].splitlines()
                assert [line for line in lines if not line.startswith("Xlib:")] == []  # of Xvfb
                assert process.returncode == 0
            finally:
                process.kill()

    def takes_a_screenshot(self):
        """Returns its middle, which no panel covers."""
        pictures = self.home / "Pictures"
        before = set(pictures.glob("*/[0-9]*.png"))
        self.does("key", "F12")
        (path,) = waited_for(lambda: set(pictures.glob("*/[0-9]*.png")) - before)
        return np.asarray(Image.open(path), int)[200:560, 380:900]


@pytest.fixture
def user(build, display):
    with tempfile.TemporaryDirectory() as home:
        Path(home).chmod(0o777)
        yield User(build, Path(home), display)
        compiled, shipped = (
            {f"{file.parent.name}/{file.name}" for file in folder.rglob("*.nbc")}
            for folder in (Path(home), build)
        )
        assert compiled <= shipped, "it had to compile"


def changed_pixels(first, second):
    return int((abs(first - second).max(axis=2) > 40).sum())


def test_it_is_small_enough_and_says_what_it_is(archive, build, user):
    assert archive.stat().st_size < MOST_BYTES
    assert user.runs("--version") == (f"alien-city {metadata.version('alien-city')}\n", 0)
    assert Image.open(build / "icon.png").size == (256, 256)
    licensed = " ".join(path.parent.name.lower() for path in build.glob("licences/*/*"))
    for part in ("python", "panda3d", "numba", "llvmlite", "wasmtime", "imgui", "recast"):
        assert part in licensed


def test_agents_move_until_a_key_pauses_them(user):
    with user.opens("Downtown"):
        time.sleep(4)
        first = user.takes_a_screenshot()
        time.sleep(2)
        user.does("key", "space")
        time.sleep(1)
        second = user.takes_a_screenshot()
        time.sleep(1)
        third = user.takes_a_screenshot()
    assert changed_pixels(first, second) > 100
    assert changed_pixels(second, third) == 0


@pytest.mark.parametrize(
    ("title", "command"),
    [
        ("mytown", "edit mytown.yaml"),
        ("teering", "lab steering"),
        ("(ignal|ight)", "lab signals"),
        ("earch", "lab search"),
        ("nake", "lab snake"),
    ],
)
def test_the_editor_and_the_labs_open(user, title, command):
    with user.opens(title, *command.split()):
        assert user.takes_a_screenshot().std() > 5


def test_it_runs_the_same_city_as_python_does(user):
    sim = Simulation("downtown", seed=3)
    sim.run(120)
    output, status = user.runs("run", "--seconds", "120", "--seed", "3", "--json", "--out", "here")
    assert status == 0, output
    assert f'"agent_steps": {sim.summary()["agent_steps"]}' in output
    assert (user.home / "here/report.html").is_file()


def test_a_sweep_runs_on_two_workers(user):
    output, status = user.runs(
        *["sweep", "two-blocks", "--seeds", "2", "--seconds", "5", "--workers", "2", "--out", "s"]
    )
    assert status == 0, output
    assert len((user.home / "s/runs.csv").read_text().splitlines()) == 3


def test_a_failure_to_start_gives_a_message_and_a_log(user):
    (user.home / ".cache").write_text("a file, where a folder belongs")
    output, status = user.runs("run")
    assert status == 1
    assert "Traceback" not in output
    assert ".cache" in output
    (log,) = user.home.rglob("alien-city.log")
    assert str(log) in output
    assert "Traceback" in log.read_text()


def test_no_link_leads_out_of_it(build):
    assert not [path for path in build.rglob("*") if not path.resolve().is_relative_to(build)]
