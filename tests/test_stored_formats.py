"""What users have stored must open in every later release. Never replace a sample: add one."""

from pathlib import Path

from alien_city import Simulation
from tools.checker import Checker

SAMPLES = Path(__file__).parent / "samples"


def test_a_saved_run_of_format_1_opens_whole_and_goes_on():
    sim = Simulation.load(SAMPLES / "run-format-1.npz")
    assert (sim.time, sim.seed, sim.settings.chaos_chance) == (90, 7, 0.3)
    summary = sim.summary()
    assert (summary["car_trips"], summary["accidents"], summary["agent_steps"]) == (4, 5, 35108)
    checker = Checker(sim)
    checker.run(200)
    assert checker.car_trips > 0
    assert (len(sim.pedestrians), sim.closed_streets) == (35, [(3, 2)])
    assert checker.faults == []


def test_a_level_of_format_1_runs_its_plan_and_its_events():
    sim = Simulation(SAMPLES / "level-format-1.yaml")
    sim.run(5)
    assert (sim.lights["Cross"].plan.period, sim.closed_streets, len(sim.cars)) == (
        43,
        [(4, 3)],
        15,
    )
