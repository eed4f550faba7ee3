"""Which agent or lamp a pixel shows."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alien_city.city.scenery import LampFixture
from alien_city.kernels.tables import Table, as_array
from alien_city.level.level import Level
from alien_city.sim.snapshot import Snapshot
from alien_city.view.camera import Sight
from alien_city.view.columns import xyz
from alien_city.view.following import blended, figures_of

CAR_HEIGHT_M = 2.0
PEDESTRIAN_SIZE_M = (0.7, 0.7, 1.9)
LAMP_SIZE_M = (0.6, 0.6, 0.6)
SIFTING_M = 12.0  # more than a body reaches from its foot, with a step's travel
SLACK_PX = (0, 4, 12)  # tried in turn, so that a far agent can be picked without hitting it


class Picked(NamedTuple):
    kind: str  # "car", "pedestrian" or "lamp"
    row: int


class _Boxes(NamedTuple):
    kind: str
    rows: NDArray[np.intp]
    centres: NDArray[np.float64]
    headings: NDArray[Any]
    sizes: NDArray[np.float64]


def pick(
    sight: Sight,
    pixel: tuple[float, float],
    level: Level,
    snapshot: Snapshot,
    blend: float,
    lamps: Table[LampFixture],
) -> Picked | None:
    car_sizes = np.array([(car.length, car.width, CAR_HEIGHT_M) for car in level.cars])
    rows = _near_ray(sight, pixel, lamps["x"], lamps["y"])
    near = as_array(lamps)[rows]
    centres = xyz(near["x"] + 1j * near["y"], near["z"])
    boxes = [_Boxes("lamp", rows, centres, near["heading"], np.array(LAMP_SIZE_M))]
    for kind, sizes in (("car", car_sizes), ("pedestrian", np.array([PEDESTRIAN_SIZE_M]))):
        figures = figures_of(snapshot, kind)
        rows = _near_ray(sight, pixel, figures["x"], figures["y"])
        rows = rows[figures["on_street"][rows]]
        points, headings = blended(figures[rows], blend)
        size = sizes[figures["prefab"][rows]]
        boxes.append(_Boxes(kind, rows, xyz(points, size[:, 2] / 2), headings, size))
    for slack_px in SLACK_PX:
        hits = [
            (reach.min(), Picked(some.kind, int(some.rows[reach.argmin()])))
            for some in boxes
            if np.isfinite(reach := _reach(sight, pixel, some, slack_px)).any()
        ]
        if hits:
            return min(hits)[1]
    return None


def _near_ray(
    sight: Sight, pixel: tuple[float, float], x: NDArray[Any], y: NDArray[Any]
) -> NDArray[np.intp]:
    """A quick first sifting of what stands at these points."""
    eye, (ray_x, ray_y, ray_z) = sight.viewpoint, sight.ray(*pixel).tolist()
    east, north = x - eye.x, y - eye.y
    squares = east * east + north * north + eye.z**2
    along = east * ray_x + north * ray_y - eye.z * ray_z
    slack = 2 * SLACK_PX[-1] * sight.pixel_slope * np.sqrt(squares)
    return np.flatnonzero(squares - along * along < (SIFTING_M + slack) ** 2)


def _reach(
    sight: Sight, pixel: tuple[float, float], boxes: _Boxes, slack_px: float
) -> NDArray[np.float64]:
    """Metres along the pixel's ray to each box, or infinity if it misses or starts inside."""
    eye, ray = sight.viewpoint, sight.ray(*pixel)
    offsets = (eye.x, eye.y, eye.z) - boxes.centres
    half = boxes.sizes / 2 + slack_px * sight.pixel_slope * np.linalg.norm(offsets, axis=1)[:, None]
    back = np.exp(-1j * boxes.headings)
    start = xyz((offsets[:, 0] + 1j * offsets[:, 1]) * back, offsets[:, 2])
    onward = xyz(complex(ray[0], ray[1]) * back, ray[2])
    with np.errstate(divide="ignore", invalid="ignore"):
        sides = np.sort([(-half - start) / onward, (half - start) / onward], axis=0)
    enters, leaves = sides[0].max(axis=1), sides[1].min(axis=1)
    return np.where((enters > 0) & (enters <= leaves) & (enters < sight.range_m), enters, np.inf)
