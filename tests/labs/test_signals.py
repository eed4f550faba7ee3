"""The light of the signal lab."""

import io
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from alien_city.errors import InputError
from alien_city.labs.signals import LabLight
from alien_city.level.glb import read_glb


def glowing_at(light, *times):
    seen = []
    for light.time in times:
        seen.append(" ".join(light.glowing))
    return seen


def test_it_has_five_lamps_and_starts_with_the_classic_cycle():
    light = LabLight()
    assert light.signals == ("stop", "wait", "go", "turn-left", "bicycle")
    spells = [(signal, len(list(run))) for signal, run in groupby(glowing_at(light, *range(20)))]
    assert spells == [
        ("stop", 5),
        ("wait", 3),
        ("go", 5),
        ("wait", 3),
        ("turn-left", 3),
        ("stop", 1),
    ]


def test_it_is_at_the_right_step_when_the_power_or_the_day_returns():
    light = LabLight()
    light.is_powered = False
    assert glowing_at(light, 1, 6) == ["", ""]
    light.is_powered = light.is_night = True
    assert glowing_at(light, 7.2, 7.7, 8.2, 8.7) == ["", "wait", "", "wait"]
    light.is_night = False
    assert glowing_at(light, 9 + 19 * 1000) == ["go"]


def test_a_new_cycle_starts_at_once_and_blinks_only_the_lamps_that_go_out():
    light = LabLight()
    light.time = 100
    light.commit([{"north": "go bicycle", "seconds": 4, "blink": 2}, {"north": "go", "seconds": 1}])
    both = "go bicycle"
    assert glowing_at(light, 100, 101.9, 102.2, 102.7, 103.2, 104.5) == [
        both,
        both,
        "go",
        both,
        "go",
        "go",
    ]


@pytest.mark.parametrize(
    "steps", [[], [{"north": "go", "seconds": 0}], [{"north": "walk", "seconds": 1}]]
)
def test_a_refused_cycle_leaves_the_old_one_running(steps):
    light = LabLight()
    with pytest.raises(InputError):
        light.commit(steps)
    assert glowing_at(light, 9) == ["go"]


def test_a_light_of_the_users_own_has_its_own_signals(tmp_path):
    sample = Path(__file__).parents[1] / "samples" / "light-format-1.yaml"
    assert LabLight(sample).glowing == ("tram",)
    path = tmp_path / "tram.yaml"
    path.write_text("lamps:\n  - {mesh: lense.glb, signal: tram, colour: [1, 1, 1]}\n")
    with pytest.raises(InputError, match=r"line 2: .* Did you mean 'lens.glb'"):
        LabLight(path)


def test_a_png_is_an_icon_that_reads_the_right_way_round():
    picture = io.BytesIO()
    Image.new("RGBA", (20, 10)).save(picture, "PNG")
    front, _ = read_glb(picture.getvalue(), "tram.png")
    top_left = front.positions[(front.on_texture == 0).all(axis=1)]
    assert top_left.tolist() == [pytest.approx([-0.08, 0.24, 0.12])] and front.material.is_cut_out
    first, second, third = front.positions[front.triangles[0]]
    assert np.cross(second - first, third - first)[0] < 0
    with pytest.raises(InputError, match=r"tram\.png .* damaged PNG"):
        read_glb(picture.getvalue()[:30], "tram.png")
