"""What a junction knows of the cars that come to it, and of the people at its push buttons."""

from alien_city.city.tables import (
    FIRST_ARROW_GROUP,
    FIRST_WALKERS_GROUP,
    GROUPS_PER_JUNCTION,
    Approach,
)
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.cars.queues import is_leaving, nose_of
from alien_city.sim.cars.route import turn_of
from alien_city.sim.signals.guard import signal_of
from alien_city.sim.signals.rows import Detection
from alien_city.sim.world import World

DETECTION_M = 60.0  # before the line
GAP_S = 2.5  # a car that is farther than this from the line does not keep its green
SHORTEST_GAP_M = 8.0
PRESS_LASTS_S = 1.0
WALKERS_PRESSURE = 0.25  # cars, for a push button
LEAST_PRESSURE = 0.05  # cars, so that an idle junction lets even those go whose way on is busy


@kernel
def detection_of(world: World, junction: int, stream: int) -> Detection:
    return world.detections[junction * GROUPS_PER_JUNCTION + stream]


@kernel
def detect(world: World, junction: int) -> None:
    """Fill in the junction's detections. This changes nothing else."""
    for stream in range(GROUPS_PER_JUNCTION):
        found = detection_of(world, junction, stream)
        pressed_at = signal_of(world, junction, stream).pressed_at
        waits = stream >= FIRST_WALKERS_GROUP and world.clock.now < pressed_at + PRESS_LASTS_S
        found.coming = found.standing = waits
        found.pressure, found.is_flowing = WALKERS_PRESSURE * waits, False
    wiring = world.streets.junctions[junction]
    for row in range(wiring.first_approach, wiring.first_approach + wiring.approach_count):
        approach = world.streets.approaches[row]
        _detect_cars(world, approach, detection_of(world, junction, approach.arm), False)
        arrow = detection_of(world, junction, FIRST_ARROW_GROUP + approach.arm)
        _detect_cars(world, approach, arrow, True)


@kernel
def _detect_cars(world: World, approach: Approach, found: Detection, is_arrow: bool) -> None:
    """A lane is single, so an arrow lets go only those that turn and have no other before them."""
    length = world.streets.lanes[approach.lane].length
    coming = standing = beyond = 0
    is_flowing = False
    row = world.queues[approach.lane].tail
    while row != NONE:
        booking = world.bookings[row]
        car, gap, row = world.cars[booking.car], length - nose_of(world, booking), booking.ahead
        if not 0 <= gap <= DETECTION_M or booking.leg == car.planned_leg:
            continue
        turn = turn_of(world, car, booking.leg + 1)
        if turn.enters_driveway:
            continue
        if is_arrow and not turn.crosses_oncoming:
            coming = standing = beyond = 0
            is_flowing = False
            continue
        coming += 1
        standing += car.standing_for > 0
        beyond += _standing_on(world, turn.target)
        is_near = gap < max(SHORTEST_GAP_M, GAP_S * car.speed)
        is_stuck = car.exit_full_for > 0 and not is_leaving(world, booking)
        is_flowing = (is_flowing or is_near) and not is_stuck
    found.coming += coming
    found.standing += standing
    found.pressure += max(coming - beyond / coming, LEAST_PRESSURE) if coming else 0.0
    found.is_flowing |= is_flowing


@kernel
def _standing_on(world: World, lane: int) -> int:
    """The cars that stand near enough to its start to be in the way."""
    count, row = 0, world.queues[lane].tail
    while row != NONE and nose_of(world, world.bookings[row]) < DETECTION_M:
        count += world.cars[world.bookings[row].car].standing_for > 0
        row = world.bookings[row].ahead
    return count
