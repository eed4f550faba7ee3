"""A running city as an activity."""

import os
import re
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from alien_city.simulation import Simulation
from alien_city.ui.activity import Activity
from alien_city.ui.background import OnError, Result
from alien_city.ui.city import bars
from alien_city.ui.city.ground_menu import GroundMenu
from alien_city.ui.city.inspector import Inspector, Selection
from alien_city.ui.city.journal import Journal
from alien_city.ui.city.rail import Rail
from alien_city.ui.city.tool import Tool, ToolEntry
from alien_city.ui.city.tools import TOOLS
from alien_city.ui.keys import Binding
from alien_city.ui.menu import choose_saved_run
from alien_city.ui.notices import explained
from alien_city.ui.shell import Shell
from alien_city.ui.stepper import Stepper
from alien_city.view.camera import Viewpoint
from alien_city.view.following import figures_of
from alien_city.view.scene import Scene
from alien_city.view.sky import Sky
from alien_city.view.views import opening_view

HINTS_S = 12.0
REWOUND_S = 10.0
LONGEST_STEM = 40
NEW_SEEDS = 1_000_000  # short enough to write down


def open_level(shell: Shell, level: str | os.PathLike[str]) -> "CityRoom":
    return CityRoom(shell, Simulation(level, leaves=_leaves_in(shell)))


def open_saved_run(shell: Shell, path: os.PathLike[str]) -> "CityRoom":
    return CityRoom(shell, Simulation.load(path, leaves=_leaves_in(shell)), is_running=False)


