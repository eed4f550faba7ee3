"""The faults that one agent commits alone."""

import math

import numba
import numpy as np

from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from tools.checks.bodies import (
    ACCIDENT,
    DRUNK,
    Body,
    Crowd,
    distance,
    move_of,
    point_on,
    turn_of,
)
from tools.checks.ground import HALF_ROAD_M, SIGN, Ground, StopLine, cell_at, ground_at
from tools.checks.outlines import (
    AT_CROSSWALK,
    AT_ROAD,
    DIRECTIONS,
    DRIVABLE,
    GARAGE,
    ON_CROSSWALK,
    PLACE,
    ROADWAY,
)

HARDEST_BRAKING_M_S2 = 6.0
SPEED_NOISE_M_S = 0.1  # a speed taken from positions wavers where a lane bends
AT_REST_M_S = 0.1
LINE_LEEWAY_M = 0.02
STOP_WITHIN_M = 3.0  # of the line; the second car of a queue stands farther back
ADVANCE_M = 10.0
JUMP_LEEWAY_M = 0.02
LONGEST_AMBER_S = 10.0  # a light with neither red nor green for longer is dark or flashing
HALF_TURNED_M, HALF_TURNED = 12.0, 0.35  # by this far, a car that turns has turned these radians
BODY_SAMPLES = 5  # along each side of a car: closer together than a crosswalk is wide

KINDS = (
    *("jump", "appeared", "vanished", "stuck", "drunk", "accident", "red light", "stop sign"),
    *("jaywalking", "off the road", "wrong side", "rest on crosswalk", "hard braking"),
    "walked on red",
)
(
    JUMP,
    APPEARED,
    VANISHED,
    STUCK,
    WAS_DRUNK,
    HAD_ACCIDENT,
    RED_LIGHT,
    STOP_SIGN,
    JAYWALKING,
    OFF_THE_ROAD,
    WRONG_SIDE,
    REST_ON_CROSSWALK,
    HARD_BRAKING,
    WALKED_ON_RED,
) = (1 << index for index in range(len(KINDS)))

# Slanted, so that the agents along one street do not all share a place on it.
SWEEP_X, SWEEP_Y = 0.8, 0.6


@numba.njit(error_model="numpy")
def judge_conduct(crowd: Crowd, ground: Ground, now: float, is_first_look: bool) -> int:
    """Set each body's faults and its reach. Return how many have a new fault."""
    culprits = 0
    for row in range(len(crowd.bodies)):
        body = crowd.bodies[row]
        faults = 0
        crowd.sweep_starts[row] = np.inf
        if body.now.on_street:
            if not body.before.on_street:
                if not is_first_look and not _is_at_home(ground, body, body.now.x, body.now.y):
                    faults |= APPEARED
                _start_trip(body, now)
            elif not _could_have_moved(crowd, body):
                faults |= JUMP
                body.before = body.now  # it swept nothing on the way
                body.least_speed = 0.0
            elif crowd.terms.sober and body.is_car:
                faults |= _driving_faults(crowd, ground, body, now)
            elif crowd.terms.sober:
                faults |= _kerb_fault(ground, body, now)
            if np.isfinite(body.now.x + body.now.y + body.now.heading):
                faults |= _standing_faults(crowd, ground, body, now)
                body.reach = body.outer_radius + move_of(body)
                crowd.sweep_starts[row] = SWEEP_X * body.now.x + SWEEP_Y * body.now.y - body.reach
            body.last_move_x = body.now.x - body.before.x
            body.last_move_y = body.now.y - body.before.y
        elif body.before.on_street:
            faults |= _end_trip(crowd, ground, body)
        body.new_faults = faults & ~body.faults
        body.faults = faults
        culprits += body.new_faults != 0
    return culprits


@kernel
def _is_at_home(ground: Ground, body: Body, x: float, y: float) -> bool:
    return ground_at(ground, x, y) & (GARAGE if body.is_car else PLACE) != 0


