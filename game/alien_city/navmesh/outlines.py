"""The polygons of a navmesh as Detour holds them, for drawing."""

import numpy as np

from alien_city.city.layout import Indices
from alien_city.city.lines import Vectors
from alien_city.navmesh.assembly import Navmesh
from alien_city.navmesh.tiles import MOST_CORNERS, from_recast


def outlines_of(navmesh: Navmesh) -> tuple[Vectors, Indices]:
    """A row of corners for each polygon, its last repeated to fill the row, and their labels."""
    outlines, labels = [np.zeros((0, MOST_CORNERS), complex)], [np.zeros(0, np.intp)]
    for batch, tiles in navmesh.live_tiles():
        is_ground = batch.labels >= 0  # the others are links
        polygons = batch.template["polygons"][0][is_ground]
        slots = np.minimum(np.arange(MOST_CORNERS), polygons["corner_count"][:, None] - 1)
        corners = np.take_along_axis(polygons["corners"], slots, axis=1)
        outlines.append(from_recast(tiles["corners"])[:, corners].reshape(-1, MOST_CORNERS))
        labels.append(np.tile(batch.labels[is_ground], len(tiles)))
    return np.concatenate(outlines), np.concatenate(labels)
