"""The list of keys that F1 shows."""

from collections.abc import Mapping, Sequence

from imgui_bundle import ImVec2, imgui

from alien_city.ui.keys import Binding
from alien_city.ui.theme import GOLD, SMALL_PX
from alien_city.ui.widgets import Flags, heading, paragraph, spot, write

KEYS_WIDTH_PX, MEANING_WIDTH_PX = 128, 200
ROWS_A_COLUMN = 22


def key_list(groups: Mapping[str, Sequence[Binding]]) -> bool:
    """A key is listed where it first comes, as that binding wins. False when it is closed."""
    imgui.set_next_window_pos(spot(0.5, 0.4), imgui.Cond_.always, ImVec2(0.5, 0.4))
    imgui.set_next_window_size_constraints(ImVec2(0, 0), spot(1, 1) - spot(0, 0))
    imgui.set_next_window_bg_alpha(0.97)
    flags = Flags.always_auto_resize | Flags.no_collapse | Flags.no_move | Flags.no_saved_settings
    _, stays_open = imgui.begin("Keys", True, flags | Flags.horizontal_scrollbar)
    imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(24, 4))
    rows = _rows(groups)
    columns = -(-len(rows) // ROWS_A_COLUMN)
    length = -(-len(rows) // columns)
    for first in range(0, len(rows), length):
        imgui.begin_child(
            f"column {first}",
            ImVec2(KEYS_WIDTH_PX + MEANING_WIDTH_PX, 0),
            imgui.ChildFlags_.auto_resize_y,
        )
        _lay_out_column(rows[first : first + length])
        imgui.end_child()
        imgui.same_line()
    imgui.pop_style_var()
    imgui.end()
    return bool(stays_open)


def _rows(groups: Mapping[str, Sequence[Binding]]) -> list[tuple[str, Binding]]:
    rows: dict[str, tuple[str, Binding]] = {}
    for group, bindings in groups.items():
        for binding in bindings:
            rows.setdefault(binding.keys, (group, binding))
    return [(group, binding) for group, binding in rows.values() if binding.meaning]


def _lay_out_column(rows: Sequence[tuple[str, Binding]]) -> None:
    last_group = None
    for group, binding in rows:
        if group != last_group:
            heading(last_group := group)
        write(binding.keys, GOLD, SMALL_PX)
        imgui.same_line(KEYS_WIDTH_PX)
        paragraph(binding.meaning, size_px=SMALL_PX)
