"""What a plan must keep to in a level, and the plan that a junction has if it is given none."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from typing import Any

from alien_city.city.tables import ARMS, FIRST_ARROW_GROUP, FIRST_WALKERS_GROUP
from alien_city.errors import InputError
from alien_city.level.level import Level
from alien_city.level.plans import (
    GO,
    STOP,
    STOP_JUNCTION_CONTROLS,
    TURN,
    WAIT,
    WALK,
    Aspect,
    Plan,
    Step,
    signals_of,
)
from alien_city.level.sides import CLOCKWISE
from alien_city.level.validation import validate
from alien_city.near_miss import quoted, suggest
from alien_city.sim.signals.guard import losing_green
from alien_city.sim.signals.rows import ALL_RED_S, ROUNDING_S
from alien_city.sim.signals.streams import ambers_of, conflicts_of, each_of, green_of, written

GREEN_S = 18.0
FIXED_WALK_S = 10.0  # turning cars take its start, and a crowd needs the rest
SHORTEST_AMBER_S = 3.0
REACTION_S = 1.0
AMBER_BRAKING = 3.05  # m/s²
USEFUL_GREEN_S = 3.0
LONGEST_RED_S = 300.0


class PlanFault(InputError):  # noqa: N818
    """Why a plan is refused. `path` leads to the fault from the plan, as in ("steps", 2)."""

    def __init__(self, plan: str, path: tuple[str | int, ...], reason: str) -> None:
        super().__init__(plan, path, reason)
        self.plan, self.path, self.reason = plan, path, reason

    @property
    def step(self) -> int | None:
        """Counted from 0."""
        return int(self.path[1]) if self.path[:1] == ("steps",) and self.path[1:] else None

    def __str__(self) -> str:
        step = "" if self.step is None else f", step {self.step + 1}"
        return f"Plan {quoted(self.plan)}{step}: {self.reason}"


def read_plan(name: str, written: dict[str, Any]) -> Plan:
    return validate(Plan, written, lambda path, message: PlanFault(name, path[:2], message))


def amber_time(top_speed: float) -> float:
    """Seconds, rounded up to a tenth."""
    needed = REACTION_S + top_speed / (2 * AMBER_BRAKING)
    return max(SHORTEST_AMBER_S, math.ceil(10 * needed) / 10)


@dataclass(frozen=True)
class Rulebook:
    signals: tuple[str, ...]  # the built-in ones, and then those that the level's lamps show
    top_speed: float  # m/s
    driving_side: str

    @classmethod
    def of(cls, level: Level) -> "Rulebook":
        pieces = (placement.piece for placement in level.placements)
        top_speed = max(car.top_speed for car in level.cars)
        return cls(signals_of(pieces), top_speed, level.settings.driving_side)

    @property
    def amber(self) -> float:
        return amber_time(self.top_speed)

    def built_in_steps(self) -> tuple[Step, ...]:
        """East and west go, and then north and south. Turning cars give way to those who walk."""
        steps = []
        for road, other in (CLOCKWISE[1::2], CLOCKWISE[::2]), (CLOCKWISE[::2], CLOCKWISE[1::2]):
            steps += [
                {"seconds": FIXED_WALK_S} | dict.fromkeys(road, GO) | dict.fromkeys(other, WALK),
                {"seconds": GREEN_S - FIXED_WALK_S} | dict.fromkeys(road, GO),
                {"seconds": self.amber} | dict.fromkeys(road, WAIT),
                {"seconds": ALL_RED_S},
            ]
        return tuple(map(Step.model_validate, steps))

    def fault_of_aspect(self, aspect: Aspect, amber: int = 0) -> str | None:
        """What is wrong with showing these signals together, if anything."""
        for side, signals in zip(CLOCKWISE, aspect.arms, strict=True):
            for signal in signals:
                if signal not in self.signals:
                    return self._no_lamp_for(signal)
            if STOP in signals and GO in signals:
                return f"the {side} arm shows both stop and go. Keep one."
        moving, conflicts = green_of(aspect) | amber, conflicts_of(self.driving_side)
        for stream in each_of(moving):
            for other in each_of(moving & conflicts[stream]):
                if amber >> other & 1 or amber >> stream & 1:
                    ending, going = (other, stream) if amber >> other & 1 else (stream, other)
                    return (
                        f"{written(going)} crosses the way of {written(ending)}, whose amber is "
                        "still on. Start it a step later."
                    )
                return (
                    f"{written(stream)} and {written(other)} cross each other's way. "
                    "Give them different steps."
                )
        return None

    def _no_lamp_for(self, signal: str) -> str:
        if signal == "turn-right":
            remedy = f"`{TURN}` is the turn across oncoming traffic, on either driving side."
        else:
            remedy = suggest(signal, self.signals)
        return f"no lamp of this level shows {quoted(signal)}. {remedy}"

    def check(self, name: str, plan: Plan, names: Collection[str]) -> None:
        """Refuse a plan that is unsafe anywhere. `names` are those of all the plans."""
        if name.casefold() in STOP_JUNCTION_CONTROLS or name != name.strip() or not name:
            raise PlanFault(name, (), "a plan cannot have this name. Choose another.")
        for number, spell in enumerate(plan.schedule):
            choices = [*STOP_JUNCTION_CONTROLS, *names]
            if spell.run not in choices:
                reason = f"its schedule runs {quoted(spell.run)}, which is no plan."
                raise PlanFault(
                    name, ("schedule", number), f"{reason} {suggest(spell.run, choices)}"
                )
        ambers, steps = ambers_of(plan.steps), list(enumerate(plan.steps))
        for number, fault in chain(  # the gravest kind first
            ((at, self.fault_of_aspect(step)) for at, step in steps),
            ((at, self._fault_of_amber(plan.steps, ambers, at)) for at, _ in steps),
            ((at, self.fault_of_aspect(step, ambers[at])) for at, step in steps),
        ):
            if fault:
                raise PlanFault(name, ("steps", number), fault)

    def _fault_of_amber(self, steps: Sequence[Step], ambers: list[int], number: int) -> str | None:
        for stream in each_of(losing_green(green_of(steps[number - 1]), green_of(steps[number]))):
            seconds, later = 0.0, number
            while ambers[later] >> stream & 1:
                seconds, later = seconds + steps[later].seconds, (later + 1) % len(steps)
            side = CLOCKWISE[stream % ARMS]
            if seconds == 0:
                return (
                    f"{written(stream)} ends with no amber. Put a step of `{side}: {WAIT}` "
                    f"before this one, for at least {self.amber:g} s."
                )
            if seconds < self.amber - ROUNDING_S:
                return (
                    f"the amber after {written(stream)} lasts {seconds:g} s, and the fastest car "
                    f"({self.top_speed:g} m/s) needs {self.amber:g} s. Make it longer."
                )
        return None


def check_serves(name: str, plan: Plan, streams: int, where: str) -> None:
    """Refuse a plan that starves one of a junction's streams. An arrow serves only some cars."""
    for stream in each_of(streams):
        if FIRST_ARROW_GROUP <= stream < FIRST_WALKERS_GROUP:
            continue
        side = CLOCKWISE[stream % ARMS]
        who = f"cars from the {side}" if stream < ARMS else f"people who cross the {side} arm"
        starves = f"it starves the {who} at {where}"
        spells = _spells(plan.steps, stream)
        greens = [(seconds, first) for is_green, seconds, first in spells if is_green]
        if not greens:
            raise PlanFault(name, (), f"{starves}: no step has {written(stream)}. Add it to one.")
        longest, first = max(greens)
        if longest < USEFUL_GREEN_S - ROUNDING_S:
            reason = (
                f"{written(stream)} lasts {longest:g} s. Give it at least {USEFUL_GREEN_S:g} s."
            )
            raise PlanFault(name, ("steps", first), f"{starves}: {reason}")
        for is_green, seconds, first in spells:
            if not is_green and seconds > LONGEST_RED_S:
                reason = (
                    f"they wait {seconds:g} s from here on. Keep it within {LONGEST_RED_S:g} s."
                )
                raise PlanFault(name, ("steps", first), f"{starves}: {reason}")


def _spells(steps: Sequence[Step], stream: int) -> list[tuple[bool, float, int]]:
    """Each run of steps with or without its green: which, for how many seconds, and from where."""
    has_green = [bool(green_of(step) >> stream & 1) for step in steps]
    start = next((at for at in range(len(steps)) if has_green[at] != has_green[at - 1]), 0)
    order = [*range(start, len(steps)), *range(start)]
    runs = ((is_green, list(run)) for is_green, run in groupby(order, has_green.__getitem__))
    return [(is_green, sum(steps[at].seconds for at in run), run[0]) for is_green, run in runs]


def green_begins(plan: Plan, stream: int) -> float:
    """The seconds into the cycle at which the stream's longest green begins."""
    _, _, first = max(_spells(plan.steps, stream))
    return sum(step.seconds for step in plan.steps[:first])
