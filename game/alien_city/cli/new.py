"""`alien-city new`."""

from pathlib import Path
from typing import Annotated

import typer

from alien_city.atomic import write_text
from alien_city.cli.options import Force, refuse_to_replace
from alien_city.errors import InputError


def new(
    town: Annotated[
        float | None, typer.Option(metavar="HECTARES", help="An irregular town of this area.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="The same seed gives the same town. 1 by default.")
    ] = None,
    grid: Annotated[
        int | None, typer.Option(metavar="N", help="N x N junctions with lights, 60 m apart.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="By default, the level is printed."),
    ] = None,
    force: Force = False,
) -> None:
    """Make a level: an irregular town, or a grid of traffic lights."""
    from alien_city.level.generate import grid_level, town_level

    if output is not None and not force:
        refuse_to_replace(output)
    if town is not None and grid is None:
        text, made = town_level(town, 1 if seed is None else seed), f"a town of {town:g} hectares"
    elif grid is not None and town is None and seed is None:
        text, made = grid_level(grid), f"{grid} x {grid} junctions"
    else:
        raise InputError("Give either --town HECTARES, with a --seed if you like, or --grid N.")
    if output is None:
        typer.echo(text, nl=False)
        return
    write_text(output, text)
    typer.echo(f"Wrote {output}: {made}.")
