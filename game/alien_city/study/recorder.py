"""Runs a simulation, and misses nothing of what happens in it."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import numpy as np

from alien_city.errors import InputError
from alien_city.interrupts import ctrl_c_as_request
from alien_city.limits import duration
from alien_city.sim import readings, tallies
from alien_city.sim.columns import Records, records_of
from alien_city.sim.events import MOST_EVENTS_AN_AGENT_STEP
from alien_city.simulation import Simulation
from alien_city.study.digest import Digest
from alien_city.study.meters import Period, read_counts
from alien_city.study.outlets import Files, Memory
from alien_city.study.run_report import run_report
from alien_city.study.trajectories import positions

QUEUE_SAMPLE_S = 1.0
MOST_ROWS_WAITING = 1000  # of the series


class Recorder:
    """Advance the simulation through `run`, and change it as you like in between.

    The tables are kept in memory. With `out`, they stream to files in that folder instead, which
    appear on `close` or at the end of a `with` block.
    """

    def __init__(
        self,
        sim: Simulation,
        out: str | os.PathLike[str] | None = None,
        *,
        interval: float = 10.0,
        trajectories: bool = False,
        fcd: bool = False,
        every: float = 1.0,
        format: str = "csv",
        force: bool = False,
    ) -> None:
        if fcd and out is None:
            raise InputError("Floating car data goes to a file, so it needs --out (out=...).")
        self._sim, self._world = sim, sim._run.world
        self._junctions = sim._run.blueprint.city.junctions
        self._has_trajectories = trajectories
        self._interval_steps = max(self._steps_in("interval", interval), 1)
        self._position_steps = max(self._steps_in("every", every), 1)
        self._sample_steps = min(self._steps_in("", QUEUE_SAMPLE_S), self._interval_steps)
        self._periods = [self._interval_steps]
        self._periods += [self._sample_steps] if len(self._junctions.lane) else []
        self._periods += [self._position_steps] if trajectories or fcd else []

        start = read_counts(self._world, self._junctions)
        self._whole, self._interval = Period(self._junctions, start), Period(self._junctions, start)
        self._series: list[dict[str, float]] = []
        self._step = int(self._world.clock.step)
        self._next_event = int(self._world.clock.event_count)
        self._digest = Digest(sim.level, tallies.lane_delays(self._world))
        self._files = None if out is None else Files(Path(out).expanduser(), format, fcd, force)
        self._outlet = self._files or Memory()
        self._is_closed = self._is_in_mid_step = False

    def _steps_in(self, name: str, seconds: Any) -> int:
        return self._sim._run.steps_in(duration(name, seconds))

    def run(self, seconds: float) -> None:
        """As `Simulation.run`. Ctrl+C stops it on a whole step, with the tables in order."""
        with ctrl_c_as_request() as interrupted:
            for _ in self.stretches(seconds):
                if interrupted.is_set():
                    raise KeyboardInterrupt

    def stretches(self, seconds: float) -> Iterator[float]:
        """`run`, with a pause after each short stretch. Yields the share done."""
        steps, time_step = self._steps_in("seconds", seconds), self._sim.settings.time_step
        done = 0
        while done < steps:
            self._check_in_step()
            self._is_in_mid_step = True
            now = self._step
            stretch = min(steps - done, *(period - now % period for period in self._periods))
            if self._steps_with_room() < stretch:
                self._drain()
                stretch = min(stretch, max(self._steps_with_room(), 1))
            try:
                self._sim.run(stretch * time_step)
            except InputError:  # a leaf or a scheduled command fails only on a whole step
                if self._world.clock.step > now:
                    self._observe()
                self._is_in_mid_step = False
                raise
            self._observe()
            self._is_in_mid_step = False
            done += stretch
            yield done / steps

    def _check_in_step(self) -> None:
        if self._is_closed:
            raise InputError("This recorder is closed. Make a new one.")
        if self._sim._run.world is not self._world:
            raise InputError("The simulation has been reset or rewound. Make a new Recorder.")
        if self._world.clock.step != self._step:
            raise InputError(
                "The simulation ran on without its recorder, which has missed its queues and "
                "positions. Call the recorder's run, not the simulation's."
            )

    def _steps_with_room(self) -> int:
        """Before an event that has not been read could be written over."""
        world = self._world
        room = len(world.events) - (int(world.clock.event_count) - self._next_event)
        return room // (MOST_EVENTS_AN_AGENT_STEP * (len(world.cars) + len(world.pedestrians)) + 1)

    def _observe(self) -> None:
        world = self._world
        self._step = step = int(world.clock.step)
        if step % self._sample_steps == 0 and len(self._junctions.lane):
            queues = tallies.queue_lengths(world, self._junctions)
            self._whole.add_sample(queues)
            self._interval.add_sample(queues)
        if step % self._position_steps == 0:
            if self._has_trajectories:
                self._outlet.add("trajectories", positions(world))
            if self._files:
                self._files.add_fcd(world, self._sim.level)
        if step % self._interval_steps == 0:
            self._end_interval()

    def _end_interval(self) -> None:
        end = read_counts(self._world, self._junctions)
        self._series.append(self._interval.series_row(self._world, end))
        self._digest.add_interval(self._series[-1])
        self._outlet.add("approaches", self._interval.approaches(end))
        self._interval = Period(self._junctions, end)
        if len(self._series) >= MOST_ROWS_WAITING:
            self._drain()

    def _drain(self) -> None:
        world, level = self._world, self._sim.level
        happened = readings.events_since(world, self._next_event)
        self._next_event += len(happened)
        events = readings.event_records(level, happened)
        trips = readings.finished_trips(world, level, happened)
        self._digest.add_events(events, trips)
        self._outlet.add("events", events)
        self._outlet.add("trips", trips)
        if self._series:
            self._outlet.add("series", _as_records(self._series))
            self._series.clear()

    def _open_ends(self) -> dict[str, Records]:
        """Each table's last rows, were the recording to end now."""
        world = self._world
        self._check_in_step()
        self._drain()
        end = read_counts(world, self._junctions)
        last = slice(None if end.time > self._interval.start.time else 0)
        queues = tallies.queue_lengths(world, self._junctions)
        whole, interval = self._whole.sampled(queues), self._interval.sampled(queues)
        ends: dict[str, Any] = {
            "trips": readings.unfinished_trips(world, self._sim.level),
            "junctions": whole.junctions(end),
            "approaches": interval.approaches(end)[last],
            "series": _as_records([interval.series_row(world, end)])[last],
        }
        if self._has_trajectories:
            ends["trajectories"] = positions(world)[:0]  # so that even an empty file has a header
        return ends

    def _table(self, name: str) -> Records:
        ends = {} if self._is_closed else self._open_ends()
        return self._outlet.table(name, *([ends[name]] if name in ends else []))

    @property
    def trips(self) -> Records:
        """Those that have finished, and then those under way."""
        return self._table("trips")

    @property
    def events(self) -> Records:
        return self._table("events")

    @property
    def junctions(self) -> Records:
        """A row for each, over the whole recording."""
        return self._table("junctions")

    @property
    def approaches(self) -> Records:
        """A row for each way into a junction, in each interval."""
        return self._table("approaches")

    @property
    def series(self) -> Records:
        """A row for each interval."""
        return self._table("series")

    @property
    def trajectories(self) -> Records:
        if not self._has_trajectories:
            raise InputError("No trajectories were recorded. Give trajectories=True.")
        return self._table("trajectories")

    def close(self) -> None:
        """End the recording, and write its files."""
        if self._is_closed:
            return
        try:
            ends = self._open_ends()
            for name, rows in ends.items():
                self._outlet.add(name, rows)
            if self._files:
                sim = self._sim
                report = run_report(sim, self._digest, ends, self._whole.start.time)
                self._files.finish(sim.summary(), sim.record(), report)
        except BaseException as error:
            self._abandon(error)
            raise
        self._is_closed = True

    def _abandon(self, cause: BaseException) -> None:
        self._is_closed = True
        if self._files:
            self._files.abandon(cause)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        """What was recorded outlives a fault in the block, unless it struck in mid-step."""
        if error and self._is_in_mid_step:
            self._abandon(error)
        else:
            self.close()


def _as_records(rows: list[dict[str, float]]) -> Records:
    return records_of(**{name: np.array([row[name] for row in rows]) for name in rows[0]})
