"""The three kinds of brain, and their files."""

import os
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import numpy as np
import yaml
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from alien_city.atomic import write_text
from alien_city.errors import InputError
from alien_city.folders import MODELS
from alien_city.kernels.tables import new_table
from alien_city.labs.snake.board import Board, new_board
from alien_city.labs.snake.learning import Mind, play
from alien_city.labs.snake.network import new_network, rate_move
from alien_city.labs.snake.senses import MOVES, Candidate
from alien_city.level.document import Document, parse, read_bytes
from alien_city.level.validation import FORMAT, top_level_keys, validate
from alien_city.near_miss import quoted, suggest

MOST_HIDDEN_LAYERS = 4
MOST_NEURONS = 16  # in a layer
MOST_WEIGHT = 1e9
UNTIL_DEAD = 2**62  # turns
INPUT_NAMES = ("blocked left", "blocked ahead", "blocked right", "move", "food", "room")
OUTPUT_NAMES = ("lives", "feeds", "roomy")


class Kind(NamedTuple):
    layers: tuple[int, ...]
    turns: int  # of a whole training
    description: str


KINDS = {
    "survive": Kind((4, 4, 2, 1), 3000, "Senses obstacles, and learns which moves it lives by."),
    "hungry": Kind((5, 5, 2, 2), 6000, "Also senses the food's direction, and heads for it."),
    "roomy": Kind((6, 8, 4, 3), 15_000, "Also senses the free space behind each move."),
}

_Number = Annotated[float, Field(ge=-MOST_WEIGHT, le=MOST_WEIGHT)]


class _Layer(BaseModel):
    model_config = ConfigDict(extra="forbid")
    weights: Annotated[list[list[_Number]], Field(min_length=1, max_length=MOST_NEURONS)]
    biases: list[_Number]


class _BrainFile(BaseModel):
    model_config = ConfigDict(extra="forbid")
    format: int
    brain: Literal["survive", "hungry", "roomy"]
    layers: Annotated[list[_Layer], Field(min_length=1, max_length=MOST_HIDDEN_LAYERS + 1)]


class Thought(NamedTuple):
    """What a brain makes of its three moves: left, ahead and right."""

    ratings: list[float]
    activations: list[NDArray[np.float64]]  # of each layer, inputs first, for the best move


class Brain:
    """A network for one kind's senses. `hidden` gives the sizes of its hidden layers."""

    def __init__(self, kind: str, hidden: Sequence[int] | None = None) -> None:
        if kind not in KINDS:
            raise InputError(f"There is no brain {quoted(kind)}. {suggest(kind, KINDS)}")
        inputs, *usual, outputs = KINDS[kind].layers
        sizes = usual if hidden is None else list(hidden)
        if len(sizes) > MOST_HIDDEN_LAYERS or not set(sizes) <= set(range(1, MOST_NEURONS + 1)):
            raise InputError(
                f"A brain can have up to {MOST_HIDDEN_LAYERS} hidden layers of 1 to "
                f"{MOST_NEURONS} neurons, not {quoted(sizes)}."
            )
        self.kind, self.layers = kind, (inputs, *map(int, sizes), outputs)
        self.mind = Mind(
            network=new_network(self.layers),
            candidates=new_table(Candidate, MOVES),
            ratings=new_table(float, MOVES),
        )

    @property
    def weights(self) -> list[NDArray[np.float64]]:
        """For each layer after the inputs, a row for each neuron: its weights, then its bias."""
        shapes = [(size, before + 1) for before, size in pairwise(self.layers)]
        runs = np.split(self.mind.network.weights["value"], np.prod(shapes, axis=1).cumsum()[:-1])
        return [run.reshape(shape).copy() for run, shape in zip(runs, shapes, strict=True)]

    def __reduce__(self) -> tuple[object, ...]:
        """A copy or a pickle is built anew, as the kernels find their tables by address."""
        return Brain, (self.kind, self.layers[1:-1]), self.weights

    def __setstate__(self, weights: Sequence[NDArray[np.float64]]) -> None:
        self.mind.network.weights["value"][:] = np.concatenate(weights, axis=None)

    def think(self, board: Board) -> Thought:
        """About the next move of the board's last snake."""
        play(board, self.mind, 0)
        ratings = [float(self.mind.ratings[index]) for index in range(MOVES)]
        rate_move(self.mind.network, self.mind.candidates[int(np.argmax(ratings))])
        activations = self.mind.network.neurons["activation"].copy()
        return Thought(ratings, np.split(activations, np.cumsum(self.layers)[:-1]))

    def scores(self, games: int, walls: bool = False, seed: int = 1) -> list[int]:
        """Of games that it plays alone, learning nothing."""
        random = np.random.default_rng(seed)
        boards = [new_board(walls, random) for _ in range(games)]
        for board in boards:
            play(board, self.mind, UNTIL_DEAD)
        return [int(board.snakes[0].score) for board in boards]

    def save(self, path: str | os.PathLike[str]) -> None:
        layers = [
            {"weights": rows[:, :-1].tolist(), "biases": rows[:, -1].tolist()}
            for rows in self.weights
        ]
        content = {"format": FORMAT, "brain": self.kind, "layers": layers}
        text = yaml.safe_dump(content, sort_keys=False, default_flow_style=None, width=2**16)
        write_text(path, text)

    @classmethod
    def load(cls, name_or_path: str | os.PathLike[str]) -> "Brain":
        """A brain file, or the built-in brain of a kind."""
        is_built_in = name_or_path in KINDS
        path = MODELS / "brains" / f"{name_or_path}.yaml" if is_built_in else Path(name_or_path)
        document = parse(read_bytes(path), str(path))
        keys = top_level_keys(document, "`brain:` with its `layers:`")
        if {"brain", "layers"}.isdisjoint(map(str.casefold, keys)):
            raise document.error((), "this is not a snake's brain. Save one in the snake lab.")
        stored = validate(_BrainFile, keys, document.error)
        _check_sizes(stored, document)
        brain = cls(stored.brain, [len(layer.weights) for layer in stored.layers[:-1]])
        brain.__setstate__([np.column_stack([each.weights, each.biases]) for each in stored.layers])
        return brain


def _check_sizes(stored: _BrainFile, document: Document) -> None:
    before, *_, outputs = KINDS[stored.brain].layers
    for number, layer in enumerate(stored.layers):
        for neuron, weights in enumerate(layer.weights):
            if len(weights) != before:
                raise document.error(
                    ("layers", number, "weights", neuron),
                    f"this neuron has {len(weights)} weights. Give it {before}, one for each "
                    f"{'neuron of the layer before' if number else 'input of this kind of brain'}.",
                )
        before = len(layer.weights)
        if len(layer.biases) != before:
            raise document.error(
                ("layers", number, "biases"),
                f"there are {len(layer.biases)} biases. Give {before}, one for each neuron.",
            )
    if before != outputs:
        raise document.error(
            ("layers", len(stored.layers) - 1),
            f"the last layer has {before} neurons. A {stored.brain} brain needs {outputs}.",
        )
