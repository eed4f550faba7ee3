"""Streets from which a car could not come back. One-way streets and banned turns make them."""

import numpy as np

from alien_city.city.layout import Indices, Layout
from alien_city.city.streets import Network
from alien_city.city.tables import Streets
from alien_city.kernels.tables import NONE, as_array
from alien_city.level.problems import Problem
from alien_city.level.sides import Cell

STUB_M = 1.0  # a lane's end that reaches into a junction's cell does not mark that cell


def turns_of_no_return(streets: Streets) -> Indices:
    source, target = streets.turns["source"], streets.turns["target"]
    before, after = (streets.lanes["district"][lanes] for lanes in (source, target))
    return np.flatnonzero((source != NONE) & (before != NONE) & (after != NONE) & (before != after))


def looped_districts(streets: Streets) -> Indices:
    """A district of one lane is a loop only if a turn leads from that lane back to it."""
    source, target = streets.turns["source"], streets.turns["target"]
    district = streets.lanes["district"]
    return np.unique(district[source[(source != NONE) & (district[source] == district[target])]])


def find_traps(layout: Layout, network: Network) -> list[Problem]:
    streets = network.streets
    district = streets.lanes["district"]
    barred = as_array(streets.turns)[turns_of_no_return(streets)]
    is_on_loop = np.isin(district, looped_districts(streets))
    traps = np.unique(barred["target"][is_on_loop[barred["source"]]])
    is_unreached = (district != NONE) & ~is_on_loop
    is_unreached[barred["target"]] = False
    found = [
        Problem(
            f"the street at {list(cells[0])} traps cars: one-way streets leave no way back, so "
            "none drives in. Turn an arrow round, or add a street that leads back.",
            cells,
        )
        for cells in _cells_of(traps, layout, network)
    ]
    found += [
        Problem(
            f"no car can get into a lane of the street at {list(cells[0])}, as no turn leads "
            "there. Turn an arrow round, or add a street that does.",
            cells,
        )
        for cells in _cells_of(np.flatnonzero(is_unreached), layout, network)
    ]
    return list(dict.fromkeys(found))


def _cells_of(lanes: Indices, layout: Layout, network: Network) -> list[tuple[Cell, ...]]:
    """The cells of each lane, in the order in which it is driven."""
    joined = network.lanes
    stretches = np.flatnonzero(np.isin(joined.lane, lanes))
    by_lane: dict[int, list[tuple[Cell, bool]]] = {}
    for stretch in stretches[np.argsort(joined.starts_at[stretches], kind="stable")]:
        road = layout.placements[joined.stretches.owner[stretch]]
        is_stub = joined.stretches.rows["length"][stretch] < STUB_M
        by_lane.setdefault(joined.lane[stretch], []).append(((road.column, road.row), is_stub))
    return [
        tuple(dict.fromkeys([cell for cell, is_stub in way if not is_stub] or [way[-1][0]]))
        for way in by_lane.values()
    ]
