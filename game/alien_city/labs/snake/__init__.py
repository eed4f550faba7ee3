"""The snake lab: the game, and small networks that learn to play it."""

from alien_city.labs.snake.brain import KINDS, Brain
from alien_city.labs.snake.duel import Duel
from alien_city.labs.snake.training import Training, survey

__all__ = ["KINDS", "Brain", "Duel", "Training", "survey"]
