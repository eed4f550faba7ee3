"""The sky and its light, and the drawings that stand under it."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import panda3d.core as p3d

from alien_city.errors import InputError
from alien_city.folders import MODELS
from alien_city.level.document import read_bytes
from alien_city.level.library import MOST_MESH_BYTES
from alien_city.near_miss import quoted, suggest
from alien_city.view.camera import Sight, Viewpoint
from alien_city.view.daylight import Daylight, daylight_at
from alien_city.view.instances import SKY_SORT, Layers
from alien_city.view.meshes import Mesh, load_mesh
from alien_city.view.mottle import mottle
from alien_city.view.passes import Passes, fill_screen
from alien_city.view.quality import Quality
from alien_city.view.shaders import program

RANGE_M = 850.0  # how far one sees from the street
RANGE_PER_HEIGHT = 6.5  # and how much further for each metre climbed
DUSK_HOUR = 19.0
LIGHT_CHANGES_AN_HOUR = 240  # a sun that moved in every frame would make shadows' edges crawl
FIRST_VIEWPOINT = Viewpoint(x=0, y=0, z=2, heading=1.3, pitch=0.3)
BUSY_LEEWAY = 1.6  # which the margins for shadows absorb
MOST_MESHES_KEPT = 256

Part = TypeVar("Part", bound="Drawing")


def mesh_path(mesh: Path | str) -> Path:
    """A file, or a built-in mesh by its name."""
    if isinstance(mesh, Path):
        return mesh
    path = MODELS / "meshes" / f"{mesh.removesuffix('.glb')}.glb"
    if not path.is_file():
        names = [file.stem for file in path.parent.glob("*.glb")]
        raise InputError(f"There is no built-in mesh {quoted(mesh)}. {suggest(mesh, names)}")
    return path


class Sky:
    """The empty scene on one output: the window, or a picture with no window."""

    def __init__(self, output: p3d.GraphicsOutput, quality: Quality) -> None:
        self.output, self.quality = output, quality
        self.passes = Passes(output, quality)
        self.layers = self.passes.layers
        self.hour = DUSK_HOUR
        self.drawings: list[Drawing] = []
        self.meshes: dict[tuple[bytes, frozenset[str], bool], Mesh] = {}
        self._eye, self._air, self._sun = (p3d.PTA_LVecBase3f.empty_array(1) for _ in range(3))
        self._daylight = p3d.PTA_LVecBase3f.empty_array(len(Daylight._fields))
        self._lit_for: float | None = None
        for layer in self.layers:
            layer.set_shader_inputs(
                eye=self._eye, air=self._air, towards_sun=self._sun, daylight=self._daylight
            )
        self.layers.body.set_shader_input("mottle", mottle())
        card = fill_screen(self.layers.body, program(["screen_vertex"], ["sky"]))
        card.set_bin("fixed", SKY_SORT)
        card.set_attrib(p3d.DepthTestAttrib.make(p3d.RenderAttrib.M_less_equal))
        self.sight = self.look_from(FIRST_VIEWPOINT)

    @property
    def aspect(self) -> float:
        width, height = self.output.size
        return max(width, 1) / max(height, 1)

    def look_from(self, viewpoint: Viewpoint, is_busy: bool = False) -> Sight:
        """Set up the next frame. In a busy one, culling that has only just fallen due waits."""
        self.leeway = BUSY_LEEWAY if is_busy else 1.0
        range_m = RANGE_M + RANGE_PER_HEIGHT * viewpoint.z
        self.sight = sight = Sight(viewpoint, self.aspect, range_m, max(self.output.size[1], 1))
        if (
            hour := round(self.hour * LIGHT_CHANGES_AN_HOUR) / LIGHT_CHANGES_AN_HOUR
        ) != self._lit_for:
            self._lit_for = hour
            colours, towards_sun = daylight_at(hour)
            self._sun[0] = p3d.LVecBase3f(*towards_sun)
            for number, colour in enumerate(colours.tolist()):
                self._daylight[number] = p3d.LVecBase3f(*colour)
        self.passes.aim(sight, p3d.LVector3(self._sun[0]))
        self._eye[0] = p3d.LVecBase3f(viewpoint.x, viewpoint.y, viewpoint.z)
        self._air[0] = p3d.LVecBase3f(range_m, viewpoint.z / range_m, sight.pixel_slope)
        for drawing in self.drawings:
            drawing.catch_up()
        return sight

    def draw(self) -> None:
        """Draw the frame, where there is no ShowBase to do that and to tidy up after it."""
        self.passes.draw_alone()
        p3d.TransformState.garbage_collect()
        p3d.RenderState.garbage_collect()

    def mesh(self, path: Path, always: frozenset[str] = frozenset(), doors: bool = False) -> Mesh:
        """As `load_mesh`, but a file with the same contents is not worked through again."""
        key = hashlib.sha256(read_bytes(path, MOST_MESH_BYTES)).digest(), always, doors
        is_kept = key in self.meshes
        self.meshes[key] = self.meshes.pop(key) if is_kept else load_mesh(path, always, doors)
        if len(self.meshes) > MOST_MESHES_KEPT:
            del self.meshes[next(iter(self.meshes))]
        return self.meshes[key]

    def clear(self) -> None:
        """Close every drawing, and go back to dusk."""
        while self.drawings:
            self.drawings[-1].close()
        self.hour = DUSK_HOUR

    def close(self) -> None:
        self.clear()
        self.passes.close()


class Drawing:
    """Something under a sky, until it is closed."""

    def __init__(self, sky: Sky) -> None:
        self.sky = sky
        self.layers = Layers(*(layer.attach_new_node(type(self).__name__) for layer in sky.layers))
        self._culled_for: Sight | None = None
        self._parts: list[Drawing] = []
        sky.drawings.append(self)

    def adopt(self, part: Part) -> Part:
        """Another drawing, which is hidden and closed with this one."""
        for layer, parent in zip(part.layers, self.layers, strict=True):
            layer.reparent_to(parent)
        self._parts = [it for it in self._parts if it in self.sky.drawings] + [part]
        return part

    @property
    def visible(self) -> bool:
        return self in self.sky.drawings and not self.layers.body.is_hidden()

    @visible.setter
    def visible(self, wanted: bool) -> None:
        for layer in self.layers:
            if wanted:
                layer.show()
            else:
                layer.hide()
        self.catch_up()

    def catch_up(self, has_changed: bool = False) -> None:
        """Cull again, if the camera has moved or what there is to draw has changed."""
        if has_changed:
            self._culled_for = None
        is_stale = self._culled_for is None or not self._culled_for.covers(
            self.sky.sight, self.sky.leeway
        )
        if is_stale and self.visible:
            self._culled_for = replace(self.sky.sight, has_slack=True)
            self.cull(self._culled_for)

    def cull(self, sight: Sight) -> None:
        """Choose what to draw. By default, all of it."""

    def close(self) -> None:
        if self in self.sky.drawings:
            self.sky.drawings.remove(self)
            while self._parts:
                self._parts.pop().close()
            for layer in self.layers:
                layer.node().remove_all_children()
                layer.detach_node()
