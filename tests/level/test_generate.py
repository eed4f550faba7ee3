from collections import Counter

import pytest
import yaml

from alien_city.city.layout import lay_out
from alien_city.city.streets import build_network
from alien_city.kernels.tables import NONE
from alien_city.level.generate import town_level
from alien_city.level.loading import level_from_text, load_level


@pytest.mark.parametrize(
    ("hectares", "seed"), [*((8, seed) for seed in range(6)), (25, 1), (25, 2), (70, 3), (130, 4)]
)
def test_in_a_town_every_house_has_a_road_and_every_lane_leads_to_every_other(hectares, seed):
    level = level_from_text(town_level(hectares, seed))
    assert level.columns * level.rows / 25 == pytest.approx(hectares, rel=0.06)
    assert level.warnings == ()
    lanes = build_network(lay_out(level)).streets.lanes
    assert set(lanes["district"]) == {NONE, 0}
    assert not lanes["is_short"].any()


def test_a_seed_always_gives_its_own_town():
    maps = [yaml.safe_load(town_level(20, seed))["map"] for seed in (1, 2, 3, 1)]
    assert maps[0] == maps[3] and len(set(maps)) == 3


def test_a_town_is_no_grid():
    counts = Counter(each.piece.name for each in level_from_text(town_level(130, 1)).placements)
    tees, crossroads = (
        sum(n for name, n in counts.items() if word in name) for word in ("tee", "crossroads")
    )
    assert counts["curve"] > tees / 2 and tees > 2 * crossroads > 0
    assert all(counts[name] for name in ("one_way", "roundabout_tee", "tower", "water", "park"))


@pytest.mark.parametrize("hectares", [0, 7, 3000, float("nan")])
def test_a_town_of_an_impossible_size_is_refused(refusal, hectares):
    assert "8 to 2,621 hectares" in refusal(town_level, hectares, 1)


def test_the_built_in_towns_are_as_described():
    village, city, metropolis = map(load_level, ("village", "city", "metropolis"))
    assert village.settings.driving_side == "left"
    assert city.columns * city.rows / 25 == pytest.approx(230, abs=1.5)
    assert (city.settings.number_of_cars, city.settings.number_of_pedestrians) == (150, 655)
    assert metropolis.settings.number_of_cars + metropolis.settings.number_of_pedestrians == 20_000
    assert village.warnings == city.warnings == metropolis.warnings == ()
