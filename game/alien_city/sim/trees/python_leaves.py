"""Leaves written in plain Python: the decorators, and finding them in a user's code."""

import inspect
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, TypeAlias, get_type_hints

import numpy as np

from alien_city.behavior.blackboard import Cell
from alien_city.behavior.models import LARGEST_NUMBER, PortModel, name_of, ports_of
from alien_city.behavior.nodes import PythonLeaf
from alien_city.behavior.status import RUNNING, SUCCESS
from alien_city.errors import InputError
from alien_city.level.document import read_bytes
from alien_city.near_miss import quoted
from alien_city.sim.trees.batches import Batch, describe
from alien_city.sim.trees.columns import Array
from alien_city.sim.trees.views import Agents, Cars, Pedestrians

LeafSource: TypeAlias = PythonLeaf | ModuleType | str | os.PathLike[str]
Leaves: TypeAlias = LeafSource | Iterable[LeafSource]


def action(function: Callable[..., Any]) -> PythonLeaf:
    """It returns SUCCESS, FAILURE or RUNNING, for each agent or for all. Nothing means SUCCESS."""
    return _leaf(function, "Action")


def condition(function: Callable[..., Any]) -> PythonLeaf:
    """It returns true or false, for each agent or for all."""
    return _leaf(function, "Condition")


def _leaf(function: Callable[..., Any], kind: Literal["Action", "Condition"]) -> PythonLeaf:
    first = next(iter(inspect.signature(function).parameters), "")
    view = get_type_hints(function).get(first)
    if view not in (Agents, Cars, Pedestrians):
        raise TypeError(
            f"{function.__name__}: annotate its first argument as Cars, Pedestrians or Agents"
        )
    return PythonLeaf(
        name_of(function),
        kind,
        inspect.getdoc(function) or "",
        tuple(ports_of(function, first=1)),
        function=function,
        agent_kinds=view.KINDS,
        answer=_answer,
    )


def _answer(batch: Batch) -> Array:
    """Nothing that the function changes is kept, unless it returns something valid."""
    leaf, memory = batch.call.leaf, batch.grove.memory_in(batch.step.world)
    agents = Cars(batch) if batch.grove.kind == "car" else Pedestrians(batch)
    ports = {port.name: _values_of(port, batch, memory) for port in leaf.ports}
    statuses = _statuses(leaf.function(agents, **ports), leaf, len(agents))
    entries = [port.name for port in leaf.ports if port.holds == "entry"]
    for name in entries:
        if not (abs(ports[name]) <= LARGEST_NUMBER).all():
            raise InputError(f"it set {name} to NaN, or beyond {LARGEST_NUMBER:g}.")
    agents._store_changes()
    for name in entries:
        cell = batch.call.ports[name]
        assert isinstance(cell, Cell)
        memory[batch.rows, cell.number] = ports[name]
    return statuses


def _values_of(port: PortModel, batch: Batch, memory: Array) -> Array:
    source = batch.call.ports[port.name]
    if not isinstance(source, Cell):
        values = np.full(len(batch.rows), source, port.holds)
    elif port.holds == "entry":
        return memory[:, source.number].take(batch.rows)
    else:
        low, high = port.limits.low, port.limits.high
        values = np.clip(memory[batch.rows, source.number], low, high).astype(port.holds)
    values.flags.writeable = False
    return values


def _statuses(result: Any, leaf: PythonLeaf, count: int) -> Array:
    is_action = leaf.kind == "Action"
    statuses = np.asarray(SUCCESS if result is None and is_action else result)
    if statuses.shape not in ((), (count,)):
        raise InputError(f"it returned an array of shape {statuses.shape} for {count} agents.")
    if statuses.dtype.kind not in "biu" or (
        statuses.dtype != bool and not 0 <= statuses.min() <= statuses.max() < RUNNING + is_action
    ):
        wanted = "SUCCESS, FAILURE or RUNNING" if is_action else "true or false"
        raise InputError(f"it must return {wanted}, not {quoted(result)}.")
    return statuses.astype(np.intp)


def find_leaves(sources: Leaves) -> tuple[PythonLeaf, ...]:
    """Leaves as they are, and all those of modules and of Python files, which are run."""
    if isinstance(sources, PythonLeaf):
        return (sources,)
    if isinstance(sources, str | os.PathLike):
        return _leaves_of(_run_file(Path(sources)), os.fspath(sources))
    if isinstance(sources, ModuleType):
        return _leaves_of(sources, sources.__name__)
    if not isinstance(sources, Iterable):
        raise InputError(
            f"leaves takes files, modules and functions marked with @action or @condition, "
            f"not {quoted(sources)}."
        )
    found = map(find_leaves, sources)
    return tuple(dict.fromkeys(leaf for leaves in found for leaf in leaves))


def _leaves_of(module: ModuleType, name: str) -> tuple[PythonLeaf, ...]:
    leaves = tuple(each for each in vars(module).values() if isinstance(each, PythonLeaf))
    if not leaves:
        raise InputError(f"{name} has no leaves. Mark a function with @action or @condition.")
    return leaves


def _run_file(path: Path) -> ModuleType:
    content, module = read_bytes(path), ModuleType(f"leaves of {path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look for their module there
    try:
        exec(compile(content, path, "exec"), vars(module))
    except Exception as error:
        raise InputError(f"Cannot load the leaves of {describe(error, str(path))}") from error
    finally:
        del sys.modules[module.__name__]
    return module
