"""What agents can sense, and what they sense it with."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.city.tables import GO, STOP, WAIT
from alien_city.kernels.tables import NONE, Table, as_array
from alien_city.sim.rays import NOTHING, rays_of
from alien_city.sim.run import Run
from alien_city.view.columns import rgba, xyz
from alien_city.view.marks import Fills, Lines, circle, path_segments
from alien_city.view.overlays.overlay import (
    BLUE,
    GOLD,
    GREEN,
    ORANGE,
    PINK,
    RED,
    VIOLET,
    WHITE,
    Overlay,
    Showing,
    focus_of,
    nearest,
)
from alien_city.view.sky import Sky

MOST_OF_A_KIND = 500  # the nearest are drawn
RAY_HEIGHT_M = 0.6
SOLID_HEIGHT_M = 1.6
RING_CORNERS = 14
BOX_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])

Strokes = tuple[NDArray[Any], NDArray[Any], NDArray[Any]]  # starts, ends and colours


def _outlined(polygons: NDArray[Any], colour: Any, z: float, opacity: float = 1) -> Strokes:
    starts, ends = path_segments(polygons, closed=True)
    colours = np.broadcast_to(rgba(colour, opacity), (len(polygons), 4))
    return xyz(starts, z), xyz(ends, z), colours.repeat(polygons.shape[1], axis=0)


def _caged(boxes: NDArray[Any], colour: Any) -> list[Strokes]:
    """All twelve edges of each box."""
    floor, ceiling = (_outlined(boxes, colour, z) for z in (0.1, SOLID_HEIGHT_M))
    return [floor, ceiling, (floor[0], ceiling[0], floor[2])]


def _boxes(centres: Any, directions: Any, half_lengths: Any, half_widths: Any) -> NDArray[Any]:
    corners = np.outer(half_lengths, BOX_CORNERS.real) + 1j * np.outer(
        half_widths, BOX_CORNERS.imag
    )
    boxes: NDArray[Any] = centres[:, None] + directions[:, None] * corners
    return boxes


class _Senses(Overlay):
    def __init__(self, sky: Sky) -> None:
        super().__init__(sky)
        self._lines, self._fills = self.adopt(Lines(sky)), self.adopt(Fills(sky))

    def _near(self, agents: Table[Any]) -> NDArray[np.intp]:
        out = np.flatnonzero(agents["on_street"])
        return out[nearest(agents["position"][out], focus_of(self.sky.sight), MOST_OF_A_KIND)]

    def _showing_of(self, strokes: list[Strokes], boxes: NDArray[Any], colours: Any) -> Showing:
        starts, ends, tints = (np.concatenate(column) for column in zip(*strokes, strict=True))

        def show() -> None:
            self._lines.show(starts, ends, tints, width_px=1.5, width_m=0.05)
            self._fills.show(boxes, rgba(colours, 0.35), z=0.12)

        return show


class Solids(_Senses):
    title = "Solids"
    description = "All that rays can hit. A light's solid stops cars only while it is on."
    legend = (
        ("red light", RED),
        ("amber light", GOLD),
        ("green light: off", GREEN),
        ("stop sign", ORANGE),
        ("car", BLUE),
        ("pedestrian", WHITE),
    )

    def read(self, run: Run) -> Showing:
        world, focus = run.world, focus_of(self.sky.sight)
        solids = as_array(world.streets.solids)
        solids = solids[nearest(solids["centre"], focus, MOST_OF_A_KIND)]
        boxes = _boxes(*(solids[it] for it in ("centre", "direction", "half_length", "half_width")))
        showing = np.append(world.signals["showing"], NONE)[solids["group"]]
        kinds = np.select([showing == STOP, showing == WAIT, showing == GO], [0, 1, 2], 3)
        colours = np.array([colour for _, colour in self.legend])[kinds]
        is_on = showing != GO

        rows = self._near(world.cars)
        centres, directions, lengths, widths = (
            world.cars[column][rows] for column in ("position", "direction", "length", "width")
        )
        rows = self._near(world.pedestrians)
        rings = circle(world.pedestrians["position"][rows], world.pedestrians["radius"][rows], 8)
        strokes = [
            *_caged(boxes[is_on], colours[is_on]),
            _outlined(boxes[~is_on], GREEN, 0.1),
            *_caged(_boxes(centres, directions, lengths / 2, widths / 2), BLUE),
            *(_outlined(rings, WHITE, z) for z in (0.1, RAY_HEIGHT_M)),
        ]
        return self._showing_of(strokes, boxes[is_on], colours[is_on])


class Rays(_Senses):
    title = "Rays"
    description = "Cars' rays, coloured by what they hit, and how far pedestrians sense."
    legend = (
        ("nothing", GREEN),
        ("a car", GOLD),
        ("a pedestrian", PINK),
        ("a sign or light", ORANGE),
        ("bumper box", BLUE),
        ("a pedestrian's reach", VIOLET),
    )

    def read(self, run: Run) -> Showing:
        world = run.world
        rays = rays_of(world, self._near(world.cars))
        colours = rgba([colour for _, colour in self.legend])
        colours[NOTHING, 3] = 0.7
        is_used = np.arange(rays["starts"].shape[1]) < rays["count"][:, None]
        starts, ends = (xyz(rays[end][is_used], RAY_HEIGHT_M) for end in ("starts", "ends"))
        rows = self._near(world.pedestrians)
        reach = world.pedestrians["senses"]["reach"][rows]
        rings = circle(world.pedestrians["position"][rows], reach, RING_CORNERS)
        strokes = [
            _outlined(rings, VIOLET, 0.12, opacity=0.7),
            _outlined(rays["bumper"], BLUE, 0.14),
            (starts, ends, colours[rays["hit"].repeat(rays["count"])]),
        ]
        return self._showing_of(strokes, rays["bumper"], BLUE)
