"""Where the camera of a picture or a clip stands at each moment."""

import math
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from alien_city.errors import InputError
from alien_city.level.level import Level, Placement
from alien_city.level.prefabs import PIECE_SIZE_M
from alien_city.level.spawn_points import find_placement
from alien_city.near_miss import quoted, suggest
from alien_city.sim.snapshot import Snapshot
from alien_city.simulation import Place, Simulation
from alien_city.view.camera import STEEPEST_PITCH, Viewpoint
from alien_city.view.following import LAG_S, Following, figures_of
from alien_city.view.views import (
    busiest_road,
    clear_height,
    looking_at,
    overview,
    plan_view,
    street_view_of,
)

CAMERAS = ("overview", "orbit", "above", "street", "chase", "driver")
ORBIT_RADIUS_M, ORBIT_HEADING = 55.0, math.radians(60)
ORBIT_RAISED = math.radians(16)  # it looks over its place, to take in what lies beyond
ORBIT_RADIANS_S = 0.12
ABOVE_M = 70.0


@dataclass(frozen=True)
class Shot:
    """A camera, and the cell or the agent that it is on. With neither, it finds a busy one."""

    camera: str = "overview"
    place: Place | None = None
    car: int | None = None
    pedestrian: int | None = None
    viewpoint: Viewpoint | None = None  # in place of the overview's own

    def __post_init__(self) -> None:
        if self.camera not in CAMERAS:
            raise InputError(
                f"There is no camera {quoted(self.camera)}. {suggest(self.camera, CAMERAS)}"
            )
        if self.car is not None and self.pedestrian is not None:
            raise InputError("A camera follows a car or a pedestrian, not both.")
        if self.agent and self.camera not in LAG_S:
            raise InputError(f"To follow a {self.agent[0]}, choose the camera chase or driver.")
        if self.place is not None and self.camera in (*LAG_S, "overview"):
            raise InputError("To look at a place, choose the camera orbit, above or street.")

    @property
    def agent(self) -> tuple[str, int] | None:
        if self.car is not None:
            return "car", self.car
        return None if self.pedestrian is None else ("pedestrian", self.pedestrian)

    def piece_in(self, level: Level) -> Placement | None:
        return None if self.place is None else find_placement(level, self.place)


class Director:
    def __init__(self, shot: Shot, sim: Simulation, snapshot: Snapshot, aspect: float) -> None:
        self._shot, self._level, self._seconds = shot, sim.level, 0.0
        self._following: Following | None = None
        if shot.agent:
            kind, row = shot.agent
            count = len(figures_of(snapshot, kind))
            if not isinstance(row, Integral) or not 0 <= int(row) < count:
                raise InputError(
                    f"There is no {kind} {row!r}: the city has {count}, counted from 0."
                )
            if not figures_of(snapshot, kind)["on_street"][row]:
                raise InputError(
                    f"{kind.title()} {row} is indoors at {snapshot.time:,g} s. "
                    "Choose another, or another time."
                )
            self._following = Following(sim.level, shot.camera, kind, row)
        if shot.camera == "overview":
            self._viewpoint = shot.viewpoint or overview(sim.scenery, aspect)
            return
        if shot.camera == "above" and shot.place is None:
            self._viewpoint = plan_view(sim.scenery, aspect)
            return
        piece = shot.piece_in(sim.level) or busiest_road(sim.level, snapshot)
        self._centre = complex(*piece.centre) if piece else 0j
        self._viewpoint = street_view_of(piece)
        if shot.camera == "orbit":
            self._orbit_z = clear_height(sim.scenery, self._centre, ORBIT_RADIUS_M + PIECE_SIZE_M)
        if shot.camera == "above":
            self._viewpoint = looking_at(self._centre, ABOVE_M, math.pi / 2, -STEEPEST_PITCH)

    def viewpoint(self, snapshot: Snapshot, blend: float = 1, seconds: float = 0) -> Viewpoint:
        """For a frame that comes this many seconds after the last."""
        self._seconds += seconds
        if self._shot.camera == "orbit":
            heading = ORBIT_HEADING + ORBIT_RADIANS_S * self._seconds
            z = self._orbit_z
            distance, pitch = math.hypot(ORBIT_RADIUS_M, z), -math.atan2(z, ORBIT_RADIUS_M)
            return looking_at(self._centre, distance, heading, pitch).turned(0, ORBIT_RAISED)
        if self._shot.camera in LAG_S:
            if not self._shot.agent and not self._is_out(snapshot):
                self._following = self._someone(snapshot)
            if self._following and self._is_out(snapshot):  # or else it waits where it is
                self._viewpoint = self._following.viewpoint(snapshot, blend, seconds)
        return self._viewpoint

    def _is_out(self, snapshot: Snapshot) -> bool:
        it = self._following
        return it is not None and bool(figures_of(snapshot, it.kind)["on_street"][it.row])

    def _someone(self, snapshot: Snapshot) -> Following | None:
        """A car that is well under way near the busiest spot, or else any agent that is out."""
        for kind in ("car", "pedestrian"):
            figures = figures_of(snapshot, kind)
            if len(out := np.flatnonzero(figures["on_street"])):
                them = figures[out]
                away = abs(them["x"] + 1j * them["y"] - self._centre)
                best = np.lexsort([away, them["speed"] < 1, them["travelled"] < 20])[0]
                return Following(self._level, self._shot.camera, kind, int(out[best]))
        return None
