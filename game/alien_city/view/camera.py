"""Where the camera is, and what it can see from there."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alien_city.view.columns import xyz

Bounds = tuple[float, float, float, float]  # west, south, east and north, in metres

FIELD_OF_VIEW = math.radians(50)  # from bottom to top
LOWEST_M = 0.6
HIGHEST_M = 4000.0
ROAMING_M = 150.0  # how far a low camera may leave the city; the hills begin further out
STEEPEST_PITCH = math.radians(89)
SLACK_M, SLACK_PER_HEIGHT, SLACK_RADIANS = 2.5, 0.02, math.radians(1.2)


@dataclass(frozen=True)
class Viewpoint:
    x: float  # m
    y: float
    z: float
    heading: float  # radians, anticlockwise from east
    pitch: float  # radians, up from level

    def axes(self) -> NDArray[np.float64]:
        """Unit vectors ahead, to the right and up."""
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        level, rise = math.cos(self.pitch), math.sin(self.pitch)
        return np.array(
            [[cos * level, sin * level, rise], [sin, -cos, 0], [-cos * rise, -sin * rise, level]]
        )

    def turned(self, left: float, up: float) -> "Viewpoint":
        pitch = min(max(self.pitch + up, -STEEPEST_PITCH), STEEPEST_PITCH)
        return replace(self, heading=self.heading + left, pitch=pitch)

    def moved(self, ahead: float, right: float, up: float, bounds: Bounds) -> "Viewpoint":
        """After a level move and a climb, in metres, staying near the city and off the ground."""
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        west, south, east, north = bounds
        z = min(max(self.z + up, LOWEST_M), HIGHEST_M)
        margin = ROAMING_M + 2 * z
        x = min(max(self.x + ahead * cos + right * sin, west - margin), east + margin)
        y = min(max(self.y + ahead * sin - right * cos, south - margin), north + margin)
        return replace(self, x=x, y=y, z=z)


@dataclass(frozen=True)
class Sight:
    """A viewpoint and the shape of its picture."""

    viewpoint: Viewpoint
    aspect: float  # width over height
    range_m: float = math.inf  # beyond it, haze hides all
    height_px: int = 720
    has_slack: bool = (
        False  # it takes in a little more, so that culling need not be done each frame
    )

    @property
    def slopes(self) -> tuple[float, float]:
        """Of the picture's right and top edges, against the line of sight."""
        top = math.tan(FIELD_OF_VIEW / 2)
        return top * self.aspect, top

    @property
    def pixel_slope(self) -> float:
        """How wide a pixel is at a metre's distance."""
        return 2 * self.slopes[1] / self.height_px

    def ray(self, x_px: float, y_px: float) -> NDArray[np.float64]:
        """The unit vector from the eye through a pixel, counted from the top left."""
        right, top = self.slopes
        seen = 1, x_px * self.pixel_slope - right, top - y_px * self.pixel_slope
        ray: NDArray[np.float64] = seen @ self.viewpoint.axes() / math.hypot(*seen)
        return ray

    def ground_at(self, x_px: float, y_px: float, z: float = 0) -> complex | None:
        """The point at height `z` that a pixel shows, or None if its ray never gets there."""
        eye, (east, north, up) = self.viewpoint, self.ray(x_px, y_px).tolist()
        if up * (z - eye.z) <= 0:
            return None
        return complex(eye.x, eye.y) + complex(east, north) * float((z - eye.z) / up)

    def pixels_of(self, points: ArrayLike, z: ArrayLike = 0) -> NDArray[np.float64]:
        """A row of x and y for each point. Both are NaN behind the camera."""
        eye = self.viewpoint
        ahead, right, up = eye.axes() @ (xyz(points, z).reshape(-1, 3) - (eye.x, eye.y, eye.z)).T
        ahead[ahead <= 0] = np.nan
        seen = np.column_stack([right / ahead, -up / ahead]) + self.slopes
        return np.asarray(seen / self.pixel_slope, float)

    def distances(
        self, x: NDArray[Any], y: NDArray[Any], radius: float, z: Any = 0
    ) -> NDArray[np.float32]:
        """Metres to balls of this radius, or infinity for those out of sight."""
        eye, radius = self.viewpoint, radius + self._slack_m
        east, north, above = x - np.float32(eye.x), y - np.float32(eye.y), z - np.float32(eye.z)
        ahead, right, up = (
            east * along_x + north * along_y + above * along_z
            for along_x, along_y, along_z in eye.axes().tolist()
        )
        distances: NDArray[np.float32] = np.sqrt(east * east + north * north + above * above)
        is_seen = distances <= self.range_m + radius
        for offset, slope in zip((right, up), self.slopes, strict=True):
            slope = math.tan(min(math.atan(slope) + 2 * SLACK_RADIANS * self.has_slack, 1.57))
            is_seen &= np.abs(offset) <= ahead * slope + radius * math.hypot(1, slope)
        with np.errstate(divide="ignore"):  # far quicker than choosing by a mask
            return (distances + np.float32(1e-9)) / is_seen

    @property
    def _slack_m(self) -> float:
        return self.has_slack * (SLACK_M + SLACK_PER_HEIGHT * self.viewpoint.z)

    def covers(self, other: "Sight", leeway: float = 1) -> bool:
        """Whether its slack, times `leeway`, takes in all that the other can see."""
        own, eye = self.viewpoint, other.viewpoint
        return (
            self.aspect == other.aspect
            and math.dist((own.x, own.y, own.z), (eye.x, eye.y, eye.z)) <= leeway * self._slack_m
            and abs(own.heading - eye.heading) + abs(own.pitch - eye.pitch)
            <= leeway * SLACK_RADIANS
        )
