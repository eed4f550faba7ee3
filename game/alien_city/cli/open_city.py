"""`alien-city [LEVEL]`."""

from typing import Annotated

import typer

from alien_city.cli.options import (
    DEFAULT_LEVEL,
    DEFAULT_SECONDS,
    DEFAULT_SEED,
    PROGRAM,
    Assignments,
    LevelName,
    QualityName,
    Seed,
    load_with,
)
from alien_city.cli.run import run_and_report


def open_city(
    level: LevelName = DEFAULT_LEVEL,
    seed: Seed = DEFAULT_SEED,
    assignments: Assignments = None,
    quality: QualityName = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Open a city of alien cars and pedestrians in 3D, and fly through it."""
    if version:
        from importlib import metadata

        typer.echo(f"{PROGRAM} {metadata.version('alien-city')}")
        return
    city = load_with(level, assignments)

    from alien_city.cli.stepping import start
    from alien_city.simulation import Simulation
    from alien_city.ui.city.room import CityRoom
    from alien_city.ui.shell import run_window
    from alien_city.view.display import NoDisplayError

    try:
        run_window(
            lambda shell: CityRoom(shell, Simulation(city, seed)), city.name, quality, compiles=True
        )
    except NoDisplayError as error:
        typer.echo(f"{error}\nRunning {DEFAULT_SECONDS:g} s without a window instead.", err=True)
        run_and_report(start(city, seed), DEFAULT_SECONDS)
