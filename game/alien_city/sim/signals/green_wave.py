"""Offsets that let a car at a steady speed meet green after green along a street."""

import math

from alien_city.errors import InputError
from alien_city.level.level import Level
from alien_city.level.plans import Timing
from alien_city.level.prefabs import PIECE_SIZE_M
from alien_city.level.sides import CLOCKWISE, OPPOSITE, STEP, Cell
from alien_city.level.spawn_points import find_placement
from alien_city.sim.signals.lighting import Lighting
from alien_city.sim.signals.rulebook import green_begins

OFFSET_DECIMALS = 1
SLOWEST, FASTEST = 0.5, 50.0  # m/s


def usual_speed(level: Level) -> float:
    """In m/s. Nobody overtakes, so a platoon goes as its slowest car does."""
    return min(car.top_speed for car in level.cars)


def green_wave(lighting: Lighting, start: str, end: str, speed: float | None) -> dict[int, Timing]:
    """New timings for the lights from one cell to another. The first keeps its offset."""
    if speed is not None and not SLOWEST <= speed <= FASTEST:
        raise InputError(f"A wave's speed is from {SLOWEST:g} to {FASTEST:g} m/s, not {speed:g}.")
    first, last = (find_placement(lighting.level, place) for place in (start, end))
    arm, cells = _street((first.column, first.row), (last.column, last.row))
    roads = {(each.column, each.row) for each in lighting.level.placements if each.piece.arms}
    for cell in cells:
        if cell not in roads:
            raise InputError(f"There is no road at {list(cell)}. Give two cells of one street.")
    metres: dict[int, float] = {}
    for count, cell in enumerate(cells):
        if cell in lighting.site_at:
            metres.setdefault(lighting.site_at[cell], count * PIECE_SIZE_M)
    if len(metres) < 2:
        raise InputError(
            f"A green wave needs two junctions with lights, and from {list(cells[0])} to "
            f"{list(cells[-1])} there {'is one' if metres else 'are none'}."
        )
    leader, speed = next(iter(metres)), speed or usual_speed(lighting.level)
    plans = {site: lighting.spelt_out(lighting.plan_name(site)) for site in metres}
    period = plans[leader].period
    sets_out = lighting.offset(leader) + green_begins(plans[leader], arm)
    timings = {}
    for site, plan in plans.items():
        at = list(lighting.sites[site].cell)
        if not math.isclose(plan.period, period):
            raise InputError(
                f"The cycle at {at} takes {plan.period:g} s, and the one at "
                f"{list(lighting.sites[leader].cell)} takes {period:g} s. Make them equally long."
            )
        if site != leader and not lighting.sites[site].streams >> arm & 1:
            raise InputError(f"No car comes to {at} from the {CLOCKWISE[arm]}. Swap the two ends.")
        arrives = sets_out + (metres[site] - metres[leader]) / speed
        offset = round((arrives - green_begins(plan, arm)) % period, OFFSET_DECIMALS)
        timings[site] = lighting.timings[site].model_copy(update={"offset": offset})
    return timings


def _street(start: Cell, end: Cell) -> tuple[int, list[Cell]]:
    """The arm by which its cars come to a junction, and its cells."""
    columns, rows = end[0] - start[0], end[1] - start[1]
    length = abs(columns) + abs(rows)
    for side, (east, south) in STEP.items():
        if length and (columns, rows) == (east * length, south * length):
            cells = [(start[0] + east * n, start[1] + south * n) for n in range(length + 1)]
            return CLOCKWISE.index(OPPOSITE[side]), cells
    raise InputError(
        f"{list(start)} and {list(end)} are not the ends of a straight street. "
        "Give two cells of one row or one column."
    )
