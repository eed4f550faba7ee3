"""What overlays share: they read the world on one thread, and are drawn on another."""

import cmath
import math
import time
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from alien_city.sim.run import Run
from alien_city.simulation import Simulation
from alien_city.view.camera import Sight
from alien_city.view.sky import Drawing, Sky

Colour = tuple[float, float, float]
Showing = Callable[[], None]

REST = 9  # times as long as the last gathering took, so that it never takes over a tenth
LONGEST_REST_S = 0.5
REFOCUS_M = 40.0
FARTHEST_FOCUS_M = 80.0  # from a camera in the street

BLUE, GOLD, GREEN, VIOLET = (0.25, 0.7, 1.0), (1.0, 0.82, 0.25), (0.4, 1.0, 0.5), (0.62, 0.45, 1.0)
PINK, ORANGE, WHITE, RED = (1.0, 0.4, 0.9), (1.0, 0.58, 0.15), (0.92, 0.95, 1.0), (1.0, 0.15, 0.15)


class Overlay(Drawing):
    title: ClassVar[str]
    description: ClassVar[str]
    legend: ClassVar[tuple[tuple[str, Colour], ...]]

    def __init__(self, sky: Sky) -> None:
        super().__init__(sky)
        self._showing: Showing | None = None
        self._shown: Showing | None = None
        self._rests_until = 0.0

    def gather(self, sim: Simulation, at_once: bool = False) -> None:
        """Read the simulation, between two of its steps. The next frame shows what was found."""
        if at_once or time.perf_counter() >= self._rests_until:
            began = time.thread_time()
            self._showing = self.read(sim._run) or self._showing
            rest_s = min(REST * (time.thread_time() - began), LONGEST_REST_S)
            self._rests_until = time.perf_counter() + rest_s

    def read(self, run: Run) -> Showing | None:
        """What to call on the drawing thread, or None if nothing has changed."""
        raise NotImplementedError

    def catch_up(self, has_changed: bool = False) -> None:
        if (showing := self._showing) is not None and showing is not self._shown:
            self._shown, has_changed = showing, True
            showing()
        super().catch_up(has_changed)


def focus_of(sight: Sight) -> complex:
    """The ground that the camera mostly shows."""
    eye = sight.viewpoint
    reach = min(eye.z / math.tan(max(-eye.pitch, 1e-3)), FARTHEST_FOCUS_M + 2 * eye.z)
    return complex(eye.x, eye.y) + cmath.rect(reach, eye.heading)


def nearest(points: NDArray[Any], focus: complex, most: int) -> NDArray[np.intp]:
    """The rows of so many points, in their own order."""
    if len(points) <= most:
        return np.arange(len(points))
    return np.sort(np.argpartition(abs(points - focus), most)[:most])


class Neighbourhood:
    """The part of something city-wide that is near enough to the camera to be drawn."""

    def __init__(self, points: NDArray[Any], most: int) -> None:
        self._points, self._most = points.astype(np.complex64), most
        self._focus: complex | None = None

    def rows_if_changed(self, sight: Sight) -> NDArray[np.intp] | None:
        focus = focus_of(sight)
        if self._focus is not None and (
            len(self._points) <= self._most or abs(focus - self._focus) < REFOCUS_M
        ):
            return None
        self._focus = focus
        return nearest(self._points, focus, self._most)
