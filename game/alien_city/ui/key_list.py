"""The list of keys that F1 shows."""

from collections.abc import Mapping, Sequence

from imgui_bundle import ImVec2, imgui

from alien_city.ui.keys import Binding
from alien_city.ui.theme import GOLD, SMALL_PX
from alien_city.ui.widgets import Flags, heading, paragraph, spot, write

KEYS_WIDTH_PX, MEANING_WIDTH_PX = 128, 200
ROWS_A_COLUMN = 24

Groups = Mapping[str, Sequence[Binding]]


def key_list(groups: Groups) -> bool:
    """A key is listed where it first comes, as that binding wins. False when it is closed."""
    imgui.set_next_window_pos(spot(0.5, 0.4), imgui.Cond_.always, ImVec2(0.5, 0.4))
    imgui.set_next_window_size_constraints(ImVec2(0, 0), spot(1, 1) - spot(0, 0))
    imgui.set_next_window_bg_alpha(0.97)
    flags = Flags.always_auto_resize | Flags.no_collapse | Flags.no_move | Flags.no_saved_settings
    _, stays_open = imgui.begin("Keys", True, flags | Flags.horizontal_scrollbar)
    imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(24, 4))
    for number, column in enumerate(_columns(_listed(groups))):
        size = ImVec2(KEYS_WIDTH_PX + MEANING_WIDTH_PX, 0)
        imgui.begin_child(f"column {number}", size, imgui.ChildFlags_.auto_resize_y)
        for name, bindings in column.items():
            _lay_out_group(name, bindings)
        imgui.end_child()
        imgui.same_line()
    imgui.pop_style_var()
    imgui.end()
    return bool(stays_open)


def _listed(groups: Groups) -> Groups:
    listed: dict[str, list[Binding]] = {}
    taken: set[str] = set()
    for name, bindings in groups.items():
        for binding in bindings:
            if binding.meaning and binding.keys not in taken:
                taken.add(binding.keys)
                listed.setdefault(name, []).append(binding)
    return listed


def _columns(groups: Groups) -> list[Groups]:
    """Each group goes whole into the shortest column."""
    rows = sum(len(bindings) + 1 for bindings in groups.values())
    columns: list[dict[str, Sequence[Binding]]] = [{} for _ in range(-(-rows // ROWS_A_COLUMN))]
    for name, bindings in groups.items():
        min(columns, key=lambda column: sum(len(it) + 1 for it in column.values()))[name] = bindings
    return [column for column in columns if column]


def _lay_out_group(name: str, bindings: Sequence[Binding]) -> None:
    heading(name)
    for binding in bindings:
        write(binding.legible_keys, GOLD, SMALL_PX)
        imgui.same_line(KEYS_WIDTH_PX)
        paragraph(binding.meaning, size_px=SMALL_PX)
