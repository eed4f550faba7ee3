"""Panels that hold up everything else until they are answered."""

from collections.abc import Callable, Mapping

from imgui_bundle import ImVec2, imgui

from alien_city.ui.theme import CLEAR
from alien_city.ui.widgets import Flags, button, paragraph, spot

NAME = "dialog"
QUESTION_WIDTH_PX = 420


class Dialog:
    is_done = False
    dims = True  # what is behind it

    def lay_out(self) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        self.is_done = True


class Dialogs:
    """Shows the newest dialog that is not done. Esc cancels it."""

    def __init__(self) -> None:
        self._stack: list[Dialog] = []

    def open(self, dialog: Dialog) -> None:
        self._stack.append(dialog)

    def unanswered(self) -> list[Dialog]:
        self._stack = [dialog for dialog in self._stack if not dialog.is_done]
        return self._stack

    def lay_out(self) -> None:
        was_open = imgui.is_popup_open(NAME)
        if self.unanswered() and not was_open:
            imgui.open_popup(NAME)
        imgui.set_next_window_pos(spot(0.5, 0.4, top=0), imgui.Cond_.always, ImVec2(0.5, 0.4))
        imgui.set_next_window_size_constraints(ImVec2(0, 0), spot(1, 1, 0) - spot(0, 0, 0))
        flags = Flags.no_title_bar | Flags.always_auto_resize | Flags.no_saved_settings
        imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(18, 14))
        dim = imgui.get_style_color_vec4(imgui.Col_.modal_window_dim_bg)
        dims = bool(self._stack) and self._stack[-1].dims
        imgui.push_style_color(imgui.Col_.modal_window_dim_bg, dim if dims else CLEAR)
        is_open, _ = imgui.begin_popup_modal(NAME, None, flags | Flags.no_move)
        imgui.pop_style_color()
        imgui.pop_style_var()
        if is_open:
            if self._stack:
                dialog = self._stack[-1]
                dialog.lay_out()
                if was_open and imgui.is_key_pressed(imgui.Key.escape, repeat=False):
                    dialog.cancel()
            if not self.unanswered():
                imgui.close_current_popup()
            imgui.end_popup()


class Question(Dialog):
    def __init__(self, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        self._text, self._answers = text, {**answers, "Cancel": self.cancel}

    def lay_out(self) -> None:
        paragraph(self._text, width=QUESTION_WIDTH_PX)
        imgui.spacing()
        for label, action in self._answers.items():
            if button(label):
                self.is_done = True
                action()
            imgui.same_line()
