"""All that a leaf written in Python needs. docs/python-leaves.md describes it."""

from alien_city.behavior.models import Entry, Port
from alien_city.behavior.status import FAILURE, RUNNING, SUCCESS
from alien_city.sim.agents import ACCIDENT, DRUNK, SOBER
from alien_city.sim.trees.batches import LeafError
from alien_city.sim.trees.python_leaves import action, condition
from alien_city.sim.trees.views import Agents, Cars, Pedestrians

__all__ = [
    "ACCIDENT",
    "DRUNK",
    "FAILURE",
    "RUNNING",
    "SOBER",
    "SUCCESS",
    "Agents",
    "Cars",
    "Entry",
    "LeafError",
    "Pedestrians",
    "Port",
    "action",
    "condition",
]
