"""Time every command, and each change to a run from Python, on a small city and on large ones.

uv run tools/time_commands.py [LEVEL]...
"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from alien_city import Simulation
from alien_city.history import History
from alien_city.level.loading import find_level

COMMANDS = (
    "check level.yaml",
    "run level.yaml --seconds 60",
    "run level.yaml --seconds 60 --out results",
    "repeat results",
    "render level.yaml --at 10 -o shot.png",
    "sweep level.yaml --seeds 2 --seconds 30",
)


def jobs(level: str, folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    shutil.copyfile(find_level(level), folder / "level.yaml")
    for command in COMMANDS:
        words = [sys.executable, "-m", "alien_city", *command.split()]
        yield (
            f"`{command.replace(' level.yaml', '')}`",
            lambda words=words: subprocess.run(words, cwd=folder, check=True, capture_output=True),
        )
    sim = Simulation(level)
    history = History(sim)
    for _ in range(30):
        sim.run(1)
        history.note()
    roads = [each for each in sim.level.placements if each.piece.name == "straight"]
    road = roads[len(roads) // 2]
    yield "`summary()`, `cars` and `trips`", lambda: (sim.summary(), sim.cars, sim.trips)
    yield "`rewind` by 10 s", lambda: history.rewind(20)
    yield "`change(chaos_chance=0.1)`", lambda: sim.change(chaos_chance=0.1)
    yield "`close_street`", lambda: sim.close_street((road.column, road.row))
    yield "`save`", lambda: sim.save(folder / "run.npz")
    yield "`load`", lambda: Simulation.load(folder / "run.npz")
    yield "`reset`", sim.reset


def main(levels: list[str]) -> None:
    rows: dict[str, list[str]] = {"seconds": levels, "---": ["---"] * len(levels)}
    for level in levels:
        with tempfile.TemporaryDirectory() as folder:
            for name, job in jobs(level, Path(folder)):
                began = time.perf_counter()
                job()
                rows.setdefault(name, []).append(f"{time.perf_counter() - began:.2f}")
    for name, cells in rows.items():
        print(f"| {' | '.join([name, *cells])} |")


if __name__ == "__main__":
    main(sys.argv[1:] or ["downtown", "city", "metropolis"])
