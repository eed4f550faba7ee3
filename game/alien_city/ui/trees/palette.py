"""The palette: a list of nodes to choose from, with a search field."""

from collections.abc import Callable, Sequence

from imgui_bundle import ImVec2, imgui

from alien_city.behavior.models import NodeModel
from alien_city.behavior.nodes import GROUPS, group_of
from alien_city.ui.theme import QUIET, SMALL_PX
from alien_city.ui.widgets import heading, literal, paragraph, write

SIZE_PX = ImVec2(290, 300)


def search(models: Sequence[NodeModel], query: str) -> list[NodeModel]:
    """By group. With a query, those whose names fit it come before those whose descriptions do."""
    words, groups = query.casefold().split(), list(GROUPS.values())

    def has_all(text: str) -> bool:
        return all(word in text.casefold() for word in words)

    def rank(model: NodeModel) -> tuple[bool, bool, int]:
        is_exact = model.name.casefold() == "".join(words)
        return not is_exact, not has_all(model.name), groups.index(group_of(model))

    texts = {model.name: f"{model.name} {group_of(model)} {model.description}" for model in models}
    return sorted((model for model in models if has_all(texts[model.name])), key=rank)


class PalettePopup:
    def __init__(self) -> None:
        self._title, self._query, self._cursor, self._opens = "", "", 0, False
        self._models: Sequence[NodeModel] = ()
        self._then: Callable[[NodeModel], object] = print

    def open(
        self, title: str, models: Sequence[NodeModel], then: Callable[[NodeModel], object]
    ) -> None:
        self._title, self._models, self._then = title, models, then
        self._query, self._cursor, self._opens = "", 0, True

    def lay_out(self) -> None:
        if self._opens:
            self._opens = False
            imgui.open_popup("palette")
        if not imgui.begin_popup("palette"):
            return
        write(self._title, QUIET, SMALL_PX)
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(SIZE_PX.x)
        has_changed, self._query = imgui.input_text_with_hint("##Search", "Search", self._query)
        found = search(self._models, self._query)
        step = imgui.is_key_pressed(imgui.Key.down_arrow) - imgui.is_key_pressed(imgui.Key.up_arrow)
        self._cursor = 0 if has_changed else min(max(self._cursor + step, 0), len(found) - 1)
        chosen = self._list(found, scrolls=bool(step) or has_changed)
        if found and imgui.is_key_pressed(imgui.Key.enter, repeat=False):
            chosen = found[self._cursor]
        description = found[self._cursor].description if found else "No node fits that."
        imgui.begin_child("description", ImVec2(SIZE_PX.x, 3 * SMALL_PX + 4))
        paragraph(description, QUIET, SMALL_PX)
        imgui.end_child()
        if chosen or imgui.is_key_pressed(imgui.Key.escape, repeat=False):
            imgui.close_current_popup()
        imgui.end_popup()
        if chosen:
            self._then(chosen)

    def _list(self, found: list[NodeModel], scrolls: bool) -> NodeModel | None:
        chosen, has_moved = None, imgui.get_io().mouse_delta != ImVec2(0, 0)
        imgui.begin_child("nodes", SIZE_PX)
        for index, model in enumerate(found):
            if index == 0 or group_of(model) != group_of(found[index - 1]):
                heading(group_of(model))
            if imgui.selectable(f"{literal(model.name)}##{index}", index == self._cursor)[0]:
                chosen = model
            if scrolls and index == self._cursor:
                imgui.set_scroll_here_y()
            if has_moved and imgui.is_item_hovered():
                self._cursor = index
        imgui.end_child()
        return chosen
