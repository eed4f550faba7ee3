"""What a run's report needs of its rows, in memory that does not grow with the run."""

from collections import Counter

import numpy as np

from alien_city.level.level import Level
from alien_city.level.prefabs import PIECE_SIZE_M
from alien_city.sim.columns import Records
from alien_city.sim.tallies import Numbers

MOST_POINTS = 160  # of a chart over time
SPOTS_ACROSS_THE_MAP = 40  # accidents in one spot share a mark
SMALLEST_SPOT_M = PIECE_SIZE_M / 2


class Digest:
    def __init__(self, level: Level, lane_delays: Numbers) -> None:
        self.first_lane_delays = lane_delays
        across = PIECE_SIZE_M * max(level.columns, level.rows)
        self._spot_m = SMALLEST_SPOT_M * max(
            round(across / SPOTS_ACROSS_THE_MAP / SMALLEST_SPOT_M), 1
        )
        self._spots: dict[tuple[str, complex], Numbers] = {}  # the count, and the sums of x and y
        self.causes: Counter[str] = Counter()
        self.delays: dict[str, Counter[int]] = {"car": Counter(), "pedestrian": Counter()}
        self._columns: list[str] = []
        self._points: list[Numbers] = []  # sums of intervals' rows, each after a 1 that counts them
        self._intervals_a_point = 1

    def add_events(self, events: Records, trips: Records) -> None:
        for agent, seconds in self.delays.items():
            delays = trips["delay"][trips["agent"] == agent]
            seconds.update(np.maximum(delays, 0).astype(int).tolist())
        accidents = events[np.char.endswith(events["kind"], "accident")]
        for kind, x, y in accidents[["kind", "x", "y"]].tolist():
            spot = kind, complex(round(x / self._spot_m), round(y / self._spot_m))
            self._spots[spot] = self._spots.get(spot, 0) + np.array([1, x, y])
        driver = accidents["car_drunk"] | accidents["other_car_drunk"]
        causes = np.array(["nobody", "a driver", "the pedestrian", "both"])
        self.causes.update(causes[driver + 2 * accidents["pedestrian_drunk"]].tolist())

    def accident_spots(self) -> list[tuple[str, int, complex]]:
        """The kind of accident, how many, and their centre. The largest come first."""
        spots = [
            (kind, int(count), complex(x, y) / count)
            for (kind, _), (count, x, y) in self._spots.items()
        ]
        return sorted(spots, key=lambda spot: -spot[1])

    def add_interval(self, row: dict[str, float]) -> None:
        self._columns, values = list(row), np.array([1, *row.values()], float)
        if self._points and self._points[-1][0] < self._intervals_a_point:
            self._points[-1] += values
            return
        if len(self._points) == MOST_POINTS:
            self._points = list(np.add(self._points[::2], self._points[1::2]))
            self._intervals_a_point *= 2
        self._points.append(values)

    def sums(self, column: str) -> Numbers:
        """Of the series, with neighbouring intervals merged in a long run."""
        return np.array([point[1 + self._columns.index(column)] for point in self._points])

    def means(self, column: str) -> Numbers:
        return np.divide(self.sums(column), [point[0] for point in self._points], dtype=float)
