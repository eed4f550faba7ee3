"""`alien-city repeat`."""

import json as json_format
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any

import typer

from alien_city.cli import results
from alien_city.cli.options import Force, LeafFiles
from alien_city.cli.progress import warn
from alien_city.cli.results import USUAL, Outputs
from alien_city.cli.run import run_and_report
from alien_city.errors import InputError

MOST_RECORD_BYTES = 2**29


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
    from alien_city.sim.record import read_record
    from alien_city.simulation import Simulation
    from alien_city.study.outlets import RECORD_FILE, SUMMARY_FILE

    path = record / RECORD_FILE if record.is_dir() else record
    data = _read_json(path)
    read = read_record(data, str(path))
    beside = path.with_name(SUMMARY_FILE)
    expected = _read_json(beside) if path.name == RECORD_FILE and beside.is_file() else None
    if read.version != (version := metadata.version("alien-city")):
        warn(
            f"{path} was made by Alien City {read.version}, and this is {version}. "
            "The run may differ."
        )
    try:
        sim = Simulation.repeat(data, threads=threads, leaves=leaves or ())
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


def _read_json(path: Path) -> Any:
    from alien_city.level.document import read_bytes

    content = read_bytes(path, MOST_RECORD_BYTES)
    try:
        return json_format.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid JSON ({error}). Give a file that `run --out` wrote."
        ) from None
