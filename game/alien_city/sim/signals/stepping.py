"""The controller: it finds what rules each junction, takes that through the guard, and lights the
lamps. A junction sleeps until something can change.
"""

import math

from alien_city.city.tables import (
    ARMS,
    FIRST_ARROW_GROUP,
    FIRST_WALKERS_GROUP,
    GO,
    GROUPS_PER_JUNCTION,
    STOP,
)
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import NEVER
from alien_city.sim.signals.cycle import moves_on_for, override_at, stage_at, stage_of
from alien_city.sim.signals.guard import change_towards, head_of, is_past, signal_of, switch_off
from alien_city.sim.signals.phases import phase_of, run_phases
from alien_city.sim.signals.rows import (
    ARROW_LAMP,
    DARK,
    FIXED,
    FLASHING,
    GO_LAMP,
    HELD,
    ROUNDING_S,
    STOP_LAMP,
    WAIT_LAMP,
    WALK_CLEARANCE_S,
    WALK_LAMP,
    Controller,
    Program,
    Stage,
)
from alien_city.sim.world import World, hour_of

DECISION_S = 1.0  # how often a junction looks at its traffic or its schedule
FLEETING_GREEN_S = 2.0  # a cycle that takes over skips a green with less than this left
GUARDED_LAMPS = STOP_LAMP | GO_LAMP | ARROW_LAMP | WALK_LAMP


@kernel
def update_signals(world: World) -> None:
    for junction in range(len(world.controllers)):
        controller = world.controllers[junction]
        is_told = controller.usual_control != world.rules.usual_control
        if is_past(world, controller.wakes_at) | is_told:
            _wake(world, junction, controller)


@kernel
def _wake(world: World, junction: int, controller: Controller) -> None:
    _take_orders(world, controller)
    program, control = (
        world.programs.programs[controller.running_program],
        controller.running_control,
    )
    if world.clock.step == 0:
        _start_afresh(world, junction, controller)
    next_look = (math.floor(world.clock.now / DECISION_S + ROUNDING_S) + 1) * DECISION_S
    has_schedule = world.programs.programs[controller.program].override_count > 0
    controller.wakes_at = next_look if has_schedule else NEVER
    if control == FIXED:
        _follow_cycle(world, junction, controller, program)
    elif control == HELD:
        is_settled = change_towards(world, junction, controller.held.green)
        _light_up(world, junction, controller.held, is_settled)
    elif (control == FLASHING) | (control == DARK):
        switch_off(world, junction)
        _light_up(world, junction, controller.held, False)
    else:
        is_settled = run_phases(world, junction, program)
        _light_up(world, junction, phase_of(world, program, controller.phase), is_settled)
        controller.wakes_at = next_look
    if not controller.is_in_step:
        _wake_at(world, controller, controller.careful_until)
        for stream in range(GROUPS_PER_JUNCTION):
            _wake_at(world, controller, head_of(world, junction, stream).until)


@kernel
def _wake_at(world: World, controller: Controller, time: float) -> None:
    if not is_past(world, time):
        controller.wakes_at = min(controller.wakes_at, time)


@kernel
def _take_orders(world: World, controller: Controller) -> None:
    """A driver from outside comes first, and then the schedule, unless the power is off."""
    controller.usual_control = world.rules.usual_control
    program = controller.program
    control = controller.usual_control if controller.control == NONE else controller.control
    row = override_at(world.programs, world.programs.programs[program], hour_of(world))
    if controller.driver != NONE:
        control = controller.driver
    elif row != NONE and control != DARK:
        override = world.programs.overrides[row]
        program = program if override.program == NONE else override.program
        control = control if override.control == NONE else override.control
    if program != controller.running_program or control != controller.running_control:
        controller.running_program, controller.running_control = program, control
        controller.is_in_step, controller.phase = False, NONE
        clearing = world.programs.intergreen.amber + WALK_CLEARANCE_S
        controller.careful_until = world.clock.now + clearing


@kernel
def _start_afresh(world: World, junction: int, controller: Controller) -> None:
    """Nobody is out at time 0, so there is nothing to clear."""
    controller.green, controller.amber, controller.phase = 0, 0, NONE
    controller.is_off, controller.is_in_step = False, controller.running_control == FIXED
    for stream in range(GROUPS_PER_JUNCTION):
        head_of(world, junction, stream).until = 0.0


@kernel
def offset_of(world: World, junction: int, program: Program) -> float:
    controller, centre = world.controllers[junction], world.streets.junctions[junction].centre
    return controller.offset if controller.has_offset else (centre.real - centre.imag) * program.lag


