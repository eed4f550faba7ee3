"""`alien-city check`."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from alien_city.cli.options import LeafFiles
from alien_city.errors import InputError

if TYPE_CHECKING:
    from alien_city.level.library import Library
    from alien_city.level.prefabs import Prefab


def check(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A YAML or XML file, or a built-in level's name.")
    ],
    leaves: LeafFiles = None,
) -> None:
    """Check a level, a prefab, a behavior tree, or a lab's light or brain."""
    from alien_city.level.library import TREES
    from alien_city.level.loading import find_level
    from alien_city.level.prefab_files import load_prefab
    from alien_city.level.prefabs import AgentPrefab
    from alien_city.shares import shares_in

    path = find_level(file)
    if path.suffix.lower() in TREES.suffixes:
        typer.echo(f"{file} is a valid {_check_tree(path, leaves)} tree.")
    elif found := load_prefab(path):
        prefab, library = found
        if isinstance(prefab, AgentPrefab):
            for name in shares_in(prefab.tree):
                _check_tree(library.files(TREES)[name].path, leaves, dict(prefab)["kind"])
        warnings = _try_prefab(file, prefab, library)
        typer.echo(f"{file} is a valid {dict(prefab)['kind']} prefab.")
        _warn(warnings)
    elif lab_file := _check_lab_file(path):
        typer.echo(f"{file} is a valid {lab_file}.")
    else:
        _check_level(file, leaves)


def _check_lab_file(path: Path) -> str | None:
    """What it is, if its keys are those of a lab's file."""
    from alien_city.level.document import parse, read_bytes

    data = parse(read_bytes(path), str(path)).data
    keys = set(data) if isinstance(data, dict) and "map" not in data else set()
    if keys & {"lamps", "props"}:
        from alien_city.labs.signals import LabLight

        return f"light for the signal lab, with {', '.join(LabLight(path).signals)}"
    if keys & {"brain", "layers"}:
        from alien_city.labs.snake import Brain

        return f"{Brain.load(path).kind} brain for the snake lab"
    return None


def _check_tree(path: Path, leaves: list[Path] | None, kind: str = "") -> str:
    from alien_city.sim.trees.checking import check_tree
    from alien_city.sim.trees.python_leaves import find_leaves

    return " or ".join(check_tree(path, find_leaves(leaves or ()), kind))


def _try_prefab(file: str, prefab: "Prefab", library: "Library") -> list[str]:
    from alien_city.sim.trial import try_prefab

    try:
        return try_prefab(prefab, library)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def _check_level(file: str, leaves: list[Path] | None) -> None:
    from alien_city.level.loading import load_level

    level = load_level(file)

    from alien_city.simulation import Simulation

    warnings = Simulation(level, leaves=leaves or ()).warnings
    counts = Counter(placement.piece.name for placement in level.placements)
    typer.echo(f"{file} is a valid level: {level.name}, {level.columns} x {level.rows} cells.")
    pieces = ", ".join(f"{name} {count:,}" for name, count in counts.most_common())
    typer.echo(f"Pieces: {pieces or 'none'}")
    _warn(warnings)


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        typer.echo(f"Warning: {warning}")
