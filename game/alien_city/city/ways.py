"""All of a city that agents use: where they can drive and walk, and where their trips end."""

from dataclasses import dataclass

import numpy as np

from alien_city.city.ground import Ground, driving_ground, walking_ground
from alien_city.city.layout import Layout
from alien_city.city.lines import Vectors
from alien_city.city.streets import Network
from alien_city.city.tables import Streets
from alien_city.city.traps import find_traps
from alien_city.level.problems import Problem
from alien_city.level.sides import Cell


@dataclass(frozen=True)
class Ways:
    streets: Streets
    garage_names: list[str]  # for each of the streets' garages, its cell's name
    places: Vectors  # doors, and spots in parks
    place_names: list[str]
    walking: Ground
    driving: Ground
    traps: list[Problem]
    cells: dict[str, Cell]  # by name, for messages


def compile_ways(layout: Layout, network: Network) -> Ways:
    places = layout.copy(lambda shape: [complex(*spot) for spot in shape.piece.places], complex)
    names = np.array([placement.name for placement in layout.placements], object)
    return Ways(
        network.streets,
        names[network.garage_owner].tolist(),
        layout.to_world(places.owner, places.rows),
        names[places.owner].tolist(),
        walking_ground(layout, network),
        driving_ground(layout, network),
        find_traps(layout, network),
        {placement.name: (placement.column, placement.row) for placement in layout.placements},
    )
