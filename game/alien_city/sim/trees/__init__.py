"""The agents' trees: which each has, changing and watching them, and leaves written in Python."""

from alien_city.sim.cars.leaves import CAR_LEAVES
from alien_city.sim.pedestrians.leaves import PEDESTRIAN_LEAVES

LEAF_SETS = (CAR_LEAVES, PEDESTRIAN_LEAVES)
