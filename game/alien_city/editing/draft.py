"""A level in the making. It may be unfinished, and an edit gives a new draft.

The file counts cells from its top left corner, which moves when the map grows north or west. A
draft's own cells stay where they are, and `origin` is the one that the file calls [0, 0].
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

from pydantic import ValidationError

from alien_city.editing.references import Follow, Place, with_places
from alien_city.editing.region import Region, minus, plus
from alien_city.errors import InputError
from alien_city.level.file_data import Data, as_cell, as_written, with_key
from alien_city.level.legend import OPEN_GROUND, capital
from alien_city.level.level_file import MOST_CELLS_A_SIDE
from alien_city.level.sides import Cell
from alien_city.settings import Settings

GROUND = OPEN_GROUND[0]


class Tile(NamedTuple):
    """All that a level says of one cell."""

    symbol: str = GROUND
    fields: Data = MappingProxyType({})  # its entry under `pieces:`, without `at`

    def with_fields(self, **fields: Any) -> "Tile":
        changed = self.fields
        for key, value in fields.items():
            changed = with_key(changed, key, value)
        return Tile(self.symbol, changed)


EMPTY = Tile()
Tiles = Mapping[Cell, Tile]
NO_MOVES: Mapping[Cell, Cell] = MappingProxyType({})


@dataclass(frozen=True)
class Draft:
    data: Data  # as in the file
    origin: Cell = (0, 0)

    @cached_property
    def rows(self) -> list[str]:
        lines = [line.rstrip() for line in str(self.data.get("map") or "").rstrip().split("\n")]
        first = next((number for number, line in enumerate(lines) if line), None)
        return [GROUND] if first is None else lines[first:]

    @cached_property
    def region(self) -> Region:
        last = max(map(len, self.rows)) - 1, len(self.rows) - 1
        return Region(*self.origin, *plus(self.origin, last))

    @cached_property
    def entries(self) -> dict[Cell, Data]:
        """What `pieces:` says of each cell. Of two entries for one cell, this has the first."""
        entries: dict[Cell, Data] = {}
        for entry in self.data.get("pieces") or ():
            if cell := self._cell_of(entry):
                entries.setdefault(cell, {key: entry[key] for key in entry if key != "at"})
        return entries

    @property
    def settings(self) -> Data:
        return self.data.get("settings") or {}

    @cached_property
    def usable_settings(self) -> Settings:
        """With the default in place of any that is wrong, so that a panel can mend it."""
        written = dict(self.settings)
        while True:
            try:
                return Settings.model_validate(written)
            except ValidationError as error:
                location = error.errors()[0]["loc"]
                written = {
                    name: written[name] for name in written if location and name != location[0]
                }

    def in_file(self, cell: Cell) -> Cell:
        return minus(cell, self.origin)

    def symbol(self, cell: Cell) -> str:
        column, row = self.in_file(cell)
        is_drawn = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row])
        character = self.rows[row][column] if is_drawn else GROUND
        return GROUND if character in OPEN_GROUND else capital(character)

    def tile(self, cell: Cell) -> Tile:
        return Tile(self.symbol(cell), self.entries.get(cell, EMPTY.fields))

    def tiles(self, region: Region) -> dict[Cell, Tile]:
        """Those that are not open ground."""
        cells = region.within(self.region).cells()
        tiles = {cell: tile for cell in cells if (tile := self.tile(cell)) != EMPTY}
        return tiles | {cell: self.tile(cell) for cell in self.entries if region.holds(cell)}

    def with_key(self, key: str, value: Any) -> "Draft":
        return Draft(with_key(self.data, key, value), self.origin)

    def with_settings(self, **settings: Any) -> "Draft":
        """None takes a setting out of the file."""
        changed = self.settings
        for name, value in settings.items():
            changed = with_key(changed, name, value)
        return self if changed == self.settings else self.with_key("settings", changed)

    def with_places(self, follow: Follow) -> "Draft":
        return Draft(with_places(self.data, follow), self.origin)

    def with_tiles(self, tiles: Tiles, moved: Mapping[Cell, Cell] = NO_MOVES) -> "Draft":
        """The map grows or shrinks to fit. References to the cells in `moved` follow them."""
        changes = {cell: tile for cell, tile in tiles.items() if tile != self.tile(cell)}
        if not changes and not moved:
            return self
        entries = list(
            self._entries_after({**changes, **{to: tiles[to] for to in moved.values()}}, moved)
        )
        region, rows = self._picture_after(changes, [cell for cell, _ in entries if cell])

        def follow(place: Place) -> Place:
            if isinstance(place, str):
                return place
            cell = plus(place, self.origin)
            return minus(moved.get(cell, cell), region.corner)

        data = {**self.data, "pieces": [entry for _, entry in entries]}
        if moved or region.corner != self.origin:
            data = with_places(data, follow)
        for number, (cell, entry) in enumerate(entries):
            if cell and ("at" not in entry or moved):
                at = as_written(minus(cell, region.corner))
                data["pieces"][number] = {"at": at, **data["pieces"][number]} | {"at": at}
        if not entries:
            del data["pieces"]
        return Draft({**data, "map": "".join(f"{row}\n" for row in rows)}, region.corner)

    def _cell_of(self, entry: Data) -> Cell | None:
        cell = as_cell(entry.get("at"))
        return cell and plus(cell, self.origin)

    def _entries_after(
        self, changes: Tiles, moved: Mapping[Cell, Cell]
    ) -> Iterator[tuple[Cell | None, Data]]:
        """Each entry and its cell. An entry keeps its place in the list, and so its comments."""
        waiting = {cell: tile.fields for cell, tile in changes.items() if tile.fields}
        arrivals = set(moved.values())
        for entry in self.data.get("pieces") or ():
            cell = self._cell_of(entry)
            if cell is None or (cell not in changes and cell not in moved):
                yield cell, entry
            elif (cell in moved or cell not in arrivals) and (
                to := moved.get(cell, cell)
            ) in waiting:
                yield to, {"at": entry["at"], **waiting.pop(to)}
        yield from waiting.items()

    def _picture_after(self, changes: Tiles, listed: list[Cell]) -> tuple[Region, list[str]]:
        symbols = {
            cell: tile.symbol for cell, tile in changes.items() if tile.symbol != self.symbol(cell)
        }
        canvas = Region.round([*self.region.corners, *changes])
        _check_size(canvas, 2 * MOST_CELLS_A_SIDE)
        west, above = minus(self.origin, canvas.corner)
        width, height = canvas.size
        rows = [""] * above + [GROUND * west + row for row in self.rows]
        rows = [row.ljust(width, GROUND) for row in rows + [""] * (height - len(rows))]
        for cell, symbol in symbols.items():
            column, row = minus(cell, canvas.corner)
            rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]
        listed = [cell for cell in listed if canvas.holds(cell)]
        region = self._fitted(_built_on(rows, canvas.corner, listed))
        _check_size(region, MOST_CELLS_A_SIDE)
        left, top = minus(region.corner, canvas.corner)
        rows = [row[left : left + region.size[0]] for row in rows[top : top + region.size[1]]]
        # YAML would take a space at the very start for indentation, and drop one at the very end.
        for edge in (0, -1):
            rows[edge] = rows[edge].translate(dict.fromkeys(map(ord, OPEN_GROUND), GROUND))
        if region == self.region:  # then a short row that is not touched can stay short
            touched = {row - region.north for _, row in symbols}
            rows = [
                row if number in touched or not old else old
                for number, (row, old) in enumerate(zip(rows, self.rows, strict=True))
            ]
        return region, rows

    def _fitted(self, built: Region | None) -> Region:
        """The map round what is built, with no more of a margin than it had."""
        listed = [cell for cell in self.entries if self.region.holds(cell)]
        before, old = _built_on(self.rows, self.origin, listed), self.region
        if built is None or before is None:
            return built or Region(*self.origin, *self.origin)
        return Region(
            min(built.west, max(old.west, built.west - (before.west - old.west))),
            min(built.north, max(old.north, built.north - (before.north - old.north))),
            max(built.east, min(old.east, built.east + old.east - before.east)),
            max(built.south, min(old.south, built.south + old.south - before.south)),
        )


def _built_on(rows: list[str], corner: Cell, listed: list[Cell]) -> Region | None:
    ends = [
        plus(corner, (column, number))
        for number, row in enumerate(rows)
        if (drawn := row.rstrip(OPEN_GROUND))
        for column in (len(drawn) - len(drawn.lstrip(OPEN_GROUND)), len(drawn) - 1)
    ]
    return Region.round(ends + listed) if ends or listed else None


def _check_size(region: Region, most: int) -> None:
    if max(region.size) > most:
        raise InputError(
            "That would make the map {} x {} cells, ".format(*region.size)
            + f"over the limit of {MOST_CELLS_A_SIDE} x {MOST_CELLS_A_SIDE}."
        )
