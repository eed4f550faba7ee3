"""How the graph's nodes and links look."""

import re
import textwrap
from collections.abc import Mapping
from typing import NamedTuple

from imgui_bundle import ImVec2, ImVec4, imgui
from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.behavior.nodes import PythonLeaf
from alien_city.behavior.outline import Box
from alien_city.ui.theme import ALARM, GOLD, GREEN, QUIET, TEAL, TEXT, VIOLET
from alien_city.ui.widgets import shortened

STATUS_COLOURS = {"running": GOLD, "success": GREEN, "failure": ALARM, "skipped": VIOLET}
BACKDROP = ImVec4(0.045, 0.035, 0.125, 1)
BODY = ImVec4(0.17, 0.145, 0.36, 1)
LINK = ImVec4(0.42, 0.38, 0.72, 1)

TITLE_PX, NOTE_PX = 15.0, 13.0
LINE_PX, LEAF_PX, PADDING_PX, COUNT_PX = 13.0, 20.0, 7.0, 44.0
NARROWEST_PX = 70.0
SMALLEST_TEXT_PX = 5.0
CALLOUT_PX = 250.0
LETTERS_A_LINE = 11

_ICONS = {
    "Sequence": fa.ICON_FA_ARROW_RIGHT,
    "Fallback": fa.ICON_FA_QUESTION,
    "Parallel": fa.ICON_FA_BARS,
    "Else": fa.ICON_FA_CODE_BRANCH,
    "Random": fa.ICON_FA_DICE,
    "SubTree": fa.ICON_FA_SITEMAP,
    "": fa.ICON_FA_DIAMOND,
}


class Look(NamedTuple):
    """What is true of a node now."""

    status: str | None = None  # for the selected agent
    counts: Mapping[str, int] | None = None  # of all agents, by status
    is_dim: bool = False
    is_selected: bool = False
    has_breakpoint: bool = False
    is_folded: bool = False


def mixed(under: ImVec4, over: ImVec4, share: float) -> int:
    blend = (low + (high - low) * share for low, high in zip(under, over, strict=True))
    return imgui.get_color_u32(ImVec4(*blend))


def text_width(text: str, size_px: float) -> float:
    imgui.push_font(None, size_px)
    width: float = imgui.calc_text_size(text).x
    imgui.pop_font()
    return width


def is_branch(box: Box) -> bool:
    return bool(box.children) or box.takes_children


def _lines(box: Box) -> list[tuple[str, float, ImVec4]]:
    """Of a branch: its name, its kind and its ports."""
    is_named = box.label != box.kind_name
    words = re.sub(r"(?<=[a-z])(?=[A-Z])(?!Tree)", " ", shortened(box.kind_name, 40))
    names = textwrap.wrap(shortened(box.label, 28), LETTERS_A_LINE + 3) * is_named
    ports = (port for port in box.ports.items() if not port[0].startswith("_"))
    return [
        *((line, TITLE_PX, TEXT) for line in names),
        *(
            (line, NOTE_PX, QUIET if is_named else TEXT)
            for line in textwrap.wrap(words, LETTERS_A_LINE)
        ),
        *((shortened(f"{port} {text}", 18), NOTE_PX, TEAL) for port, text in ports),
    ]


def _leaf_texts(box: Box) -> tuple[str, str]:
    mark = f"{fa.ICON_FA_CODE} " * isinstance(box.model, PythonLeaf)
    values = (text for port, text in box.ports.items() if text and not port.startswith("_"))
    return mark + shortened(box.label, 32), shortened(", ".join(values), 22)


def size_of(box: Box) -> tuple[float, float]:
    if not is_branch(box):
        title, ports = _leaf_texts(box)
        width = text_width(title, TITLE_PX) + (text_width(f"  {ports}", NOTE_PX) if ports else 0)
        return width + 2 * PADDING_PX + COUNT_PX, LEAF_PX
    lines = _lines(box)
    width = max((text_width(text, size) for text, size, _ in lines), default=0) + 2 * PADDING_PX
    return max(width, NARROWEST_PX), (len(lines) + 1) * LINE_PX + 10


def _briefly(count: int) -> str:
    return str(count) if count < 1000 else f"{count / 1000:.{int(count < 9950)}f}k"


