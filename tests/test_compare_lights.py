"""The experiment on ways of running the lights, at a small size."""

from alien_city import Simulation
from tools.compare_lights import BASELINE, TOWNS, levels_of


def test_on_an_avenue_a_green_wave_and_lights_that_answer_to_traffic_beat_fixed_time():
    delays = {}
    for level in levels_of(*TOWNS["two-way avenue"]):
        sim = Simulation(level, chaos_chance=0)
        sim.run(1800)
        delays[level.name] = sim.summary()["mean_car_delay"]
    assert delays["green wave"] < 0.9 * delays[BASELINE]
    assert max(delays["actuated"], delays["max-pressure"]) < 0.7 * delays[BASELINE]
