"""The ground that paths are found over."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.city.chords import chords_of
from alien_city.city.ground import FIRST_CROSSING
from alien_city.kernels.tables import NONE, as_array
from alien_city.navmesh.outlines import outlines_of
from alien_city.sim.run import Run
from alien_city.view.camera import Sight
from alien_city.view.marks import Fills, Lines, path_segments
from alien_city.view.overlays.overlay import (
    BLUE,
    GOLD,
    GREEN,
    PINK,
    VIOLET,
    Neighbourhood,
    Overlay,
    Showing,
)
from alien_city.view.sky import Sky

MOST_POLYGONS = 12_000
MOST_SEGMENTS = 20_000
# For road, sidewalk, crossing and lane:
OPACITIES = np.array([0.14, 0.4, 0.5, 0.6])
HEIGHTS_M = np.array([0.1, 0.1, 0.1, 0.14])
ARROW_HEAD_M = 1.3


class _Network(Overlay):
    """It is read once for a city, and drawn about the camera."""

    def __init__(self, sky: Sky) -> None:
        super().__init__(sky)
        self._scenery: object = None  # which tells one city from another
        self._near: Neighbourhood | None = None
        self._lines = self.adopt(Lines(sky))

    def read(self, run: Run) -> Showing | None:
        if run.blueprint.city.scenery is self._scenery:
            return None
        self._scenery = run.blueprint.city.scenery
        near, columns = self._survey(run)

        def show() -> None:
            self._near, self._columns = near, columns

        return show

    def cull(self, sight: Sight) -> None:
        if self._near and (rows := self._near.rows_if_changed(sight)) is not None:
            self._draw(*(column[rows] for column in self._columns))

    def _survey(self, run: Run) -> tuple[Neighbourhood, list[NDArray[Any]]]:
        raise NotImplementedError

    def _draw(self, *columns: NDArray[Any]) -> None:
        raise NotImplementedError


class Navmeshes(_Network):
    title = "Navmesh"
    description = "The polygons that Detour finds paths over, for pedestrians and for cars."
    legend = (("road, for drunks", VIOLET), ("sidewalk", BLUE), ("crossing", GOLD), ("lane", GREEN))

    def __init__(self, sky: Sky) -> None:
        super().__init__(sky)
        self._fills = self.adopt(Fills(sky))

    def _survey(self, run: Run) -> tuple[Neighbourhood, list[NDArray[Any]]]:
        walks, labels = outlines_of(run.world.walkways._navmesh)
        lanes, _ = outlines_of(run.world.roadways._navmesh)
        polygons = np.concatenate([walks, lanes])
        kinds = np.append(labels.clip(max=FIRST_CROSSING), np.full(len(lanes), FIRST_CROSSING + 1))
        return Neighbourhood(polygons[:, 0], MOST_POLYGONS), [polygons, kinds]

    def _draw(self, *columns: NDArray[Any]) -> None:
        polygons, kinds = columns
        colours = np.array([colour for _, colour in self.legend])
        self._fills.show(polygons, np.column_stack([colours, OPACITIES])[kinds], HEIGHTS_M[kinds])
        starts, ends = path_segments(polygons, closed=True)
        is_edge = starts != ends
        kinds = kinds.repeat(polygons.shape[1])[is_edge]
        edges = np.column_stack([colours, 0.4 + OPACITIES])[kinds]
        self._lines.show(starts[is_edge], ends[is_edge], edges, HEIGHTS_M[kinds], width_px=1.2)


class Links(_Network):
    title = "One-way links"
    description = "Lanes, and the links by which cars get from one to the next."
    legend = (("lane", BLUE), ("link", GOLD), ("to or from a garage", PINK))

    def _survey(self, run: Run) -> tuple[Neighbourhood, list[NDArray[Any]]]:
        streets = run.world.streets
        starts, ends, lanes = chords_of(streets)
        turns = as_array(streets.turns)[streets.turns["length"] > 0]
        turns = turns[np.argsort(turns["first_segment"])]
        rows = np.flatnonzero(lanes == NONE)
        own = turns[np.searchsorted(turns["first_segment"], rows, "right") - 1]
        kinds = np.where(streets.lanes["district"][lanes] == NONE, 2, 0)
        kinds[rows] = 1 + (own["enters_driveway"] | own["leaves_driveway"])
        is_last = np.roll(streets.segments["starts_at"] == 0, -1)
        has_head = np.where(lanes == NONE, is_last, abs(ends - starts) > 4 * ARROW_HEAD_M)
        return Neighbourhood(starts, MOST_SEGMENTS), [starts, ends, kinds, has_head]

    def _draw(self, *columns: NDArray[Any]) -> None:
        starts, ends, kinds, has_head = columns
        colours = np.array([colour for _, colour in self.legend])[kinds]
        heads = ARROW_HEAD_M * has_head
        self._lines.show(starts, ends, colours, 0.25, width_px=1.4, width_m=0.12, head_m=heads)
