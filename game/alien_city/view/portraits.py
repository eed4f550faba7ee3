"""Small pictures of single meshes and pieces, for palettes."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import panda3d.core as p3d
from numpy.typing import NDArray

from alien_city.city.fixtures import sketch_scenery
from alien_city.city.tables import STOP
from alien_city.level.level import Placement
from alien_city.level.library import Library
from alien_city.level.prefabs import Piece
from alien_city.view.camera import FIELD_OF_VIEW
from alien_city.view.display import require_opengl
from alien_city.view.fixtures import FixtureDrawing, LampDrawing
from alien_city.view.land import Land
from alien_city.view.picture import Picture
from alien_city.view.quality import PRESETS
from alien_city.view.sky import Drawing, Sky
from alien_city.view.views import looking_at

QUALITY = replace(PRESETS["medium"], shadow_map_px=512, light_map_px=256, bloom_levels=0)
HOUR = 16.0
ROAD_VIEW = math.radians(90), math.radians(-62)  # heading and pitch: north is up, as on the map
FRONT_VIEW = math.radians(-65), math.radians(-32)  # houses face north
ROAD_REACH_M, HOUSE_REACH_M = 11.5, 13.0
FOOT_REACH_M = 9.0  # of a tall piece, round its foot
LOWEST_AIM_M = 3.0
AIM_SHARE = 0.55  # of a piece's height: over half, as its top is nearer the camera

Pixels = NDArray[np.uint8]


def piece_portraits(
    sky: Sky, pieces: Sequence[Piece], library: Library, side_px: int = 96
) -> list[Pixels]:
    """Rows of RGB for each piece, with its signs and lights. Call it between frames."""
    pictures = []
    with _studio(sky, side_px) as studio:
        layers = Drawing(studio).layers
        fixtures, lamps = (
            FixtureDrawing(studio, layers, QUALITY.detail_m),
            LampDrawing(studio, layers),
        )
        for piece in pieces:
            scenery = sketch_scenery([Placement(piece, 0, 0, 0, "", None)], library, 1, 1)
            fixtures.replace(scenery.meshes, scenery.fixtures)
            lamps.replace(scenery)
            if piece.arms:
                _aim(studio, ROAD_REACH_M, 0, *ROAD_VIEW)
            else:
                shown = (scenery.meshes[number] for number in scenery.fixtures["mesh"])
                height = max(studio.mesh(path).extent[2] for path in shown)
                reach = max(HOUSE_REACH_M, math.hypot(AIM_SHARE * height, FOOT_REACH_M))
                _aim(studio, reach, max(LOWEST_AIM_M, AIM_SHARE * height), *FRONT_VIEW)
            fixtures.cull(studio.sight)
            lamps.cull(studio.sight)
            lamps.show(scenery.lamps["signal"] == STOP)
            pictures.append(_shoot(studio))
    return pictures


@contextmanager
def _studio(sky: Sky, side_px: int) -> Iterator[Sky]:
    """A sky of its own on the same OpenGL context, with the same meshes."""
    host, wanted = sky.output, p3d.FrameBufferProperties()
    wanted.rgb_color = True
    wanted.set_rgba_bits(8, 8, 8, 8)
    flags = host.pipe.BF_refuse_window | host.pipe.BF_refuse_parasite
    shape = p3d.WindowProperties(size=(side_px, side_px))
    output = require_opengl(
        host.engine.make_output(host.pipe, "studio", 0, wanted, shape, flags, host.get_gsg(), host)
    )
    output.add_render_texture(p3d.Texture(), output.RTM_copy_ram)
    studio = Sky(output, QUALITY)
    studio.hour, studio.meshes = HOUR, sky.meshes
    try:
        Land(studio, (-10, -10, 10, 10), plants=False)
        yield studio
    finally:
        studio.close()
        host.engine.remove_window(output)


def _aim(studio: Sky, reach_m: float, z: float, heading: float, pitch: float) -> None:
    viewpoint = looking_at(0, reach_m / math.sin(FIELD_OF_VIEW / 2), heading, pitch)
    studio.look_from(replace(viewpoint, z=viewpoint.z + z))


def _shoot(studio: Sky) -> Pixels:
    studio.draw()
    return Picture.from_texture(studio.output.get_texture()).pixels
