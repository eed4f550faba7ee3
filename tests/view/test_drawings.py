"""What the editors, the labs and the inspector draw with."""

import gc
import math
import weakref

import numpy as np
import pytest

from alien_city.city.city import compile_city
from alien_city.city.fixtures import sketch_scenery
from alien_city.errors import InputError
from alien_city.kernels.tables import as_array
from alien_city.level.legend import Legend
from alien_city.level.library import Library
from alien_city.level.loading import load_level
from alien_city.view.camera import Sight, Viewpoint
from alien_city.view.following import Following
from alien_city.view.land import Land
from alien_city.view.marks import Fills, GroundPicture, Lines, circle, path_segments
from alien_city.view.picking import Picked
from alien_city.view.portraits import piece_portraits
from alien_city.view.scene import Scene
from alien_city.view.shapes import Shapes
from alien_city.view.town import Town
from alien_city.view.views import looking_at, overview
from tests.view.pixels import at, changed, green, is_like, red

VIEW = looking_at(0, 20, math.pi / 2, -0.9)
RED, GREEN, BLUE, WHITE = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)


def test_a_pixel_leads_to_the_ground_and_back():
    sight = Sight(Viewpoint(3, -8, 12, 1.1, -0.3), 1.6, height_px=500)
    for pixel in (0, 499), (400, 250), (799, 200):
        assert sight.pixels_of(sight.ground_at(*pixel, z=2), z=2)[0] == pytest.approx(pixel)
    assert sight.ground_at(400, 0) is None
    assert np.isnan(sight.pixels_of(3 - 40j)).all()


def test_shapes_stand_where_they_are_put_with_their_own_size_and_colour(sky):
    sky.hour = 12
    boxes = Shapes(sky, "box")
    boxes.show(
        [-5 + 0j, 5 + 0j],
        size=[(1, 1, 1), (6, 1, 1)],
        heading=[0, math.pi / 2],
        colour=[RED, GREEN],
    )
    picture = sky.shoot(VIEW)
    assert at(red(picture), sky.sight, -5, 1) and not at(red(picture), sky.sight, -5 + 2.5j, 1)
    assert at(green(picture), sky.sight, 5 + 2.5j, 1) and not at(green(picture), sky.sight, 7.5, 1)
    boxes.show([])
    assert not red(sky.shoot()).any()
    with pytest.raises(InputError, match="'ball'"):
        Shapes(sky, "bal")


def test_a_ghost_lets_what_is_behind_it_show(sky):
    Fills(sky).show([circle(0j, 9)], RED)
    Shapes(sky, "box", ghost=True).show(0j, size=3, colour=GREEN, glow=1)
    assert is_like(at(sky.shoot(VIEW), sky.sight, 0, 3), (0.5, 0.5, 0))


def test_lines_arrows_fills_and_pictures_are_drawn_in_their_places(sky):
    Land(sky, (-50, -50, 50, 50))
    Lines(sky).show([-10 + 4j, 4j], [-4 + 4j, 8 + 4j], [RED, BLUE], width_px=5, head_m=[0, 3])
    Lines(sky).show(*path_segments(circle(-7 - 2j, 2), closed=True), WHITE, width_m=0.6)
    Fills(sky).show([[(-2, -4), (1, -4), (1, -1), (-2, -1)]], GREEN)
    GroundPicture(sky).show(np.array([[RED, GREEN], [BLUE, WHITE]], float), (3, -5, 9, 1))
    picture = sky.shoot(VIEW)
    wanted = {-7 + 4j: RED, 2 + 4j: BLUE, 5.3 + 4.7j: BLUE, -5 - 2j: WHITE, -1.5 - 1.5j: GREEN}
    wanted |= {4: RED, 8: GREEN, 4 - 4j: BLUE, 8 - 4j: WHITE}
    assert all(is_like(at(picture, sky.sight, spot, 0.12), it) for spot, it in wanted.items())
    assert all(at(picture, sky.sight, bare).max() < 130 for bare in (-4.7 + 4.7j, -7 - 2j, -2 + 4j))


def test_a_mark_is_hidden_by_what_stands_on_it_unless_it_is_on_top(sky):
    Shapes(sky, "box").show(0j, size=3, colour=BLUE)
    for on_top in (False, True):
        Fills(sky, on_top).show([circle(0j, 1)], RED)
        assert red(sky.shoot(VIEW)).any() == on_top


def test_what_is_hidden_or_closed_is_not_drawn_and_leaves_nothing_behind(sky):
    level = load_level("two-blocks")
    scenery = compile_city(level).scenery
    empty, textures = sky.shoot(overview(scenery, 1.6)), []
    for _ in range(4):
        scene = Scene(sky, level, scenery)
        assert changed(sky.shoot(), empty).mean() > 0.3
        textures.append(sky.output.get_gsg().prepared_objects.get_num_prepared_textures())
        scene.visible = False
        assert np.array_equal(sky.shoot(), empty)
        scene.close()
        gone, scene = weakref.ref(scene), None
        gc.collect()
        for _ in range(4):
            assert np.array_equal(sky.shoot(), empty)
        assert gone() is None and not sky.drawings
    assert textures[-1] < 2 * min(textures)  # Panda3D may not yet have let go of the one before


