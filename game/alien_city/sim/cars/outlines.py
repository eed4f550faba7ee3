"""A car's path, rays and bumper box as points to draw. Plain Python, for a copy of its row."""

from collections.abc import Iterator

from alien_city.kernels.geometry import LEFT
from alien_city.sim.cars.route import SAME_PLACE_M, booking_of, next_segment, turn_of
from alien_city.sim.cars.rows import Car
from alien_city.sim.cars.sensing import _fan_along, bumper_box
from alien_city.sim.world import World


def rays_of(world: World, car: Car) -> list[tuple[complex, complex]]:
    """Three for each segment in reach, up to the first body that they found. Moves its probe."""
    senses, bumper_at, rays = car.senses, car.odometer + car.length / 2, []
    reach = min(senses.reach, senses.car_gap, senses.pedestrian_gap)
    car.probe = car.cursor
    while True:
        if car.probe.ends_at > bumper_at:
            fan = _fan_along(car, world.streets.segments[car.probe.segment], bumper_at)
            onward = fan.direction * min(fan.length, reach - fan.distance)
            starts = fan.origin - fan.to_side, fan.origin, fan.origin + fan.to_side
            rays += [(start, start + onward) for start in starts]
        if car.probe.ends_at >= bumper_at + reach or not next_segment(world, car, car.probe):
            return rays


def bumper_of(world: World, car: Car) -> list[complex]:
    centre, direction, half_length, half_width = bumper_box(car, world.rules.time_step)
    ahead, left = direction * half_length, direction * LEFT * half_width
    return [
        centre + ahead + left,
        centre - ahead + left,
        centre - ahead - left,
        centre + ahead - left,
    ]


def path_of(world: World, car: Car) -> list[complex]:
    points = [car.position]
    driven = car.odometer - booking_of(world, car, car.cursor.leg).starts_at
    for leg in range(car.cursor.leg, car.planned_leg + 1):
        turn = turn_of(world, car, leg)
        lane = world.streets.lanes[turn.target]
        leaves_at = turn_of(world, car, leg + 1).leaves_at if leg < car.planned_leg else lane.length
        joins_at = turn.joins_at + max(driven - turn.length, 0)
        points += _ends_of_segments(world, turn.first_segment, driven, turn.length)
        points += _ends_of_segments(world, turn.joined_segment, joins_at, leaves_at)
        driven = 0
    return points


def _ends_of_segments(world: World, segment: int, begin: float, end: float) -> Iterator[complex]:
    """Between two distances along a lane or a turn, from one of its segments on."""
    starts, directions, lengths, distances = (
        world.streets.segments[name] for name in ("start", "direction", "length", "starts_at")
    )
    while begin < end - SAME_PLACE_M:
        reached = min(distances[segment] + lengths[segment], end)
        if reached > begin:
            yield starts[segment] + directions[segment] * (reached - distances[segment])
            begin = reached
        segment += 1
