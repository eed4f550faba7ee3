"""Which of an agent's cells holds what. Keys are looked up once, when a tree is compiled."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from alien_city.behavior.faults import Fault, Place
from alien_city.behavior.models import Value
from alien_city.behavior.nodes import Node
from alien_city.near_miss import closest

MAX_CELLS = 1000  # of one agent


@dataclass(frozen=True)
class Cell:
    number: int


class Layout:
    """The cells of one tree."""

    def __init__(self) -> None:
        self.first_values: list[float] = []
        self.keys: dict[str, Cell] = {}  # a subtree's own are named after it, as in "Wait/seconds"
        self._readers: dict[Cell, tuple[str, Place]] = {}
        self._written: set[Cell] = set()

    def add(self, first_value: float = 0.0) -> Cell:
        self.first_values.append(first_value)
        return Cell(len(self.first_values) - 1)

    def add_key(self, name: str, first_value: float | None = None) -> Cell:
        cell = self.add(first_value or 0.0)
        self.keys[name if name not in self.keys else f"{name} ({cell.number})"] = cell
        if first_value is not None:
            self.note_write(cell)
        return cell

    def note_write(self, cell: Cell) -> None:
        self._written.add(cell)

    def note_read(self, cell: Cell, key: str, place: Place) -> None:
        self._readers[cell] = key, place

    def cells_shared_with(self, other: "Layout") -> dict[int, int]:
        """Its cell and the other's, for each key that both have and that starts the same."""
        pairs = ((self.keys[key], other.keys[key]) for key in self.keys.keys() & other.keys.keys())
        return {
            own.number: theirs.number
            for own, theirs in pairs
            if self.first_values[own.number] == other.first_values[theirs.number]
        }

    def faults(self, top: Node) -> Iterator[Fault]:
        if len(self.first_values) > MAX_CELLS:
            yield Fault(top.place, f"the tree needs over {MAX_CELLS:,} keys, timers and counters.")
            return
        written = [name for name, cell in self.keys.items() if cell in self._written]
        for cell, (key, place) in self._readers.items():
            if cell not in self._written:
                meant = closest(key, written)
                remedy = "Set it with SetBlackboard, or hand it to its SubTree."
                if meant and meant != key and "/" not in meant:
                    remedy = f"Did you mean {{{meant}}}?"
                yield Fault(place, f"nothing sets {{{key}}}. {remedy}")


class Scope:
    """The blackboard of the main tree, or of one call of a subtree."""

    def __init__(
        self,
        layout: Layout,
        ports: Mapping[str, Value],
        outer: "Scope | None" = None,
        call: Node | None = None,
    ) -> None:
        self._layout, self._ports, self._outer = layout, ports, outer
        self._shares_keys = call is not None and call.shares_keys
        self._prefix: str = f"{outer._prefix}{call.label}/" if outer and call else ""
        self.cells: dict[str, Cell] = {}

    def cell(self, key: str) -> Cell:
        if key not in self.cells:
            self.cells[key] = self._find(key)
        return self.cells[key]

    def _find(self, key: str) -> Cell:
        """`@key` is the main tree's, and `_key` is never shared."""
        outer, given = self._outer, self._ports.get(key)
        if key.startswith("@"):
            return outer.cell(key) if outer else self.cell(key[1:])
        if outer and isinstance(given, str):
            return outer.cell(given)
        if outer and given is None and self._shares_keys and not key.startswith("_"):
            return outer.cell(key)
        first_value = given if isinstance(given, float) else None
        return self._layout.add_key(self._prefix + key, first_value)
