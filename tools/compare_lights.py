"""What each way of running the lights does to delay, against fixed time on the same seeds.

uv run tools/compare_lights.py
"""

import argparse
from collections.abc import Iterator

from alien_city.level.generate import grid_level
from alien_city.level.level import Level
from alien_city.level.loading import level_from_text
from alien_city.study import sweep
from alien_city.study.statistics import mean_and_margin

BASELINE = "fixed time"
# Most trips run the length of an avenue, whose lights are unevenly spaced.
TWO_WAY = """
settings: {number_of_cars: 20, number_of_pedestrians: 20}
map: |
  .HH..|...|..|....|...|..|..HH.
  -----L---L--L----L---L--L-----
  .HH..|...|..|....|...|..|..HH.
"""
ONE_WAY = """
settings: {number_of_cars: 20, number_of_pedestrians: 20}
map: |
  .HH..|...|..|....|...|..|..HH.
  +--->L->-L>-L->--L->-L>-L->--+
  |HH..|...|..|....|...|..|..HH|
  |............................|
  +----------------------------+
"""
TOWNS = {  # each with the ends of its green wave
    "5 x 5 grid": (grid_level(5), "0,6", "12,6"),
    "two-way avenue": (TWO_WAY, "0,1", "29,1"),
    "one-way avenue": (ONE_WAY, "0,1", "29,1"),
}


def levels_of(text: str, start: str, end: str) -> Iterator[Level]:
    body = "".join(line for line in text.splitlines(True) if not line.startswith("name:"))
    in_step = "{time: 0, do: configure_light, at: all, offset: 0}"
    wave = f"{{time: 0, do: green_wave, from_cell: '{start}', to_cell: '{end}'}}"
    for name, control, events in (
        (BASELINE, "fixed", in_step),
        ("green wave", "fixed", f"{in_step}, {wave}"),
        ("built-in offsets", "fixed", ""),
        ("actuated", "actuated", ""),
        ("max-pressure", "max_pressure", ""),
        ("off", "off", ""),
    ):
        text = f"{body}name: {name}\nevents: [{events}]\n"
        yield level_from_text(text, name, light_control=control)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=900)
    parser.add_argument("--workers", type=int, help="by default, one for each core")
    options = parser.parse_args()
    print("| town | lights | delay of a car trip, s | against fixed time | delay of a walk, s |")
    print("| --- | --- | --- | --- | --- |")
    for town, (text, start, end) in TOWNS.items():
        levels = list(levels_of(text, start, end))
        runs = sweep(levels, chaos_chance=0, **vars(options)).runs
        fixed = runs["mean_car_delay"][runs["level"] == BASELINE]
        for level in levels:
            own = runs[runs["level"] == level.name]
            cars, walkers = (
                "{:.1f} ± {:.1f}".format(*mean_and_margin(own[f"mean_{who}_delay"]))
                for who in ("car", "pedestrian")
            )
            gain = 100 * (own["mean_car_delay"] - fixed) / fixed.mean()
            change = "{:+.0f}% ± {:.0f}".format(*mean_and_margin(gain)) * (level.name != BASELINE)
            print(f"| {town} | {level.name} | {cars} | {change} | {walkers} |", flush=True)


if __name__ == "__main__":
    main()
