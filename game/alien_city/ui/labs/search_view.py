"""The path search lab in 3D: one terrain four times, with a search spreading over each."""

from collections.abc import Iterable

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui
from numpy.typing import ArrayLike, NDArray

from alien_city.city.lines import Vectors
from alien_city.labs.search.drawing_board import DrawingBoard
from alien_city.labs.search.graph import ALGORITHMS, Found
from alien_city.labs.search.report import GROUND_COLOURS, from_hex, title_of
from alien_city.labs.search.terrain import FIRE, GROUNDS, MOUNTAIN, WALL, Cell
from alien_city.ui.labs.lab import colour_of, corners_of, stage_floor
from alien_city.ui.shell import Shell
from alien_city.ui.theme import GOLD, LARGE_PX, QUIET, SMALL_PX, TEXT, VIOLET, rgb
from alien_city.ui.widgets import write
from alien_city.view.marks import GroundPicture, Lines, path_segments
from alien_city.view.shapes import Shapes
from alien_city.view.sky import Sky

COLOURS = {name: colour_of(from_hex(each.colour)) for name, each in ALGORITHMS.items()}
SIDE_M = 42.0  # of a board, along its longer side
GAP_M, CAPTION_M = 2.0, 4.6  # between boards, and above each
UNSEEN, EXPANDED, LATEST = range(3)
# The colour of each ground in each of those states, one state after the other.
PALETTE = np.concatenate(
    [0.62 * GROUND_COLOURS, 0.08 + 1.2 * GROUND_COLOURS, 0.75 + GROUND_COLOURS / 4]
)
PIXELS = (255 * PALETTE.clip(0, 1)).astype(np.uint8)
LATEST_SHARE = 0.012  # of the cells: so many of the last to be expanded shine
MOST_CELLS_IN_RELIEF = 64**2
# For each ground that stands up: its mesh, and its width and height in cells.
RELIEF = {MOUNTAIN: ("cone", 1.05, 0.9), FIRE: ("cone", 0.5, 0.9), WALL: ("box", 1.0, 1.0)}
PATH_OUTLINE = (0.03, 0.02, 0.1)


def results_table(first: str, second: str, rows: Iterable[tuple[str, ImVec4, str, str]]) -> None:
    """A row for each search: its title in its colour, and two figures."""
    left, width = imgui.get_cursor_pos_x(), imgui.get_content_region_avail().x
    for title, colour, *figures in [("", QUIET, first, second), *rows]:
        size = 0 if title else SMALL_PX
        write(title, colour, size)
        for figure, ends_at in zip(figures, (0.68, 1.0), strict=True):
            imgui.push_font(None, size)
            imgui.same_line(left + ends_at * width - imgui.calc_text_size(figure).x)
            imgui.pop_font()
            write(figure, TEXT if title else QUIET, size)


