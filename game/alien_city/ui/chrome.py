"""What the window adds to every activity: the title bar, F1, Esc and the screenshot key."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from alien_city.errors import InputError
from alien_city.ui.flying import FLYING_KEYS
from alien_city.ui.key_list import key_list
from alien_city.ui.keys import Binding
from alien_city.ui.menu import title_bar

if TYPE_CHECKING:
    from alien_city.ui.shell import Shell

HASTY_ESCAPE_S = 2.0


class Chrome:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self.shows_help = self.wants_screenshot = False
        self._escaped_at = -math.inf

    def key_groups(self) -> dict[str, Sequence[Binding]]:
        """All keys now in force. Where two bindings have the same key, the first wins."""
        shell = self._shell
        if (activity := shell.activity) is None:
            return {}
        home = Binding("Home", "first view", lambda: shell.camera.fly_to(activity.first_view()))
        closes = self.toggle_help if self.shows_help else shell.notices.dismiss
        has_to_close = self.shows_help or shell.notices.has_warnings()
        last_resort = "go back" if shell.activities.behind else "quit"
        return {
            "": [Binding("Esc", "", closes)] if has_to_close else [],
            **activity.key_groups(),
            "Camera": [*FLYING_KEYS, home] if activity.flies else [],
            "Window": [
                Binding("F1", "this list", self.toggle_help),
                Binding("F12", "save a screenshot", self.take_screenshot),
                Binding("Esc", f"close, or else {last_resort}", self._leave),
                Binding("Ctrl+Q", "quit", shell.quit),
            ],
        }

    def watch_escape(self, keys_were_free: bool) -> None:
        """After the bindings. ImGui leaves it to us to close menus and lists."""
        if imgui.is_key_pressed(imgui.Key.escape, repeat=False):
            self._escaped_at = imgui.get_time()
            if not keys_were_free and not imgui.get_io().want_text_input:
                imgui.internal.close_popups_except_modals()

    def lay_out(self) -> None:
        shell = self._shell
        if (activity := shell.activity) is None:
            return
        shell.window.name(activity.title)
        if activity.shows_panels:
            behind = shell.activities.behind
            title_bar(shell, activity.title, behind.title if behind else None)
        if self.shows_help:
            self.shows_help = key_list(self.key_groups())

    def toggle_help(self) -> None:
        self.shows_help = not self.shows_help

    def take_screenshot(self) -> None:
        """Of the next frame, by when a menu has closed."""
        self.wants_screenshot = True

    def save_screenshot(self) -> None:
        from alien_city.ui.screenshots import save_screenshot

        try:
            self._shell.notices.tell(f"Saved {save_screenshot(self._shell.window.output)}")
        except InputError as error:
            self._shell.show_error(error)

    def _leave(self) -> None:
        """One press too many, after those that closed panels, must not end the run."""
        if self._shell.activities.behind or imgui.get_time() - self._escaped_at > HASTY_ESCAPE_S:
            self._shell.back()
        else:
            self._shell.confirm("Quit Alien City?", {"Quit": self._shell.quit})
