"""A widget for each setting, made from the settings' own schema."""

from collections.abc import Container, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from imgui_bundle import ImVec2, imgui

from alien_city.level.level import Placement
from alien_city.level.library import CARS, PEDESTRIANS, Library
from alien_city.level.spawn_points import NEEDS
from alien_city.settings import EVERYWHERE, WORKDAY, Settings
from alien_city.ui.theme import GOLD, QUIET
from alien_city.ui.widgets import button, labelled, literal, share_of_row, shortened

SHELVES = {"car_prefabs": CARS, "pedestrian_prefab": PEDESTRIANS}
PRESETS = {"hourly_demand": {"Steady": (1.0,), "Workday": WORKDAY}}
FILTERED_ABOVE = 12  # choices
LIST_PX = ImVec2(220, 240)
DRAG_PX = 200  # to cross a narrow range, or to double a number of a wide one
NARROW_RANGE = 100
MOST_DECIMALS = 6
UNCHANGED = object()

Schema = Mapping[str, Any]


@cache
def _schemas() -> dict[str, Schema]:
    properties: dict[str, Schema] = Settings.model_json_schema()["properties"]
    return properties


def label_of(setting: str) -> str:
    return setting.replace("_", " ").capitalize()


class SettingsForm:
    """A number or a text is handed on only when the user lets go of it, and is not checked here."""

    def __init__(self) -> None:
        self._drafts: dict[str, Any] = {}
        self._filter = ""
        self._placements: Sequence[Placement] = ()
        self._places: dict[str, list[str]] = {}

    def lay_out(
        self,
        values: Mapping[str, Any],
        library: Library,
        placements: Sequence[Placement] = (),
        marked: Container[str] = (),
    ) -> dict[str, Any]:
        """A row for each of `values`, such as `dict(settings)`. Returns this frame's changes."""
        if placements is not self._placements:
            self._placements, self._places = placements, {}
        changes = {}
        for name, value in values.items():
            schema = _schemas()[name]
            labelled(label_of(name), schema["description"], GOLD if name in marked else QUIET)
            if (new := self._widget(name, value, schema, library)) not in (UNCHANGED, value):
                changes[name] = new
        return changes

    def _widget(self, name: str, value: Any, schema: Schema, library: Library) -> Any:
        label = f"##{label_of(name)}"
        if name in NEEDS:
            chosen = () if value == EVERYWHERE else value
            chosen = self._several(label, chosen, self._places_for(name), EVERYWHERE)
            return chosen or EVERYWHERE
        if name in SHELVES or "enum" in schema:
            options = schema.get("enum") or list(library.files(SHELVES[name]))
            if isinstance(value, tuple):
                return self._several(label, value, options)
            return _one_of(label, value, options)
        if isinstance(value, bool):
            return imgui.checkbox(label, value)[1]
        if schema.get("type") in ("integer", "number"):
            return self._number(name, label, value, schema)
        typed = self._text(name, label, value)
        return _presets(name, value, typed) if name in PRESETS else typed

    def _when_let_go(self, name: str, is_edited: bool, draft: Any) -> Any:
        if is_edited:
            self._drafts[name] = draft
        return UNCHANGED if imgui.is_item_active() else self._drafts.pop(name, UNCHANGED)

    def _number(self, name: str, label: str, value: float, schema: Schema) -> Any:
        least, most = schema.get("minimum", -1e9), schema.get("maximum", 1e9)
        is_narrow = most - least <= NARROW_RANGE
        speed = (most - least if is_narrow else max(abs(value), 20)) / DRAG_PX
        shown, unit = self._drafts.get(name, value), schema["unit"].replace("%", "%%")
        if schema["type"] == "integer":
            edit = imgui.drag_int(label, shown, speed, int(least), int(most), f"%d {unit}")
            return self._when_let_go(name, *edit)
        decimals = max(_decimals_in(shown), 3 if most <= 1 else int(speed < 1))
        is_edited, new = imgui.drag_float(label, shown, speed, least, most, f"%.{decimals}f {unit}")
        # ImGui has only 32 bits, which would make 0.1 into 0.10000000149.
        return self._when_let_go(name, is_edited, float(str(np.float32(new))))

    def _text(self, name: str, label: str, value: Any) -> Any:
        """As `--set` takes it."""
        parts = value if isinstance(value, tuple) else [value]
        written = ", ".join(f"{part:g}" if isinstance(part, float) else str(part) for part in parts)
        edit = imgui.input_text_with_hint(label, "default", self._drafts.get(name, written))
        typed = self._when_let_go(name, *edit)
        return UNCHANGED if typed == written else typed

    def _places_for(self, setting: str) -> list[str]:
        if setting not in self._places:
            serves, _ = NEEDS[setting]
            on_a_road = (each for each in self._placements if each.faces is not None)
            names = [each.name for each in on_a_road if serves(each.piece)]
            self._places[setting] = sorted(names, key=lambda name: name[0].isdigit())
        return self._places[setting]

    def _several(
        self, label: str, chosen: tuple[str, ...], options: Sequence[str], none: str = ""
    ) -> tuple[str, ...]:
        """`none` is what choosing none of them means, if that is allowed."""
        preview = shortened("; ".join(chosen[:FILTERED_ABOVE]), 60) or none
        if not imgui.begin_combo(label, literal(preview), imgui.ComboFlags_.height_largest):
            return chosen
        if imgui.is_window_appearing():
            self._filter = ""
        if none and imgui.checkbox(none, not chosen)[0]:
            chosen = ()
        is_long = len(options) > FILTERED_ABOVE
        if is_long:
            imgui.set_next_item_width(LIST_PX.x)
            self._filter = imgui.input_text_with_hint("##Find", "Find", self._filter)[1]
            if wanted := self._filter.strip().casefold():
                options = [option for option in options if wanted in option.casefold()]
            imgui.begin_child("options", LIST_PX)
        chosen = _ticked(chosen, options, may_be_none=bool(none))
        if is_long:
            imgui.end_child()
        imgui.end_combo()
        return chosen


