"""The hours, and the things that move and flash."""

import math

import numpy as np
import pytest

from alien_city import Simulation
from alien_city.level.loading import level_from_text
from alien_city.sim.agents import ACCIDENT
from alien_city.view.camera import Viewpoint
from alien_city.view.daylight import daylight_at
from alien_city.view.scene import Scene
from alien_city.view.views import looking_at
from tests.view.pixels import at, changed

NORTH, SOUTH = math.pi / 2, -math.pi / 2
HOUSE = ["-----", "..H.."]  # its garage's doors are at x = 38.25 and 41.75, y = -13.5
FACING_THE_HOUSE = Viewpoint(40, 6, 5, SOUTH, 0)


def golden(picture):
    red, green, blue = picture.transpose(2, 0, 1)
    return (red > 190) & (green > 160) & (red > blue + 40)


def test_the_clock_brings_day_and_night_and_windows_are_lit_only_after_dark(studio):
    city = studio(HOUSE, start_hour=12, day_length=240)
    noon, dusk, midnight = (city.shoot(FACING_THE_HOUSE, time=time) for time in (0, 70, 120))
    assert noon.mean() > 1.3 * dusk.mean() > 1.3 * 1.3 * midnight.mean()
    assert golden(noon).sum() < 60 and min(golden(it).sum() for it in (dusk, midnight)) > 300
    assert np.array_equal(noon, city.shoot(FACING_THE_HOUSE, time=240))


def test_the_light_changes_smoothly_round_the_whole_clock():
    lights, suns = zip(*map(daylight_at, np.arange(0, 24.2, 0.05)), strict=True)
    assert max(np.abs(np.diff(it, axis=0)).max() for it in (lights, suns)) < 0.04


def test_head_lights_light_the_road_only_after_dark(studio):
    city, above = studio(["-----"]), looking_at(44, 25, NORTH, -1.5)

    def beam(hour):
        empty = city.shoot(above, start_hour=hour)
        lit = city.shoot(above, city.figures(40, -1.75), start_hour=hour)
        return at(lit - empty, city.sky.sight, 45.4 - 1.75j).sum()

    assert beam(0) > 60 and beam(12) == 0


@pytest.mark.parametrize("prefab", range(3))
def test_turn_lights_flash_on_one_side_and_after_a_crash_on_both(studio, prefab):
    city, behind = studio(["-----"], blink_speed=0), Viewpoint(35, 0, 1, 0, 0)

    def flashing(**columns):
        car = city.figures(40, 0, prefab=prefab, **columns)
        on, off = (golden(city.shoot(behind, car, time=time))[70:] for time in (0.1, 0.4))
        return [half.sum() > 25 for half in np.hsplit(on & ~off, 2)]

    assert flashing(indicating=1) == [True, False]
    assert flashing(indicating=-1) == [False, True]
    assert flashing() == [False, False]
    assert flashing(state=ACCIDENT) == [True, True]


def test_a_car_indicates_before_it_turns_and_to_the_side_that_it_turns_to():
    sim = Simulation("two-blocks", chaos_chance=0)
    shown = []
    for _ in range(450):
        sim.run(0.2)
        shown.append(sim.snapshot().cars)
    indicating, heading, speed = (np.array(shown)[it] for it in ("indicating", "heading", "speed"))
    swing = np.angle(np.exp(1j * np.diff(heading, axis=0)))
    is_turning = (indicating[1:] != 0) & (indicating[1:] == indicating[:-1]) & (abs(swing) > 0.05)
    assert (np.sign(swing) == indicating[1:])[is_turning].mean() > 0.9
    assert min((indicating[1:][is_turning] == side).sum() for side in (1, -1)) > 20
    assert ((indicating[1:] != 0) & (swing == 0) & (speed[1:] > 1)).sum() > 100
    assert (indicating[speed > 1] == 0).mean() > 0.2


def test_only_the_garage_door_that_a_car_drives_at_rolls_up_and_then_down_again(studio):
    city = studio(HOUSE, start_hour=12)

    def doors(time, car):
        """Whether the top and the foot of each is open."""
        picture, sight = city.shoot(FACING_THE_HOUSE, car, time=time), city.sky.sight
        return [
            [at(picture, sight, x - 13.45j, z).max() < 40 for z in (2.4, 0.4)] for x in (37.4, 41)
        ]

    passing, coming = city.figures(34, -1.75), city.figures(38.25, -6, heading=SOUTH, prefab=2)
    coming["x"][:] = coming["previous_x"][:] = 38.6  # so that it does not hide the door's foot
    shut = [False, False]
    assert doors(0, passing) == [shut, shut]
    assert doors(0.25, coming)[0][0] is np.False_
    assert doors(0.6, coming)[0][0] and doors(0.6, coming)[1] == shut
    assert doors(0.85, passing) == [[False, True], shut]
    assert doors(1.2, passing) == [shut, shut]


def test_a_crashed_car_gives_off_smoke_and_sparks(studio):
    city, beside = studio(["-----"], start_hour=12), Viewpoint(40, -12, 3, NORTH, 0)
    whole, wreck = (city.shoot(beside, city.figures(40, 0, state=it)) for it in (0, ACCIDENT))
    assert changed(whole, wreck)[:85].sum() > 300  # higher than sparks fly
    assert golden(wreck)[90:125].sum() > golden(whole)[90:125].sum() + 10


def test_barriers_stand_at_both_ends_of_a_street_while_it_is_closed(sky):
    sim = Simulation(level_from_text("map: |\n  +--+--+\n  |H.|.H|\n  |..|..|\n  +--+--+"))
    scene, ends = Scene(sky, sim.level, sim.scenery), (58.25 - 10.1j, 61.75 - 49.9j)

    def barriers():
        found = []
        for end in ends:
            scene.show(sim.snapshot(), looking_at(end, 8, NORTH, -0.3))
            found.append(golden(sky.shoot())[60:100, 110:210].sum() > 400)
        return found

    assert barriers() == [False, False]
    sim.close_street((3, 1))
    assert barriers() == [True, True]
    sim.open_street((3, 2))
    assert barriers() == [False, False]
