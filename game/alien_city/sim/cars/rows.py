"""The rows that describe cars and their use of the streets. Distances are in metres.

A car's route is a list of *legs*, each a turn and the lane after it. A leg that has been granted
is a *booking*. Places along the route are readings of the car's odometer.
"""

from alien_city.kernels.tables import Byte, Unsigned
from alien_city.sim.agents import Agent, Claim

COMFORTABLE_BRAKING = 2.0  # m/s²
HARDEST_BRAKING = 5.5  # m/s²
STANDING_GAP_M = 2.0
STOP_SHORT_M = 0.3  # of a stop line
STANDING_SPEED = 0.05  # m/s


class Cursor:
    """A segment of a car's route."""

    starts_at: float
    ends_at: float
    track_ends_at: float  # where the car leaves the segment's lane or turn
    segment: int
    leg: int
    on_turn: bool


class CarSenses:
    """Distances are from the front bumper along the path, and MISS for nothing within reach."""

    reach: float
    car_gap: float
    car_speed: float  # m/s, along the ray that found it
    pedestrian_gap: float
    solid_distance: float
    bend_speed: float  # m/s: the most from which it can slow in comfort for the bends ahead
    car: int
    solid: int
    obstacle: int  # what a look behind or beside it found
    pedestrian_at_bumper: bool
    legs_past_solid: Byte  # how many of its booked legs lie beyond the solid
    line_is_near: bool  # near enough to ask for its next turn


class CarWish:
    """What the tree's leaves ask for in this step."""

    speed: float  # m/s
    stop_within: float
    offset: float  # to the left of its lane's centre
    time_gap: float  # s
    standing_gap: float
    keeps_distance: bool
    reverses: bool
    waits_at_line: bool  # it does not ask for its next turn
    # What its next turn depends on:
    needs_room: bool
    avoids_full_lanes: bool
    gives_way_to_cars: bool
    gives_way_to_pedestrians: bool
    takes_another_exit: bool


class Cells:
    """A block of the grid's cells, ends included."""

    west: int
    east: int
    south: int
    north: int


class Car(Agent):
    length: float
    width: float
    top_speed: float  # m/s
    acceleration: float  # m/s²
    offset: float  # to the left of its lane's centre
    veer: float  # m to the left for each metre ahead
    standing_for: float  # s
    checked_after: float  # s of standing: when it last looked for a knot
    line_at: float  # where it must stop unless it is granted its next leg
    granted_at: float  # s
    granted_line_at: float  # the same for its latest grant
    release_at: float  # where its tail leaves the oldest turn that it holds
    hold_at: float  # where it waits to let a car out of a driveway
    next_piece_at: float  # where it may next get drunk
    makes_way_until: float  # s
    cursor: Cursor
    probe: Cursor  # runs ahead of the cursor with the rays
    senses: CarSenses
    wish: CarWish
    cells: Cells
    held_leg: int  # the oldest whose turn it still holds
    booked_leg: int  # the latest
    planned_leg: int  # the last of its route so far
    stopped_at: int  # the solid before which it last came to rest
    obeyed_sign: int  # the solid of a stop sign that it has obeyed, and not yet left
    offence: int  # an event of this step that is yet to be recorded, or NONE
    got_drunk: bool  # likewise
    is_merging: bool  # it has a place in the street's queue, but is still coming out of a driveway
    has_strayed: bool  # it has been drunk, or in an accident, on this trip
    is_braking: bool
    prefab: Byte
    waits_for: int  # the car that keeps it from its next turn
    makes_way_for: int  # a car, in a jam that would never clear by itself
    way_is_made_at: float  # on the odometer of the car that it makes way for
    backing_from: float
    backs_to: float
    scrapes_until: float  # when making way has failed, it creeps on and ignores cars that stand
    scrapes_past: int  # the one of them that it ignores even if that goes its way
    merging_since: float  # s
    held_for: float  # s: the delay of the car that it lets out at `hold_at`
    exits_missed: int  # on this trip
    exit_full_for: float  # s
    delay_told: float  # s of this trip's delay, put down to lanes that it has left


class Booking:
    """A car's place in a lane's queue, from the grant until it has left the lane."""

    starts_at: float  # of the turn
    lane_origin: float  # of the lane, or where that would be if the turn joins it midway
    line_at: float  # where the car would have stopped without the grant
    turn: int
    car: int
    leg: int
    ahead: int  # the next booking in the queue, or NONE
    behind: int
    earlier_holder: int  # of the same turn, or NONE


class Queue:
    """Of one lane."""

    tail: int  # a booking, or NONE
    count: int
    jam: int  # how much routes avoid it
    part: int  # of the open streets: its own, or the one that it leads to
    is_shunned: bool  # it is closed, or lies only on the way to or from a closed lane
    crowding: float  # the share of its length that cars have lately taken up
    claim: Claim  # on its room
    delay: float  # s, of all the cars that have left it


class TurnUse:
    last_holder: int  # the latest booking that holds it, or NONE
    cars_passed: Unsigned
    claim: Claim


class District:
    cars: int  # on its streets
    most_cars: int  # beyond this, garages hold cars back
