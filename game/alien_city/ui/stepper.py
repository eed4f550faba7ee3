"""Steps a simulation in real time on a thread of its own, so that the camera never waits for it."""

import math
import queue
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, NamedTuple

from alien_city.city.scenery import Scenery
from alien_city.level.level import Level
from alien_city.sim.snapshot import Snapshot
from alien_city.simulation import Simulation
from alien_city.ui.background import Result, in_background, settle

PACE_SMOOTHING = 0.2  # the newest steps' share in the measured pace
SHORTEST_MOMENT_S = 1 / 60  # steps that would pass faster than this are shown together
LONGEST_BATCH_S = 0.04  # of work, so that a wish never waits long
HEAD_START_S = 0.03  # the next step is ready this long before it is due
SINGLE_STEP_S = 0.12  # how long a single step takes to show
LONG_WAIT_S = 0.5
KEEPS_UP_ABOVE = 0.9  # of the speed that is asked for
PROBE_SHARE = 0.1  # of the thread's time, at most, for each probe of a running city

Recorder = Callable[[Simulation, Snapshot], object]
Hook = Callable[[Simulation], str | None]


class Moment(NamedTuple):
    """A snapshot, and the stretch of real time over which the step that led to it is shown."""

    snapshot: Snapshot
    level: Level
    scenery: Scenery
    begins: float = 0  # by time.perf_counter
    ends: float = 0

    def blend(self, now: float) -> float:
        if now >= self.ends:
            return 1.0
        return max(now - self.begins, 0) / (self.ends - self.begins)


class Probe(Generic[Result]):
    """Something read from the simulation after each change, for as long as it is looked at."""

    def __init__(self, read: Callable[[Simulation], Result], wake: Callable[[], None]) -> None:
        self._read, self._wake = read, wake
        self._value: Result | None = None
        self._is_stale, self._is_wanted = True, False
        self._rests_until = 0.0

    @property
    def value(self) -> Result | None:
        """The latest reading, or None before the first."""
        if not self._is_wanted:
            self._is_wanted = True
            if self._is_stale:
                self._wake()
        return self._value

    def refresh(self) -> None:
        """Read again, although the simulation is as it was."""
        self._is_stale = self._is_wanted = True
        self._rests_until = 0
        self._wake()

    def renew(self, sim: Simulation, has_changed: bool, may_rest: bool) -> None:
        self._is_stale |= has_changed
        started = time.perf_counter()
        if self._is_stale and self._is_wanted and not (may_rest and started < self._rests_until):
            self._is_stale = self._is_wanted = False
            self._value = self._read(sim)
            self._rests_until = started + (time.perf_counter() - started) / PROBE_SHARE


