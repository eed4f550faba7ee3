"""The marks round the selected agent: a ring, its path, its rays and its bumper box."""

import cmath

import numpy as np

from alien_city.sim.inspection import Inspection
from alien_city.ui.theme import GOLD, GREEN, TEAL, VIOLET, rgb
from alien_city.view.marks import Fills, Lines, circle, path_segments
from alien_city.view.sky import Sky

RING_M = {"car": 3.2, "pedestrian": 0.8}
RING_PX = 14  # its least radius, so that a far agent can be found
RAY_HEIGHT_M = 0.6
GOAL_RADIUS_M = 1.2
AS_COMPLEX = np.array([1, 1j])


class Highlight:
    def __init__(self, sky: Sky) -> None:
        self._sky = sky
        self._path, self._rays, self._bumper = Lines(sky), Lines(sky), Fills(sky)
        self._ring = Lines(sky, on_top=True)
        self._shown: Inspection | None = None

    def hide(self) -> None:
        if self._shown is not None:
            self._shown = None
            for drawing in (self._path, self._rays, self._bumper, self._ring):
                drawing.visible = False

    def show(self, seen: Inspection, point: complex, heading: float, camera: str | None) -> None:
        """The agent is drawn between two steps, so its senses are moved to where it is drawn."""
        if seen is not self._shown:
            self._shown = seen
            self._show_path(seen)
        self._rays.visible = self._bumper.visible = camera != "driver"
        self._ring.visible = camera is None
        origin, turn = complex(seen.x, seen.y), cmath.rect(1, heading - seen.heading)
        rays, bumper = (
            (it @ AS_COMPLEX - origin) * turn + point for it in (seen.rays, seen.bumper)
        )
        if seen.kind == "car":
            colour = rgb(GOLD if seen.sees else GREEN)
            self._rays.show(rays[:, 0], rays[:, 1], colour, RAY_HEIGHT_M, width_m=0.05)
        else:
            self._rays.show(*path_segments(circle(point, seen.reach), closed=True), rgb(VIOLET))
        self._bumper.show(bumper[None], (*rgb(VIOLET), 0.5), z=0.2)
        sight = self._sky.sight
        eye = sight.viewpoint
        distance = np.hypot(abs(point - complex(eye.x, eye.y)), eye.z)
        radius = max(RING_M[seen.kind], RING_PX * sight.pixel_slope * distance)
        self._ring.show(*path_segments(circle(point, radius), closed=True), (1, 1, 1, 0.8))

    def _show_path(self, seen: Inspection) -> None:
        path = seen.path @ AS_COMPLEX
        goal = path_segments(circle(path[-1], GOAL_RADIUS_M), closed=True)
        starts, ends = np.concatenate([path_segments(path), goal], axis=1)
        self._path.visible = True
        self._path.show(starts, ends, rgb(TEAL), z=0.18, width_px=2.5, width_m=0.22)
