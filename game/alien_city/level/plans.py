"""The schema of signal plans: cycles of steps, and the schedules that override them."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator, model_validator

from alien_city.errors import InputError
from alien_city.level.prefabs import Piece, Schema, Side, signal_name
from alien_city.settings import LightControl, Number

BUILT_IN_SIGNALS = ("stop", "wait", "go", "turn-left", "walk", "bicycle")
STOP, WAIT, GO, TURN, WALK, BICYCLE = BUILT_IN_SIGNALS
DEFAULT_PLAN = "default"
STOP_JUNCTION_CONTROLS = ("flashing", "off")  # which a schedule may name in place of a plan
MOST_SIGNALS = 63  # in one level: each is a bit of a number
MOST_PLANS = 10_000
MOST_STEPS = 100
MOST_SPELLS = 48
LONGEST_STEP_S = 3600
LONGEST_OFFSET_S = 86_400
_CLOCK_TIME = re.compile(r"\s*(\d\d?):([0-5]\d)\s*")


def _signal_names(value: Any) -> Any:
    """A list, or words with spaces or commas between them."""
    listed = [value] if isinstance(value, str) else () if value is None else value
    if not isinstance(listed, list | tuple) or not all(isinstance(one, str) for one in listed):
        raise ValueError("needs a signal such as `go`, or a list such as [go, turn-left]")
    words = " ".join(listed).replace(",", " ").split()
    return tuple(dict.fromkeys(map(signal_name, words)))


def _hour(value: Any) -> Any:
    time = _CLOCK_TIME.fullmatch(value) if isinstance(value, str) else None
    return int(time[1]) + int(time[2]) / 60 if time else value


Signals = Annotated[tuple[str, ...], BeforeValidator(_signal_names)]
Hour = Annotated[float, Field(ge=0, le=24), Number, BeforeValidator(_hour)]
PlanName = Annotated[str, Field(min_length=1, max_length=80)]
Offset = Annotated[float, Field(ge=-LONGEST_OFFSET_S, le=LONGEST_OFFSET_S), Number]


def _arm(side: Side) -> Any:
    return Field(
        (),
        description=f"The signals for cars that come from the {side}; with none, stop. "
        f"`walk` is for the crosswalk over the {side} arm.",
    )


class Aspect(Schema):
    """What each arm of a junction shows."""

    north: Signals = _arm("north")
    east: Signals = _arm("east")
    south: Signals = _arm("south")
    west: Signals = _arm("west")

    @property
    def arms(self) -> tuple[tuple[str, ...], ...]:
        """Clockwise from the north."""
        return self.north, self.east, self.south, self.west


class Step(Aspect):
    seconds: Annotated[float, Number] = Field(
        gt=0, le=LONGEST_STEP_S, description="How long the step lasts."
    )
    blink: Annotated[float, Number] = Field(
        0,
        ge=0,
        le=LONGEST_STEP_S,
        description="The lamps that go out after this step blink for its last so many seconds.",
    )


class Spell(Schema):
    """Hours of the day in which something else runs the junction."""

    start: Hour = Field(alias="from", description="The hour at which it starts: 23, or 23:30.")
    end: Hour = Field(alias="to", description="The hour at which it ends, which may be next day.")
    run: PlanName = Field(description="`flashing`, `off`, or the name of another plan.")

    @model_validator(mode="after")
    def _lasts(self) -> "Spell":
        if self.start == self.end:
            raise ValueError("starts as it ends. For the whole day, write `from: 0, to: 24`")
        return self


NIGHT = Spell.model_validate({"from": 23, "to": 5, "run": "flashing"})


class Plan(Schema):
    steps: tuple[Step, ...] = Field(
        default=(),
        max_length=MOST_STEPS,
        description="The cycle. Leave it out for the built-in one.",
    )
    schedule: tuple[Spell, ...] = Field(
        default=(),
        max_length=MOST_SPELLS,
        description="Hours in which something else runs. Where two overlap, the first wins.",
    )

    @model_validator(mode="before")
    @classmethod
    def _is_no_bare_list(cls, plan: Any) -> Any:
        if isinstance(plan, list):
            raise ValueError("needs `steps:` above its list of steps")
        return plan

    @field_validator("steps", mode="before")
    @classmethod
    def _is_not_empty(cls, steps: Any) -> Any:
        if steps is None or (isinstance(steps, list | tuple) and not steps):
            raise ValueError("is empty, and a cycle needs at least one step. Add one")
        return steps

    @property
    def period(self) -> float:
        """Seconds."""
        return sum(step.seconds for step in self.steps)

    def written(self) -> dict[str, Any]:
        """As a level file has it."""
        steps = [
            {"seconds": _plain(step.seconds)}
            | {
                side: signals[0] if len(signals) == 1 else list(signals)
                for side, signals in zip(Aspect.model_fields, step.arms, strict=True)
                if signals
            }
            | ({"blink": _plain(step.blink)} if step.blink else {})
            for step in self.steps
        ]
        schedule = [
            {"from": _plain(spell.start), "to": _plain(spell.end), "run": spell.run}
            for spell in self.schedule
        ]
        return {key: rows for key, rows in (("steps", steps), ("schedule", schedule)) if rows}


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number


class Timing(Schema):
    """What a level says about the lights of one junction."""

    plan: PlanName | None = Field(
        default=None, description="The name of its lights' plan, in `plans:`."
    )
    offset: Offset | None = Field(
        default=None, description="The time, in s, at which its cycle begins."
    )
    control: LightControl | None = Field(
        default=None, description="What runs its lights, in place of the setting `light_control`."
    )

    def chosen(self) -> dict[str, Any]:
        return self.model_dump(include=set(Timing.model_fields), exclude_none=True)


def signals_of(pieces: Iterable[Piece]) -> tuple[str, ...]:
    """The built-in signals, and then the others that these pieces have lamps for."""
    controls = {piece.name: piece.control for piece in pieces}.values()
    lamps = (lamp for each in controls for lamp in (*each.approach.lamps, *each.crosswalk.lamps))
    own = sorted({lamp.signal for lamp in lamps}.difference(BUILT_IN_SIGNALS))
    if len(own) > (most := MOST_SIGNALS - len(BUILT_IN_SIGNALS)):
        raise InputError(f"its lamps show {len(own)} signals of their own. The limit is {most}.")
    return (*BUILT_IN_SIGNALS, *own)