def _ticked(chosen: tuple[str, ...], options: Sequence[str], may_be_none: bool) -> tuple[str, ...]:
    clipper = imgui.ListClipper()
    clipper.begin(len(options))
    while clipper.step():
        for option in options[clipper.display_start : clipper.display_end]:
            is_clicked, is_on = imgui.checkbox(literal(option), option in chosen)
            others = tuple(each for each in chosen if each != option)
            if is_clicked and (is_on or others or may_be_none):
                chosen = (*others, option) if is_on else others
    return chosen


def _one_of(label: str, value: str, options: Sequence[str]) -> str:
    if imgui.begin_combo(label, literal(value)):
        for option in options:
            if imgui.selectable(literal(option), option == value)[0]:
                value = option
        imgui.end_combo()
    return value


def _presets(name: str, value: tuple[float, ...], new: Any) -> Any:
    """A row under the setting: its curve, and buttons for the usual ones."""
    curve = np.array([*value, value[0]], np.float32)
    size = ImVec2(imgui.get_item_rect_min().x - imgui.get_cursor_screen_pos().x, 0)
    size -= ImVec2(imgui.get_style().item_spacing.x, 0)
    imgui.plot_lines(f"##curve of {name}", curve, scale_min=0, scale_max=1.1, graph_size=size)
    imgui.same_line()
    width = share_of_row(len(PRESETS[name]), gap=2)
    for label, preset in PRESETS[name].items():
        if button(label, width=width, selected=value == preset):
            new = preset
        imgui.same_line(0, 2)
    imgui.new_line()
    return new


def _decimals_in(number: float) -> int:
    return len(f"{number:.{MOST_DECIMALS}f}".rstrip("0").partition(".")[2])
