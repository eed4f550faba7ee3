"""The one way by which a light changes, whatever drives it.

A stream that loses its green shows amber. None gets green while one that crosses it still moves,
nor until that one has had time to clear. So no sequence of wishes can make a junction unsafe.
"""

from alien_city.city.tables import (
    ARMS,
    FIRST_ARROW_GROUP,
    FIRST_WALKERS_GROUP,
    GO,
    GROUPS_PER_JUNCTION,
    OFF,
    STOP,
    WAIT,
)
from alien_city.kernels.jit import kernel
from alien_city.sim.agents import NEVER
from alien_city.sim.signals.rows import (
    ALL_RED_S,
    CAR_STREAMS,
    ROUNDING_S,
    WALK_CLEARANCE_S,
    Head,
    Signal,
)
from alien_city.sim.world import World


@kernel
def head_of(world: World, junction: int, stream: int) -> Head:
    return world.heads[junction * GROUPS_PER_JUNCTION + stream]


@kernel
def signal_of(world: World, junction: int, stream: int) -> Signal:
    return world.signals[junction * GROUPS_PER_JUNCTION + stream]


@kernel
def is_past(world: World, time: float) -> bool:
    return time <= world.clock.now + ROUNDING_S


@kernel
def losing_green(green: int, wanted: int) -> int:
    """The car streams that need an amber. An arrow needs none while its whole arm goes on."""
    going_on = green & wanted & (1 << ARMS) - 1
    return green & ~wanted & CAR_STREAMS & ~(going_on << FIRST_ARROW_GROUP)


@kernel
def change_towards(world: World, junction: int, wanted: int) -> bool:
    """Go as far towards these green streams as is safe now. Returns whether they all have it."""
    controller = world.controllers[junction]
    wanted &= world.streets.junctions[junction].streams
    if controller.is_off and controller.amber == 0:
        # Those who have stopped for the dark light and are setting off need an amber, too.
        controller.green = world.streets.junctions[junction].streams
        _end_greens(world, junction, 0)
    _end_greens(world, junction, wanted)
    _end_ambers(world, junction)
    controller.is_off &= controller.amber != 0
    for stream in range(GROUPS_PER_JUNCTION):
        if (wanted & ~controller.green) >> stream & 1 and _may_start(world, junction, stream):
            controller.green |= 1 << stream
    _show(world, junction)
    return controller.green == wanted


@kernel
def switch_off(world: World, junction: int) -> None:
    """Stop every stream and then, once all have cleared, go dark."""
    controller = world.controllers[junction]
    if not controller.is_off or controller.amber != 0:
        change_towards(world, junction, 0)
        if controller.amber != 0 or not _have_cleared(world, junction, -1):
            return
        controller.is_off = True
    _show(world, junction)


@kernel
def _end_greens(world: World, junction: int, wanted: int) -> None:
    controller, now = world.controllers[junction], world.clock.now
    ambers, ending = losing_green(controller.green, wanted), controller.green & ~wanted
    for stream in range(GROUPS_PER_JUNCTION):
        if ambers >> stream & 1:
            head_of(world, junction, stream).until = now + world.programs.intergreen.amber
        elif ending >> stream & 1 and stream >= FIRST_WALKERS_GROUP:
            head_of(world, junction, stream).until = now + WALK_CLEARANCE_S
    controller.green &= wanted
    controller.amber |= ambers


@kernel
def _end_ambers(world: World, junction: int) -> None:
    controller = world.controllers[junction]
    for stream in range(FIRST_WALKERS_GROUP):
        head = head_of(world, junction, stream)
        if controller.amber >> stream & 1 and is_past(world, head.until):
            controller.amber &= ~(1 << stream)
            head.until = world.clock.now + ALL_RED_S


@kernel
def _may_start(world: World, junction: int, stream: int) -> bool:
    """A cycle that is in step has been checked as a whole, and keeps its own times to clear."""
    controller, crossing = world.controllers[junction], world.programs.intergreen.conflicts[stream]
    if controller.is_off or controller.amber >> stream & 1:
        return False
    if (controller.green | controller.amber) & crossing:
        return False
    return controller.is_in_step or _have_cleared(world, junction, crossing)


@kernel
def _have_cleared(world: World, junction: int, streams: int) -> bool:
    for stream in range(GROUPS_PER_JUNCTION):
        if streams >> stream & 1 and not is_past(world, head_of(world, junction, stream).until):
            return False
    return True


@kernel
def _show(world: World, junction: int) -> None:
    controller = world.controllers[junction]
    for stream in range(GROUPS_PER_JUNCTION):
        signal = signal_of(world, junction, stream)
        if controller.amber >> stream & 1:
            signal.showing = OFF if controller.is_off else WAIT
            signal.stops_at = head_of(world, junction, stream).until
        elif controller.is_off and controller.amber == 0:
            signal.showing, signal.stops_at = OFF, NEVER
        elif controller.green >> stream & 1:
            signal.showing, signal.stops_at = GO, NEVER
        else:
            signal.showing, signal.stops_at = STOP, 0.0
