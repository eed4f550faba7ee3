"""The leaves of a pedestrian's tree, one for each rule. They steer, and write its wishes."""

import math
from typing import Annotated

from alien_city.behavior.leaves import LeafSet, Port
from alien_city.behavior.status import RUNNING, SUCCESS, Status
from alien_city.city.tables import STOP
from alien_city.kernels.chance import uniform
from alien_city.kernels.geometry import LEFT, MISS, at_most, dot, norm, scaled, unit
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import NEVER
from alien_city.sim.pedestrians.rows import (
    ACROSS_THE_ROAD,
    BACK_TO_SIDEWALK,
    BY_ANY_GROUND,
    BY_SIDEWALK,
    Pedestrian,
)
from alien_city.sim.pedestrians.waypoints import lacks_grant
from alien_city.sim.states import add_state_leaves, get_drunk
from alien_city.sim.steering import arrive, flee, seek, wander
from alien_city.sim.world import World

PEDESTRIAN_LEAVES = LeafSet("pedestrian")
add_state_leaves(PEDESTRIAN_LEAVES)

AT_KERB_M = 0.9  # from its aim, which is just beyond the kerb
AT_GOAL_M = 0.1
ARRIVAL_S = 0.6
SWAY_S = 1.5  # how long a lurch lasts
GIVING_PER_S = 2.5  # it gives way by this much for each metre that others are in its elbow room
GIVING_PER_STEP = 0.45  # at most, or crowds would shake
STEADY_STEPS = 1.7  # the least time gap, likewise
FIDGET_AFTER_S = 15.0  # of being stuck: pushes can balance for ever, unless chance upsets them
FIDGET = 1.0  # radians
SIDESTEP_SHARE = 0.5  # of its pace
CAR_CLEARANCE_M = 0.25
CAR_FORESIGHT_S = 0.5
TRY_OTHER_WAY_S = 4.0
GIVE_UP_ON_CAR_S = 30.0


@kernel
def clear_wishes(pedestrian: Pedestrian) -> None:
    """With no leaf to say otherwise, a pedestrian stands and heeds nothing."""
    wish = pedestrian.wish
    wish.velocity, wish.plan = 0j, pedestrian.plan
    wish.keeps_apart = wish.waits_at_kerb = wish.gives_way_to_cars = False


@kernel
def _towards_aim(pedestrian: Pedestrian, pace: float) -> complex:
    if lacks_grant(pedestrian):
        return arrive(pedestrian.position, pedestrian.aim, pace, AT_KERB_M, ARRIVAL_S)
    if pedestrian.portal == NONE:
        return arrive(pedestrian.position, pedestrian.aim, pace, AT_GOAL_M, ARRIVAL_S)
    return seek(pedestrian.position, pedestrian.aim, pace)


@PEDESTRIAN_LEAVES.action
def walk_to_destination(world: World, pedestrian: Pedestrian) -> Status:
    """Follow a path to its door or park, at its own pace."""
    pedestrian.course = unit(pedestrian.aim - pedestrian.position)
    pedestrian.wish.plan = BY_ANY_GROUND
    pedestrian.wish.velocity = _towards_aim(pedestrian, pedestrian.pace)
    return SUCCESS


@PEDESTRIAN_LEAVES.action
def keep_to_sidewalk(world: World, pedestrian: Pedestrian) -> Status:
    """Use only sidewalks and crosswalks, and first get back to one if it has strayed."""
    has_strayed = pedestrian.ground.island != pedestrian.island
    pedestrian.wish.plan = BACK_TO_SIDEWALK if has_strayed else BY_SIDEWALK
    return SUCCESS


@kernel
def _lurch(world: World, pedestrian: Pedestrian, spread: float) -> None:
    """Let its sway drift about zero, with this standard deviation at any time step."""
    fading = world.rules.time_step / SWAY_S
    lurch = uniform(pedestrian.dice, -spread, spread) * math.sqrt(6 * fading)
    pedestrian.sway += lurch - pedestrian.sway * fading


