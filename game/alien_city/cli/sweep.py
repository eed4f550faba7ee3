"""`alien-city sweep`."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import typer

from alien_city.cli.options import (
    DEFAULT_LEVEL,
    DEFAULT_SECONDS,
    Assignments,
    Force,
    LeafFiles,
    seconds_option,
    setting_in,
)
from alien_city.cli.progress import progress, warn
from alien_city.cli.results import USUAL, TableFormat
from alien_city.cli.run import INTERRUPTED
from alien_city.errors import InputError
from alien_city.near_miss import quoted

NUMBER = r"\s*(\d{1,12}(?:\.\d{0,12})?|\.\d{1,12})\s*"
STEPS = re.compile(f"{NUMBER}:{NUMBER}:{NUMBER}")
SEED_SPAN = re.compile(r"\s*(\d{1,19})\s*(?:-\s*(\d{1,19})\s*)?")
FAILURES_SHOWN = 10


def sweep(
    levels: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LEVEL]...", help="Built-in levels' names, or level files."),
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUES",
            help="A setting's values, as in chaos_chance=0,0.05 or =0:0.1:0.02. Repeatable.",
        ),
    ] = None,
    assignments: Assignments = None,
    leaves: LeafFiles = None,
    seeds: Annotated[
        str, typer.Option(metavar="N", help="How many, or which, as in 11-20.")
    ] = "10",
    seconds: Annotated[float, seconds_option("How long each run is.")] = DEFAULT_SECONDS,
    measure: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A figure of the summary to print and plot. Repeatable."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the results go, and resume from.")
    ] = None,
    table_format: TableFormat = USUAL.format,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Local processes. One a core by default.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Use this Dask cluster instead.")
    ] = None,
    force: Force = False,
) -> None:
    """Run levels x settings x seeds, and give means and plots."""
    from alien_city.study.plan import draw_plan
    from alien_city.study.sweeping import PLOT_FILE, Sweep

    varied: dict[str, list[Any]] = {}
    for assignment in vary or ():
        name, values = _values_in(assignment)
        varied.setdefault(name, []).extend(values)
    fixed = dict(map(setting_in, assignments or ()))
    plan = draw_plan(
        levels or DEFAULT_LEVEL, varied, _seeds_in(seeds), seconds, fixed, leaves or ()
    )
    measures = [name.strip() for names in measure or () for name in names.split(",")]
    job = Sweep(plan, measures, workers, scheduler, warn)
    out = out or Path(f"sweep-{plan.name}")
    with progress(f"Sweeping {len(plan.cases) * len(plan.seeds):,} runs") as report:
        findings = job.run_in(out, table_format, force, report)

    typer.echo(repr(findings))
    done, planned = findings.progress
    earlier = f", {job.resumed:,} of them earlier" if job.resumed else ""
    where = f"Wrote the tables, {PLOT_FILE} and report.html to {out}."
    typer.echo(f"{done:,} of {planned:,} runs are done{earlier}. {where}", err=True)
    for sentence in findings.failures[:FAILURES_SHOWN]:
        typer.echo(f"Error: {sentence}", err=True)
    if done < planned:
        typer.echo("The same command does the rest.", err=True)
        raise typer.Exit(INTERRUPTED if job.was_interrupted else 1)


def _values_in(assignment: str) -> tuple[str, list[Any]]:
    """Between commas, in [square brackets], or as first:last:step."""
    from alien_city.study.plan import MOST_CASES

    name, values = setting_in(assignment) if "=" in assignment else ("", None)
    if not values:
        raise InputError(
            f"--vary needs NAME=VALUES, as in --vary chaos_chance=0,0.05, not {quoted(assignment)}."
        )
    if isinstance(values, list):
        return name, values
    if steps := STEPS.fullmatch(values):
        first, last, step = map(Decimal, steps.groups())
        if not (step > 0 and 0 <= last - first <= step * MOST_CASES):
            raise InputError(
                f"--vary {name}: {quoted(values)} must rise, as first:last:step, "
                f"in at most {MOST_CASES:,} steps."
            )
        return name, [
            f"{first + step * count:f}" for count in range(int((last - first) / step) + 1)
        ]
    return name, [value.strip() for value in values.split(",") if value.strip()]


def _seeds_in(text: str) -> list[int]:
    from alien_city.study.plan import MOST_RUNS

    seeds: list[int] = []
    for part in text.split(","):
        span = SEED_SPAN.fullmatch(part)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (1, 0)
        if span and span[2] is None and part == text:
            first, last = 1, first
        if not 0 <= last - first < MOST_RUNS - len(seeds):
            raise InputError(
                f"--seeds needs a count from 1 to {MOST_RUNS:,}, or seeds such as 11-20 or 3,5,8, "
                f"not {quoted(text)}."
            )
        seeds += range(first, last + 1)
    return seeds
