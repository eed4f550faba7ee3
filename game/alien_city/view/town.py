"""A city with nobody in it: the land, the pieces, and their signs and lamps."""

import numpy as np
from numpy.typing import NDArray

from alien_city.city.scenery import Scenery
from alien_city.view.camera import Bounds, Sight
from alien_city.view.doors import DoorDrawing
from alien_city.view.fixtures import FixtureDrawing, LampDrawing
from alien_city.view.land import Land
from alien_city.view.sky import Drawing, Sky


class Town(Drawing):
    def __init__(self, sky: Sky, scenery: Scenery, is_cleared: bool = False) -> None:
        """In a cleared town, no wild plants grow within the bounds."""
        super().__init__(sky)
        self._is_cleared = is_cleared
        self._fixtures = FixtureDrawing(sky, self.layers, sky.quality.detail_m)
        self._lamps = LampDrawing(sky, self.layers)
        self.doors = DoorDrawing(sky, self.layers)
        self._land: Land | None = None
        try:
            self.replace(scenery)
        except BaseException:  # such as a mesh that cannot be read
            self.close()
            raise

    @property
    def bounds(self) -> Bounds:
        return self.scenery.bounds

    def replace(self, scenery: Scenery) -> None:
        """Show other scenery, with its lamps dark. The meshes are kept, so this is quick."""
        self._fixtures.replace(scenery.meshes, scenery.fixtures)
        self._lamps.replace(scenery)
        self.doors.replace(scenery.meshes, scenery.fixtures, self._fixtures.chunks)
        self.scenery = scenery
        self._lamps_on = np.zeros(len(scenery.lamps), bool)
        if self._land is None or self._land.bounds != scenery.bounds:
            if self._land is not None:
                self._land.close()
            self._land = self.adopt(Land(self.sky, scenery.bounds))
        if not self._is_cleared:
            self._land.build_on(scenery.fixtures)
        self.catch_up(has_changed=True)

    def light(self, lamps_on: NDArray[np.bool_]) -> None:
        """With a row for each of the scenery's lamps."""
        self._lamps_on = lamps_on
        self._lamps.show(lamps_on)

    def cull(self, sight: Sight) -> None:
        self._fixtures.cull(sight)
        self.doors.cull(self._fixtures.is_in_detail)
        self._lamps.cull(sight)
        self._lamps.show(self._lamps_on)
