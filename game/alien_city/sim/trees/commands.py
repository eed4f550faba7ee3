"""What a user can do to the trees of a running city."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from alien_city.behavior.models import LARGEST_NUMBER
from alien_city.errors import InputError
from alien_city.near_miss import quoted, suggest
from alien_city.sim.arguments import Row
from alien_city.sim.command import command, editing_command
from alien_city.sim.run import Run
from alien_city.sim.trees.dealing import Rows, in_shares
from alien_city.sim.trees.grove import plant

Kind = Literal["car", "pedestrian"]
Amount = Annotated[float, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


def _chosen(rows: list[int] | None, count: int) -> Rows:
    """After a reset there may be fewer agents than there were."""
    return np.arange(count) if rows is None else np.array([r for r in rows if r < count], np.intp)


@editing_command
def apply_tree(run: Run, /, kind: Kind, tree: str, files: dict[str, str]) -> None:
    """The files, by their names, overrule the level's. Trees that draw on them start afresh."""
    contents = {name: text.encode(errors="replace") for name, text in files.items()}
    plant(run.world, run.groves, run.groves[kind].with_trees([tree], contents))


@editing_command
def give_tree(
    run: Run,
    /,
    kind: Kind,
    tree: str,
    rows: list[Row] | None = None,
    share: Annotated[float, Field(ge=0, le=1)] = 1.0,
    over: str | None = None,
) -> None:
    """To this share of these agents, or of all.

    `over` is the setting of shares that it overruled. A reset with other shares leaves it undone.
    """
    if over not in (None, getattr(run.level.settings, f"{kind}_trees")):
        return
    grove = run.groves[kind].with_trees([tree], {})
    roots = grove.roots_in(run.world).copy()
    chosen = _chosen(rows, len(roots))
    gets_it = in_shares([share, 1 - share], range(len(chosen)), len(run.level.cars)) == 0
    roots[chosen[gets_it]] = grove.number_of(tree)
    plant(run.world, run.groves, grove, roots)


@command
def set_blackboard(
    run: Run, /, kind: Kind, key: str, value: Amount | list[Amount], rows: list[Row] | None = None
) -> None:
    """For those of the agents whose trees have the key."""
    grove = run.groves[kind]
    layouts, roots = grove.compiled.layouts, grove.roots_in(run.world)
    keys = {name for layout in layouts for name in layout.keys}
    if key not in keys:
        raise InputError(f"No {kind}'s tree has a key {quoted(key)}. {suggest(key, sorted(keys))}")
    if isinstance(value, list) and len(value) != len(roots if rows is None else rows):
        raise InputError(f"Give one value, or one for each {kind}, not {len(value)}.")
    chosen = _chosen(rows, len(roots))
    values = np.resize(value, len(chosen))
    for number, layout in enumerate(layouts):
        if key in layout.keys:
            own = roots[chosen] == number
            grove.memory_in(run.world)[chosen[own], layout.keys[key].number] = values[own]
