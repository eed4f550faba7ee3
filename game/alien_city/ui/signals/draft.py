"""A cycle while it is being typed, which may not yet make sense."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from alien_city.level.plans import LONGEST_STEP_S, Aspect, Step
from alien_city.near_miss import quoted
from alien_city.sim.signals.rulebook import PlanFault

NEW_STEP_S = 3.0


def typed_number(text: str) -> float:
    """NaN if it is none. A decimal comma and a unit of `s` are fine."""
    try:
        return float(text.strip().removesuffix("s").replace(",", "."))
    except ValueError:
        return math.nan


@dataclass
class Row:
    seconds: str = f"{NEW_STEP_S:g}"
    blink: str = ""
    arms: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def of(cls, step: Step) -> "Row":
        arms = dict(zip(Aspect.model_fields, step.arms, strict=True))
        return cls(f"{step.seconds:.10g}", f"{step.blink:.10g}" if step.blink else "", arms)

    def fault(self) -> str | None:
        return self.fault_of_seconds() or self.fault_of_blink()

    def fault_of_seconds(self) -> str | None:
        seconds, _ = self._times()
        if not self.seconds.strip():
            return "The duration is empty. Type its seconds, such as 5."
        if math.isnan(seconds):
            return f"The duration {quoted(self.seconds)} is not a number. Type seconds, such as 5."
        if seconds <= 0:
            return f"A step cannot last {seconds:g} s. Type more than 0, or delete the step."
        if seconds > LONGEST_STEP_S:
            return f"A step lasts at most {LONGEST_STEP_S:,} s."
        return None

    def fault_of_blink(self) -> str | None:
        _, blink = self._times()
        if not 0 <= blink <= LONGEST_STEP_S:
            return f"Lamps cannot blink for {quoted(self.blink)} s. Type seconds, or nothing."
        return None

    def step(self) -> Step:
        seconds, blink = self._times()
        return Step.model_validate({"seconds": seconds, "blink": blink, **self.arms})

    def _times(self) -> tuple[float, float]:
        return typed_number(self.seconds), typed_number(self.blink.strip() or "0")


class Draft:
    def __init__(self, steps: Sequence[Step]) -> None:
        self.rows = [Row.of(step) for step in steps]

    def add(self, arms: dict[str, tuple[str, ...]]) -> None:
        self.rows.append(Row(arms=dict(arms)))

    def move(self, number: int, to: int) -> None:
        self.rows.insert(to, self.rows.pop(number))

    def state(self) -> list[Row]:
        """A copy, to tell later whether it has changed."""
        return [replace(row, arms=dict(row.arms)) for row in self.rows]

    def steps(self) -> tuple[Step, ...]:
        if not self.rows:
            raise PlanFault("", (), "The cycle is empty, and it needs at least one step. Add one.")
        for number, row in enumerate(self.rows):
            if fault := row.fault():
                raise PlanFault("", ("steps", number), fault)
        return tuple(row.step() for row in self.rows)
