"""A run: a world, and the log of all that has been done to it from outside."""

import bisect
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from alien_city.behavior.nodes import PythonLeaf
from alien_city.errors import InputError
from alien_city.level.level import Level
from alien_city.level.prefabs import Schema
from alien_city.near_miss import quoted, suggest
from alien_city.sim.blueprint import Blueprint
from alien_city.sim.building import build_world
from alien_city.sim.command import Command, as_json
from alien_city.sim.crew import Crew
from alien_city.sim.trees import batches
from alien_city.sim.trees.grove import Groves, deal_out, empty_groves, groves_for

AGENT_STEPS_A_CALL = 1_000_000  # about a tenth of a second, so that Ctrl+C is heard


class Entry(Schema):
    """A command, and the step after which it is done."""

    step: int = Field(ge=0, lt=2**63)
    do: str
    arguments: dict[str, Any]
    was_scheduled: bool = False


class Run:
    """Its level at time 0, its seed and its log decide all that happens in it."""

    def __init__(
        self,
        blueprint: Blueprint,
        seed: int,
        threads: int,
        commands: Mapping[str, Command[Any]],
        leaves: tuple[PythonLeaf, ...] = (),
    ) -> None:
        self.threads, self._commands, self.leaves = threads, commands, leaves
        self.groves: Groves = {}
        self.blueprint, self.first_level, self.seed = blueprint, blueprint.level, seed
        self.world = build_world(blueprint, self.first_level, seed)
        self.crew = Crew(self.world, threads)
        self.starts = 0  # how often it has been reset
        self._forget()
        if self.first_level.events:
            self._rehearse()
        self._do_what_is_due()

    def _forget(self) -> None:
        self.level = self.first_level  # with the settings now in force
        self.groves = empty_groves(self.level.library, self.leaves, self.groves)
        deal_out(self.world, self.level, self.groves, groves_for(self.level, self.groves))
        self.log: list[Entry] = []
        self.kept: dict[str, Any] = {}  # what lasting commands keep outside the world
        self.to_repeat: list[Entry] = []  # after a rewind, what the user did later. Last first.
        self._agenda: list[Entry] = []  # scheduled commands. Last first.
        for event in self.level.events:
            self.put_on_agenda(self.steps_in(event.time), event.do, event.arguments)

    def _clear(self) -> None:
        self.world = build_world(self.blueprint, self.first_level, self.seed)
        self.crew.take_on(self.world)
        self._forget()

    def _rehearse(self) -> None:
        """So that a faulty event is found now, and not an hour into the run."""
        for event in sorted(self.level.events, key=lambda event: event.time):
            try:
                self._perform(Entry(step=0, do=event.do, arguments=event.arguments))
            except InputError as error:
                raise InputError(f"{event.where}: {error}") from error
        self._clear()

    def restart(self, blueprint: Blueprint, level: Level, seed: int) -> None:
        """At time 0, but with the user's edits. If one no longer fits, nothing changes."""
        before = dict(vars(self))
        edits = list(filter(self._is_edit, self.whole_log))
        try:
            if blueprint is not self.blueprint:
                self.crew = Crew(build_world(blueprint, level, seed), self.threads)
            has_other_settings = level.settings != self.first_level.settings
            self.blueprint, self.first_level, self.seed = blueprint, level, seed
            self._clear()
            if has_other_settings and level.events:
                self._rehearse()
            self._do_what_is_due()
            for entry in edits:
                self.do(entry.do, **entry.arguments)
        except InputError:
            vars(self).update(before)
            self.crew.take_on(self.world)
            raise
        self.starts += 1

    def rebuild(self, log: Sequence[Entry], step: int) -> None:
        """All but the contents of the state's tables, as it was at a step that had this log."""
        self._clear()
        for entry in log:
            if self.command_named(entry.do).is_lasting:
                self._perform(entry)
        self.log = list(log)
        self._agenda = [entry for entry in self._agenda if entry.step > step]

    def repeat(self, entries: Sequence[Entry]) -> None:
        """Do these again when their time comes. Scheduled ones come by themselves."""
        for entry in entries:
            self.command_named(entry.do).checked(entry.arguments)
        self.to_repeat = [entry for entry in reversed(entries) if not entry.was_scheduled]
        self._do_what_is_due()

    @property
    def whole_log(self) -> list[Entry]:
        """The log, and then what a rewind has left to be done again."""
        return [*self.log, *reversed(self.to_repeat)]

    @property
    def step(self) -> int:
        return int(self.world.clock.step)

    def steps_in(self, seconds: float) -> int:
        return round(seconds / self.level.settings.time_step)

    def advance(self, steps: int) -> None:
        while steps > 0:
            world, stretch = self.world, steps
            if steps > 1:
                agents = len(world.cars) + len(world.pedestrians) + len(world.signals)
                stretch = min(steps, max(AGENT_STEPS_A_CALL // (agents + 1), 1))
            is_anything_due = False
            for waiting in (self._agenda, self.to_repeat):
                if waiting and waiting[-1].step - self.step <= stretch:
                    stretch, is_anything_due = waiting[-1].step - self.step, True
            if stretch > 0:
                batches.advance(self.crew, self.groves, self._begin_step, stretch)
                steps -= stretch
            if is_anything_due:
                self._do_what_is_due()

    def _begin_step(self) -> batches.Step:
        return batches.Step(self.world, self.blueprint, self.seed)

    def do(self, name: str, /, **arguments: Any) -> Any:
        """A user's command. After a rewind, it replaces all that they did later but their edits."""
        entry = Entry(step=self.step, do=name, arguments=as_json(arguments))
        edits = list(filter(self._is_edit, self.to_repeat))
        if edits and self._is_edit(entry):  # they come first, or they would undo this one
            self.to_repeat = [edit.model_copy(update={"step": self.step}) for edit in edits]
            self._do_what_is_due()
            edits = []
        result = self._perform(entry)
        self.log.append(entry)
        self.to_repeat = edits
        return result

    def _is_edit(self, entry: Entry) -> bool:
        return self.command_named(entry.do).outlives_reset and not entry.was_scheduled

    def put_on_agenda(self, step: int, name: str, arguments: dict[str, Any]) -> None:
        entry = Entry(step=step, do=name, arguments=arguments, was_scheduled=True)
        bisect.insort_left(self._agenda, entry, key=lambda entry: -entry.step)

    def command_named(self, name: str) -> Command[Any]:
        if name not in self._commands:
            raise InputError(f"There is no command {quoted(name)}. {suggest(name, self._commands)}")
        return self._commands[name]

    def _perform(self, entry: Entry) -> Any:
        command = self.command_named(entry.do)
        return command.function(self, **command.checked(entry.arguments))

    def _do_what_is_due(self) -> None:
        for waiting in (self._agenda, self.to_repeat):
            while waiting and waiting[-1].step <= self.step:
                entry = waiting.pop()
                try:
                    self._perform(entry)
                except InputError as error:
                    now = self.world.clock.now
                    raise InputError(f"{entry.do}, due at {now:g} s, failed: {error}") from error
                self.log.append(entry)
