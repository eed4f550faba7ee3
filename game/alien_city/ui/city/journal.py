"""What the control room remembers of a run: checkpoints, figures for charts, and notable events.

It is written on the simulation's thread. Each of its lists is replaced whole, for others to read.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alien_city.history import History
from alien_city.kernels.tables import NONE, Table, as_array
from alien_city.sim.agents import DRUNK
from alien_city.sim.events import CAR_TRIP, KINDS, PEDESTRIAN_TRIP
from alien_city.sim.snapshot import Figure, Snapshot
from alien_city.sim.world import World
from alien_city.simulation import Simulation

FIRST_SAMPLE_GAP_S = 1.0
MOST_SAMPLES = 2048  # then every other one is dropped, and the gap doubles
MOST_EVENTS = 500  # of each sort
SORTS = {
    "Accidents": ("car_accident", "pedestrian_accident"),
    "Offences": ("red_light_run", "stop_sign_run"),
    "Drunks": ("car_drunk", "pedestrian_drunk"),
}
ROUNDING_S = 1e-6


class Sample(NamedTuple):
    time: float  # s
    car_speed: float  # m/s: the mean of those on the street
    drunk_cars: int
    pedestrian_speed: float
    drunk_pedestrians: int
    car_trips: int  # so far
    pedestrian_trips: int
    accidents: int


SAMPLE = np.dtype([(name, float) for name in Sample._fields])


class Happening(NamedTuple):
    number: int  # among all of the run's events
    time: float
    kind: str
    position: complex
    parties: tuple[tuple[str, int], ...]  # kinds and rows


class Journal:
    def __init__(self) -> None:
        self.samples: NDArray[Any] = np.zeros(0, SAMPLE)
        self.events: dict[str, list[Happening]] = {}  # by sort, oldest first
        self._sim: Simulation | None = None
        self._starts = self._events_seen = 0
        self._gap_s = FIRST_SAMPLE_GAP_S

    def record(self, sim: Simulation, snapshot: Snapshot) -> None:
        if sim is not self._sim or sim._run.starts != self._starts:
            self._begin(sim)
        self.history.note()
        self._note_events(sim._world)
        self._note_sample(sim._world, snapshot)

    def _begin(self, sim: Simulation) -> None:
        self._sim, self._starts, self.history = sim, sim._run.starts, History(sim)
        self.samples, self._gap_s = self.samples[:0], FIRST_SAMPLE_GAP_S
        self.events, self._events_seen = {sort: [] for sort in SORTS}, 0

    def _note_events(self, world: World) -> None:
        count, events = int(world.clock.event_count), as_array(world.events)
        if count == self._events_seen:
            return
        numbers = np.arange(max(self._events_seen, count - len(events)), count)
        kinds, self._events_seen = events["kind"][numbers % len(events)], count
        lists = {}
        for sort, wanted in SORTS.items():
            first, second = map(KINDS.index, wanted)
            fresh = numbers[(kinds == first) | (kinds == second)][-MOST_EVENTS:].tolist()
            kept = self.events[sort]
            if kept and kept[-1].number >= count:  # it has been rewound
                kept = [each for each in kept if each.number < count]
            found = [_happening(number, events[number % len(events)]) for number in fresh]
            lists[sort] = (kept + found)[-MOST_EVENTS:] if found else kept
        self.events = lists

    def _note_sample(self, world: World, snapshot: Snapshot) -> None:
        samples = self.samples
        if len(samples) and samples["time"][-1] > snapshot.time:
            samples = samples[samples["time"] <= snapshot.time]
        if not len(samples) or snapshot.time >= samples["time"][-1] + self._gap_s - ROUNDING_S:
            if len(samples) == MOST_SAMPLES:
                samples, self._gap_s = samples[::2], 2 * self._gap_s
            sample = Sample(
                snapshot.time,
                *_speed_and_drunks(snapshot.cars),
                *_speed_and_drunks(snapshot.pedestrians),
                world.event_totals[CAR_TRIP],
                world.event_totals[PEDESTRIAN_TRIP],
                snapshot.accidents,
            )
            samples = np.append(samples, np.array(tuple(sample), SAMPLE))
        self.samples = samples


def _speed_and_drunks(agents: Table[Figure]) -> tuple[float, int]:
    is_out = agents["on_street"]
    speed = agents["speed"].sum(where=is_out, dtype=float) / max(np.count_nonzero(is_out), 1)
    return float(speed), int(np.count_nonzero(agents["state"] == DRUNK))


def _happening(number: int, event: Any) -> Happening:
    time, kind, position, *rows = (
        event[name].item()
        for name in ("time", "kind", "position", "car", "other_car", "pedestrian")
    )
    parties = zip(("car", "car", "pedestrian"), rows, strict=True)
    return Happening(number, time, KINDS[kind], position, tuple(p for p in parties if p[1] != NONE))
