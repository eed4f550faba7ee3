"""The colours of the sky and of the light, and where the light comes from, at each hour."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Colour = tuple[float, float, float]


class Daylight(NamedTuple):
    """In the order of `daylight` in common.glsl. Lights are linear, and the rest are pixels."""

    sunlight: Colour  # or moonlight
    skylight: Colour
    groundlight: Colour
    haze: Colour
    sunward_haze: Colour
    peak_haze: Colour
    low_sky: Colour
    mid_sky: Colour
    zenith: Colour
    cloud: Colour
    shares: tuple[float, float, float]  # of the lamps, of the stars, and of the sun's disc


NIGHT = Daylight(
    sunlight=(0.11, 0.16, 0.33),
    skylight=(0.045, 0.055, 0.17),
    groundlight=(0.02, 0.05, 0.08),
    haze=(0.09, 0.17, 0.33),
    sunward_haze=(0.14, 0.27, 0.44),
    peak_haze=(0.07, 0.09, 0.24),
    low_sky=(0.09, 0.11, 0.30),
    mid_sky=(0.07, 0.05, 0.21),
    zenith=(0.02, 0.02, 0.09),
    cloud=(0.20, 0.19, 0.42),
    shares=(1, 1.3, 0),
)
DAWN = Daylight(
    sunlight=(1.35, 0.95, 0.60),
    skylight=(0.20, 0.19, 0.42),
    groundlight=(0.12, 0.15, 0.22),
    haze=(0.62, 0.55, 0.76),
    sunward_haze=(1.0, 0.85, 0.62),
    peak_haze=(0.44, 0.36, 0.64),
    low_sky=(0.72, 0.54, 0.76),
    mid_sky=(0.38, 0.38, 0.72),
    zenith=(0.15, 0.19, 0.48),
    cloud=(1.0, 0.78, 0.72),
    shares=(0.5, 0.2, 1),
)
DAY = Daylight(
    sunlight=(1.25, 1.18, 0.95),
    skylight=(0.36, 0.46, 0.62),
    groundlight=(0.22, 0.34, 0.34),
    haze=(0.64, 0.88, 0.88),
    sunward_haze=(0.84, 0.96, 0.88),
    peak_haze=(0.50, 0.60, 0.84),
    low_sky=(0.44, 0.76, 0.90),
    mid_sky=(0.36, 0.56, 0.90),
    zenith=(0.32, 0.36, 0.80),
    cloud=(1.0, 0.98, 1.0),
    shares=(0, 0, 1),
)
DUSK = Daylight(
    sunlight=(1.1, 0.9, 0.68),
    skylight=(0.14, 0.15, 0.38),
    groundlight=(0.06, 0.15, 0.20),
    haze=(0.26, 0.54, 0.68),
    sunward_haze=(0.56, 0.86, 0.78),
    peak_haze=(0.27, 0.27, 0.58),
    low_sky=(0.30, 0.36, 0.68),
    mid_sky=(0.29, 0.19, 0.56),
    zenith=(0.09, 0.06, 0.26),
    cloud=(0.62, 0.48, 0.82),
    shares=(1, 1, 0),
)
# The hour, its light, and that light's bearing (anticlockwise from east) and height in degrees.
# It never sinks so low that shadows would outrun their map. By night it comes from the moons.
HOURS = (
    (0.0, NIGHT, 75, 38),
    (4.0, NIGHT, 60, 34),
    (6.0, DAWN, 8, 21),
    (8.5, DAY, -35, 40),
    (12.5, DAY, -90, 58),
    (16.5, DAY, -140, 40),
    (19.0, DUSK, -165.6, 27.4),
    (19.5, DUSK, -172, 24),
    (22.0, NIGHT, -270, 34),
    (24.0, NIGHT, -285, 38),
)


def daylight_at(hour: float) -> tuple[NDArray[np.float32], tuple[float, float, float]]:
    """A row for each field of Daylight, and the unit vector towards the light."""
    hours, lights, bearings, heights = zip(*HOURS, strict=True)
    hour %= 24
    place = float(np.interp(hour, hours, range(len(hours))))
    before = min(int(place), len(hours) - 2)
    earlier, later = np.array(lights[before : before + 2], np.float32)
    bearing, height = (math.radians(np.interp(hour, hours, it)) for it in (bearings, heights))
    level = math.cos(height)
    towards = level * math.cos(bearing), level * math.sin(bearing), math.sin(height)
    return earlier + (later - earlier) * np.float32(place - before), towards
