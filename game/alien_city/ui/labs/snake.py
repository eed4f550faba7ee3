"""The snake lab: watch a brain learn, or play against one."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from alien_city.errors import InputError
from alien_city.labs.snake import Brain
from alien_city.level.library import YAML_SUFFIXES
from alien_city.ui.activity import Activity
from alien_city.ui.keys import Binding
from alien_city.ui.labs.brain_panel import draw_network
from alien_city.ui.labs.lab import PANEL_PX, framing, notes_panel
from alien_city.ui.labs.snake_modes import Learning, Mode, Playing
from alien_city.ui.labs.snake_view import BOUNDS, SnakeView
from alien_city.ui.shell import Shell
from alien_city.ui.widgets import choice, panel
from alien_city.view.camera import Viewpoint
from alien_city.view.sky import Sky

PITCH_DEGREES = -60
LAST_SAVED = "snake.brain"  # among the preferences


class SnakeLab(Activity):
    view: SnakeView

    def __init__(self, shell: Shell, walls: bool = False, opponent: Brain | None = None) -> None:
        super().__init__(shell, "Snake lab")
        self.learning = Learning(walls, self._save)
        self.playing = Playing(walls, self._open, opponent or self._last_saved())
        self.mode: Mode = self.playing if opponent else self.learning
        self.mode.brain.think(self.mode.board)  # which compiles it

    def stage(self, sky: Sky) -> None:
        self.view = SnakeView(sky)
        self.shell.camera.bounds = BOUNDS

    def first_view(self) -> Viewpoint:
        return framing(BOUNDS, PITCH_DEGREES)

    def keys(self) -> Sequence[Binding]:
        return [
            *self.mode.keys(),
            Binding("1", "slower", partial(self.mode.change_speed, -1)),
            Binding("2", "faster", partial(self.mode.change_speed, 1)),
        ]

    def frame(self, seconds: float) -> None:
        if not self.shell.dialogs.unanswered():
            self.mode.advance(seconds)
        with panel("Game", 0, 0, (PANEL_PX, 0)):
            modes = {mode.name: mode for mode in (self.learning, self.playing)}
            self.playing.is_running &= self.mode is self.playing
            self.mode = mode = modes[choice("mode", list(modes), self.mode.name)]
            mode.lay_out()
        thought, outputs = mode.brain.think(mode.board), mode.brain.layers[-1]
        with panel("Network", 1, 0, (PANEL_PX, 0)):
            draw_network(mode.brain, thought)
            mode.lay_out_brain()
        notes_panel(mode.notices, self.keys(), 0, 1)
        shares = [rating / outputs for rating in thought.ratings]
        self.view.show(mode.board, mode.blend, shares if mode is self.learning else ())

    def _last_saved(self) -> Brain | None:
        path = self.shell.preferences.values.get(LAST_SAVED)
        with suppress(InputError):  # it may have been moved since
            return Brain.load(Path(path)) if isinstance(path, str) else None
        return None

    def _save(self, brain: Brain) -> None:
        def save(path: Path) -> None:
            brain.save(path)
            self.shell.preferences.values[LAST_SAVED] = str(path.resolve())
            self.playing.meet(brain)
            self.shell.notices.tell(f"Saved {path}. Choose Play to meet it.")

        name = f"{brain.kind}-brain.yaml"
        self.shell.choose_file_to_save("Save the brain", YAML_SUFFIXES, save, name)

    def _open(self) -> None:
        self.shell.choose_file(
            "Open a brain", YAML_SUFFIXES, lambda path: self.playing.meet(Brain.load(path))
        )
