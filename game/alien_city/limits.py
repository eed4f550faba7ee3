"""The seeds, lengths and counts that a run may be given. It is quick to import."""

import math
from numbers import Integral, Real
from typing import Any

from alien_city.errors import InputError

LARGEST_SEED = 2**63 - 1
LONGEST_RUN_S = 1e8  # three years


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not (is_whole and least <= int(value) <= most):
        raise InputError(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def duration(name: str, seconds: Any) -> float:
    if not isinstance(seconds, Real) or not 0 <= float(seconds) < math.inf:
        raise InputError(f"{name} must be a number from 0 up, not {seconds!r}.")
    return float(seconds)
