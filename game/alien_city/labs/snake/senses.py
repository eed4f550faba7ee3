"""What a snake knows of each move that it could make, and how each would turn out."""

from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import Table
from alien_city.labs.snake.board import (
    AHEAD,
    CELLS,
    LEFT,
    RIGHT,
    SIDE,
    Board,
    Snake,
    cell_after,
    free_in,
    is_blocked,
)

MOVES = 3  # a situation is three candidates in a row: left, ahead and right


class Candidate:
    """The inputs, of which a brain reads the first few."""

    blocked_left: float
    blocked_ahead: float
    blocked_right: float
    move: float  # -1 left, 0 ahead, 1 right
    food: float  # its direction, likewise
    room: float  # behind this move, as a share of the best move's, squared. 0 if fatal.


@kernel
def input_of(candidate: Candidate, index: int) -> float:
    blocked = candidate.blocked_left, candidate.blocked_ahead, candidate.blocked_right
    return (blocked + (candidate.move, candidate.food, candidate.room))[index]  # noqa: RUF005


@kernel
def label_of(candidate: Candidate, index: int) -> float:
    """What an output should be: the snake lives, it heads for the food, it keeps its room.

    A fatal move does not head for the food, or it would tie with a safe one that turns away.
    """
    lives = 1.0 if candidate.room > 0 else 0.0
    feeds = candidate.room if candidate.move == candidate.food else 0.0
    return (lives, feeds, candidate.room)[index]


@kernel
def food_direction(board: Board, snake: Snake) -> int:
    """Ahead while going ahead brings the food nearer, and then its side."""
    east = board.play.food % SIDE - snake.head % SIDE
    north = snake.head // SIDE - board.play.food // SIDE
    if board.play.wraps:
        east, north = (east + SIDE // 2) % SIDE - SIDE // 2, (north + SIDE // 2) % SIDE - SIDE // 2
    ways = north, east, -north, -east
    if ways[snake.heading] > 0:
        return AHEAD
    return RIGHT if ways[(snake.heading + RIGHT) & 3] > 0 else LEFT


@kernel
def room_behind(board: Board, first: int) -> int:
    """The cells that a flood from `first` fills. It is all of them if it meets a tail's trail."""
    board.play.floods += 1
    board.flood[0], filled, done = first, 1, 0
    board.cells[first].flooded, board.cells[first].reached_in = board.play.floods, 1
    while done < filled:
        here = board.flood[done]
        moves = board.cells[here].reached_in + 1
        if free_in(board, here) > 0:
            return CELLS
        for heading in range(4):
            onward = board.neighbours[4 * here + heading]
            cell = board.cells[onward]
            # With one move to spare, for a meal on the way.
            if cell.flooded != board.play.floods and free_in(board, onward) < moves:
                cell.flooded, cell.reached_in = board.play.floods, moves
                board.flood[filled] = onward
                filled += 1
        done += 1
    return filled


@kernel
def sense(board: Board, snake: Snake, candidates: Table[Candidate], senses_room: bool) -> None:
    food, most = food_direction(board, snake), 1.0
    for index in range(MOVES):
        candidate, move = candidates[index], index + LEFT
        candidate.blocked_left = is_blocked(board, snake, LEFT)
        candidate.blocked_ahead = is_blocked(board, snake, AHEAD)
        candidate.blocked_right = is_blocked(board, snake, RIGHT)
        candidate.move, candidate.food = move, food
        candidate.room = not is_blocked(board, snake, move)
        if senses_room and candidate.room > 0:
            candidate.room = room_behind(board, cell_after(board, snake, move))
        most = max(most, candidate.room)
    for index in range(MOVES):
        # Squared, so that a meal does not tempt it into much less room than it could have.
        candidates[index].room = (candidates[index].room / most) ** 2


@kernel
def mirror(candidates: Table[Candidate]) -> None:
    """Swap left and right."""
    left, right = candidates[0], candidates[MOVES - 1]
    left.room, right.room = right.room, left.room
    for index in range(MOVES):
        each = candidates[index]
        each.blocked_left, each.blocked_right = each.blocked_right, each.blocked_left
        each.food = 0 - each.food
