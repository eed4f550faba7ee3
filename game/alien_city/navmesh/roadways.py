"""The cars' navmesh: each lane is an island, and one-way links join the islands."""

from typing import Any

import numpy as np

from alien_city.city.ground import Ground
from alien_city.city.layout import Indices, starts_of
from alien_city.errors import InputError
from alien_city.kernels.bundle import Bundle
from alien_city.kernels.tables import NONE, Table, new_table
from alien_city.navmesh.assembly import Navmesh, assemble
from alien_city.navmesh.detour import AREAS, Detour
from alien_city.navmesh.tiles import NO_LINK, from_recast

# Detour has a cost for each area, and none for a polygon. The areas below these are the lanes'.
# A link that bends has an area for its length, so that a left turn can cost the same as a right.
STRAIGHT_ON_AREA = AREAS - 8
BEND_LENGTHS_M = (4.0, 8.0, 11.0, 13.5, 16.0, 20.0, 25.0)
_LINK = -1  # the label of a link's polygon
_STRAIGHT_M = 0.5


class LaneIsland:
    first: int  # its polygons, in Roadways.lane_polygons
    count: int


class Roadways(Bundle):
    detour: Detour
    turn_of_polygon: Table[int]  # NONE for a lane's polygon
    islands: Table[LaneIsland]  # of each lane
    lane_polygons: Table[int]
    _navmesh: Navmesh


def bake_roadways(ground: Ground, lane_count: int) -> Roadways:
    navmesh = assemble(ground, _mark)
    _check_links(ground, navmesh)
    lanes, turns = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
    for batch, tiles in navmesh.live_tiles():
        is_link = batch.labels == _LINK
        lanes.append(np.where(is_link, NONE, ground.meaning[batch.tiles][:, batch.labels]).ravel())
        links = batch.template["connections"][0]
        turn = np.full((len(tiles), len(batch.labels)), NONE)
        turn[:, links["polygon"]] = ground.first_link[batch.tiles, None] + links["user"]
        turns.append(turn.ravel())
        # A search that runs out of nodes gives a partial path, which could lead into a trap.
        tiles["polygons"]["flags"][np.isin(turn, ground.barred)] = 0
        start, end = from_recast(links["ends"]).T
        bends = np.minimum(abs((end - start).real), abs((end - start).imag)) > _STRAIGHT_M
        nearest = abs(abs(end - start)[bends, None] - BEND_LENGTHS_M).argmin(axis=1)
        tiles["polygons"]["area_and_type"][:, links["polygon"][bends]] += 1 + nearest.astype("u1")
    lane = np.concatenate(lanes)
    polygons = np.flatnonzero(lane != NONE)
    counts = np.bincount(lane[polygons], minlength=lane_count)
    roadways = Roadways(
        detour=navmesh.detour,
        turn_of_polygon=np.concatenate(turns).astype("i4"),
        islands=new_table(LaneIsland, lane_count, first=starts_of(counts), count=counts),
        lane_polygons=polygons[np.argsort(lane[polygons], kind="stable")].astype("i4"),
    )
    roadways._navmesh = navmesh
    return roadways


def _check_links(ground: Ground, navmesh: Navmesh) -> None:
    """Detour says nothing of a link that it could not tie to a lane at both ends."""
    tied = {
        (ground.design[batch.tiles[0]], link["user"])
        for batch, tiles in navmesh.live_tiles()
        for link in tiles[0]["connections"]
        if (first := tiles[0]["polygons"]["first_link"][link["polygon"]]) != NO_LINK
        and tiles[0]["links"]["next"][first] != NO_LINK
    }
    for number, design in enumerate(ground.designs):
        for link in range(len(design.links)):
            if (number, link) not in tied:
                raise InputError(
                    f"link {link + 1} of the piece '{design.name}' is off the navmesh: a lane at "
                    "one of its ends is too short to bake. Make each lane 0.5 m long or more."
                )


def _mark(labels: Indices) -> tuple[Any, Any]:
    return 1, np.where(labels == _LINK, STRAIGHT_ON_AREA, 0)
