"""The agents, and every table that has rows for each of them. They start indoors."""

from typing import Any

import numpy as np

from alien_city.kernels.machine import Counter
from alien_city.kernels.tables import NONE, Byte, Table, as_array, new_row, new_table
from alien_city.level.level import Level
from alien_city.sim.agents import NEVER, Body, Stop
from alien_city.sim.blueprint import Blueprint
from alien_city.sim.cars.rows import Booking, Car
from alien_city.sim.events import MOST_EVENTS_AN_AGENT_STEP
from alien_city.sim.grid import LINKS_PER_CAR, NOWHERE
from alien_city.sim.pedestrians.rows import Pedestrian
from alien_city.sim.stops import homes_in
from alien_city.sim.world import STATE, CarLink, Demand, Errands, Event, Rules, Shift, Tasks, World

CAR_STREAM, PEDESTRIAN_STREAM = range(2)
SHIFT_SIZE = 256  # agents
JAMMED_SHARE, FEW_JAMMED = 0.04, 3  # of pedestrians: beyond both together, doors hold them back


def agent_tables(
    blueprint: Blueprint, rules: Rules, cars: Table[Car], pedestrians: Table[Pedestrian]
) -> dict[str, Any]:
    """Members of the world, for agents who have yet to come out."""
    radius = blueprint.level.pedestrian.radius
    return {
        "tasks": Tasks(**{name: new_row(Counter) for name in Tasks._members}),
        "contacts": _errands(len(cars)),
        "car_errands": _errands(len(cars)),
        "pedestrian_errands": _errands(len(pedestrians)),
        "cars": cars,
        "car_order": np.arange(len(cars), dtype=np.int32),
        "car_bodies": _bodies(cars, cars["length"] / 2, cars["width"] / 2),
        "routes": new_table(int, len(cars) * int(rules.route_size)),
        "bookings": new_table(Booking, len(cars) * int(rules.bookings_size)),
        "car_links": new_table(CarLink, len(cars) * LINKS_PER_CAR),
        "pedestrians": pedestrians,
        "pedestrian_order": np.arange(len(pedestrians), dtype=np.int32),
        "pedestrian_bodies": _bodies(pedestrians, radius, radius),
        "paths": new_table(Byte, len(pedestrians) * int(rules.path_size)),
        "next_pedestrian": new_table(int, len(pedestrians)),
    }


def _errands(count: int) -> Errands:
    starts = np.arange(0, count, SHIFT_SIZE)
    shifts = new_table(Shift, len(starts), start=starts, end=np.minimum(starts + SHIFT_SIZE, count))
    return Errands(shifts=shifts, rows=new_table(int, count))


def _bodies(agents: Table[Any], half_length: Any, half_width: Any) -> Table[Body]:
    bodies = new_table(Body, 2 * len(agents))
    for half in as_array(bodies).reshape(-1, 2).T:
        half["direction"] = agents["direction"]
        half["half_length"], half["half_width"] = half_length, half_width
    return bodies


def new_cars(blueprint: Blueprint, count: int) -> Table[Car]:
    """They have no home yet."""
    prefabs = blueprint.level.cars
    prefab = np.arange(count) % len(prefabs)
    sizes = {
        field: np.array([getattr(car, field) for car in prefabs])[prefab]
        for field in ("length", "width", "top_speed", "acceleration")
    }
    cars = new_table(Car, count, prefab=prefab, **sizes, **_homeless(count))
    cars["cells"][:] = tuple(NOWHERE)
    return cars


def new_pedestrians(blueprint: Blueprint, count: int) -> Table[Pedestrian]:
    """Likewise."""
    return new_table(
        Pedestrian,
        count,
        radius=blueprint.level.pedestrian.radius,
        cell=NONE,
        granted_crossing=NONE,
        counted_crossing=NONE,
        **_homeless(count),
    )


def _homeless(count: int) -> dict[str, Any]:
    return {
        "row": np.arange(count),
        "direction": 1,
        "origin": NONE,
        "until": NEVER,
        "tree": (NONE, 0),
    }


def populate(world: World, blueprint: Blueprint, level: Level, seed: int) -> None:
    """Make sure of as many agents as the settings ask for, and give a home to those with none."""
    settings = level.settings
    if settings.number_of_cars > len(world.cars) or settings.number_of_pedestrians > len(
        world.pedestrians
    ):
        cars = new_cars(blueprint, max(settings.number_of_cars, len(world.cars)))
        pedestrians = new_pedestrians(
            blueprint, max(settings.number_of_pedestrians, len(world.pedestrians))
        )
        for name, larger in agent_tables(blueprint, world.rules, cars, pedestrians).items():
            if name in STATE:
                larger[: len(getattr(world, name))] = getattr(world, name)
            setattr(world, name, larger)
    _make_room_for_events(world)

    rows, random = _without_home(world.cars, seed, CAR_STREAM)
    world.cars["until"][rows] = world.clock.now
    _settle_in(world.cars, world.car_bodies, rows, world.garages, world.car_demand, random)

    walkers, bodies = world.pedestrians, world.pedestrian_bodies
    rows, random = _without_home(walkers, seed, PEDESTRIAN_STREAM)
    walkers["pace"][rows] = random.uniform(*level.pedestrian.speed, len(rows))
    stays = random.uniform(0, settings.max_destination_time, len(rows))
    walkers["until"][rows] = world.clock.now + stays
    _settle_in(walkers, bodies, rows, world.places, world.pedestrian_demand, random)
    origins = walkers["origin"][: settings.number_of_pedestrians]
    homes = world.places["first_peer"][origins[origins != NONE]]
    residents = np.bincount(homes, minlength=len(world.places))
    world.neighbourhoods["most_jammed"][:] = residents * JAMMED_SHARE + FEW_JAMMED


def _make_room_for_events(world: World) -> None:
    """All those of one step must fit, however large the city."""
    size = MOST_EVENTS_AN_AGENT_STEP * (len(world.cars) + len(world.pedestrians))
    if size > len(world.events):
        count, larger = world.clock.event_count, new_table(Event, size)
        kept = np.arange(max(count - len(world.events), 0), count)
        as_array(larger)[kept % size] = as_array(world.events)[kept % len(world.events)]
        world.events = larger


def _without_home(agents: Table[Any], seed: int, stream: int) -> tuple[Any, np.random.Generator]:
    rows = np.flatnonzero(agents["origin"] == NONE)
    return rows, np.random.default_rng([seed, stream, len(agents) - len(rows)])


def _settle_in(
    agents: Table[Any],
    bodies: Table[Body],
    rows: Any,
    stops: Table[Stop],
    demand: Demand,
    random: np.random.Generator,
) -> None:
    """Spread evenly over the stops, so that as many as can be come out at once."""
    agents["dice"]["counter"][rows] = random.integers(2**64, size=len(rows), dtype=np.uint64)
    homes = homes_in(demand)
    if len(homes) == 0:
        agents["until"][rows] = NEVER
        return
    origins = np.resize(random.permutation(homes), len(rows))
    agents["origin"][rows] = agents["destination"][rows] = origins
    agents["position"][rows] = stops["position"][origins]
    bodies["centre"].reshape(-1, 2)[rows] = stops["position"][origins, None]
