"""What stands between the streets."""

from random import Random

from alien_city.level.town.land import Land
from alien_city.level.town.streets import STEPS, Streets

SMALLEST_WITH_TOWERS = 36  # cells a side
CHANCE_OF_PARK = 0.05
CHANCE_OF_PARK_WITH_A_VIEW = 0.3  # beside water or woods


def draw_plots(streets: Streets, roads: dict[complex, str], dice: Random) -> dict[complex, str]:
    land = streets.land
    frontage = {
        cell + arms[0] * side
        for cell, arms in streets.arms.items()
        if len(arms) == 2 and roads[cell] not in "+="
        for side in (1j, -1j)
    }
    drawing = {}
    for cell in land.centrality:
        if cell in land.water:
            drawing[cell] = "W"
        elif cell in land.woods:
            drawing[cell] = dice.choice("TTTTTTC.")
        elif cell in frontage and dice.random() < _chance_of_building(land.centrality[cell]):
            drawing[cell] = _building(cell, land, dice)
        else:
            drawing[cell] = _open_space(cell, land, dice)
    spare = [cell for cell in drawing if cell not in roads and drawing[cell] in ".TF"]
    if spare:
        drawing[max(spare, key=land.centrality.__getitem__)] = "M" if _is_city(land) else "F"
    return drawing | roads


def _is_city(land: Land) -> bool:
    return land.size >= SMALLEST_WITH_TOWERS


def _chance_of_building(centrality: float) -> float:
    return 0.5 + 1.2 * centrality if centrality > 0 else 0.2


def _building(cell: complex, land: Land, dice: Random) -> str:
    has_view = any(cell + step in land.water or cell + step in land.woods for step in STEPS)
    if dice.random() < (CHANCE_OF_PARK_WITH_A_VIEW if has_view else CHANCE_OF_PARK):
        return "P"
    is_tall = _is_city(land) and land.centrality[cell] > dice.uniform(0.5, 0.8)
    return "B" if is_tall else "H"


def _open_space(cell: complex, land: Land, dice: Random) -> str:
    if cell in land.farmland:
        return "A"
    if land.centrality[cell] > 0.6 and _is_city(land):
        return dice.choice("TTTTTTTF..")
    return dice.choice("TT...") if land.is_in_town(cell) else "."
