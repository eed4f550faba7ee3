"""The pictures that make a frame: shadow map, light map, scene, bloom and the final image."""

import math
from typing import Any, TypeAlias

import panda3d.core as p3d

from alien_city.view.camera import FIELD_OF_VIEW, Sight, Viewpoint
from alien_city.view.display import require_opengl
from alien_city.view.instances import Layers, attach_unculled
from alien_city.view.quality import Quality
from alien_city.view.shaders import program

ZENITH = p3d.LVector3(0, 0, 1)
FARTHEST_M = 60_000.0
TALLEST_M = 60.0  # of what casts a shadow
LIGHT_MAP_REACH = 1.6  # against the shadow map's
MAPS_AHEAD = 0.85  # of a level camera, against their reach
FIRST_SORT = -100  # each buffer is drawn after those made before it, and all before the output

Camera: TypeAlias = "p3d.NodePath[p3d.Camera]"


class Passes:
    """Draws whatever is put under `layers` onto an output."""

    def __init__(self, output: p3d.GraphicsOutput, quality: Quality) -> None:
        self._output, self._quality = output, quality
        self._buffers: list[p3d.GraphicsOutput] = []
        self._shrunk: list[tuple[Any, int]] = []  # buffers that are a fraction of the output
        self.layers = Layers(*(p3d.NodePath(name) for name in Layers._fields))

        self._eye = _camera(self.layers.body)
        self._to_shadow_map = p3d.PTA_LMatrix4f.empty_array(1)
        self._to_light_map = p3d.PTA_LMatrix4f.empty_array(1)
        for layer in self.layers:
            # In the order of the scene graph. Sorted by state, the same frame would vary a little.
            layer.set_bin("fixed", 0)
            layer.set_shader_inputs(
                to_shadow_map=self._to_shadow_map, to_light_map=self._to_light_map
            )
        self.layers.body.set_shader_inputs(
            shadow_map=self._shadow_map(), light_map=self._light_map()
        )
        self.layers.body.set_antialias(p3d.AntialiasAttrib.M_multisample)
        wanted = _colour(8)
        wanted.depth_bits, wanted.multisamples = 24, quality.samples
        scene = self._picture(self._eye, wanted, shrink=1)
        final = _filter("final", self._bloom(scene) | {"scene": scene}, quality)
        self._region = output.make_display_region()
        self._region.camera = final
        output.disable_clears()

    def close(self) -> None:
        self._output.remove_display_region(self._region)
        while self._buffers:
            self._output.engine.remove_window(self._buffers.pop())

    def draw_alone(self) -> None:
        """Draw a frame, and leave the engine's other outputs as they are."""
        engine, own = self._output.engine, [self._output, *self._buffers]
        others = [output for output in engine.windows if output.active and output not in own]
        for output in others:
            output.active = False
        engine.render_frame()
        for output in others:
            output.active = True

    def aim(self, sight: Sight, towards_sun: p3d.LVector3) -> None:
        for buffer, shrink in self._shrunk:
            if tuple(buffer.size) != (size := self._size(shrink)):
                buffer.set_size(*size)
        eye = sight.viewpoint
        self._eye.set_pos(eye.x, eye.y, eye.z)
        self._eye.set_hpr(math.degrees(eye.heading) - 90, math.degrees(eye.pitch), 0)
        lens = self._eye.node().get_lens()
        lens.set_fov(2 * math.degrees(math.atan(sight.slopes[0])), math.degrees(FIELD_OF_VIEW))
        lens.set_near_far(max(0.25, eye.z / 20), FARTHEST_M)

        reach = _reach(eye)
        onward = p3d.LVector3(math.cos(eye.heading), math.sin(eye.heading), 0)
        onward *= MAPS_AHEAD * math.cos(eye.pitch) ** 2
        below = p3d.LPoint3(eye.x, eye.y, 0)
        for matrix, towards, radius, pixels in (
            (self._to_shadow_map, towards_sun, reach, self._quality.shadow_map_px),
            (self._to_light_map, ZENITH, reach * LIGHT_MAP_REACH, self._quality.light_map_px),
        ):
            matrix[0] = _world_to_map(towards, below + onward * radius, radius, pixels)

    def _size(self, shrink: int) -> tuple[int, int]:
        width, height = self._output.size
        return max(1, width // shrink), max(1, height // shrink)

    def _buffer(
        self, camera: Camera, wanted: p3d.FrameBufferProperties, size: tuple[int, int]
    ) -> tuple[p3d.GraphicsOutput, p3d.Texture]:
        host, pipe = self._output, self._output.pipe
        flags = pipe.BF_refuse_window | pipe.BF_resizeable | pipe.BF_refuse_parasite
        flags |= pipe.BF_fb_props_optional  # a driver may have fewer samples than are asked for
        sort, shape = FIRST_SORT + len(self._buffers), p3d.WindowProperties(size=size)
        buffer = require_opengl(
            host.engine.make_output(pipe, "pass", sort, wanted, shape, flags, host.get_gsg(), host)
        )
        self._buffers.append(buffer)
        texture = p3d.Texture()
        texture.wrap_u = texture.wrap_v = p3d.SamplerState.WM_clamp
        texture.minfilter = texture.magfilter = p3d.SamplerState.FT_linear
        plane: Any = buffer.RTP_color if wanted.rgb_color else buffer.RTP_depth
        buffer.add_render_texture(texture, buffer.RTM_bind_or_copy, plane)
        buffer.clear_color = p3d.LColor(0)
        buffer.set_clear_color_active(wanted.rgb_color)
        buffer.set_clear_depth_active(wanted.depth_bits > 0)
        buffer.make_display_region().camera = camera
        return buffer, texture

    def _picture(
        self, camera: Camera, wanted: p3d.FrameBufferProperties, shrink: int
    ) -> p3d.Texture:
        buffer, texture = self._buffer(camera, wanted, self._size(shrink))
        self._shrunk.append((buffer, shrink))
        return texture

    def _shadow_map(self) -> p3d.Texture:
        wanted = p3d.FrameBufferProperties()
        wanted.depth_bits = 24
        side = self._quality.shadow_map_px
        _, depths = self._buffer(_camera(self.layers.caster), wanted, (side, side))
        depths.minfilter = depths.magfilter = p3d.SamplerState.FT_shadow
        return depths

    def _light_map(self) -> p3d.Texture:
        """The pools of light under lamps, plants and cars, seen from above."""
        blend = p3d.ColorBlendAttrib
        screen = blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_color)
        self.layers.light.set_attrib(screen)
        self.layers.light.set_two_sided(True)
        side = self._quality.light_map_px
        return self._buffer(_camera(self.layers.light), _colour(8), (side, side))[1]

    def _bloom(self, scene: p3d.Texture) -> dict[str, p3d.Texture]:
        """What glows, halved again and again, then summed on the way back up."""
        halves = [scene]
        for level in range(1, self._quality.bloom_levels + 1):
            halving = _filter("bloom_down", {"finer": halves[-1]}, self._quality, first=level == 1)
            halves.append(self._picture(halving, _colour(16), shrink=2**level))
        glow = halves[-1]
        for level in range(len(halves) - 2, 0, -1):
            summing = _filter("bloom_up", {"finer": halves[level], "coarser": glow}, self._quality)
            glow = self._picture(summing, _colour(16), shrink=2**level)
        return {"bloom": glow}