@PEDESTRIAN_LEAVES.action
def stagger(
    world: World, pedestrian: Pedestrian, sway: Annotated[float, Port(0, 1.5, "rad")] = 0.7
) -> Status:
    """Lurch to and fro across the nearest road. Its time as a drunk starts at the sidewalk."""
    if pedestrian.until == NEVER and pedestrian.ground.is_at_road:
        get_drunk(world, pedestrian)
    _lurch(world, pedestrian, sway)
    onward = unit(pedestrian.aim - pedestrian.position)
    pedestrian.wish.plan = ACROSS_THE_ROAD
    pedestrian.wish.velocity = wander(onward, pedestrian.sway, pedestrian.drunk_pace)
    pedestrian.course = unit(pedestrian.wish.velocity)
    return SUCCESS


@PEDESTRIAN_LEAVES.action
def step_around_others(
    world: World, pedestrian: Pedestrian, time_gap: Annotated[float, Port(0.2, 2, "s")] = 0.3
) -> Status:
    """Sidestep other pedestrians, queue behind them, and nudge through a crowd."""
    wish, senses = pedestrian.wish, pedestrian.senses
    wish.keeps_apart = True
    if senses.nearest_gap == MISS:
        return SUCCESS
    if pedestrian.stuck_for > FIDGET_AFTER_S and not pedestrian.is_waiting:
        _lurch(world, pedestrian, FIDGET)
        pedestrian.course = wander(pedestrian.course, pedestrian.sway, 1.0)
    time_step, pace = world.rules.time_step, norm(wish.velocity)
    onward = min(max(senses.gap_ahead, 0.0) / max(time_gap, STEADY_STEPS * time_step), pace)
    sidestep = 0.0 if pedestrian.is_waiting else min(max(senses.sidestep, -1.0), 1.0)
    stride = pedestrian.course * complex(onward, sidestep * SIDESTEP_SHARE * pace)
    giving = scaled(senses.pressure, min(GIVING_PER_S, GIVING_PER_STEP / time_step))
    wish.velocity = at_most(stride + giving, max(pace, pedestrian.pace))
    return SUCCESS


@PEDESTRIAN_LEAVES.action
def step_around_cars(world: World, pedestrian: Pedestrian) -> Status:
    """Walk round a car that stands in its way, and flee from one that is all but touching."""
    wish, senses = pedestrian.wish, pedestrian.senses
    if senses.car_gap == MISS or pedestrian.stuck_for > GIVE_UP_ON_CAR_S:
        pedestrian.way_round = 0.0
        return SUCCESS
    away = flee(pedestrian.position, senses.nearest_of_car, 1.0)
    most_closing = (senses.car_gap - CAR_CLEARANCE_M) / CAR_FORESIGHT_S
    if -dot(wish.velocity, away) <= most_closing:
        return SUCCESS
    if pedestrian.way_round == 0:
        pedestrian.way_round = math.copysign(1.0, dot(wish.velocity, away * LEFT))
    # It keeps to the other way once that gets it anywhere, or it would pace to and fro for good.
    is_due = pedestrian.stuck_for % TRY_OTHER_WAY_S < world.rules.time_step
    if is_due and pedestrian.stuck_for >= TRY_OTHER_WAY_S and not pedestrian.is_waiting:
        pedestrian.way_round = -pedestrian.way_round
    wish.velocity = away * complex(-most_closing, pedestrian.way_round * norm(wish.velocity))
    return SUCCESS


@PEDESTRIAN_LEAVES.action
def wait_for_walk_signal(world: World, pedestrian: Pedestrian) -> Status:
    """Stay at the kerb, and press the button, while its light is red. Runs meanwhile."""
    if pedestrian.crossing_ahead == NONE:
        return SUCCESS
    group = world.streets.crossings[pedestrian.crossing_ahead].group
    if group == NONE or world.signals[group].showing != STOP:
        return SUCCESS
    if pedestrian.is_waiting:  # all who press write the same, so threads can share it
        world.signals[group].pressed_at = world.clock.now
    pedestrian.wish.waits_at_kerb = True
    return RUNNING


@PEDESTRIAN_LEAVES.action
def wait_for_cars(world: World, pedestrian: Pedestrian) -> Status:
    """Step onto a crosswalk or a driveway only when no car has been granted its way over it."""
    pedestrian.wish.gives_way_to_cars = True
    return SUCCESS
