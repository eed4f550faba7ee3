"""A labelled line of text, which is handed on when the user leaves it."""

from collections.abc import Callable

from imgui_bundle import imgui

from alien_city.ui.widgets import labelled


class TextField:
    def __init__(self, label: str, hint: str) -> None:
        self._label, self._hint = label, hint
        self._typed: tuple[str, Callable[[str], object]] | None = None

    def lay_out(self, text: str, then: Callable[[str], object]) -> None:
        labelled(self._label)
        shown = self._typed[0] if self._typed else text
        is_edited, text = imgui.input_text_with_hint(f"##{self._label}", self._hint, shown)
        if is_edited and imgui.is_item_active():
            self._typed = text, then
        elif not imgui.is_item_active():
            if imgui.is_key_pressed(imgui.Key.escape):
                self._typed = None
            self.finish()

    def finish(self) -> None:
        """Also for a click on the map, which may take the field's subject away."""
        typed, self._typed = self._typed, None
        if typed:
            typed[1](typed[0])
