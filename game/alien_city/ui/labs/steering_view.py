"""The steering lab in 3D: aliens on a floor, with their arrows, trails and target."""

from collections import deque

import numpy as np

from alien_city.city.lines import Vectors
from alien_city.labs.steering import Arena
from alien_city.ui.labs.lab import stage_floor
from alien_city.ui.theme import GOLD, GREEN, SERIES, TEAL, TEXT, rgb
from alien_city.view.camera import Bounds
from alien_city.view.columns import side_by_side
from alien_city.view.marks import Lines, circle, path_segments
from alien_city.view.shapes import Shapes
from alien_city.view.sky import Sky

COLOURS = (GOLD, SERIES[4], GREEN, TEAL)  # for each algorithm
TINTS = np.array([rgb(colour) for colour in COLOURS])
GRID_M = 4
GRID_COLOUR = (0.6, 0.55, 1, 0.13)
ARROW_S = 0.7  # an arrow reaches to where its agent would be after this long
BIGGEST, SMALLEST = 1.5, 0.45  # an alien's size: the more there are, the smaller
FILLING = 30.0  # the size that one would have, if it were alone and there were no limit
STEPS_A_MARK = 5
MOST_MARKS, MOST_STRETCHES = 48, 20_000  # of one trail, and of them all


def bounds_of(arena: Arena) -> Bounds:
    half = arena.size / 2
    return -half.real, -half.imag, half.real, half.imag


class Trails:
    def __init__(self, arena: Arena) -> None:
        self._arena, self._steps_since_mark = arena, 0
        self._marks: deque[Vectors] = deque()  # where all were, newest first

    def follow(self, steps: int) -> None:
        """Step the arena, and note where its agents go."""
        while steps:
            taken = min(steps, STEPS_A_MARK - self._steps_since_mark)
            self._arena.step(taken)
            steps -= taken
            self._steps_since_mark = (self._steps_since_mark + taken) % STEPS_A_MARK
            if self._steps_since_mark == 0:
                self._marks.appendleft(self._arena.agents["position"].copy())
        most = min(MOST_MARKS, MOST_STRETCHES // max(len(self._arena.agents), 1))
        while len(self._marks) > max(most, 1):
            self._marks.pop()

    def forget(self) -> None:
        self._marks.clear()

    def draw(self, lines: Lines) -> None:
        agents, size = self._arena.agents, self._arena.size
        points = np.full((1 + len(self._marks), len(agents)), complex(np.nan))
        for row, places in enumerate([agents["position"], *self._marks]):
            points[row, : len(places)] = places
        lengths = abs(np.diff(points, axis=0))
        # Not the leaps from edge to edge, nor the time before an agent was added.
        age, agent = np.nonzero((lengths > 0) & (lengths < min(size.real, size.imag) / 2))
        opacity = 0.7 * (1 - age / len(points))
        colours = side_by_side(len(age), TINTS[agents["algorithm"][agent]], opacity)
        lines.show(points[age, agent], points[age + 1, agent], colours, z=0.06)


class SteeringView:
    def __init__(self, sky: Sky, arena: Arena) -> None:
        self._arena, self.trails = arena, Trails(arena)
        west, south, east, north = bounds = bounds_of(arena)
        stage_floor(sky, bounds)
        xs, ys = np.arange(west, east, GRID_M)[1:], np.arange(south, north, GRID_M)[1:]
        starts = np.append(xs + 1j * south, west + 1j * ys)
        ends = np.append(xs + 1j * north, east + 1j * ys)
        Lines(sky).show(starts, ends, GRID_COLOUR, z=0.03, width_px=1)
        self._aliens, self._pin = Shapes(sky, "alien"), Shapes(sky, "cone")
        self._trail_lines, self._arrows, self._rings = Lines(sky), Lines(sky), Lines(sky)

    def show(self, arrows: bool, trails: bool, watched: int | None) -> None:
        arena, agents = self._arena, self._arena.agents
        places, tints = agents["position"], TINTS[agents["algorithm"]]
        size = float(np.clip(FILLING / np.sqrt(len(agents) + 1), SMALLEST, BIGGEST))
        self._aliens.show(
            places,
            heading=agents["orientation"],
            size=size,
            colour=tints,
            glow=0.35,
            travelled=agents["travelled"] / size / 2,
            speed=abs(agents["velocity"]),
        )
        self._arrows.visible, self._trail_lines.visible = arrows, trails
        if arrows:
            moving, scale = agents["velocity"] != 0, size / BIGGEST
            tips = places + agents["velocity"] * ARROW_S * scale
            self._arrows.show(
                places[moving], tips[moving], tints[moving], 0.1, 1, 0.2 * scale, 0.8 * scale
            )
        if trails:
            self.trails.draw(self._trail_lines)
        # A cone that stands on its tip, over the heads.
        self._pin.show(
            [arena.target], 2 * size + 2.2, size=[(1.1, 1.1, 1.8)], glow=0.8, pitch=np.pi
        )
        centres, radii = [arena.target] * 2, [arena.tuning["satisfaction_radius"], 0.3]
        if watched is not None:
            centres, radii = [*centres, places[watched]], [*radii, 0.7 * size]
        self._rings.show(*path_segments(circle(centres, radii, 48), closed=True), rgb(TEXT))
