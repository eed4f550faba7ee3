"""The nodes that every tree may hold, and a tree as it was read."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from alien_city.behavior.faults import Place
from alien_city.behavior.leaves import LeafSet
from alien_city.behavior.models import NodeModel, Port, PortModel, Value
from alien_city.errors import InputError

FOREVER = -1  # as a number of rounds
_MILLISECONDS = Port(0, 2**32 - 1, "ms")
_ROUNDS = Port(FOREVER, 2**31 - 1)
_CHILDREN = Port(-10_000, 10_000)
_OUTPUT_KEY = PortModel("output_key", "entry")


def _by_name(*models: NodeModel) -> dict[str, NodeModel]:
    return {model.name: model for model in models}


STANDARD_NODES = _by_name(
    NodeModel("Sequence", "Control", "Tick children until one fails. Resume at a running one."),
    NodeModel(
        "SequenceWithMemory",
        "Control",
        "A Sequence that also resumes at a child that failed or was halted.",
    ),
    NodeModel("ReactiveSequence", "Control", "A Sequence that starts over on every tick."),
    NodeModel("Fallback", "Control", "Try children until one succeeds. Resume at a running one."),
    NodeModel("ReactiveFallback", "Control", "A Fallback that starts over on every tick."),
    NodeModel(
        "Parallel",
        "Control",
        "Tick all unfinished children, until enough have succeeded or failed. -1 means all.",
        (
            PortModel("success_count", "int", _CHILDREN, -1),
            PortModel("failure_count", "int", _CHILDREN, 1),
        ),
    ),
    NodeModel(
        "IfThenElse",
        "Control",
        "Run the second child to its end if the first succeeds, and else the third.",
    ),
    NodeModel("WhileDoElse", "Control", "An IfThenElse that asks its first child on every tick."),
    NodeModel("Inverter", "Decorator", "Swap the child's success and failure."),
    NodeModel("ForceSuccess", "Decorator", "Succeed however the child ends."),
    NodeModel("ForceFailure", "Decorator", "Fail however the child ends."),
    NodeModel(
        "Repeat",
        "Decorator",
        "Run the child this often, unless it fails. -1 means for ever.",
        (PortModel("num_cycles", "int", _ROUNDS),),
    ),
    NodeModel(
        "RetryUntilSuccessful",
        "Decorator",
        "Try the child this often, until it succeeds. -1 means for ever.",
        (PortModel("num_attempts", "int", _ROUNDS),),
    ),
    NodeModel("KeepRunningUntilFailure", "Decorator", "Run the child again until it fails."),
    NodeModel(
        "Timeout",
        "Decorator",
        "Halt the child and fail if it runs for this long. 0 means no limit.",
        (PortModel("msec", "int", _MILLISECONDS),),
    ),
    NodeModel(
        "Delay",
        "Decorator",
        "Run for this long, and then tick the child.",
        (PortModel("delay_msec", "int", _MILLISECONDS),),
    ),
    NodeModel(
        "RunOnce",
        "Decorator",
        "Run the child to its end once. From then on be skipped, or else end as it did.",
        (PortModel("then_skip", "bool", default=True),),
    ),
    NodeModel("AlwaysSuccess", "Action", "Succeed."),
    NodeModel("AlwaysFailure", "Action", "Fail."),
    NodeModel(
        "Sleep",
        "Action",
        "Run for this long, and then succeed.",
        (PortModel("msec", "int", _MILLISECONDS),),
    ),
    NodeModel(
        "SetBlackboard",
        "Action",
        "Put a number, or another key's value, on the blackboard.",
        (PortModel("value", "float"), _OUTPUT_KEY),
    ),
    NodeModel("SubTree", "SubTree", "Tick another tree, which has a blackboard of its own."),
)

# BehaviorTree.CPP does not have these, so Groot2 learns of them from a TreeNodesModel.
ADDED_NODES = _by_name(
    NodeModel(
        "RandomChoice",
        "Control",
        "Run one child, chosen at random, to its end.",
        (PortModel("weights", "weights", default=()),),
    ),
    NodeModel(
        "Chance",
        "Condition",
        "Succeed by chance. It is drawn anew on each tick.",
        (PortModel("probability", "float", Port(0, 1), 0.5),),
    ),
    NodeModel(
        "IsLess",
        "Condition",
        "Is the value less than the limit?",
        (PortModel("value", "float"), PortModel("limit", "float")),
    ),
    NodeModel(
        "AddToBlackboard",
        "Action",
        "Add to a number on the blackboard.",
        (PortModel("value", "float", default=1), _OUTPUT_KEY),
    ),
    NodeModel(
        "SetRandom",
        "Action",
        "Put a random number between two others on the blackboard.",
        (PortModel("low", "float", default=0), PortModel("high", "float", default=1), _OUTPUT_KEY),
    ),
)

# BehaviorTree.CPP's other nodes, so that a message can tell them from typing mistakes.
UNSUPPORTED_NODES = (
    *("AsyncFallback", "AsyncSequence", "LoopBool", "LoopDouble", "LoopInt", "LoopString"),
    *("ManualSelector", "ParallelAll", "Precondition", "Script", "ScriptCondition"),
    *("SkipUnlessUpdated", "Switch2", "Switch3", "Switch4", "Switch5", "Switch6"),
    *("UnsetBlackboard", "WaitValueUpdate", "WasEntryUpdated"),
)

_NEVER_RUN = ("AlwaysSuccess", "AlwaysFailure", "SetBlackboard", "AddToBlackboard", "SetRandom")
_RUN_BY_THEMSELVES = ("KeepRunningUntilFailure", "Repeat", "RetryUntilSuccessful", "Delay")
_ALL_OR_NONE_SKIPPED = ("Sequence", "Fallback", "SequenceWithMemory", "Parallel")


@dataclass(frozen=True, kw_only=True)
class PythonLeaf(NodeModel):
    """A function of `(agents, *ports)`, for all the agents that have reached it."""

    function: Callable[..., Any]
    agent_kinds: tuple[str, ...]
    answer: Callable[[Any], Any]  # calls it for a batch of suspended ticks, giving their statuses


GROUPS = {
    "Python": "Your Python leaves",
    "Control": "Composites",
    "Decorator": "Decorators",
    "Condition": "Conditions",
    "Action": "Actions",
    "SubTree": "Subtrees",
}


def group_of(model: NodeModel) -> str:
    return GROUPS["Python" if isinstance(model, PythonLeaf) else model.kind]


class Palette:
    """All the nodes that one kind of agent's trees may hold."""

    def __init__(self, leaves: LeafSet, python_leaves: Iterable[PythonLeaf] = ()) -> None:
        self.agent_kind = leaves.agent_kind
        self.models = STANDARD_NODES | ADDED_NODES
        own = (leaf for leaf in python_leaves if self.agent_kind in leaf.agent_kinds)
        for leaf in (*leaves.leaves.values(), *own):
            if self.models.setdefault(leaf.name, leaf) is not leaf:
                raise InputError(
                    f"A {self.agent_kind}'s tree already has a node called {leaf.name}. "
                    "Rename your function."
                )


