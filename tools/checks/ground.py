"""What is on the ground anywhere in a level, and where its stop lines are."""

import math
from collections.abc import Hashable
from typing import Annotated, Any

import numpy as np
import shapely
from numpy.typing import NDArray

from alien_city.kernels.bundle import Bundle
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import NONE, Table, as_table, new_row, new_table
from alien_city.level.level import Level, Placement
from alien_city.level.prefabs import PIECE_SIZE_M
from tools.checks.outlines import (
    ANY_DIRECTION,
    DIRECTIONS,
    PIXEL_M,
    PIXELS_A_CELL,
    Picture,
    pictures_of,
)

STOP_LINE_M = 9.5  # from the junction's centre
HALF_ROAD_M = 3.5
LAMP_ALONG_M = 1.0  # a line's lamp stands this near it; a crosswalk's stands farther on
LAMP_ACROSS_M = 6.0
OUTWARDS = {"east": 1 + 0j, "north": 1j, "west": -1 + 0j, "south": -1j}
SIGN = NONE  # in place of a lamp


class Cell:
    first_pixel: int
    first_line: int
    lines: int
    first_kerb: int
    kerbs: int


class StopLine:
    x: float  # m, on the road's centre line
    y: float
    outward_x: float  # from the junction
    outward_y: float
    red_lamp: int  # or SIGN
    green_lamp: int  # or NONE
    arrow_lamp: int  # likewise


class Kerb:
    """The red lamp at one end of a crosswalk."""

    x: float
    y: float
    lamp: int


class LampTimes:
    lit_at: float  # s: when it was last seen lit
    dark_at: float


class Extent:
    columns: int
    rows: int


class Ground(Bundle):
    extent: Extent
    cells: Table[Cell]  # in reading order, then one for all that is off the map
    pixels: Table[Annotated[int, "u2"]]
    lines: Table[StopLine]
    kerbs: Table[Kerb]
    lamps: Table[LampTimes]


@kernel
def cell_at(ground: Ground, x: float, y: float) -> Cell:
    column, row = np.floor(x / PIECE_SIZE_M + 0.5), -np.floor(y / PIECE_SIZE_M + 0.5)
    if 0 <= column < ground.extent.columns and 0 <= row < ground.extent.rows:
        return ground.cells[int(row) * ground.extent.columns + int(column)]
    return ground.cells[len(ground.cells) - 1]


@kernel
def ground_at(ground: Ground, x: float, y: float) -> int:
    """The flags of `outlines` at a point."""
    pixel = _pixel_in_cell(x) * PIXELS_A_CELL + _pixel_in_cell(y)
    return ground.pixels[cell_at(ground, x, y).first_pixel + pixel]


@kernel
def _pixel_in_cell(metres: float) -> int:
    return math.floor((metres + PIECE_SIZE_M / 2) / PIXEL_M) % PIXELS_A_CELL


def survey(level: Level, lamps: Any, now: float) -> Ground:
    cells = new_table(Cell, level.columns * level.rows + 1)
    pixels = _paint(level, cells)
    lines = _stop_lines(level, lamps, cells)
    return Ground(
        extent=new_row(Extent, columns=level.columns, rows=level.rows),
        cells=cells,
        pixels=as_table(pixels),
        lines=lines,
        kerbs=_kerbs(level, lamps, cells, lines),
        lamps=new_table(LampTimes, len(lamps), lit_at=now, dark_at=now),
    )


def _cell_of(level: Level, placement: Placement) -> int:
    return placement.row * level.columns + placement.column


def _kind_of(placement: Placement) -> Hashable:
    return placement.piece.name, placement.trim


def _is_entered_by(arm: str, junction: Placement, backwards: bool) -> bool:
    piece = junction.driven
    ends = (
        piece.lanes[link.target][-1] if backwards else piece.lanes[link.source][0]
        for link in piece.links
    )
    return any((complex(*end) / OUTWARDS[arm]).real > STOP_LINE_M for end in ends)


