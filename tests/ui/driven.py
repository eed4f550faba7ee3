"""The window's side of driver.py: the real shell, which does as it is told through a pipe."""

import logging
import os
import re
import sys
import traceback
from multiprocessing.connection import Connection
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np
from imgui_bundle import ImVec2, imgui

from alien_city.ui.chrome import Chrome
from alien_city.ui.shell import Shell

FRAME_S = 1 / 30
LABELLED = re.compile(
    "(small_|invisible_|arrow_|image_|radio_|color_)?button|checkbox|selectable|menu_item.*|combo"
    "|(v_)?slider_.*|drag_(float|int).*|input_(text|int|float|double).*|color_edit.|list_box"
    "|collapsing_header|tree_node(_ex)?|text_link|begin_(combo|menu|tab_item)|tab_item_button"
)
WRITTEN = re.compile("text(_unformatted|_wrapped|_disabled|_colored)?|(bullet|separator)_text")
ICONS = re.compile("[\ue000-\uf8ff\u200b]")


class Item(NamedTuple):
    text: str
    name: str  # the part of its label after ##
    window: str
    box: tuple[float, float, float, float]
    is_widget: bool
    is_in_sight: bool


class Spy:
    """Notes every widget and text, and where it is."""

    def __init__(self):
        self.items, self.scroll_to = [], None
        for name, function in list(vars(imgui).items()):
            if callable(function) and (LABELLED.fullmatch(name) or WRITTEN.fullmatch(name)):
                setattr(imgui, name, self._watching(function, bool(LABELLED.fullmatch(name))))

    def _watching(self, function, is_widget):
        def watched(*arguments, **keywords):
            label = next(word for word in (*arguments, *keywords.values()) if isinstance(word, str))
            window, start = imgui.internal.get_current_window(), imgui.get_cursor_screen_pos()
            result = function(*arguments, **keywords)
            if imgui.internal.get_current_window().id_ == window.id_:
                low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
                if len(self.items) == self.scroll_to:
                    imgui.set_scroll_here_y()
            else:  # it has opened a list or a menu
                low, high = start, start + ImVec2(20, imgui.get_frame_height())
            text, _, name = label.partition("##") if is_widget else (label, "", "")
            is_in_sight = window.clip_rect.min.y < (low.y + high.y) / 2 < window.clip_rect.max.y
            box = low.x, low.y, high.x, high.y
            text, name = ICONS.sub("", text).strip(), name.lstrip("#")
            self.items.append(Item(text, name, window.name, box, is_widget, is_in_sight))
            return result

        return watched


class Driven:
    def __init__(self, quality):
        self.spy, self.shell = Spy(), Shell(quality)
        self.names = {"shell": self.shell, "imgui": imgui, "np": np}
        self.logged = []  # unexpected errors, which the shell only shows
        handler = logging.Handler(logging.ERROR)
        handler.emit = lambda record: self.logged.append(handler.format(record))
        logging.getLogger("alien_city").addHandler(handler)

    def whereabouts(self):
        x_server = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY")}
        return x_server, self.shell.window.output.get_window_handle().get_int_handle()

    def _known(self, names):
        self.names.update(names, activity=self.shell.activity)
        return self.names

    def evaluate(self, expression, names):
        return eval(expression, self._known(names))

    def execute(self, statements, names):
        exec(statements, self._known(names))

    def frames(self, count, seconds=FRAME_S, draws=False):
        """Software OpenGL is slow, so nothing is drawn unless it is to be looked at."""
        for _ in range(count):
            self.spy.items = []
            window, draws_now = self.shell.window, draws or self.shell.chrome.wants_screenshot
            if not draws_now:
                window.draw = self._read_events  # which also reads their events
            try:
                self.shell.frame(seconds)
            except BaseException:
                self._mend()
                raise
            finally:
                vars(window).pop("draw", None)

    def _read_events(self):
        """Panda3D does that as it draws."""
        engine = self.shell.window.output.engine
        active = [output for output in engine.windows if output.is_active()]
        for output in active:
            output.active = False
        engine.render_frame()
        for output in active:
            output.active = True

    def _mend(self):
        """After a fault in one test, so that the next can use the window."""
        self.shell.layer.io.config_error_recovery_enable_assert = False
        imgui.end_frame()

    def take_in(self):
        self._read_events()
        self.frames(2)
        while len(imgui.get_current_context().input_events_queue):
            self.frames(1)
        self.frames(2)

    def hesitate(self):
        """So that the next click is no double click."""
        self.frames(1, self.shell.layer.io.mouse_double_click_time + 0.01)

    def open(self, activity, arguments, keywords):
        shell = self.shell
        shell.activities.close()
        for dialog in shell.dialogs.unanswered():
            dialog.cancel()
        shell.notices.dismiss()
        shell.preferences.values.clear()
        shell.chrome, shell.is_open, shell._last_fault = Chrome(shell), True, ""
        shell._last_folder = Path()
        if len(imgui.get_current_context().open_popup_stack):
            imgui.internal.close_popup_to_level(0, False)
        imgui.internal.clear_active_id()
        for window in imgui.get_current_context().windows:
            imgui.internal.clear_window_settings(window.name)
        self.frames(2)  # or ImGui would hand half-typed text to the next field of that name
        shell.open(lambda _: resolve_name(activity)(shell, *arguments, **keywords), "it")
        shell.activities.loading.outcome.exception()
        self.frames(5)

    def texts(self):
        return [item.text or item.name for item in self.spy.items]

    def find(self, label, nth, within, at):
        for _ in range(3):
            before = self._matches(label, within)
            self.frames(1)
            found = self._matches(label, within)
            if len(found) <= nth:
                return None
            item = self.spy.items[found[nth][0]]
            if not item.is_in_sight:
                self.spy.scroll_to = found[nth][0]
                self.frames(1)
                self.spy.scroll_to = None
            elif before == found:  # it has come to rest
                left, top, right, bottom = (side * self.shell.layer.scale for side in item.box)
                return left + at[0] * (right - left), top + at[1] * (bottom - top)
        return None

    def _matches(self, label, within):
        """Widgets before plain texts, and of those only a dialog's if it has any."""
        found = [
            (number, item)
            for number, item in enumerate(self.spy.items)
            if label in (item.text, item.name) and within in item.window
        ]
        found = [match for match in found if match[1].is_widget] or found
        found = [match for match in found if match[1].window.startswith("dialog")] or found
        return [(number, item.box) for number, item in found]

    def pixels(self):
        self.frames(2, draws=True)
        screen = self.shell.window.output.get_screenshot()
        flat = np.frombuffer(screen.get_ram_image_as("RGB"), np.uint8)
        return flat.reshape(screen.get_y_size(), screen.get_x_size(), 3)[::-1].copy()


def city(shell, level, paused, seconds, seed, settings):
    from alien_city.simulation import Simulation
    from alien_city.ui.city.room import CityRoom

    sim = Simulation(level, seed, **settings)
    sim.run(seconds)
    return CityRoom(shell, sim, is_running=not paused)


def serve(connection, driven):
    while True:
        try:
            method, arguments, keywords = connection.recv()
        except EOFError:
            return
        try:
            result = getattr(driven, method)(*arguments, **keywords)
            failure, driven.logged = "\n".join(driven.logged), []
            connection.send((failure, result))
        except Exception:
            connection.send((traceback.format_exc(), None))


if __name__ == "__main__":
    driven = Driven(sys.argv[2] or None)
    serve(Connection(int(sys.argv[1])), driven)
    driven.shell.close()
