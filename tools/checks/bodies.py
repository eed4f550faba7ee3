"""What the checker remembers of each agent. Cars come first, then pedestrians."""

import numpy as np

from alien_city.kernels.bundle import Bundle
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import Long, Table

DRUNK = 1
ACCIDENT = 2


class Pose:
    x: float  # m
    y: float
    heading: float  # radians
    state: int
    on_street: bool


class Body:
    """A box for a car, and a disc for a pedestrian."""

    now: Pose
    before: Pose  # a step earlier; for one that has just come out, the same as now
    is_car: bool
    half_length: float  # m
    half_width: float
    radius: float
    outer_radius: float  # of a circle round the whole body
    fastest: float  # m/s; anything faster is a jump
    last_move_x: float  # m in its latest step
    last_move_y: float
    least_speed: float  # m/s that the hardest braking could have left it
    rest_x: float  # where its front bumper last stood still
    rest_y: float
    must_turn: bool  # it has passed a red lamp on the arrow
    arrow_pose: Pose  # where it did
    off_road_at: float  # s: when a pedestrian was last well on the sidewalk
    mark_x: float  # where it was at `mark_time`, to see it advance
    mark_y: float
    mark_time: float  # s
    trip_start: float  # s
    faults: int  # a bit for each kind, in this step
    new_faults: int  # those that it did not have a step earlier
    reach: float  # m: a circle round `now` that holds all it swept in this step
    is_squeezed: bool  # a pedestrian that overlaps another


class Terms:
    time_step: float  # s
    patience: float  # s to advance 10 m
    sober: bool
    across: float  # 1 if a turn across oncoming traffic is to the left, or else -1


class Tally:
    longest_wait: float  # s
    longest_trip: float  # s
    deepest_pedestrian_overlap: float  # m
    car_steps: Long  # on the street
    pedestrian_steps: Long
    squeezed_steps: Long
    car_trips: Long


class Crowd(Bundle):
    terms: Terms
    tally: Tally
    bodies: Table[Body]
    sweep_starts: Table[float]  # where each body's reach begins along the sweep's axis
    sweep_order: Table[Long]


@kernel
def distance(east: float, north: float) -> float:
    return np.sqrt(east * east + north * north)


@kernel
def turn_of(body: Body) -> float:
    """Radians turned in this step, the short way round."""
    turn = body.now.heading - body.before.heading
    return turn - 2 * np.pi * np.rint(turn / (2 * np.pi))


@kernel
def move_of(body: Body) -> float:
    return distance(body.now.x - body.before.x, body.now.y - body.before.y)


@kernel
def point_on(pose: Pose, ahead: float, left: float) -> tuple[float, float]:
    cosine, sine = np.cos(pose.heading), np.sin(pose.heading)
    return pose.x + ahead * cosine - left * sine, pose.y + ahead * sine + left * cosine
