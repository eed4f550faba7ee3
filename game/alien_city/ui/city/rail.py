"""The rail of tool buttons, and the panels that they open.

A panel opens beside the rail, in place of the last one. One that is dragged away stays open.
"""

from collections.abc import Sequence
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from imgui_bundle import ImVec2, imgui

from alien_city.ui.city.tool import Tool, ToolEntry
from alien_city.ui.keys import Binding
from alien_city.ui.widgets import FOOT_PX, icon_button, panel, pinned, spot

if TYPE_CHECKING:
    from alien_city.ui.city.room import CityRoom

RAIL_PX = 52  # its width, and the gap beside it
SNAP_PX = 16
FRAMES_BEFORE_TOOLS = 3  # the city is seen before anything else is imported
OPEN, AWAY = "city.open_tools", "city.tools_off_the_rail"


class Rail:
    def __init__(self, city: "CityRoom", entries: Sequence[ToolEntry]) -> None:
        self._city, self._entries = city, {entry.name: entry for entry in entries}
        self.tools: dict[str, Tool] = {}  # those made so far
        self._frames = 0
        self._shown: set[str] = set()
        self._away: set[str] = set()  # those that have been dragged off the rail

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    @property
    def is_in_use(self) -> bool:
        return bool(self._shown)

    def tool(self, name: str) -> Tool:
        if name not in self.tools:
            tool = self.tools[name] = resolve_name(self._entries[name].tool)(self._city)
            tool.stage(self._city.scene)
        return self.tools[name]

    def toggle(self, name: str) -> None:
        tool = self.tool(name)
        tool.is_open = not tool.is_open

    def keys(self) -> list[Binding]:
        toggles = [
            Binding(entry.key, name.lower(), partial(self.toggle, name))
            for name, entry in self._entries.items()
            if entry.key
        ]
        at_rail = self._shown - self._away
        return toggles + [Binding("Esc", "", partial(self.toggle, it)) for it in at_rail]

    def frame(self, seconds: float) -> None:
        self._frames += 1
        if self._frames == FRAMES_BEFORE_TOOLS:
            self._start_tools()
        for tool in list(self.tools.values()):
            tool.frame(seconds)

    def lay_out(self) -> None:
        self._make_room()
        self._lay_out_buttons()
        for name in [name for name in self.tools if name in self._shown]:
            self._lay_out_panel(self._entries[name], self.tools[name])

    def close(self) -> None:
        if self._frames >= FRAMES_BEFORE_TOOLS:
            values = self._city.shell.preferences.values
            values[OPEN], values[AWAY] = sorted(self._shown), sorted(self._away)
        for tool in self.tools.values():
            tool.close()

    def _remembered(self, key: str) -> set[str]:
        names = self._city.shell.preferences.values.get(key)
        return {name for name in self._entries if isinstance(names, list) and name in names}

    def _start_tools(self) -> None:
        was_open, self._away = self._remembered(OPEN), self._remembered(AWAY)
        for name, entry in self._entries.items():
            if entry.icon and name in was_open:
                self.tool(name).is_open = True
            elif entry.at_start:
                self.tool(name)

    def _lay_out_buttons(self) -> None:
        imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(6, 8))
        with pinned("rail", 1, 0):
            imgui.pop_style_var()
            for name, entry in self._entries.items():
                if entry.icon and icon_button(entry.icon, name, entry.key, name in self._shown):
                    self.toggle(name)

    def _make_room(self) -> None:
        is_open = {name for name, tool in self.tools.items() if tool.is_open}
        if is_open - self._shown - self._away:
            for name in self._shown - self._away:
                self.tools[name].is_open = False
        self._shown = {name for name in is_open if self.tools[name].is_open}

    def _lay_out_panel(self, entry: ToolEntry, tool: Tool) -> None:
        berth = spot(1, 0) - ImVec2(RAIL_PX, 0)
        may_be_dragged = imgui.is_mouse_down(0)
        is_held = entry.name not in self._away and not may_be_dragged
        title = f"{entry.icon}  {entry.name}###{entry.name}"
        with panel(title, 1, 0, entry.size, True, berth if is_held else None, FOOT_PX) as stays:
            if imgui.is_mouse_dragging(0) and imgui.is_window_focused():
                off = imgui.get_window_pos() + ImVec2(imgui.get_window_width(), 0) - berth
                is_away = max(abs(off.x), abs(off.y)) > SNAP_PX
                self._away = self._away - {entry.name} | ({entry.name} if is_away else set())
            tool.lay_out()
            tool.is_open &= stays
