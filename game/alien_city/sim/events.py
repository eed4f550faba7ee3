"""What has happened: a total for each kind of event, and the latest events themselves."""

from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import DRUNK, Agent
from alien_city.sim.world import Event, World

EVENTS_KEPT = 2**16  # at least
MOST_EVENTS_AN_AGENT_STEP = 2  # over a whole city
KINDS = (
    "car_trip",
    "pedestrian_trip",
    "car_accident",
    "pedestrian_accident",
    "red_light_run",
    "stop_sign_run",
    "car_drunk",
    "pedestrian_drunk",
)
(
    CAR_TRIP,
    PEDESTRIAN_TRIP,
    CAR_ACCIDENT,
    PEDESTRIAN_ACCIDENT,
    RED_LIGHT_RUN,
    STOP_SIGN_RUN,
    CAR_DRUNK,
    PEDESTRIAN_DRUNK,
) = range(len(KINDS))


@kernel
def event_number(world: World, number: int) -> Event:
    return world.events[number % len(world.events)]


@kernel
def _record(world: World, kind: int, position: complex) -> Event:
    event = event_number(world, world.clock.event_count)
    world.clock.event_count += 1
    world.event_totals[kind] += 1
    event.time, event.kind, event.position, event.share = world.clock.now, kind, position, 1.0
    event.car = event.other_car = event.pedestrian = NONE
    return event


@kernel
def record_car(world: World, kind: int, car: Agent) -> Event:
    event = _record(world, kind, car.position)
    name_car(event, car)
    return event


@kernel
def record_pedestrian(world: World, kind: int, pedestrian: Agent) -> Event:
    event = _record(world, kind, pedestrian.position)
    event.pedestrian = pedestrian.row
    _describe_other(event, pedestrian)
    return event


@kernel
def name_car(event: Event, car: Agent) -> None:
    event.car, event.car_speed, event.car_is_drunk = car.row, abs(car.speed), car.state == DRUNK


@kernel
def name_other_car(event: Event, car: Agent) -> None:
    event.other_car = car.row
    _describe_other(event, car)


@kernel
def _describe_other(event: Event, agent: Agent) -> None:
    event.other_speed, event.other_is_drunk = abs(agent.speed), agent.state == DRUNK
