"""The rows of a compiled city. None of them changes during a run. Distances are in metres.

Cars queue on *lanes*. They get from one lane to the next by a *turn*, which they must be granted
and may not stop on: through a junction, over a crosswalk, or into or out of a garage.
"""

from alien_city.kernels.bundle import Bundle
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import Single, Table

# A junction's signal groups come in runs of one for each arm, clockwise from the north: the cars
# that come from it, those of them that turn across oncoming traffic, and the people who cross it.
ARMS = 4
FIRST_ARROW_GROUP, FIRST_WALKERS_GROUP, GROUPS_PER_JUNCTION = ARMS, 2 * ARMS, 3 * ARMS

# What a signal group can show. One that is off counts as a stop sign.
STOP, WAIT, GO, OFF = range(4)


class Segment:
    """A straight stretch or a short arc of a lane or turn."""

    start: complex
    direction: complex  # of its chord
    length: float  # along the arc
    curvature: float  # 1/m, positive to the left
    starts_at: float  # along its lane or turn
    chord_share: Single  # the chord's length over the arc's
    solid: int  # the sign's or light's solid at its end, or NONE


@kernel
def pose_on(segment: Segment, along: float) -> tuple[complex, complex]:
    """The point and the direction at a distance along a segment. Arcs are short: series suffice."""
    bulge = segment.curvature * along * (along - segment.length) / 2
    angle = segment.curvature * (along - segment.length / 2)
    point = segment.start + segment.direction * (along * segment.chord_share + 1j * bulge)
    turned = 1 - angle * angle / 2 + 1j * angle * (1 - angle * angle / 6)
    return point, segment.direction * turned


class Lane:
    length: float
    bend_allowance: float  # the extra room that a queue takes up in its bends
    first_segment: int
    first_exit: int  # the turns from its end, in Streets.exits
    exit_count: int
    district: int  # cars can drive between any two lanes of one district. NONE on a driveway.
    is_short: bool  # no room for a car: the junctions at its ends act as one
    ends_in_garage: bool


class Turn:
    source: int  # a lane, or NONE at a garage door
    target: int
    leaves_at: float  # along the source
    joins_at: float  # along the target
    length: float
    hold_at: float  # from a driveway: where cars on the target wait to let it in
    first_segment: int
    joined_segment: int  # the target's, at joins_at
    first_conflict: int
    conflict_count: int
    first_crossing: int  # in Streets.crossings_of_turns
    crossing_count: int
    enters_driveway: bool
    leaves_driveway: bool
    crosses_oncoming: bool  # it may go on a light's arrow


class Overlap:
    """Ground that a turn shares with another turn, or with a crossing."""

    turn: int
    clear_at: float  # a car whose centre is this far along that turn has left the shared ground
    crossing: int  # NONE between two turns


class Crossing:
    """A crosswalk, or the sidewalk across a driveway."""

    first_overlap: int  # in Streets.turns_of_crossings
    overlap_count: int
    group: int  # its signal group, or NONE


class Solid:
    """A box just past a stop line."""

    centre: complex
    direction: complex
    half_length: float
    half_width: float
    group: int  # a light's signal group. NONE for a stop sign.


class Garage:
    door: int  # the turn by which a car appears
    way_out: int  # the turn onto the street
    way_in: int


class Junction:
    """One with lights. Those that act as one are one."""

    centre: complex  # of its first piece
    streams: int  # a bit for each of its signal groups that anybody uses
    first_approach: int
    approach_count: int


class Approach:
    """A lane that ends at a light."""

    lane: int
    arm: int


class LitPiece:
    centre: complex
    junction: int


class Streets(Bundle):
    segments: Table[Segment]
    lanes: Table[Lane]
    turns: Table[Turn]
    exits: Table[int]
    conflicts: Table[Overlap]  # for each turn, the other turns that it cannot go with
    crossings: Table[Crossing]
    crossings_of_turns: Table[Overlap]
    turns_of_crossings: Table[Overlap]
    solids: Table[Solid]
    garages: Table[Garage]
    junctions: Table[Junction]
    approaches: Table[Approach]
    lit_pieces: Table[LitPiece]