@dataclass(frozen=True, eq=False)
class Node:
    """One node of a checked tree. A SubTree's only child is the tree that it calls."""

    model: NodeModel
    label: str  # its `name` in the XML
    place: Place
    ports: Mapping[str, Value]  # all of its model's, in their order, or a SubTree's remappings
    children: tuple["Node", ...] = ()
    shares_keys: bool = False  # a SubTree's `_autoremap`
    declared_ports: frozenset[str] = field(default_factory=frozenset)  # a SubTree's, by its model

    @cached_property
    def size(self) -> int:
        """Nodes, with itself."""
        return 1 + sum(child.size for child in self.children)

    @cached_property
    def height(self) -> int:
        """Levels, with itself."""
        return 1 + max((child.height for child in self.children), default=0)

    @cached_property
    def can_run(self) -> bool:
        """Whether it may ever return RUNNING."""
        if self.model.kind == "Action":
            return self.model.name not in _NEVER_RUN
        if self.model.name in _RUN_BY_THEMSELVES or self.model.name == "Parallel":
            return True
        return any(child.can_run for child in self.children)

    @cached_property
    def can_skip(self) -> bool:
        """Whether it may ever return SKIPPED."""
        name, skips = self.model.name, (child.can_skip for child in self.children)
        if name == "RunOnce" and self.ports["then_skip"]:
            return True
        if name.removeprefix("Reactive") in _ALL_OR_NONE_SKIPPED:
            return all(skips)
        return name != "KeepRunningUntilFailure" and any(skips)

    def walk(self) -> Iterator["Node"]:
        """In the order of the nodes' numbers."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)
