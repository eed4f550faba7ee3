import math

import numpy as np
import pytest

from alien_city import Simulation
from alien_city.city.tables import GO, STOP
from alien_city.kernels.tables import new_table
from alien_city.level.loading import level_from_text
from alien_city.sim.events import EVENTS_KEPT
from alien_city.sim.rays import A_CAR, rays_of
from alien_city.sim.world import Event
from alien_city.view.overlays import OVERLAYS
from alien_city.view.overlays.heat import heat_map
from alien_city.view.overlays.overlay import BLUE, GOLD, GREEN, RED
from alien_city.view.views import looking_at
from tests.view.pixels import at, is_like

TOWN = """
map: |
  .H..H..H.
  +---L---+
  |H..|..H|
  +---+---+
  .H..H..H.
"""
JUNCTION = 80 - 20j


@pytest.fixture
def sim():
    return Simulation(level_from_text(TOWN), chaos_chance=0, number_of_pedestrians=0)


class Pane:
    """An overlay by itself, over a black sky."""

    def __init__(self, sky, sim, name):
        sky.hour = 0
        self.sky, self.sim, self.overlay = sky, sim, OVERLAYS[name](sky)

    def look(self, point, distance=12):
        self.overlay.visible = False
        self.bare = self.sky.shoot(looking_at(point, distance, math.pi / 2, -1.55))
        self.overlay.visible = True
        self.overlay.gather(self.sim, at_once=True)
        self.picture = self.sky.shoot()
        return self

    def tint(self, point, z=0.1):
        """Which of red, green and blue it adds most of at a point, or None."""
        added = at(self.picture - self.bare, self.sky.sight, point, z)
        return "rgb"[added.argmax()] if abs(added).max() > 6 else None

    def has(self, colour, point, z):
        """Whether a line of this colour passes the point."""
        ((x, y),) = self.sky.sight.pixels_of(complex(point), z).astype(int)
        around = self.picture[y - 1 : y + 2, x - 1 : x + 2].reshape(-1, 3)
        brightest = around[around.sum(axis=1).argmax()]
        return brightest.max() > 110 and is_like(255 * brightest / brightest.max(), colour)


def test_the_navmesh_shows_sidewalks_crossings_and_lanes_and_no_open_ground(sky, sim):
    pane = Pane(sky, sim, "navmesh").look(JUNCTION - 10, 25)
    spots = (-14 - 5j, -7.75 + 0.3j, -14 - 1.75j, -14 - 9j)
    assert [pane.tint(JUNCTION + spot) for spot in spots] == ["b", "r", "g", None]


@pytest.mark.parametrize(("side", "eastbound"), [("right", -1.75j), ("left", 1.75j)])
def test_a_link_is_an_arrow_the_way_that_cars_go(sky, side, eastbound):
    sim = Simulation(level_from_text(TOWN), driving_side=side)
    pane = Pane(sky, sim, "links").look(JUNCTION, 18)
    assert pane.has(GOLD, JUNCTION + eastbound, 0.25)
    assert pane.has(BLUE, JUNCTION + eastbound - 12, 0.25)
    barbs = [JUNCTION + eastbound + x + 0.3j for x in (8.4, -8.4)]
    assert [pane.tint(barb, 0.25) for barb in barbs] == ["r", None]


def test_a_lights_solid_is_red_while_it_shows_stop_and_is_off_at_go(sky, sim):
    pane, solid, seen = Pane(sky, sim, "solids"), sim._world.streets.solids[0], set()
    for _ in range(12):
        sim.run(4)
        showing = sim._world.signals[solid.group].showing
        edge = solid.centre + solid.direction * 1j * solid.half_width
        if showing in {STOP, GO} - seen:
            seen.add(showing)
            assert pane.look(solid.centre).has(RED if showing == STOP else GREEN, edge, 0.1)
            assert pane.tint(solid.centre) == ("r" if showing == STOP else None)
    assert seen == {STOP, GO}


def test_rays_are_drawn_up_to_the_car_that_they_hit(sky, sim):
    sim.run(30)
    cars = sim._world.cars
    for _ in range(100):
        sim.run(1)
        waits = cars["on_street"] & (cars["speed"] == 0) & (cars["senses"]["car_gap"] < 3)
        ahead = cars[cars["senses"]["car"]]
        in_line = waits & (ahead["speed"] == 0) & (abs(ahead["direction"] - cars["direction"]) == 0)
        if in_line.any():
            break
    row = np.flatnonzero(in_line)[:1]
    car, leader, (rays,) = cars[row[0]], ahead[row[0]], rays_of(sim._world, row)
    tail = leader.position - leader.direction * leader.length / 2
    assert rays.hit == A_CAR and rays.ends[rays.count - 2] == pytest.approx(tail, abs=0.05)
    pane = Pane(sky, sim, "rays").look(tail)
    assert pane.has(GOLD, tail - 0.2 * car.direction, 0.6)
    assert pane.has(BLUE, (rays.bumper[1] + rays.bumper[2]) / 2 + 0.5j * car.direction, 0.14)


def test_a_lane_heats_up_with_the_queue_behind_a_crash(sky, sim):
    pane = Pane(sky, sim, "congestion")
    sim.run(0.1)
    assert pane.look(JUNCTION - 18, 20).tint(JUNCTION - 18 - 1.75j) == "g"
    sim.change(number_of_cars=40)
    sim.run(40)
    sim.crash_car(at=(4, 1), seconds=500)
    sim.run(150)
    queues, streets = sim._world.queues, sim._world.streets
    lane = np.argmax(
        queues["count"] * (streets.lanes["district"] >= 0) / (streets.lanes["length"] + 20)
    )
    segment = streets.segments[streets.lanes[lane].first_segment]
    spot = segment.start + segment.direction * segment.length / 2
    assert pane.look(spot).tint(spot) == "r"


def test_accidents_leave_a_patch_until_the_run_is_reset(sky, sim):
    sim.run(20)
    pane, spot = Pane(sky, sim, "accidents"), sim._world.cars[sim.crash_car()].position
    assert pane.look(spot, 50).tint(spot) and not pane.tint(spot + 25)
    # As if a great many trips had pushed it out of the world's table:
    world = sim._world
    world.events["kind"][:], world.events["time"][:] = 0, sim.time + 1
    world.clock.event_count += EVENTS_KEPT
    sim.run(2)
    other = world.cars[sim.crash_car(row=int(abs(sim.cars["x"] - spot.real).argmax()))].position
    assert abs(other - spot) > 20 and pane.look(spot, 50).tint(spot)
    sim.reset()
    assert not pane.look(spot, 50).tint(spot)


def test_accidents_show_in_a_city_whose_table_of_events_has_grown(sky, sim):
    sim.run(20)
    world = sim._world
    world.events, world.clock.event_count = new_table(Event, 2 * EVENTS_KEPT), EVENTS_KEPT
    spot = world.cars[sim.crash_car()].position
    assert Pane(sky, sim, "accidents").look(spot, 50).tint(spot)


def test_the_heat_map_is_hottest_where_most_accidents_are():
    pixels, (west, south, east, north) = heat_map(
        np.repeat([5 - 90j, 70 - 8j], [9, 1]), (0, -99, 80, 0)
    )

    def pixel(x, y):
        rows, columns, _ = pixels.shape
        return pixels[
            int(rows * (north - y) / (north - south)), int(columns * (x - west) / (east - west))
        ]

    assert is_like(pixel(5, -90)[:3], (1, 0.25, 0.8)) and pixel(70, -8)[1] > 190
    assert pixel(70, -8)[3] > 200 and pixel(5, -8)[3] == 0