@pytest.mark.parametrize("side", ["right", "left"])
def test_a_sketch_has_the_same_pieces_signs_and_lamps_as_the_city(side):
    level = load_level("two-blocks", driving_side=side)
    sketch = sketch_scenery(level.placements, level.library, level.columns, level.rows, side)

    def contents(scenery):
        return sorted(
            (scenery.meshes[it["mesh"]], *np.round([it["x"], it["y"], math.cos(it["heading"])], 3))
            for table in (scenery.fixtures, scenery.lamps)
            for it in as_array(table)
        )

    assert contents(sketch) == contents(compile_city(level).scenery)


def test_a_town_whose_scenery_was_replaced_looks_like_a_new_one(sky):
    level = load_level("two-blocks")
    whole, half = (
        sketch_scenery(placements, level.library, level.columns, level.rows)
        for placements in (level.placements, level.placements[::-2])
    )
    town = Town(sky, whole)
    before = sky.shoot(overview(whole, 1.6))
    town.replace(half)
    replaced = sky.shoot()
    town.close()
    Town(sky, half)
    assert changed(before, replaced).sum() > 500 > 100 * changed(replaced, sky.shoot()).sum()


def test_portraits_differ_and_leave_the_picture_as_it_was(sky):
    level = load_level("two-blocks")
    pieces = list({it.piece.name: it.piece for it in level.placements}.values())[:3]
    before, outputs = sky.shoot(), len(sky.output.engine.windows)
    pictures = piece_portraits(sky, pieces, level.library, 32)
    assert {picture.shape for picture in pictures} == {(32, 32, 3)}
    assert len({picture.tobytes() for picture in pictures}) == 3
    assert np.array_equal(sky.shoot(), before) and len(sky.output.engine.windows) == outputs


def test_the_portrait_of_a_tall_piece_has_its_top_in_it(sky, monkeypatch):
    legend = Legend(Library.of(None))
    pieces = [legend.pieces[name] for name in ("tower", "monument")]
    pictures = piece_portraits(sky, pieces, legend.library, 48)
    monkeypatch.setattr("alien_city.view.portraits.FixtureDrawing.cull", lambda *_: None)
    for picture, land in zip(
        pictures, piece_portraits(sky, pieces, legend.library, 48), strict=True
    ):
        covered = np.flatnonzero((abs(picture.astype(int) - land) > 8).any(axis=(1, 2)))
        assert covered[0] > 0 and len(covered) > 24


def test_a_pixel_picks_the_nearest_agent_or_lamp_that_it_shows(studio):
    city = studio(["..|..", "..|..", "--L--", "..|..", "..|.."])
    cars = city.figures([20, 20, 20], [-44, -38, -47], on_street=[True, True, False])
    picture = city.shoot(Viewpoint(20, -56, 1.5, 1.3, 0), cars, city.figures(26, -46))

    def picked(point, z):
        return city.scene.pick(*city.sky.sight.pixels_of(complex(point), z)[0])

    assert picked(20 - 38j, 1) == picked(21.9 - 44j, 1) == Picked("car", 0)
    assert picked(26 - 46j, 1.6) == Picked("pedestrian", 0) and picked(20 - 44j, 5) is None
    lamps = city.scenery.lamps
    top = int(np.lexsort([lamps["x"], -lamps["z"]])[0])
    assert picked(lamps["x"][top] + 1j * lamps["y"][top], lamps["z"][top]) == Picked("lamp", top)
    shown = np.argwhere(green(picture)[100:])[::200]
    assert len(shown) > 3 and all(city.scene.pick(x, y + 100) for y, x in shown)


def test_a_chase_camera_swings_round_after_its_car_the_short_way(studio):
    city = studio(["---"])
    camera = Following(city.level, "chase", "car", 0)

    def heading_after(seconds, facing, travelled=50):
        city.shoot(VIEW, city.figures(20, 0, heading=facing, travelled=travelled))
        return camera.viewpoint(city.scene._snapshot, 1, seconds).heading % math.tau

    assert heading_after(0, 3) == 3
    assert 3 < heading_after(0.1, -2.5) < 3.2
    assert heading_after(9, -2.5) == pytest.approx(math.tau - 2.5, abs=1e-3)
    # On its next trip it comes out northwards, and the camera stays out of its house.
    assert heading_after(9, math.pi / 2, travelled=1) == pytest.approx(1.5 * math.pi)
    assert heading_after(9, 1, travelled=12) == pytest.approx(1.5 * math.pi)
