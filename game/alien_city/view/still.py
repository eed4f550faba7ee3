"""One picture of a simulation, with no window."""

from pathlib import Path

import panda3d.core as p3d

from alien_city.atomic import atomic_write, check_writable
from alien_city.errors import InputError
from alien_city.near_miss import quoted, suggest
from alien_city.simulation import Simulation
from alien_city.view.display import offscreen
from alien_city.view.quality import Quality, quality_named
from alien_city.view.scene import Scene
from alien_city.view.sky import Sky
from alien_city.view.views import overview, street_view

CAMERAS = ("overview", "street")
SIDES_PX = (16, 8192)


def check_still(path: Path, size: tuple[int, int], camera: str, quality: str | None) -> Quality:
    """Refuse a picture that cannot be made, before a long run leads up to it."""
    if camera not in CAMERAS:
        raise InputError(f"There is no camera {quoted(camera)}. {suggest(camera, CAMERAS)}")
    if min(size) < SIDES_PX[0] or max(size) > SIDES_PX[1]:
        raise InputError(
            f"A picture is {SIDES_PX[0]} to {SIDES_PX[1]} pixels a side, not {size[0]} x {size[1]}."
        )
    preset = quality_named(quality or "high")
    check_writable(path)
    return preset


def render_still(
    sim: Simulation,
    path: Path,
    size: tuple[int, int],
    camera: str = "overview",
    quality: str | None = None,
) -> None:
    """Write a PNG. A single picture need not be quick, so the quality is high by default."""
    preset = check_still(path, size, camera, quality)
    snapshot = sim.snapshot()
    with offscreen(size) as output:
        scene = Scene(Sky(output, preset), sim.level, sim.scenery)
        if camera == "street":
            scene.show(snapshot, street_view(sim.level, snapshot))
        else:
            scene.show(snapshot, overview(sim.scenery, scene.sky.aspect))
        output.engine.render_frame()
        picture = p3d.PNMImage()
        output.get_screenshot(picture)
    picture.remove_alpha()
    png = p3d.StringStream()
    picture.write(png, "picture.png")
    with atomic_write(path) as scratch:
        scratch.write_bytes(png.data)
