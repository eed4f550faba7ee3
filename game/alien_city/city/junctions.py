"""Every junction, with lights or without, and the streets that lead to it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from alien_city.city.layout import Indices, Layout
from alien_city.city.lines import Vectors
from alien_city.city.streets import Network
from alien_city.kernels.tables import NONE

FEWEST_ARMS = 3
SIDES = np.array(["east", "north", "west", "south"])  # by quarter turns


@dataclass(frozen=True)
class Junctions:
    """An *approach* is a street's way to a junction, all the way from the junction before."""

    names: NDArray[np.str_]
    centres: Vectors
    controls: NDArray[np.str_]  # as its piece has it: give_way, stop or lights
    # For each approach, in order of junction:
    junction: Indices
    side: NDArray[np.str_]  # that its cars come from
    lane: Indices  # its last, as crosswalks cut it into several
    approach_of_lane: Indices  # for each lane, or NONE
    approach_left_by: Indices  # for each turn into a junction. NONE for other turns.
    is_along_street: NDArray[np.bool_]  # for each turn: over a crosswalk, or a ring's seam


def find_junctions(layout: Layout, network: Network) -> Junctions:
    turns, lanes = network.streets.turns, network.lanes
    is_junction = np.array([len(shape.piece.arms) >= FEWEST_ARMS for shape in layout.shapes], bool)
    is_junction = is_junction[layout.shape]
    source, owner = turns["source"], network.links.owner
    is_within = np.zeros(len(turns), bool)
    is_within[: len(owner)] = is_junction[owner]

    # A lane of one stretch lies inside its piece, as on a roundabout's ring.
    comes_from_afar = np.bincount(lanes.lane, minlength=len(lanes.last_stretch)) > 1
    entries = np.flatnonzero(is_within & comes_from_afar[source])
    lane = np.unique(source[entries])
    stretch = lanes.last_stretch[lane]
    placement = lanes.stretches.owner[stretch]
    edge = layout.direction[placement] * lanes.stretches.rows["start"][stretch]
    quarter = np.round(np.angle(edge) / (np.pi / 2)).astype(np.intp) % 4
    order = np.lexsort(((1 - quarter) % 4, placement))  # clockwise from north

    approach_of_lane = np.full(len(lanes.last_stretch), NONE)
    approach_of_lane[lane[order]] = np.arange(len(lane))
    approach_left_by = np.full(len(turns), NONE)
    approach_left_by[entries] = approach_of_lane[source[entries]]
    is_driveway = turns["enters_driveway"] | turns["leaves_driveway"] | (source == NONE)
    is_along_street = ~is_within & ~is_driveway
    onward = np.arange(len(approach_of_lane))
    onward[source[is_along_street]] = turns["target"][is_along_street]
    for _ in range(len(onward).bit_length()):  # each round doubles the lanes passed
        onward = onward[onward]

    chosen = np.flatnonzero(is_junction)
    placements = [layout.placements[index] for index in chosen]
    return Junctions(
        names=np.array([each.name for each in placements], str),
        centres=layout.centre[chosen],
        controls=np.array([each.piece.control.rule for each in placements], str),
        junction=np.searchsorted(chosen, placement[order]),
        side=SIDES[quarter[order]],
        lane=lane[order],
        approach_of_lane=approach_of_lane[onward],
        approach_left_by=approach_left_by,
        is_along_street=is_along_street,
    )
