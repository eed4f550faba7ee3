import numpy as np
import pytest

from alien_city.city.city import compile_city
from alien_city.level.loading import level_from_text
from alien_city.view.camera import LOWEST_M, Sight, Viewpoint
from alien_city.view.land import Wilderness
from alien_city.view.views import opening_view, overview

MAPS = {
    "wide": ["-" * 60],
    "deep": ["|"] * 60,
    "hollow": ["+" + "-" * 20 + "+", *["|" + "." * 20 + "|"] * 20, "+" + "-" * 20 + "+"],
}


def scenery_of(name):
    text = "format: 1\nname: Test\nmap: |\n" + "".join(f"  {row}\n" for row in MAPS[name])
    return compile_city(level_from_text(text)).scenery


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.parametrize("aspect", [0.6, 16 / 9])
def test_the_overview_takes_in_every_piece_and_the_opening_view_some_from_nearby(name, aspect):
    scenery = scenery_of(name)

    def distances(view):
        sight = Sight(view(scenery, aspect), aspect)
        return sight.distances(scenery.fixtures["x"], scenery.fixtures["y"], 0)

    assert np.isfinite(distances(overview)).all()
    assert distances(opening_view).min() < 250


def test_the_camera_stays_above_the_ground_and_near_the_city():
    lost = Viewpoint(0, 0, 10, 0, 0).moved(1e6, 1e6, -50, (-10, -10, 10, 10))
    assert lost.z == LOWEST_M and 100 < lost.x < 200 and -200 < lost.y < -100


def test_wild_plants_grow_inside_and_outside_the_city_but_on_no_piece():
    scenery = scenery_of("hollow")
    wilderness = Wilderness(scenery.bounds)
    plants = wilderness.plants[wilderness.spared_by(scenery.fixtures)]
    apart = [abs(plants[axis][:, None] - scenery.fixtures[axis]) for axis in "xy"]
    assert np.maximum(*apart).min() > 10
    inside = (abs(plants["x"] - 210) < 200) & (abs(plants["y"] + 210) < 200)
    assert inside.sum() > 100 and (~inside).sum() > 100


def test_a_sight_with_slack_takes_in_all_that_the_sights_that_it_covers_can_see():
    random, covered = np.random.default_rng(1), 0
    x, y = random.uniform(-400, 400, (2, 4000))
    for _ in range(200):
        pose = random.uniform((-9, -9, 1, -3, -1.5), (9, 9, 200, 3, 0.3))
        loose = Sight(Viewpoint(*pose), 1.8, has_slack=True)
        moved = Sight(Viewpoint(*pose + random.normal(0, (2, 2, 2, 0.012, 0.012))), 1.8)
        if loose.covers(moved):
            covered += 1
            assert np.isfinite(
                loose.distances(x, y, 0)[np.isfinite(moved.distances(x, y, 0))]
            ).all()
    assert 50 < covered < 180
