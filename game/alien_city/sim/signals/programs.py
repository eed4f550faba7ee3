"""Compiles plans into the tables that the controller reads."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from alien_city.city.tables import ARMS
from alien_city.kernels.tables import NONE, as_table, dtype_of, new_row
from alien_city.level.plans import STOP_JUNCTION_CONTROLS, WAIT, Aspect, Plan, Step
from alien_city.sim.signals.rows import (
    CAR_STREAMS,
    CONTROLS,
    Intergreen,
    Override,
    Program,
    Programs,
    Stage,
)
from alien_city.sim.signals.rulebook import Rulebook
from alien_city.sim.signals.streams import ambers_of, conflicts_of, green_of

WAVELENGTH_M = 120.0  # junctions this far apart are a whole cycle apart, for waves both ways

Fields = tuple[Any, ...]  # of a row, in their order


def compile_plans(plans: Mapping[str, Plan], rulebook: Rulebook) -> Programs:
    """A program for each plan, in their order."""
    numbers = {name: number for number, name in enumerate(plans)}
    programs: list[Fields] = []
    stages: list[Fields] = []
    overrides: list[Fields] = []
    for plan in plans.values():
        steps = plan.steps or rulebook.built_in_steps()
        period, phases = sum(step.seconds for step in steps), phases_of(steps)
        lag = 0.0 if plan.steps else period / WAVELENGTH_M
        runs = len(stages), len(steps), len(stages) + len(steps), len(phases)
        programs.append((period, lag, *runs, len(overrides), len(plan.schedule)))
        stages += _cycle(steps, rulebook.signals)
        stages += [steady_stage(phase, rulebook.signals, phase.seconds) for phase in phases]
        overrides += [
            (spell.start, spell.end, NONE, CONTROLS.index(spell.run))
            if spell.run in STOP_JUNCTION_CONTROLS
            else (spell.start, spell.end, numbers[spell.run], NONE)
            for spell in plan.schedule
        ]
    conflicts = conflicts_of(rulebook.driving_side)
    return Programs(
        intergreen=new_row(Intergreen, amber=rulebook.amber, conflicts=conflicts),
        programs=as_table(np.array(programs, dtype_of(Program))),
        stages=as_table(np.array(stages, dtype_of(Stage))),
        overrides=as_table(np.array(overrides, dtype_of(Override))),
    )


def signal_names(bits: int, signals: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for bit, name in enumerate(signals) if bits >> bit & 1)


def _signal_bits(aspect: Aspect, signals: Sequence[str]) -> list[int]:
    return [sum(1 << signals.index(name) for name in names) for names in aspect.arms]


def _cycle(steps: Sequence[Step], signals: Sequence[str]) -> list[Fields]:
    bits = np.array([_signal_bits(step, signals) for step in steps])
    going_out = bits & ~np.roll(bits, -1, axis=0)
    ends, ambers = list(accumulate(step.seconds for step in steps)), ambers_of(steps)
    return [
        (
            step.seconds,
            ends[number],
            min(step.blink, step.seconds),
            bits[number],
            going_out[number],
            green_of(step),
            ambers[number],
        )
        for number, step in enumerate(steps)
    ]


def steady_stage(aspect: Aspect, signals: Sequence[str], seconds: float = 0.0) -> Fields:
    """One that is no part of a cycle."""
    return seconds, 0.0, 0.0, _signal_bits(aspect, signals), [0] * ARMS, green_of(aspect), 0


def phases_of(steps: Sequence[Step]) -> list[Step]:
    """A cycle's steps, with those that let the same cars go made one, and without ambers.

    One is left out if another lets go all that it does.
    """
    by_cars: dict[int, list[Step]] = {}
    for step in steps:
        by_cars.setdefault(green_of(step) & CAR_STREAMS, []).append(step)
    phases = [_merged(alike) for alike in by_cars.values()]
    greens = [green_of(phase) for phase in phases]
    return [
        phase
        for phase, green in zip(phases, greens, strict=True)
        if not any(other != green and green & ~other == 0 for other in greens)
        and not _is_spread(green, greens)
    ] or phases


def _is_spread(green: int, greens: Sequence[int]) -> bool:
    """Walks before each green, or between two, have their time with the cars' phases."""
    with_cars = np.bitwise_or.reduce([0, *(other for other in greens if other & CAR_STREAMS)])
    return not green & CAR_STREAMS and green & ~int(with_cars) == 0


def _merged(steps: Sequence[Step]) -> Step:
    arms = {
        side: tuple(dict.fromkeys(name for step in steps for name in getattr(step, side)))
        for side in Aspect.model_fields
    }
    without_amber = {side: tuple(n for n in names if n != WAIT) for side, names in arms.items()}
    seconds = sum(step.seconds for step in steps)
    return steps[0].model_copy(update={"seconds": seconds, "blink": 0.0} | without_amber)
