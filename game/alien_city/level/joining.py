"""Which cells of a map join, and which of their streets are one-way.

An editor asks after every edit, so the map is one flat array with a border of open ground. A side
is its place in CLOCKWISE, and a set of sides has a bit for each.
"""

from collections import deque
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from alien_city.level.legend import (
    ARROWS,
    EITHER_AXIS,
    OPEN_GROUND,
    Joins,
    Legend,
    capital,
)
from alien_city.level.prefabs import Side
from alien_city.level.problems import Problem, error_at
from alien_city.level.sides import CLOCKWISE, EAST_WEST, NORTH_SOUTH, Arms, Cell, axis_of

Numbers = NDArray[np.intp]
SIDES = range(len(CLOCKWISE))
LOOK_ALIKES = {
    **dict.fromkeys("_\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}─", "-"),
    **dict.fromkeys("I!¦│", "|"),
    **dict.fromkeys("X*┼┌┐└┘├┤┬┴", "+"),
    **dict.fromkeys(",·\N{HORIZONTAL ELLIPSIS}", "."),
    **dict(zip("→↑←↓0", ">^<vO", strict=True)),
}


def bits_of(arms: Arms) -> int:
    return sum(1 << CLOCKWISE.index(arm) for arm in arms)


def opposite(side: int) -> int:
    return side ^ 2


ARMS_OF = [frozenset(CLOCKWISE[side] for side in SIDES if bits >> side & 1) for bits in range(16)]
AXES = bits_of(EAST_WEST), bits_of(NORTH_SOUTH)


