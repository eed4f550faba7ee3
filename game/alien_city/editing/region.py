"""A rectangle of cells."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from alien_city.level.prefabs import PIECE_SIZE_M
from alien_city.level.sides import Cell


class Region(NamedTuple):
    """Its outermost columns and rows."""

    west: int
    north: int
    east: int
    south: int

    @classmethod
    def round(cls, cells: Iterable[Cell]) -> "Region":
        columns, rows = zip(*cells, strict=True)
        return cls(min(columns), min(rows), max(columns), max(rows))

    @property
    def corner(self) -> Cell:
        return self.west, self.north

    @property
    def corners(self) -> tuple[Cell, Cell]:
        return self.corner, (self.east, self.south)

    @property
    def size(self) -> tuple[int, int]:
        return self.east - self.west + 1, self.south - self.north + 1

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Its west, south, east and north edges, in metres."""
        west, north, east, south = (PIECE_SIZE_M * edge for edge in self)
        half = PIECE_SIZE_M / 2
        return west - half, -south - half, east + half, half - north

    def widened(self, cells: int) -> "Region":
        return Region(self.west - cells, self.north - cells, self.east + cells, self.south + cells)

    def within(self, other: "Region") -> "Region":
        """It has no cells if the two do not meet."""
        return Region(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def holds(self, cell: Cell) -> bool:
        return self.west <= cell[0] <= self.east and self.north <= cell[1] <= self.south

    def cells(self) -> Iterator[Cell]:
        for row in range(self.north, self.south + 1):
            for column in range(self.west, self.east + 1):
                yield column, row


def plus(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]


def minus(cell: Cell, step: Cell) -> Cell:
    return cell[0] - step[0], cell[1] - step[1]
