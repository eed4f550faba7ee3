"""Where the traffic is thick, and where it comes to grief."""

import weakref
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.city.chords import chords_of
from alien_city.kernels.tables import NONE, as_array
from alien_city.sim.events import CAR_ACCIDENT, PEDESTRIAN_ACCIDENT
from alien_city.sim.run import Run
from alien_city.view.camera import Bounds
from alien_city.view.marks import GroundPicture, Lines
from alien_city.view.overlays.overlay import GOLD, ORANGE, Overlay, Showing
from alien_city.view.sky import Sky

TEAL, MAGENTA = (0.1, 0.8, 0.72), (1.0, 0.25, 0.8)  # red is kept for the blink
RAMP = np.array([TEAL, GOLD, ORANGE, MAGENTA])
PACKED = 0.75  # the share of a lane that cars take up at the hot end of the ramp
REDRAW_S = 1.0  # simulated
LANE_WIDTH_M = 2.4

FINEST_CELL_M = 1.5
MOST_CELLS = 640  # along a side
SPREAD_CELLS = 3.0  # the standard deviation of one accident's patch
FEWEST_AT_THE_HOT_END = 3.0


def heat_colours(shares: NDArray[Any], opacities: NDArray[Any]) -> NDArray[np.float64]:
    stops = np.linspace(0, 1, len(RAMP))
    return np.column_stack([*(np.interp(shares, stops, channel) for channel in RAMP.T), opacities])


class Congestion(Overlay):
    title = "Congestion"
    description = "How much of each lane cars have taken up, over about the last 20 seconds."
    legend = (("empty", TEAL), ("a quarter", GOLD), ("half", ORANGE), ("packed", MAGENTA))

    def __init__(self, sky: Sky) -> None:
        super().__init__(sky)
        self._lines = self.adopt(Lines(sky))
        self._scenery: object = None  # which tells one city from another
        self._read_at: object = None

    def read(self, run: Run) -> Showing | None:
        world = run.world
        if (moment := (weakref.ref(world), world.clock.now // REDRAW_S)) == self._read_at:
            return None
        self._read_at = moment
        if run.blueprint.city.scenery is not self._scenery:
            self._scenery = run.blueprint.city.scenery
            starts, ends, lanes = chords_of(world.streets)
            on_street = (lanes != NONE) & (world.streets.lanes["district"][lanes] != NONE)
            self._starts, self._ends, self._lanes = (it[on_street] for it in (starts, ends, lanes))
        shares = (world.queues["crowding"][self._lanes] / PACKED).clip(0, 1)
        order = shares.argsort(kind="stable")  # the worst are drawn last, over the others
        shares = shares[order]
        colours = heat_colours(shares, np.interp(shares, (0, 0.3), (0.3, 0.9)))
        strokes = self._starts[order], self._ends[order], colours
        return partial(self._lines.show, *strokes, 0.1, 1.5 + 3 * shares, LANE_WIDTH_M, flat=True)


class Accidents(Overlay):
    title = "Accidents"
    description = "Where accidents have happened, against the worst spot."
    legend = (("few", TEAL), ("some", GOLD), ("many", ORANGE), ("most", MAGENTA))

    def __init__(self, sky: Sky) -> None:
        super().__init__(sky)
        self._picture = self.adopt(GroundPicture(sky, smooth=True))
        self._times, self._points = np.zeros(0), np.zeros(0, complex)
        self._read_at: object = None

    def read(self, run: Run) -> Showing | None:
        world = run.world
        totals = world.event_totals[CAR_ACCIDENT], world.event_totals[PEDESTRIAN_ACCIDENT]
        if (moment := (weakref.ref(world), totals)) == self._read_at:
            return None
        self._read_at = moment
        events = as_array(world.events)[: world.clock.event_count]
        # The world keeps only its latest events, so older accidents are remembered here.
        is_full = world.clock.event_count > len(world.events)
        older = self._times < (events["time"].min() if is_full else 0)
        events = events[np.isin(events["kind"], (CAR_ACCIDENT, PEDESTRIAN_ACCIDENT))]
        self._times = np.append(self._times[older], events["time"])
        self._points = np.append(self._points[older], events["position"])
        return partial(
            self._picture.show, *heat_map(self._points, run.blueprint.city.scenery.bounds)
        )


def heat_map(points: NDArray[Any], bounds: Bounds) -> tuple[NDArray[np.uint8], Bounds]:
    """Rows of RGBA from the north, and the ground that they cover."""
    west, south, east, north = bounds
    cell = max(FINEST_CELL_M, max(east - west, north - south) / MOST_CELLS)
    reach = round(3 * SPREAD_CELLS)
    west, north = west - reach * cell, north + reach * cell
    rows, columns = (int(span / cell) + reach + 1 for span in (north - south, east - west))
    south, east = north - rows * cell, west + columns * cell
    edges = [(-north, -south), (west, east)]
    heat = np.histogram2d(-points.imag, points.real, (rows, columns), edges)[0].astype(np.float32)
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / SPREAD_CELLS) ** 2).tolist()
    for axis in range(2):  # one accident alone peaks at 1
        heat = np.add.reduce(
            [share * np.roll(heat, at - reach, axis) for at, share in enumerate(bell)]
        )
    hottest = max(float(heat.max()), FEWEST_AT_THE_HOT_END)
    levels = np.linspace(0, 1, 256)  # of the square root, which spreads the ramp over a patch
    opacities = np.interp(levels**2 * hottest, (0.02, 0.6), (0, 0.85))
    palette = (255 * heat_colours(levels**1.5, opacities)).astype(np.uint8)
    return palette[(255 * np.sqrt(heat / hottest)).astype(np.uint8)], (west, south, east, north)
