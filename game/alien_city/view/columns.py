"""Callers' arrays, made into the rows that shaders read."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def xyz(points: ArrayLike, z: ArrayLike = 0) -> NDArray[np.float64]:
    """Points with a last axis of x, y and z. `z` is the height of those that bring none.

    They may be complex, or have a last axis of two or three numbers.
    """
    given = np.asarray(points)
    if np.iscomplexobj(given) or given.shape == (0,):
        return np.stack(np.broadcast_arrays(given.real, given.imag, z), axis=-1).astype(float)
    if given.shape[-1] == 2:
        return xyz(given[..., 0] + 1j * given[..., 1], z)
    return given.astype(float)


def rgba(colour: ArrayLike, alpha: float = 1) -> NDArray[np.float32]:
    """One row or many, with `alpha` added to colours that have none."""
    given = np.atleast_2d(np.asarray(colour, np.float32))
    if given.shape[1] == 4:
        return given
    return side_by_side(len(given), given.reshape(-1, 3), alpha)


def side_by_side(count: int, *columns: Any) -> NDArray[np.float32]:
    """Each of the columns is a number, a number for each row, or a block of one row or all."""
    blocks = [np.asarray(column) for column in columns]
    blocks = [block if block.ndim == 2 else block.reshape(-1, 1) for block in blocks]
    rows = np.empty((count, sum(block.shape[1] for block in blocks)), np.float32)
    start = 0
    for block in blocks if count else ():
        rows[:, start : start + block.shape[1]] = block
        start += block.shape[1]
    return rows
