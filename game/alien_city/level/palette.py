"""All that can be put on a map, for an editor to offer."""

from typing import Literal, NamedTuple

from alien_city.level.legend import TURNING, Legend
from alien_city.level.prefabs import Piece

Group = Literal["road", "building", "prop"]
GROUPS: tuple[Group, ...] = ("road", "building", "prop")
TURNED_COPIES = "".join(cycle[1:] for cycle in TURNING)


class Brush(NamedTuple):
    label: str
    group: Group
    symbol: str | None  # None: only `prefab:` places it
    piece: Piece


def palette(legend: Legend) -> list[Brush]:
    """A brush for each character, and for each piece that no character gives."""
    brushes, drawn = [], set()
    for symbol, pieces in legend.by_symbol.items():
        for shape in {_shape(piece) for piece in pieces}:
            alike = [piece for piece in pieces if _shape(piece) == shape]
            drawn |= {piece.name for piece in legend.strongest(alike)}
        if symbol not in TURNED_COPIES:
            brushes.append(_brush(symbol, typical_piece(legend, symbol)))
    brushes += [_brush(None, piece) for name, piece in legend.pieces.items() if name not in drawn]
    return sorted(brushes, key=_order)


def typical_piece(legend: Legend, symbol: str) -> Piece:
    """The one that shows best what a character is for."""
    return max(
        legend.strongest(legend.by_symbol[symbol]),
        key=lambda piece: (len(piece.arms), not piece.one_way),
    )


def _shape(piece: Piece) -> tuple[int, bool, bool]:
    """Pieces that differ in this never compete for a cell."""
    is_straight = set(piece.arms) in ({"east", "west"}, {"north", "south"})
    return len(piece.arms), is_straight, piece.one_way


def _brush(symbol: str | None, piece: Piece) -> Brush:
    group: Group = "road" if piece.arms else "building" if piece.is_visited else "prop"
    return Brush(piece.name.replace("_", " ").capitalize(), group, symbol, piece)


def _order(brush: Brush) -> tuple[int, bool, int, int, str]:
    piece = brush.piece
    simplicity = len(piece.arms), len(piece.crossings) + piece.one_way if piece.arms else 0
    return GROUPS.index(brush.group), brush.symbol is None, *simplicity, brush.label
