"""The panel that changes the settings, before and during a run."""

from typing import TYPE_CHECKING, Any

from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.level.loading import with_settings
from alien_city.settings import WAIT_FOR_RESET
from alien_city.ui.city.tool import Tool
from alien_city.ui.settings_form import SettingsForm
from alien_city.ui.theme import GOLD, QUIET, SMALL_PX
from alien_city.ui.widgets import button, heading, paragraph

if TYPE_CHECKING:
    from alien_city.ui.city.room import CityRoom


class SettingsTool(Tool):
    def __init__(self, city: "CityRoom") -> None:
        super().__init__(city)
        self._form = SettingsForm()
        self._on_their_way: dict[str, Any] = {}  # to the simulation's thread

    def lay_out(self) -> None:
        level, waiting = self.city.level, self.city.settings_for_reset
        values = dict(level.settings) | self._on_their_way | waiting
        later = {name: values.pop(name) for name in WAIT_FOR_RESET}
        footer = imgui.get_frame_height_with_spacing() if waiting else 0
        imgui.begin_child("form", imgui.ImVec2(0, -footer))
        paragraph("Changes take effect at once. Drag a number, or click to type.", QUIET, SMALL_PX)
        if changes := self._form.lay_out(values, level.library, level.placements):
            self._change_now(changes)
        heading("These wait for Reset")
        if changes := self._form.lay_out(later, level.library, level.placements, waiting):
            self._change_at_reset(changes)
        imgui.end_child()
        if footer:
            imgui.push_style_color(imgui.Col_.text, GOLD)
            if button("Reset to apply", fa.ICON_FA_ROTATE_LEFT, "R", width=-1):
                self.city.reset()
            imgui.pop_style_color()

    def _change_now(self, changes: dict[str, Any]) -> None:
        def arrived(_: object) -> None:
            for name, value in changes.items():
                if self._on_their_way.get(name) is value:
                    del self._on_their_way[name]

        def refused(error: BaseException) -> None:
            arrived(None)
            self.shell.show_error(error)

        self._on_their_way |= {
            name: new for name, new in changes.items() if self._is_shown(name, new)
        }
        self.city.ask(lambda sim: sim.change(**changes), arrived, refused)

    def _is_shown(self, name: str, new: Any) -> bool:
        """Typed text is not, until the simulation has made sense of it."""
        return type(new) is type(getattr(self.city.level.settings, name))

    def _change_at_reset(self, changes: dict[str, Any]) -> None:
        level = self.city.level
        checked = with_settings(level, **self.city.settings_for_reset | changes).settings
        self.city.settings_for_reset = {
            name: getattr(checked, name)
            for name in WAIT_FOR_RESET
            if getattr(checked, name) != getattr(level.settings, name)
        }
