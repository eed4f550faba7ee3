"""What a pedestrian is doing and why, in plain words. Plain Python, for a copy of its row."""

import math

from alien_city.city.tables import STOP
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import ACCIDENT, DRUNK, NEVER
from alien_city.sim.cars.grants import car_over
from alien_city.sim.claims import outranks
from alien_city.sim.pedestrians.crossings import is_waiting
from alien_city.sim.pedestrians.doors import RETRY_S
from alien_city.sim.pedestrians.rows import BACK_TO_SIDEWALK, Pedestrian
from alien_city.sim.reasons import (
    accident_of,
    has_just_set_out,
    time_left,
    why_it_is_idle,
    why_it_stays_in,
)
from alien_city.sim.world import World

HELD_UP_BELOW = 0.5  # of its pace


def reason_of(world: World, walker: Pedestrian) -> str:
    if not walker.on_street:
        return f"staying: {_why_it_stays(world, walker)}"
    if walker.state == ACCIDENT:
        return accident_of(world, walker, "pedestrian")
    if has_just_set_out(world, walker):
        return "starting: it has just set out"
    if is_waiting(walker) and (cause := _at_the_kerb(world, walker)):
        return f"waiting: {cause}"
    if walker.state == DRUNK:
        if walker.until == NEVER:
            return "staggering: drunk, and making for the road"
        return f"staggering: drunk for {time_left(world, walker)} more"
    if walker.way_round != 0:
        return "walking: round a car"
    if walker.speed < HELD_UP_BELOW * walker.pace and math.isfinite(walker.senses.gap_ahead):
        return "held up: others are in its way"
    if walker.wish.velocity == 0 and not is_waiting(walker):
        return why_it_is_idle(world, walker)
    if walker.plan == BACK_TO_SIDEWALK:
        return "walking: back to the sidewalk"
    if walker.ground.crossing != NONE:
        return f"walking: over the {_name_of(world, walker.ground.crossing)}"
    return "walking: in the road" if walker.ground.is_road else "walking: the way is clear"


def sightings(walker: Pedestrian) -> tuple[str, ...]:
    seen = (walker.senses.car_gap, "a car"), (walker.senses.nearest_gap, "a pedestrian")
    return tuple(
        f"{what} at {max(gap, 0):.1f} m" for gap, what in sorted(seen) if math.isfinite(gap)
    )


def _why_it_stays(world: World, walker: Pedestrian) -> str:
    wanted = world.rules.number_of_pedestrians
    if cause := why_it_stays_in(world, world.pedestrian_demand, walker, wanted):
        return cause
    outside = world.neighbourhoods[world.places[walker.origin].first_peer]
    if outside.jammed > outside.most_jammed:
        return "the sidewalks are jammed"
    if walker.until - world.clock.now <= RETRY_S:
        return "until its doorway is clear"
    return "until it is ready to set out"


def _at_the_kerb(world: World, walker: Pedestrian) -> str | None:
    crossing = walker.crossing_ahead
    group = world.streets.crossings[crossing].group
    if walker.wish.waits_at_kerb:
        if group != NONE and world.signals[group].showing == STOP:
            return "the light says not to walk"
        return "its tree holds it at the kerb" if walker.is_waiting else None
    if not walker.wish.gives_way_to_cars:
        return None
    if (car := car_over(world, crossing)) != NONE:
        return f"car {car} is to pass over the {_name_of(world, crossing)}"
    is_outranked = outranks(world, world.crossing_uses[crossing].cars_claim, walker)
    return "a car has waited longer" if is_outranked else None


def _name_of(world: World, number: int) -> str:
    crossing, turns = world.streets.crossings[number], world.streets.turns
    rows = slice(crossing.first_overlap, crossing.first_overlap + crossing.overlap_count)
    over = world.streets.turns_of_crossings["turn"][rows]
    is_driveway = turns["enters_driveway"][over] | turns["leaves_driveway"][over]
    return "driveway" if len(over) and is_driveway.all() else "crosswalk"
