"""Turns: the pieces' links, tied to the lanes that they leave and join."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from alien_city.city.lanes import JoinedLanes, place_segments
from alien_city.city.layout import Copies, Indices, Layout, copy_for, starts_of
from alien_city.city.shapes import Rows, Shape, poses, sweep
from alien_city.city.tables import Overlap, Turn
from alien_city.kernels.geometry import Box, boxes_touch, seen_along
from alien_city.kernels.tables import NONE, as_array, new_table
from alien_city.level.problems import ProblemError

ON_LANE_M = 0.1
HOLD_STEP_M = 0.25
HOLD_MARGIN_M = 0.6  # for one that stops a little late, and for the rays of the one that comes out


class PlacedLink:
    source: int  # a lane of its piece, or NONE for the street
    target: int
    length: float
    street_end: complex  # where it meets the street, in its piece's frame
    hold_back: float  # how far before that end cars on the street must wait to let it in
    template: int  # among the links of every shape


@dataclass(frozen=True)
class Turns:
    links: Copies  # owned by placements
    rows: Rows  # a Turn for each link. Segments, conflicts and crossings count from 0.
    segments: Rows
    conflicts: Rows
    crossings: Rows


def tie_turns(layout: Layout, lanes: JoinedLanes, first_crossing: Indices) -> Turns:
    links = layout.copy(lambda shape: _links_of(shape, layout), PlacedLink)
    owner = links.owner
    first_template = starts_of(np.array([len(shape.links) for shape in layout.shapes], np.intp))
    template = links.rows["template"] + first_template[layout.shape[owner]]
    lines = [link.segments for shape in layout.shapes for link in shape.links]
    segments = place_segments(layout, owner, template, lines)
    conflicts = copy_for(template, [rows for s in layout.shapes for rows in s.conflicts], Overlap)
    conflicts.rows["turn"] += links.first[owner][conflicts.owner]
    crossings = copy_for(template, [rows for s in layout.shapes for rows in s.crossings], Overlap)
    crossings.rows["turn"] = crossings.owner
    crossings.rows["crossing"] += first_crossing[owner][crossings.owner]

    source, leaves_at = _lane_ends(layout, lanes, links, "source")
    target, joins_at = _lane_ends(layout, lanes, links, "target")
    turns = new_table(
        Turn,
        len(owner),
        source=source,
        target=target,
        leaves_at=leaves_at,
        joins_at=joins_at,
        length=links.rows["length"],
        hold_at=_hold_lines(target, joins_at, links.rows["hold_back"]),
        first_segment=segments.first,
        first_conflict=conflicts.first,
        conflict_count=np.bincount(conflicts.owner, minlength=len(owner)),
        first_crossing=crossings.first,
        crossing_count=np.bincount(crossings.owner, minlength=len(owner)),
        enters_driveway=links.rows["source"] == NONE,
        leaves_driveway=links.rows["target"] == NONE,
    )
    return Turns(links, as_array(turns), segments.rows, conflicts.rows, crossings.rows)


def _links_of(shape: Shape, layout: Layout) -> list[tuple[object, ...]]:
    found: list[tuple[object, ...]] = []
    for number, (source, target, segments) in enumerate(shape.links):
        length = segments["length"].sum()
        (street_end,), _ = poses(segments, np.array([length if target == NONE else 0]))
        hold_back = _hold_back(segments, layout) if target == NONE else 0
        found.append((source, target, length, street_end, hold_back, number))
    return found


def _hold_back(segments: Rows, layout: Layout) -> float:
    """How far up the street a car reaches as it swings out of a driveway."""
    length = segments["length"].sum()
    (end,), (direction,) = poses(segments, np.array([length]))
    back = np.arange(0, length + layout.vehicle.length, HOLD_STEP_M)
    slices = Box(end - direction * back, direction, HOLD_STEP_M, layout.vehicle.width / 2)
    touched = np.any(boxes_touch(sweep(segments, layout.vehicle).bodies, slices), axis=0)
    return float(back[touched].max()) + HOLD_MARGIN_M


def _hold_lines(lane: Rows, joins_at: Rows, hold_back: Rows) -> Rows:
    """Driveways that face each other across a one-way street share a line, and so take turns."""
    _, mouth = np.unique(lane + 1j * joins_at.round(2), return_inverse=True)
    earliest = np.full(len(lane), np.inf)
    np.minimum.at(earliest, mouth, joins_at - hold_back)
    return earliest[mouth]


def _lane_ends(layout: Layout, lanes: JoinedLanes, links: Copies, end: str) -> tuple[Rows, Rows]:
    """The lane at one end of each link, and how far along it that is."""
    on_street = links.rows[end] == NONE
    stretch = lanes.stretches.first[links.owner] + np.maximum(links.rows[end], 0)
    along = lanes.stretches.rows["length"][stretch] * (end == "source")

    house = links.owner[on_street]
    road = layout.faces[house]
    point: Any = layout.to_world(house, links.rows["street_end"][on_street])
    point = seen_along(layout.direction[road], point - layout.centre[road])
    stretch[on_street], along[on_street] = NONE, 0
    for kind in np.unique(layout.shape[road]):
        for number, segments in enumerate(layout.shapes[kind].lanes):
            for segment in segments[segments["curvature"] == 0]:
                local = seen_along(segment["direction"], point - segment["start"])
                found = (layout.shape[road] == kind) & (abs(local.imag) < ON_LANE_M)
                found &= (local.real >= 0) & (local.real <= segment["length"])
                link = np.flatnonzero(on_street)[found]
                stretch[link] = lanes.stretches.first[road[found]] + number
                along[link] = (segment["starts_at"] + local.real)[found]
    if (stretch == NONE).any():
        lost = layout.placements[links.owner[stretch == NONE][0]]
        raise ProblemError(
            (lost.column, lost.row),
            f"a link of '{lost.piece.name}' to or from the street does not end on a straight "
            "lane. Move its end onto the near lane's centre line, at y = 18.25.",
        )
    return lanes.lane[stretch], lanes.starts_at[stretch] + along
