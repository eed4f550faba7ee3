"""Lights that answer to traffic. Each picks among its plan's phases: the streams that go together.

Whoever picks, a phase lasts a shortest time, a walk is never cut short, and nobody waits for ever.
"""

from alien_city.city.tables import ARMS, FIRST_ARROW_GROUP, FIRST_WALKERS_GROUP, GROUPS_PER_JUNCTION
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import NEVER
from alien_city.sim.signals.detectors import detect, detection_of
from alien_city.sim.signals.guard import change_towards, head_of, is_past
from alien_city.sim.signals.rows import (
    ACTUATED,
    ALL_RED_S,
    CAR_STREAMS,
    MAX_PRESSURE,
    WALK_CLEARANCE_S,
    WALK_S,
    WALKER_STREAMS,
    Program,
    Stage,
)
from alien_city.sim.world import World

SHORTEST_GREEN_S = 5.0
LONGEST_GREEN_SHARE = 1.5  # of the plan's own, under actuated control
LONGEST_CALL_S = 40.0  # then it is served next, whoever picks
WALK_REST_S = 8.0  # between two walks in one phase, for the cars that turn over the crosswalk
SWITCHING_PRESSURE = 1.0  # cars: a change costs an amber, so it must gain more than this


@kernel
def phase_of(world: World, program: Program, number: int) -> Stage:
    return world.programs.stages[program.first_phase + number]


@kernel
def run_phases(world: World, junction: int, program: Program) -> bool:
    """Returns whether the phase has its green."""
    controller, now = world.controllers[junction], world.clock.now
    detect(world, junction)
    called = _note_calls(world, junction)
    chosen = _choose(world, junction, program, called)
    green = phase_of(world, program, chosen).green & world.streets.junctions[junction].streams
    is_new = chosen != controller.phase
    if is_new:
        controller.phase, controller.phase_began, controller.walk_until = chosen, now, -NEVER
    if called & green & WALKER_STREAMS and is_past(world, controller.walk_until + WALK_REST_S):
        controller.walk_until = now + WALK_S
    wanted = green & CAR_STREAMS if is_past(world, controller.walk_until) else green
    late = wanted & ~controller.green
    # Times count from when the light really shows.
    if late & CAR_STREAMS:
        controller.phase_began = now
    if late & WALKER_STREAMS:
        controller.walk_until = now + WALK_S
    return change_towards(world, junction, wanted)


@kernel
def _note_calls(world: World, junction: int) -> int:
    """The streams that someone is waiting for."""
    called, green = 0, world.controllers[junction].green
    served = green | (green & (1 << ARMS) - 1) << FIRST_ARROW_GROUP
    for stream in range(GROUPS_PER_JUNCTION):
        head = head_of(world, junction, stream)
        if detection_of(world, junction, stream).coming and not served >> stream & 1:
            head.called_at = min(head.called_at, world.clock.now)
            called |= 1 << stream
        else:
            head.called_at = NEVER
    return called


@kernel
def _choose(world: World, junction: int, program: Program, called: int) -> int:
    controller = world.controllers[junction]
    if controller.phase == NONE:
        return _first_with(world, program, 0, controller.green & CAR_STREAMS, 0)
    current = controller.phase
    change_s = world.programs.intergreen.amber + ALL_RED_S
    walk_ends = controller.walk_until + max(WALK_CLEARANCE_S - change_s, 0.0)
    if not is_past(world, max(controller.phase_began + SHORTEST_GREEN_S, walk_ends)):
        return current
    elsewhere = called & ~phase_of(world, program, current).green
    overdue = _longest_overdue(world, junction, elsewhere)
    if overdue != NONE:
        return _first_with(world, program, current + 1, 1 << overdue, current)
    if controller.running_control == ACTUATED:
        if _keeps_green(world, junction, phase_of(world, program, current)):
            return current
        return _first_with(world, program, current + 1, elsewhere, current)
    if controller.running_control == MAX_PRESSURE:
        return _most_pressed(world, junction, program)
    return min(controller.asked_phase, program.phase_count - 1)  # its plan may have changed


@kernel
def _first_with(world: World, program: Program, first: int, streams: int, otherwise: int) -> int:
    """The next phase, in the plan's order, that has any of these streams."""
    for number in range(first, first + program.phase_count):
        if phase_of(world, program, number % program.phase_count).green & streams:
            return number % program.phase_count
    return otherwise


@kernel
def _longest_overdue(world: World, junction: int, streams: int) -> int:
    """A car that calls for an arrow calls for its whole arm as well, which every plan serves."""
    found, since = NONE, world.clock.now - LONGEST_CALL_S
    for stream in range(GROUPS_PER_JUNCTION):
        called_at = head_of(world, junction, stream).called_at
        is_arrow = FIRST_ARROW_GROUP <= stream < FIRST_WALKERS_GROUP
        if streams >> stream & 1 and called_at < since and not is_arrow:
            found, since = stream, called_at
    return found


@kernel
def _keeps_green(world: World, junction: int, phase: Stage) -> bool:
    longest = LONGEST_GREEN_SHARE * phase.seconds
    if is_past(world, world.controllers[junction].phase_began + longest):
        return False
    return is_flowing(world, junction, phase)


@kernel
def is_flowing(world: World, junction: int, phase: Stage) -> bool:
    for stream in range(FIRST_WALKERS_GROUP):
        if phase.green >> stream & 1 and detection_of(world, junction, stream).is_flowing:
            return True
    return False


@kernel
def pressure_of(world: World, junction: int, phase: Stage) -> float:
    """An arm's cars count once, though it may have both a green and an arrow."""
    counted = phase.green & ~((phase.green & (1 << ARMS) - 1) << FIRST_ARROW_GROUP)
    pressure = 0.0
    for stream in range(GROUPS_PER_JUNCTION):
        if counted >> stream & 1:
            pressure += detection_of(world, junction, stream).pressure
    return pressure


@kernel
def _most_pressed(world: World, junction: int, program: Program) -> int:
    best = world.controllers[junction].phase
    current = phase_of(world, program, best)
    most = pressure_of(world, junction, current)
    most += SWITCHING_PRESSURE * is_flowing(world, junction, current)
    for number in range(program.phase_count):
        pressure = pressure_of(world, junction, phase_of(world, program, number))
        if pressure > most:
            best, most = number, pressure
    return best
