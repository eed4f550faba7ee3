"""Random valid levels, as awkward as a user might draw them. A seed always gives the same one.

uv run tools/random_levels.py 17 > level.yaml
"""

import argparse
import textwrap
from itertools import accumulate, pairwise, product
from random import Random

import yaml

from alien_city.level.generate import CELLS_BETWEEN_JUNCTIONS, grid_level
from alien_city.level.legend import Legend
from alien_city.level.library import Library
from alien_city.level.survey import survey_map

Cell = tuple[int, int]  # column, row
Drawing = dict[Cell, str]

EAST, SOUTH = (1, 0), (0, 1)
JUNCTIONS = "+SL"
STRAIGHT = {EAST: "-", SOUTH: "|"}
ARROWS = {"-": "<>", "|": "^v"}
PLAIN = {"O": "+"} | {arrow: mark for mark, arrows in ARROWS.items() for arrow in arrows}
LEGEND = Legend(Library.of(None))
MARGIN = 2  # cells round the outer streets, for dead ends and houses
FEWEST_HOUSES = 2
CARS_A_ROAD_CELL = 40 / 26  # one for each 26 m of lane
SHARE_OF_STREETS_THINNED = 0.25


def random_level(seed: int) -> str:
    """The text of a level file, with its settings."""
    dice = Random(seed)
    drawing = _town(dice)
    if dice.random() < 0.15:
        offset = max(column for column, _ in drawing) + 2
        drawing |= {(column + offset, row): mark for (column, row), mark in _town(dice).items()}
    roads = sum(mark not in "HP" for mark in drawing.values())
    settings = _random_settings(dice, roads)
    if seed % 5 in (0, 3):
        _add_roundabouts_and_arrows(dice, drawing)
    return _level_text(f"Random {seed}", drawing, settings)


def thinned_grid(junctions: int, seed: int) -> str:
    """A grid with a quarter of its streets gone and every kind of junction, still in one piece."""
    dice = Random(seed)
    rows = yaml.safe_load(grid_level(junctions))["map"].splitlines()
    drawing = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    corners = [cell for cell, mark in drawing.items() if mark == "L"]
    streets = [
        [_beside(corner, axis, steps) for steps in range(CELLS_BETWEEN_JUNCTIONS + 1)]
        for corner, axis in product(corners, STRAIGHT)
        if _beside(corner, axis) in drawing
    ]
    dice.shuffle(streets)
    spare = _beyond_a_spanning_tree(streets)
    for street in spare[: round(SHARE_OF_STREETS_THINNED * len(streets))]:
        drawing |= dict.fromkeys(street[1:-1], ".")
    drawing |= {corner: dice.choice(JUNCTIONS) for corner in corners}
    return _level_text(f"Thinned grid {seed}", drawing, {})


def _beyond_a_spanning_tree(streets: list[list[Cell]]) -> list[list[Cell]]:
    district: dict[Cell, set[Cell]] = {}
    spare = []
    for street in streets:
        one, other = (district.get(end, {end}) for end in (street[0], street[-1]))
        if one is other:
            spare.append(street)
        else:
            district |= dict.fromkeys(one | other, one | other)
    return spare


def _town(dice: Random) -> Drawing:
    while True:
        drawing = _ring(dice) if dice.random() < 0.08 else _lattice(dice)
        _add_crosswalks(dice, drawing)
        _add_houses(dice, drawing)
        if list(drawing.values()).count("H") >= FEWEST_HOUSES:
            return drawing


def _ring(dice: Random) -> Drawing:
    columns, rows = ([MARGIN, MARGIN + dice.randint(1, 5)] for _ in range(2))
    return _streets(dice, columns, rows, share_built=1)


def _lattice(dice: Random) -> Drawing:
    """Streets one cell apart put junctions side by side, and in blocks."""
    gaps = dice.choice([(1, 1, 2, 3), (1, 2, 3, 4), (2,), (2, 3, 3, 5)])
    columns, rows = (
        list(accumulate(dice.choices(gaps, k=dice.randint(0, 4)), initial=MARGIN)) for _ in range(2)
    )
    drawing = _streets(dice, columns, rows, share_built=dice.choice([0.6, 0.85, 1]))
    share_of_dead_ends = dice.choice([0.1, 0.3, 0.8])
    for corner, axis, way in product(product(columns, rows), STRAIGHT, (-1, 1)):
        if dice.random() < share_of_dead_ends:
            for steps in range(1, dice.randint(1, MARGIN) + 1):
                drawing.setdefault(_beside(corner, axis, way * steps), STRAIGHT[axis])
    return {
        cell: mark
        for cell, mark in drawing.items()
        if any(_joins(drawing, cell, axis, way) for axis in STRAIGHT for way in (-1, 1))
    }


