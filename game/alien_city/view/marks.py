"""Lines, arrows, polygons and pictures that are drawn into the world, unlit and translucent."""

from typing import Any

import numpy as np
import panda3d.core as p3d
from numpy.typing import ArrayLike, NDArray

from alien_city.view.camera import Bounds
from alien_city.view.columns import rgba, side_by_side, xyz
from alien_city.view.instances import (
    FILL_SORT,
    LINE_SORT,
    PICTURE_SORT,
    Buffer,
    attach_unculled,
    make_translucent,
)
from alien_city.view.shaders import program
from alien_city.view.sky import Drawing, Sky

VERTICES_OF_A_LINE = 9  # two triangles, and one for an arrow's head


def path_segments(points: ArrayLike, closed: bool = False) -> tuple[NDArray[Any], NDArray[Any]]:
    """The starts and ends of the stretches of a path, or of each row of complex points."""
    path = np.asarray(points)
    axis = -1 if np.iscomplexobj(path) or path.ndim == 1 else -2
    starts = np.arange(path.shape[axis] - (not closed))
    shape = (-1,) if axis == -1 else (-1, path.shape[-1])
    first, second = (path.take(starts + step, axis, mode="wrap").reshape(shape) for step in (0, 1))
    return first, second


def circle(centre: ArrayLike, radius: ArrayLike, corners: int = 32) -> NDArray[np.complex128]:
    """Points round a centre, or a row of them for each of many."""
    rim = np.exp(2j * np.pi * np.arange(corners) / corners)
    points: NDArray[np.complex128] = np.expand_dims(centre, -1) + np.expand_dims(radius, -1) * rim
    return points


class _Marks(Drawing):
    """Triangles whose corners a shader works out from the rows of a buffer."""

    def __init__(self, sky: Sky, stages: tuple[str, str], sort: int, on_top: bool) -> None:
        super().__init__(sky)
        self._buffer = Buffer.of_rows()
        nothing = p3d.GeomVertexData("marks", p3d.GeomVertexFormat.get_empty(), p3d.Geom.UH_static)
        geom = p3d.Geom(nothing)
        geom.add_primitive(p3d.GeomTriangles(p3d.Geom.UH_static))
        geom.set_bounds(p3d.OmniBoundingVolume())
        self._node = attach_unculled(self.layers.body, geom)
        self._node.set_shader(program(["mark", stages[0]], [stages[1]]))
        self._node.set_shader_input("rows", self._buffer.texture)
        self._node.set_two_sided(True)
        self._node.hide()
        make_translucent(self._node, sort, on_top)

    def _draw(self, rows: NDArray[np.float32], vertices_each: int) -> None:
        self._buffer.write(rows)
        if len(rows):
            node: Any = self._node.node()
            triangles = node.modify_geom(0).modify_primitive(0)
            triangles.set_nonindexed_vertices(0, len(rows) * vertices_each)
            self._node.show()
        else:
            self._node.hide()


class Lines(_Marks):
    def __init__(self, sky: Sky, on_top: bool = False) -> None:
        super().__init__(sky, ("mark_line", "mark_fragment"), LINE_SORT, on_top)

    def show(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        colour: ArrayLike = (1, 1, 1),
        z: ArrayLike = 0.15,
        width_px: ArrayLike = 2,
        width_m: ArrayLike = 0,
        head_m: ArrayLike = 0,
        flat: bool = False,
    ) -> None:
        """A line is as wide as the wider of its two widths. With a head it is an arrow.

        It turns to face the eye, unless it is to lie `flat`, as if painted on the ground.
        """
        first, last = (xyz(points, z).reshape(-1, 3) for points in (starts, ends))
        columns = first, width_px, last, width_m, rgba(colour), head_m, flat, 0, 0
        self._draw(side_by_side(len(first), *columns), VERTICES_OF_A_LINE)


class Fills(_Marks):
    def __init__(self, sky: Sky, on_top: bool = False) -> None:
        super().__init__(sky, ("mark_fill", "mark_fragment"), FILL_SORT, on_top)

    def show(self, polygons: ArrayLike, colour: ArrayLike = (1, 1, 1), z: ArrayLike = 0.1) -> None:
        """Convex polygons, with a row of corners for each. A corner may be repeated."""
        if not np.size(polygons):
            self._draw(np.zeros((0, 16), np.float32), 3)
            return
        corners = xyz(polygons, np.reshape(z, (-1, 1)))
        fan = corners.shape[1] - 2
        first, second, third = corners[:, :1], corners[:, 1:-1], corners[:, 2:]
        rows = np.zeros((len(corners), fan, 4, 4), np.float32)
        rows[:, :, 0, :3], rows[:, :, 1, :3], rows[:, :, 2, :3] = first, second, third
        rows[:, :, 3] = rgba(colour)[:, None]
        self._draw(rows.reshape(-1, 16), 3)


class GroundPicture(_Marks):
    """Its pixels are sharp squares, unless it is `smooth`."""

    def __init__(self, sky: Sky, smooth: bool = False, on_top: bool = False) -> None:
        super().__init__(sky, ("mark_picture", "mark_picture_fragment"), PICTURE_SORT, on_top)
        self._texture = texture = p3d.Texture("picture")
        sampling = p3d.SamplerState
        texture.wrap_u = texture.wrap_v = sampling.WM_clamp
        texture.minfilter = sampling.FT_linear
        texture.magfilter = sampling.FT_linear if smooth else sampling.FT_nearest
        self._node.set_shader_input("picture", texture)

    def show(self, pixels: ArrayLike, bounds: Bounds, z: float = 0.08) -> None:
        """Rows of RGB or RGBA from north to south: bytes, or floats from 0 to 1."""
        given, texture = np.asarray(pixels), self._texture
        height, width, channels = given.shape
        if given.dtype != np.uint8:
            given = (255 * given.clip(0, 1) + 0.5).astype(np.uint8)
        if (texture.get_x_size(), texture.get_y_size(), texture.num_components) != (
            width,
            height,
            4,
        ):
            texture.setup_2d_texture(width, height, texture.T_unsigned_byte, texture.F_rgba8)
        memory: Any = texture.modify_ram_image()
        stored = np.frombuffer(memory, np.uint8).reshape(height, width, 4)
        stored[..., :channels] = given  # Panda3D takes it for BGRA, which the shader undoes
        stored[..., channels:] = 255
        self._draw(np.array([[*bounds, z, 0, 0, 0]], np.float32), 6)
