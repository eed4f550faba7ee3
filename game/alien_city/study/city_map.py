"""The report's map: the city from above, with each lane's delay and the accidents."""

import math
from typing import NamedTuple

import numpy as np

from alien_city.city.chords import lane_chords
from alien_city.city.lines import Vectors
from alien_city.city.tables import Streets
from alien_city.kernels.tables import NONE, as_array
from alien_city.level.level import Level
from alien_city.level.prefabs import PIECE_SIZE_M, STREET
from alien_city.level.sides import STEP, turned
from alien_city.sim.columns import Records
from alien_city.sim.tallies import Numbers
from alien_city.study.charts import round_step
from alien_city.study.pages import render

RAMP = ("#333f7d", "#2d6696", "#23939f", "#3cbd8e", "#9bdc6a", "#f4f07a")  # red is for accidents
BRIGHT_SHARE = 0.95  # of the lanes that are below the top of the ramp, at least
PICTURE = (1080, 860)  # pixels, at most
BORDER_PIXELS = 30
SPOT_PIXELS = (5.5, 18.0)  # the radii for one accident, and for the most
LANE_M, THINNEST_PIXELS = 2.8, 1.2
MOST_NAMES, MOST_NUMBERS = 30, 30
MOST_JUNCTIONS_MARKED = 2500


class CityMap(NamedTuple):
    picture: str
    ramp: list[tuple[str, float]]  # each colour, and the least delay that it stands for


def city_map(
    level: Level,
    streets: Streets,
    lane_delays: Numbers,
    junctions: Records,
    spots: list[tuple[str, int, complex]],
) -> CityMap:
    """The picture's y points south."""
    size = PIECE_SIZE_M * np.array([level.columns, level.rows])
    pixel = round(float(max(size / (np.array(PICTURE) - 2 * BORDER_PIXELS))), 3)  # m
    corner = round(-PIECE_SIZE_M / 2 - BORDER_PIXELS * pixel, 1)
    bands, ramp = _lanes_by_delay(streets, lane_delays)
    most = max((count for _, count, _ in spots), default=1)
    growth = min(SPOT_PIXELS[0], SPOT_PIXELS[1] / math.sqrt(most))
    named = [each for each in level.placements if each.name != f"{each.column},{each.row}"]
    picture = render(
        "map.svg",
        view=[corner, corner, *(size + 2 * BORDER_PIXELS * pixel).round(1)],
        pixel=pixel,
        lane_width=max(LANE_M, THINNEST_PIXELS * pixel),
        bands=bands,
        junctions=junctions if len(junctions) <= MOST_JUNCTIONS_MARKED else [],
        spots=[
            {
                "x": round(centre.real, 1),
                "y": round(-centre.imag, 1),
                "radius": round(pixel * max(growth * math.sqrt(count), SPOT_PIXELS[0] / 2), 2),
                "count": count,
                "has_pedestrian": kind == "pedestrian_accident",
            }
            for kind, count, centre in spots
        ],
        columns=_numbers(level.columns, size.max()),
        rows=_numbers(level.rows, size.max()),
        names=[(each.name, each.centre[0], -each.centre[1]) for each in named[:MOST_NAMES]],
        **_ground(level),
    )
    return CityMap(picture, ramp)


def _numbers(count: int, across_m: float) -> list[tuple[int, float]]:
    step = max(int(round_step(across_m / PIECE_SIZE_M, MOST_NUMBERS)), 1)
    return [(number, number * PIECE_SIZE_M) for number in range(0, count, step)]


def _ground(level: Level) -> dict[str, str]:
    paths: dict[str, list[str]] = {"houses": [], "parks": [], "roads": []}
    for placement in level.placements:
        piece, (x, y) = placement.piece, placement.centre
        centre = f"M{x:g} {-y:zg}"
        arms = sorted(STEP[side] for side in turned(piece.arms, placement.quarter_turns))
        ends = [(PIECE_SIZE_M / 2 * east, PIECE_SIZE_M / 2 * south) for east, south in arms]
        if len(ends) == 2:  # a straight or a curve
            (east, south), (to_east, to_south) = ends
            start = f"M{x + east:g} {south - y:zg}"
            bend = f"{-east:zg} {-south:zg}"
            paths["roads"].append(f"{start}c{bend} {bend} {to_east - east:g} {to_south - south:g}")
        elif ends:
            paths["roads"] += [f"{centre}l{east:g} {south:g}" for east, south in ends]
        else:
            is_park = piece.places and not any(link.target == STREET for link in piece.links)
            paths["parks" if is_park else "houses"].append(f"{centre}h0")
    return {name: "".join(parts) for name, parts in paths.items()}


def _lanes_by_delay(
    streets: Streets, delays: Numbers
) -> tuple[list[tuple[str, str]], list[tuple[str, float]]]:
    """A lane's delay includes that of the turn after it, so a short one counts as a piece long."""
    lanes = as_array(streets.lanes)
    is_street = lanes["district"] != NONE
    a_metre = np.maximum(delays, 0) / np.maximum(lanes["length"], PIECE_SIZE_M)
    top = float(np.quantile(a_metre[is_street], BRIGHT_SHARE)) if is_street.any() else 0.0
    step = round_step(top or float(a_metre.max(initial=0)) or 1.0, 2 * len(RAMP))
    least = step * np.array([0, 1, 2, 4, 6, 8])
    band = np.searchsorted(least, a_metre, "right") - 1

    starts, ends, lane = lane_chords(streets)
    in_bands = (is_street[lane] & (band[lane] == number) for number in range(len(RAMP)))
    bands = [
        (colour, _lines(starts[rows].conj(), ends[rows].conj()))
        for colour, rows in zip(RAMP, in_bands, strict=True)
    ]
    return bands, list(zip(RAMP, least.tolist(), strict=True))


def _lines(start: Vectors, end: Vectors) -> str:
    goes_on = abs(start - np.append(np.nan, end[:-1])[: len(end)]) < 0.01
    parts = zip(goes_on, start.tolist(), end.tolist(), strict=True)
    return "".join(
        ("" if is_joined else f"M{first.real:.1f} {first.imag:.1f}")
        + f"L{last.real:.1f} {last.imag:.1f}"
        for is_joined, first, last in parts
    )