class Joining:
    def __init__(self, rows: Sequence[str], facings: Mapping[Cell, Side], legend: Legend) -> None:
        self.columns, self.rows = max(map(len, rows), default=0), len(rows)
        self.width = self.columns + 2
        self.steps = -self.width, 1, self.width, -1
        self.problems: list[Problem] = []
        self._picture = "".join(f".{row}".ljust(self.width, ".") for row in ("", *rows, ""))
        codes = np.frombuffer(self._picture.encode("utf-32-le", "surrogatepass"), "<u4")
        used, self.kind = np.unique(codes, return_inverse=True)
        self.symbols = [capital(chr(code)) for code in used.tolist()]  # of each kind
        self.is_drawn = self.where(*legend.by_symbol)
        for spot in np.flatnonzero(~self.is_drawn & ~self.where(*OPEN_GROUND)).tolist():
            self._fail(spot, _unknown(self._picture[spot], legend))

        offers = np.array([bits_of(legend.offered_arms(symbol)) for symbol in self.symbols])
        self.offers: Numbers = offers[self.kind]
        self._choose_axes(facings)
        self.joined: Numbers = self.offers & sum(
            (self.beside(self.offers, side) >> opposite(side) & 1) << side for side in SIDES
        )
        only_in, only_out = self._follow_arrows()
        # On the left, pieces run backwards.
        self.only_in, self.only_out = (
            (only_out, only_in) if legend.keeps_left else (only_in, only_out)
        )

    def spot_of(self, cell: Cell) -> int:
        return (cell[1] + 1) * self.width + cell[0] + 1

    def cell_at(self, spot: int) -> Cell:
        return spot % self.width - 1, spot // self.width - 1

    def symbol_at(self, spot: int) -> str:
        return capital(self._picture[spot])

    def joins_at(self, spot: int) -> Joins:
        return Joins(*(ARMS_OF[bits[spot]] for bits in (self.joined, self.only_in, self.only_out)))

    def where(self, *symbols: str) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = np.array([each in symbols for each in self.symbols])[self.kind]
        return found

    def beside(self, values: Numbers, side: int) -> Numbers:
        """For each cell, the value of its neighbour on that side."""
        return np.roll(values, -self.steps[side])

    def _fail(self, spot: int, message: str) -> None:
        self.problems.append(error_at(self.cell_at(spot), message))

    def _choose_axes(self, facings: Mapping[Cell, Side]) -> None:
        """Each `=` starts with both axes, and drops those that its neighbours do not offer."""
        offers, free = self.offers.tolist(), {}
        spots = np.flatnonzero(self.where(EITHER_AXIS) & (self.offers > 0)).tolist()
        for spot in spots:
            if facing := facings.get(self.cell_at(spot)):
                offers[spot] = bits_of(axis_of(facing))
            else:
                free[spot] = True
        waiting = deque(free)
        while waiting:
            if not free[spot := waiting.popleft()]:
                continue
            met = offers[spot] & sum(
                (offers[spot + self.steps[side]] >> opposite(side) & 1) << side for side in SIDES
            )
            kept = sum(axis for axis in AXES if met & axis == axis)
            if not kept:
                self._needs_facing(spot, "on neither axis")
                kept, free[spot] = max(AXES, key=lambda axis: met & axis > 0), False
            lost = offers[spot] & ~kept
            losers = (spot + self.steps[side] for side in SIDES if lost >> side & 1)
            waiting.extend(loser for loser in losers if loser in free)
            offers[spot] = kept
        for spot in spots:
            if offers[spot] == sum(AXES):
                self._needs_facing(spot, "on both axes")
                offers[spot] = AXES[0]
        self.offers[spots] = [offers[spot] for spot in spots]

    def _needs_facing(self, spot: int, where: str) -> None:
        self._fail(
            spot,
            f"this {EITHER_AXIS!r} lies between two roads {where}. Say which way its road runs, "
            f"under `pieces:`, as in `- {{at: {list(self.cell_at(spot))}, facing: east}}`.",
        )

    def _follow_arrows(self) -> tuple[Numbers, Numbers]:
        """The sides by which cars only enter each cell, and those by which they only leave.

        An arrow rules its whole street, from junction to junction.
        """
        joined = self.joined.tolist()
        only_in, only_out = np.zeros((2, len(joined)), np.intp)
        spots = np.flatnonzero(self.where(*ARROWS) & (self.joined > 0)).tolist()
        arrows = {spot: CLOCKWISE.index(ARROWS[self.symbol_at(spot)]) for spot in spots}
        exits: set[tuple[int, int]] = set()
        for first in spots:
            if (pointing := arrows.pop(first, None)) is None:
                continue
            for is_ahead, heading in (True, pointing), (False, opposite(pointing)):
                for spot, side in self._along_street(first, heading, joined):
                    reached, back = spot + self.steps[side], opposite(side)
                    exits.add((spot, side) if is_ahead else (reached, back))
                    if arrows.pop(reached, None) == (back if is_ahead else side):
                        self._points_against(reached, first)
        spot_left, by_side = np.array([*exits], np.intp).reshape(-1, 2).T
        np.bitwise_or.at(only_out, spot_left, 1 << by_side)
        np.bitwise_or.at(only_in, spot_left + np.take(self.steps, by_side), 1 << (by_side ^ 2))
        return only_in, only_out

    def _along_street(self, start: int, side: int, joined: list[int]) -> list[tuple[int, int]]:
        """Each cell that is left, and by which side, on the way to a junction or a dead end."""
        spot, passed = start, []
        while joined[spot] >> side & 1:
            passed.append((spot, side))
            spot += self.steps[side]
            if spot == start or joined[spot].bit_count() != 2:
                break
            side = (joined[spot] & ~(1 << opposite(side))).bit_length() - 1
        return passed

    def _points_against(self, spot: int, other: int) -> None:
        self._fail(
            spot,
            f"this {self._picture[spot]!r} points against the {self._picture[other]!r} at "
            f"{list(self.cell_at(other))}, in the same street. Turn one round, or put a junction "
            "between them.",
        )


def _unknown(character: str, legend: Legend) -> str:
    if character == "\t":
        return "a tab has no fixed width. Use `.` or spaces."
    if character == "#":
        return "a comment cannot stand inside the map. Move it above `map:`."
    meant = LOOK_ALIKES.get(capital(character))
    guess = f" Did you mean {meant!r}?" if meant else ""
    known = " ".join(sorted(legend.by_symbol))
    return f"no piece is drawn as {character!r}.{guess} A map is made of . {known}"
