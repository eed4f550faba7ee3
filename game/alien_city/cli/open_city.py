"""`alien-city [LEVEL]`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from alien_city.cli.options import (
    DEFAULT_LEVEL,
    DEFAULT_SECONDS,
    DEFAULT_SEED,
    PROGRAM,
    Assignments,
    LeafFiles,
    QualityName,
    Seed,
    load_with,
)
from alien_city.cli.run import run_and_report
from alien_city.errors import InputError

if TYPE_CHECKING:
    from alien_city.simulation import Simulation
    from alien_city.ui.activity import Activity


def open_city(
    level: Annotated[
        str, typer.Argument(metavar="LEVEL", help="A level's name or file, or a saved run (.npz).")
    ] = DEFAULT_LEVEL,
    seed: Seed = DEFAULT_SEED,
    assignments: Assignments = None,
    quality: QualityName = None,
    leaves: LeafFiles = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Open a city of alien cars and pedestrians in 3D, and fly through it."""
    if version:
        from importlib import metadata

        typer.echo(f"{PROGRAM} {metadata.version('alien-city')}")
        return
    is_saved = Path(level).suffix.lower() == ".npz"
    if is_saved and (assignments or seed != DEFAULT_SEED):
        raise InputError(
            f"{level} is a saved run, which has its seed and settings. Leave out --seed and --set, "
            "and change them in the window."
        )
    city = None if is_saved else load_with(level, assignments)

    from alien_city.ui.shell import Shell, run_window
    from alien_city.view.display import NoDisplayError

    # These import the simulation, which is slow, behind the window's progress panel.
    def simulation() -> "Simulation":
        from alien_city.simulation import Simulation

        if city is None:
            return Simulation.load(level, leaves=leaves or ())
        return Simulation(city, seed, leaves=leaves or ())

    def control_room(shell: Shell) -> "Activity":
        from alien_city.ui.city.room import CityRoom

        return CityRoom(shell, simulation(), is_running=not is_saved)

    try:
        run_window(control_room, city.name if city else Path(level).name, quality, compiles=True)
    except NoDisplayError as error:
        from alien_city.cli.stepping import made_ready

        sim = simulation()
        typer.echo(f"{error}\nRunning {DEFAULT_SECONDS:g} s without a window instead.", err=True)
        run_and_report(made_ready(sim), DEFAULT_SECONDS)
