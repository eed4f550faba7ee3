"""Where a pedestrian's trip starts and ends: at a door, or at a spot in a park."""

import math

from alien_city.kernels.chance import happens, uniform
from alien_city.kernels.geometry import norm
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import DRUNK, NEVER
from alien_city.sim.demand import choose_destination, has_been_sent, stays_in
from alien_city.sim.events import PEDESTRIAN_DRUNK, PEDESTRIAN_TRIP, record_pedestrian
from alien_city.sim.grid import block_about, cell_at, move_pedestrian, pass_by, visit
from alien_city.sim.pedestrians.rows import NO_PLAN, Pedestrian
from alien_city.sim.pedestrians.walking import show_body
from alien_city.sim.pedestrians.walls import stand_on
from alien_city.sim.trips import delay_of, describe_trip, end_trip, start_trip
from alien_city.sim.world import World, after, before

DOORWAY_M = 1.5  # it comes out only if nobody is this near
RETRY_S = 0.5
JAMMED_S = 12.0  # stuck in a crowd
LONG_DELAY_S = 100.0  # for 10 m: over two cycles of the lights
KEEPS_TO = (0.39, 0.95)  # of a portal's width, from its left
HUES = (0.14, 0.78)  # of the colour wheel: yellow to violet, so that no alien is red
SATURATION = 0.7


@kernel
def try_to_come_out(world: World, pedestrian: Pedestrian) -> None:
    if stays_in(world, world.pedestrian_demand, pedestrian, world.rules.number_of_pedestrians):
        return
    place = world.places[pedestrian.origin]
    pedestrian.senses.nearest_gap = DOORWAY_M
    block = block_about(world, place.position, DOORWAY_M, DOORWAY_M)
    visit(world, block, pedestrian, place.position, pass_by, _note_distance)
    outside = world.neighbourhoods[place.first_peer]
    if pedestrian.senses.nearest_gap < DOORWAY_M or outside.jammed > outside.most_jammed:
        pedestrian.until = world.clock.now + uniform(pedestrian.dice, 0.0, RETRY_S)
        return
    if not has_been_sent(pedestrian):
        choose_destination(world.pedestrian_demand, pedestrian, pedestrian.origin)
    put_on_street(world, pedestrian, place.site, place.position)
    if happens(pedestrian.dice, world.rules.chaos_chance):
        get_drunk_soon(world, pedestrian)


@kernel
def _note_distance(world: World, pedestrian: Pedestrian, door: complex, row: int) -> None:
    distance = norm(after(world, world.pedestrian_bodies, row).centre - door)
    pedestrian.senses.nearest_gap = min(pedestrian.senses.nearest_gap, distance)


@kernel
def put_on_street(world: World, pedestrian: Pedestrian, polygon: int, point: complex) -> None:
    pedestrian.position = pedestrian.aim = point
    pedestrian.velocity, pedestrian.odometer, pedestrian.stuck_for = 0j, 0.0, 0.0
    pedestrian.direction = pedestrian.course = -pedestrian.direction  # it went in the other way
    pedestrian.island = world.walkways.polygons[world.places[pedestrian.destination].site].island
    pedestrian.plan = pedestrian.wish.plan = NO_PLAN
    pedestrian.portal = pedestrian.next_polygon = pedestrian.crossing_ahead = NONE
    pedestrian.path_polygon, pedestrian.goal_polygon = polygon, NONE
    pedestrian.keeps_to = uniform(pedestrian.dice, KEEPS_TO[0], KEEPS_TO[1])
    _paint(pedestrian)
    stand_on(world, pedestrian, polygon)
    show_body(world, pedestrian)
    earlier = before(world, world.pedestrian_bodies, pedestrian.row)
    earlier.centre, earlier.direction, earlier.speed = point, pedestrian.direction, 0.0
    move_pedestrian(world, pedestrian, cell_at(world, point))
    start_trip(world, pedestrian)


@kernel
def _channel(hue: float, peak: float) -> float:
    away = abs(hue - peak - math.floor(hue - peak + 0.5))
    return 1 - SATURATION * min(max(6 * away - 1, 0.0), 1.0)


@kernel
def _paint(pedestrian: Pedestrian) -> None:
    hue = uniform(pedestrian.dice, HUES[0], HUES[1])
    pedestrian.red, pedestrian.green = _channel(hue, 0.0), _channel(hue, 1 / 3)
    pedestrian.blue = _channel(hue, 2 / 3)


@kernel
def get_drunk_soon(world: World, pedestrian: Pedestrian) -> None:
    """Its time starts at the sidewalk, or most would sober up on the garden path."""
    rules = world.rules
    pedestrian.state, pedestrian.until, pedestrian.sway = DRUNK, NEVER, 0.0
    pedestrian.drunk_pace = uniform(
        pedestrian.dice, rules.slowest_drunk_pace, rules.fastest_drunk_pace
    )
    record_pedestrian(world, PEDESTRIAN_DRUNK, pedestrian)


@kernel
def is_jammed(world: World, pedestrian: Pedestrian) -> bool:
    is_left_waiting = pedestrian.is_waiting and delay_of(world, pedestrian) > LONG_DELAY_S
    return is_left_waiting or pedestrian.stuck_for > JAMMED_S


@kernel
def count_as_jammed(world: World, pedestrian: Pedestrian, jammed: bool) -> None:
    """While many are, nobody more comes out. So a crush drains, however many are asked for."""
    outside = world.neighbourhoods[world.places[pedestrian.destination].first_peer]
    outside.jammed += int(jammed) - int(pedestrian.is_counted_as_jammed)
    pedestrian.is_counted_as_jammed = jammed


@kernel
def go_in(world: World, pedestrian: Pedestrian) -> None:
    count_as_jammed(world, pedestrian, False)
    trip = record_pedestrian(world, PEDESTRIAN_TRIP, pedestrian)
    describe_trip(world, trip, pedestrian, pedestrian.pace)
    move_pedestrian(world, pedestrian, NONE)
    end_trip(world, pedestrian, uniform(pedestrian.dice, 0.0, world.rules.max_destination_time))
