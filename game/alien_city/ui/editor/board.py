"""The editor's 3D scene: the town on its grid, with ghosts, marks and lanes."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from imgui_bundle import ImVec4
from numpy.typing import NDArray

from alien_city.city.fixtures import mesh_at, sketch_scenery
from alien_city.city.scenery import Scenery
from alien_city.city.tables import GO
from alien_city.editing.lanes import LaneLines
from alien_city.editing.region import Region
from alien_city.editing.session import Session
from alien_city.editing.sketch import Sketch
from alien_city.kernels.tables import as_array
from alien_city.level.level import Placement
from alien_city.level.library import MESHES
from alien_city.level.prefabs import PIECE_SIZE_M
from alien_city.level.sides import Cell, centre_of
from alien_city.ui.theme import GOLD, TEAL, rgb
from alien_city.view.marks import Fills, Lines, path_segments
from alien_city.view.shapes import Shapes
from alien_city.view.sky import Sky
from alien_city.view.town import Town

HOUR = 16.0  # by daylight, as one works
CLEARING_CELLS = 8  # flat, bare ground round the map, which grows in steps of this many
GRID_COLOUR = (0.85, 0.85, 1, 0.2)
GHOST_COLOUR = (0.6, 1, 0.95, 0.72)
GHOST_LIFT_M = 0.35  # clear of the piece that it would replace
MARK_OPACITY = 0.22
ARROW_HEAD_M = 2.2

Mark = tuple[Region, ImVec4]


class Marks:
    """Tinted and outlined rectangles of cells."""

    def __init__(self, sky: Sky) -> None:
        self._fills, self._outlines = Fills(sky), Lines(sky, on_top=True)
        self._shown: Sequence[Mark] = []

    def show(self, marks: Sequence[Mark]) -> None:
        if marks == self._shown:
            return
        self._shown = marks
        west, south, east, north = np.reshape([region.bounds for region, _ in marks], (-1, 4)).T
        corners = np.column_stack([west, east, east, west]) + 1j * np.column_stack(
            [south, south, north, north]
        )
        colours = np.reshape([(*rgb(colour), MARK_OPACITY) for _, colour in marks], (-1, 4))
        self._fills.show(corners, colours, z=0.2)
        self._outlines.show(*path_segments(corners, closed=True), colours[:, :3].repeat(4, axis=0))


class Board:
    def __init__(self, sky: Sky, session: Session) -> None:
        self._sky, self._session = sky, session
        sky.hour = HOUR
        self._town: Town | None = None
        self._sketch: Sketch | None = None
        self.clearing = Region(0, 0, 0, 0)
        self._grid, self._lanes = Lines(sky), Lines(sky)
        self._lane_lines: LaneLines | None = None
        self._ghosts: dict[Path, Shapes] = {}
        self.problems, self.cursor = Marks(sky), Marks(sky)

    def show(self, sketch: Sketch) -> None:
        if sketch is self._sketch:
            return
        self._sketch, wanted = sketch, sketch.draft.region.widened(CLEARING_CELLS // 2)
        if wanted.within(self.clearing) != wanted:
            self.clearing = sketch.draft.region.widened(CLEARING_CELLS)
            self._grid.show(*_grid_lines(self.clearing), GRID_COLOUR, z=-0.02, width_px=1)
        scenery = self._scenery(sketch)
        if self._town is None:
            self._town = Town(self._sky, scenery, is_cleared=True)
        else:
            self._town.replace(scenery)
        self._town.light(scenery.lamps["signal"] == GO)

    def _scenery(self, sketch: Sketch) -> Scenery:
        survey, session = sketch.survey, self._session
        placements, size = survey.placements + survey.stand_ins, (survey.columns, survey.rows)
        scenery = sketch_scenery(placements, session.legend.library, *size, session.driving_side)
        shift = centre_of(sketch.draft.origin)
        for table in as_array(scenery.fixtures), as_array(scenery.lamps):
            table["x"] += shift.real
            table["y"] += shift.imag
        return replace(scenery, bounds=self.clearing.bounds)

    def show_ghosts(self, ghosts: Sequence[tuple[Cell, Placement]]) -> None:
        meshes = self._session.legend.library.files(MESHES)
        by_mesh = defaultdict(list)
        for cell, each in ghosts:
            path = meshes[mesh_at(each.piece, each.column, each.row)].path
            by_mesh[path].append((centre_of(cell), each.quarter_turns * math.pi / 2))
        for path in by_mesh.keys() - self._ghosts.keys():
            self._ghosts[path] = Shapes(self._sky, path, ghost=True)
        for path, shapes in self._ghosts.items():
            points, headings = np.array(by_mesh[path], complex).reshape(-1, 2).T
            shapes.show(points, GHOST_LIFT_M, headings.real, colour=GHOST_COLOUR)

    def show_lanes(self, lines: LaneLines | None) -> None:
        self._lanes.visible = lines is not None
        if lines is not None and lines is not self._lane_lines:
            self._lane_lines = lines
            colours = np.where(lines.is_link[:, None], rgb(GOLD), rgb(TEAL))
            heads = ARROW_HEAD_M * lines.has_arrow
            self._lanes.show(lines.starts, lines.ends, colours, 0.3, 1.5, 0.3, heads)


def _grid_lines(region: Region) -> tuple[NDArray[Any], NDArray[Any]]:
    west, south, east, north = region.bounds
    x, y = np.arange(west, east + 1, PIECE_SIZE_M), np.arange(south, north + 1, PIECE_SIZE_M)
    return np.append(x + 1j * south, west + 1j * y), np.append(x + 1j * north, east + 1j * y)
