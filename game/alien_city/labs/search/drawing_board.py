"""A terrain that is being painted, with a start, a goal and the four searches between them."""

import math
import os

import numpy as np
from numpy.typing import NDArray

from alien_city.labs.search.graph import ALGORITHMS, DEFAULT_WEIGHT, Found
from alien_city.labs.search.terrain import WALL, Cell, Terrain
from alien_city.undo import UndoStack

UNDO_STEPS = 100


class DrawingBoard:
    """`found` is as of the last `search`. No wall is ever painted on the start or the goal."""

    found: dict[str, Found]

    def __init__(self, terrain: Terrain, w: float = DEFAULT_WEIGHT) -> None:
        self._terrain, self._saved, self.w = terrain, terrain.kinds, w
        self.kinds = terrain.kinds.copy()
        self.ends = dict(zip(("start", "goal"), terrain.corner_and_centre, strict=True))
        self.version = 0  # goes up with whatever changes the picture
        self._strokes = UndoStack[tuple[NDArray[np.uint8], dict[str, Cell]]](UNDO_STEPS)
        self.search()

    def search(self) -> None:
        if not np.array_equal(self.kinds, self._terrain.kinds):
            self._terrain = Terrain(self.kinds)
        start, goal = self.ends.values()
        self.found = {name: self._terrain.search(start, goal, name, self.w) for name in ALGORITHMS}
        self.most_expanded = max(len(found.expanded) for found in self.found.values())
        self.version, self.is_stale = self.version + 1, False

    @property
    def is_changed(self) -> bool:
        return not np.array_equal(self.kinds, self._saved)

    @property
    def can_undo(self) -> bool:
        return bool(self._strokes.done)

    def save(self, path: str | os.PathLike[str]) -> None:
        self.search()
        self._terrain.save(path)
        self._saved = self._terrain.kinds

    def begin_stroke(self) -> None:
        """What is changed from now on is undone together."""
        self._strokes.end_step()

    def undo(self) -> None:
        self.kinds, self.ends = self._strokes.back_from((self.kinds, self.ends))
        self.version, self.is_stale = self.version + 1, True

    def end_near(self, cell: Cell, reach: float) -> str | None:
        nearest = min(self.ends, key=lambda end: math.dist(self.ends[end], cell))
        return nearest if math.dist(self.ends[nearest], cell) <= reach else None

    def move_end(self, end: str, cell: Cell) -> None:
        if self.kinds[cell[::-1]] != WALL:
            self._before_change()
            self.ends[end] = cell

    def paint(self, first: Cell, last: Cell, ground: int, width: int = 1) -> None:
        """A straight stroke with a square brush."""
        self._before_change()
        steps = max(abs(np.subtract(last, first)))
        for column, row in np.linspace(first, last, steps + 1).round().astype(int) - width // 2:
            self._cover(np.s_[max(row, 0) : row + width, max(column, 0) : column + width], ground)

    def fill(self, ground: int) -> None:
        self.begin_stroke()
        self._before_change()
        self._cover(np.s_[:, :], ground)

    def _cover(self, block: tuple[slice, slice], ground: int) -> None:
        under_ends = {cell[::-1]: self.kinds[cell[::-1]] for cell in self.ends.values()}
        self.kinds[block] = ground
        if ground == WALL:
            for place, kind in under_ends.items():
                self.kinds[place] = kind

    def _before_change(self) -> None:
        self._strokes.note((self.kinds.copy(), dict(self.ends)), goes_on=True)
        self.version, self.is_stale = self.version + 1, True
