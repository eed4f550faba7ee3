"""Turns a world's running counts into figures for each interval, and for a whole recording."""

from typing import NamedTuple

import numpy as np

from alien_city.city.junctions import Junctions
from alien_city.sim import events, tallies
from alien_city.sim.columns import Records, ratio, records_of
from alien_city.sim.readings import delay_columns, junction_labels
from alien_city.sim.tallies import Numbers, Totals, by_junction
from alien_city.sim.world import World

SECONDS_IN_HOUR = 3600
COUNTED = {
    "car_trips": [events.CAR_TRIP],
    "pedestrian_trips": [events.PEDESTRIAN_TRIP],
    "accidents": [events.CAR_ACCIDENT, events.PEDESTRIAN_ACCIDENT],
    "red_lights_run": [events.RED_LIGHT_RUN],
    "stop_signs_run": [events.STOP_SIGN_RUN],
}


class Counts(NamedTuple):
    """Since time 0."""

    time: float  # s
    events: Numbers  # of each kind
    cars: Totals
    pedestrians: Totals
    passed: Numbers  # cars, from each approach
    delays: Numbers  # s, on each approach


def read_counts(world: World, junctions: Junctions) -> Counts:
    return Counts(
        float(world.clock.now),
        np.array(world.event_totals),
        tallies.trip_totals(world, events.CAR_TRIP),
        tallies.trip_totals(world, events.PEDESTRIAN_TRIP),
        tallies.cars_passed(world, junctions),
        tallies.approach_delays(world, junctions),
    )


class Period:
    """A stretch of a run, with the queues that were sampled in it."""

    def __init__(self, junctions: Junctions, start: Counts) -> None:
        self._junctions, self.start = junctions, start
        self._samples = 0
        self._queue_sums, self._longest = np.zeros((2, len(junctions.lane)), np.int64)

    def add_sample(self, queues: Numbers) -> None:
        self._samples += 1
        self._queue_sums += queues
        np.maximum(self._longest, queues, out=self._longest)

    def sampled(self, queues: Numbers) -> "Period":
        """Itself or, if it has been too short for a sample, a twin with this one."""
        if self._samples:
            return self
        twin = Period(self._junctions, self.start)
        twin.add_sample(queues)
        return twin

    def series_row(self, world: World, end: Counts) -> dict[str, float]:
        start, happened = self.start, end.events - self.start.events
        distance = end.cars.distance - start.cars.distance
        return {
            "time": end.time,
            "cars_on_street": int(world.cars["on_street"].sum()),
            "pedestrians_on_street": int(world.pedestrians["on_street"].sum()),
            **{name: int(happened[kinds].sum()) for name, kinds in COUNTED.items()},
            "mean_car_speed": float(ratio(distance, end.cars.duration - start.cars.duration)),
            "car_delay": end.cars.delay - start.cars.delay,
            "pedestrian_delay": end.pedestrians.delay - start.pedestrians.delay,
            "mean_queued_cars": int(self._queue_sums.sum()) / max(self._samples, 1),
        }

    def approaches(self, end: Counts) -> Records:
        junctions = self._junctions
        return records_of(
            time=end.time,
            junction=junctions.names[junctions.junction],
            side=junctions.side,
            cars_passed=end.passed - self.start.passed,
            total_delay=end.delays - self.start.delays,
            mean_queue=self._queue_sums / max(self._samples, 1),
            longest_queue=self._longest,
        )

    def junctions(self, end: Counts) -> Records:
        junctions, approaches = self._junctions, self.approaches(end)
        passed, delay, queue = (
            by_junction(junctions, approaches[name])
            for name in ("cars_passed", "total_delay", "mean_queue")
        )
        longest = np.zeros(len(passed), np.int64)
        np.maximum.at(longest, junctions.junction, self._longest)
        return records_of(
            **junction_labels(junctions),
            cars_passed=passed,
            cars_per_hour=ratio(passed * SECONDS_IN_HOUR, end.time - self.start.time),
            **delay_columns(delay, passed),
            mean_queue=queue,
            longest_queue=longest,
        )