class Painter:
    def __init__(self, zoom: float) -> None:
        self.draw, self.zoom = imgui.get_window_draw_list(), zoom

    def text(self, at: ImVec2, text: str, size_px: float, colour: int) -> None:
        if (size := round(size_px * self.zoom)) >= SMALLEST_TEXT_PX:
            self.draw.add_text(
                imgui.get_font(), size, ImVec2(round(at.x), round(at.y)), colour, text
            )

    def link(self, start: ImVec2, end: ImVec2, status: str | None, is_dim: bool = False) -> None:
        bend = ImVec2(max(abs(end.x - start.x), 14 * self.zoom) * 0.75, 0)
        colour = mixed(BACKDROP, STATUS_COLOURS.get(status or "", LINK), 0.5 if is_dim else 0.9)
        thickness = max((2.4 if status == "running" else 1.3) * self.zoom, 1)
        self.draw.add_bezier_cubic(start, start + bend, end - bend, end, colour, thickness)

    def node(self, box: Box, low: ImVec2, high: ImVec2, look: Look) -> None:
        zoom, tint = self.zoom, STATUS_COLOURS.get(look.status or "")
        is_condition = box.model is not None and box.model.kind == "Condition"
        rounding = (LEAF_PX / 2 if is_condition else 4) * zoom
        body = mixed(BACKDROP, tint, 0.3) if tint else mixed(BACKDROP, BODY, 1 - 0.5 * look.is_dim)
        self.draw.add_rect_filled(low, high, body, rounding)
        edge = mixed(BACKDROP, tint or LINK, 0.9 if tint else 0.6 - 0.3 * look.is_dim)
        self.draw.add_rect(low, high, edge, rounding=rounding, thickness=1)
        self._write(box, low, high, 0.55 if look.is_dim else 1.0)
        if look.counts is not None:
            self._count(low, high, look.counts, rounding)
        if look.is_selected or box.faults:
            ring, gap = TEAL if look.is_selected else ALARM, ImVec2(1, 1)
            colour = imgui.get_color_u32(ring)
            self.draw.add_rect(low - gap, high + gap, colour, rounding=rounding + 1, thickness=2)
        middle = (low.y + high.y) / 2
        if is_branch(box):
            self._badge(ImVec2(high.x, middle), LINK, "+" * look.is_folded, 3 + 3 * look.is_folded)
        if look.has_breakpoint:
            self._badge(ImVec2(low.x, middle), ALARM, "", 5)
        if box.faults:
            self._badge(ImVec2(high.x, low.y), ALARM, "!", 7)

    def _write(self, box: Box, low: ImVec2, high: ImVec2, strength: float) -> None:
        zoom, left = self.zoom, low.x + PADDING_PX * self.zoom
        if not is_branch(box):
            title, ports = _leaf_texts(box)
            self.text(ImVec2(left, low.y + 2 * zoom), title, TITLE_PX, mixed(BODY, TEXT, strength))
            if ports:
                at = ImVec2(
                    left + text_width(f"{title}  ", round(TITLE_PX * zoom)), low.y + 3.5 * zoom
                )
                self.text(at, ports, NOTE_PX, mixed(BODY, TEAL, strength))
            return
        for row, (text, size, colour) in enumerate(_lines(box)):
            top = low.y + (3 + row * LINE_PX - (size - NOTE_PX) / 2) * zoom
            self.text(ImVec2(left, top), text, size, mixed(BODY, colour, strength))
        icon = next(icon for word, icon in _ICONS.items() if word in box.kind_name)
        self.text(
            ImVec2(left - 2, high.y - 18 * zoom), icon, NOTE_PX, mixed(BODY, VIOLET, strength)
        )

    def _count(self, low: ImVec2, high: ImVec2, counts: Mapping[str, int], inset: float) -> None:
        """How many are in it: they ticked it, and it did not fail. Those running come first."""
        total, running, zoom = sum(counts.values()), counts["running"], self.zoom
        inside = running + counts["success"]
        parts = [(_briefly(inside), GOLD if running == inside > 0 else TEXT if inside else LINK)]
        if 0 < running < inside:
            parts = [(f"/{parts[0][0]}", TEXT), (_briefly(running), GOLD)]
        right = high.x - (PADDING_PX - 1) * zoom
        for text, colour in parts:
            right -= text_width(text, round(NOTE_PX * zoom) or 1)
            self.text(ImVec2(right, high.y - 18 * zoom), text, NOTE_PX, imgui.get_color_u32(colour))
        width = (COUNT_PX - 16) * zoom
        left, bottom = high.x - max(inset, 5 * zoom) - width, high.y - 2 * zoom
        for status, colour in STATUS_COLOURS.items():
            if counts[status]:
                corner = ImVec2(left, bottom - 2 * zoom)
                left += width * counts[status] / total
                self.draw.add_rect_filled(corner, ImVec2(left, bottom), mixed(BODY, colour, 0.85))

    def _badge(self, centre: ImVec2, colour: ImVec4, text: str, radius: float) -> None:
        self.draw.add_circle_filled(centre, radius * self.zoom, imgui.get_color_u32(colour))
        if text:
            corner = centre - ImVec2(text_width(text, TITLE_PX) / 2, TITLE_PX / 2) * self.zoom
            self.text(corner, text, TITLE_PX, imgui.get_color_u32(BACKDROP))

    def callout(self, low: ImVec2, high: ImVec2, message: str) -> None:
        """Below a node, or above it if there is no room."""
        padding, corner = ImVec2(8, 5), imgui.get_window_pos()
        size = imgui.calc_text_size(message, wrap_width=CALLOUT_PX) + padding * 2
        furthest = corner + imgui.get_window_size() - size - ImVec2(4, 4)
        top = high.y + 6 if high.y + 6 < furthest.y else low.y - 6 - size.y
        at = ImVec2(max(min(low.x + 12, furthest.x), corner.x), top)
        self.draw.add_rect_filled(at, at + size, mixed(BACKDROP, ALARM, 0.22), 6)
        self.draw.add_rect(at, at + size, imgui.get_color_u32(ALARM), rounding=6)
        font, colour = imgui.get_font(), imgui.get_color_u32(TEXT)
        self.draw.add_text(
            font, imgui.get_font_size(), at + padding, colour, message, wrap_width=CALLOUT_PX
        )
