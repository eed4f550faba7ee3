"""Levels made to order."""

import math
from random import Random

from alien_city.errors import InputError
from alien_city.level.level_file import MOST_CELLS_A_SIDE
from alien_city.level.town.land import make_land
from alien_city.level.town.plots import draw_plots
from alien_city.level.town.signs import draw_roads
from alien_city.level.town.streets import Streets

CELLS_BETWEEN_JUNCTIONS = 3
FEWEST_JUNCTIONS = 2
MOST_JUNCTIONS = (MOST_CELLS_A_SIDE - 1) // CELLS_BETWEEN_JUNCTIONS + 1
BLOCKS_A_PARK = 5
CARS_A_BLOCK = 5
PEDESTRIANS_A_BLOCK = 10

CELLS_A_HECTARE = 25
FEWEST_HECTARES, MOST_HECTARES = 8, MOST_CELLS_A_SIDE**2 // CELLS_A_HECTARE
ROAD_CELLS_A_CAR = 4
PEDESTRIANS_A_CAR = 3


def grid_level(junctions: int) -> str:
    """The text of a level with `junctions` x `junctions` traffic lights, and houses between."""
    if not FEWEST_JUNCTIONS <= junctions <= MOST_JUNCTIONS:
        raise InputError(
            f"A grid has {FEWEST_JUNCTIONS} to {MOST_JUNCTIONS} junctions a side, not {junctions}."
        )
    cells = range(CELLS_BETWEEN_JUNCTIONS * (junctions - 1) + 1)
    rows = ["".join(_symbol(column, row) for column in cells) for row in cells]
    if junctions == FEWEST_JUNCTIONS:  # four corners alone would be a ring with no junction
        rows = [f"-{row}-" if "L" in row else f".{row}." for row in rows]
    blocks = (junctions - 1) ** 2
    name = f"Grid {junctions} x {junctions}"
    return _level_text(name, rows, CARS_A_BLOCK * blocks, PEDESTRIANS_A_BLOCK * blocks)


def town_level(hectares: float, seed: int) -> str:
    """The text of a level with an irregular town, on a square map of about this area."""
    if not FEWEST_HECTARES <= hectares <= MOST_HECTARES:
        raise InputError(
            f"A town has {FEWEST_HECTARES} to {MOST_HECTARES:,} hectares, not {hectares:g}."
        )
    size, dice = round(math.sqrt(hectares * CELLS_A_HECTARE)), Random(seed)
    while True:
        streets = Streets(make_land(size, dice), dice)
        drawing = draw_plots(streets, draw_roads(streets, dice), dice)
        has_a_block = sum(map(len, streets.arms.values())) >= 2 * len(streets.arms)
        if has_a_block and sum(symbol in "HB" for symbol in drawing.values()) >= size:
            break
    rows = ["".join(drawing[complex(column, row)] for column in range(size)) for row in range(size)]
    cars = len(streets.arms) // ROAD_CELLS_A_CAR
    return _level_text(f"Town {seed}", rows, cars, PEDESTRIANS_A_CAR * cars)


def _level_text(name: str, rows: list[str], cars: int, pedestrians: int) -> str:
    picture = "".join(f"  {row}\n" for row in rows)
    return (
        f"format: 1\n"
        f"name: {name}\n"
        f"settings:\n"
        f"  number_of_cars: {cars}\n"
        f"  number_of_pedestrians: {pedestrians}\n"
        f"map: |\n{picture}"
    )


def _symbol(column: int, row: int) -> str:
    block_column, across = divmod(column, CELLS_BETWEEN_JUNCTIONS)
    block_row, down = divmod(row, CELLS_BETWEEN_JUNCTIONS)
    if down == 0:
        return "L" if across == 0 else "-"
    if across == 0:
        return "|"
    # A knight's move apart, so that parks do not line up along a street.
    has_park = (block_column + 2 * block_row) % BLOCKS_A_PARK == 1
    return "P" if has_park and across == down == 1 else "H"
