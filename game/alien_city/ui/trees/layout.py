"""Where a graph's nodes go: parents at the left, and children from top to bottom."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from alien_city.behavior.outline import Box, Key

COLUMN_GAP = 20.0
ROW_GAP = 2.0
BRANCH_GAP = 3.0  # more, above and below a child that has children
TOP_GAP = 26.0  # between nodes that have no parent


class Frame(NamedTuple):
    box: Box
    parent: Key | None
    left: float
    top: float
    width: float
    height: float


class Layout:
    def __init__(
        self,
        tops: Sequence[Box],
        size_of: Callable[[Box], tuple[float, float]],
        folded: Collection[Key] = (),
    ) -> None:
        self._sizes = {box: size_of(box) for top in tops for box in top.walk()}
        self._folded = folded
        self._spans: dict[Box, tuple[float, float]] = {}
        self.frames: dict[Key, Frame] = {}
        down = 0.0
        for top in tops:
            self._place(top, None, 0, down, self._sizes[top][0])
            down += self._span(top)[0] + TOP_GAP
        self.height = max(down - TOP_GAP, 1)
        self.width = max((frame.left + frame.width for frame in self.frames.values()), default=1)

    def _children(self, box: Box) -> list[Box]:
        return [] if box.key in self._folded else box.children

    def _gaps(self, box: Box) -> list[float]:
        """Above each child."""
        children = self._children(box)
        return [
            (ROW_GAP + BRANCH_GAP * bool(child.children or children[index - 1].children))
            * (index > 0)
            for index, child in enumerate(children)
        ]

    def _span(self, box: Box) -> tuple[float, float]:
        """The height of its branch, and of its children's together."""
        if box not in self._spans:
            children = sum(self._gaps(box)) + sum(self._span(c)[0] for c in self._children(box))
            self._spans[box] = max(self._sizes[box][1], children), children
        return self._spans[box]

    def _place(self, box: Box, parent: Key | None, left: float, top: float, width: float) -> Frame:
        (span, inner), height, children = self._span(box), self._sizes[box][1], self._children(box)
        self.frames[box.key] = frame = Frame(box, parent, left, top, width, height)
        leaf_width = max((self._sizes[c][0] for c in children if not c.children), default=0)
        down, middles = top + (span - inner) / 2, []
        for child, gap in zip(children, self._gaps(box), strict=True):
            own_width = self._sizes[child][0] if child.children else leaf_width
            placed = self._place(child, box.key, left + width + COLUMN_GAP, down + gap, own_width)
            middles.append(placed.top + placed.height / 2)
            down += gap + self._span(child)[0]
        if middles:
            centred = (middles[0] + middles[-1] - height) / 2
            frame = frame._replace(top=min(max(centred, top), top + span - height))
            self.frames[box.key] = frame
        return frame
