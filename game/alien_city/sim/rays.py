"""Where cars' rays and bumper boxes lie, for drawing. The run is not touched."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from alien_city.kernels.bundle import Bundle
from alien_city.kernels.geometry import LEFT, MISS, scaled
from alien_city.kernels.jit import entry_point, kernel
from alien_city.kernels.tables import Table, as_array, as_table, new_table
from alien_city.sim.cars.route import next_segment
from alien_city.sim.cars.rows import Car
from alien_city.sim.cars.sensing import bumper_box, fan_along
from alien_city.sim.world import World

MOST_STRETCHES = 16  # of one car's path within its reach
NOTHING, A_CAR, A_PEDESTRIAN, A_SOLID = range(4)


class Rays:
    """Of one car: three rays along each stretch of its path, as far as the first thing they hit."""

    starts: Annotated[Table[complex], f"({3 * MOST_STRETCHES},)c16"]
    ends: Annotated[Table[complex], f"({3 * MOST_STRETCHES},)c16"]
    bumper: Annotated[Table[complex], "(4,)c16"]  # its box's corners
    count: int  # of the starts and ends
    hit: int


class Tracing(Bundle):
    cars: Table[Car]  # copies, since their probes are moved
    rays: Table[Rays]


def rays_of(world: World, rows: NDArray[np.intp]) -> Table[Rays]:
    """For these cars, which must be on the street."""
    tracing = Tracing(cars=as_table(as_array(world.cars)[rows]), rays=new_table(Rays, len(rows)))
    _trace(world, tracing)
    return tracing.rays


@entry_point
def _trace(world: World, tracing: Tracing) -> None:
    for row in range(len(tracing.cars)):
        car, rays = tracing.cars[row], tracing.rays[row]
        _trace_rays(world, car, rays, _first_hit(world, car, rays))
        box = bumper_box(car, world.rules.time_step)
        ahead = scaled(box.direction, box.half_length)
        left = scaled(box.direction * LEFT, box.half_width)
        rays.bumper[0], rays.bumper[1] = box.centre - ahead - left, box.centre + ahead - left
        rays.bumper[2], rays.bumper[3] = box.centre + ahead + left, box.centre - ahead + left


@kernel
def _first_hit(world: World, car: Car, rays: Rays) -> float:
    """How far the rays go. The car has moved since it cast them."""
    senses = car.senses
    nearest = min(senses.car_gap, senses.pedestrian_gap, senses.solid_distance)
    if nearest == MISS:
        return senses.reach
    rays.hit = A_CAR if nearest == senses.car_gap else A_SOLID
    if nearest == senses.pedestrian_gap:
        rays.hit = A_PEDESTRIAN
    return max(nearest - car.speed * world.rules.time_step, 0.0)


@kernel
def _trace_rays(world: World, car: Car, rays: Rays, reach: float) -> None:
    bumper_at = car.odometer + car.length / 2
    car.probe, car.senses.reach = car.cursor, reach
    while rays.count < 3 * MOST_STRETCHES:
        if car.probe.ends_at > bumper_at:
            fan = fan_along(car, world.streets.segments[car.probe.segment], bumper_at)
            for side in range(-1, 2):
                start = fan.origin + scaled(fan.to_side, float(side))
                rays.starts[rays.count] = start
                rays.ends[rays.count] = start + scaled(fan.direction, fan.length)
                rays.count += 1
        if car.probe.ends_at >= bumper_at + reach or not next_segment(world, car, car.probe):
            return
