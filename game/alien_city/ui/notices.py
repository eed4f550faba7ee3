"""Short messages over the scene."""

import logging
from collections import deque
from dataclasses import dataclass

from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.errors import InputError, in_words
from alien_city.ui.theme import GOLD, MARGIN_PX, TEXT, TOP_ROW_PX
from alien_city.ui.widgets import icon_button, paragraph, pinned, write

SHOWN_S = 4.0
SHOWN_S_A_LETTER = 0.03
MOST_SHOWN = 3
LONGEST_TEXT = 1200
WIDTH_PX, LEAST_WIDTH_PX = 520, 400  # of the text
FRAME_PX = 100  # round it, with a warning's icon and button


def explained(error: BaseException) -> str:
    """What to tell the user. Anything but bad input also leaves its traceback in the log."""
    if not isinstance(error, InputError):
        logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    return in_words(error)


@dataclass
class _Notice:
    text: str
    is_warning: bool
    shown_s: float = 0


class Notices:
    """`tell` and `warn` may be called from any thread."""

    def __init__(self) -> None:
        self._new: deque[_Notice] = deque()
        self._shown: list[_Notice] = []

    def tell(self, text: str) -> None:
        """It goes away by itself."""
        self._new.append(_Notice(text[:LONGEST_TEXT], is_warning=False))

    def warn(self, text: str) -> None:
        """It stays until it is dismissed."""
        self._new.append(_Notice(text[:LONGEST_TEXT], is_warning=True))

    def has_warnings(self) -> bool:
        return any(notice.is_warning for notice in self._shown)

    def dismiss(self) -> None:
        self._new.clear()
        self._shown = []

    def lay_out(self, seconds: float) -> None:
        for notice in self._shown:
            notice.shown_s += seconds
        while self._new:
            new = self._new.popleft()
            kept = [old for old in self._shown if old.is_warning and old.text != new.text]
            self._shown = [*kept, new][-MOST_SHOWN:]
        self._shown = [notice for notice in self._shown if _stays(notice)]
        if self._shown:
            across, top, width = _place()
            with pinned("notices", across, 0, top):
                imgui.internal.bring_window_to_display_front(imgui.internal.get_current_window())
                for number, notice in enumerate(list(self._shown)):
                    imgui.push_id(number)
                    self._lay_out_one(notice, width)
                    imgui.pop_id()

    def _lay_out_one(self, notice: _Notice, width: float) -> None:
        if not notice.is_warning:
            paragraph(notice.text, GOLD, width=width)
            return
        imgui.align_text_to_frame_padding()
        write(fa.ICON_FA_TRIANGLE_EXCLAMATION, GOLD)
        imgui.same_line()
        paragraph(notice.text, TEXT, width=width)
        imgui.same_line()
        if icon_button(fa.ICON_FA_XMARK, "Dismiss", "Esc"):
            self._shown.remove(notice)


def _place() -> tuple[float, float, float]:
    """Across, top and width: between the top row's bars if it fits, as it then hides no panel."""
    whole = imgui.get_io().display_size.x - 2 * MARGIN_PX
    found = map(imgui.internal.find_window_by_name, ("title", "counters", "toolbar"))
    bars = [(bar.pos.x - MARGIN_PX, bar.size.x) for bar in found if bar and bar.active]
    left = max((size for start, size in bars if start < 1), default=0)
    right = max((size for start, size in bars if start >= 1), default=0)
    width = min(whole - left - right - FRAME_PX, WIDTH_PX)
    if width < LEAST_WIDTH_PX:
        return 0.5, TOP_ROW_PX, WIDTH_PX
    return (left + MARGIN_PX) / (left + right + 2 * MARGIN_PX), 0, width


def _stays(notice: _Notice) -> bool:
    return notice.is_warning or notice.shown_s < SHOWN_S + SHOWN_S_A_LETTER * len(notice.text)
