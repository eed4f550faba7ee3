"""A grid of ground that costs more or less to enter, and its text file."""

import os
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alien_city.atomic import write_text
from alien_city.errors import InputError
from alien_city.folders import MODELS
from alien_city.labs.search.graph import DEFAULT_WEIGHT, Found, Graph
from alien_city.level.document import MEGABYTE, decoded, read_bytes
from alien_city.near_miss import quoted

BUILT_IN_TERRAIN = MODELS / "terrains" / "craters.txt"
LONGEST_SIDE = 1024  # cells
MOST_BYTES = 8 * MEGABYTE
NORTH_EAST_SOUTH_WEST = ((0, -1), (1, 0), (0, 1), (-1, 0))  # in columns and rows

Cell = tuple[int, int]  # column and row, from 0 at the top left


class Ground(NamedTuple):
    name: str
    symbol: str
    cost: float  # of stepping onto it
    colour: str


GROUNDS = (
    Ground("plain", "0", 1, "#39705f"),
    Ground("mountain", "1", 5, "#8a6a55"),
    Ground("swamp", "2", 10, "#2f56a8"),
    Ground("fire", "3", 15, "#e0701f"),
    Ground("wall", "#", np.inf, "#2b2540"),
)
PLAIN, MOUNTAIN, SWAMP, FIRE, WALL = range(len(GROUNDS))
COSTS = np.array([ground.cost for ground in GROUNDS])
SYMBOLS = "".join(ground.symbol for ground in GROUNDS)
LEGEND = ", ".join(f"{ground.symbol} for {ground.name}" for ground in GROUNDS)

_SEPARATORS = re.compile(r'[\s,;"]+')
_EMPTY_CELL = re.compile(r"(?:^|[,;\t]) *[,;\t]")
_KINDS = str.maketrans(SYMBOLS, "".join(map(chr, range(len(SYMBOLS)))))


class Terrain:
    """`kinds[row, column]` is a row of GROUNDS. A terrain never changes: make another."""

    def __init__(self, kinds: ArrayLike) -> None:
        given = np.asarray(kinds)
        if given.ndim != 2 or not given.size or not np.isin(given, range(len(GROUNDS))).all():
            raise InputError(f"A terrain needs rows of whole numbers from 0 to {WALL} (a wall).")
        self.kinds = given.astype(np.uint8)
        self.kinds.flags.writeable = False
        self.rows, self.columns = map(int, given.shape)
        self.graph = _graph_of(self.kinds)

    def __reduce__(self) -> tuple[type["Terrain"], tuple[NDArray[np.uint8]]]:
        return Terrain, (self.kinds,)

    @classmethod
    def load(cls, path: str | os.PathLike[str] = BUILT_IN_TERRAIN) -> "Terrain":
        content = read_bytes(Path(path), MOST_BYTES)
        return cls(_parse(decoded(content), str(path)))

    def save(self, path: str | os.PathLike[str]) -> None:
        rows = np.array(list(SYMBOLS))[self.kinds].tolist()
        write_text(path, "".join(" ".join(row) + "\n" for row in rows))

    def search(
        self, start: Cell, goal: Cell, algorithm: str = "a-star", w: float = DEFAULT_WEIGHT
    ) -> Found:
        """The path and the expanded nodes are numbered row by row: see `cells_of`."""
        return self.graph.search(self.node_at(start), self.node_at(goal), algorithm, w)

    def node_at(self, cell: Cell) -> int:
        column, row = cell
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            raise InputError(
                f"There is no cell ({column}, {row}): the terrain's go from (0, 0) to "
                f"({self.columns - 1}, {self.rows - 1})."
            )
        return row * self.columns + column

    def cells_of(self, nodes: ArrayLike) -> NDArray[np.intp]:
        """A column and a row for each node."""
        rows, columns = np.divmod(np.asarray(nodes), self.columns)
        return np.stack([columns, rows], axis=-1)

    def open_cell_near(self, cell: Cell) -> Cell:
        """The cell itself, unless it is a wall and some other is not."""
        distances = abs(self.graph.places - self.graph.places[self.node_at(cell)])
        distances[self.kinds.ravel() == WALL] += self.kinds.size
        row, column = divmod(int(distances.argmin()), self.columns)
        return column, row

    @property
    def corner_and_centre(self) -> tuple[Cell, Cell]:
        """The usual start and goal."""
        centre = self.columns // 2, self.rows // 2
        return self.open_cell_near((0, 0)), self.open_cell_near(centre)


def _graph_of(kinds: NDArray[np.uint8]) -> Graph:
    rows, columns = np.indices(kinds.shape).reshape(2, -1, 1)
    across, down = np.transpose(NORTH_EAST_SOUTH_WEST)
    onto = np.pad(kinds, 1, constant_values=WALL)[rows + 1 + down, columns + 1 + across]
    sources, sides = np.nonzero((onto != WALL) & (kinds.reshape(-1, 1) != WALL))
    targets = sources + (down * kinds.shape[1] + across)[sides]
    places = (columns - 1j * rows).ravel()
    return Graph(places, sources, targets, COSTS[onto[sources, sides]], manhattan=True)


def _parse(text: str, source: str) -> NDArray[np.uint8]:
    rows: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not (row := _SEPARATORS.sub("", line)):
            continue
        if fault := _fault_in(line, row, rows):
            raise InputError(f"{source}, line {number}: {fault}")
        rows.append(row)
    if not rows:
        raise InputError(f"{source}: the file is empty. Write one line a row, with {LEGEND}.")
    return np.frombuffer("".join(rows).translate(_KINDS).encode(), np.uint8).reshape(len(rows), -1)


def _fault_in(line: str, row: str, above: list[str]) -> str | None:
    words = _SEPARATORS.sub(" ", line).split()
    if len(row) > LONGEST_SIDE or len(above) == LONGEST_SIDE:
        return f"the terrain is over the limit of {LONGEST_SIDE} cells a side."
    if len(words) != len(row) or row.strip(SYMBOLS):
        # A row may be written with no gaps. With gaps, `10` is a cost, and not two cells.
        for word in words if len(words) > 1 else row:
            if len(word) > 1 or word not in SYMBOLS:
                return f"{quoted(word)} is no kind of ground. Write {LEGEND}."
    if _EMPTY_CELL.search(line.lstrip("\t ").rstrip(" \t,;")):
        return f"a cell is empty. Write {LEGEND}."
    if above and len(row) != len(above[0]):
        return (
            f"this row has {len(row)} cells, and the first has {len(above[0])}. "
            "Make all rows as long."
        )
    return None
