"""Builds the world of a new run, and brings it into line with the settings."""

import math
from typing import Any, get_type_hints

import numpy as np

from alien_city.kernels.tables import NONE, Long, as_array, new_row, new_table
from alien_city.level.level import Level
from alien_city.sim.blueprint import Blueprint
from alien_city.sim.cars.routing import LEGS_REMEMBERED
from alien_city.sim.cars.rows import STANDING_GAP_M, District, Queue, TurnUse
from alien_city.sim.events import EVENTS_KEPT, KINDS, PEDESTRIAN_TRIP
from alien_city.sim.grid import CELL_M, MARGIN_M
from alien_city.sim.ordering import CELLS_PER_PATCH
from alien_city.sim.pedestrians.rows import Neighbourhood
from alien_city.sim.population import agent_tables, new_cars, new_pedestrians, populate
from alien_city.sim.signals.calls import wake_signals
from alien_city.sim.signals.rows import CONTROLS
from alien_city.sim.stops import demand_of, garage_lanes
from alien_city.sim.trees.grove import empty_tables
from alien_city.sim.world import (
    Cell,
    Clock,
    CrossingUse,
    Event,
    LinkPool,
    Rules,
    TripSums,
    World,
)

FULLEST_SHARE = 0.45  # of the room on a district's lanes: beyond it, garages hold cars back
LONGEST_PASSAGE = 60  # turns, through junctions that act as one
LONGEST_ROUTE = 256  # legs. A longer one is planned in parts.
LONGEST_PATH = 1024  # polygons. Likewise.


def build_world(blueprint: Blueprint, level: Level, seed: int) -> World:
    """The world at time 0, with everybody indoors."""
    streets, settings = blueprint.city.streets, level.settings
    queues = new_table(Queue, len(streets.lanes), tail=NONE, part=streets.lanes["district"])
    settled = _settled(blueprint, level, queues)
    rules = settled["rules"]
    cars = new_cars(blueprint, settings.number_of_cars)
    pedestrians = new_pedestrians(blueprint, settings.number_of_pedestrians)
    patches = (rules.grid_columns // CELLS_PER_PATCH + 1) * (rules.grid_rows // CELLS_PER_PATCH + 1)
    world = World(
        **blueprint.fixed,
        **settled,
        **blueprint.lighting.new_tables(),
        **agent_tables(blueprint, rules, cars, pedestrians),
        **empty_tables(),
        patch_starts=new_table(int, patches),
        clock=new_row(Clock),
        queues=queues,
        turn_uses=new_table(TurnUse, len(streets.turns), last_holder=NONE),
        crossing_uses=new_table(CrossingUse, len(streets.crossings)),
        districts=new_table(District, int(streets.lanes["district"].max(initial=NONE)) + 1),
        garage_opens_at=new_table(float, len(blueprint.garages.rows)),
        neighbourhoods=new_table(Neighbourhood, len(blueprint.places.rows)),
        cells=new_table(Cell, rules.grid_columns * rules.grid_rows, car_link=NONE, pedestrian=NONE),
        link_pool=new_row(LinkPool, first_free=NONE),
        events=new_table(Event, EVENTS_KEPT),
        event_totals=new_table(Long, len(KINDS)),
        trip_sums=new_table(TripSums, PEDESTRIAN_TRIP + 1),
    )
    _limit_districts(world, level)
    populate(world, blueprint, level, seed)
    wake_signals(world)
    return world


def update_world(world: World, blueprint: Blueprint, level: Level, seed: int) -> None:
    """After a change to the settings, or to which streets are open."""
    for name, member in _settled(blueprint, level, world.queues).items():
        setattr(world, name, member)
    _limit_districts(world, level)
    populate(world, blueprint, level, seed)


def _settled(blueprint: Blueprint, level: Level, queues: Any) -> dict[str, Any]:
    """The members of the world that follow from the settings and the open streets."""
    settings, garages, places = level.settings, blueprint.garages, blueprint.places
    lane_in, lane_out = (
        queues[lanes[garages.rows["site"]]] for lanes in garage_lanes(blueprint.city.streets)
    )
    is_open = ~(lane_in["is_shunned"] | lane_out["is_shunned"])
    is_open &= lane_in["part"] == lane_out["part"]
    return {
        "rules": _rules(blueprint, level),
        "hourly_demand": np.array(settings.hourly_demand, float),
        "car_demand": demand_of(
            np.where(is_open, lane_in["part"], NONE),
            garages.weights(settings.car_spawn_points, level.weights),
        ),
        "pedestrian_demand": demand_of(
            places.rows["first_peer"],
            places.weights(settings.pedestrian_spawn_points, level.weights),
        ),
    }


def _power_of_two(least: int) -> int:
    return 1 << (least - 1).bit_length()


def _rules(blueprint: Blueprint, level: Level) -> Rules:
    settings, lanes = level.settings, blueprint.city.streets.lanes
    west, south, east, north = blueprint.city.scenery.bounds
    corner = CELL_M * complex(*(math.floor((edge - MARGIN_M) / CELL_M) for edge in (west, south)))
    passage = min(int(lanes["is_short"].sum()) + 1, LONGEST_PASSAGE)
    bookings_size = _power_of_two(2 * passage + LEGS_REMEMBERED)
    return new_row(
        Rules,
        **settings.model_dump(include=set(get_type_hints(Rules))),
        usual_control=CONTROLS.index(settings.light_control),
        kerb_side=1 if settings.driving_side == "left" else -1,
        slowest_drunk_pace=level.pedestrian.drunk_speed[0],
        fastest_drunk_pace=level.pedestrian.drunk_speed[1],
        route_size=_power_of_two(max(min(len(lanes), LONGEST_ROUTE), 4 * bookings_size)),
        bookings_size=bookings_size,
        path_size=min(len(blueprint.fixed["walkways"].polygons) + 1, LONGEST_PATH),
        grid_corner=corner,
        grid_columns=math.ceil((east + MARGIN_M - corner.real) / CELL_M),
        grid_rows=math.ceil((north + MARGIN_M - corner.imag) / CELL_M),
    )


def _limit_districts(world: World, level: Level) -> None:
    lanes = as_array(world.streets.lanes)
    lanes = lanes[(lanes["district"] != NONE) & ~lanes["is_short"] & ~world.queues["is_shunned"]]
    spacing = max(car.length for car in level.cars) + STANDING_GAP_M
    room = (lanes["length"] - lanes["bend_allowance"] + 1) // spacing
    most = np.bincount(lanes["district"], room, len(world.districts)) * FULLEST_SHARE
    world.districts["most_cars"][:] = np.maximum(most, 1)
