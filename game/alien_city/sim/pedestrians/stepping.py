"""A pedestrian's part in a step: what it does alone, and the errands that touch what all share."""

from alien_city.behavior.status import SUSPENDED
from alien_city.behavior.ticking import is_suspended, make_ticker
from alien_city.kernels.jit import inlined_kernel, kernel
from alien_city.kernels.machine import prefetch
from alien_city.sim.grid import cell_at, move_pedestrian
from alien_city.sim.pedestrians.crossings import (
    ask_to_cross,
    asks,
    has_news,
    is_waiting,
    report_crossings,
)
from alien_city.sim.pedestrians.doors import count_as_jammed, go_in, is_jammed, try_to_come_out
from alien_city.sim.pedestrians.leaves import PEDESTRIAN_LEAVES, clear_wishes
from alien_city.sim.pedestrians.routing import is_at_goal, plan_path
from alien_city.sim.pedestrians.rows import Pedestrian
from alien_city.sim.pedestrians.sensing import sense
from alien_city.sim.pedestrians.walking import walk
from alien_city.sim.pedestrians.walls import roams
from alien_city.sim.pedestrians.waypoints import LOST_AFTER_S, follow_path
from alien_city.sim.trips import delay_of, note_progress, note_rest
from alien_city.sim.world import Worker, World, after

LONG_WAIT_S = 90.0  # more than a cycle of the lights
CONTACT_MARGIN_M = 0.05

LIKELY_ORDER = (
    *("IsInAccident", "IsDrunk", "WalkToDestination", "KeepToSidewalk", "StepAroundOthers"),
    *("StepAroundCars", "WaitForCars", "WaitForWalkSignal"),
)
tick_pedestrian = make_ticker(PEDESTRIAN_LEAVES, LIKELY_ORDER)


@kernel
def foresee(world: World, pedestrian: Pedestrian) -> None:
    """Start to fetch what `act` will read: the bodies in its own cell, above all."""
    if pedestrian.on_street:
        prefetch(after(world, world.pedestrian_bodies, world.cells[pedestrian.cell].pedestrian))


@inlined_kernel
def act(world: World, worker: Worker, pedestrian: Pedestrian, resumes: bool) -> bool:
    """Sense, decide and move. Writes only to this one, and returns whether it has an errand."""
    if resumes:
        if not is_suspended(world.pedestrian_trees, pedestrian.row):
            return True
    elif not pedestrian.on_street:
        return world.clock.now >= pedestrian.until
    else:
        note_rest(pedestrian)
        sense(world, pedestrian)
        clear_wishes(pedestrian)
    status = tick_pedestrian(
        world.pedestrian_trees, world.pedestrian_memory, world, pedestrian, resumes
    )
    if status == SUSPENDED:
        return True
    pedestrian.is_waiting = is_waiting(pedestrian)
    if pedestrian.is_waiting:  # a wait for the light counts, or turning cars could starve it
        pedestrian.asking_since = min(pedestrian.asking_since, world.clock.now)
    walk(world, pedestrian)
    follow_path(world, pedestrian)
    if note_progress(world, pedestrian):
        pedestrian.stuck_for = 0.0
    elif not pedestrian.is_waiting:
        pedestrian.stuck_for += world.rules.time_step
        if pedestrian.stuck_for >= LOST_AFTER_S:
            pedestrian.needs_path |= pedestrian.stuck_for % LOST_AFTER_S < world.rules.time_step
    else:  # one who keeps missing the light comes to outrank the crowd at the kerb
        pedestrian.stuck_for = max(pedestrian.stuck_for, delay_of(world, pedestrian) - LONG_WAIT_S)
    stride = pedestrian.speed * world.rules.time_step
    pedestrian.is_touching = pedestrian.senses.car_gap < stride + CONTACT_MARGIN_M
    has_new_plan = pedestrian.wish.plan != pedestrian.plan
    if is_at_goal(pedestrian) and not has_new_plan:
        pedestrian.has_arrived = not roams(pedestrian)
        pedestrian.needs_path = roams(pedestrian)
    if pedestrian.needs_path or has_new_plan:
        plan_path(world, worker.walks, pedestrian)
    return (
        cell_at(world, pedestrian.position) != pedestrian.cell
        or has_news(world, pedestrian)
        or asks(pedestrian)
        or is_jammed(world, pedestrian) != pedestrian.is_counted_as_jammed
        or pedestrian.has_arrived
        or pedestrian.is_touching
    )


@kernel
def report(world: World, pedestrian: Pedestrian) -> None:
    """Tell the world where the pedestrian now is."""
    if pedestrian.on_street:
        move_pedestrian(world, pedestrian, cell_at(world, pedestrian.position))
        report_crossings(world, pedestrian)
        if is_jammed(world, pedestrian) != pedestrian.is_counted_as_jammed:
            count_as_jammed(world, pedestrian, not pedestrian.is_counted_as_jammed)
        world.clock.pedestrians_are_touching |= pedestrian.is_touching


@kernel
def request(world: World, pedestrian: Pedestrian) -> None:
    """Ask for what it needs next. Everyone has reported by now."""
    if not pedestrian.on_street:
        try_to_come_out(world, pedestrian)
    elif pedestrian.has_arrived:
        pedestrian.has_arrived = pedestrian.is_touching = False
        go_in(world, pedestrian)
    elif asks(pedestrian):
        ask_to_cross(world, pedestrian)
