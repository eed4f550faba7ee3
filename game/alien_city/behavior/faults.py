"""What is wrong with a tree, and where."""

from collections.abc import Iterable
from typing import NamedTuple

from alien_city.errors import InputError

MOST_FAULTS = 200


class Place(NamedTuple):
    name: str  # of the file, among the trees
    label: str  # how messages name the file
    line: int
    element: int = 0  # counted through the file, from its root


class Fault(NamedTuple):
    place: Place
    message: str
    lacks_code: bool = False  # it may be a Python leaf that was not loaded

    def __str__(self) -> str:
        return f"{self.place.label}, line {self.place.line}: {self.message}"


class TreeError(InputError):
    """All of a tree's faults, a line each."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults))
        lines = list(map(str, self.faults))
        if any(fault.lacks_code for fault in self.faults):
            lines.append("For a Python leaf, name its file with --leaves FILE, or leaves=FILE.")
        if len(self.faults) >= MOST_FAULTS:
            lines.append(f"Reading stopped after {MOST_FAULTS} faults.")
        super().__init__("\n".join(lines))

    def __reduce__(self) -> tuple[type["TreeError"], tuple[list[Fault]]]:
        """So that it can come back from another process."""
        return TreeError, (self.faults,)
