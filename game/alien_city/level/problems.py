"""What is wrong with a level, and where. `check` and the editor show the same words."""

from collections.abc import Sequence
from typing import NamedTuple

from alien_city.errors import InputError
from alien_city.level.document import KeyPath
from alien_city.level.sides import Cell

CELLS_SHOWN = 6
ON_THE_MAP: KeyPath = ("map",)


class Problem(NamedTuple):
    text: str
    cells: tuple[Cell, ...] = ()  # none if it is about the whole level
    is_error: bool = False  # the level does not load. Otherwise it is a warning.
    key: KeyPath = ON_THE_MAP  # where the file has it


def error_at(cell: Cell, message: str, key: KeyPath = ON_THE_MAP) -> Problem:
    return Problem(f"cell {list(cell)}: {message}", (cell,), True, key)


def listed(cells: Sequence[Cell]) -> str:
    more = f" and {len(cells) - CELLS_SHOWN} more" if len(cells) > CELLS_SHOWN else ""
    return ", ".join(str(list(cell)) for cell in cells[:CELLS_SHOWN]) + more


class ProblemError(InputError):
    """A fault that only shows once the city is built, with the cell that has it."""

    def __init__(self, cell: Cell, message: str) -> None:
        self.problem, self.cause = error_at(cell, message), message
        super().__init__(self.problem.text)
