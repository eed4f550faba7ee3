"""The way that a car has planned, as points to draw."""

from collections.abc import Iterator

from alien_city.sim.cars.route import SAME_PLACE_M, booking_of, turn_of
from alien_city.sim.cars.rows import Car
from alien_city.sim.world import World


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
