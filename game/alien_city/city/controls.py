"""Stop signs and lights: which lanes and crosswalks they rule, and their solids."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alien_city.city.connectivity import islands
from alien_city.city.lanes import JoinedLanes
from alien_city.city.layout import Copies, Indices, Layout, starts_of
from alien_city.city.lines import Vectors
from alien_city.city.shapes import Rows
from alien_city.city.tables import (
    ARMS,
    FIRST_ARROW_GROUP,
    FIRST_WALKERS_GROUP,
    GROUPS_PER_JUNCTION,
    Approach,
    Junction,
    LitPiece,
    Solid,
)
from alien_city.city.turns import Turns
from alien_city.kernels.tables import NONE, as_array, new_table

SHARPEST_STRAIGHT = np.pi / 4  # radians: a way through a junction that bends more is a turn


class CrossingLine:
    start: complex
    end: complex


class Posts(NamedTuple):
    """Where fittings stand: at stop lines, or at the ends of crosswalks."""

    placement: Indices
    point: Vectors
    direction: Vectors
    group: Indices  # the signal group, or NONE


@dataclass(frozen=True)
class Controls:
    junctions: Rows
    approaches: Rows
    lit_pieces: Rows
    crosses_oncoming: Rows  # for each link
    ruled_lanes: Indices
    solids: Rows  # for each ruled lane
    stop_lines: Posts  # likewise
    crossing_groups: Indices
    kerbs: Posts


def find_controls(
    layout: Layout, lanes: JoinedLanes, turns: Turns, crossings: Copies, is_short: Rows
) -> Controls:
    controls = [shape.piece.control for shape in layout.shapes]
    rule = np.array([control.rule for control in controls], str)[layout.shape]
    lit = np.flatnonzero(rule == "lights")
    first_group = np.full(len(rule), NONE)
    leaders, junction = np.unique(
        _acting_as_one(layout, lanes, turns, is_short)[lit], return_inverse=True
    )
    first_group[lit] = junction * GROUPS_PER_JUNCTION

    def groups(placement: Indices, outward: Vectors, first: int) -> Indices:
        arm = np.round(1 - np.angle(outward) / (np.pi / 2)).astype(np.intp) % ARMS
        return np.where(first_group[placement] == NONE, NONE, first_group[placement] + first + arm)

    # Junctions that act as one have no signs or lights between them.
    source = turns.rows["source"]
    ruled = (rule[turns.links.owner] != "give_way") & ~is_short[source]
    ruled_lanes, first_turn = np.unique(source[ruled], return_index=True)
    placement = turns.links.owner[ruled][first_turn]
    onward = turns.segments[turns.rows["first_segment"][ruled][first_turn]]["start"]
    last_segment = np.append(lanes.segments.first[1:], len(lanes.segments.rows))[ruled_lanes] - 1
    direction = lanes.segments.rows["direction"][last_segment]
    stop_lines = Posts(placement, onward, direction, groups(placement, -direction, 0))

    sizes = np.array([(control.solid.length, control.solid.width) for control in controls])
    half_length, half_width = sizes.reshape(-1, 2)[layout.shape[placement]].T / 2
    solids = new_table(
        Solid,
        len(ruled_lanes),
        centre=onward + direction * half_length,
        direction=direction,
        half_length=half_length,
        half_width=half_width,
        group=stop_lines.group,
    )

    start, end = (
        layout.to_world(crossings.owner, crossings.rows[side]) for side in ("start", "end")
    )
    across = (end - start) / abs(end - start)
    aside = (((start + end) / 2 - layout.centre[crossings.owner]) / across).imag
    walkers = groups(crossings.owner, across * np.where(aside < 0, -1j, 1j), FIRST_WALKERS_GROUP)
    kerbs = Posts(
        np.tile(crossings.owner, 2),
        np.append(start, end),
        np.append(-across, across),
        np.tile(walkers, 2),
    )
    crosses_oncoming = _crosses_oncoming(turns, layout.driving_side)
    has_arrow = np.isin(ruled_lanes, source[crosses_oncoming]) & (stop_lines.group != NONE)
    used = np.concatenate(
        [stop_lines.group, stop_lines.group[has_arrow] + FIRST_ARROW_GROUP, walkers]
    )
    return Controls(
        *_junctions(layout.centre[leaders], used, ruled_lanes, stop_lines.group),
        as_array(new_table(LitPiece, len(lit), centre=layout.centre[lit], junction=junction)),
        crosses_oncoming,
        ruled_lanes,
        as_array(solids),
        stop_lines,
        walkers,
        kerbs,
    )


def _crosses_oncoming(turns: Turns, driving_side: str) -> Rows:
    link = np.searchsorted(turns.rows["first_segment"], np.arange(len(turns.segments)), "right") - 1
    bends = turns.segments["curvature"] * turns.segments["length"]
    to_the_left = np.bincount(link, bends, len(turns.rows))
    return to_the_left * (1 if driving_side == "right" else -1) > SHARPEST_STRAIGHT


def _junctions(
    centres: Vectors, used: Indices, lanes: Indices, groups: Indices
) -> tuple[Rows, Rows]:
    """Those with lights and their approaches, from the signal groups in use and each lane's."""
    junction, stream = np.divmod(np.unique(used[used != NONE]), GROUPS_PER_JUNCTION)
    streams = np.bincount(junction, 1 << stream, len(centres))
    order = np.flatnonzero(groups != NONE)[np.argsort(groups[groups != NONE], kind="stable")]
    junction, arm = np.divmod(groups[order], GROUPS_PER_JUNCTION)
    counts = np.bincount(junction, minlength=len(centres))
    junctions = new_table(
        Junction,
        len(centres),
        centre=centres,
        streams=streams,
        first_approach=starts_of(counts),
        approach_count=counts,
    )
    return as_array(junctions), as_array(
        new_table(Approach, len(order), lane=lanes[order], arm=arm)
    )


def _acting_as_one(layout: Layout, lanes: JoinedLanes, turns: Turns, is_short: Rows) -> Indices:
    """For each placement, the first of those that short lanes join it to."""
    target = turns.rows["target"]
    before = turns.links.owner[is_short[target]]
    after = lanes.stretches.owner[lanes.last_stretch[target[is_short[target]]]]
    return islands(len(layout.placements), before, after)