def _streets(dice: Random, columns: list[int], rows: list[int], share_built: float) -> Drawing:
    kinds = dice.choice([*JUNCTIONS, JUNCTIONS, JUNCTIONS])
    drawing = {corner: dice.choice(kinds) for corner in product(columns, rows)}
    for row, (west, east) in product(rows, pairwise(columns)):
        if dice.random() < share_built:
            drawing |= {(column, row): "-" for column in range(west + 1, east)}
    for column, (north, south) in product(columns, pairwise(rows)):
        if dice.random() < share_built:
            drawing |= {(column, row): "|" for row in range(north + 1, south)}
    return drawing


def _add_crosswalks(dice: Random, drawing: Drawing) -> None:
    share = dice.choice([0, 0.15, 0.5])
    for cell, (axis, across) in product(list(drawing), ((EAST, SOUTH), (SOUTH, EAST))):
        # Two side by side would offer each other an arm.
        is_alone = all(drawing.get(_beside(cell, across, way)) != "=" for way in (-1, 1))
        if _is_through_road(drawing, cell, axis) and is_alone and dice.random() < share:
            drawing[cell] = "="


def _add_houses(dice: Random, drawing: Drawing) -> None:
    share = dice.choice([0.2, 0.5, 1])
    for cell, (axis, across) in product(list(drawing), ((EAST, SOUTH), (SOUTH, EAST))):
        for way in (-1, 1):
            if _is_through_road(drawing, cell, axis) and dice.random() < share:
                drawing.setdefault(_beside(cell, across, way), dice.choice("HHHHP"))


def _add_roundabouts_and_arrows(dice: Random, drawing: Drawing) -> None:
    """Most of the arrows are on streets that lie on a loop. The others trap cars."""
    share = dice.choice([0, 0.3, 0.3, 1])
    for cell, mark in drawing.items():
        if mark in JUNCTIONS and dice.random() < share:
            drawing[cell] = "O"
    straights = [cell for cell, mark in drawing.items() if mark in ARROWS]
    for cell in dice.sample(straights, min(len(straights), dice.choice([1, 2, 4, 8]))):
        plain = drawing[cell]
        if _is_on_a_loop(drawing, cell) or dice.random() < 0.1:
            drawing[cell] = dice.choice(ARROWS[plain])
            if any(each.is_error for each in survey_map(_rows(drawing), (), LEGEND).problems):
                drawing[cell] = plain


def _is_on_a_loop(drawing: Drawing, cell: Cell) -> bool:
    """Whether other roads join the cell's two ends."""
    axis = EAST if drawing[cell] == STRAIGHT[EAST] else SOUTH
    plain = {at: PLAIN.get(mark, mark) for at, mark in drawing.items() if at != cell}
    found = [end for end in [_beside(cell, axis)] if end in plain]
    for here in found:
        for along, way in product(STRAIGHT, (-1, 1)):
            if _joins(plain, here, along, way) and _beside(here, along, way) not in found:
                found.append(_beside(here, along, way))
    return _beside(cell, axis, -1) in found


def _is_through_road(drawing: Drawing, cell: Cell, axis: Cell) -> bool:
    is_straight = drawing[cell] == STRAIGHT[axis]
    return is_straight and all(_joins(drawing, cell, axis, way) for way in (-1, 1))


def _joins(drawing: Drawing, cell: Cell, axis: Cell, way: int) -> bool:
    offering = JUNCTIONS + STRAIGHT[axis] + "="
    return drawing[cell] in offering and drawing.get(_beside(cell, axis, way), ".") in offering


def _beside(cell: Cell, axis: Cell, steps: int = 1) -> Cell:
    return cell[0] + steps * axis[0], cell[1] + steps * axis[1]


def _random_settings(dice: Random, roads: int) -> dict[str, object]:
    return {
        "number_of_cars": round(roads * CARS_A_ROAD_CELL * dice.choice([0.1, 0.3, 1, 1, 5])) + 1,
        "number_of_pedestrians": round(roads * dice.choice([0, 0.3, 1, 3, 6])),
        "car_prefabs": dice.sample(["miner", "carrier", "speedster"], dice.choice([1, 2, 3, 3])),
        "driving_side": dice.choice(["right", "left"]),
        "time_step": dice.choice([0.02, 0.05, 0.1, 0.1, 0.25, 0.5, dice.randint(20, 500) / 1000]),
        "time_for_car_to_spawn": dice.choice([0, 1, 4, 4, 15]),
        "max_destination_time": dice.choice([0, 5, 5, 20]),
        "chaos_chance": dice.choice([0, 0, 0, 0, 0.02, 0.2, 1]),
        "max_chaos_time": dice.choice([2, 10, 30]),
        "max_accident_time": dice.choice([0, 3, 10]),
    }


def _rows(drawing: Drawing) -> list[str]:
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*drawing, strict=True))
    return ["".join(drawing.get((x, y), ".") for x in columns) for y in rows]


def _level_text(name: str, drawing: Drawing, settings: dict[str, object]) -> str:
    picture = "\n".join(_rows(drawing))
    head = yaml.safe_dump({"format": 1, "name": name, "settings": settings}, sort_keys=False)
    return f"{head}map: |\n{textwrap.indent(picture, '  ')}\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    print(random_level(parser.parse_args().seed), end="")
