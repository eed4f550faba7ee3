"""What a level calls the cell that a point is in."""

import numpy as np
from numpy.typing import NDArray

from alien_city.level.level import Level
from alien_city.level.prefabs import PIECE_SIZE_M


def place_names(level: Level, points: NDArray[np.complex128]) -> NDArray[np.str_]:
    """The cell's own name, or else "column,row"."""
    cells, which = np.unique(np.round(points.conj() / PIECE_SIZE_M), return_inverse=True)
    named = level.cell_names
    pairs = zip(cells.real.astype(int).tolist(), cells.imag.astype(int).tolist(), strict=True)
    return np.array([named.get(cell) or "{},{}".format(*cell) for cell in pairs], str)[which]
