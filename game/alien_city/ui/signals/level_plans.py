"""The plan editor for a level that is not running."""

from collections.abc import Callable

from alien_city.level.document import decoded
from alien_city.level.level import Level
from alien_city.level.opened_file import OpenedFile
from alien_city.level.sides import Cell
from alien_city.settings import one_place
from alien_city.sim.signals.changes import changes_between, lighting_alone, written_into
from alien_city.sim.signals.lighting import Lighting
from alien_city.ui.signals.cycle_editor import Present
from alien_city.ui.signals.junction_editor import JunctionEditor


class LevelPlans:
    """`on_change` is given the level file's whole new text, with its comments kept."""

    def __init__(self, level: Level, cell: Cell, on_change: Callable[[str], object]) -> None:
        self._file, self._on_change = OpenedFile.of(level), on_change
        self._first = lighting_alone(level)
        (site,) = self._first.find(one_place(cell))
        self._editor = JunctionEditor(self._first, site, self._write)

    @property
    def is_changed(self) -> bool:
        """Whether there are edits that have not been committed."""
        return self._editor.is_changed

    def draw(self) -> None:
        self._editor.lay_out(Present())

    def _write(self, lighting: Lighting) -> None:
        data = written_into(self._file.data, changes_between(self._first, lighting), lighting)
        self._on_change(decoded(self._file.content_with(data)))
