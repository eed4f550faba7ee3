"""What a sweep has found: each run, the means of each case, and their plots."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import Any

import numpy as np

from alien_city.extras import require
from alien_city.sim.columns import Records, records_of
from alien_city.study.charts import COLOURS, PLOTS_ACROSS, Chart, Curve, draw
from alien_city.study.journal import Measures, RunKey
from alien_city.study.measures import MEASURES, checked_measures
from alien_city.study.pages import figure, render
from alien_city.study.plan import Case, Label, Plan, as_text
from alien_city.study.statistics import mean_and_margin

PANEL_INCHES = (5.2, 3.5)
SEEDS_NAMED = 5


@dataclass(frozen=True, repr=False)
class Findings:
    """Its rows are in the plan's order, whatever order the runs ended in."""

    plan: Plan
    done: dict[RunKey, Measures]
    errors: dict[RunKey, str]
    measures: list[str]  # those to print and plot

    @cached_property
    def _samples(self) -> list[list[Measures]]:
        """For each case."""
        return [
            [self.done[case.key, seed] for seed in self.plan.seeds if (case.key, seed) in self.done]
            for case in self.plan.cases
        ]

    @property
    def _columns(self) -> list[str]:
        return list(next(iter(self.done.values()), MEASURES))

    @property
    def progress(self) -> tuple[int, int]:
        """The runs that are done, and those that were planned."""
        return sum(map(len, self._samples)), len(self.plan.cases) * len(self.plan.seeds)

    def _estimates(self, measure: str) -> list[tuple[float, float]]:
        return [mean_and_margin([run[measure] for run in runs]) for runs in self._samples]

    def _labels(self, cases: list[Case]) -> dict[str, Any]:
        return {name: np.array([case.labels[name] for case in cases]) for name in self.plan.factors}

    @cached_property
    def means(self) -> Records:
        """A row for each case. Each measure has its mean, and its 95% interval's two ends."""
        columns = self._labels(self.plan.cases)
        columns["runs"] = np.array([len(runs) for runs in self._samples])
        columns["failed"] = np.array([len(self._errors_of(case)) for case in self.plan.cases])
        for name in self._columns:
            mean, margin = np.transpose(self._estimates(name))
            columns |= {name: mean, f"{name}_low": mean - margin, f"{name}_high": mean + margin}
        return records_of(**columns)

    @cached_property
    def runs(self) -> Records:
        """A row for each run that has ended. One that failed has only its `error`."""
        ended = [
            (case, run)
            for case in self.plan.cases
            for seed in self.plan.seeds
            if (run := (case.key, seed)) in self.done or run in self.errors
        ]
        return records_of(
            **self._labels([case for case, _ in ended]),
            seed=np.array([seed for _, (_, seed) in ended], np.int64),
            **{
                name: np.array([self.done.get(run, {}).get(name, math.nan) for _, run in ended])
                for name in self._columns
            },
            error=np.array([self.errors.get(run, "") for _, run in ended], str),
        )

    def _errors_of(self, case: Case) -> dict[int, str]:
        runs = ((case.key, seed) for seed in self.plan.seeds)
        return {run[1]: self.errors[run] for run in runs if run in self.errors}

    @property
    def failures(self) -> list[str]:
        """A sentence for each case and cause."""
        found = []
        for case in self.plan.cases:
            seeds = defaultdict(list)
            for seed, error in self._errors_of(case).items():
                seeds[error].append(str(seed))
            for error, failed in seeds.items():
                more = f" and {len(failed) - SEEDS_NAMED} more" if len(failed) > SEEDS_NAMED else ""
                which = f"seed {', '.join(failed[:SEEDS_NAMED])}{more}"
                found.append(f"{_named(case.labels)}, {which} failed: {error}")
        return found

    def _rows(self) -> list[tuple[list[str], int, tuple[tuple[float, float], ...]]]:
        labels = [[as_text(label) for label in case.labels.values()] for case in self.plan.cases]
        estimates = zip(*map(self._estimates, self.measures), strict=True)
        return list(zip(labels, map(len, self._samples), estimates, strict=True))

    def __repr__(self) -> str:
        """The chosen measures' means, each with half the width of its interval."""
        rows = [[*self.plan.factors, "runs", *self.measures]]
        for labels, runs, estimates in self._rows():
            rows.append([*labels, str(runs), *(_with_margin(*each) for each in estimates)])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def chart(self, measure: str) -> Chart:
        """Along the first varied setting that is a number. Each mix of the rest is a curve."""
        plan = self.plan
        values = {factor: plan.values_of(factor) for factor in [*plan.factors[1:], "level"]}
        varied = [factor for factor in values if len(values[factor]) > 1]
        numbers = [factor for factor in varied if not isinstance(values[factor][0], str)]
        along = [*numbers, *varied, "level"][0]
        rest = [factor for factor in plan.factors if factor in varied and factor != along]
        points = defaultdict(list)
        for case, estimate in zip(plan.cases, self._estimates(measure), strict=True):
            x = case.labels[along] if numbers else values[along].index(case.labels[along])
            points[", ".join(as_text(case.labels[name]) for name in rest)].append((x, *estimate))
        curves = [Curve(label, *np.transpose(sorted(rows))) for label, rows in points.items()]
        title, unit = MEASURES[measure]
        categories = [] if numbers else [as_text(value) for value in values[along]]
        return Chart(title, along, curves, unit, categories, legend_title=", ".join(rest))

    def _charts(self, measures: tuple[str, ...]) -> list[Chart]:
        return [self.chart(name) for name in checked_measures(measures or self.measures)]

    def svg(self, *measures: str) -> str:
        return str(draw(*self._charts(measures)))

    def _repr_svg_(self) -> str:
        return self.svg()

    def plot(self, *measures: str) -> Any:
        """The same plots as a Matplotlib figure, to restyle or to save in any format."""
        charts = self._charts(measures)
        rows, columns = math.ceil(len(charts) / PLOTS_ACROSS), min(len(charts), PLOTS_ACROSS)
        size = PANEL_INCHES[0] * columns, PANEL_INCHES[1] * rows
        picture = require("matplotlib.figure").Figure(size, layout="constrained")
        for number, chart in enumerate(charts, 1):
            _plot_on(picture.add_subplot(rows, columns, number), chart)
        return picture

    def report(self) -> str:
        """One HTML page."""
        plan, (done, planned) = self.plan, self.progress
        return render(
            "sweep.html",
            title=" \N{MULTIPLICATION SIGN} ".join(
                [", ".join(map(str, plan.values_of("level"))), *plan.factors[1:]]
            ),
            version=plan.version,
            done=done,
            planned=planned,
            seconds=plan.seconds,
            seeds=len(plan.seeds),
            fixed={name: as_text(value) for name, value in plan.fixed.items()},
            factors=plan.factors,
            measures=self.measures,
            rows=self._rows(),
            failures=self.failures,
            charts=[draw(self.chart(name)) for name in self.measures],
            other_charts=[draw(self.chart(name)) for name in MEASURES if name not in self.measures],
        )


def _with_margin(mean: float, margin: float) -> str:
    return figure(mean) + ("" if math.isnan(margin) else f" \N{PLUS-MINUS SIGN} {figure(margin)}")


def _named(labels: dict[str, Label]) -> str:
    return ", ".join(
        as_text(value) if name == "level" else f"{name}={as_text(value)}"
        for name, value in labels.items()
    )


def _plot_on(axes: Any, chart: Chart) -> None:
    style = "o" if chart.categories else "o-"
    drawn = [
        axes.errorbar(
            chart.places(number), curve.y, curve.margin, fmt=style, color=colour, capsize=3
        )
        for (number, curve), colour in zip(enumerate(chart.curves), cycle(COLOURS))
    ]
    axes.set(title=chart.title, xlabel=chart.x_label, ylabel=chart.unit, ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    if chart.categories:
        axes.set_xticks(range(len(chart.categories)), chart.categories, parse_math=False)
        axes.set_xlim(-0.5, len(chart.categories) - 0.5)
    if len(drawn) > 1:
        labels = [curve.label for curve in chart.curves]
        legend = axes.legend(drawn, labels, title=chart.legend_title, frameon=False)
        for text in legend.get_texts():
            text.set_parse_math(False)