class Stepper:
    """Only whole steps are taken, and none is skipped: a slow city runs slower, and the same."""

    def __init__(self, sim: Simulation, is_running: bool = True) -> None:
        self.speed = 1.0  # simulated seconds a second. Infinity is as fast as possible.
        self.pace = 1.0  # the speed that is reached
        self.hooks: list[Hook] = []  # called after every step. One that gives a reason pauses.
        self.recorders: list[Recorder] = []  # called with each snapshot
        self.halts: deque[str | BaseException] = deque()  # why it has paused by itself
        self._sim, self._is_running = sim, is_running
        self._wishes: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._probes: list[weakref.ref[Probe[Any]]] = []
        self._stopping = threading.Event()
        self._step_cost_s = self._batch_cost_s = LONGEST_BATCH_S
        self._busy_since, self._paced_for = math.inf, self.speed
        self._moment = self._capture()
        self._worker = in_background(self._work)

    @property
    def moment(self) -> Moment:
        """What to draw. A failure of the thread itself is raised here."""
        if self._worker.done():
            self._worker.result()
        return self._moment

    @property
    def is_running(self) -> bool:
        return self._is_running

    @property
    def is_busy(self) -> bool:
        """With one thing for so long that the user should be told."""
        return time.perf_counter() - self._busy_since > LONG_WAIT_S

    @property
    def lags(self) -> bool:
        """Behind the speed that is asked for."""
        return self.speed == self._paced_for and self.pace < KEEPS_UP_ABOVE * self.speed

    def start(self) -> None:
        self._is_running = True
        self._wake()

    def pause(self) -> None:
        self._is_running = False
        self._wake()

    def start_or_pause(self) -> None:
        self.pause() if self._is_running else self.start()

    def step_once(self) -> None:
        def step() -> None:
            self._advance(1)
            now = time.perf_counter()
            self._show(self._capture()._replace(begins=now, ends=now + SINGLE_STEP_S))

        self._is_running = False
        self._wishes.put(step)

    def ask(self, change: Callable[[Simulation], Result]) -> Future[Result]:
        """Make a change between two steps. Whatever it raises is the future's."""
        outcome: Future[Result] = Future()

        def make() -> Result:
            try:
                return change(self._sim)
            finally:
                shown, new = self._moment, self._capture()
                is_same_step = new.snapshot.time == shown.snapshot.time
                self._show(
                    new._replace(begins=shown.begins, ends=shown.ends) if is_same_step else new
                )

        self._wishes.put(lambda: settle(outcome, make))
        return outcome

    def replace(self, sim: Simulation) -> Future[None]:
        return self.ask(lambda _: setattr(self, "_sim", sim))

    def probe(self, read: Callable[[Simulation], Result]) -> Probe[Result]:
        probe = Probe(read, self._wake)
        self._probes = [kept for kept in self._probes if kept()] + [weakref.ref(probe)]
        return probe

    def stop(self) -> None:
        """After whatever has been asked already, such as saving."""
        self._is_running = False
        self._wishes.put(self._stopping.set)
        self._worker.exception()

    def _wake(self) -> None:
        self._wishes.put(lambda: self._renew_probes(has_changed=False))

    def _work(self) -> None:
        while not self._stopping.is_set():
            due = self._moment.ends - self._batch_cost_s - HEAD_START_S
            patience = max(due - time.perf_counter(), 0) if self._is_running else None
            try:
                wish = self._wishes.get(timeout=patience)
            except queue.Empty:
                wish = self._run_on
            self._busy_since = time.perf_counter()
            wish()
            self._busy_since = math.inf

    def _run_on(self) -> None:
        """Work out the next steps while the last one is being shown."""
        time_step, speed = self._sim.settings.time_step, self.speed
        wanted = math.ceil(min(speed * SHORTEST_MOMENT_S / time_step, 1e9))
        steps = max(min(wanted, int(LONGEST_BATCH_S / self._step_cost_s)), 1)
        started = time.perf_counter()
        self._advance(steps)
        self._step_cost_s = max(time.perf_counter() - started, 1e-6) / steps
        moment = self._capture()
        ready = time.perf_counter()
        self._batch_cost_s = ready - started
        # The next batch will take about as long, so this one is drawn out until then.
        lasts = max(steps * time_step / speed, self._batch_cost_s)
        begins = max(self._moment.ends, ready)
        time.sleep(begins - ready)
        self._show(moment._replace(begins=begins + lasts - lasts / steps, ends=begins + lasts))
        smoothing = PACE_SMOOTHING if speed == self._paced_for else 1
        self.pace += smoothing * (steps * time_step / lasts - self.pace)
        self._paced_for = speed

    def _advance(self, steps: int) -> None:
        sim, hooks = self._sim, list(self.hooks)
        try:
            if not hooks:
                sim.run(steps * sim.settings.time_step)
                return
            for _ in range(steps):
                sim.step()
                if reasons := [reason for hook in hooks if (reason := hook(sim))]:
                    self._halt(reasons[0])
                    return
        except Exception as error:
            self._halt(error)

    def _halt(self, reason: str | BaseException) -> None:
        self._is_running = False
        self.halts.append(reason)

    def _capture(self) -> Moment:
        snapshot = self._sim.snapshot()
        for record in list(self.recorders):
            try:
                record(self._sim, snapshot)
            except Exception as error:
                self._halt(error)
        return Moment(snapshot, self._sim.level, self._sim.scenery)

    def _show(self, moment: Moment) -> None:
        self._moment = moment
        self._renew_probes(has_changed=True)

    def _renew_probes(self, has_changed: bool) -> None:
        for kept in self._probes:
            if (probe := kept()) is not None:
                try:
                    probe.renew(self._sim, has_changed, may_rest=self._is_running)
                except Exception as error:
                    self._halt(error)
