"""Cameras that go with an agent."""

import cmath
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.kernels.tables import as_array
from alien_city.level.level import Level
from alien_city.sim.snapshot import Snapshot
from alien_city.view.camera import Viewpoint

# For each kind of agent: metres behind it, metres up, and the pitch.
CHASE = {"car": (11.5, 5.6, math.radians(-14)), "pedestrian": (5.5, 3.2, math.radians(-14))}
LEAVING_HOME_M = {"car": 15.0, "pedestrian": 10.0}  # of a trip
EYE_HEIGHT_M = 1.6
EYE_PITCH = math.radians(-3)
FACE_M = 0.5  # ahead of a pedestrian's centre
WINDSCREEN_M = 0.15  # behind a car's nose
# How long a camera takes to swing round after its agent.
LAG_S = {"chase": 0.7, "driver": 0.15}


def figures_of(snapshot: Snapshot, kind: str) -> NDArray[Any]:
    return as_array({"car": snapshot.cars, "pedestrian": snapshot.pedestrians}[kind])


def blended(figures: NDArray[Any], blend: float) -> tuple[NDArray[Any], NDArray[Any]]:
    """Positions and headings part of the way through the last step, as figure.glsl has them."""
    now, before = (figures[f"{at}x"] + 1j * figures[f"{at}y"] for at in ("", "previous_"))
    turn = _shortest(figures["heading"] - figures["previous_heading"])
    return before + blend * (now - before), figures["heading"] - (1 - blend) * turn


def pose_of(snapshot: Snapshot, kind: str, row: int, blend: float = 1) -> tuple[complex, float]:
    (point,), (heading,) = blended(figures_of(snapshot, kind)[row : row + 1], blend)
    return complex(point), float(heading)


def _shortest(turn: Any) -> Any:
    return turn - math.tau * np.round(turn / math.tau)


class Following:
    """`camera` is "chase" or "driver", and `kind` is "car" or "pedestrian"."""

    def __init__(self, level: Level, camera: str, kind: str, row: int) -> None:
        self.camera, self.kind, self.row = camera, kind, row
        self._lengths = [car.length for car in level.cars]
        self._heading: float | None = None
        self._is_waiting = False

    def viewpoint(self, snapshot: Snapshot, blend: float = 1, seconds: float = 0) -> Viewpoint:
        """For a frame that comes this many seconds after the last."""
        point, facing = pose_of(snapshot, self.kind, self.row, blend)
        travelled = figures_of(snapshot, self.kind)["travelled"][self.row]
        was_waiting = self._is_waiting
        self._is_waiting = self.camera == "chase" and travelled < LEAVING_HOME_M[self.kind]
        if self._heading is None or (self._is_waiting and not was_waiting):
            # While its house is behind it, the camera waits in the street and watches it come.
            self._heading = facing + math.pi * self._is_waiting
        if not self._is_waiting:
            behind = float(_shortest(facing - self._heading))
            self._heading = facing - behind * math.exp(-seconds / LAG_S[self.camera])
        heading = self._heading
        if self.camera == "chase":
            back, z, pitch = CHASE[self.kind]
            eye = point - cmath.rect(back, heading)
            return Viewpoint(eye.real, eye.imag, z, heading, pitch)
        ahead = FACE_M
        if self.kind == "car":
            ahead = self._lengths[snapshot.cars["prefab"][self.row]] / 2 - WINDSCREEN_M
        eye = point + cmath.rect(ahead, facing)
        return Viewpoint(eye.real, eye.imag, EYE_HEIGHT_M, heading, EYE_PITCH)
