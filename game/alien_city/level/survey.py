"""From the picture of a city to its placements: which piece stands where, turned which way.

It goes on past every fault, so that an editor can show an unfinished map with all its problems.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alien_city.errors import InputError
from alien_city.level.joining import AXES, SIDES, Joining, Numbers
from alien_city.level.legend import EITHER_AXIS, STRAIGHTS, Fitted, Legend, fit
from alien_city.level.level import Placement
from alien_city.level.level_file import CellEntry
from alien_city.level.library import PIECES
from alien_city.level.one_way import TO_FAR_LANE
from alien_city.level.palette import typical_piece
from alien_city.level.prefabs import Piece
from alien_city.level.problems import Problem, error_at
from alien_city.level.sides import ANTICLOCKWISE, CLOCKWISE, NORTH_SOUTH, Arms, Cell, in_words
from alien_city.near_miss import quoted

NOTHING = -1
TURNS_TO_FACE = np.array([ANTICLOCKWISE.index(side) for side in CLOCKWISE])


class Survey(NamedTuple):
    columns: int
    rows: int
    placements: tuple[Placement, ...]  # in reading order: all that can be worked out
    stand_ins: tuple[Placement, ...]  # something to show for a road that has no piece
    problems: tuple[Problem, ...]


def survey_map(rows: Sequence[str], entries: Sequence[CellEntry], legend: Legend) -> Survey:
    facings = {entry.at: entry.facing for entry in entries if entry.facing}
    return _Surveyor(Joining(rows, facings, legend), entries, legend).survey()


class _Surveyor:
    def __init__(self, joining: Joining, entries: Sequence[CellEntry], legend: Legend) -> None:
        self.map, self.legend = joining, legend
        self.problems = joining.problems
        self.entries: dict[int, tuple[int, CellEntry]] = {}  # by spot, with its number in the file
        self._enter(entries)
        self.stand_ins: list[Placement] = []
        self.choices: list[Fitted] = []
        self.choice = np.full(len(joining.kind), NOTHING)  # for each spot

    def survey(self) -> Survey:
        self._choose_usual_pieces()
        self._choose_named_pieces()
        placements = self._placements()
        size = self.map.columns, self.map.rows
        return Survey(*size, placements, tuple(self.stand_ins), tuple(self.problems))

    def _enter(self, entries: Sequence[CellEntry]) -> None:
        named: dict[str, Cell] = {}
        for number, entry in enumerate(entries):
            if fault := self._fault_of(entry, named):
                key, message = fault
                self.problems.append(error_at(entry.at, message, ("pieces", number, key)))
            else:
                self.entries[self.map.spot_of(entry.at)] = number, entry

    def _fault_of(self, entry: CellEntry, named: dict[str, Cell]) -> tuple[str, str] | None:
        how_to_count = "`at` is [column, row], from 0 at the top left."
        cell, spot = entry.at, self.map.spot_of(entry.at)
        if cell[0] >= self.map.columns or cell[1] >= self.map.rows:
            last = [self.map.columns - 1, self.map.rows - 1]
            return "at", f"this is off the map, which ends at {last}. {how_to_count}"
        if spot in self.entries:
            return "at", "it is listed twice. Merge the two entries."
        if not self.map.is_drawn[spot] and entry.prefab is None:
            return "at", f"this is open ground. {how_to_count}"
        if entry.prefab is not None and entry.prefab not in self.legend.pieces:
            return "prefab", self.legend.library.not_found(PIECES, entry.prefab, self.legend.pieces)
        if entry.name is not None and named.setdefault(entry.name, cell) != cell:
            other = list(named[entry.name])
            return "name", f"{other} is also named {quoted(entry.name)}. Rename one."
        return None

    def _fail_entry(self, spot: int, key: str, message: str) -> None:
        number, entry = self.entries[spot]
        self.problems.append(error_at(entry.at, message, ("pieces", number, key)))

    def _keep(self, spots: Numbers | int, fitted: Fitted) -> None:
        self.choice[spots] = len(self.choices)
        self.choices.append(fitted)

    def _choose_usual_pieces(self) -> None:
        """Once for all the cells that have the same character and the same joins."""
        grid, is_usual = self.map, self.map.is_drawn.copy()
        is_usual[[spot for spot, (_, entry) in self.entries.items() if entry.prefab]] = False
        spots = np.flatnonzero(is_usual | (grid.offers > 0) & (grid.joined == 0))
        keys = (grid.kind << 12 | grid.joined << 8 | grid.only_in << 4 | grid.only_out)[spots]
        _, first, group = np.unique(keys, return_index=True, return_inverse=True)
        for number in np.argsort(first):
            alike = spots[group == number]
            try:
                self._keep(alike, self._usual_piece(alike[0]))
            except InputError as error:
                for spot in alike.tolist():
                    self.problems.append(error_at(grid.cell_at(spot), str(error)))
                    self._stand_in(spot)

    def _usual_piece(self, spot: int) -> Fitted:
        symbol, joins = self.map.symbol_at(spot), self.map.joins_at(spot)
        if self.map.offers[spot] and not joins.arms:
            raise InputError(
                f"this {symbol!r} joins no other road. Two cells join when both offer an arm: "
                "`-` east and west, `|` north and south, `+` all round."
            )
        if (fitted := self.legend.piece_for(symbol, joins)) is None:
            raise InputError(
                f"no piece stands for {symbol!r} joined on {in_words(joins.arms)}. "
                "Draw another character, or add such a piece."
            )
        return fitted

    def _stand_in(self, spot: int) -> None:
        symbol = self.map.symbol_at(spot)
        piece, turns = typical_piece(self.legend, symbol), STRAIGHTS.get(symbol) == NORTH_SOUTH
        self.stand_ins.append(Placement(piece, *self.map.cell_at(spot), int(turns), "", None))

    def _choose_named_pieces(self) -> None:
        for spot, (_, entry) in self.entries.items():
            if entry.prefab is None:
                continue
            piece, joins = self.legend.pieces[entry.prefab], self.map.joins_at(spot)
            if fitted := fit(piece, joins):
                self._keep(spot, fitted)
            else:
                self._fail_entry(spot, "prefab", _misfit(piece, joins.arms, bool(joins.only_in)))

    def _of_pieces(self, values: list[bool] | list[int]) -> Numbers:
        """For each spot, the value of its choice, or 0."""
        return np.array([*values, 0], np.intp).take(self.choice)

    def _wanted_sides(self) -> Numbers:
        wanted = np.full(len(self.choice), NOTHING)
        for spot, (_, entry) in self.entries.items():
            if entry.facing and not self.map.offers[spot]:
                wanted[spot] = CLOCKWISE.index(entry.facing)
            elif entry.facing and (symbol := self.map.symbol_at(spot)) != EITHER_AXIS:
                message = f"a {symbol!r} turns to fit its neighbours. Remove `facing`."
                self._fail_entry(spot, "facing", message)
        return wanted

    def _sides_of_roads(self, wanted: Numbers) -> Numbers:
        """For each spot, the first side on which a road that it may face runs past."""
        grid = self.map
        frontage = grid.joined * self._of_pieces([each.piece.frontage for each in self.choices])
        plain = frontage * grid.where(*STRAIGHTS)
        found = np.full(len(wanted), NOTHING)
        for side in reversed(SIDES):
            by_default = (wanted == NOTHING) & (grid.beside(plain, side) == AXES[side % 2])
            by_entry = (wanted == side) & (grid.beside(frontage, side) == AXES[side % 2])
            found[(by_default | by_entry) & (grid.joined == 0)] = side
        return found

    def _placements(self) -> tuple[Placement, ...]:
        grid, spots = self.map, np.flatnonzero(self.choice != NOTHING)
        wanted = self._wanted_sides()
        side, wanted = self._sides_of_roads(wanted)[spots], wanted[spots]
        road = spots + np.take(grid.steps, side)
        turns = np.where(
            grid.joined[spots] > 0,
            self._of_pieces([each.quarter_turns for each in self.choices])[spots],
            TURNS_TO_FACE[np.maximum(side, wanted).clip(0)],
        )
        pieces = [each.piece for each in self.choices]
        is_used = self._of_pieces([not each.arms and each.is_visited for each in pieces])[spots] > 0
        faces = np.searchsorted(spots, road).astype(object)
        faces[~is_used | (side == NOTHING)] = None

        # The near lane leaves the road's cell on the right of a house that faces it.
        has_far_lane = (grid.only_in[road] >> (side + 1) % 4 & 1 > 0) & (side != NOTHING)
        has_far_lane &= self._of_pieces([bool(piece.links) for piece in pieces])[spots] > 0
        trims = [*(each.trim for each in self.choices), TO_FAR_LANE]
        chosen = self.choice[spots]

        rows, columns = (spots // grid.width - 1).tolist(), (spots % grid.width - 1).tolist()
        names = [f"{column},{row}" for column, row in zip(columns, rows, strict=True)]
        for spot, (_, entry) in self.entries.items():
            if entry.name and self.choice[spot] != NOTHING:
                names[int(np.searchsorted(spots, spot))] = entry.name
        placements = tuple(
            map(
                Placement,
                [pieces[number] for number in chosen.tolist()],
                columns,
                rows,
                turns.tolist(),
                names,
                faces.tolist(),
                [trims[number] for number in np.where(has_far_lane, -1, chosen).tolist()],
            )
        )
        for number in np.flatnonzero(is_used & (side == NOTHING)).tolist():
            self.problems.append(_only_scenery(placements[number], wanted[number]))
        return placements


def _misfit(piece: Piece, arms: Arms, is_one_way: bool) -> str:
    if piece.one_way and not is_one_way:
        return f"{piece.name!r} is one-way, and this street is not. Draw an arrow in the street."
    way = ", in the direction of its traffic" if piece.one_way else ""
    return (
        f"{piece.name!r} has arms on {in_words(piece.arms)}, and no turn of it fits a "
        f"cell joined on {in_words(arms)}{way}. Change the map or the prefab."
    )


def _only_scenery(placement: Placement, wanted_side: int) -> Problem:
    cell = placement.column, placement.row
    cause = (
        "has no plain straight road running past it"
        if wanted_side == NOTHING
        else f"faces {CLOCKWISE[wanted_side]}, where no plain straight road runs past it"
    )
    text = f"the {placement.piece.name} at {list(cell)} {cause}, so it is only scenery."
    return Problem(text, (cell,))
