import math

import numpy as np
import pytest

from alien_city.sim.agents import ACCIDENT, DRUNK, SOBER
from alien_city.view.camera import Viewpoint
from alien_city.view.quality import PRESETS
from alien_city.view.views import overview
from tests.view.pixels import changed, green, red

ROAD = ["-----"]
JUNCTION = ["..|..", "..|..", "--L--", "..|..", "..|.."]
NORTH = math.pi / 2
BESIDE_THE_ROAD = Viewpoint(40, -6, 1.4, NORTH, -0.05)  # looks at (40, 0)


@pytest.mark.parametrize("kind", ["cars", "pedestrians"])
def test_only_drunk_and_crashed_agents_blink_between_their_colour_and_red(studio, kind):
    city = studio(ROAD, blink_speed=4)
    for state in (SOBER, DRUNK, ACCIDENT):
        agent = {kind: city.figures(40, 0, state=state)}
        on, off = (city.shoot(BESIDE_THE_ROAD, time=time, **agent) for time in (1, 1.25))
        assert green(off).sum() > 300 and not red(off).any()
        if state == SOBER:
            assert green(on).sum() > 300 and not red(on).any()
        else:
            assert red(on).sum() > 300 and not green(on).any()


@pytest.mark.parametrize("blink_speed", [2, 10])
def test_blink_speed_is_the_number_of_swings_to_or_from_red_a_second(studio, blink_speed):
    city = studio(ROAD)  # its level has another: the snapshot's is the one in force
    drunk = city.figures(40, 0, state=DRUNK)
    times = np.arange(20) / 20
    is_red = [
        red(city.shoot(BESIDE_THE_ROAD, drunk, time=time, blink_speed=blink_speed)).any()
        for time in times
    ]
    assert (is_red & ~np.roll(is_red, 1)).sum() == blink_speed / 2


def test_each_signal_lamp_shines_in_its_own_colour_and_place_only_while_it_is_on(studio):
    city = studio(JUNCTION)
    lamps = city.scenery.lamps
    head = np.flatnonzero((abs(lamps["x"] - 30.3) < 0.01) & (lamps["z"] > 3))
    top, middle, bottom = head[np.argsort(-lamps["z"][head])]
    driver = Viewpoint(26, lamps["y"][top], lamps["z"][middle], 0, 0)
    dark = city.shoot(driver)
    heights = []
    for lamp in (top, middle, bottom):
        picture = city.shoot(driver, lamps_on=np.arange(len(lamps)) == lamp)
        shining = changed(picture, dark)
        colour = np.median(picture[shining], axis=0) > 170
        assert shining.sum() > 300
        assert colour.tolist() == [lamps[part][lamp] > 0.6 for part in ("red", "green", "blue")]
        assert dark[shining].mean() < 70
        heights.append(np.nonzero(shining)[0].mean())
    assert heights == sorted(heights)


@pytest.mark.parametrize("quality", PRESETS)
def test_nothing_is_red_in_a_sober_city_without_signs(studio, quality):
    city = studio(["HHPHH", "+-=-+", "|HPH|", "+-+-+", "HH|HH"], quality)
    cars = city.figures([20, 30, 40], -21.75, prefab=[0, 1, 2], braking=True, indicating=1)
    for viewpoint in (overview(city.scenery, 1.6), Viewpoint(12, -23, 2, 0.1, -0.1)):
        for hour in (6, 12, 23) if quality == "low" else ():
            picture = city.shoot(viewpoint, cars=cars, start_hour=hour)
            assert picture.std() > 20 and not red(picture).any()
        at_dusk = city.shoot(viewpoint, cars=cars)
        assert at_dusk.std() > 25 and green(at_dusk).any() and not red(at_dusk).any()


def test_a_stop_sign_shows_red_to_oncoming_cars_only(studio):
    city = studio([row.replace("L", "S") for row in JUNCTION])
    centre = np.s_[70:130, 130:190]
    assert red(city.shoot(Viewpoint(26, -43.7, 2.7, 0, 0)))[centre].mean() > 0.3
    assert not red(city.shoot(Viewpoint(34.5, -43.7, 2.7, math.pi, 0)))[centre].any()


@pytest.mark.parametrize("prefab", range(3))
def test_brake_lights_brighten_under_braking(studio, prefab):
    city = studio(ROAD)
    behind = Viewpoint(34, 0, 1, 0, 0)
    rolling, braking = (
        city.shoot(behind, cars=city.figures(40, 0, prefab=prefab, braking=braking))
        for braking in (False, True)
    )
    lights = changed(rolling, braking)
    assert lights.sum() > 100 and (braking[lights].sum(axis=1) > rolling[lights].sum(axis=1)).all()


