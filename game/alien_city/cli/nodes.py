"""`alien-city nodes`."""

import textwrap
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from alien_city.cli.options import LeafFiles

if TYPE_CHECKING:
    from alien_city.behavior.models import NodeModel

WIDTH = 96


def nodes(
    kind: Annotated[Literal["car", "pedestrian"], typer.Argument(help="Whose trees.")] = "car",
    leaves: LeafFiles = None,
    xml: Annotated[
        bool, typer.Option("--xml", help="Print a TreeNodesModel, for Groot2 to import.")
    ] = False,
) -> None:
    """List the nodes that a behavior tree may hold."""
    from alien_city.behavior.node_models import palette_as_xml
    from alien_city.behavior.nodes import GROUPS, Palette, group_of
    from alien_city.sim.trees import LEAF_SETS
    from alien_city.sim.trees.python_leaves import find_leaves

    (leaf_set,) = (each for each in LEAF_SETS if each.agent_kind == kind)
    palette = Palette(leaf_set, find_leaves(leaves or ()))
    if xml:
        typer.echo(palette_as_xml(palette), nl=False)
        return
    for group in GROUPS.values():
        if models := [model for model in palette.models.values() if group_of(model) == group]:
            typer.echo("\n".join([f"{group}:", *map(_entry, models), ""]))


def _entry(model: "NodeModel") -> str:
    from alien_city.behavior.values import write_value

    lines = [model.description or "It has no docstring."]
    for port in model.ports:
        default = "" if port.default in (None, ()) else write_value(port, port.default or 0)
        lines.append(f"{port.name}: {port.wanted}{f' (default {default})' if default else ''}")
    indents = [f"  {model.name:24} ", *[" " * 27] * len(model.ports)]
    return "\n".join(
        textwrap.fill(line, WIDTH, initial_indent=indent, subsequent_indent=" " * 27)
        for line, indent in zip(lines, indents, strict=True)
    )
