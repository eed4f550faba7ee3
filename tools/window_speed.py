"""Times the window's start, and the Python of each of its frames. It needs a display.

xvfb-run -a uv run python -m tools.window_speed
xvfb-run -a uv run python -m tools.window_speed --agents 200000
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

FRAME_S = 1 / 60
AGENTS_A_JUNCTION = 12.5
SETTLING_FRAMES = 20
STARTS = 3


def own_preferences(folder: str):
    return patch("alien_city.ui.preferences.config_folder", lambda: Path(folder))


def open_and_leave() -> None:
    """As `alien-city`, but it closes once the city has been drawn."""
    from alien_city.cli import main
    from alien_city.ui.shell import Shell

    frame = Shell.frame

    def last_frame(shell: Shell, seconds: float) -> None:
        frame(shell, seconds)
        if shell.activity is not None:
            shell.window.output.get_screenshot()  # which waits for the driver
            print(json.dumps([time.time(), time.process_time()]))
            shell.is_open = False

    with tempfile.TemporaryDirectory() as folder, own_preferences(folder):
        Shell.frame = last_frame
        main([])


def time_start() -> dict[str, float]:
    command = [sys.executable, "-c", "import tools.window_speed as it; it.open_and_leave()"]
    rounds = []
    warm = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # the first round leaves its bytecode
    for _ in range(STARTS):
        began = time.time()
        ended = subprocess.run(command, env=warm, capture_output=True, check=True)
        drawn, cpu = json.loads(ended.stdout)
        rounds.append((drawn - began, cpu))
    seconds, cpu = map(min, zip(*rounds, strict=True))
    return {"start_to_first_frame_s": round(seconds, 2), "cpu_s": round(cpu, 2)}


def time_frames(shell, frames: int) -> dict[str, float]:
    """CPU of the window's thread, without drawing. `scene` is the part that hands over agents."""
    import numpy as np

    scene, took, in_scene = shell.activity.scene, [], []
    show = scene.show

    def timed_show(*arguments) -> None:
        began = time.thread_time()
        show(*arguments)
        in_scene.append(time.thread_time() - began)

    with patch.object(scene, "show", timed_show), patch.object(shell.window, "draw", lambda: None):
        for _ in range(SETTLING_FRAMES + frames):
            began = time.thread_time()
            shell.frame(FRAME_S)
            took.append(time.thread_time() - began)
            time.sleep(max(FRAME_S - took[-1], 0))
    whole_ms, scene_ms = 1000 * np.array([took, in_scene])[:, SETTLING_FRAMES:]
    return {
        "panels_ms": round(float(np.mean(whole_ms - scene_ms)), 2),
        "panels_longest_ms": round(float(np.max(whole_ms - scene_ms)), 2),
        "scene_ms": round(float(np.mean(scene_ms)), 2),
    }


def time_city(shell, agents: int | None, frames: int) -> None:
    from alien_city.level.generate import MOST_JUNCTIONS, grid_level
    from alien_city.level.loading import level_from_text
    from alien_city.simulation import Simulation
    from alien_city.ui.city.room import CityRoom

    if agents is None:
        sim = Simulation("downtown")
    else:
        side = min(round(math.sqrt(agents / AGENTS_A_JUNCTION)), MOST_JUNCTIONS)
        level = level_from_text(grid_level(side))
        sim = Simulation(level, number_of_cars=agents // 2, number_of_pedestrians=agents // 2)
    sim.run(20)
    shell.activities.close()
    shell.preferences.values.clear()
    shell.open(lambda shell: CityRoom(shell, sim), "the city")
    while shell.activity is None:
        shell.frame(FRAME_S)
    city = shell.activity
    for panels in ("none", "Settings", "Events", "Charts"):
        if panels == "Settings":
            city.inspector.step("car", 1)
            shell.camera.land()
        if panels != "none":
            city.rail.toggle(panels)
        figures = {"agents": len(sim.cars) + len(sim.pedestrians), "open": panels}
        print(json.dumps(figures | time_frames(shell, frames)), flush=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--agents", type=int, default=20_000, help="timed after downtown")
    parser.add_argument("--frames", type=int, default=120, help="with each panel")
    options = parser.parse_args(arguments)
    print(json.dumps(time_start()), flush=True)

    from alien_city.ui.shell import Shell

    with tempfile.TemporaryDirectory() as folder, own_preferences(folder):
        shell = Shell()
        for agents in (None, options.agents):
            time_city(shell, agents, options.frames)
        shell.close()


if __name__ == "__main__":
    main()
