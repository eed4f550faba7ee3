"""Undo and redo, for any editor whose state can be copied."""

from collections import deque
from typing import Generic, NamedTuple, TypeVar

State = TypeVar("State")


class Step(NamedTuple, Generic[State]):
    what: str  # as in "Undo ..."
    state: State  # on its other side


class UndoStack(Generic[State]):
    def __init__(self, most_steps: int) -> None:
        self.done: deque[Step[State]] = deque(maxlen=most_steps)
        self.undone: deque[Step[State]] = deque()
        self._is_open = False

    def note(self, before: State, what: str = "", goes_on: bool = False) -> None:
        """An edit. While `goes_on`, as with a slider, edits of the same name make one step."""
        if not (self._is_open and self.done[-1].what == what):
            self.done.append(Step(what, before))
        self.undone.clear()
        self._is_open = goes_on

    def end_step(self) -> None:
        self._is_open = False

    def back_from(self, now: State) -> State:
        """The state before the last step or, if there is none, this one."""
        return self._cross(now, self.done, self.undone)

    def on_from(self, now: State) -> State:
        return self._cross(now, self.undone, self.done)

    def _cross(self, now: State, ahead: deque[Step[State]], behind: deque[Step[State]]) -> State:
        if not ahead:
            return now
        step, self._is_open = ahead.pop(), False
        behind.append(Step(step.what, now))
        return step.state