@kernel
def _start_trip(body: Body, now: float) -> None:
    body.before = body.now
    body.least_speed = 0.0
    body.rest_x = body.rest_y = np.nan
    body.must_turn = False
    body.mark_x, body.mark_y, body.mark_time = body.now.x, body.now.y, now
    body.trip_start = now


@kernel
def _end_trip(crowd: Crowd, ground: Ground, body: Body) -> int:
    """It went in during a step that nobody saw, so one more move like its last may count."""
    x, y = body.before.x, body.before.y
    if _is_at_home(ground, body, x, y) or _is_at_home(
        ground, body, x + body.last_move_x, y + body.last_move_y
    ):
        crowd.tally.car_trips += body.is_car
        return 0
    return VANISHED


@kernel
def _could_have_moved(crowd: Crowd, body: Body) -> bool:
    """False for a pose that is not a number, too."""
    swing = abs(turn_of(body)) * body.half_length
    return distance(move_of(body), swing) <= body.fastest * crowd.terms.time_step + JUMP_LEEWAY_M


@kernel
def _standing_faults(crowd: Crowd, ground: Ground, body: Body, now: float) -> int:
    """What one look at it shows, and whether it is getting anywhere."""
    tally, here = crowd.tally, ground_at(ground, body.now.x, body.now.y)
    tally.car_steps += body.is_car
    tally.pedestrian_steps += not body.is_car
    tally.longest_wait = max(tally.longest_wait, now - body.mark_time)
    tally.longest_trip = max(tally.longest_trip, now - body.trip_start)
    faults = STUCK if now - body.mark_time > crowd.terms.patience else 0
    if distance(body.now.x - body.mark_x, body.now.y - body.mark_y) >= ADVANCE_M:
        body.mark_x, body.mark_y, body.mark_time = body.now.x, body.now.y, now
    if not body.is_car and here & PLACE:
        body.trip_start = now  # a visit to a park ends a trip in plain view
    if crowd.terms.sober:
        if body.now.state == DRUNK:
            faults |= WAS_DRUNK
        if body.now.state == ACCIDENT:
            faults |= HAD_ACCIDENT
        if not body.is_car and here & ROADWAY and not here & AT_CROSSWALK:
            faults |= JAYWALKING
    return faults


@kernel
def _driving_faults(crowd: Crowd, ground: Ground, car: Body, now: float) -> int:
    time_step = crowd.terms.time_step
    arc_over_chord = 1 + turn_of(car) ** 2 / 24
    speed = move_of(car) * arc_over_chord / time_step
    faults = _line_faults(ground, car, now, time_step) | _braking_fault(car, speed, time_step)
    faults |= _arrow_fault(crowd, car)
    if _ground_under(ground, car, 2)[0] & DRIVABLE == 0:
        faults |= OFF_THE_ROAD
    if speed < AT_REST_M_S:
        car.rest_x, car.rest_y = point_on(car.now, car.half_length, 0.0)
        if _ground_under(ground, car, BODY_SAMPLES)[1] & ON_CROSSWALK:
            faults |= REST_ON_CROSSWALK
    elif not faults & OFF_THE_ROAD and not _goes_with_its_lane(ground, car):
        faults |= WRONG_SIDE
    return faults


@kernel
def _braking_fault(car: Body, speed: float, time_step: float) -> int:
    """Judged over every span of steps at once, so that the noise is forgiven only once."""
    car.least_speed = max(car.least_speed - HARDEST_BRAKING_M_S2 * time_step, speed)
    if speed >= car.least_speed - SPEED_NOISE_M_S:
        return 0
    car.least_speed = speed
    return HARD_BRAKING


@kernel
def _ground_under(ground: Ground, car: Body, samples: int) -> tuple[int, int]:
    """The flags under all the points along a car's sides, and those under any."""
    under_all, under_any = -1, 0
    for sample in range(samples):
        ahead = car.half_length * (2 * sample / (samples - 1) - 1)
        for left in (-car.half_width, car.half_width):
            x, y = point_on(car.now, ahead, left)
            here = ground_at(ground, x, y)
            under_all &= here
            under_any |= here
    return under_all, under_any


