"""A city and its agents under a sky."""

import math

import numpy as np
import panda3d.core as p3d

from alien_city.city.scenery import Scenery
from alien_city.level.level import Level
from alien_city.sim.snapshot import Snapshot
from alien_city.view.agents import AgentDrawing
from alien_city.view.camera import Sight, Viewpoint
from alien_city.view.doors import MOVES_WITHIN_M
from alien_city.view.following import pose_of
from alien_city.view.picking import Picked, pick
from alien_city.view.shapes import Shapes
from alien_city.view.sky import Drawing, Sky
from alien_city.view.town import Town

CLOCK_PERIOD_S = 3600.0  # the shaders' clock starts again, to stay precise in 32 bits
SPARKS, SMOKE = {"sparks": "place_spark"}, {"smoke": "place_smoke"}


class Scene(Drawing):
    def __init__(self, sky: Sky, level: Level, scenery: Scenery) -> None:
        super().__init__(sky)
        self.hour: float | None = None  # in place of the simulation's
        self.bounds, self._level = scenery.bounds, level
        self._moment = p3d.PTA_LVecBase3f.empty_array(1)
        self._snapshot: Snapshot | None = None
        self._blend, self._time = 1.0, -math.inf
        for layer in self.layers:
            layer.set_shader_input("moment", self._moment)
        try:
            self._town = self.adopt(Town(sky, scenery))
            self._barriers = self.adopt(Shapes(sky, "barrier"))
            self._cars = AgentDrawing(
                sky, self.layers, "place_car", level.cars, level.meshes, SPARKS | SMOKE
            )
            self._pedestrians = AgentDrawing(
                sky, self.layers, "place_walker", [level.pedestrian], level.meshes, SPARKS
            )
        except BaseException:  # such as a mesh that cannot be read
            self.close()
            raise

    def show(self, snapshot: Snapshot, viewpoint: Viewpoint, blend: float = 1) -> None:
        """Set up the next frame, `blend` of the way through the step that led to the snapshot."""
        settings = snapshot.settings
        time = snapshot.time - (1 - blend) * settings.time_step
        self.sky.hour = settings.hour_at(time) if self.hour is None else self.hour
        blinks_per_s = settings.blink_speed / 2  # a swing to red, and one back
        self._moment[0] = p3d.LVecBase3f(blend, time % CLOCK_PERIOD_S, blinks_per_s)
        is_new = snapshot is not self._snapshot
        if self._snapshot is None or snapshot.barriers != self._snapshot.barriers:
            points, directions = np.array(snapshot.barriers, complex).reshape(-1, 2).T
            self._barriers.show(points, heading=np.angle(directions))
        self._snapshot, self._blend = snapshot, blend
        if is_new:
            self._cars.upload(snapshot.cars)
            self._pedestrians.upload(snapshot.pedestrians)
            self._culled_for = None
        self.sky.look_from(viewpoint, is_busy=is_new)
        if is_new:
            self._town.light(snapshot.lamps_on)
            self._town.doors.expect(*self._cars.within(MOVES_WITHIN_M), self.sky.sight)
        self._town.doors.roll(time - self._time)
        self._time = time

    def forget_motion(self) -> None:
        """The next frame owes nothing to the last: its doors are where its cars want them."""
        self._time = -math.inf

    def cull(self, sight: Sight) -> None:
        if self._snapshot is not None:
            self._cars.cull(sight)
            self._pedestrians.cull(sight)

    def pick(self, x_px: float, y_px: float) -> Picked | None:
        """The agent or the signal lamp that a pixel shows, or that is very near it."""
        if self._snapshot is None:
            return None
        lamps, sight = self._town.scenery.lamps, self.sky.sight
        return pick(sight, (x_px, y_px), self._level, self._snapshot, self._blend, lamps)

    def where(self, kind: str, row: int) -> tuple[complex, float]:
        """The position and heading of a "car" or a "pedestrian", as it is now drawn."""
        assert self._snapshot is not None, "nothing has been shown yet"
        return pose_of(self._snapshot, kind, row, self._blend)
