"""The compiled actions and conditions that one kind of agent offers to its trees."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from alien_city.behavior.instructions import FIRST_LEAF, OPERANDS
from alien_city.behavior.models import NodeModel, Port, name_of, ports_of
from alien_city.behavior.status import Status
from alien_city.kernels.jit import inlined_kernel

__all__ = ["Leaf", "LeafSet", "Port"]

LeafFunction = TypeVar("LeafFunction", bound=Callable[..., Status])


@dataclass(frozen=True, kw_only=True)
class Leaf(NodeModel):
    function: Callable[..., Status]
    opcode: int


class LeafSet:
    """Leaves by their XML names. Each is a function of `(world, agent, *ports)`."""

    def __init__(self, agent_kind: str) -> None:
        self.agent_kind = agent_kind
        self.leaves: dict[str, Leaf] = {}

    def action(self, function: LeafFunction) -> LeafFunction:
        """Register a leaf that may return RUNNING. It is not told when it is halted."""
        return self._add(function, "Action")

    def condition(self, function: LeafFunction) -> LeafFunction:
        """Register a leaf that returns SUCCESS or FAILURE, or a bool, and never RUNNING."""
        return self._add(function, "Condition")

    def _add(self, function: LeafFunction, kind: Literal["Action", "Condition"]) -> LeafFunction:
        name, ports = name_of(function), tuple(ports_of(function, first=2))
        if name in self.leaves:
            raise ValueError(f"a {self.agent_kind}'s tree already has a node called {name}")
        if len(ports) > OPERANDS or any(port.holds == "entry" for port in ports):
            raise TypeError(f"{name}: a compiled leaf has at most {OPERANDS} ports, all inputs")
        description, opcode = inspect.getdoc(function) or "", FIRST_LEAF + len(self.leaves)
        self.leaves[name] = Leaf(name, kind, description, ports, function=function, opcode=opcode)
        return inlined_kernel(function)
