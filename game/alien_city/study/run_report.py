"""One run's report: a single HTML file, with no script and nothing to fetch."""

from collections import Counter
from importlib import metadata

import numpy as np

from alien_city.sim import tallies
from alien_city.sim.columns import Records, column_names
from alien_city.simulation import Simulation
from alien_city.study.charts import Chart, Curve, draw, round_step
from alien_city.study.city_map import city_map
from alien_city.study.digest import Digest
from alien_city.study.pages import figure, render
from alien_city.study.plan import as_text

MOST_JUNCTIONS_LISTED = 25
MOST_BINS = 40
SHOWN_SHARE = 0.995  # of the trips: a few very long delays would squeeze the rest
TIME_UNITS = ((4 * 3600, 3600, "hours"), (300, 60, "minutes"), (0, 1, "seconds"))  # from, size


def run_report(sim: Simulation, digest: Digest, ends: dict[str, Records], start: float) -> str:
    """`ends` has the rows that close each table."""
    for row in ends["series"].tolist():
        digest.add_interval(dict(zip(column_names(ends["series"]), row, strict=True)))
    world, junctions, summary = sim._run.world, ends["junctions"], sim.summary()
    delays = tallies.lane_delays(world) - digest.first_lane_delays
    worst = np.argsort(-junctions["total_delay"], kind="stable")[:MOST_JUNCTIONS_LISTED]
    charts = [*_over_time(digest, sim.time), _delays(digest), _causes(digest)]
    return render(
        "run.html",
        title=sim.level.name,
        version=metadata.version("alien-city"),
        start=start,
        summary=summary,
        settings=sim.settings,
        warnings=sim.warnings,
        map=city_map(sim.level, world.streets, delays, junctions, digest.accident_spots()),
        charts=[draw(chart) for chart in charts],
        junctions=list(junctions[worst]),
        junction_count=len(junctions),
        summary_rows=[
            (name, figure(value))
            for name, value in summary.items()
            if name not in ("level", "seed")
        ],
        setting_rows=[
            (name, as_text(value)) for name, value in sim.settings.model_dump(mode="json").items()
        ],
    )


def _over_time(digest: Digest, end: float) -> list[Chart]:
    _, size, unit = next(each for each in TIME_UNITS if end >= each[0])
    time = digest.means("time") / size

    def means(**columns: str) -> list[Curve]:
        return [Curve(label, time, digest.means(column)) for column, label in columns.items()]

    def so_far(**columns: str) -> list[Curve]:
        return [
            Curve(label, time, digest.sums(column).cumsum()) for column, label in columns.items()
        ]

    return [
        Chart(
            "On the street",
            unit,
            means(
                cars_on_street="cars",
                pedestrians_on_street="pedestrians",
                mean_queued_cars="cars in queues",
            ),
        ),
        Chart("Mean speed of cars", unit, means(mean_car_speed=""), "m/s", is_filled=True),
        Chart("Trips finished", unit, so_far(car_trips="cars", pedestrian_trips="pedestrians")),
        Chart(
            "Accidents and violations so far",
            unit,
            so_far(
                accidents="accidents",
                red_lights_run="red lights run",
                stop_signs_run="stop signs run",
            ),
        ),
    ]


def _delays(digest: Digest) -> Chart:
    both = sum(digest.delays.values(), Counter({0: 0})) or Counter({0: 1})
    longest = np.quantile(
        list(both), SHOWN_SHARE, weights=list(both.values()), method="inverted_cdf"
    )
    width = max(round_step(longest + 1, MOST_BINS), 1)
    edges = np.arange(0, longest + 1 + width, width)
    curves = []
    for agent, seconds in digest.delays.items():
        counts, _ = np.histogram(list(seconds), edges, weights=list(seconds.values()))
        shares = 100 * counts / max(seconds.total(), 1)
        curves.append(Curve(f"{agent}s", edges.repeat(2)[1:-1], shares.repeat(2)))
    return Chart("Delay of finished trips", "seconds", curves, "% of trips", is_filled=True)


def _causes(digest: Digest) -> Chart:
    causes = ("a driver", "the pedestrian", "both", "nobody")
    counts = Curve("", range(len(causes)), [digest.causes[cause] for cause in causes])
    return Chart("Accidents, by who was drunk", "", [counts], categories=causes, is_filled=True)
