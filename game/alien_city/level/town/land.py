"""What lies there before the town: its outline, water, woods and farmland."""

import math
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float64]  # [row, column]
Cells = frozenset[complex]

WAVES = 5
STEEPEST_GRAIN = 0.36
SMALLEST_WITH_RIVER = 40  # cells a side
ROUNDNESS = 2.5  # the outline's exponent: 2 is a circle, and more is squarer


@dataclass(frozen=True)
class Land:
    size: int  # cells a side
    centrality: dict[complex, float]  # of every cell: 1 downtown, 0 at the outline, less beyond
    grain: dict[complex, float]  # how far streets lean there: cells sideways for each one ahead
    water: Cells
    woods: Cells
    farmland: Cells

    def is_in_town(self, cell: complex) -> bool:
        return self.centrality.get(cell, 0) > 0


def make_land(size: int, dice: Random) -> Land:
    rows, columns = np.mgrid[:size, :size]
    cells = columns + 1j * rows

    def noise(wavelength: float) -> Field:
        """Smooth, with a mean of 0 and a spread of about 1."""
        waves = (
            np.sin(
                (cells * np.exp(1j * dice.uniform(0, math.tau))).real
                * (math.tau / wavelength / dice.uniform(0.7, 1.5))
                + dice.uniform(0, math.tau)
            )
            for _ in range(WAVES)
        )
        return np.sum([*waves], axis=0) / math.sqrt(WAVES / 2)  # type: ignore[no-any-return]

    def where(is_so: NDArray[np.bool_]) -> Cells:
        return frozenset(cells[is_so].tolist())

    def by_cell(values: Field) -> dict[complex, float]:
        return dict(zip(cells.ravel().tolist(), values.ravel().tolist(), strict=True))

    middle = (size - 1) / 2
    offset = cells / middle - (1 + 1j)
    radius = (abs(offset.real) ** ROUNDNESS + abs(offset.imag) ** ROUNDNESS) ** (1 / ROUNDNESS)
    centrality = 1 - radius * (1.1 + 0.11 * noise(0.6 * size) + 0.05 * noise(0.25 * size))
    is_at_edge = np.maximum(abs(columns - middle), abs(rows - middle)) > middle - 2
    centrality[is_at_edge] = np.minimum(centrality[is_at_edge], 0)

    is_water = (noise(min(size, 26)) > 1.9) & (centrality < 0.7) & (centrality > -0.1) & ~is_at_edge
    if size >= SMALLEST_WITH_RIVER:
        is_water |= _river(offset * middle, size, dice) & ~is_at_edge
    greenery = noise(min(0.7 * size, 17))
    is_wood = (greenery > 1.0 + 1.3 * centrality.clip(0) ** 0.5) & (centrality > -0.25) & ~is_water
    is_farmed = (noise(11) > 0.15) & (centrality < 0.08) & (centrality > -0.3) & (greenery < 0.6)
    return Land(
        size,
        by_cell(centrality),
        by_cell(STEEPEST_GRAIN * np.tanh(1.2 * noise(min(1.2 * size, 45)))),
        where(is_water),
        where(is_wood),
        where(is_farmed),
    )


def _river(from_middle: NDArray[np.complex128], size: int, dice: Random) -> NDArray[np.bool_]:
    """It winds past downtown, and narrows towards its ends."""
    turned = from_middle * np.exp(1j * dice.uniform(0, math.tau))
    along, across = turned.real / size, turned.imag
    bed = size * (
        0.17
        + 0.06 * np.sin(7 * along + dice.uniform(0, math.tau))
        + 0.025 * np.sin(17 * along + dice.uniform(0, math.tau))
    )
    half_width = (1.1 + size / 160) * (1 - 1.3 * along**2)
    is_river: NDArray[np.bool_] = abs(across - bed) < half_width
    return is_river
