"""In the city: how each of the four searches would route the selected car, beside Detour."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.city.chords import lane_chords
from alien_city.city.lines import Vectors
from alien_city.labs.search.graph import ALGORITHMS, DEFAULT_WEIGHT
from alien_city.labs.search.lanes import Route, Routes, route_car
from alien_city.simulation import Simulation
from alien_city.ui.city.inspector import Selection
from alien_city.ui.city.tool import Tool
from alien_city.ui.labs.lab import framing, slider
from alien_city.ui.labs.search_view import COLOURS, results_table
from alien_city.ui.theme import QUIET, SMALL_PX, TEXT, rgb
from alien_city.ui.widgets import button, labelled, paragraph, share_of_row
from alien_city.view.marks import Lines, circle, path_segments
from alien_city.view.scene import Scene

if TYPE_CHECKING:
    from alien_city.ui.city.room import CityRoom

APART_M = 1.1  # routes that share a lane are drawn side by side
MARGIN_M = 25.0
PITCH_DEGREES = -70
CARS_TRIED = 12  # in looking for one with a long way to go
NOBODY = "none"


class Reading(NamedTuple):
    car: int
    routes: Routes | None
    lit: tuple[Vectors, Vectors]  # the lanes that one search has expanded


class RoutesTool(Tool):
    def __init__(self, city: "CityRoom") -> None:
        super().__init__(city)
        self.w, self.lit = DEFAULT_WEIGHT, "a-star"
        self.reading: Reading | None = None
        self._car: int | None = None
        self._probe = city.stepper.probe(self._read)

    def stage(self, scene: Scene) -> None:
        self._lanes, self._lines = Lines(self.shell.sky), Lines(self.shell.sky, on_top=True)
        self.reading = None

    def _read(self, sim: Simulation) -> Reading | None:
        car, lit, world = self._car, self.lit, sim._world
        if car is None or car >= len(world.cars):
            return None
        routes = route_car(sim, car, self.w)
        starts, ends, lanes = lane_chords(world.streets)
        is_lit = np.isin(lanes, routes.expanded.get(lit, []) if routes else [])
        return Reading(car, routes, (starts[is_lit], ends[is_lit]))

    def frame(self, seconds: float) -> None:
        selected = self.city.selected
        car = selected.row if self.is_open and selected and selected.kind == "car" else None
        if car != self._car:
            self._car = car
            self._probe.refresh()
        reading = None if car is None else self._probe.value
        reading = reading if reading and reading.car == car else None
        self._lanes.visible = self._lines.visible = bool(reading and reading.routes)
        if reading is not self.reading and reading and reading.routes:
            self._draw(reading.routes, reading.lit)
        self.reading = reading

    def _draw(self, routes: Routes, lit: tuple[Vectors, Vectors]) -> None:
        self._lanes.show(*lit, (*rgb(COLOURS.get(self.lit, TEXT)), 0.3), width_m=3.2)
        goal = path_segments(circle(routes.goal, 4), closed=True)
        stretches, colours = [goal], [TEXT, TEXT, *COLOURS.values()]
        for place, route in enumerate([routes.detour, *routes.searches.values()], -2):
            onward = np.gradient(route.line) if len(route.line) > 1 else 1
            aside = place * APART_M * 1j * np.exp(1j * np.angle(onward))
            stretches.append(path_segments(route.line + aside))
        starts, ends = zip(*stretches, strict=True)
        tints = np.repeat([rgb(colour) for colour in colours], list(map(len, starts)), axis=0)
        self._lines.show(np.concatenate(starts), np.concatenate(ends), tints, width_m=0.7)

    def lay_out(self) -> None:
        routes = self.reading.routes if self.reading else None
        if routes:
            self._lay_out_routes(routes)
        elif self._car is None:
            paragraph("Click a car, to see how four searches would route it to its garage.", QUIET)
        else:
            paragraph(f"Car {self._car} has no turn left to choose before its garage.", QUIET)
        half = share_of_row(2)
        if button("Pick a car", fa.ICON_FA_CAR, tip="One with far to go.", width=half):
            self.city.ask(self._far_travelled, self._select)
        imgui.same_line()
        if button("Show all", fa.ICON_FA_EXPAND, width=half, enabled=bool(routes)) and routes:
            self._fly_over(routes)

    def _lay_out_routes(self, routes: Routes) -> None:
        rows = [
            (
                ALGORITHMS[name].title,
                COLOURS[name],
                _length(route),
                f"{len(routes.expanded[name]):,}",
            )
            for name, route in routes.searches.items()
        ]
        detour = "Detour" if routes.detour_arrives else "Detour, so far"
        results_table("metres", "expanded", [*rows, (detour, TEXT, _length(routes.detour), "")])
        names, before = [NOBODY, *ALGORITHMS], (self.w, self.lit)
        self.w = slider("w", self.w, (1, 20), "%.1f", "Of weighted A*.", logarithmic=True)
        labelled("Light the lanes of", "The lanes that this search has expanded.")
        titles = [NOBODY, *(algorithm.title for algorithm in ALGORITHMS.values())]
        self.lit = names[imgui.combo("##lit", names.index(self.lit), titles)[1]]
        if (self.w, self.lit) != before:
            self._probe.refresh()
        paragraph(
            "The car drives Detour's path. That may be longer than A*'s, as Detour also counts "
            "bends and jams, and spreads cars over equal streets.",
            QUIET,
            SMALL_PX,
        )

    def _far_travelled(self, sim: Simulation) -> tuple[int, Routes] | None:
        on_street = np.random.default_rng().permutation(np.flatnonzero(sim.cars["on_street"]))
        tried = [(row, route_car(sim, row, self.w)) for row in on_street[:CARS_TRIED].tolist()]
        routed = [(row, routes) for row, routes in tried if routes]
        return max(routed, key=lambda pair: pair[1].detour.metres, default=None)

    def _select(self, picked: tuple[int, Routes] | None) -> None:
        if picked is None:
            self.shell.notices.tell("No car has a route to choose just now.")
        else:
            self.city.selected = Selection("car", picked[0])
            self._fly_over(picked[1])

    def _fly_over(self, routes: Routes) -> None:
        points = np.concatenate(
            [route.line for route in (routes.detour, *routes.searches.values())]
        )
        west, east = points.real.min() - MARGIN_M, points.real.max() + MARGIN_M
        south, north = points.imag.min() - MARGIN_M, points.imag.max() + MARGIN_M
        self.shell.camera.fly_to(framing((west, south, east, north), PITCH_DEGREES))


def _length(route: Route) -> str:
    return f"{route.metres:,.0f}" if math.isfinite(route.metres) else "no way"
