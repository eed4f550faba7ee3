"""Means of runs that differ only in their seeds, with 95% confidence intervals."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

CONFIDENCE = 0.95
INTEGRATION_STEPS = 20_000
FARTHEST_DEVIATIONS = 12.0  # beyond which the density is nil


def mean_and_margin(values: Sequence[float]) -> tuple[float, float]:
    """The mean, and half the width of its interval by Student's t. NaN for what is unknown."""
    count = len(values)
    mean = float(np.mean(values)) if count else math.nan
    if count < 2:
        return mean, math.nan
    return mean, critical_t(count - 1) * float(np.std(values, ddof=1)) / math.sqrt(count)


@cache
def critical_t(freedom: int) -> float:
    """With t = sqrt(freedom) * tan(angle), the density is a power of the angle's cosine."""
    widest = min(math.pi / 2, FARTHEST_DEVIATIONS / math.sqrt(freedom))
    edges = np.linspace(0, widest, INTEGRATION_STEPS + 1)
    within = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) * math.tan(np.interp(CONFIDENCE * within[-1], within, edges[1:]))
