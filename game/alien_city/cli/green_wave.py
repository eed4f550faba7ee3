"""`alien-city green-wave`."""

from pathlib import Path
from typing import Annotated

import typer

from alien_city.cli.options import Force, LevelName, refuse_to_replace
from alien_city.cli.progress import warn
from alien_city.errors import InputError


def green_wave(
    level: LevelName,
    start: Annotated[
        str, typer.Option("--from", metavar="CELL", help="Where cars set out: 0,3 or a name.")
    ],
    end: Annotated[str, typer.Option("--to", metavar="CELL", help="In the same row or column.")],
    speed: Annotated[
        float | None, typer.Option(metavar="M/S", help="By default, the slowest car's top speed.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="By default, the level's own file."),
    ] = None,
    force: Force = False,
) -> None:
    """Time the lights along a street, so that cars meet green after green."""
    from alien_city.level.loading import build_level
    from alien_city.level.opened_file import OpenedFile
    from alien_city.sim.signals import green_wave as waves
    from alien_city.sim.signals.changes import changes_between, lighting_alone, written_into

    file = OpenedFile.open(level)
    if output is None and file.path is None:
        raise InputError(f"{level} is built in. Add -o FILE, to write a copy of your own.")
    if output is not None and not force:
        refuse_to_replace(output)
    old = lighting_alone(build_level(file.content, file.source, file.library, {}))
    timings = waves.green_wave(old, start, end, speed)
    new = old.with_changes(timings=timings)
    saved = file.save(written_into(file.data, changes_between(old, new), new), output, force)
    pace = speed or waves.usual_speed(old.level)
    typer.echo(f"Wrote {saved.source}, with a green wave at {pace:.3g} m/s:")
    for site, timing in timings.items():
        typer.echo(f"  {list(new.sites[site].cell)!s:12}offset {timing.offset:g} s")
        if (control := timing.control or old.level.settings.light_control) != "fixed":
            warn(f"its control is {control}, and offsets need fixed.")
