"""Ready-made viewpoints on a city."""

import cmath
import math

import numpy as np
from numpy.typing import NDArray

from alien_city.city.scenery import Scenery
from alien_city.kernels.tables import as_array
from alien_city.level.document import read_bytes
from alien_city.level.glb import read_glb
from alien_city.level.level import Level, Placement
from alien_city.level.library import MOST_MESH_BYTES
from alien_city.level.sides import turned
from alien_city.sim.snapshot import Snapshot
from alien_city.view.camera import FIELD_OF_VIEW, STEEPEST_PITCH, Viewpoint

AERIAL_HEADING = math.radians(72)
AERIAL_PITCH = math.radians(-15)  # any steeper, and the moons would be out of the picture
# From higher up the horizon and the moons sink, so a large city can be seen more steeply.
PITCH_BY_RADIUS = (200.0, 900.0), (AERIAL_PITCH, math.radians(-22))
CLEARANCE_M = 14.0  # over the roofs
OPENING_RADIUS_M = 48.0
SHALLOWEST = math.radians(16)  # ground seen at less of an angle is hard to read
MARGIN_M = 14.0
LOWEST_AERIAL_M = 28.0
STREET_HEIGHT_M = 5.5
STREET_PITCH = math.radians(-5)
STREET_SETBACK_M = 25.0  # from the middle of the piece
BUSTLE_M = 16.0  # agents this near a piece make it worth looking at
MOST_CANDIDATES = 200
INWARD = {"south": 1j, "west": 1, "east": -1, "north": -1j}  # best first: the moons are north


def looking_at(point: complex, distance: float, heading: float, pitch: float) -> Viewpoint:
    """From this many metres off a point on the ground. A negative pitch looks down."""
    eye = point - cmath.rect(distance * math.cos(pitch), heading)
    return Viewpoint(eye.real, eye.imag, -distance * math.sin(pitch), heading, pitch)


def overview(scenery: Scenery, aspect: float) -> Viewpoint:
    """The whole city, under the moons."""
    spots = _built_on(scenery)
    pitch = float(np.interp(abs(spots - spots.mean()).max(), *PITCH_BY_RADIUS))
    return _looking_over(spots, aspect, pitch)


def plan_view(scenery: Scenery, aspect: float) -> Viewpoint:
    """The whole city from straight above, with north at the top."""
    west, south, east, north = scenery.bounds
    half_height = max(north - south, (east - west) / aspect) / 2 + MARGIN_M
    centre, distance = (
        complex(west + east, south + north) / 2,
        half_height / math.tan(FIELD_OF_VIEW / 2),
    )
    return looking_at(centre, distance, math.pi / 2, -STEEPEST_PITCH)


def opening_view(scenery: Scenery, aspect: float) -> Viewpoint:
    """The middle of the city, from near enough to make out single agents."""
    spots = _built_on(scenery)
    from_centre = abs(spots - spots.mean())
    if from_centre.min() > OPENING_RADIUS_M / 2:  # the middle is open ground
        from_centre = abs(spots - spots[from_centre.argmin()])
    spots = spots[from_centre < OPENING_RADIUS_M]
    view = _looking_over(spots, aspect, AERIAL_PITCH)
    eye = complex(view.x, view.y)
    lowest = clear_height(scenery, eye, OPENING_RADIUS_M)
    return view if view.z >= lowest else _looking_over(spots, aspect, AERIAL_PITCH, lowest)


def clear_height(scenery: Scenery, point: complex, radius: float) -> float:
    """One from which a camera sees over all that stands this near a point."""
    near = abs(scenery.fixtures["x"] + 1j * scenery.fixtures["y"] - point) < radius
    paths = [scenery.meshes[mesh] for mesh in np.unique(scenery.fixtures["mesh"][near])]
    parts = (part for path in paths for part in read_glb(read_bytes(path, MOST_MESH_BYTES), path))
    return CLEARANCE_M + max((float(part.positions[:, 2].max()) for part in parts), default=0)


def _built_on(scenery: Scenery) -> NDArray[np.complex128]:
    spots: NDArray[np.complex128] = scenery.fixtures["x"] + 1j * scenery.fixtures["y"]
    return spots if len(spots) else np.zeros(1, complex)


def _looking_over(
    spots: NDArray[np.complex128], aspect: float, pitch: float, lowest: float = LOWEST_AERIAL_M
) -> Viewpoint:
    """From the south, as low as takes in all the spots, with the nearest at the bottom edge."""
    onward = np.exp(1j * AERIAL_HEADING)
    ahead, left = (spots / onward).real, (spots / onward).imag
    middle = (left.min() + left.max()) / 2
    beyond = ahead - ahead.min() + MARGIN_M  # the picture's bottom edge
    back = 1 / math.tan(FIELD_OF_VIEW / 2 - pitch)  # from that edge, for each metre of height
    depths = (abs(left - middle) + MARGIN_M) / (aspect * math.tan(FIELD_OF_VIEW / 2))
    fits_across = (depths - beyond * math.cos(pitch)) / (back * math.cos(pitch) - math.sin(pitch))
    fits_in_depth = beyond.max() / (1 / math.tan(SHALLOWEST) - back)
    height = float(max(fits_across.max(), fits_in_depth, lowest))
    eye = onward * complex(ahead.min() - MARGIN_M - back * height, middle)
    return Viewpoint(float(eye.real), float(eye.imag), height, AERIAL_HEADING, pitch)


def street_view(level: Level, snapshot: Snapshot) -> Viewpoint:
    return street_view_of(busiest_road(level, snapshot))


def busiest_road(level: Level, snapshot: Snapshot) -> Placement | None:
    """Of the pieces near the middle of the city, junctions first."""
    roads = [placement for placement in level.placements if placement.piece.arms]
    if not roads:
        return None
    centres = np.array([complex(*road.centre) for road in roads])
    agents = np.concatenate([as_array(snapshot.cars), as_array(snapshot.pedestrians)])
    spots = (agents["x"] + 1j * agents["y"])[agents["on_street"]]

    def appeal(road: int) -> tuple[bool, int]:
        return len(roads[road].piece.arms) > 2, int((abs(spots - centres[road]) < BUSTLE_M).sum())

    best = max(abs(centres - centres.mean()).argsort()[:MOST_CANDIDATES], key=appeal)
    return roads[int(best)]


def street_view_of(placement: Placement | None) -> Viewpoint:
    """Down the road into a piece, or from the front of a house."""
    if placement is None:
        return Viewpoint(0, -2 * STREET_SETBACK_M, STREET_HEIGHT_M, math.pi / 2, STREET_PITCH)
    arms = turned(placement.piece.arms or ("north",), placement.quarter_turns)
    inward = next(way for arm, way in INWARD.items() if arm in arms)
    eye = complex(*placement.centre) - inward * STREET_SETBACK_M
    return Viewpoint(
        float(eye.real), float(eye.imag), STREET_HEIGHT_M, float(np.angle(inward)), STREET_PITCH
    )
