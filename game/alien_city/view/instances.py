"""Drawing many copies of a mesh in one call.

A buffer holds a row for every instance, and each batch holds the numbers of the rows to draw.
"""

from typing import Any, NamedTuple

import numpy as np
import panda3d.core as p3d
from numpy.typing import NDArray

from alien_city.view.meshes import Mesh
from alien_city.view.quality import Quality
from alien_city.view.shaders import program

FEWEST_TEXELS = 64
# The land and the sky come after all that is solid, so that no hidden pixel of theirs is shaded.
LAND_SORT, SKY_SORT, PICTURE_SORT, FILL_SORT, LINE_SORT, GHOST_SORT = range(1, 7)
ON_TOP_SORT = 10  # added to one of those


class Branch(NamedTuple):
    """Nodes whose instances are all put in place by the same shader files."""

    body: p3d.NodePath
    caster: p3d.NodePath
    light: p3d.NodePath
    skins: p3d.NodePath  # under the body, for what has textures


class Layers(NamedTuple):
    """A node in the scene of each pass, named like the part of a Mesh that it draws."""

    body: p3d.NodePath
    caster: p3d.NodePath
    light: p3d.NodePath

    def branch(
        self, placing: list[str], quality: Quality, ghost: bool = False, **inputs: Any
    ) -> Branch:
        def child(parent: p3d.NodePath, stage: str, skinned: bool = False) -> p3d.NodePath:
            node = parent.attach_new_node(placing[-1])
            shader = program(
                ["instance", *placing, f"{stage}_vertex"],
                [f"{stage}_fragment"],
                shadow_taps=quality.shadow_taps,
                mottled=int("place_land" in placing),
                ghost=int(ghost),
                skinned=int(skinned),
            )
            node.set_shader(shader)
            node.set_shader_inputs(**inputs)
            return node

        body, caster, light = map(child, self, self._fields)
        if ghost:
            make_translucent(body, GHOST_SORT)
            caster.hide()
            light.hide()
        return Branch(body, caster, light, child(body, "body", skinned=True))


class Buffer:
    """An array that shaders can read. It grows as needed."""

    def __init__(self, component: Any, layout: Any) -> None:
        self.texture = p3d.Texture("buffer")
        self._format = component, layout
        self._reserve(FEWEST_TEXELS)

    @classmethod
    def of_rows(cls) -> "Buffer":
        """For float32 rows, each a multiple of four wide."""
        return cls(p3d.Texture.T_float, p3d.Texture.F_rgba32)

    def write(self, values: NDArray[Any]) -> None:
        self.room_for(values.size, values.dtype)[:] = values.ravel()

    def room_for(self, count: int, dtype: Any) -> NDArray[Any]:
        """Its memory, to be filled before the next frame."""
        texels = count // self.texture.num_components
        if texels > self.texture.get_x_size():
            self._reserve(texels + texels // 2)
        memory: Any = self.texture.modify_ram_image()
        return np.frombuffer(memory, dtype, count)

    def _reserve(self, texels: int) -> None:
        self.texture.setup_buffer_texture(texels, *self._format, p3d.Geom.UH_dynamic)
        self.texture.keep_ram_image = True


class Batch:
    """One mesh, drawn at any number of rows with one call in each pass."""

    def __init__(self, branch: Branch, mesh: Mesh) -> None:
        self._chosen = Buffer(p3d.Texture.T_int, p3d.Texture.F_r32i)
        self._count, self._rows = 0, b""
        parts: list[tuple[p3d.NodePath, p3d.Geom | None, dict[str, Any]]] = [
            (layer, geom, {})
            for layer, geom in zip(branch, (mesh.body, mesh.caster, mesh.light), strict=False)
        ]
        parts += [(branch.skins, *skin) for skin in mesh.skins]
        self._nodes, light = [], p3d.LVecBase4f(mesh.mean_light, branch.light.is_hidden())
        for layer, geom, inputs in parts:
            # A pass that the branch is left out of need not be kept up to date.
            if geom is not None and layer.get_hidden_ancestor() != layer:
                node = attach_unculled(layer, geom)
                node.set_shader_inputs(chosen=self._chosen.texture, mean_light=light, **inputs)
                node.hide()
                self._nodes.append(node)

    def show(self, rows: NDArray[np.integer]) -> None:
        if (given := rows.tobytes()) == self._rows:
            return
        self._rows, count = given, len(rows)
        self._chosen.room_for(count, np.int32)[:] = rows
        for node in self._nodes if count != self._count else ():
            if count:
                node.set_instance_count(count)
                node.show()
            else:
                node.hide()  # a count of 0 would draw one
        self._count = count


def make_translucent(node: p3d.NodePath, sort: int, on_top: bool = False) -> None:
    """Its pixels' alpha is their opacity. The picture's alpha is bloom, which it dims."""
    blend: Any = p3d.ColorBlendAttrib
    rest = blend.O_one_minus_incoming_alpha
    node.set_attrib(
        blend.make(blend.M_add, blend.O_incoming_alpha, rest, blend.M_add, blend.O_zero, rest)
    )
    node.set_bin("fixed", sort + ON_TOP_SORT * on_top)
    node.set_depth_write(False)
    node.set_depth_test(not on_top)


def attach_unculled(parent: p3d.NodePath, geom: p3d.Geom) -> p3d.NodePath:
    """Panda3D cannot know where a shader will put the geometry, so it must not cull it."""
    node = p3d.GeomNode("mesh")
    node.add_geom(geom)
    node.set_bounds(p3d.OmniBoundingVolume())
    node.set_final(True)
    return parent.attach_new_node(node)
