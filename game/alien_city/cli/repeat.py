"""`alien-city repeat`."""

from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from alien_city.cli import results
from alien_city.cli.options import Force, LeafFiles
from alien_city.cli.progress import warn
from alien_city.cli.results import USUAL, Outputs
from alien_city.cli.run import run_and_report
from alien_city.errors import InputError


def repeat(
    record: Annotated[
        Path, typer.Argument(metavar="RECORD", help="A run's folder, or its record.json.")
    ],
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
    """Do a recorded run again, and check that it ends the same."""
    from alien_city.cli import stepping
    from alien_city.sim.record import RECORD_FILE, read_json, read_record, record_path
    from alien_city.simulation import Simulation
    from alien_city.study.outlets import SUMMARY_FILE

    path = record_path(record)
    read = read_record(path)
    beside = path.with_name(SUMMARY_FILE)
    expected = read_json(beside) if path.name == RECORD_FILE and beside.is_file() else None
    if read.version != (version := metadata.version("alien-city")):
        warn(
            f"{path} was made by Alien City {read.version}, and this is {version}. "
            "The run may differ."
        )
    try:
        sim = Simulation.repeat(path, threads=threads, leaves=leaves or ())
    except InputError as error:
        raise InputError(f"Cannot repeat {path}: {error}") from error
    outputs = Outputs(out, table_format, interval, trajectories, fcd, every, force)
    outputs.check()
    run_and_report(stepping.made_ready(sim), read.time, json, outputs)
    if isinstance(expected, dict):
        summary = sim.summary()
        differing = [name for name in summary if expected.get(name, summary[name]) != summary[name]]
        if differing:
            raise InputError(
                f"The run differs from {beside} in {', '.join(differing)}. A run is the same only "
                "with one version on one platform, and from a record that has not been edited."
            )
        typer.echo(f"It ended exactly as {beside} says.", err=True)
