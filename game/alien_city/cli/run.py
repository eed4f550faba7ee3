"""`alien-city run`."""

import signal
from contextlib import nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

from alien_city.cli import results
from alien_city.cli.options import (
    DEFAULT_LEVEL,
    DEFAULT_SECONDS,
    DEFAULT_SEED,
    Assignments,
    Force,
    LeafFiles,
    LevelName,
    Seed,
    load_with,
    seconds_option,
)
from alien_city.cli.results import USUAL, Outputs
from alien_city.interrupts import ctrl_c_as_request

if TYPE_CHECKING:
    from alien_city.simulation import Simulation

INTERRUPTED = 128 + signal.SIGINT  # the shell's exit status for Ctrl+C


def run(
    level: LevelName = DEFAULT_LEVEL,
    seconds: Annotated[float, seconds_option("How long to simulate.")] = DEFAULT_SECONDS,
    seed: Seed = DEFAULT_SEED,
    assignments: Assignments = None,
    leaves: LeafFiles = None,
    threads: results.Threads = 1,
    json: results.AsJson = False,
    out: results.Out = None,
    table_format: results.TableFormat = USUAL.format,
    interval: results.Interval = USUAL.interval,
    trajectories: results.Trajectories = False,
    fcd: results.Fcd = False,
    every: results.Every = USUAL.every,
    force: Force = False,
) -> None:
    """Run a city with no window, and print a summary."""
    city = load_with(level, assignments)
    outputs = Outputs(out, table_format, interval, trajectories, fcd, every, force)
    outputs.check()

    from alien_city.cli import stepping
    from alien_city.simulation import Simulation

    sim = Simulation(city, seed, threads=threads, leaves=leaves or ())
    run_and_report(stepping.made_ready(sim), seconds, json, outputs)


def run_and_report(
    sim: "Simulation", seconds: float, json: bool = False, outputs: Outputs = USUAL
) -> None:
    from alien_city.cli import stepping

    recorder = None
    with ctrl_c_as_request() as interrupted:
        if outputs.out:
            from alien_city.study.recorder import Recorder

            recorder = Recorder(sim, **outputs._asdict())
        with recorder or nullcontext():
            for _ in stepping.in_stretches(sim, seconds, recorder.stretches if recorder else None):
                if interrupted.is_set():
                    break
    typer.echo((results.as_json if json else results.as_table)(sim.summary()))
    if interrupted.is_set():
        typer.echo(f"Stopped at {sim.time:,g} s of {seconds:,g} s.", err=True)
        raise typer.Exit(INTERRUPTED)
    if outputs.out:
        typer.echo(f"Wrote the tables and report.html to {outputs.out}.", err=True)
