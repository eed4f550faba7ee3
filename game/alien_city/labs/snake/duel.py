"""A person against a brain, on one board and after the same food."""

from collections import Counter, deque

import numpy as np

from alien_city.errors import InputError
from alien_city.labs.snake.board import LEFT, RIGHT, new_board, new_game
from alien_city.labs.snake.brain import Brain
from alien_city.labs.snake.learning import play

HUMAN, BOT = range(2)  # the snakes' rows
WINNING_SCORE = 10
TURNS_AHEAD = 2  # key presses that can wait for their move, as for a U-turn


class Duel:
    """A round goes to the first with WINNING_SCORE meals, or to the one that does not crash."""

    def __init__(self, brain: Brain, walls: bool = False, seed: int = 1) -> None:
        self.brain = brain
        self.board = new_board(walls, np.random.default_rng(seed), snakes=2, starves=False)
        self.rounds: Counter[str] = Counter()  # by their outcome
        self._turns: deque[int] = deque()

    @property
    def outcome(self) -> str | None:
        """`human`, `bot` or `draw`. None while the round goes on."""
        human, bot = self.board.snakes[HUMAN], self.board.snakes[BOT]
        if human.is_dead and bot.is_dead:
            return "draw"
        if human.is_dead or bot.is_dead:
            return "bot" if human.is_dead else "human"
        if max(human.score, bot.score) >= WINNING_SCORE:
            return "human" if human.score > bot.score else "bot"
        return None

    def steer(self, side: str) -> None:
        """Turn the human's snake to its own `left` or `right`."""
        if side not in ("left", "right"):
            raise InputError(f"A snake turns 'left' or 'right', not {side!r}.")
        if len(self._turns) < TURNS_AHEAD:
            self._turns.append(LEFT if side == "left" else RIGHT)

    def step(self) -> None:
        if self.outcome is None:
            if self._turns:
                self.board.snakes[HUMAN].move = self._turns.popleft()
            play(self.board, self.brain.mind, 1)
            if outcome := self.outcome:
                self.rounds[outcome] += 1

    def new_round(self) -> None:
        self._turns.clear()
        new_game(self.board)
