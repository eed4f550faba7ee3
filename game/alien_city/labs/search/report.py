"""The experiment's tables and figures, as files."""

import csv
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.atomic import atomic_write, text_file
from alien_city.extras import require
from alien_city.labs.search.experiment import Experiment, Summary, Trial, summarise
from alien_city.labs.search.graph import ALGORITHMS
from alien_city.labs.search.terrain import GROUNDS

DECIMALS = 3
FIGURE_INCHES = (7.2, 4.8)
DOTS_PER_INCH = 150
EXPANDED_OPACITY = 0.6
MARKERS = "so^D"  # so that the figures read in grey too
MEASURES = {"cost": "path cost", "expanded": "nodes expanded"}


def from_hex(colour: str) -> NDArray[np.float64]:
    """From `#rrggbb` to three numbers from 0 to 1."""
    return np.array([part / 255 for part in bytes.fromhex(colour[1:])])


GROUND_COLOURS = np.array([from_hex(ground.colour) for ground in GROUNDS])


def title_of(algorithm: str, w: float) -> str:
    title, _, weight, _ = ALGORITHMS[algorithm]
    return f"{title}, w = {w:g}" if weight is None else title


def _means(rows: Sequence[Summary], measure: str) -> dict[str, list[float]]:
    return {
        "y": [getattr(row, f"mean_{measure}") for row in rows],
        "yerr": [getattr(row, f"sd_{measure}") for row in rows],
    }


def _against_distance(figure: Any, experiment: Experiment, measure: str) -> None:
    axes, summaries = figure.subplots(), summarise(experiment.trials)
    for index, (name, algorithm) in enumerate(ALGORITHMS.items()):
        rows = [row for row in summaries if row.algorithm == name]
        axes.errorbar(
            [row.distance + (index - 1.5) / 5 for row in rows],  # or equal costs would hide
            **_means(rows, measure),
            label=title_of(name, experiment.w),
            color=algorithm.colour,
            marker=MARKERS[index],
            markersize=4,
            elinewidth=0.7,
        )
    axes.set(xlabel="Manhattan distance", ylabel=MEASURES[measure])
    axes.set_title(f"Mean {MEASURES[measure]}, with one standard deviation")
    axes.set_ylim(bottom=0)
    axes.grid(alpha=0.25)
    axes.legend(loc="upper left")


def _pareto(figure: Any, experiment: Experiment) -> None:
    axes, rows = figure.subplots(), summarise(experiment.trials)[-len(ALGORITHMS) :]
    points = [(row.mean_expanded, row.mean_cost) for row in rows]
    front = [
        point
        for point in sorted(points)
        if not any(other < point and other[1] <= point[1] for other in points)
    ]
    axes.plot(*zip(*front, strict=True), "--", color="grey", label="Pareto front")
    for row, point, marker in zip(rows, points, MARKERS, strict=True):
        colour, title = ALGORITHMS[row.algorithm].colour, title_of(row.algorithm, experiment.w)
        axes.plot(*point, marker, color=colour, markersize=11, label=title)
    axes.margins(0.12)
    axes.set(xlabel="mean nodes expanded", ylabel="mean path cost", xlim=0, ylim=0)
    axes.set_title(f"Cost against effort, at distance {experiment.farthest}")
    axes.grid(alpha=0.25)
    axes.legend()


def _expansions(figure: Any, experiment: Experiment) -> None:
    terrain = experiment.terrain
    start, goal = terrain.corner_and_centre
    figure.set_size_inches(FIGURE_INCHES[0], FIGURE_INCHES[0] + 0.6)
    figure.suptitle(f"From {start} to {goal}: the expanded cells in white, the path in black")
    for axes, name in zip(figure.subplots(2, 2).flat, ALGORITHMS, strict=True):
        found = terrain.search(start, goal, name, experiment.w)
        pixels = GROUND_COLOURS[terrain.kinds.ravel()]
        pixels[found.expanded] += EXPANDED_OPACITY * (1 - pixels[found.expanded])
        axes.imshow(pixels.reshape(terrain.rows, terrain.columns, 3))
        axes.plot(*terrain.cells_of(found.path).T, color="black", linewidth=2)
        cost = f"cost {found.cost:,g}" if len(found.path) else "no path"
        axes.set_title(
            f"{title_of(name, experiment.w)}: {cost}, {len(found.expanded):,} nodes", fontsize=10
        )
        axes.set_axis_off()


def _sweep(figure: Any, experiment: Experiment) -> None:
    rows = summarise(experiment.sweep)
    colour = ALGORITHMS["weighted-a-star"].colour
    figure.suptitle(f"Weighted A* at distance {experiment.farthest}, with one standard deviation")
    for axes, (measure, label) in zip(figure.subplots(1, 2), MEASURES.items(), strict=True):
        axes.errorbar([row.w for row in rows], **_means(rows, measure), color=colour, marker="D")
        axes.set(xlabel="w (1 is plain A*)", ylabel=label, ylim=0)
        axes.grid(alpha=0.25)


FIGURES: dict[str, Callable[[Any, Experiment], None]] = {
    "cost.png": lambda figure, experiment: _against_distance(figure, experiment, "cost"),
    "expanded.png": lambda figure, experiment: _against_distance(figure, experiment, "expanded"),
    "pareto.png": _pareto,
    "expansions.png": _expansions,
    "weights.png": _sweep,
}
TABLES: dict[str, Callable[[Experiment], Sequence[Trial] | Sequence[Summary]]] = {
    "searches.csv": lambda experiment: experiment.trials,
    "summary.csv": lambda experiment: summarise(experiment.trials),
    "weights.csv": lambda experiment: summarise(experiment.sweep),
}


def write_report(experiment: Experiment, folder: Path) -> None:
    figures = require("matplotlib.figure")
    for name, rows_of in TABLES.items():
        rows = rows_of(experiment)
        with text_file(folder / name) as file:
            table = csv.writer(file, lineterminator="\n")
            table.writerow(rows[0]._fields)
            table.writerows(
                (round(value, DECIMALS) if isinstance(value, float) else value for value in row)
                for row in rows
            )
    for name, draw in FIGURES.items():
        figure = figures.Figure(FIGURE_INCHES, DOTS_PER_INCH, layout="constrained")
        draw(figure, experiment)
        with atomic_write(folder / name) as scratch:
            figure.savefig(scratch)
