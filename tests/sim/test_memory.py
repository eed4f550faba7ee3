"""Memory stays flat, and kernels stay inside their tables."""

import gc
import os

import numba
import numpy as np
import pytest

from alien_city import Simulation
from alien_city.kernels.bundle import Bundle
from alien_city.kernels.tables import Table
from tools.soak import memory_mb

MOST_GROWTH_MB = 10


def test_memory_stays_flat_over_resets():
    sim = Simulation("two-blocks")
    for seed in range(20):  # the allocator soon keeps two spare tables of events, and then no more
        sim.reset(seed)
        sim.run(5)
    before = memory_mb()
    for seed in range(200):
        sim.reset(seed)
        sim.run(5)
    assert memory_mb() - before < MOST_GROWTH_MB


def test_a_simulation_that_is_dropped_gives_its_memory_back():
    def run_one():
        Simulation("two-blocks").run(5)
        gc.collect()

    run_one()
    before = memory_mb()
    for _ in range(4):
        run_one()
    assert memory_mb() - before < MOST_GROWTH_MB


def test_over_a_long_run_memory_stays_flat_and_only_the_latest_events_are_kept(scene):
    street = scene(
        """
        .HP.
        ----
        """,
        lively=True,
        number_of_cars=0,
        number_of_pedestrians=10,
        pedestrian_spawn_points=[[2, 0]],
        max_destination_time=0,
        time_step=0.5,
    )
    sim = street.sim
    sim.run(3600)
    before = memory_mb()
    sim.run(23 * 3600)
    assert memory_mb() - before < MOST_GROWTH_MB
    times = sim.events.time
    assert len(times) == 2**16 < street.count("pedestrian_trips")
    assert (times[:-1] <= times[1:]).all()
    assert times[-1] > sim.time - 20


def test_rows_are_checked_in_this_process_if_that_is_asked_for():
    """Or the run that CI makes with NUMBA_BOUNDSCHECK=1 could not fail."""

    class Shelf(Bundle):
        numbers: Table[int]

    @numba.njit
    def read(shelf, row):
        return shelf.numbers[row]

    shelf = Shelf(numbers=np.arange(4, dtype="i4")[:2])
    if os.environ.get("NUMBA_BOUNDSCHECK") == "1":
        with pytest.raises(IndexError):
            read(shelf, 2)
    else:
        assert read(shelf, 2) == 2
