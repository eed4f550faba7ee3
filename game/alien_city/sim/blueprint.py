"""What a level fixes: all that is worked out once, and is the same in every run."""

from dataclasses import dataclass
from typing import Any

from alien_city.city.city import City, compile_city
from alien_city.errors import InputError
from alien_city.level.level import Level
from alien_city.navmesh.roadways import bake_roadways
from alien_city.navmesh.walkways import bake_walkways
from alien_city.sim.reach import problems_in
from alien_city.sim.signals.lighting import Lighting, idle_timings, light_level
from alien_city.sim.stops import Stops, find_garages, find_places


@dataclass(frozen=True)
class Blueprint:
    level: Level  # only its settings that wait for a reset count here
    city: City
    garages: Stops
    places: Stops
    lighting: Lighting
    fixed: dict[str, Any]  # members of the world


def draw_up(level: Level) -> Blueprint:
    try:
        city = compile_city(level)
        walkways = bake_walkways(city.walking)
        roadways = bake_roadways(city.driving, len(city.streets.lanes))
        places = find_places(city, walkways)
    except InputError as error:
        raise InputError(f"{level.source}: {error}") from error
    garages = find_garages(city)
    fixed = {
        "streets": city.streets,
        "roadways": roadways,
        "walkways": walkways,
        "garages": garages.rows,
        "places": places.rows,
    }
    return Blueprint(level, city, garages, places, light_level(level, city.streets), fixed)


def warnings_of(blueprint: Blueprint, level: Level) -> tuple[str, ...]:
    problems = problems_in(blueprint.city, blueprint.garages, blueprint.places, level.settings)
    found = [*idle_timings(blueprint.lighting), *(problem.text for problem in problems)]
    return (*level.warnings, *(f"{level.source}: {warning}" for warning in found))
