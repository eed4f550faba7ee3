"""The path search lab: four searches over any graph, and the terrains that they are shown on."""

from alien_city.labs.search.graph import ALGORITHMS, Found, Graph
from alien_city.labs.search.terrain import Terrain

__all__ = ["ALGORITHMS", "Found", "Graph", "Terrain"]
