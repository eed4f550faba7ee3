"""Cars' routes, from Detour. Jams cost more, and chance spreads cars over equal streets."""

from alien_city.kernels.chance import pick, uniform
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.navmesh.detour import Detour, find_path, polygon_on_path, set_area, set_area_cost
from alien_city.navmesh.roadways import BEND_LENGTHS_M, STRAIGHT_ON_AREA
from alien_city.sim.cars.queues import has_room
from alien_city.sim.cars.route import find_line, plan_turn, turn_of
from alien_city.sim.cars.rows import Car
from alien_city.sim.world import Worker, World

METRE_COST = 0.45  # under 1, so the search is ten times as quick, for paths a little longer
BEND_M = 50.0  # what a turn counts as, since it waits for walkers and oncoming cars
SPREAD = 0.2  # of a street's cost, either way
SPREAD_GROUPS = 14  # lanes of one group share their luck, as Detour has only 64 costs
SCRAMBLE = 2654435761  # Knuth's multiplier, so that neighbours are in different groups
JAM_LEVELS = 4
CLOSED = JAM_LEVELS  # as a lane's jam
CLOSED_AREA = JAM_LEVELS * SPREAD_GROUPS - 1  # taken from the worst jam's last group
CLOSED_COST = 1000.0  # for a metre
JAM_FACTOR = 1.8  # of a lane's cost, for each level
CROWDING_PER_JAM = 0.2
CROWDING_MEMORY_S = 20.0
QUEUED_CAR_M = 6.5
SURVEY_STEPS = 32  # each lane's crowding is looked at once in this many steps
MOST_POLYGONS = 4096  # of one path
LEGS_REMEMBERED = 6  # of the bookings, besides those of one grant


@kernel
def longest_passage(world: World) -> int:
    """In legs. A car may still hold one passage when it is granted the next."""
    return (world.rules.bookings_size - LEGS_REMEMBERED) // 2


@kernel
def survey_jams(world: World) -> None:
    weight = SURVEY_STEPS * world.rules.time_step / CROWDING_MEMORY_S
    for lane in range(world.clock.step % SURVEY_STEPS, len(world.queues), SURVEY_STEPS):
        queue = world.queues[lane]
        taken = queue.count * QUEUED_CAR_M / max(world.streets.lanes[lane].length, 4 * QUEUED_CAR_M)
        queue.crowding += (taken - queue.crowding) * weight
        if queue.jam != CLOSED:
            queue.jam = min(max(int(queue.crowding / CROWDING_PER_JAM - 0.5), 0), JAM_LEVELS - 1)


@kernel
def _mark_jams(world: World, worker: Worker) -> None:
    """Give each lane that was surveyed since the last time the area of its jam and its group."""
    now = world.clock.step
    for step in range(max(worker.marks.step, now - SURVEY_STEPS) + 1, now + 1):
        for lane in range(step % SURVEY_STEPS, len(world.queues), SURVEY_STEPS):
            jam, island = world.queues[lane].jam, world.roadways.islands[lane]
            if jam != worker.marked_jams[lane]:
                worker.marked_jams[lane] = jam
                area = jam * SPREAD_GROUPS + (lane * SCRAMBLE >> 12) % SPREAD_GROUPS
                area = CLOSED_AREA if jam == CLOSED else min(area, CLOSED_AREA - 1)
                for row in range(island.first, island.first + island.count):
                    set_area(worker.roads, world.roadways.lane_polygons[row], area)
    worker.marks.step = now


@kernel
def _draw_costs(world: World, detour: Detour, car: Car) -> None:
    set_area_cost(detour, STRAIGHT_ON_AREA, METRE_COST)
    for size, length in enumerate(BEND_LENGTHS_M):
        set_area_cost(detour, STRAIGHT_ON_AREA + 1 + size, METRE_COST * BEND_M / length)
    for group in range(SPREAD_GROUPS):
        cost = METRE_COST * uniform(car.dice, 1 - SPREAD, 1 + SPREAD)
        for jam in range(JAM_LEVELS):
            set_area_cost(detour, jam * SPREAD_GROUPS + group, cost * JAM_FACTOR**jam)
    set_area_cost(detour, CLOSED_AREA, CLOSED_COST)


