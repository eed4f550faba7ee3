"""Run the checker under every kind of light: on the 6 x 6 grid under each control, and on random
levels whose plans, offsets and controls keep changing.

uv run tools/soak_lights.py
"""

import argparse
import sys
from functools import partial
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from alien_city import Simulation
from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text
from tools.checker import Checker
from tools.random_levels import random_level
from tools.soak import CROWDED_PATIENCE_S, GRID_AGENTS, GRID_JUNCTIONS, Outcome, run_case

CONTROLS = ("fixed", "actuated", "max_pressure", "flashing", "off")
PAUSES_S = (0.5, 2, 6, 20)


def give_orders_at_random(checker: Checker, seconds: float, seed: int) -> None:
    """A few seconds apart, so that many come while the last is still being carried out."""
    sim, dice = checker.sim, Random(seed)
    usual = sim.lights.plans["default"].written()["steps"]
    arrows = {"seconds": 6, "north": "turn-left", "south": "turn-left"}
    sim.lights.define("arrows", [arrows, usual[-2], *usual])
    cells = [light.cell for light in sim.lights]
    while sim.time < seconds:
        for cell in dice.sample(cells, (len(cells) + 2) // 3):
            plan, control = dice.choice(["default", "arrows"]), dice.choice(["fixed", *CONTROLS])
            sim.lights.configure(cell, plan=plan, offset=dice.uniform(0, 50), control=control)
        checker.run(dice.choice(PAUSES_S))


def soak_grid(control: str, minutes: float) -> Outcome:
    level = level_from_text(grid_level(GRID_JUNCTIONS), **GRID_AGENTS)
    checker = Checker(Simulation(level, chaos_chance=0, light_control=control))
    checker.run(60 * minutes)
    return checker, []


def soak_random_level(number: int, minutes: float) -> Outcome:
    level = level_from_text(random_level(number).replace("S", "L"))
    checker = Checker(Simulation(level, chaos_chance=0), CROWDED_PATIENCE_S)
    give_orders_at_random(checker, 60 * minutes, number)
    counts = checker.sim.summary()
    return checker, [
        f"{counts[it]} {it}" for it in ("red_lights_run", "stop_signs_run") if counts[it]
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of each case")
    parser.add_argument("--levels", type=int, default=60, help="how many random levels")
    parser.add_argument("--first", type=int, default=0, help="the first random level's number")
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.levels)
    cases = {f"grid, {control}": partial(soak_grid, control) for control in CONTROLS[1:4]}
    cases |= {f"level {number}": partial(soak_random_level, number) for number in numbers}
    failed = 0
    for name, case in cases.items():
        line, failures = run_case(partial(case, options.minutes))
        print(
            f"{'FAIL' if failures else 'ok  '} {name}: {line}", *failures, sep="\n    ", flush=True
        )
        failed += bool(failures)
    print(f"{len(cases) - failed} passed, {failed} failed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