@kernel
def _follow_cycle(world: World, junction: int, controller: Controller, program: Program) -> None:
    programs, now = world.programs, world.clock.now
    number, left = stage_at(programs, program, now - offset_of(world, junction, program))
    stage, present = stage_of(programs, program, number), world.streets.junctions[junction].streams
    wanted = stage.green
    if world.clock.step == 0:
        controller.amber = stage.amber & present
        for stream in range(FIRST_WALKERS_GROUP):
            head_of(world, junction, stream).until = left * (controller.amber >> stream & 1)
    elif not controller.is_in_step:
        wanted &= controller.green | ~_fleeting(world, program, number, left)
    change_towards(world, junction, wanted)
    for stream in range(FIRST_WALKERS_GROUP):
        if not (controller.green | (controller.amber & stage.amber)) >> stream & 1:
            continue
        stops_at = now + left + moves_on_for(programs, program, number, stream)
        if controller.amber >> stream & 1:
            head = head_of(world, junction, stream)
            stops_at = stops_at if controller.is_in_step else max(stops_at, head.until)
            head.until = stops_at
        signal_of(world, junction, stream).stops_at = stops_at
    agrees = controller.green == stage.green & present and controller.amber == stage.amber & present
    controller.is_in_step = agrees and (
        controller.is_in_step or is_past(world, controller.careful_until)
    )
    _light_up(world, junction, stage, agrees)
    if agrees and stage.blinks_for > 0:
        _blink(world, junction, stage, now + left - stage.blinks_for)
    controller.wakes_at = min(controller.wakes_at, now + left)


@kernel
def _fleeting(world: World, program: Program, number: int, left: float) -> int:
    found = 0
    for stream in range(FIRST_WALKERS_GROUP):
        lasts = left + moves_on_for(world.programs, program, number, stream)
        found |= (lasts < world.programs.intergreen.amber + FLEETING_GREEN_S) << stream
    return found


@kernel
def _light_up(world: World, junction: int, stage: Stage, shows_the_rest: bool) -> None:
    """Lamps for traffic show what the guard allows. The rest show the stage once it has begun."""
    controller = world.controllers[junction]
    for arm in range(ARMS):
        cars, walkers = (
            head_of(world, junction, arm),
            head_of(world, junction, FIRST_WALKERS_GROUP + arm),
        )
        rest = stage.signals[arm] & ~GUARDED_LAMPS if shows_the_rest else 0
        cars.lit, walkers.lit = rest | _car_lamps(world, junction, arm), rest & ~WAIT_LAMP
        cars.blinking = walkers.blinking = 0
        showing = signal_of(world, junction, FIRST_WALKERS_GROUP + arm).showing
        walkers.lit |= WALK_LAMP * (showing == GO) | STOP_LAMP * (showing == STOP)
        if controller.is_off and controller.amber == 0 and controller.running_control == FLASHING:
            cars.lit, cars.blinking, cars.blinks_from = WAIT_LAMP, WAIT_LAMP, 0.0
        _join_arrow(world, junction, arm)


@kernel
def _car_lamps(world: World, junction: int, arm: int) -> int:
    controller, arrow = world.controllers[junction], FIRST_ARROW_GROUP + arm
    return (
        STOP_LAMP * (signal_of(world, junction, arm).showing == STOP)
        | WAIT_LAMP * ((controller.amber >> arm | controller.amber >> arrow) & 1)
        | GO_LAMP * (controller.green >> arm & 1)
        | ARROW_LAMP * (controller.green >> arrow & 1)
    )


@kernel
def _join_arrow(world: World, junction: int, arm: int) -> None:
    """A car that turns across may go on the arrow, or on its whole arm's light."""
    whole, arrow = (
        signal_of(world, junction, arm),
        signal_of(world, junction, FIRST_ARROW_GROUP + arm),
    )
    whole.has_arrow = arrow.showing != STOP and not world.controllers[junction].is_off
    arrow.showing = max(arrow.showing, whole.showing)
    arrow.stops_at = max(arrow.stops_at, whole.stops_at)


@kernel
def _blink(world: World, junction: int, stage: Stage, start: float) -> None:
    for arm in range(ARMS):
        for stream in (arm, FIRST_WALKERS_GROUP + arm):
            head = head_of(world, junction, stream)
            head.blinking, head.blinks_from = stage.going_out[arm] & ~STOP_LAMP, start
