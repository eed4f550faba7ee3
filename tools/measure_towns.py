"""The traffic figures of the generated levels, with no chaos, and how quickly a map is surveyed.

uv run python -m tools.measure_towns --minutes 30
"""

import argparse
import time
import timeit

import numpy as np
import yaml

from alien_city import Simulation
from alien_city.level.generate import town_level
from alien_city.level.legend import Legend
from alien_city.level.library import Library
from alien_city.level.survey import survey_map

SETTLING_S, LOOK_EVERY_S = 120, 10
SURVEYED_HECTARES = 576  # 120 x 120 cells


def traffic(name: str, minutes: float) -> str:
    sim = Simulation(name, chaos_chance=0)
    sim.run(SETTLING_S)
    shares = []
    while sim.time < 60 * minutes:
        sim.run(LOOK_EVERY_S)
        shares.append([sim.cars.on_street.mean(), sim.pedestrians.on_street.mean()])
    (cars, pedestrians), summary = np.mean(shares, axis=0), sim.summary()
    return (
        f"{name}: {cars:.1%} of cars and {pedestrians:.1%} of pedestrians out, "
        f"longest wait {summary['longest_wait']:.0f} s, {summary['accidents']} accidents"
    )


def survey_ms() -> float:
    rows = yaml.safe_load(town_level(SURVEYED_HECTARES, 1))["map"].splitlines()
    legend = Legend(Library.of(None))
    timer = timeit.Timer(
        lambda: survey_map(rows, (), legend), "import gc; gc.enable()", time.process_time
    )
    return 1000 * float(np.median(timer.repeat(9, 1)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=["village", "city", "metropolis"])
    parser.add_argument("--minutes", type=float, default=30)
    options = parser.parse_args()
    print(f"survey of 120 x 120 cells: {survey_ms():.0f} ms")
    for level in options.levels:
        print(traffic(level, options.minutes), flush=True)
