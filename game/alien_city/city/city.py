"""Compiles a level into plain geometry. Nothing beyond this package knows of cells."""

from dataclasses import dataclass

import numpy as np

from alien_city.city.fixtures import build_scenery
from alien_city.city.ground import Ground, driving_ground, walking_ground
from alien_city.city.junctions import Junctions, find_junctions
from alien_city.city.layout import lay_out
from alien_city.city.lines import Vectors
from alien_city.city.scenery import Scenery
from alien_city.city.streets import build_network
from alien_city.city.tables import Streets
from alien_city.level.level import Level


@dataclass(frozen=True)
class City:
    streets: Streets
    garage_names: list[str]  # for each of the streets' garages, its cell's name
    places: Vectors  # doors, and spots in parks
    place_names: list[str]
    walking: Ground
    driving: Ground
    scenery: Scenery
    junctions: Junctions


def compile_city(level: Level) -> City:
    layout = lay_out(level)
    network = build_network(layout)
    places = layout.copy(lambda shape: [complex(*spot) for spot in shape.piece.places], complex)
    names = np.array([placement.name for placement in layout.placements], object)
    return City(
        network.streets,
        names[network.garage_owner].tolist(),
        layout.to_world(places.owner, places.rows),
        names[places.owner].tolist(),
        walking_ground(layout, network),
        driving_ground(layout, network),
        build_scenery(level, layout, network.controls),
        find_junctions(layout, network),
    )
