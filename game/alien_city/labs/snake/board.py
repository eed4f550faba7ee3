"""The game. A snake turns left or right or goes ahead, grows by eating, and dies by crashing.

A snake keeps no list of its cells. Each cell knows on which move the head came by, which tells in
how many moves the tail will have left it.
"""

import numpy as np
from numpy.typing import NDArray

from alien_city.kernels.bundle import Bundle
from alien_city.kernels.chance import Dice, pick
from alien_city.kernels.jit import entry_point, kernel
from alien_city.kernels.tables import NONE, Long, Table, as_array, new_row, new_table

SIDE = 30
CELLS = SIDE * SIDE  # numbered row by row, from the top left
FIRST_LENGTH = 10  # of a snake that starts longer, the rest comes out as it moves
PATIENCE = 2 * CELLS  # the moves that a snake can make between meals
NORTH, EAST, SOUTH, WEST = range(4)
LEFT, AHEAD, RIGHT = -1, 0, 1
WALL = -2  # as a cell's owner
NEVER = 2**30  # in how many moves a wall is gone


class Cell:
    owner: int  # the last snake here, NONE or WALL
    entered: Long  # on which of its moves
    flooded: Long  # for `room_behind`: the last flood to come by, and after how many moves
    reached_in: int


class Snake:
    row: int
    head: int
    heading: int
    move: int  # its next: LEFT, AHEAD or RIGHT
    length: int
    score: int  # its meals
    moves: Long
    last_meal: Long
    is_dead: bool


class Play:
    food: int  # a cell, or NONE on a full board
    first_length: int
    wraps: bool
    starves: bool
    floods: Long
    dice: Dice


class Board(Bundle):
    cells: Table[Cell]
    neighbours: Table[int]  # four for each cell, by heading
    snakes: Table[Snake]
    play: Play
    flood: Table[int]


def new_board(
    walls: bool,
    random: np.random.Generator,
    snakes: int = 1,
    starves: bool = True,
    first_length: int = FIRST_LENGTH,
) -> Board:
    """With no walls, a snake that leaves by one edge comes in at the other."""
    grid = np.arange(CELLS, dtype=np.int32).reshape(SIDE, SIDE)
    shifts = ((1, 0), (-1, 1), (-1, 0), (1, 1))
    border = np.pad(np.full((SIDE - 2, SIDE - 2), NONE), 1, constant_values=WALL)
    board = Board(
        cells=new_table(Cell, CELLS, owner=border.ravel() if walls else NONE),
        neighbours=np.stack([np.roll(grid, *shift) for shift in shifts], axis=-1).ravel(),
        snakes=new_table(Snake, snakes, row=np.arange(snakes)),
        play=new_row(
            Play,
            wraps=not walls,
            starves=starves,
            first_length=first_length,
            dice=(random.integers(2**63),),
        ),
        flood=new_table(int, CELLS),
    )
    new_game(board)
    return board


def body_of(board: Board, row: int) -> NDArray[np.intp]:
    """A snake's cells, from its head to its tail."""
    cells, snake = as_array(board.cells), board.snakes[row]
    ages = snake.moves - cells["entered"]
    mine = np.flatnonzero((cells["owner"] == row) & (ages < snake.length))
    return mine[np.argsort(ages[mine])]


@kernel
def free_in(board: Board, cell: int) -> int:
    """How many moves it will be until a cell is empty, if no snake eats."""
    here = board.cells[cell]
    if here.owner < 0:
        return NEVER if here.owner == WALL else 0
    snake = board.snakes[here.owner]
    return max(here.entered + snake.length - snake.moves, 0)


@kernel
def cell_after(board: Board, snake: Snake, move: int) -> int:
    return board.neighbours[4 * snake.head + ((snake.heading + move) & 3)]


@kernel
def is_blocked(board: Board, snake: Snake, move: int) -> bool:
    """The tip of a tail is not in the way, as it moves on."""
    return free_in(board, cell_after(board, snake, move)) > 1


@kernel
def _drop_food(board: Board) -> None:
    empty = 0
    for cell in range(CELLS):
        if free_in(board, cell) == 0:
            board.flood[empty] = cell
            empty += 1
    board.play.food = board.flood[pick(board.play.dice, empty)] if empty else NONE


@kernel
def start_game(board: Board) -> None:
    """The snakes lie side by side, heading north."""
    for cell in range(CELLS):
        if board.cells[cell].owner != WALL:
            board.cells[cell].owner = NONE
    for row in range(len(board.snakes)):
        snake = board.snakes[row]
        snake.head = SIDE // 2 * SIDE + (row + 1) * SIDE // (len(board.snakes) + 1)
        snake.heading, snake.move, snake.length = NORTH, AHEAD, board.play.first_length
        snake.moves, snake.last_meal, snake.score, snake.is_dead = 0, 0, 0, False
        for age in range(min(snake.length, FIRST_LENGTH)):
            here = board.cells[snake.head + age * SIDE]
            here.owner, here.entered = row, -age
    _drop_food(board)


@entry_point
def new_game(board: Board) -> None:
    start_game(board)


@kernel
def _crashes(board: Board, snake: Snake) -> bool:
    for row in range(len(board.snakes)):
        other = board.snakes[row]
        is_head_on = cell_after(board, other, other.move) == cell_after(board, snake, snake.move)
        if row != snake.row and is_head_on:
            return True
    return is_blocked(board, snake, snake.move)


@kernel
def make_moves(board: Board) -> None:
    """All snakes move at once. One that dies stays where it was."""
    for row in range(len(board.snakes)):
        snake = board.snakes[row]
        has_starved = board.play.starves and snake.moves - snake.last_meal >= PATIENCE
        snake.is_dead = has_starved or _crashes(board, snake)
    is_eaten = False
    for row in range(len(board.snakes)):
        snake = board.snakes[row]
        if snake.is_dead:
            continue
        snake.head = cell_after(board, snake, snake.move)
        snake.heading, snake.move = (snake.heading + snake.move) & 3, AHEAD
        snake.moves += 1
        board.cells[snake.head].owner, board.cells[snake.head].entered = row, snake.moves
        if snake.head == board.play.food:
            snake.length, snake.score = snake.length + 1, snake.score + 1
            snake.last_meal, is_eaten = snake.moves, True
    if is_eaten:
        _drop_food(board)