@kernel
def any_exit(world: World, car: Car, lane: int) -> int:
    """A turn from the end of the lane, at random, from which the car can get back. Or NONE."""
    here = world.streets.lanes[lane]
    chosen, best, least = pick(car.dice, here.exit_count), NONE, 0
    for tried in range(here.exit_count):
        turn = world.streets.exits[here.first_exit + (chosen + tried) % here.exit_count]
        target = world.streets.turns[turn].target
        drawbacks = _drawbacks(world, lane, target)
        if world.streets.lanes[target].district == here.district and (
            best == NONE or drawbacks < least
        ):
            best, least = turn, drawbacks
    return best


@kernel
def _drawbacks(world: World, lane: int, target: int) -> int:
    """None while all streets are open."""
    beyond = world.queues[target]
    leads_away = beyond.part != world.queues[lane].part
    return 4 * int(leads_away) + 2 * int(beyond.jam == CLOSED) + int(beyond.is_shunned)


@kernel
def plan_route(world: World, worker: Worker, car: Car) -> None:
    """Carry the route on to the car's garage, or as far as there is space for."""
    car.needs_path = False
    way_in = world.streets.garages[world.garages[car.destination].site].way_in
    goal = world.streets.turns[way_in]
    last = turn_of(world, car, car.planned_leg)
    if last.target == goal.source and last.joins_at > goal.leaves_at:
        # The garage is behind it. A lane's island can be walked both ways, so start beyond it.
        plan_turn(world, car, car.planned_leg + 1, any_exit(world, car, last.target))
    if turn_of(world, car, car.planned_leg).target != goal.source:
        _mark_jams(world, worker)
        _follow_detour(world, worker.roads, car, goal.source)
    if turn_of(world, car, car.planned_leg).target == goal.source:
        plan_turn(world, car, car.planned_leg + 1, way_in)
    find_line(world, car)


@kernel
def _start_of(world: World, lane: int) -> tuple[int, complex]:
    polygon = world.roadways.lane_polygons[world.roadways.islands[lane].first]
    return polygon, world.streets.segments[world.streets.lanes[lane].first_segment].start


@kernel
def _follow_detour(world: World, detour: Detour, car: Car, goal_lane: int) -> None:
    from_leg = car.planned_leg
    lane = turn_of(world, car, from_leg).target
    start, start_point = _start_of(world, lane)
    goal, goal_point = _start_of(world, goal_lane)
    _draw_costs(world, detour, car)
    last_leg = car.held_leg + world.rules.route_size - LEGS_REMEMBERED
    for index in range(find_path(detour, start, start_point, goal, goal_point, MOST_POLYGONS)):
        turn = world.roadways.turn_of_polygon[polygon_on_path(detour, index)]
        if turn == NONE:
            continue
        is_joined = world.streets.turns[turn].source == turn_of(world, car, car.planned_leg).target
        if car.planned_leg == last_leg or not is_joined:  # as when a prefab's lanes touch
            break
        plan_turn(world, car, car.planned_leg + 1, turn)
    if car.planned_leg == from_leg:  # the search ran out of nodes: try again from elsewhere
        plan_turn(world, car, from_leg + 1, any_exit(world, car, lane))


@kernel
def plan_another_exit(world: World, car: Car) -> None:
    """Try one way at random through the junction ahead. If it has room, it is the new route."""
    dice_before = car.dice.counter
    lane = _walk_at_random(world, car, False)
    if lane != NONE and has_room(world, lane, car):
        car.dice.counter = dice_before
        _walk_at_random(world, car, True)
        car.needs_path, car.exit_full_for = True, 0.0
        car.exits_missed += 1


@kernel
def _walk_at_random(world: World, car: Car, plans_it: bool) -> int:
    """The lane that it ends on, or NONE if it does not get out."""
    lane = turn_of(world, car, car.booked_leg).target
    for leg in range(car.booked_leg + 1, car.booked_leg + 1 + longest_passage(world)):
        turn = any_exit(world, car, lane)
        if turn == NONE:
            break
        if plans_it:
            plan_turn(world, car, leg, turn)
        lane = world.streets.turns[turn].target
        if not world.streets.lanes[lane].is_short:
            return lane
    return NONE
