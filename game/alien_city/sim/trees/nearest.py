"""For each of many points, the nearest of many others."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alien_city.kernels.jit import entry_point
from alien_city.kernels.tables import NONE

Points = NDArray[np.complex128]


class Nearest(NamedTuple):
    number: NDArray[np.intp]  # which of the others, or -1 if there are none
    distance: NDArray[np.float64]  # m, or infinity
    heading: NDArray[np.float64]  # towards it


def nearest(points: Points, others: Points) -> Nearest:
    if len(others) == 0:
        count = len(points)
        return Nearest(np.full(count, NONE), np.full(count, np.inf), np.zeros(count))
    order = np.argsort(others.real, kind="stable")
    found = np.searchsorted(others.real[order], points.real)
    _sweep(np.array(points), others[order], found)
    offsets = others[order[found]] - points
    return Nearest(order[found], np.abs(offsets), np.angle(offsets))


@entry_point
def _sweep(points: Points, others: Points, found: NDArray[np.intp]) -> None:
    """The others lie from west to east. Look both ways from each point's place among them."""
    for index in range(len(points)):
        start, least = found[index], np.inf
        found[index] = 0
        for way in (1, -1):
            other = start if way == 1 else start - 1
            while 0 <= other < len(others):
                offset = others[other] - points[index]
                if offset.real**2 >= least:
                    break
                if offset.real**2 + offset.imag**2 < least:
                    least, found[index] = offset.real**2 + offset.imag**2, other
                other += way
