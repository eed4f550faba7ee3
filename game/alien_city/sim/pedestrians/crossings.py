"""A pedestrian's side of the grants: stepping onto a crosswalk, or across a driveway."""

from alien_city.kernels.geometry import dot
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import NEVER
from alien_city.sim.cars.grants import car_over, is_stalled
from alien_city.sim.claims import has_waited, lay_claim, outranks
from alien_city.sim.pedestrians.rows import Pedestrian
from alien_city.sim.pedestrians.waypoints import lacks_grant
from alien_city.sim.world import World

ASK_WITHIN_M = 3.0
QUEUE_WITHIN_M = 6.0  # of a light that says stop
GRANT_S = 4.0  # to step onto the crossing
TRAPPED_S = 12.0
PATIENCE_S = 5.0  # then cars that came later wait for it


@kernel
def _is_held_up_within(pedestrian: Pedestrian, distance: float) -> bool:
    way = pedestrian.aim - pedestrian.position
    return lacks_grant(pedestrian) and dot(way, way) < distance * distance


@kernel
def asks(pedestrian: Pedestrian) -> bool:
    return _is_held_up_within(pedestrian, ASK_WITHIN_M) and not pedestrian.wish.waits_at_kerb


@kernel
def is_waiting(pedestrian: Pedestrian) -> bool:
    near = QUEUE_WITHIN_M if pedestrian.wish.waits_at_kerb else ASK_WITHIN_M
    return _is_held_up_within(pedestrian, near)


@kernel
def _grant_is_spent(world: World, pedestrian: Pedestrian) -> bool:
    """Such as when the light has turned red before it has left the kerb."""
    granted = pedestrian.granted_crossing
    return granted != NONE and (
        granted != pedestrian.crossing_ahead
        or world.clock.now > pedestrian.granted_until
        or pedestrian.wish.waits_at_kerb
    )


@kernel
def has_news(world: World, pedestrian: Pedestrian) -> bool:
    has_moved = pedestrian.ground.crossing != pedestrian.counted_crossing
    return has_moved or _grant_is_spent(world, pedestrian) or _is_trapped(pedestrian)


@kernel
def _is_trapped(pedestrian: Pedestrian) -> bool:
    return pedestrian.stuck_for > TRAPPED_S and pedestrian.ground.crossing != NONE


@kernel
def _count(world: World, crossing: int, change: int) -> None:
    if crossing != NONE:
        world.crossing_uses[crossing].walkers += change


@kernel
def report_crossings(world: World, pedestrian: Pedestrian) -> None:
    """A crossing counts whoever stands on it, granted or not."""
    if pedestrian.ground.crossing != pedestrian.counted_crossing:
        _count(world, pedestrian.counted_crossing, -1)
        _count(world, pedestrian.ground.crossing, 1)
        pedestrian.counted_crossing, pedestrian.asking_since = pedestrian.ground.crossing, NEVER
        pedestrian.stuck_for = min(pedestrian.stuck_for, TRAPPED_S / 2)  # that was elsewhere
    if _grant_is_spent(world, pedestrian):
        _count(world, pedestrian.granted_crossing, -1)
        pedestrian.granted_crossing = NONE
    if _is_trapped(pedestrian):
        world.crossing_uses[pedestrian.ground.crossing].jammed_until = world.clock.now + TRAPPED_S


@kernel
def ask_to_cross(world: World, pedestrian: Pedestrian) -> None:
    use = world.crossing_uses[pedestrian.crossing_ahead]
    if pedestrian.wish.gives_way_to_cars:
        car = car_over(world, pedestrian.crossing_ahead)
        # The crowd that holds for a car may be what traps someone on the crossing.
        holds = outranks(world, use.cars_claim, pedestrian) and world.clock.now > use.jammed_until
        if car != NONE or holds:
            if has_waited(world, pedestrian, PATIENCE_S) and not is_stalled(world, car):
                lay_claim(world, use.walkers_claim, pedestrian)
            return
    use.walkers += 1
    pedestrian.granted_crossing = pedestrian.crossing_ahead
    pedestrian.granted_until = world.clock.now + GRANT_S + world.rules.time_step