def _paint(level: Level, cells: Table[Cell]) -> NDArray[np.uint16]:
    """One picture for each different cell. The first is open ground."""
    examples = {_kind_of(placement): placement for placement in level.placements}
    pictures = {kind: pictures_of(example.driven) for kind, example in examples.items()}
    layers: dict[int, list[tuple[Hashable, int, int]]] = {}
    for placement in level.placements:
        if not placement.piece.arms and placement.faces is None:
            continue  # only scenery
        faced = () if placement.faces is None else (level.placements[placement.faces],)
        for half, under in enumerate((placement, *faced)):
            layer = (_kind_of(placement), half, placement.quarter_turns)
            layers.setdefault(_cell_of(level, under), []).append(layer)
    tiles: dict[tuple[tuple[Hashable, int, int], ...], int] = {(): 0}
    for cell, stack in layers.items():
        cells[cell].first_pixel = tiles.setdefault(tuple(stack), len(tiles)) * PIXELS_A_CELL**2
    pixels = np.zeros((len(tiles), PIXELS_A_CELL, PIXELS_A_CELL), np.uint16)
    backwards = level.settings.driving_side == "left"
    for tile, index in tiles.items():
        for kind, half, quarter_turns in tile:
            pixels[index] |= _turned(pictures[kind][half], quarter_turns, backwards)
    return pixels.ravel()


def _turned(picture: Picture, quarter_turns: int, backwards: bool) -> Picture:
    shift = (quarter_turns + 2 * backwards) % 4 * DIRECTIONS // 4
    directions = picture & ANY_DIRECTION
    turned = (directions << shift | directions >> (DIRECTIONS - shift)) & ANY_DIRECTION
    return np.rot90(picture - directions + turned, quarter_turns)


def _red_among(lamps: Any) -> NDArray[np.intp]:
    return np.flatnonzero((lamps["red"] > 0.8) & (lamps["green"] < 0.3) & (lamps["blue"] < 0.3))


def _kerbs(level: Level, lamps: Any, cells: Table[Cell], lines: Table[StopLine]) -> Table[Kerb]:
    """Every red lamp that is no stop line's."""
    rows = np.setdiff1d(_red_among(lamps), lines["red_lamp"])
    column, row = (np.round(lamps[axis][rows] / PIECE_SIZE_M).astype(int) for axis in "xy")
    cell = -row * level.columns + column
    cells["kerbs"][:] = np.bincount(cell, minlength=len(cells))
    cells["first_kerb"][:] = np.cumsum(cells["kerbs"]) - cells["kerbs"]
    rows = rows[np.argsort(cell)]
    return new_table(Kerb, len(rows), x=lamps["x"][rows], y=lamps["y"][rows], lamp=rows)


def _stop_lines(level: Level, lamps: Any, cells: Table[Cell]) -> Table[StopLine]:
    """Of the green lamps at a line, the second is its arrow."""
    red, green = _red_among(lamps), np.flatnonzero((lamps["green"] > 0.8) & (lamps["red"] < 0.3))
    red_lamps, green_lamps = (
        shapely.STRtree(shapely.points(lamps["x"][rows], lamps["y"][rows])) for rows in (red, green)
    )
    junctions = {
        complex(*placement.centre): placement
        for placement in level.placements
        if len(placement.piece.arms) > 2
    }
    lines = []
    for centre, junction in junctions.items():
        cell, rule = cells[_cell_of(level, junction)], junction.piece.control.rule
        cell.first_line = len(lines)
        for arm in junction.piece.arms:
            outward = OUTWARDS[arm] * 1j**junction.quarter_turns
            is_entered = _is_entered_by(arm, junction, level.settings.driving_side == "left")
            if not is_entered or centre + outward * PIECE_SIZE_M in junctions:
                continue
            middle = centre + outward * STOP_LINE_M
            reach = outward * complex(LAMP_ALONG_M, LAMP_ACROSS_M)
            low, high = middle - reach, middle + reach
            area = shapely.box(low.real, low.imag, high.real, high.imag)
            near = red[red_lamps.query(area)]
            if rule == "lights" and not len(near):
                raise LookupError(f"the lights at {junction.name} have no red lamp at {middle}")
            if len(near) or rule == "stop":
                lamp = near[0] if len(near) else SIGN
                greens = [*sorted(green[green_lamps.query(area)]), NONE, NONE][:2]
                lines.append((middle.real, middle.imag, outward.real, outward.imag, lamp, *greens))
        cell.lines = len(lines) - cell.first_line
    table = new_table(StopLine, len(lines))
    for row, line in enumerate(lines):
        table[row] = line
    return table
