"""The world: every table that a step reads or writes."""

from typing import Annotated

from alien_city.behavior.instructions import Forest
from alien_city.city.tables import Streets
from alien_city.kernels.bundle import Bundle
from alien_city.kernels.clock import hour_of_day
from alien_city.kernels.jit import kernel
from alien_city.kernels.machine import Counter
from alien_city.kernels.tables import Byte, Long, Single, Table
from alien_city.navmesh.detour import Detour
from alien_city.navmesh.roadways import Roadways
from alien_city.navmesh.walkways import Walkways
from alien_city.sim.agents import Body, Claim, Stop
from alien_city.sim.cars.rows import Booking, Car, District, Queue, TurnUse
from alien_city.sim.pedestrians.rows import Neighbourhood, Pedestrian
from alien_city.sim.signals.rows import Controller, Detection, Head, Programs, Signal


class Rules:
    """The settings as kernels need them, and the sizes of each agent's share of a table."""

    number_of_cars: int
    number_of_pedestrians: int
    start_hour: float
    day_length: float  # s
    time_step: float  # s
    time_for_car_to_spawn: float  # s
    max_destination_time: float  # s
    chaos_chance: float
    max_chaos_time: float  # s
    max_accident_time: float  # s
    usual_control: int  # of lights
    kerb_side: float  # 1 if cars keep left, -1 if they keep right
    slowest_drunk_pace: float  # m/s
    fastest_drunk_pace: float  # m/s
    route_size: int  # a power of 2, as a route wraps round
    bookings_size: int  # likewise
    path_size: int
    grid_corner: complex  # the south-west one
    grid_columns: int
    grid_rows: int


class Clock:
    step: Long  # the one under way, or else the last
    now: float  # s, at the end of that step
    event_count: Long
    agents_on_street: int
    agent_steps: Long
    first_accident: Long  # of this step, as an event's number
    pedestrians_are_touching: bool  # some may have touched a car in this step


class Cell:
    """The first of each kind of solid in one cell of the grid, or NONE."""

    car_link: int
    pedestrian: int


class CarLink:
    """A car in a cell."""

    car: int
    next: int  # in the same cell, or among the free links


class LinkPool:
    first_free: int
    ever_used: int


class CrossingUse:
    walkers: int  # on it, or granted it
    jammed_until: float  # s: someone cannot get off it
    cars_claim: Claim
    walkers_claim: Claim


class Event:
    time: float  # s
    position: complex
    kind: int
    car: int
    other_car: int
    pedestrian: int
    share: float  # of its step that had passed, for an accident
    car_speed: Single  # m/s
    other_speed: Single  # of the other car, or of the pedestrian
    car_is_drunk: bool
    other_is_drunk: bool
    # For a trip:
    origin: int
    destination: int
    stops: int
    duration: Single  # s
    distance: Single  # m
    delay: Single  # s


class TripSums:
    """Over all the finished trips of one kind."""

    duration: float  # s
    distance: float  # m
    delay: float  # s
    stops: Long


class Outlook:
    """Where those who start from a stop may go."""

    weight: float  # its own
    weight_before: float  # of the choices before it
    others_weight: float
    first_choice: int
    choice_count: int


class Choice:
    weight_so_far: float  # with those before it in its run
    stop: int


class Demand(Bundle):
    outlooks: Table[Outlook]  # of each stop
    choices: Table[Choice]


class Shift:
    """A run of agents in their order: one task's worth. Its part of a list starts there too."""

    start: int
    end: int
    end_of_list: int
    is_touching: bool  # scratch, for the car in hand
    padding: Annotated[bytes, "S48"]  # so that threads do not write to one cache line


class Errands(Bundle):
    """A list of agents that one phase of a step leaves for a later one."""

    shifts: Table[Shift]
    rows: Table[int]


class Tasks(Bundle):
    """How many have been offered, taken and done since the world was built."""

    offered: Counter
    taken: Counter
    done: Counter
    stopped: Counter  # not 0 once any thread has left off
    resumes: Counter  # not 0 while a step that stopped for Python leaves is taken up again


class Marks:
    step: Long  # when the jams were last marked


class Worker(Bundle):
    """What each thread has of its own."""

    roads: Detour
    walks: Detour
    marks: Marks
    marked_jams: Table[int]  # of each lane, as `roads` has them


class World(Bundle):
    # The same for the whole run:
    streets: Streets
    roadways: Roadways
    walkways: Walkways
    garages: Table[Stop]
    places: Table[Stop]
    programs: Programs  # or until a plan changes
    # Rebuilt when a setting changes or a street closes:
    rules: Rules
    hourly_demand: Table[float]
    car_demand: Demand
    pedestrian_demand: Demand
    # Rebuilt as needed:
    car_trees: Forest
    pedestrian_trees: Forest
    tasks: Tasks
    detections: Table[Detection]
    patch_starts: Table[int]
    contacts: Errands
    car_errands: Errands
    pedestrian_errands: Errands
    # The state of the run, which is what a saved run holds:
    clock: Clock
    cars: Table[Car]
    car_order: Table[int]
    car_bodies: Table[Body]  # two steps' worth
    car_memory: Table[float]  # of their trees
    routes: Table[int]  # turns
    bookings: Table[Booking]
    queues: Table[Queue]
    turn_uses: Table[TurnUse]
    crossing_uses: Table[CrossingUse]
    districts: Table[District]
    garage_opens_at: Table[float]  # s
    pedestrians: Table[Pedestrian]
    pedestrian_order: Table[int]
    pedestrian_bodies: Table[Body]  # two steps' worth
    pedestrian_memory: Table[float]
    neighbourhoods: Table[Neighbourhood]  # at the row of each one's first place
    paths: Table[Byte]  # which portal to take out of each polygon
    cells: Table[Cell]
    car_links: Table[CarLink]
    link_pool: LinkPool
    next_pedestrian: Table[int]
    controllers: Table[Controller]
    signals: Table[Signal]
    heads: Table[Head]
    events: Table[Event]  # the latest, wrapping round
    event_totals: Table[Long]  # of each kind
    trip_sums: Table[TripSums]  # of cars, and of pedestrians


STATE = tuple(World._members)[tuple(World._members).index("clock") :]


_hour_of_day = kernel(hour_of_day)


@kernel
def hour_of(world: World) -> float:
    """Of the day, from 0 to 24."""
    return _hour_of_day(world.rules.start_hour, world.rules.day_length, world.clock.now)


@kernel
def before(world: World, bodies: Table[Body], row: int) -> Body:
    """A body at the start of the step. This is all that agents see of each other."""
    return bodies[2 * row + (~world.clock.step & 1)]


@kernel
def after(world: World, bodies: Table[Body], row: int) -> Body:
    """A body once it has moved."""
    return bodies[2 * row + (world.clock.step & 1)]
