"""The garages, doors and parks: which can reach each other, and how much each is wanted."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from alien_city.city.layout import Indices, starts_of
from alien_city.city.lines import Vectors
from alien_city.city.tables import Streets
from alien_city.city.traps import looped_districts
from alien_city.city.ways import Ways
from alien_city.kernels.tables import NONE, Table, new_table
from alien_city.level.problems import ProblemError
from alien_city.navmesh.walkways import Walkways, sidewalk_under
from alien_city.settings import EVERYWHERE
from alien_city.sim.agents import Stop
from alien_city.sim.world import Choice, Demand, Outlook

Wanted = str | tuple[str, ...]  # a setting of spawn points


@dataclass(frozen=True)
class Stops:
    rows: Table[Stop]
    names: list[str]  # of each row's cell
    alone: list[str]  # of those that have no row, as no other can be reached from them

    def weights(self, wanted: Wanted, by_name: Mapping[str, float]) -> NDArray[np.float64]:
        """0 for a stop that is no spawn point."""
        weights = np.array([by_name.get(name, 1.0) for name in self.names], float)
        return weights if wanted == EVERYWHERE else weights * np.isin(self.names, wanted)


def garage_lanes(streets: Streets) -> tuple[Indices, Indices]:
    """For each of the streets' garages, the lane that leads to it and the one that it leads to."""
    turns, garages = streets.turns, streets.garages
    return turns["source"][garages["way_in"]], turns["target"][garages["way_out"]]


def find_garages(city: Ways) -> Stops:
    streets = city.streets
    lane_in, lane_out = garage_lanes(streets)
    district = streets.lanes["district"]
    loops = looped_districts(streets)
    is_usable = (district[lane_in] == district[lane_out]) & np.isin(district[lane_in], loops)
    group = np.where(is_usable, district[lane_in], NONE)
    doors = streets.segments["start"][streets.turns["joined_segment"][streets.garages["door"]]]
    return _grouped(np.arange(len(group)), doors, group, city.garage_names)


def find_places(city: Ways, walkways: Walkways) -> Stops:
    polygons = sidewalk_under(walkways, city.places)
    if (polygons == NONE).any():
        raise ProblemError(
            city.cells[city.place_names[np.argmin(polygons)]],
            "one of its prefab's places is not on a sidewalk. Move it at least 0.5 m inside one.",
        )
    island = walkways.polygons["island"][polygons]
    return _grouped(polygons, city.places, island, city.place_names)


def _grouped(sites: Indices, points: Vectors, group: Indices, names: list[str]) -> Stops:
    _, number, sizes = np.unique(group, return_inverse=True, return_counts=True)
    has_peers = (sizes[number] > 1) & (group != NONE)
    kept = np.flatnonzero(has_peers)[np.argsort(group[has_peers], kind="stable")]
    sizes = np.unique(group[kept], return_counts=True)[1]
    rows = new_table(
        Stop,
        len(kept),
        position=points[kept],
        site=sites[kept],
        first_peer=np.repeat(starts_of(sizes), sizes),
    )
    alone = np.flatnonzero(~has_peers)
    return Stops(rows, [names[index] for index in kept], [names[index] for index in alone])


def demand_of(group: Indices, weights: NDArray[np.float64]) -> Demand:
    """Agents go between stops of one group. Nobody goes to or from a stop of group NONE."""
    outlooks, choices = new_table(Outlook, len(group)), new_table(Choice, len(group))
    first = 0
    order = np.argsort(group, kind="stable")[np.count_nonzero(group == NONE) :]
    for peers in np.split(order, np.flatnonzero(np.diff(group[order])) + 1):
        wanted, so_far = peers[weights[peers] > 0], np.cumsum(weights[peers])
        span = slice(first, first + len(wanted))
        choices["stop"][span], choices["weight_so_far"][span] = wanted, so_far[weights[peers] > 0]
        outlooks["first_choice"][peers], outlooks["choice_count"][peers] = first, len(wanted)
        outlooks["weight"][peers] = weights[peers]
        outlooks["weight_before"][peers] = np.append(0, so_far[:-1])[: len(peers)]
        outlooks["others_weight"][peers] = so_far[-1:] - weights[peers]
        first += len(wanted)
    return Demand(outlooks=outlooks, choices=choices)


def homes_in(demand: Demand) -> Indices:
    """The stops that agents start from."""
    return np.flatnonzero((demand.outlooks["weight"] > 0) & (demand.outlooks["others_weight"] > 0))


def cut_off(stops: Stops, wanted: Wanted) -> list[str]:
    """The spawn points from which no other can be reached."""
    outlooks = demand_of(stops.rows["first_peer"], stops.weights(wanted, {})).outlooks
    lonely = np.flatnonzero((outlooks["weight"] > 0) & (outlooks["others_weight"] == 0))
    alone = [name for name in stops.alone if wanted == EVERYWHERE or name in wanted]
    return list(dict.fromkeys([*alone, *(stops.names[row] for row in lonely)]))
