from contextlib import ExitStack
from dataclasses import replace
from functools import cache

import numpy as np
import panda3d.core as p3d
import pytest

from alien_city.city.city import compile_city
from alien_city.kernels.tables import new_table
from alien_city.level.loading import level_from_text
from alien_city.sim.snapshot import Figure, Snapshot
from alien_city.view.display import NoDisplayError, offscreen
from alien_city.view.picture import Picture
from alien_city.view.quality import PRESETS
from alien_city.view.scene import Scene
from alien_city.view.sky import Sky

SIZE = (320, 200)


@pytest.fixture(scope="session")
def opengl():
    try:
        with offscreen((16, 16)):
            pass
    except NoDisplayError as error:
        pytest.skip(str(error))


class Stage(Sky):
    """A sky whose frames a test can look at."""

    def shoot(self, viewpoint=None):
        """Rows of RGB pixels, from the top."""
        self.look_from(viewpoint or self.sight.viewpoint)
        self.draw()
        return Picture.of(self.output).pixels.astype(int)

    def drawn(self):
        """The draw calls and the triangles of the last frame, from Panda3D's own cull results."""
        calls = triangles = 0
        for output in self.output.engine.windows:
            for region in output.active_display_regions:
                if (result := region.make_cull_result_graph()) is not None:
                    for geom, state in _geoms(result):
                        copies = max(state.get_attrib(p3d.ShaderAttrib).get_instance_count(), 1)
                        calls += 1
                        triangles += copies * geom.get_primitive(0).get_num_faces()
        return calls, triangles


def _geoms(root):
    for path in p3d.NodePath(root).find_all_matches("**/+GeomNode"):
        for geom in path.node().get_geoms():
            yield geom, path.get_net_state()


@pytest.fixture(scope="session")
def stages(opengl):
    """Gives the one stage of each quality, emptied: shaders are slow to compile."""
    with ExitStack() as outputs:

        @cache
        def build(quality):
            preset = PRESETS[quality]
            smaller = replace(preset, shadow_map_px=1024, light_map_px=512)
            return Stage(outputs.enter_context(offscreen(SIZE)), smaller)

        def emptied(quality="low"):
            build(quality).clear()
            return build(quality)

        yield emptied


@pytest.fixture
def sky(stages):
    return stages()


class Studio:
    """A small city in which a test poses agents and lamps itself, and looks at the pixels."""

    def __init__(self, sky, level):
        self.sky, self.level, self.scenery = sky, level, compile_city(level).scenery
        self.scene, self.drawn = Scene(sky, level, self.scenery), sky.drawn

    @staticmethod
    def figures(x, y, **columns):
        """Green and on the street, and standing still unless a previous pose is given."""
        heading = columns.get("heading", 0)
        usual = {"previous_x": x, "previous_y": y, "previous_heading": heading}
        usual |= {"on_street": True, "green": 1}
        return new_table(Figure, np.size(x), x=x, y=y, **usual | columns)

    def shoot(
        self, viewpoint, cars=None, pedestrians=None, lamps_on=False, time=0.0, blend=1, **settings
    ):
        cars, pedestrians = (
            new_table(Figure, 0) if it is None else it for it in (cars, pedestrians)
        )
        lamps_on = np.broadcast_to(lamps_on, len(self.scenery.lamps))
        settings = self.level.settings.model_copy(update=settings)
        self.scene.show(Snapshot(time, cars, pedestrians, lamps_on, 0, settings), viewpoint, blend)
        return self.sky.shoot()


@pytest.fixture
def studio(stages):
    def build(rows, quality="low", folder=None, **settings):
        text = "format: 1\nname: Studio\nmap: |\n" + "".join(f"  {row}\n" for row in rows)
        return Studio(stages(quality), level_from_text(text, folder=folder, **settings))

    return build
