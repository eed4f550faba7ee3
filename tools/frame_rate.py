"""Times frames with no window, while the simulation runs and the camera circles the city.

uv run python -m tools.frame_rate downtown --size 1280x720
uv run python -m tools.frame_rate --grid 40 --cars 10000 --pedestrians 10000 --size 1920x1080

With --no-drawing, frames come at the full rate without a GPU, and only the hand-over is timed.
"""

import argparse
import cmath
import json
import math
import time
from dataclasses import replace
from typing import Any

import numpy as np

from alien_city.level.generate import grid_level
from alien_city.level.loading import level_from_text
from alien_city.simulation import Simulation
from alien_city.ui.stepper import Stepper
from alien_city.view.camera import Viewpoint
from alien_city.view.display import offscreen
from alien_city.view.quality import PRESETS, preset_for
from alien_city.view.scene import Scene
from alien_city.view.sky import Sky
from alien_city.view.views import opening_view, overview, street_view

SETTLING_S = 1.0  # of frames that are not timed, while shaders compile and buffers grow
CIRCLING_RADIANS_S = 0.15


def circled(start: Viewpoint, seconds: float) -> Viewpoint:
    """Round the spot of ground that the camera looks at."""
    angle, reach = CIRCLING_RADIANS_S * seconds, start.z / math.tan(-start.pitch)
    shift = cmath.rect(reach, start.heading) * (1 - cmath.rect(1, angle))
    return replace(start, x=start.x + shift.real, y=start.y + shift.imag).turned(angle, 0)


def triangles_under(sky: Sky) -> int:
    """That the next frame will draw, in all its passes."""
    nodes = (node for layer in sky.layers for node in layer.find_all_matches("**/+GeomNode"))
    return sum(
        max(node.get_instance_count(), 1) * node.node().get_geom(0).get_primitive(0).get_num_faces()
        for node in nodes
        if not node.is_hidden()
    )


def time_frames(
    scene: Scene, stepper: Stepper, start: Viewpoint, seconds: float, refresh_hz: float, draws: bool
) -> dict[str, Any]:
    """A frame's time runs until the GPU has finished it, and leaves out the wait for the screen."""
    output = scene.sky.output
    pixel = output.make_display_region(0, 2 / output.size[0], 0, 2 / output.size[1])
    pixel.active = False
    frames = []
    began, first_time = time.perf_counter(), stepper.moment.snapshot.time
    while (now := time.perf_counter()) < began + SETTLING_S + seconds:
        moment, all_cpu, cpu = stepper.moment, time.process_time(), time.thread_time()
        scene.show(moment.snapshot, circled(start, now - began), moment.blend(now))
        handing_over = time.thread_time() - cpu
        if draws:
            scene.sky.draw()
            pixel.get_screenshot()  # reading a pixel back waits for the GPU
        took = time.perf_counter() - now
        if now >= began + SETTLING_S:
            frames.append((took, time.process_time() - all_cpu, handing_over))
        time.sleep(max(1 / refresh_hz - took, 0))
    frame_ms, cpu_ms, handing_over_ms = 1000 * np.array(frames).T
    snapshot = stepper.moment.snapshot
    figures = {
        "frames_a_second": len(frames) / (now - began - SETTLING_S),
        "median_frame_ms": np.median(frame_ms),
        "p99_frame_ms": np.percentile(frame_ms, 99),
        "longest_frame_ms": frame_ms.max(),
        "frames_over_twice_the_median": (frame_ms > 2 * np.median(frame_ms)).sum(),
        "triangles": triangles_under(scene.sky),
        "median_frame_cpu_ms": np.median(cpu_ms),  # on all cores, with the simulation
        "median_hand_over_cpu_ms": np.median(handing_over_ms),
        "p99_hand_over_cpu_ms": np.percentile(handing_over_ms, 99),
        "longest_hand_over_cpu_ms": handing_over_ms.max(),
        "simulated_seconds_a_second": (snapshot.time - first_time) / (now - began),
        "on_street": snapshot.cars["on_street"].sum() + snapshot.pedestrians["on_street"].sum(),
    }
    return {name: round(float(value), 2) for name, value in figures.items()}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("level", nargs="?", default="downtown")
    parser.add_argument("--grid", type=int, help="junctions a side, instead of a level")
    parser.add_argument("--cars", type=int, dest="number_of_cars")
    parser.add_argument("--pedestrians", type=int, dest="number_of_pedestrians")
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--quality", choices=PRESETS, help="by default, as the window chooses")
    parser.add_argument("--at", type=float, default=60, help="simulated seconds to run first")
    parser.add_argument("--seconds", type=float, default=10, help="timed from each viewpoint")
    parser.add_argument("--refresh", type=float, default=60, help="the most frames a second")
    parser.add_argument("--no-drawing", action="store_false", dest="draws")
    options = parser.parse_args(arguments)
    counts = {
        name: count
        for name, count in vars(options).items()
        if name.startswith("number_of") and count is not None
    }
    level = level_from_text(grid_level(options.grid)) if options.grid else options.level
    sim = Simulation(level, **counts)
    sim.run(options.at)
    width, height = map(int, options.size.split("x"))
    with offscreen((width, height)) as output:
        renderer = output.get_gsg().driver_renderer
        quality = options.quality or preset_for(renderer)
        print(json.dumps({"renderer": renderer, "quality": quality, "size": options.size}))
        scene = Scene(Sky(output, PRESETS[quality]), sim.level, sim.scenery)
        viewpoints = {
            "opening": opening_view(sim.scenery, width / height),
            "street": street_view(sim.level, sim.snapshot()),
            "whole city": overview(sim.scenery, width / height),
        }
        stepper = Stepper(sim)
        for name, viewpoint in viewpoints.items():
            figures = time_frames(
                scene, stepper, viewpoint, options.seconds, options.refresh, options.draws
            )
            print(json.dumps({"view": name, **figures}), flush=True)
        stepper.stop()


if __name__ == "__main__":
    main()
