"""A timeline over a table of steps: the part of the editor that the city and the lab share."""

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from alien_city.errors import InputError
from alien_city.level.plans import Step
from alien_city.ui.signals.draft import Draft
from alien_city.ui.signals.steps_table import StepsTable, say_where_it_stands
from alien_city.ui.signals.timeline import timeline


class Present(NamedTuple):
    """What a light is doing."""

    cycle_time: float | None = None  # s, while it follows the cycle that is being edited
    showing: Mapping[str, Sequence[str]] = {}
    remark: str = ""  # what rules it


class CycleEditor:
    """`bars` labels the arms of the timeline. `check` refuses faulty steps with an InputError."""

    def __init__(
        self,
        steps: Sequence[Step],
        table: StepsTable,
        bars: Mapping[str, str],
        check: Callable[[tuple[Step, ...]], object],
        shown: Callable[[Sequence[str]], Sequence[str]] = tuple,
    ) -> None:
        self._table, self._bars, self._check, self._shown = table, bars, check, shown
        self.load(steps)

    def load(self, steps: Sequence[Step]) -> None:
        """These are the steps that run, and the draft starts again from them."""
        self.draft, self.running = Draft(steps), tuple(steps)
        self._preview = self.running
        self.fault: InputError | None = None
        self._checked: Any = None
        self._was_refused = False

    @property
    def is_changed(self) -> bool:
        return self.draft.rows != Draft(self.running).rows

    def look_over(self, *other_inputs: object) -> None:
        """Check the draft, if it or anything else that `check` reads has changed."""
        if self._checked == (self.draft.rows, other_inputs):
            return
        self._checked, self._was_refused = (self.draft.state(), other_inputs), False
        try:
            self._preview = self.draft.steps()
            self._check(self._preview)
            self.fault = None
        except InputError as fault:
            self.fault = fault

    def lay_out(self, present: Present, most_px: float, has_other_changes: bool = False) -> bool:
        """Returns whether the user commits a draft that has passed its check."""
        is_changed, current = self.is_changed, None
        cursor = present.cycle_time if self._preview == self.running else None
        if cursor is not None:
            current = bisect(list(accumulate(step.seconds for step in self.running)), cursor)
        timeline(self._preview, self._bars, self._shown, cursor, present.showing)
        self._table.lay_out(self.draft, self.fault, current, most_px)
        commits = self._table.add_and_commit(self.draft, is_changed or has_other_changes)
        self._was_refused |= commits and self.fault is not None
        say_where_it_stands(self.fault, is_changed or has_other_changes, self._was_refused)
        return commits and self.fault is None
