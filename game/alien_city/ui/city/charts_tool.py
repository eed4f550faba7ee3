"""Live charts of speed, trips, drunk agents and accidents."""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui, implot
from numpy.typing import NDArray

from alien_city.ui.city.bars import clock
from alien_city.ui.city.tool import Tool
from alien_city.ui.theme import ALARM, GOLD, QUIET, SMALL_PX, TEAL
from alien_city.ui.widgets import choice, write

if TYPE_CHECKING:
    from alien_city.ui.city.room import CityRoom

SPANS_S = {"2 min": 120.0, "10 min": 600.0, "Whole run": math.inf}
SHORTEST_AXIS_S = 60.0
MOST_POINTS = 300  # of a line: about one for each pixel
RATE_WINDOW_S = 60.0
TICK_GAPS_S = (15, 30, 60, 120, 300, 600, 1800, 3600)
MOST_TICKS = 5
SHORTEST_CHART_PX = 70
COLOURS = {"cars": TEAL, "pedestrians": GOLD, "all": ALARM}

Line = NDArray[np.float64]


class Chart(NamedTuple):
    title: str
    lines: dict[str, Line]  # by the names in COLOURS
    decimals: int = 0


def charts_of(samples: NDArray[Any], span_s: float) -> tuple[Line, list[Chart]]:
    """The times, and what is plotted against them."""
    times = samples["time"]
    rows = np.flatnonzero(times >= times[-1] - span_s)
    stride = math.ceil(len(rows) / MOST_POINTS)
    # By the rows' own numbers, so that a line does not shimmer as it scrolls.
    rows = rows[(rows % stride == 0) | (rows == rows[-1])]

    def a_minute(total: str) -> Line:
        since = np.maximum(times[rows] - RATE_WINDOW_S, times[0])
        made = samples[total][rows] - np.interp(since, times, samples[total])
        rate: Line = made * 60 / np.maximum(times[rows] - since, RATE_WINDOW_S / 4)
        return rate

    def both(cars: str, pedestrians: str) -> dict[str, Line]:
        return {"cars": samples[cars][rows], "pedestrians": samples[pedestrians][rows]}

    trips = {"cars": a_minute("car_trips"), "pedestrians": a_minute("pedestrian_trips")}
    return times[rows], [
        Chart("Mean speed, m/s", both("car_speed", "pedestrian_speed"), decimals=1),
        Chart("Trips a minute", trips),
        Chart("Drunk", both("drunk_cars", "drunk_pedestrians")),
        Chart("Accidents so far", {"all": samples["accidents"][rows]}),
    ]


class ChartsTool(Tool):
    def __init__(self, city: "CityRoom") -> None:
        super().__init__(city)
        self._span = "10 min"
        self._charted: tuple[object, str] = None, ""
        self.times: Line = np.zeros(0)
        self.charts: list[Chart] = []

    def lay_out(self) -> None:
        self._span = choice("Span", list(SPANS_S), self._span)
        samples = self.city.journal.samples
        if not len(samples):
            return
        if self._charted[0] is not samples or self._charted[1] != self._span:
            self._charted = samples, self._span
            self.times, self.charts = charts_of(samples, SPANS_S[self._span])
        imgui.push_font(None, SMALL_PX)
        each = imgui.get_content_region_avail().y / len(self.charts)
        height = each - imgui.get_text_line_height_with_spacing() - imgui.get_style().item_spacing.y
        implot.begin_aligned_plots("charts")
        for chart in self.charts:
            _heading(chart)
            _plot(chart, self.times, max(height, SHORTEST_CHART_PX))
        implot.end_aligned_plots()
        imgui.pop_font()


def _heading(chart: Chart) -> None:
    """With the latest values, which are also the legend."""
    write(chart.title, QUIET)
    latest = {
        f"{'' if name == 'all' else name} {line[-1]:,.{chart.decimals}f}".strip(): COLOURS[name]
        for name, line in chart.lines.items()
    }
    gap = 12
    width = sum(imgui.calc_text_size(text).x + gap for text in latest)
    imgui.same_line(imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x + gap - width)
    for text, colour in latest.items():
        write(text, colour)
        imgui.same_line(0, gap)
    imgui.new_line()


def _plot(chart: Chart, times: Line, height: float) -> None:
    flags = implot.Flags_.canvas_only | implot.Flags_.no_inputs
    if not implot.begin_plot(f"##{chart.title}", ImVec2(-1, height), flags):
        return
    start, end = times[0], max(times[-1], times[0] + SHORTEST_AXIS_S)
    top = _round_above(max(line.max() for line in chart.lines.values()))
    implot.setup_axes_limits(start, end, -0.03 * top, 1.1 * top, implot.Cond_.always)
    ticks = _ticks(start, end)
    implot.setup_axis_ticks(implot.ImAxis_.x1, ticks, list(map(clock, ticks)))
    implot.setup_axis_ticks(implot.ImAxis_.y1, [0, top / 2, top])
    for name, line in chart.lines.items():
        implot.plot_shaded(name, times, line, 0, _style(COLOURS[name]))
        implot.plot_line(name, times, line, _style(COLOURS[name]))
    implot.end_plot()


def _style(colour: ImVec4) -> implot.Spec:
    return implot.Spec(line_color=colour, line_weight=1.6, fill_color=colour, fill_alpha=0.12)


def _round_above(value: float) -> float:
    power = 10 ** math.floor(math.log10(max(value, 1)))
    return float(2 * power * max(math.ceil(value / power / 2), 1))


def _ticks(start: float, end: float) -> list[float]:
    least = (end - start) / MOST_TICKS
    longest = TICK_GAPS_S[-1]
    gap = next((gap for gap in TICK_GAPS_S if gap >= least), longest * math.ceil(least / longest))
    return [float(gap * n) for n in range(math.ceil(start / gap), int(end / gap) + 1)]
