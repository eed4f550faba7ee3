"""Assembles lanes, turns and controls into the tables that the simulation reads."""

from dataclasses import dataclass

import numpy as np

from alien_city.city.connectivity import districts
from alien_city.city.controls import Controls, CrossingLine, find_controls
from alien_city.city.lanes import JoinedLanes, join_lanes
from alien_city.city.layout import Copies, Indices, Layout, starts_of
from alien_city.city.shapes import Rows
from alien_city.city.tables import Crossing, Garage, Lane, Streets, Turn
from alien_city.city.turns import Turns, tie_turns
from alien_city.kernels.tables import NONE, as_array, new_table

SPARE_ROOM_M = 1.0  # a lane holds a car only if it is this much longer
BEND_ALLOWANCE_M_PER_RADIAN = 0.8  # inner corners meet first, so a queue in a bend is longer


@dataclass(frozen=True)
class Network:
    """The streets, and which placement each of their parts came from."""

    streets: Streets
    lanes: JoinedLanes
    links: Copies
    crossings: Copies
    controls: Controls
    garage_owner: Indices


def build_network(layout: Layout) -> Network:
    joined = join_lanes(layout)
    crossings = layout.copy(
        lambda shape: [
            tuple(complex(*end) for end in crossing.line) for crossing in shape.piece.crossings
        ],
        CrossingLine,
    )
    linked = tie_turns(layout, joined, crossings.first)
    garage_owner, garages, turns = _garages_and_turns(joined, linked)
    lanes, exits = _lanes_and_exits(layout, joined, turns)
    controls = find_controls(layout, joined, linked, crossings, lanes["is_short"])

    segments = np.concatenate([joined.segments.rows, linked.segments])
    lane_ends = np.append(joined.segments.first[1:], len(joined.segments.rows)) - 1
    segments["solid"][lane_ends[controls.ruled_lanes]] = np.arange(len(controls.solids))
    turns["first_segment"] += len(joined.segments.rows)
    turns["crosses_oncoming"][: len(linked.rows)] = controls.crosses_oncoming
    turns["joined_segment"] = _segments_at(joined, turns["target"], turns["joins_at"])

    overlap_counts = np.bincount(linked.crossings["crossing"], minlength=len(crossings.rows))
    streets = Streets(
        segments=segments,
        lanes=lanes,
        turns=turns,
        exits=exits,
        conflicts=linked.conflicts,
        crossings=new_table(
            Crossing,
            len(crossings.rows),
            first_overlap=starts_of(overlap_counts),
            overlap_count=overlap_counts,
            group=controls.crossing_groups,
        ),
        crossings_of_turns=linked.crossings,
        turns_of_crossings=linked.crossings[
            np.argsort(linked.crossings["crossing"], kind="stable")
        ],
        solids=controls.solids,
        garages=garages,
        junctions=controls.junctions,
        approaches=controls.approaches,
        lit_pieces=controls.lit_pieces,
    )
    return Network(streets, joined, linked.links, crossings, controls, garage_owner)


def _garages_and_turns(joined: JoinedLanes, linked: Turns) -> tuple[Indices, Rows, Rows]:
    """Adds turns of no length: out of each garage door, and from the end of a ring to its start."""
    turns, owner = linked.rows, linked.links.owner
    ways_in, ways_out = (
        np.flatnonzero(turns[way]) for way in ("enters_driveway", "leaves_driveway")
    )
    garage_owner, way_in, way_out = np.intersect1d(
        owner[ways_in], owner[ways_out], return_indices=True
    )
    way_in, way_out = ways_in[way_in], ways_out[way_out]
    doors = new_table(Turn, len(way_out), source=NONE, target=turns["source"][way_out])
    rings = np.flatnonzero(joined.is_ring)
    seams = new_table(Turn, len(rings), source=rings, target=rings, leaves_at=joined.lengths[rings])
    door = len(turns) + np.arange(len(way_out))
    garages = new_table(Garage, len(door), door=door, way_out=way_out, way_in=way_in)
    return (
        garage_owner,
        as_array(garages),
        np.concatenate([turns, as_array(doors), as_array(seams)]),
    )


def _lanes_and_exits(layout: Layout, joined: JoinedLanes, turns: Rows) -> tuple[Rows, Rows]:
    count = len(joined.last_stretch)
    source, target = turns["source"], turns["target"]
    at_lane_end = (source != NONE) & ~turns["enters_driveway"]
    exits = np.flatnonzero(at_lane_end)[np.argsort(source[at_lane_end], kind="stable")]
    exit_counts = np.bincount(source[exits], minlength=count)

    ends_in_garage = np.isin(np.arange(count), target[turns["enters_driveway"]])
    is_driveway = ends_in_garage | np.isin(np.arange(count), source[turns["leaves_driveway"]])
    on_street = at_lane_end & ~turns["leaves_driveway"]
    district = districts(count, source[on_street], target[on_street])
    district[~is_driveway] = np.unique(district[~is_driveway], return_inverse=True)[1]
    segments = joined.segments
    bends = np.bincount(segments.owner, abs(segments.rows["curvature"]) * segments.rows["length"])
    lanes = new_table(
        Lane,
        count,
        length=joined.lengths,
        bend_allowance=bends * BEND_ALLOWANCE_M_PER_RADIAN,
        first_segment=segments.first,
        first_exit=starts_of(exit_counts),
        exit_count=exit_counts,
        district=np.where(is_driveway, NONE, district),
        is_short=~is_driveway & (joined.lengths < layout.vehicle.length + SPARE_ROOM_M),
        ends_in_garage=ends_in_garage,
    )
    return as_array(lanes), exits.astype(np.int32)


def _segments_at(joined: JoinedLanes, lane: Indices, along: Rows) -> Indices:
    # Complex numbers sort by their real part, and then by their imaginary part.
    places = joined.segments.owner + 1j * joined.segments.rows["starts_at"]
    return np.searchsorted(places, lane + 1j * along, "right") - 1
