"""A running city as an activity."""

import os
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from alien_city.simulation import Simulation
from alien_city.ui.activity import Activity
from alien_city.ui.background import OnError, Result
from alien_city.ui.city import bars
from alien_city.ui.city.rail import Rail
from alien_city.ui.city.tool import ToolEntry
from alien_city.ui.city.tools import TOOLS
from alien_city.ui.keys import Binding
from alien_city.ui.notices import explained
from alien_city.ui.shell import Shell
from alien_city.ui.stepper import Stepper
from alien_city.view.camera import Viewpoint
from alien_city.view.scene import Scene
from alien_city.view.sky import Sky
from alien_city.view.views import opening_view

HINTS_S = 12.0
NEW_SEEDS = 1_000_000  # short enough to write down


class Selection(NamedTuple):
    kind: str  # "car" or "pedestrian"
    row: int


def open_level(shell: Shell, level: str | os.PathLike[str]) -> "CityRoom":
    return CityRoom(shell, Simulation(level))


def open_saved_run(shell: Shell, path: os.PathLike[str]) -> "CityRoom":
    return CityRoom(shell, Simulation.load(path), is_running=False)


class CityRoom(Activity):
    scene: Scene

    def __init__(
        self,
        shell: Shell,
        sim: Simulation,
        is_running: bool = True,
        tools: Sequence[ToolEntry] = TOOLS,
    ) -> None:
        super().__init__(shell, sim.level.name)
        self.stepper = Stepper(sim, is_running=False)
        self.snapshot, self.level, self.scenery, *_ = self.stepper.moment
        self.blend = 1.0  # how far the picture is through the snapshot's step
        self.selected: Selection | None = None
        self.rail = Rail(self, tools)
        self._counters = bars.Counters(self)
        self._runs_in_front = is_running
        self._hints_left_s = HINTS_S

    def stage(self, sky: Sky) -> None:
        self.scene = Scene(sky, self.level, self.scenery)
        self.shell.camera.bounds = self.scene.bounds
        for tool in self.rail.tools.values():
            tool.stage(self.scene)

    def first_view(self) -> Viewpoint:
        return opening_view(self.scenery, self.shell.sky.aspect)

    def resume(self) -> None:
        if self._runs_in_front:
            self.stepper.start()

    def suspend(self) -> None:
        self._runs_in_front = self.stepper.is_running
        self.stepper.pause()

    def close(self) -> None:
        self.rail.close()
        self.stepper.stop()

    def unsaved_work(self) -> str | None:
        losses = (tool.unsaved_work() for tool in self.rail.tools.values())
        return "\n".join(filter(None, losses)) or None

    def frame(self, seconds: float) -> None:
        self._catch_up()
        self.scene.show(self.snapshot, self.shell.camera.viewpoint, self.blend)
        if self.shell.pointer.clicked:
            self._take_click()
        self._hints_left_s -= seconds
        self._counters.lay_out()
        bars.controls(self, with_hints=self._hints_left_s > 0)
        self.rail.frame(seconds)

    def keys(self) -> Sequence[Binding]:
        return [
            *self.rail.keys(),
            Binding("Space", "start or pause", self.stepper.start_or_pause),
            Binding(".", "single step", self.stepper.step_once, repeats=True),
            Binding("[", "slower", partial(self._change_speed, -1)),
            Binding("]", "faster", partial(self._change_speed, 1)),
            Binding("R", "reset", self.reset),
            Binding("Shift+R", "reset with a new seed", self.reset_with_new_seed),
            Binding("C", "make a car drunk", partial(self.make_drunk, "car")),
            Binding("P", "make a pedestrian drunk", partial(self.make_drunk, "pedestrian")),
        ]

    def ask(
        self,
        change: Callable[[Simulation], Result],
        then: Callable[[Result], object] | None = None,
        on_error: OnError | None = None,
    ) -> Future[Result]:
        """Run `change` between two steps, and `then` in a later frame."""

        def go_on(result: Result) -> None:
            if then is not None and self.shell.activity is self:
                self._catch_up()
                then(result)

        outcome = self.stepper.ask(change)
        self.shell.when_done(outcome, go_on, on_error)
        return outcome

    def reset(self, seed: int | None = None) -> None:
        self.ask(lambda sim: sim.reset(seed), self._restarted)

    def reset_with_new_seed(self) -> None:
        seed = secrets.randbelow(NEW_SEEDS)
        self.reset(seed)
        self.shell.notices.tell(f"Reset with seed {seed}.")

    def reload(self, make: Callable[[], Simulation]) -> Future[Simulation]:
        """Build another run in the background, and show it in this one's place."""

        def swap(sim: Simulation) -> None:
            Scene(self.shell.sky, sim.level, sim.scenery).close()  # raises for a bad mesh
            self.stepper.replace(sim)
            self.ask(lambda _: None, self._restarted)

        return self.shell.background(make, swap)

    def make_drunk(self, kind: str) -> None:
        def tell(row: int | None) -> None:
            nobody = f"No sober {kind} is on the street."
            self.shell.notices.tell(nobody if row is None else f"{kind.title()} {row} is drunk.")

        self.ask(getattr(Simulation, f"make_{kind}_drunk"), tell)

    def _take_click(self) -> None:
        pointer = self.shell.pointer
        picked, ground = self.scene.pick(*pointer.pixel), pointer.ground
        if picked is not None and picked.kind != "lamp":
            self.selected = Selection(picked.kind, picked.row)
            return
        if picked is not None:
            lamp = self.scenery.lamps[picked.row]
            ground = float(lamp.x), float(lamp.y)
        tools = list(self.rail.tools.values())
        if not (ground and any(tool.clicked(*ground) for tool in tools)):
            self.selected = None

    def _restarted(self, _: object) -> None:
        for tool in list(self.rail.tools.values()):
            tool.restarted()

    def _change_speed(self, notches: int) -> None:
        speeds = list(bars.SPEEDS.values())
        notch = sum(speed < self.stepper.speed for speed in speeds) + notches
        self.stepper.speed = speeds[min(max(notch, 0), len(speeds) - 1)]

    def _catch_up(self) -> None:
        """Take the stepper's latest moment as the one that this frame shows."""
        moment = self.stepper.moment
        is_another_city = moment.scenery is not self.scenery
        self.snapshot, self.level, self.scenery, *_ = moment
        self.blend = moment.blend(time.perf_counter())
        if is_another_city:
            self.title = self.level.name
            self.shell.restage()
        while self.stepper.halts:
            reason = self.stepper.halts.popleft()
            if isinstance(reason, str):
                self.shell.notices.tell(reason)
            else:
                self.shell.notices.warn(f"The city has paused. {explained(reason)}")
