"""Charts as SVG, so that reports and plots need no plotting library."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alien_city.study.pages import render

COLOURS = ("#6a45d9", "#0a9c94", "#e08a12", "#d8447c", "#2f7fe0", "#6f9a1c", "#8a5a3c", "#5d6378")
WIDTH, PLOT_HEIGHT = 520, 210  # pixels, as are the rest
LEFT, RIGHT, TITLE_HEIGHT, AXIS_HEIGHT = 58, 24, 40, 50
LEGEND_ROW, LEGEND_KEY, LETTER_WIDTH = 19, 34, 6.6
MOST_TICKS = 6
CATEGORY_SPREAD = 0.5  # of a category's width, over which its curves stand side by side
PLOTS_ACROSS = 2


class Curve(NamedTuple):
    label: str
    x: ArrayLike
    y: ArrayLike
    margin: ArrayLike | None = None  # either side of y


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    curves: Sequence[Curve]
    unit: str = ""
    categories: Sequence[str] = ()  # which x then numbers from 0
    is_filled: bool = False
    legend_title: str = ""

    def places(self, number: int) -> Any:
        """A curve's x. Within a category, curves stand apart."""
        x, count = np.asarray(self.curves[number].x, float), len(self.curves)
        return x + (CATEGORY_SPREAD * (number - (count - 1) / 2) / count if self.categories else 0)


def round_step(span: float, most_steps: int) -> float:
    """The least of 1, 2, 5, 10, 20... that crosses the span in so many steps."""
    power = 10.0 ** math.floor(math.log10(span / most_steps))
    return next(power * size for size in (1, 2, 5, 10) if power * size * most_steps >= span * 0.999)


def _ticks(low: float, high: float) -> NDArray[Any]:
    high = high if high > low else low + 1
    step = round_step(high - low, MOST_TICKS)
    return step * np.arange(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)


def _tick_label(value: float) -> str:
    return f"{value / 1e6:g}M" if abs(value) >= 1e6 else f"{value:z,g}"


def _scale(low: float, high: float, start: float, end: float) -> Callable[[Any], Any]:
    return lambda value: np.round(start + (value - low) / (high - low) * (end - start), 1)


def _legend(chart: Chart) -> list[dict[str, Any]]:
    keys: list[dict[str, Any]] = []
    x, y = (
        LEFT + LETTER_WIDTH * (len(chart.legend_title) + 2 * bool(chart.legend_title)),
        TITLE_HEIGHT,
    )
    for curve, colour in zip(chart.curves, cycle(COLOURS)):
        if curve.label:
            width = LEGEND_KEY + LETTER_WIDTH * len(curve.label)
            if x + width > WIDTH and x > LEFT:
                x, y = LEFT, y + LEGEND_ROW
            keys.append({"x": x, "y": y, "label": curve.label, "colour": colour})
            x += width
    return keys


def _lay_out(chart: Chart) -> dict[str, Any]:
    legend = _legend(chart)
    top = (legend[-1]["y"] if legend else TITLE_HEIGHT) + LEGEND_ROW
    bottom = top + PLOT_HEIGHT
    curves = []
    for number, curve in enumerate(chart.curves):
        y = np.asarray(curve.y, float)
        margin = np.nan_to_num(
            np.broadcast_to(0.0 if curve.margin is None else curve.margin, y.shape)
        )
        curves.append(np.array([chart.places(number), y, y - margin, y + margin])[:, ~np.isnan(y)])
    every = np.concatenate([np.empty((4, 0)), *curves], axis=1)
    y_ticks = _ticks(every[1].min(initial=0), every[3].max(initial=0))
    if chart.categories:
        x_ticks: Any = np.arange(len(chart.categories))
        x_labels, x_ends = list(chart.categories), (-0.5, len(x_ticks) - 0.5)
    else:
        x_ticks = _ticks(every[0].min(), every[0].max()) if every.size else _ticks(0, 1)
        x_labels, x_ends = [_tick_label(tick) for tick in x_ticks], (x_ticks[0], x_ticks[-1])
    across, up = _scale(*x_ends, LEFT, WIDTH - RIGHT), _scale(y_ticks[0], y_ticks[-1], bottom, top)
    return {
        "chart": chart,
        "size": (WIDTH, bottom + AXIS_HEIGHT),
        "box": (LEFT, top, WIDTH - RIGHT, bottom),
        "legend": legend,
        "x_ticks": list(zip(across(x_ticks), x_labels, strict=True)),
        "y_ticks": [(up(tick), _tick_label(tick)) for tick in y_ticks],
        "curves": [
            {
                "colour": colour,
                "has_marks": curve.margin is not None,
                "points": list(zip(across(x), *np.minimum(up(np.array(ys)), bottom), strict=True)),
                "values": list(zip(*ys, strict=True)),
            }
            for curve, (x, *ys), colour in zip(chart.curves, curves, cycle(COLOURS))
        ],
    }


def draw(*charts: Chart) -> str:
    """One picture, with the charts two abreast."""
    plots = [_lay_out(chart) for chart in charts]
    height = max(plot["size"][1] for plot in plots)
    rows, columns = math.ceil(len(plots) / PLOTS_ACROSS), min(len(plots), PLOTS_ACROSS)
    return render(
        "charts.svg",
        plots=plots,
        title_height=TITLE_HEIGHT,
        cell=(WIDTH, height),
        grid=(columns, rows),
    )
