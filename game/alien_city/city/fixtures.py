"""Stands the pieces, signs, posts and lamps where they belong."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from alien_city.city.controls import Controls, Posts
from alien_city.city.layout import QUARTER_TURNS, Layout
from alien_city.city.scenery import Fixture, LampFixture, Scenery
from alien_city.city.shapes import Rows
from alien_city.errors import InputError
from alien_city.kernels.tables import NONE, as_array, as_table, new_table
from alien_city.level.level import Level, Placement
from alien_city.level.library import MESHES, Library
from alien_city.level.plans import signals_of
from alien_city.level.prefabs import PIECE_SIZE_M, STREET, Lamp, Piece, Prop


def build_scenery(level: Level, layout: Layout, controls: Controls) -> Scenery:
    site = _Site(level.placements, level.settings.driving_side)
    for kind, shape in enumerate(layout.shapes):
        stop_lines, kerbs = (
            Posts(*(column[layout.shape[posts.placement] == kind] for column in posts))
            for posts in (controls.stop_lines, controls.kerbs)
        )
        site.fit_out(shape.piece, stop_lines, kerbs)
    return site.scenery(level.meshes.__getitem__, level.columns, level.rows)


def sketch_scenery(
    placements: Sequence[Placement],
    library: Library,
    columns: int,
    rows: int,
    driving_side: str = "right",
) -> Scenery:
    """Each piece as it looks by itself. This is quick, and the pieces need not make a city."""
    site = _Site(placements, driving_side)
    for piece, cells in site.cells_of_each_piece():
        if piece.control.rule != "give_way":
            stop_lines = site.posts(cells, _stop_lines(piece, driving_side == "left"))
            ends = [tuple(complex(*end) for end in crossing.line) for crossing in piece.crossings]
            kerbs = site.posts(cells, ends + [pair[::-1] for pair in ends])
            site.fit_out(piece, stop_lines, kerbs)

    def path_of(name: str) -> Path:
        if (file := library.find(MESHES, name)) is None:
            raise InputError(f"A piece cannot be drawn: {library.not_found(MESHES, name)}")
        return file.path

    return site.scenery(path_of, columns, rows)


def mesh_at(piece: Piece, column: int, row: int) -> str:
    """The one of a piece's meshes that it shows in a cell."""
    return piece.meshes[_variant(column, row) % len(piece.meshes)]


def _variant(column: Any, row: Any) -> Any:
    """Neighbours get different meshes, in no pattern that catches the eye."""
    mixed = (column * 7919 + row * 104_729 + 12_345) % 1_000_003
    return mixed * mixed % 1_000_003 // 7


def _stop_lines(piece: Piece, backwards: bool) -> list[tuple[complex, ...]]:
    """The last two corners of each lane that leads into a link."""
    names = dict.fromkeys(link.target if backwards else link.source for link in piece.links)
    lines = (piece.lanes[name][:: -1 if backwards else 1] for name in names if name != STREET)
    return [tuple(complex(*corner[:2]) for corner in line[-2:]) for line in lines]


class _Site:
    """Scenery that is being put up. It starts with the pieces themselves."""

    def __init__(self, placements: Sequence[Placement], driving_side: str) -> None:
        self._kerb_side = 1 if driving_side == "left" else -1
        self._meshes: defaultdict[str, int] = defaultdict(lambda: len(self._meshes))
        self._pieces = {id(placement.piece): placement.piece for placement in placements}
        self._signals = signals_of(self._pieces.values())
        self._piece = np.array([id(placement.piece) for placement in placements], np.intp)
        column = np.array([placement.column for placement in placements], np.int64)
        row = np.array([placement.row for placement in placements], np.int64)
        self._turns = np.array([placement.quarter_turns for placement in placements], np.intp)
        self._centre = PIECE_SIZE_M * (column - 1j * row)
        mesh = np.zeros(len(placements), np.intp)
        for piece, cells in self.cells_of_each_piece():
            choices = np.array([self._meshes[name] for name in piece.meshes])
            mesh[cells] = choices[_variant(column[cells], row[cells]) % len(choices)]
        pose = {"x": self._centre.real, "y": self._centre.imag, "heading": self._turns * np.pi / 2}
        self._fixtures = [as_array(new_table(Fixture, len(placements), mesh=mesh, **pose))]
        self._lamps = [as_array(new_table(LampFixture, 0))]

    def cells_of_each_piece(self) -> Iterator[tuple[Piece, Rows]]:
        return ((piece, np.flatnonzero(self._piece == key)) for key, piece in self._pieces.items())

    def posts(self, cells: Rows, lines: list[tuple[complex, ...]]) -> Posts:
        """At the end of each line, in each of the cells."""
        start, end = np.array(lines, complex).reshape(-1, 2).T
        turn = QUARTER_TURNS[self._turns[cells], None]
        point = (self._centre[cells, None] + turn * end).ravel()
        direction = (turn * np.exp(1j * np.angle(end - start))).ravel()
        return Posts(cells.repeat(len(end)), point, direction, np.full(len(point), NONE))

    def fit_out(self, piece: Piece, stop_lines: Posts, kerbs: Posts) -> None:
        for fittings, posts, side in (
            (piece.control.approach, stop_lines, self._kerb_side),
            (piece.control.crosswalk, kerbs, 1),
        ):
            for props, stood in ((fittings.props, self._fixtures), (fittings.lamps, self._lamps)):
                stood += [
                    stand(prop, posts, side, self._meshes[prop.mesh], self._signals)
                    for prop in props
                ]

    def scenery(self, path_of: Callable[[str], Path], columns: int, rows: int) -> Scenery:
        half = PIECE_SIZE_M / 2
        return Scenery(
            tuple(path_of(name) for name in self._meshes),
            as_table(np.concatenate(self._fixtures)),
            as_table(np.concatenate(self._lamps)),
            (-half, half - PIECE_SIZE_M * rows, PIECE_SIZE_M * columns - half, half),
        )


def stand(prop: Prop, posts: Posts, side: int, mesh: int, signals: Sequence[str]) -> Rows:
    ahead, aside, up = prop.at
    point = posts.point + posts.direction * complex(ahead, side * aside)
    pose = {"x": point.real, "y": point.imag, "z": up, "heading": np.angle(posts.direction)}
    if not isinstance(prop, Lamp):
        return as_array(new_table(Fixture, len(point), mesh=mesh, **pose))
    if prop.mirrors and side > 0:
        pose["heading"] = np.angle(-posts.direction)
    red, green, blue = prop.colour
    glow = {"red": red, "green": green, "blue": blue, "signal": signals.index(prop.signal)}
    return as_array(
        new_table(
            LampFixture, len(point), mesh=mesh, group=posts.group, size=prop.size, **pose, **glow
        )
    )
