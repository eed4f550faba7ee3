"""A cell of the map: where it lies, and its four sides."""

from collections.abc import Iterable

from alien_city.level.prefabs import PIECE_SIZE_M, Side

Cell = tuple[int, int]  # column, row
Arms = frozenset[Side]

ANTICLOCKWISE: tuple[Side, ...] = ("north", "west", "south", "east")
CLOCKWISE: tuple[Side, ...] = ("north", "east", "south", "west")
STEP: dict[Side, Cell] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
OPPOSITE: dict[Side, Side] = {"north": "south", "east": "west", "south": "north", "west": "east"}

NO_ARMS: Arms = frozenset()
ALL_ARMS: Arms = frozenset(CLOCKWISE)
EAST_WEST: Arms = frozenset(("east", "west"))
NORTH_SOUTH: Arms = ALL_ARMS - EAST_WEST


def centre_of(cell: Cell) -> complex:
    return PIECE_SIZE_M * complex(cell[0], -cell[1])


def cell_at(x: float, y: float) -> Cell:
    return round(x / PIECE_SIZE_M), round(-y / PIECE_SIZE_M)


def beside(cell: Cell, side: Side) -> Cell:
    columns, rows = STEP[side]
    return cell[0] + columns, cell[1] + rows


def axis_of(side: Side) -> Arms:
    return EAST_WEST if side in EAST_WEST else NORTH_SOUTH


def turned(arms: Iterable[Side], quarter_turns: int) -> Arms:
    return frozenset(ANTICLOCKWISE[(ANTICLOCKWISE.index(arm) + quarter_turns) % 4] for arm in arms)


def in_words(arms: Iterable[Side]) -> str:
    return " and ".join(side for side in CLOCKWISE if side in arms) or "no side"


def port(arm: Side, leftwards: float) -> complex:
    """A point on the cell's edge, so far to the left of an arm's middle when looking out."""
    columns, rows = STEP[arm]
    return complex(columns, -rows) * complex(PIECE_SIZE_M / 2, leftwards)
