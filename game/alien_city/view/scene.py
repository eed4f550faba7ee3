"""A city and its agents under a sky."""

import panda3d.core as p3d

from alien_city.city.scenery import Scenery
from alien_city.level.level import Level
from alien_city.sim.snapshot import Snapshot
from alien_city.view.agents import AgentDrawing
from alien_city.view.camera import Sight, Viewpoint
from alien_city.view.following import pose_of
from alien_city.view.picking import Picked, pick
from alien_city.view.sky import Drawing, Sky
from alien_city.view.town import Town

__all__ = ["Scene", "Sky"]

CLOCK_PERIOD_S = 3600.0  # the shaders' clock starts again, to stay precise in 32 bits


class Scene(Drawing):
    def __init__(self, sky: Sky, level: Level, scenery: Scenery) -> None:
        self._town = Town(sky, scenery)
        super().__init__(sky)
        self.bounds, self._level = scenery.bounds, level
        self._blinks_per_s = level.settings.blink_speed / 2  # a swing to red, and one back
        self._time_step = level.settings.time_step
        self._moment = p3d.PTA_LVecBase4f.empty_array(1)
        self._snapshot: Snapshot | None = None
        self._blend = 1.0
        for layer, town in zip(self.layers, self._town.layers, strict=True):
            layer.set_shader_input("moment", self._moment)
            town.reparent_to(layer)  # to be hidden with the scene
        try:
            self._cars = AgentDrawing(sky, self.layers, "place_car", level.cars, level.meshes)
            self._pedestrians = AgentDrawing(
                sky, self.layers, "place_walker", [level.pedestrian], level.meshes
            )
        except BaseException:  # such as a mesh that cannot be read
            self.close()
            raise

    def show(self, snapshot: Snapshot, viewpoint: Viewpoint, blend: float = 1) -> None:
        """Set up the next frame, `blend` of the way through the step that led to the snapshot."""
        time = snapshot.time - (1 - blend) * self._time_step
        self._moment[0] = p3d.LVecBase4f(
            blend, time % CLOCK_PERIOD_S, self._blinks_per_s, self._time_step
        )
        is_new = snapshot is not self._snapshot
        self._snapshot, self._blend = snapshot, blend
        if is_new:
            self._cars.upload(snapshot.cars)
            self._pedestrians.upload(snapshot.pedestrians)
            self._culled_for = None
        self.sky.look_from(viewpoint)
        if is_new:
            self._town.light(snapshot.lamps_on)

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

    def close(self) -> None:
        self._town.close()
        super().close()
