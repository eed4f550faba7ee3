"""What cars and pedestrians have in common."""

import math
from typing import Annotated

from alien_city.behavior.instructions import TreeState
from alien_city.kernels.chance import Dice
from alien_city.kernels.geometry import Box
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import Byte, Long, Single, SingleVector, Table

SOBER, DRUNK, ACCIDENT = range(3)
MARKS_KEPT = 5
NEVER = math.inf  # as a time


class Agent:
    position: complex  # m, of its centre
    direction: complex  # where it faces
    speed: float  # m/s
    odometer: float  # m
    last_mark: complex  # where its progress was last noted
    tree: TreeState
    row: int
    on_street: bool
    state: Byte
    needs_path: bool
    has_rested: bool  # since its last mark
    until: float  # s: when it comes out, sobers up, or gets over its accident
    asking_since: float  # s: for its next turn or crossing. NEVER when it is not asking.
    dice: Dice
    origin: int  # a Stop
    destination: int
    marks: int  # how often its progress has been noted on this trip
    mark_times: Annotated[Table[float], f"({MARKS_KEPT},)f8"]  # s, wrapping round
    longest_wait: float  # s to advance 10 m
    set_out_at: float  # s
    set_out_from: Single  # m, on its odometer
    stops: int  # on this trip, up to its last mark


class Body:
    """An agent as the others find it. A pedestrian's is a circle of radius `half_width`."""

    centre: SingleVector
    direction: SingleVector
    half_length: Single
    half_width: Single
    speed: Single  # m/s, along its direction
    rank: Annotated[int, "i2"]  # a pedestrian's, in a crowd
    has_moved: bool  # a car, in this step
    is_in_road: bool  # a car on the street, or a pedestrian on the road or on a crossing


@kernel
def box_of(body: Body) -> Box:
    centre, direction = body.centre, body.direction
    return Box(
        complex(float(centre.real), float(centre.imag)),
        complex(float(direction.real), float(direction.imag)),
        float(body.half_length),
        float(body.half_width),
    )


class Stop:
    """A garage, a door or a spot in a park that agents start from and go to."""

    position: complex  # of a door or spot
    site: int  # the garage, or the polygon that the door or spot is on
    first_peer: int  # the stops that can be reached from it are a run of rows, its own among them


class Claim:
    """The longest wait for a turn, lane or crossing. Nobody who came later gets it first."""

    since: float  # s
    until_step: Long  # it lapses unless the claimant keeps asking
