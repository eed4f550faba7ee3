"""The snake lab in 3D: the board, its snakes and their food."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alien_city.city.lines import Vectors
from alien_city.kernels.tables import NONE
from alien_city.labs.snake.board import CELLS, LEFT, SIDE, WALL, Board, body_of, cell_after
from alien_city.labs.snake.senses import MOVES
from alien_city.ui.labs.lab import corners_of, stage_floor
from alien_city.ui.theme import ALARM, GOLD, GREEN, SERIES, VIOLET, rgb
from alien_city.view.marks import Fills
from alien_city.view.shapes import Shapes
from alien_city.view.sky import Sky

BOUNDS = (-SIDE / 2, -SIDE / 2, SIDE / 2, SIDE / 2)  # a cell is a metre wide
BOT_COLOUR, HUMAN_COLOUR = GREEN, SERIES[5]
BEADS = 2  # of a body, to a cell
HEAD_M, NECK_M, TIP_M = 1.25, 0.95, 0.45
TAPER_CELLS = 5
TILE = np.array(corners_of((-0.5, -0.5, 0.5, 0.5)))
CHEQUER = (0.6, 0.55, 1, 0.07)


class Balls(NamedTuple):
    places: Vectors
    heights: NDArray[np.float64]
    sizes: NDArray[np.float64]
    colours: NDArray[np.float64]


# Two eyes, their pupils and the tips of two antennae, on a head that faces east.
FACE = Balls(
    np.array([0.2 + 0.3j, 0.2 - 0.3j, 0.3 + 0.32j, 0.3 - 0.32j, -0.3 + 0.45j, -0.3 - 0.45j]),
    np.repeat([0.85, 1.16, 1.4], 2),
    np.repeat([0.54, 0.3, 0.22], 2),
    np.repeat([(1, 1, 1), (0.05, 0.03, 0.15), rgb(GOLD)], 2, axis=0),
)


def centres_of(cells: ArrayLike) -> Vectors:
    rows, columns = np.divmod(np.asarray(cells), SIDE)
    centres: Vectors = columns - 1j * rows + (SIDE - 1) / 2 * (1j - 1)
    return centres


def _on_board(points: Vectors) -> Vectors:
    """Wrapped round, for places and for the steps between them alike."""
    wrapped: Vectors = points - SIDE * np.round(points / SIDE)
    return wrapped


class SnakeView:
    def __init__(self, sky: Sky) -> None:
        stage_floor(sky, BOUNDS)
        light = np.flatnonzero(np.add(*np.divmod(np.arange(CELLS), SIDE)) % 2)
        Fills(sky).show(centres_of(light)[:, None] + TILE, CHEQUER, z=0.02)
        self._walls, self._choices = Shapes(sky, "box"), Fills(sky)
        self._beads, self._food = Shapes(sky, "ball"), Shapes(sky, "ball")

    def show(self, board: Board, blend: float, ratings: Sequence[float] = ()) -> None:
        """`blend` is how far the snakes are through their last move. `ratings` are from 0 to 1."""
        walls = centres_of(np.flatnonzero(board.cells["owner"] == WALL))
        self._walls.show(walls, size=[(0.94, 0.94, 0.8)], colour=rgb(VIOLET), glow=0.1)
        food = centres_of([] if board.play.food == NONE else [board.play.food])
        self._food.show(food, z=0.1, colour=rgb(GOLD), glow=1)
        parts = [
            part for row in range(len(board.snakes)) for part in self._snake(board, row, blend)
        ]
        places, heights, sizes, colours = map(np.concatenate, zip(*parts, strict=True))
        self._beads.show(places, heights, size=sizes, colour=colours, glow=0.35)
        bot = board.snakes[len(board.snakes) - 1]
        next_cells = [cell_after(board, bot, LEFT + index) for index in range(MOVES)]
        tints = [(1, 1, 1, 0.06 + 0.5 * rating) for rating in ratings]
        self._choices.show(centres_of(next_cells[: len(tints)])[:, None] + 0.85 * TILE, tints)

    def _snake(self, board: Board, row: int, blend: float) -> list[Balls]:
        snake, cells = board.snakes[row], centres_of(body_of(board, row))
        steps = _on_board(np.diff(cells))  # from each cell to the one behind it
        steps = np.append(steps, steps[-1])
        along = np.arange(BEADS * (len(cells) - 1) + 1) / BEADS
        whole, part = np.divmod(along + (0 if snake.is_dead else 0.999 * (1 - blend)), 1)
        places = _on_board(cells[whole.astype(int)] + part * steps[whole.astype(int)])
        sizes = np.interp(along[::-1], [0, TAPER_CELLS], [TIP_M, NECK_M])
        sizes[0] = HEAD_M
        is_bot = row == len(board.snakes) - 1
        colour = ALARM if snake.is_dead else BOT_COLOUR if is_bot else HUMAN_COLOUR
        stripes = np.outer(np.where(along % 3 >= 2, 0.62, 1), rgb(colour))
        body = Balls(places, np.zeros(len(places)), sizes, stripes)
        return [body, FACE._replace(places=places[0] - steps[0] * FACE.places)]
