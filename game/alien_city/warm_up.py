"""Compiles the kernels ahead of their first use, and says how far along that is."""

import threading
from collections.abc import Callable
from typing import Any

from numba.core import event

from alien_city.kernels.cache import is_on_disk
from alien_city.sim.step import advance
from alien_city.simulation import Simulation

# Numba reports each function that it compiles. The last ones, which take in all the others, are
# the slowest, so the count is only a guide.
EXPECTED_COMPILES = 460
LAST_SHARE = 0.97


def kernels_are_compiled() -> bool:
    """The step takes nearly all of the time."""
    return is_on_disk(advance)


class _Counter(event.Listener):  # type: ignore[misc]
    def __init__(self, on_progress: Callable[[float], None]) -> None:
        self._on_progress, self._count, self._thread = on_progress, 0, threading.get_ident()

    def on_start(self, _: Any) -> None:
        pass

    def on_end(self, _: Any) -> None:
        if threading.get_ident() == self._thread:
            self._count += 1
            self._on_progress(min(self._count / EXPECTED_COMPILES, LAST_SHARE))


def compile_kernels(on_progress: Callable[[float], None]) -> None:
    """Calls `on_progress` with shares from 0 to 1. Instant once they are on disk."""
    if not kernels_are_compiled():
        with event.install_listener("numba:compile", _Counter(on_progress)):
            simulation = Simulation("two-blocks")
            simulation.step()
            simulation.snapshot()
    on_progress(1.0)
