"""The one window, which runs one activity at a time and lends it a camera, dialogs and notices."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path

from imgui_bundle import ImVec2, imgui

from alien_city.errors import InputError
from alien_city.ui.activities import Activities
from alien_city.ui.activity import Activity
from alien_city.ui.background import OnError, Outcomes, Result, in_background
from alien_city.ui.chrome import Chrome
from alien_city.ui.dialogs import Dialogs, Question
from alien_city.ui.file_chooser import FileChooser
from alien_city.ui.flying import Camera
from alien_city.ui.imgui_layer import ImGuiLayer
from alien_city.ui.keys import is_typing, obey
from alien_city.ui.notices import Notices, explained
from alien_city.ui.pictures import Pictures
from alien_city.ui.pointer import Pointer
from alien_city.ui.preferences import SHORTEST_SIDE_PX, read_preferences, write_preferences
from alien_city.ui.window import Window
from alien_city.view.camera import Sight
from alien_city.view.quality import PRESETS, preset_for, quality_named
from alien_city.view.sky import Sky

LOADING_FRAME_S = 0.15  # few frames, to leave the processor to the loader
SHORTEST_FRAME_S = 1 / 240  # for drivers that do not wait for the screen

Maker = Callable[["Shell"], Activity]
Then = Callable[[Path], object]


def run_window(make: Maker, what: str, quality: str | None = None, compiles: bool = False) -> None:
    """Show an activity until the window is closed. By default the quality suits the renderer."""
    shell = Shell(quality)
    try:
        shell.open(make, what, compiles=compiles)
        shell.run()
    finally:
        shell.close()


class Shell:
    def __init__(self, quality: str | None = None) -> None:
        if quality is not None:
            quality_named(quality)
        self.preferences = read_preferences()
        self.window = Window(self.preferences.size)
        scale = self.preferences.scale or self.window.desktop_scale
        self.layer = ImGuiLayer(self.window.base, self.window.output, scale)
        imgui.load_ini_settings_from_memory(self.preferences.panels)
        remembered = self.preferences.quality if self.preferences.quality in PRESETS else None
        renderer = self.window.output.get_gsg().driver_renderer
        self.quality = quality or remembered or preset_for(renderer)
        self.sky = Sky(self.window.output, quality_named(self.quality))
        self.activities, self.pointer = Activities(self), Pointer()
        self.notices, self.dialogs, self.pictures = Notices(), Dialogs(), Pictures()
        self.is_open = True
        self._outcomes = Outcomes()
        self._last_folder, self._last_fault = Path(), ""
        self.chrome = Chrome(self)
        self.window.base.accept("close", self.quit)

    @property
    def sight(self) -> Sight:
        return self.sky.sight

    @property
    def activity(self) -> Activity | None:
        return self.activities.front

    @property
    def camera(self) -> Camera:
        return self.activities.camera

    def run(self) -> None:
        last_frame = time.perf_counter()
        while self.is_open:
            if (loading := self.activities.loading) and not loading.is_done:
                wait([loading.outcome], LOADING_FRAME_S)
            time.sleep(max(last_frame + SHORTEST_FRAME_S - time.perf_counter(), 0))
            now = time.perf_counter()
            self.frame(now - last_frame)
            last_frame = now

    def frame(self, seconds: float) -> None:
        self.window.read_input()
        takes_screenshot, self.chrome.wants_screenshot = self.chrome.wants_screenshot, False
        with self.layer.frame(seconds):
            keys_are_free = not is_typing()
            self._guarded(self._outcomes.take_up)
            self._guarded(lambda: self._take_input(seconds, keys_are_free))
            if self.activity is not None:
                self._guarded(partial(self.activity.frame, seconds))
            self._guarded(self.chrome.lay_out)
            self.notices.lay_out(seconds)
            self._guarded(self.dialogs.lay_out)
            self.pictures.free_unused()
        self.window.draw()
        if takes_screenshot:
            self.chrome.save_screenshot()
        if (loading := self.activities.loading) and loading.is_done and self.activity is None:
            self.is_open = False  # the first load was cancelled

    def close(self) -> None:
        self.activities.close()
        width, height = self.window.output.size
        if min(width, height) >= SHORTEST_SIDE_PX:  # as it is not when minimised
            self.preferences.size = width, height
        self.preferences.panels = imgui.save_ini_settings_to_memory()
        write_preferences(self.preferences)
        self.window.close()

    def open(self, make: Maker, what: str, over: bool = False, compiles: bool = False) -> None:
        """Make an activity in the background, and switch to it if that goes well.

        With `over`, the present one waits for `back`. `compiles` says that it runs a city.
        """
        ending = [] if over else self.activities.stack()
        self.activities.open(partial(make, self), what, ending, compiles)

    def back(self) -> None:
        self.activities.back()

    def quit(self) -> None:
        self.activities.quit()

    def restage(self) -> None:
        """Empty the sky, and have the activity build its scene again."""
        self.sky.clear()
        if self.activity is not None:
            self.activity.stage(self.sky)

    def when_done(
        self,
        outcome: Future[Result],
        then: Callable[[Result], object] | None = None,
        on_error: OnError | None = None,
    ) -> None:
        """Call `then` with the result in a later frame. By default, an error is shown."""
        self._outcomes.expect(outcome, then, on_error or self.show_error)

    def background(
        self, work: Callable[[], Result], then: Callable[[Result], object] | None = None
    ) -> Future[Result]:
        outcome = in_background(work)
        self.when_done(outcome, then)
        return outcome

    def confirm(self, question: str, answers: Mapping[str, Callable[[], object]]) -> None:
        """A button for each answer, and Cancel."""
        self.dialogs.open(Question(question, answers))

    def choose_file(
        self, title: str, suffixes: Sequence[str], then: Then, start: Path | None = None
    ) -> None:
        self._open_chooser(title, suffixes, then, None, start)

    def choose_file_to_save(
        self, title: str, suffixes: Sequence[str], then: Then, name: str, start: Path | None = None
    ) -> None:
        self._open_chooser(title, suffixes, then, name, start)

    def _open_chooser(
        self, title: str, suffixes: Sequence[str], then: Then, name: str | None, start: Path | None
    ) -> None:
        def chosen(path: Path) -> None:
            self._last_folder = path.parent
            then(path)

        folder = start or self._last_folder
        self.dialogs.open(FileChooser(self.dialogs, title, suffixes, chosen, folder, name))

    def to_screen(self, x: float, y: float, z: float = 0) -> ImVec2 | None:
        """Where a point of the scene is in ImGui's pixels, or None if it is behind the camera."""
        pixel = self.sight.pixels_of([complex(x, y)], z)[0] / self.layer.scale
        return None if math.isnan(pixel[0]) else ImVec2(*pixel.tolist())

    def set_quality(self, name: str) -> None:
        self.quality = self.preferences.quality = name
        self.sky.close()
        self.sky = Sky(self.window.output, quality_named(name))
        self.restage()

    def set_scale(self, scale: float | None) -> None:
        """Of the panels. None leaves it to the desktop."""
        self.preferences.scale = scale
        self.layer.scale = scale or self.window.desktop_scale

    def show_error(self, error: BaseException) -> None:
        self.notices.warn(explained(error))

    def _guarded(self, work: Callable[[], object]) -> None:
        """A fault in one panel must not take the user's work down with the window."""
        is_first_load = self.activity is None
        try:
            with self.layer.recovering():
                work()
        except Exception as error:
            if is_first_load:
                raise
            if isinstance(error, InputError) or repr(error) != self._last_fault:
                self.show_error(error)
            self._last_fault = repr(error)  # which may come again in every frame

    def _take_input(self, seconds: float, keys_are_free: bool) -> None:
        bindings = [binding for group in self.chrome.key_groups().values() for binding in group]
        self.pointer.update(self.sight)
        if self.activity is not None and self.activity.flies:
            taken = {binding.keys for binding in bindings if binding.action is not None}
            self.camera.steer(seconds, self.pointer, self.sight, taken)
        self.camera.fly_on(seconds)
        self.sky.look_from(self.camera.viewpoint)
        if keys_are_free:
            obey(bindings)
        self.chrome.watch_escape(keys_are_free)
