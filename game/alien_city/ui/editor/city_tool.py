"""The editor's part in a running city: the key to edit it, and reloading files that change."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from alien_city.editing.reloading import reloaded
from alien_city.editing.watching import Watch
from alien_city.level.level import Level
from alien_city.level.opened_file import OpenedFile, source_file
from alien_city.simulation import Simulation
from alien_city.ui.city.room import CityRoom
from alien_city.ui.city.tool import Tool
from alien_city.ui.editor.playing import PlayTest
from alien_city.ui.keys import Binding


class EditTool(Tool):
    def __init__(self, city: CityRoom) -> None:
        super().__init__(city)
        self._path = source_file(city.level)  # None for a play test of unsaved changes
        self._home = city.session.home if isinstance(city, PlayTest) else self._path
        self._watch = Watch(self._home)
        self._is_reloading = False

    def keys(self) -> Sequence[Binding]:
        meaning = "back to the editor" if isinstance(self.city, PlayTest) else "edit this level"
        return [Binding("F5", meaning, self._edit)]

    def frame(self, seconds: float) -> None:
        if self.is_open:  # its button leads away, and opens no panel
            self.is_open = False
            self._edit()
        if not self._is_reloading and (changed := self._watch.changed(seconds)):
            self._is_reloading = True
            self.city.ask(lambda sim: (sim.chosen_level, sim.seed), partial(self._reload, changed))

    def _edit(self) -> None:
        if isinstance(self.city, PlayTest):
            self.shell.back()
            return
        from alien_city.ui.editor.activity import LevelEditor

        file = OpenedFile.of(self.city.level)
        self.shell.open(
            lambda shell: LevelEditor(shell, file.path or file, self.city.leaves), "the editor"
        )

    def _reload(self, changed: list[Path], running: tuple[Level, int]) -> None:
        level, seed = running

        def make() -> Simulation:
            try:
                sim = Simulation(
                    reloaded(level, self._path, self._home), seed, leaves=self.city.leaves
                )
            finally:
                self._is_reloading = False
            self.shell.notices.tell(f"Reloaded {changed[0].name}")
            return sim

        self.shell.notices.dismiss()  # about the last attempt
        self.city.reload(make)
