"""One brain's training, game after game, and what it is like over many seeds."""

import statistics
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from alien_city.errors import InputError
from alien_city.kernels.tables import NONE, Table, as_array, as_table, new_row, new_table
from alien_city.labs.snake.board import AHEAD, LEFT, RIGHT, new_board
from alien_city.labs.snake.brain import KINDS, Brain
from alien_city.labs.snake.learning import (
    EXAM_TURNS,
    FOOD_INPUTS,
    ROOM_INPUTS,
    SITUATIONS,
    Lesson,
    Method,
    Progress,
    train,
)
from alien_city.labs.snake.network import randomise
from alien_city.labs.snake.senses import MOVES, Candidate
from alien_city.near_miss import quoted

RATE = 0.01
LEAST_RATE, MOST_RATE = 1e-4, 1.0
REHEARSALS = 32
MOST_REHEARSALS = 256
TRAINING_LENGTH = 30  # a shorter snake is too seldom in its own way
CRAMPED = 0.1**2  # in the exam, such a move has a tenth of the room
MOST_POINTS = 1000  # of a curve


class Point(NamedTuple):
    """Of the learning curve."""

    turn: int
    deaths: int
    loss: float  # the mean cross-entropy in the exam
    exam_share: float  # of its situations in which the brain picks a best move


def count_of_deaths(deaths: int) -> str:
    return "1 death" if deaths == 1 else f"{deaths:,} deaths"


def exam_for(inputs: int) -> Table[Candidate]:
    """Every situation with a way out that these inputs can tell apart."""
    rooms = (0.0, CRAMPED, 1.0) if inputs >= ROOM_INPUTS else (0.0, 1.0)
    foods = (LEFT, AHEAD, RIGHT) if inputs >= FOOD_INPUTS else (AHEAD,)
    rows = [
        (*(room == 0 for room in behind), move, food, behind[move - LEFT])
        for behind, food, move in product(product(rooms, repeat=MOVES), foods, (LEFT, AHEAD, RIGHT))
        if max(behind) == 1
    ]
    exam = new_table(Candidate, len(rows))
    as_array(exam)[:] = rows
    return exam


class Training:
    """A new brain that learns as it plays. The same arguments always give the same brain."""

    def __init__(
        self,
        kind: str = "hungry",
        walls: bool = False,
        seed: int = 1,
        hidden: Sequence[int] | None = None,
        rate: float = RATE,
        rehearsals: int = REHEARSALS,
    ) -> None:
        self.brain, random = Brain(kind, hidden), np.random.default_rng(seed)
        inputs = self.brain.layers[0]
        self.board = new_board(walls, random, 1, inputs >= FOOD_INPUTS, TRAINING_LENGTH)
        self.progress = new_row(Progress, learned_at_turn=NONE)
        self._lesson = Lesson(
            board=self.board,
            mind=self.brain.mind,
            memory=new_table(Candidate, SITUATIONS * MOVES),
            place_in_memory=as_table(np.full(SITUATIONS, NONE, np.int32)),
            exam=exam_for(inputs),
            method=new_row(Method, dice=(random.integers(2**63),)),
            progress=self.progress,
        )
        self.tune(rate, rehearsals)
        with np.errstate(over="ignore"):  # dice wrap round
            randomise(self.brain.mind.network, self._lesson.method.dice)
        self.game_scores: list[int] = []
        self.curve: list[Point] = []
        self._turns_per_point = EXAM_TURNS
        train(self._lesson, 0)
        self._note_point()

    def tune(self, rate: float, rehearsals: int) -> None:
        if not LEAST_RATE <= rate <= MOST_RATE:
            raise InputError(
                f"The rate needs a number from {LEAST_RATE:g} to {MOST_RATE:g}, not {quoted(rate)}."
            )
        if rehearsals not in range(MOST_REHEARSALS + 1):
            raise InputError(
                f"Rehearsals need a whole number from 0 to {MOST_REHEARSALS}, "
                f"not {quoted(rehearsals)}."
            )
        self._lesson.method.rate, self._lesson.method.rehearsals = rate, rehearsals

    @property
    def learned_after(self) -> int | None:
        """The deaths before the exam from which it has passed them all. None if it has not."""
        has_learned = self.progress.learned_at_turn != NONE
        return int(self.progress.learned_at_deaths) if has_learned else None

    def run(self, turns: int | None = None) -> "Training":
        """By default, as many turns as this kind of brain needs."""
        progress, snake = self.progress, self.board.snakes[0]
        last = progress.turns + (KINDS[self.brain.kind].turns if turns is None else turns)
        while progress.turns < last:
            to_next_point = self._turns_per_point - progress.turns % self._turns_per_point
            train(self._lesson, min(to_next_point, last - progress.turns))
            if snake.is_dead:
                self.game_scores.append(int(snake.score))
            if progress.turns % self._turns_per_point == 0:
                self._note_point()
        return self

    def _note_point(self) -> None:
        now = self.progress
        self.curve.append(
            Point(int(now.turns), int(now.deaths), float(now.loss), float(now.exam_share))
        )
        if len(self.curve) > MOST_POINTS:
            self.curve, self._turns_per_point = self.curve[::2], 2 * self._turns_per_point


class Survey(NamedTuple):
    """Of deaths before it had learned. A seed that is stuck counts as infinitely many."""

    median_deaths: float
    worst_deaths: float
    stuck: int
    brains: list[Brain]


def survey(seeds: Iterable[int], turns: int | None = None, **choices: Any) -> Survey:
    """Train a brain from each seed. `choices` are Training's arguments."""
    trainings = [Training(seed=seed, **choices).run(turns) for seed in seeds]
    deaths = [np.inf if each.learned_after is None else each.learned_after for each in trainings]
    brains = [training.brain for training in trainings]
    return Survey(statistics.median(deaths), max(deaths), deaths.count(np.inf), brains)
