"""A level once it has been read: which piece stands where, and the files that it draws on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from alien_city.level.library import Library
from alien_city.level.one_way import UNTRIMMED, Trim, trimmed
from alien_city.level.plans import Plan, Timing
from alien_city.level.prefabs import PIECE_SIZE_M, CarPrefab, PedestrianPrefab, Piece
from alien_city.settings import Settings


class Placement(NamedTuple):
    piece: Piece
    column: int
    row: int
    quarter_turns: int  # anticlockwise, 0 to 3
    name: str  # the level's own name for the cell, or else "column,row"
    faces: int | None  # a house or park on a road: that road's index among the placements
    trim: Trim = UNTRIMMED

    @property
    def driven(self) -> Piece:
        """The piece, with its lanes and links as one-way streets leave them here."""
        return trimmed(self.piece, self.trim)

    @property
    def centre(self) -> tuple[float, float]:
        return PIECE_SIZE_M * self.column, -PIECE_SIZE_M * self.row


class ScheduledEvent(NamedTuple):
    time: float  # s
    do: str  # a command
    arguments: dict[str, Any]
    where: str  # its file and line, for messages


@dataclass(frozen=True)
class Level:
    name: str
    source: str  # how messages name the file
    columns: int
    rows: int
    placements: tuple[Placement, ...]  # in reading order, without open ground
    settings: Settings  # the file's, with the caller's on top
    cars: tuple[CarPrefab, ...]  # those that the settings name, in their order
    pedestrian: PedestrianPrefab
    meshes: Mapping[str, Path]  # by the name that a prefab uses
    trees: Mapping[str, Path]
    weights: Mapping[str, float]  # by a placement's name, where it is not 1
    plans: Mapping[str, Plan]
    timings: Mapping[tuple[int, int], tuple[int, Timing]]  # by cell, with its place in `pieces:`
    events: tuple[ScheduledEvent, ...]
    warnings: tuple[str, ...]
    content: bytes = field(repr=False)  # the level file, as it was loaded
    library: Library = field(repr=False, compare=False)

    @cached_property
    def cell_names(self) -> Mapping[tuple[int, int], str]:
        """By column and row. A recorder asks for them after every step of a large city."""
        return {(each.column, each.row): each.name for each in self.placements}
