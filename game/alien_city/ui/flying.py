"""The camera, flown by keyboard and mouse or sent to a place."""

import math
from collections.abc import Container
from dataclasses import astuple, replace

import numpy as np
from imgui_bundle import imgui

from alien_city.ui.keys import Binding, is_held
from alien_city.ui.pointer import MIDDLE, RIGHT, Pointer
from alien_city.view.camera import FIELD_OF_VIEW, Bounds, Sight, Viewpoint
from alien_city.view.sky import FIRST_VIEWPOINT

SPEED_M_S = 14.0  # at street level
SPEED_PER_HEIGHT = 0.8  # more m/s for each metre up
SHIFT_BOOST = 4.0
TURN_RADIANS_S = 1.3
RESPONSE_S = 0.09  # how long the camera takes to gather speed and to stop
LONGEST_FRAME_S = 0.25  # a stall must not fling the camera away
AT_REST = 0.01
ZOOM_A_NOTCH = 0.18  # of the way to the ground
SHALLOWEST_ZOOM = 0.2  # the sine below which a ray's ground counts as no further off
LOWEST_ZOOM_M = 2.0
FLIGHT_S = 0.7
LOOKING_DOWN = math.radians(-48)  # steep enough to see a street between its houses
# The keys for more and for less of: ahead, right, up, turning left, and looking up.
AXES = (("W", "S"), ("D", "A"), ("E", "Q"), ("Left", "Right"), ("Up", "Down"))
FLYING_KEYS = (
    Binding("W A S D", "fly"),
    Binding("Q E", "down, up"),
    Binding("Shift", "faster"),
    Binding("Arrows, right drag", "look around"),
    Binding("Middle drag", "pan"),
    Binding("Wheel", "zoom to the pointer"),
)


class Camera:
    def __init__(self) -> None:
        self._viewpoint = FIRST_VIEWPOINT
        self.bounds: Bounds = (0, 0, 0, 0)  # it stays near these
        self.was_steered = False  # in this frame, by the user
        self._efforts = [0.0] * len(AXES)  # each from -1 to 1
        self._notches = 0.0  # of the wheel, still to be zoomed
        self._flight: tuple[Viewpoint, Viewpoint] | None = None
        self._flown_s = 0.0

    @property
    def viewpoint(self) -> Viewpoint:
        return self._viewpoint

    @viewpoint.setter
    def viewpoint(self, viewpoint: Viewpoint) -> None:
        self._viewpoint, self._flight = viewpoint, None

    @property
    def is_in_flight(self) -> bool:
        return self._flight is not None

    def land(self) -> None:
        """End a flight where it is."""
        self._flight = None

    def fly_to(self, viewpoint: Viewpoint) -> None:
        start = self._viewpoint
        turn = math.remainder(start.heading - viewpoint.heading, math.tau)
        self._flight = replace(start, heading=viewpoint.heading + turn), viewpoint
        self._flown_s = 0

    def look_at(self, x: float, y: float, distance: float = 45) -> None:
        """Fly to where this spot on the ground is in the middle of the picture."""
        facing = replace(self._viewpoint, pitch=min(self._viewpoint.pitch, LOOKING_DOWN))
        east, north, up = (distance * facing.axes()[0]).tolist()
        self.fly_to(replace(facing, x=x - east, y=y - north, z=-up))

    def steer(self, seconds: float, pointer: Pointer, sight: Sight, taken: Container[str]) -> None:
        """Obey the mouse, and the keys that are not `taken` for something else."""
        seconds = min(seconds, LONGEST_FRAME_S)
        lag = math.exp(-seconds / RESPONSE_S)
        steered = self._by_keys(self._viewpoint, seconds, lag, taken)
        steered = self._by_dragging(replace(sight, viewpoint=steered), pointer)
        steered = self._by_wheel(replace(sight, viewpoint=steered), pointer, lag)
        self.was_steered = steered != self._viewpoint
        if self.was_steered:
            self.viewpoint = steered

    def fly_on(self, seconds: float) -> None:
        if self._flight is not None:
            self._flown_s += seconds
            if self._flown_s >= FLIGHT_S:
                self.viewpoint = self._flight[1]
                return
            share = (1 - math.cos(math.pi * self._flown_s / FLIGHT_S)) / 2
            pairs = zip(*map(astuple, self._flight), strict=True)
            self._viewpoint = Viewpoint(*(start + share * (end - start) for start, end in pairs))

    def _by_keys(
        self, viewpoint: Viewpoint, seconds: float, lag: float, taken: Container[str]
    ) -> Viewpoint:
        io = imgui.get_io()
        is_shortcut = io.key_ctrl or io.key_alt or io.key_super
        for axis, keys in enumerate(AXES):
            more, less = (not is_shortcut and key not in taken and is_held(key) for key in keys)
            wanted = more - less
            effort = wanted + lag * (self._efforts[axis] - wanted)
            self._efforts[axis] = effort if wanted or abs(effort) > AT_REST else 0
        ahead, right, up, left, raised = (effort * seconds for effort in self._efforts)
        if left or raised:
            viewpoint = viewpoint.turned(TURN_RADIANS_S * left, TURN_RADIANS_S * raised)
        if not (ahead or right or up):
            return viewpoint
        speed = (SPEED_M_S + SPEED_PER_HEIGHT * viewpoint.z) * (SHIFT_BOOST if io.key_shift else 1)
        return viewpoint.moved(speed * ahead, speed * right, speed * up, self.bounds)

    def _by_dragging(self, sight: Sight, pointer: Pointer) -> Viewpoint:
        io, viewpoint = imgui.get_io(), sight.viewpoint
        if pointer.drags(RIGHT):
            per_pixel = -1.5 * FIELD_OF_VIEW / io.display_size.y
            return viewpoint.turned(io.mouse_delta.x * per_pixel, io.mouse_delta.y * per_pixel)
        if pointer.drags(MIDDLE):
            before = (pointer.position - io.mouse_delta) * io.display_framebuffer_scale
            grabbed, now = sight.ground_at(before.x, before.y), sight.ground_at(*pointer.pixel)
            if grabbed is not None and now is not None:
                shift = grabbed - now
                shift *= min(1, viewpoint.z / SHALLOWEST_ZOOM / max(abs(shift), 1e-9))
                return self._shifted(viewpoint, shift.real, shift.imag, 0)
        return viewpoint

    def _by_wheel(self, sight: Sight, pointer: Pointer, lag: float) -> Viewpoint:
        viewpoint = sight.viewpoint
        self._notches += imgui.get_io().mouse_wheel
        if not pointer.is_over_scene or abs(self._notches) < AT_REST:
            self._notches = 0
            return viewpoint
        notches, self._notches = (1 - lag) * self._notches, lag * self._notches
        ray = sight.ray(*pointer.pixel)
        metres = viewpoint.z / max(-ray[2], SHALLOWEST_ZOOM) * (1 - (1 - ZOOM_A_NOTCH) ** notches)
        if metres * ray[2] < 0 and viewpoint.z + metres * ray[2] < LOWEST_ZOOM_M:
            return viewpoint
        return self._shifted(viewpoint, *np.multiply(ray, metres).tolist())

    def _shifted(self, viewpoint: Viewpoint, east: float, north: float, up: float) -> Viewpoint:
        shifted = replace(viewpoint, x=viewpoint.x + east, y=viewpoint.y + north)
        return shifted.moved(0, 0, up, self.bounds)
