"""Compiles a level into plain geometry. Nothing beyond this package knows of cells."""

from dataclasses import dataclass

from alien_city.city.fixtures import build_scenery
from alien_city.city.junctions import Junctions, find_junctions
from alien_city.city.layout import lay_out
from alien_city.city.scenery import Scenery
from alien_city.city.streets import build_network
from alien_city.city.ways import Ways, compile_ways
from alien_city.level.level import Level


@dataclass(frozen=True)
class City(Ways):
    scenery: Scenery
    junctions: Junctions


def compile_city(level: Level) -> City:
    layout = lay_out(level)
    network = build_network(layout)
    return City(
        **vars(compile_ways(layout, network)),
        scenery=build_scenery(level, layout, network.controls),
        junctions=find_junctions(layout, network),
    )