def _leaves_in(shell: Shell) -> Any:
    """Those written in Python that the open city was started with."""
    return next((it.leaves for it in shell.activities.stack() if isinstance(it, CityRoom)), ())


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
        self.settings_for_reset: dict[str, Any] = {}  # chosen, but not yet in force
        self.warnings, self.leaves = sim.warnings, sim.trees.leaves
        self.journal = Journal()
        self.journal.record(sim, self.snapshot)
        self.stepper.recorders.append(self.journal.record)
        self.inspector, self._ground_menu = Inspector(self), GroundMenu(self)
        self.rail = Rail(self, tools)
        self._counters = bars.Counters(self)
        self._runs_in_front = is_running
        self._hints_left_s = HINTS_S

    def stage(self, sky: Sky) -> None:
        self.scene = Scene(sky, self.level, self.scenery)
        self.shell.camera.bounds = self.scene.bounds
        for tool in self._tools():
            tool.stage(self.scene)

    def first_view(self) -> Viewpoint:
        return opening_view(self.scenery, self.shell.sky.aspect)

    def resume(self) -> None:
        if self.warnings and self._hints_left_s == HINTS_S:
            self.shell.notices.tell(self.warnings[0])
        if self._runs_in_front:
            self.stepper.start()

    def suspend(self) -> None:
        self._runs_in_front = self.stepper.is_running
        self.stepper.pause()

    def close(self) -> None:
        self.rail.close()
        self.stepper.stop()

    def unsaved_work(self) -> str | None:
        losses = (tool.unsaved_work() for tool in self._tools())
        return "\n".join(filter(None, losses)) or None

    def frame(self, seconds: float) -> None:
        self._catch_up()
        self.inspector.aim_camera(seconds)
        self.scene.show(self.snapshot, self.shell.camera.viewpoint, self.blend)
        if self.shell.pointer.clicked:
            self._take_click()
        self._hints_left_s -= seconds
        self.inspector.frame(seconds)
        self._ground_menu.frame(seconds)
        self.rail.frame(seconds)
        if self.shows_panels:
            self._counters.lay_out()
            bars.controls(self, with_hints=self._hints_left_s > 0 and not self.rail.is_in_use)
            self.inspector.lay_out()
            self.rail.lay_out()

    def key_groups(self) -> Mapping[str, Sequence[Binding]]:
        """The tools' keys come first, and so win."""
        tools = self.rail.tools.items()
        hidden = [] if self.shows_panels else [Binding("Esc", "", self.toggle_panels)]
        return {
            **{name: tool.keys() for name, tool in tools},
            "The run": [*hidden, *self.keys()],
            "One agent": [*self.inspector.keys(), *self._ground_menu.keys()],
            "Panels": [*self.rail.keys(), Binding("H", "hide or show them", self.toggle_panels)],
        }

    def keys(self) -> Sequence[Binding]:
        return [
            Binding("Space", "start or pause", self.stepper.start_or_pause),
            Binding(".", "single step", self.stepper.step_once, repeats=True),
            Binding("[", "slower", partial(self.change_speed, -1)),
            Binding("]", "faster", partial(self.change_speed, 1)),
            Binding("Backspace", "rewind ten seconds", self._rewind_a_little),
            Binding("R", "reset", self.reset),
            Binding("Shift+R", "reset with a new seed", self.reset_with_new_seed),
            Binding("C", "make a car drunk", partial(self.make_drunk, "car")),
            Binding("P", "make a pedestrian drunk", partial(self.make_drunk, "pedestrian")),
            Binding("Ctrl+S", "save the run", self.save),
            Binding("Ctrl+O", "open a saved run", partial(choose_saved_run, self.shell)),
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
        settings = self.settings_for_reset

        def reset(sim: Simulation) -> tuple[str, ...]:
            sim.reset(seed, **settings)
            return sim.warnings

        def done(warnings: tuple[str, ...]) -> None:
            self.settings_for_reset, self.warnings = {}, warnings
            self._restarted(None)

        self.ask(reset, done)

    def reset_with_new_seed(self) -> None:
        seed = secrets.randbelow(NEW_SEEDS)
        self.reset(seed)
        self.shell.notices.tell(f"Reset with seed {seed}.")

    def reload(self, make: Callable[[], Simulation]) -> Future[Simulation]:
        """Build another run in the background, and show it in this one's place."""

        def swap(sim: Simulation) -> None:
            Scene(self.shell.sky, sim.level, sim.scenery).close()  # raises for a bad mesh
            self.warnings = sim.warnings
            self.stepper.replace(sim)
            self.ask(lambda _: None, self._restarted)

        return self.shell.background(make, swap)

    def rewind(self, time: float, then: Callable[[], object] = lambda: None) -> None:
        def done(_: None) -> None:
            self._restarted(None)
            then()

        self.ask(lambda sim: self.journal.history.rewind(min(max(time, 0), sim.time)), done)

    def save(self) -> None:
        def save_to(path: Path) -> None:
            self.ask(lambda sim: sim.save(path), lambda _: self.shell.notices.tell(f"Saved {path}"))

        self.shell.choose_file_to_save(
            "Save the run", (".npz",), save_to, f"{self.file_stem()}.npz"
        )

    def file_stem(self) -> str:
        """A name for a file of this run, such as downtown-90s."""
        words = re.findall(r"\w+", self.level.name.lower()[:LONGEST_STEM]) or ["run"]
        return f"{'-'.join(words)}-{self.snapshot.time:.0f}s"

    def make_drunk(self, kind: str, row: int | None = None) -> None:
        def tell(drunk: int | None) -> None:
            if drunk is not None:
                self.shell.notices.tell(f"{kind.title()} {drunk} is drunk.")
            elif row is None:
                self.shell.notices.tell(f"No sober {kind} is on the street.")

        self.ask(lambda sim: getattr(sim, f"make_{kind}_drunk")(row), tell)

    def toggle_panels(self) -> None:
        self.shows_panels = not self.shows_panels
        if not self.shows_panels:
            self.shell.notices.tell("H brings the panels back.")

    def _tools(self) -> list[Tool]:
        return [self.inspector, *self.rail.tools.values()]

    def _rewind_a_little(self) -> None:
        self.rewind(self.snapshot.time - REWOUND_S)

    def _take_click(self) -> None:
        pointer = self.shell.pointer
        picked, ground = self.scene.pick(*pointer.pixel), pointer.ground
        if picked is not None and picked.kind != "lamp":
            self.selected = Selection(picked.kind, picked.row)
            return
        if picked is not None:
            lamp = self.scenery.lamps[picked.row]
            ground = float(lamp.x), float(lamp.y)
        if not (ground and any(tool.clicked(*ground) for tool in self._tools())):
            self.selected = None

    def _restarted(self, _: object) -> None:
        for tool in self._tools():
            tool.restarted()

    def change_speed(self, notches: int) -> None:
        speeds = list(bars.SPEEDS.values())
        notch = sum(speed < self.stepper.speed for speed in speeds) + notches
        self.stepper.speed = speeds[min(max(notch, 0), len(speeds) - 1)]

    def _catch_up(self) -> None:
        """Take the stepper's latest moment as the one that this frame shows."""
        moment = self.stepper.moment
        is_another_city = moment.scenery is not self.scenery
        self.snapshot, self.level, self.scenery, *_ = moment
        self.blend = moment.blend(time.perf_counter())
        if self.selected and self.selected.row >= len(
            figures_of(self.snapshot, self.selected.kind)
        ):
            self.selected = None
        if is_another_city:
            self.title = self.level.name
            self.shell.restage()
        while self.stepper.halts:
            reason = self.stepper.halts.popleft()
            if isinstance(reason, str):
                self.shell.notices.tell(reason)
            else:
                self.shell.notices.dismiss()  # or each try to go on would add the same fault
                self.shell.notices.warn(f"The city has paused. {explained(reason)}")