def test_an_agent_is_drawn_between_its_last_pose_and_this_one(studio):
    city = studio(ROAD)
    # Its heading passes through pi, where the long way round would show it backwards.
    moving = city.figures(41, 0, previous_x=39, heading=-3.1, previous_heading=3.1)
    halfway = city.shoot(BESIDE_THE_ROAD, cars=moving, blend=0.5)
    arrived = city.shoot(BESIDE_THE_ROAD, cars=moving, blend=1)
    standing = city.shoot(BESIDE_THE_ROAD, cars=city.figures(40, 0, heading=math.pi))
    assert (green(halfway) ^ green(standing)).sum() < 50
    assert (green(arrived) ^ green(standing)).sum() > 1000


def test_an_alien_swings_its_legs_only_while_it_walks(studio):
    city = studio(ROAD)

    def stance(speed, travelled):
        alien = city.figures(40, -3, speed=speed, travelled=travelled)
        rows, columns = np.nonzero(green(city.shoot(BESIDE_THE_ROAD, pedestrians=alien)))
        return np.ptp(columns[rows > rows.max() - 12])

    assert stance(1.4, 0.29) > 2 * stance(1.4, 0)
    assert stance(0, 0.29) == stance(0, 0)


def test_a_drunk_alien_staggers(studio):
    city = studio(ROAD, blink_speed=2)

    def sway(state):
        alien = city.figures(40, -2, state=state, heading=NORTH)
        shots = (city.shoot(BESIDE_THE_ROAD, pedestrians=alien, time=t) for t in (0.5, 1.5))
        return np.ptp([np.nonzero(green(picture))[1].mean() for picture in shots])

    assert sway(DRUNK) > 15 and sway(SOBER) < 3


def test_an_agent_that_is_indoors_is_not_drawn(studio):
    city = studio(ROAD)
    indoors = city.figures(40, 0, on_street=False, state=ACCIDENT)
    picture = city.shoot(BESIDE_THE_ROAD, cars=indoors, pedestrians=indoors)
    assert np.array_equal(picture, city.shoot(BESIDE_THE_ROAD))


def test_a_car_casts_a_shadow_away_from_the_sun(studio):
    city = studio(ROAD, "medium")
    above = Viewpoint(40, 5, 22, NORTH, math.radians(-89))
    facing_west = city.figures(40, 5, prefab=1, heading=math.pi)
    darker = (city.shoot(above) - city.shoot(above, cars=facing_west))[..., 0] > 15
    assert darker[:, 190:].sum() > 150 and not darker[:, :130].any()


def test_draw_calls_do_not_grow_with_the_agents(studio):
    city = studio(["-" * 40])
    along = Viewpoint(0, 0, 6, 0, -0.1)

    def drawn(count):
        x, row = np.linspace(10, 700, count), np.arange(count)
        cars = city.figures(x, 1.75, prefab=row % 3, state=row % 3)
        city.shoot(along, cars=cars, pedestrians=city.figures(x, 5, state=row % 3))
        return city.drawn()

    (few_calls, few_triangles), (many_calls, many_triangles) = drawn(60), drawn(3000)
    assert 10 < few_calls == many_calls
    assert many_triangles > 5 * few_triangles


def test_agents_are_simple_when_far_and_left_out_when_out_of_sight(studio):
    city = studio(["-" * 40])
    along = Viewpoint(100, 0, 6, 0, -0.1)

    def triangles(x):
        city.shoot(along, pedestrians=city.figures(np.full(10, x), 0))
        return city.drawn()[1]

    behind, near, far = triangles(50), triangles(120), triangles(500)
    city.shoot(along)
    assert behind == city.drawn()[1]
    assert near - behind > 8 * (far - behind) > 0


def test_the_city_is_simple_when_far_and_left_out_when_out_of_sight(studio):
    city = studio(["H" * 6] * 6)

    def triangles(y, heading):
        city.shoot(Viewpoint(50, y, 20, heading, -0.1))
        return city.drawn()[1]

    near, far, behind = triangles(-130, NORTH), triangles(-290, NORTH), triangles(-400, -NORTH)
    assert near > 1.4 * far > 7 * behind
    assert far - behind > 3 * (triangles(-700, NORTH) - behind) > 0


def test_a_garage_hides_the_longest_car_and_a_porch_an_alien(studio):
    city = studio(["-----", ".HHH."])
    x = np.array([20, 40, 60])
    # A carrier at each end of the 6 m that the longest car would take up.
    bays = np.tile(np.concatenate([x - 1.75, x + 1.75]), 2)
    cars = city.figures(bays, np.repeat([-17.45, -16.05], 6), heading=NORTH, prefab=1)
    aliens = city.figures(x + 7, -17.5)
    for heading in np.arange(6):
        around = Viewpoint(
            40 - 38 * math.cos(heading), -17 - 38 * math.sin(heading), 14, heading, -0.35
        )
        empty = city.shoot(around)
        assert not (green(city.shoot(around, cars=cars, pedestrians=aliens)) & ~green(empty)).any()
