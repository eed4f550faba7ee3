"""What each character of a map stands for. The pieces' own `symbols` decide it."""

from pathlib import PurePath
from typing import NamedTuple

from alien_city.errors import InputError
from alien_city.level.library import MESHES, PIECES, PROPS, Library, ModelFile
from alien_city.level.one_way import Trim, trim_for
from alien_city.level.prefab_files import PrefabReader
from alien_city.level.prefabs import Piece, PropPrefab, Side
from alien_city.level.sides import (
    ALL_ARMS,
    EAST_WEST,
    NO_ARMS,
    NORTH_SOUTH,
    Arms,
    axis_of,
    in_words,
    turned,
)

OPEN_GROUND = ". \N{NO-BREAK SPACE}"
ARROWS: dict[str, Side] = {">": "east", "^": "north", "<": "west", "V": "south"}
STRAIGHTS = {"-": EAST_WEST, "|": NORTH_SOUTH} | {
    arrow: axis_of(side) for arrow, side in ARROWS.items()
}
EITHER_AXIS = "="
TURNING = ("-|", ">^<V")  # each gives the next, when turned anticlockwise
LEFT_SUFFIX = "_left"  # arrow_left.glb, beside arrow.glb, is shown where cars keep left


class Joins(NamedTuple):
    """How a cell meets its neighbours. In and out are as pieces are drawn, for the right."""

    arms: Arms = NO_ARMS
    only_in: Arms = NO_ARMS
    only_out: Arms = NO_ARMS


class Fitted(NamedTuple):
    piece: Piece
    quarter_turns: int
    trim: Trim


class Legend:
    def __init__(self, library: Library, driving_side: str = "right") -> None:
        self.library, self.keeps_left = library, driving_side == "left"
        self.pieces: dict[str, Piece] = {}
        self._files: dict[str, ModelFile] = {}
        self._claims: dict[str, tuple[bool, bool]] = {}
        roads = PrefabReader(library, PIECES, Piece)
        for file in library.files(PIECES).values():
            self._add(roads.read(file), file, roads.writes_itself(file, "symbols"))
        props = PrefabReader(library, PROPS, PropPrefab)
        for file in library.files(PROPS).values():
            self._add(props.read(file).as_piece(), file, props.writes_itself(file, "symbols"))
        self.by_symbol: dict[str, list[Piece]] = {}
        for piece in self.pieces.values():
            for symbol in dict.fromkeys(map(capital, piece.symbols)):
                self.by_symbol.setdefault(symbol, []).append(piece)
        self._chosen: dict[tuple[str, Joins], Fitted | None] = {}

    def _add(self, piece: Piece, file: ModelFile, writes_symbols: bool) -> None:
        rival = self._files.get(piece.name)
        if rival and rival.is_own == file.is_own:
            raise InputError(f"{rival.path} and {file.path} have the same name. Rename one.")
        if rival and rival.is_own:
            return
        if self.keeps_left:
            piece = piece.model_copy(update={"meshes": tuple(map(self._left_twin, piece.meshes))})
        self.pieces[piece.name], self._files[piece.name] = piece, file
        # A variant that only inherits its symbols must not take over every cell of its base.
        is_new = piece.name not in self.library.built_in[file.shelf]
        self._claims[piece.name] = writes_symbols or not is_new, is_new

    def _left_twin(self, mesh: str) -> str:
        path = PurePath(mesh)
        twin = path.with_stem(path.stem + LEFT_SUFFIX).name
        layer = self.library.own if mesh in self.library.own[MESHES] else self.library.built_in
        return twin if twin in layer[MESHES] else mesh

    def strongest(self, pieces: list[Piece]) -> list[Piece]:
        """Those with the best claim to a character that they share."""
        best = max((self._claims[piece.name] for piece in pieces), default=None)
        return [piece for piece in pieces if self._claims[piece.name] == best]

    def offered_arms(self, symbol: str) -> Arms:
        is_road = any(piece.arms for piece in self.strongest(self.by_symbol.get(symbol, [])))
        return STRAIGHTS.get(symbol, ALL_ARMS) if is_road else NO_ARMS

    def piece_for(self, symbol: str, joins: Joins) -> Fitted | None:
        if (symbol, joins) not in self._chosen:
            self._chosen[symbol, joins] = self._choose(symbol, joins)
        return self._chosen[symbol, joins]

    def _choose(self, symbol: str, joins: Joins) -> Fitted | None:
        fitting = [piece for piece in self.by_symbol[symbol] if fit(piece, joins)]
        # Where no one-way piece fits, a two-way one loses a lane.
        best = self.strongest([piece for piece in fitting if piece.one_way] or fitting)
        if len(best) > 1:
            first, second = (self._files[piece.name].path for piece in best[:2])
            raise InputError(
                f"{first} and {second} both stand for {symbol!r} joined on "
                f"{in_words(joins.arms)}. Change the `symbols` of one."
            )
        return fit(best[0], joins) if best else None


def fit(piece: Piece, joins: Joins) -> Fitted | None:
    """The piece, by the fewest anticlockwise quarter turns that lay its arms on a cell's."""
    for turns in range(4):
        only_in, only_out = turned(joins.only_in, -turns), turned(joins.only_out, -turns)
        runs_right_way = not piece.one_way or only_in == {piece.arms[0]}
        if runs_right_way and turned(piece.arms, turns) == joins.arms:
            return Fitted(piece, turns, trim_for(piece, only_in, only_out))
    return None


def capital(character: str) -> str:
    upper = character.upper()
    return upper if len(upper) == 1 else character


def turned_symbol(character: str, quarter_turns: int) -> str:
    """The character that draws the same piece, turned anticlockwise."""
    for cycle in TURNING:
        if (place := cycle.find(capital(character))) >= 0:
            return cycle[(place + quarter_turns) % len(cycle)].lower()
    return character
