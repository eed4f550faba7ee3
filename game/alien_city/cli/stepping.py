"""Starting a simulation and running it, for someone who is watching a terminal."""

import signal
from collections.abc import Callable, Iterator

from alien_city.cli.progress import progress, warn
from alien_city.interrupts import on_ctrl_c
from alien_city.simulation import Simulation
from alien_city.warm_up import compile_kernels, kernels_are_compiled

# Little enough that a stretch is over in a moment.
AGENT_SECONDS_A_STRETCH = 50_000


def made_ready(sim: Simulation) -> Simulation:
    for warning in sim.warnings:
        warn(warning)
    if not kernels_are_compiled():
        task = "Compiling the simulation, for this first run only"
        # LLVM's callbacks would swallow a KeyboardInterrupt, and there is nothing to lose yet.
        with on_ctrl_c(signal.SIG_DFL), progress(task, quiet_s=0) as report:
            report(0)
            compile_kernels(report)
    return sim


def in_stretches(
    sim: Simulation, seconds: float, stretches: Callable[[float], Iterator[float]] | None = None
) -> Iterator[None]:
    """The same run as `sim.run(seconds)`, with a pause after each short stretch.

    A recorder's `stretches` may do the running.
    """
    with progress(f"Simulating {seconds:,g} s") as report:
        for share in stretches(seconds) if stretches else _stretches(sim, seconds):
            report(share)
            yield


def _stretches(sim: Simulation, seconds: float) -> Iterator[float]:
    time_step = sim.settings.time_step
    steps, done = round(seconds / time_step), 0
    while done < steps:
        settings = sim.settings  # which an event may have changed
        size = settings.number_of_cars + settings.number_of_pedestrians + len(sim.level.placements)
        stretch = min(max(int(AGENT_SECONDS_A_STRETCH / ((size + 1) * time_step)), 1), steps - done)
        sim.run(stretch * time_step)
        done += stretch
        yield done / steps
