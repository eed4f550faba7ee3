import textwrap

import pytest
import yaml

from alien_city import Simulation
from alien_city.level.loading import level_from_text

CROSSROADS = """
    ...|...
    .H.|.H.
    ---L---
    .H.|.H.
    ...|...
"""


@pytest.fixture
def city():
    """A simulation of a map with lights. The level's other keys are given as data."""

    def build(picture=CROSSROADS, plans=None, pieces=None, folder=None, **settings):
        rest = {key: rows for key, rows in (("plans", plans), ("pieces", pieces)) if rows}
        text = "map: |\n" + textwrap.indent(textwrap.dedent(picture).strip(), "  ") + "\n"
        text += yaml.safe_dump(rest, default_flow_style=None, sort_keys=False) if rest else ""
        quiet = {"number_of_cars": 0, "number_of_pedestrians": 0, "chaos_chance": 0}
        return Simulation(level_from_text(text, "town.yaml", folder, **quiet | settings))

    return build


@pytest.fixture
def plain():
    """The steps that a newcomer writes first: with no red all round, and walks to the end."""
    return [
        {"seconds": 20, "east": "go", "west": "go", "north": "walk", "south": "walk"},
        {"seconds": 3, "east": "wait", "west": "wait"},
        {"seconds": 10, "north": "go", "south": "go", "east": "walk", "west": "walk"},
        {"seconds": 3, "north": "wait", "south": "wait"},
    ]


@pytest.fixture
def with_arrows(plain):
    return [
        {"seconds": 8, "east": "turn-left", "west": "turn-left"},
        {"seconds": 3, "east": "wait", "west": "wait"},
        *plain,
    ]
