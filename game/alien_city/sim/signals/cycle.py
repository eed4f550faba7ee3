"""What follows from the clock alone: the step of a cycle, its schedule, and blinking."""

from typing import Any

import numpy as np

from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import NEVER
from alien_city.sim.signals.rows import ROUNDING_S, Program, Programs, Stage

BLINK_S = 1.0  # dark, and then lit again


@kernel
def stage_at(programs: Programs, program: Program, time: float) -> tuple[int, float]:
    """The number of the step at a time since the cycle's offset, and the seconds left of it."""
    elapsed = (time + ROUNDING_S) % program.period
    number = 0
    while number < program.stage_count - 1:
        if stage_of(programs, program, number).ends_at > elapsed:
            break
        number += 1
    return number, stage_of(programs, program, number).ends_at - elapsed + ROUNDING_S


@kernel
def stage_of(programs: Programs, program: Program, number: int) -> Stage:
    return programs.stages[program.first_stage + number % program.stage_count]


@kernel
def moves_on_for(programs: Programs, program: Program, number: int, stream: int) -> float:
    """The seconds after a step for which a stream keeps its green, and then its amber."""
    seconds = 0.0
    for later in range(number + 1, number + 1 + program.stage_count):
        stage = stage_of(programs, program, later)
        still_green = stage.green & stage_of(programs, program, later - 1).green
        if not (still_green | stage.amber) >> stream & 1:
            return seconds
        seconds += stage.seconds
    return NEVER


@kernel
def override_at(programs: Programs, program: Program, hour: float) -> int:
    """The row of the override that rules at this hour, or NONE."""
    for row in range(program.first_override, program.first_override + program.override_count):
        spell = programs.overrides[row]
        has_started, has_ended = hour >= spell.start, hour >= spell.end
        if (has_started != has_ended) == (spell.start < spell.end):
            return row
    return NONE


def glowing(lit: Any, blinking: Any, blinks_from: Any, time: float) -> Any:
    """The signals whose lamps glow at this moment, of one light or of arrays of them."""
    since = time - blinks_from + ROUNDING_S
    return np.where((since >= 0) & (since % BLINK_S < BLINK_S / 2), lit & ~blinking, lit)
