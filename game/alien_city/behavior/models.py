"""What a kind of node is: its name, its ports and their limits.

A leaf declares its ports once, in its signature. The loader, its messages, the palette and the
reference all come from that.
"""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Kind = Literal["Action", "Condition", "Control", "Decorator", "SubTree"]
Value: TypeAlias = float | str | tuple[float, ...]  # a number, a blackboard key, or weights

LARGEST_NUMBER = 1e15  # whole numbers are exact up to here


@dataclass(frozen=True)
class Port:
    """Annotates a leaf's argument as a number that the XML may set, within these limits."""

    low: float = -LARGEST_NUMBER
    high: float = LARGEST_NUMBER
    unit: str = ""


Entry: TypeAlias = Annotated[NDArray[np.float64], "a blackboard entry, to change in place"]


@dataclass(frozen=True)
class PortModel:
    name: str
    holds: Literal["float", "int", "bool", "entry", "weights"]
    limits: Port = Port()
    default: Value | None = None  # None: the XML must give it

    @property
    def wanted(self) -> str:
        """What it takes, in words."""
        if self.holds in _WANTED:
            return _WANTED[self.holds]
        number = "a whole number" if self.holds == "int" else "a number"
        low, high, unit = self.limits.low, self.limits.high, self.limits.unit
        span = "" if self.limits == Port(unit=unit) else f" from {low:.10g} to {high:.10g}"
        return f"{number}{span} {unit}".strip()


_WANTED = {
    "bool": "true or false",
    "entry": "a blackboard key",
    "weights": "a weight for each child, as in 3;1",
}


@dataclass(frozen=True)
class NodeModel:
    """A kind of node, as an entry of BehaviorTree.CPP's TreeNodesModel."""

    name: str
    kind: Kind
    description: str
    ports: tuple[PortModel, ...] = ()


def name_of(function: Callable[..., Any]) -> str:
    return "".join(word[:1].upper() + word[1:] for word in function.__name__.split("_"))


def ports_of(function: Callable[..., Any], first: int) -> Iterator[PortModel]:
    """From its arguments, starting at this one."""
    hints = get_type_hints(function, include_extras=True)
    for argument in list(inspect.signature(function).parameters.values())[first:]:
        name, hint = argument.name, hints.get(argument.name)
        default = None if argument.default is argument.empty else argument.default
        number, limits = get_args(hint)[:2] if get_origin(hint) is Annotated else (hint, Port())
        if hint == Entry:
            yield PortModel(name, "entry", default=name)
        elif number not in (float, int, bool) or not isinstance(limits, Port):
            raise TypeError(
                f"{function.__name__}: annotate {name} as float, int, bool or Entry, "
                "or give it limits with Annotated[float, Port(low, high, unit)]"
            )
        elif default is not None and not limits.low <= default <= limits.high:
            raise ValueError(f"{function.__name__}: the default of {name} is outside its limits")
        else:
            yield PortModel(name, number.__name__, limits, default)
