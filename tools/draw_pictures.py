"""Draws the README's clip and the pictures of docs/graphics.md.

uv run python -m tools.draw_pictures [clip] [hours] [overlays]
"""

import math
import sys
from pathlib import Path

import numpy as np

from alien_city import Simulation
from alien_city.view.camera import Viewpoint
from alien_city.view.clips import write_clip
from alien_city.view.directing import Shot
from alien_city.view.photographer import Photographer
from alien_city.view.picture import Picture
from alien_city.view.views import looking_at, opening_view

IMAGES = Path(__file__).parents[1] / "docs" / "images"
JUNCTION = 920 - 1000j  # of `city`, with towers on one side, domes on the other and the moons ahead
CLIP_S, CLIP_RATE, CLIP_SPEED = 7, 100 / 7, 1.25  # a GIF counts in hundredths of a second
CLIP_SIZE = (896, 448)


def _busy_city() -> Simulation:
    crowd = {"number_of_cars": 900, "number_of_pedestrians": 4000}
    return Simulation("city", chaos_chance=0, max_chaos_time=120, blink_speed=4, **crowd)


def _liveliest_time() -> float:
    """When the most driving is about to be done in the junction."""
    sim, driving, first_s = _busy_city(), [], 100
    sim.run(first_s)
    for _ in range(200):
        cars = sim.cars
        driving.append(
            cars.speed[cars.on_street & (abs(cars.x + 1j * cars.y - JUNCTION) < 16)].sum()
        )
        sim.run(1)
    return first_s + int(np.convolve(driving, np.ones(int(CLIP_S * CLIP_SPEED)), "valid").argmax())


def clip() -> None:
    sim = _busy_city()
    sim.run(_liveliest_time())
    for agents, drink, spot in (
        (sim.pedestrians, sim.make_pedestrian_drunk, JUNCTION - 6 - 6j),
        (sim.cars, sim.make_car_drunk, JUNCTION - 2 + 25j),
    ):
        drink(
            int(np.where(agents.on_street, abs(agents.x + 1j * agents.y - spot), np.inf).argmin())
        )
    eye = JUNCTION - 2 - 26j
    shot = Shot(viewpoint=Viewpoint(eye.real, eye.imag, 9.5, math.radians(83), math.radians(-7)))
    photographer, count = Photographer(CLIP_SIZE, "high"), round(CLIP_S * CLIP_RATE)
    frames = photographer.frames(sim, shot, (), count, 1 / CLIP_RATE, CLIP_SPEED)
    write_clip(IMAGES / "city.gif", frames, CLIP_SIZE, CLIP_RATE)


def _sheet(name: str, pictures: list[Picture], columns: int) -> None:
    rows = [np.hstack(pictures[at : at + columns]) for at in range(0, len(pictures), columns)]
    Picture(np.vstack(rows)).save(IMAGES / name)


def hours() -> None:
    sim, photographer = Simulation("downtown"), Photographer((600, 338), "high")
    sim.run(60)
    shot = Shot(viewpoint=opening_view(sim.scenery, 16 / 9))
    _sheet("hours.jpg", [photographer.picture(sim, shot, (), at) for at in (6, 12, 19, 23)], 2)


def overlays() -> None:
    sim = Simulation("downtown", number_of_cars=60, chaos_chance=0.05)
    sim.run(300)
    photographer = Photographer((464, 261), "high")
    near = Shot(viewpoint=looking_at(100 - 78j, 34, math.radians(80), math.radians(-52)))
    pictures = [
        photographer.picture(sim, near, [it]) for it in ("navmesh", "links", "solids", "rays")
    ]
    pictures += [
        photographer.picture(sim, Shot("above"), [it]) for it in ("congestion", "accidents")
    ]
    _sheet("overlays.jpg", pictures, 2)


if __name__ == "__main__":
    for draw in (clip, hours, overlays):
        if draw.__name__ in sys.argv[1:] or not sys.argv[1:]:
            draw()