@kernel
def _goes_with_its_lane(ground: Ground, car: Body) -> bool:
    course = math.atan2(car.now.y - car.before.y, car.now.x - car.before.x)
    direction = round(course / (2 * np.pi) * DIRECTIONS) % DIRECTIONS
    return ground_at(ground, car.now.x, car.now.y) & (GARAGE | 1 << direction) != 0


@kernel
def _line_faults(ground: Ground, car: Body, now: float, time_step: float) -> int:
    x, y = point_on(car.now, car.half_length, 0.0)
    cell = cell_at(ground, x, y)
    for row in range(cell.first_line, cell.first_line + cell.lines):
        line = ground.lines[row]
        earlier_x, earlier_y = point_on(car.before, car.half_length, 0.0)
        if not _gap_to(line, x, y) < -LINE_LEEWAY_M <= _gap_to(line, earlier_x, earlier_y):
            continue
        if line.red_lamp != SIGN and not _is_off(ground, line, now):
            car.rest_x = car.rest_y = np.nan
            if now - ground.lamps[line.red_lamp].dark_at < 1.5 * time_step:
                return 0
            car.must_turn, car.arrow_pose = _is_lately_lit(ground, line.arrow_lamp, now), car.now
            return 0 if car.must_turn else RED_LIGHT
        has_stopped = -LINE_LEEWAY_M <= _gap_to(line, car.rest_x, car.rest_y) <= STOP_WITHIN_M
        car.rest_x = car.rest_y = np.nan
        return 0 if has_stopped else STOP_SIGN
    return 0


@kernel
def _is_lately_lit(ground: Ground, lamp: int, now: float) -> bool:
    return lamp != NONE and now - ground.lamps[lamp].lit_at < LONGEST_AMBER_S


@kernel
def _is_off(ground: Ground, line: StopLine, now: float) -> bool:
    is_red = ground.lamps[line.red_lamp].lit_at == now
    return line.green_lamp != NONE and not (is_red or _is_lately_lit(ground, line.green_lamp, now))


@kernel
def _arrow_fault(crowd: Crowd, car: Body) -> int:
    """An arrow excuses only a car that then turns across oncoming traffic."""
    start = car.arrow_pose
    if not car.must_turn or distance(car.now.x - start.x, car.now.y - start.y) < HALF_TURNED_M:
        return 0
    car.must_turn = False
    has_turned = crowd.terms.across * math.sin(car.now.heading - start.heading) > HALF_TURNED
    return 0 if has_turned else RED_LIGHT


@kernel
def _kerb_fault(ground: Ground, walker: Body, now: float) -> int:
    """It was still on the sidewalk when the light was red, and now steps into the road."""
    x, y = walker.now.x, walker.now.y
    if not ground_at(ground, x, y) & AT_ROAD:
        walker.off_road_at = now
    elif ground_at(ground, x, y) & ~ground_at(ground, walker.before.x, walker.before.y) & ROADWAY:
        cell = cell_at(ground, x, y)
        for row in range(cell.first_kerb, cell.first_kerb + cell.kerbs):
            kerb = ground.kerbs[row]
            is_red = ground.lamps[kerb.lamp].dark_at < walker.off_road_at
            if is_red and distance(x - kerb.x, y - kerb.y) < HALF_ROAD_M:
                return WALKED_ON_RED
    return 0


@kernel
def _gap_to(line: StopLine, x: float, y: float) -> float:
    """Metres before the line. Not a number for a point that is not on its road."""
    east, north = x - line.x, y - line.y
    if abs(east * line.outward_y - north * line.outward_x) > HALF_ROAD_M:
        return np.nan
    return east * line.outward_x + north * line.outward_y