def _reach(eye: Viewpoint) -> float:
    """Both maps cover the ground in front of the camera: more of it from higher up.

    Their size changes in steps, since every change makes the shadows' edges crawl.
    """
    return math.pow(2, math.ceil(2 * math.log2(70 + 1.7 * eye.z)) / 2)


def mapped_within(eye: Viewpoint) -> float:
    """Metres from the eye, beyond which a shadow or a pool of light is off its map."""
    return math.hypot((1.2 + MAPS_AHEAD) * LIGHT_MAP_REACH * _reach(eye), eye.z)


def _colour(bits: int) -> p3d.FrameBufferProperties:
    wanted = p3d.FrameBufferProperties()
    wanted.rgb_color, wanted.float_color = True, bits > 8
    wanted.set_rgba_bits(bits, bits, bits, bits)
    return wanted


def _camera(scene: p3d.NodePath) -> Camera:
    return scene.attach_new_node(p3d.Camera("camera"))


def fill_screen(parent: p3d.NodePath, shader: p3d.Shader) -> p3d.NodePath:
    """A card over the whole picture, for a shader whose vertex stage is screen_vertex.glsl."""
    maker = p3d.CardMaker("screen")
    maker.set_frame_fullscreen_quad()
    card = attach_unculled(parent, maker.generate().modify_geom(0))  # type: ignore[attr-defined]
    card.set_shader(shader)
    card.set_depth_write(False)
    return card


def _filter(
    name: str, pictures: dict[str, p3d.Texture], quality: Quality, first: bool = False
) -> Camera:
    """A camera that sees the pictures through the fragment shader `name`."""
    constants = {"samples": quality.samples, "bloom_levels": quality.bloom_levels}
    shader = program(["screen_vertex"], [name], first=int(first), **constants)
    camera = p3d.NodePath(p3d.Camera(name, p3d.OrthographicLens()))
    card = fill_screen(camera, shader)
    card.set_shader_inputs(**pictures)
    card.set_depth_test(False)
    return camera


def _world_to_map(
    towards: p3d.LVector3, centre: p3d.LPoint3, radius: float, pixels: int
) -> p3d.LMatrix4f:
    """For a map that looks back from `towards` at a disc of ground."""
    right = p3d.LVector3.right() if towards == ZENITH else ZENITH.cross(towards).normalized()
    slant = towards.z
    spans = 2 * radius, 2 * radius * slant + (1 - slant) * TALLEST_M, 3 * radius + 2 * TALLEST_M
    matrix = p3d.LMatrix4f(p3d.LMatrix4f.ident_mat())
    axes = right, towards.cross(right), -towards
    for column, (axis, span) in enumerate(zip(axes, spans, strict=True)):
        # Moving by whole texels keeps edges still while the camera flies.
        shift = 0.5 - round(centre.dot(axis) / span * pixels) / pixels
        matrix.set_col(column, p3d.LVecBase4f(axis / span, shift))
    return matrix
