"""Undo and redo."""

from collections import deque
from typing import NamedTuple

from alien_city.editing.draft import Draft

MOST_STEPS = 2000


class Step(NamedTuple):
    what: str  # as in "Undo ..."
    draft: Draft  # on its other side


class History:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.done: deque[Step] = deque(maxlen=MOST_STEPS)
        self.undone: list[Step] = []
        self._is_open = False

    def do(self, what: str, draft: Draft, goes_on: bool = False) -> None:
        """While `goes_on`, as with a slider, edits of the same name make one step."""
        if draft == self.draft:
            return
        if not (self._is_open and self.done[-1].what == what):
            self.done.append(Step(what, self.draft))
        self.draft, self.undone, self._is_open = draft, [], goes_on

    def end_step(self) -> None:
        self._is_open = False

    def undo(self) -> None:
        if self.done:
            self._cross(self.done.pop(), self.undone)

    def redo(self) -> None:
        if self.undone:
            self._cross(self.undone.pop(), self.done)

    def _cross(self, step: Step, way_back: deque[Step] | list[Step]) -> None:
        way_back.append(Step(step.what, self.draft))
        self.draft, self._is_open = step.draft, False
