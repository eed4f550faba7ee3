"""The arguments that several commands share."""

import math
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from alien_city.errors import InputError
from alien_city.folders import OPENING
from alien_city.limits import LONGEST_RUN_S
from alien_city.near_miss import quoted

if TYPE_CHECKING:
    from alien_city.level.level import Level

PROGRAM = "alien-city"
DEFAULT_LEVEL = next((level.stem for level in OPENING.glob("*.yaml")), "downtown")
DEFAULT_SEED = 1
DEFAULT_SECONDS = 600.0


def seconds_option(meaning: str) -> Any:
    return typer.Option(parser=_simulated_seconds, metavar="SECONDS", help=meaning)


def _simulated_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= LONGEST_RUN_S:
        raise typer.BadParameter(
            f"needs a number of seconds from 0 to {LONGEST_RUN_S:,.0f}, not {quoted(text)}."
        )
    return seconds


LevelName = Annotated[
    str, typer.Argument(metavar="LEVEL", help="A built-in level's name, or a level file.")
]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same run.")]
Assignments = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="Change a setting, as in number_of_cars=150. Repeatable.",
    ),
]
QualityName = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="low, medium or high. By default, it suits the GPU."),
]
LeafFiles = Annotated[
    list[Path] | None,
    typer.Option(
        "--leaves",
        metavar="FILE",
        help="Run a Python file, and let trees use its leaves. Repeatable.",
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Replace what is already there.")]


def refuse_to_replace(path: Path) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path} already exists. Choose another name, or add --force.")


def load_with(level: str, assignments: list[str] | None) -> "Level":
    from alien_city.level.loading import load_level

    return load_level(level, **dict(map(setting_in, assignments or ())))


def setting_in(assignment: str) -> tuple[str, Any]:
    from alien_city.level.document import parse

    name, equals, value = (part.strip() for part in assignment.partition("="))
    if not equals:
        raise InputError(
            f"--set needs NAME=VALUE, as in --set number_of_cars=150, not {quoted(assignment)}."
        )
    if value.startswith("["):
        return name, parse(value.encode(errors="replace"), f"--set {name}").data
    return name, value or None
