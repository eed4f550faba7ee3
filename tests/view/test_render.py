import io
import os
import subprocess
import sys

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image

from alien_city import Simulation
from alien_city.cli import main
from alien_city.errors import InputError
from alien_city.level.loading import level_from_text
from alien_city.view.directing import CAMERAS
from alien_city.view.quality import preset_for

SMALL = {"size": (161, 90), "quality": "low"}
SMALL_OPTIONS = ["--size=161x90", "--quality=low"]


@pytest.fixture(scope="module")
def sim(opengl):
    sim = Simulation("two-blocks", chaos_chance=0)
    sim.run(20)
    return sim


def command(*words):
    with pytest.raises(SystemExit) as stopped:
        main(["render", *map(str, words)])
    return stopped.value.code


def test_a_picture_is_an_array_a_notebooks_image_and_a_file(sim, tmp_path):
    picture = sim.render(**SMALL)
    pixels = np.asarray(picture)
    assert (pixels.shape, pixels.dtype) == ((90, 161, 3), np.uint8)
    assert pixels[:10, :, 2].mean() > pixels[:10, :, 0].mean() + 30  # the sky: blue, and on top
    picture.save(tmp_path / "é $HOME.PNG")
    for file in (io.BytesIO(picture._repr_png_()), tmp_path / "é $HOME.PNG"):
        assert np.array_equal(Image.open(file), pixels)


def test_each_camera_has_its_own_view_and_pictures_leave_the_run_alone(sim):
    before = sim._world.cars.tobytes()
    pictures = [sim.render(camera, overlays=["rays"], **SMALL).pixels for camera in CAMERAS]
    assert min(picture.std() for picture in pictures) > 15
    assert len({picture.tobytes() for picture in pictures}) == len(CAMERAS)
    assert sim._world.cars.tobytes() == before


def test_the_chase_camera_has_its_car_in_the_middle(opengl):
    sim = Simulation("two-blocks", chaos_chance=0, blink_speed=0)
    sim.run(20)
    row = int(sim.cars["speed"].argmax())
    sober = sim.render("chase", car=row, **SMALL).pixels.astype(int)
    sim.make_car_drunk(row)
    reddened = (sim.render("chase", car=row, **SMALL).pixels - sober) @ (1, -1, 0) > 100
    assert reddened.sum() > 40 and abs(np.nonzero(reddened)[1].mean() - 80) < 4


def test_two_simulations_take_turns_and_one_may_go(sim):
    first = sim.render(**SMALL).pixels
    alone = Simulation(level_from_text("format: 1\nname: Alone\nmap: H"))
    for camera in CAMERAS:  # with no road and no agent
        assert alone.render(camera, **SMALL).pixels.std() > 10
    del alone
    assert np.array_equal(sim.render(**SMALL).pixels, first)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"camera": "stret"}, "street"),
        ({"quality": "hihg"}, "high"),
        ({"size": (100_000, 100)}, "8192 pixels"),
        ({"size": 500}, "a width and a height"),
        ({"overlays": ["ray"]}, "rays"),
        ({"hour": 25}, "0 to 24"),
        ({"car": 1}, "chase or driver"),
        ({"camera": "chase", "car": 500}, "no car 500"),
        ({"camera": "above", "place": (50, 50)}, "50"),
    ],
)
def test_a_bad_request_is_refused(sim, wrong, message):
    with pytest.raises(InputError, match=message):
        sim.render(**SMALL | wrong)


def test_a_gif_and_an_mp4_have_their_frames_and_move(opengl, tmp_path, capsys):
    options = ["two-blocks", "--at=20", "--seconds=0.5", "--fps=10", "--speed=4", *SMALL_OPTIONS]
    folder = tmp_path / "100% é"
    folder.mkdir()
    for name in ("a.gif", "a.mp4"):
        assert command(*options, "--camera=orbit", "-o", folder / name) == 0
        assert "from 20 to 22 s" in capsys.readouterr().out
    assert sorted(path.name for path in folder.iterdir()) == ["a.gif", "a.mp4"]
    with Image.open(folder / "a.gif") as gif:
        assert (gif.n_frames, gif.size, gif.info["duration"]) == (5, (161, 90), 100)
        first = np.asarray(gif.convert("RGB"), int)
    about, *frames = imageio_ffmpeg.read_frames(folder / "a.mp4")
    assert (len(frames), about["size"], about["fps"]) == (5, (160, 90), 10)
    frames = np.frombuffer(b"".join(frames), np.uint8).reshape(5, 90, 160, 3).astype(int)
    assert abs(frames[0] - first[:, :160]).mean() < 7 < abs(frames[4] - first[:, :160]).mean()


def test_a_saved_run_is_drawn_at_its_own_time_or_an_earlier_one(sim, tmp_path):
    later = Simulation("two-blocks", chaos_chance=0)
    later.run(30)
    later.save(tmp_path / "run.npz")
    for run, options in (later, []), (sim, ["--at=20", "--force"]):
        shot = tmp_path / "shot.png"
        assert command(tmp_path / "run.npz", "-o", shot, *options, *SMALL_OPTIONS) == 0
        assert np.array_equal(Image.open(shot), run.render(**SMALL))


def test_a_clip_that_fails_leaves_the_old_file(opengl, tmp_path, capsys):
    (old := tmp_path / "old.gif").write_text("mine")
    assert command("two-blocks", "-o", old) and "already exists" in capsys.readouterr().err
    options = "--at=0", "--camera=chase", "--car=0", "--force", *SMALL_OPTIONS
    assert command("two-blocks", "-o", old, *options)
    assert "Car 0 is indoors at 0 s" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "mine"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux picks its EGL driver this way")
def test_without_a_driver_the_message_says_what_to_install(tmp_path):
    no_driver = os.environ | {"__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    code = "from alien_city.view.display import offscreen\nwith offscreen((16, 16)): pass"
    ended = subprocess.run(
        [sys.executable, "-c", code], env=no_driver, capture_output=True, text=True
    )
    assert "NoDisplayError" in ended.stderr and "apt install" in ended.stderr


@pytest.mark.parametrize(
    ("renderer", "preset"),
    [
        ("llvmpipe (LLVM 15.0.6, 256 bits)", "low"),
        ("Apple Software Renderer", "low"),
        ("Mesa Intel(R) UHD Graphics 620 (KBL GT2)", "medium"),
        ("NVIDIA GeForce RTX 3060/PCIe/SSE2", "high"),
    ],
)
def test_the_default_quality_suits_the_renderer(renderer, preset):
    assert preset_for(renderer) == preset
