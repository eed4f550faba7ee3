"""The promises on one-way streets and roundabouts, and with the example van."""

from pathlib import Path

import numpy as np
import pytest

from alien_city import Simulation
from alien_city.level.loading import level_from_text, load_level
from tools.checker import Checker
from tools.soak import CROWDED_PATIENCE_S, recover

VAN_TOWN = Path(__file__).parents[2] / "examples" / "van" / "van-town.yaml"
CROSS = """
map: |
  ....|....
  ...H|H...
  .HH.|.HH.
  ----O----
  .HH.|.HH.
  ...H|H...
  ....|....
"""


def tracks(sim, seconds):
    """Each car's position and direction in each step on the street."""
    found = []
    for _ in range(round(seconds / sim.settings.time_step)):
        sim.step()
        cars = sim.cars[sim.cars.on_street]
        found.append(np.stack([cars.x + 1j * cars.y, np.exp(1j * cars.heading)]))
    return np.concatenate(found, axis=1)


@pytest.mark.parametrize(("side", "sense"), [("right", 1), ("left", -1)])
def test_cars_go_round_the_island_with_it_on_their_offside(side, sense):
    sim = Simulation(level_from_text(CROSS), driving_side=side, chaos_chance=0, time_step=0.25)
    points, directions = tracks(sim, 200)
    from_centre = points - (80 - 60j)
    inside = abs(from_centre) < 5.5
    assert inside.sum() > 100 and abs(from_centre).min() > 5.1
    assert (sense * (directions / from_centre).imag[inside] > 0).all()


@pytest.mark.parametrize("side", ["right", "left"])
def test_cars_follow_the_arrow_and_use_the_garages_on_both_sides(side):
    level = level_from_text("map: |\n  ...H...\n  .+->-+.\n  .|.H.|.\n  -+---+-\n  ...H...\n")
    sim = Simulation(level, driving_side=side, chaos_chance=0, time_step=0.25, number_of_cars=8)
    points, directions = tracks(sim, 300)
    on_street = (abs(points.imag + 20) < 3.5) & (abs(points.real - 60) < 30)
    assert on_street.sum() > 100 and (directions[on_street].real > -0.01).all()
    for door in 60 - 5j, 60 - 35j:
        assert (abs(points - door) < 3).any()
    assert sim.summary()["accidents"] == 0


def test_a_roundabout_with_far_too_many_cars_never_locks():
    level = level_from_text(CROSS, number_of_cars=500, time_for_car_to_spawn=0, chaos_chance=0)
    sim = Simulation(level, time_step=0.25)
    sim.run(3600)
    trips = sim.events.time[sim.events.kind == "car_trip"]
    assert np.histogram(trips, 6, (0, 3600))[0].min() > 50
    assert sim.summary()["accidents"] == 0
    assert sim.summary()["longest_wait"] < CROWDED_PATIENCE_S


@pytest.mark.parametrize(("side", "time_step"), [("right", 0.25), ("left", 0.5)])
def test_the_example_van_keeps_the_promises_on_every_kind_of_piece(side, time_step):
    level = load_level(VAN_TOWN, driving_side=side, time_step=time_step, chaos_chance=0)
    checker = Checker(Simulation(level, car_prefabs=["van"]), CROWDED_PATIENCE_S)
    checker.run(1200 * time_step)
    assert (checker.sim.cars.length == 6).all() and checker.sim.warnings == ()
    assert checker.car_trips > 10 and checker.share_of_cars_on_street > 0.8
    assert recover(checker) == []
    assert checker.faults == []


@pytest.mark.parametrize("side", ["right", "left"])
def test_vans_that_queue_right_round_a_turnaround_do_not_lock_in_its_neck(side):
    level = level_from_text(
        "map: |\n  .HH.HH.\n  ---L---\n  ...|...\n",
        folder=VAN_TOWN.parent,
        car_prefabs=["van", "van", "speedster"],
        number_of_cars=60,
        number_of_pedestrians=100,
    )
    sim = Simulation(level, chaos_chance=0, driving_side=side, time_step=0.25)
    sim.run(3600)
    assert sim.summary()["longest_wait"] < CROWDED_PATIENCE_S