class SearchView:
    def __init__(self, sky: Sky, board: DrawingBoard) -> None:
        self._board = board
        rows, columns = board.kinds.shape
        self._cell_m = SIDE_M / max(rows, columns)
        self._width, self._depth = columns * self._cell_m, rows * self._cell_m
        across, down = self._width + GAP_M, -1j * (self._depth + CAPTION_M)
        # Each board's north-west corner.
        self._corners: Vectors = np.array([0, across, down, across + down])
        self.bounds = (-GAP_M, 2 * down.imag + CAPTION_M - GAP_M, 2 * across, CAPTION_M)
        stage_floor(sky, self.bounds)
        self._pictures = [GroundPicture(sky) for _ in ALGORITHMS]
        self._relief = {kind: Shapes(sky, mesh) for kind, (mesh, _, _) in RELIEF.items()}
        self._paths, self._brush = Lines(sky, on_top=True), Lines(sky, on_top=True)
        self._starts, self._goals = Shapes(sky, "ball"), Shapes(sky, "ball")
        self._shown: tuple[int, int] | None = None

    def cell_at(self, point: complex) -> Cell | None:
        """On whichever board the point is."""
        for offset in (point - self._corners).tolist():
            if 0 <= offset.real < self._width and 0 <= -offset.imag < self._depth:
                return int(offset.real / self._cell_m), int(-offset.imag / self._cell_m)
        return None

    def centres_of(self, cell: Cell) -> Vectors:
        """On each of the boards."""
        column, row = cell
        return self._corners + self._offsets(row * self._board.kinds.shape[1] + column)

    def _offsets(self, nodes: ArrayLike) -> Vectors:
        rows, columns = np.divmod(np.asarray(nodes), self._board.kinds.shape[1])
        offsets: Vectors = self._cell_m * (columns + 0.5 - 1j * (rows + 0.5))
        return offsets

    def show(self, ticks: int, under_pointer: Cell | None, brush_cells: int) -> None:
        self._brush.visible = under_pointer is not None
        if under_pointer is not None:
            west, north = -0.5 - brush_cells // 2, 0.5 + brush_cells // 2
            square = corners_of((west, north - brush_cells, west + brush_cells, north))
            squares = self.centres_of(under_pointer)[:, None] + self._cell_m * np.array(square)
            self._brush.show(*path_segments(squares, closed=True), width_px=1.5)
        if self._shown == (self._board.version, ticks):
            return
        self._shown, kinds = (self._board.version, ticks), self._board.kinds
        shades = [self._shades(found, ticks) for found in self._board.found.values()]
        for picture, corner, shade in zip(self._pictures, self._corners, shades, strict=True):
            bounds = corner.real, corner.imag - self._depth, corner.real + self._width, corner.imag
            picture.show(PIXELS[shade.reshape(kinds.shape)], bounds, z=0.04)
        if kinds.size <= MOST_CELLS_IN_RELIEF:
            self._show_relief(np.array(shades))
        self._show_paths(ticks)
        for shapes, cell, colour in zip(
            (self._starts, self._goals), self._board.ends.values(), (TEXT, GOLD), strict=True
        ):
            size = max(1.9, 0.7 * self._cell_m)
            shapes.show(self.centres_of(cell), size=size, colour=rgb(colour), glow=0.9)

    def _shades(self, found: Found, ticks: int) -> NDArray[np.uint8]:
        """For each cell, its row of the palette."""
        states = np.full(self._board.kinds.size, UNSEEN, np.uint8)
        states[found.expanded[:ticks]] = EXPANDED
        if ticks < len(found.expanded):
            latest = 1 + int(LATEST_SHARE * len(states))
            states[found.expanded[:ticks][-latest:]] = LATEST
        return states * np.uint8(len(GROUNDS)) + self._board.kinds.ravel()

    def _show_relief(self, shades: NDArray[np.uint8]) -> None:
        for kind, (_, width, height) in RELIEF.items():
            nodes = np.flatnonzero(self._board.kinds == kind)
            tints = (1.3 * PALETTE[shades[:, nodes].ravel()]).clip(0, 1)
            self._relief[kind].show(
                (self._corners[:, None] + self._offsets(nodes)).ravel(),
                size=self._cell_m * np.array([(width, width, height)]),
                colour=rgb(VIOLET) if kind == WALL else tints,
                glow=0.9 if kind == FIRE else 0.1,
            )

    def _show_paths(self, ticks: int) -> None:
        starts, ends, colours = [], [], []
        for corner, (name, found) in zip(self._corners, self._board.found.items(), strict=True):
            line = corner + self._offsets(found.path if ticks >= len(found.expanded) else [])
            starts += line[:-1].tolist()
            ends += line[1:].tolist()
            colours += [rgb(COLOURS[name])] * len(line[1:])
        tints = np.reshape([PATH_OUTLINE] * len(starts) + colours, (-1, 3))
        self._paths.show(2 * starts, 2 * ends, tints, width_px=np.repeat([7, 4], len(starts)))

    def label(self, shell: Shell) -> None:
        """Write each search's name above its board."""
        pen = imgui.get_background_draw_list()
        for corner, name in zip(self._corners, ALGORITHMS, strict=True):
            if foot := shell.to_screen(corner.real, corner.imag):
                place, colour = (
                    foot - ImVec2(-LARGE_PX, LARGE_PX + 2),
                    imgui.get_color_u32(COLOURS[name]),
                )
                pen.add_text(
                    imgui.get_font(), LARGE_PX, place, colour, title_of(name, self._board.w)
                )
