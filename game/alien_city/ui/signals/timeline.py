"""A cycle as a bar for each approach, with a cursor at the present."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate

from imgui_bundle import ImVec2, ImVec4, imgui

from alien_city.level.plans import Step
from alien_city.ui.signals.colours import colour_of
from alien_city.ui.theme import QUIET, SMALL_PX, TEXT
from alien_city.ui.widgets import tooltip

BARS_PX, MOST_ROW_PX, GAP_PX = 76, 30, 3
LABEL_PX = 74
SCALE_PX = 18
LAMP_PX = 4.5
SHADE = ImVec4(0.03, 0.02, 0.1, 0.55)
BLINK_STRIPE_S = 0.5
MOST_STRIPES = 40


def timeline(
    steps: Sequence[Step],
    arms: Mapping[str, str],
    shown: Callable[[Sequence[str]], Sequence[str]],
    cursor: float | None,
    live: Mapping[str, Sequence[str]],
) -> None:
    """`arms` gives each arm's label, and `live` what it shows now. `cursor` is in seconds."""
    draw, corner = imgui.get_window_draw_list(), imgui.get_cursor_screen_pos()
    left, width = corner.x + LABEL_PX, max(imgui.get_content_region_avail().x - LABEL_PX, 1)
    edges = [0.0, *accumulate(step.seconds for step in steps)]
    row_px, top = min(BARS_PX / len(arms), MOST_ROW_PX), corner.y + GAP_PX
    foot = top + row_px * len(arms)

    def x_at(seconds: float) -> float:
        return left + width * seconds / edges[-1]

    def fill(start: float, end: float, y: float, height: float, colour: ImVec4) -> None:
        corners = ImVec2(x_at(start), y), ImVec2(x_at(end), y + height)
        draw.add_rect_filled(*corners, imgui.get_color_u32(colour))

    imgui.push_font(None, SMALL_PX)
    for row, (arm, label) in enumerate(arms.items()):
        y, height = top + row * row_px, row_px - GAP_PX
        draw.add_text(ImVec2(corner.x, y + (height - SMALL_PX) / 2), _packed(QUIET), label)
        for place, signal in enumerate(reversed(live.get(arm, ())[:2])):
            centre = ImVec2(left - (2.4 * place + 2.2) * LAMP_PX, y + height / 2)
            draw.add_circle_filled(centre, LAMP_PX, _packed(colour_of(signal)))
        for step, start, end in zip(steps, edges, edges[1:], strict=False):
            signals = shown(getattr(step, arm))
            for layer, signal in enumerate(signals):
                share = height / len(signals)
                fill(start, end, y + layer * share, share, colour_of(signal))
    for step, end in zip(steps, edges[1:], strict=True):
        blinks_from = end - min(step.blink, step.seconds)
        for stripe in range(0, min(round((end - blinks_from) / BLINK_STRIPE_S), MOST_STRIPES), 2):
            start = blinks_from + stripe * BLINK_STRIPE_S
            fill(start, min(start + BLINK_STRIPE_S, end), top, foot - top - GAP_PX, SHADE)
        draw.add_line(ImVec2(x_at(end), top), ImVec2(x_at(end), foot), _packed(SHADE))
    _scale([(x_at(edge), edge) for edge in edges], foot)
    imgui.pop_font()
    if cursor is not None:
        x = x_at(cursor)
        draw.add_line(ImVec2(x, top), ImVec2(x, foot), _packed(SHADE), 5)
        draw.add_line(ImVec2(x, top), ImVec2(x, foot), _packed(TEXT), 2)
        tip = ImVec2(x - 5, top - 5), ImVec2(x + 5, top - 5), ImVec2(x, top + 2)
        draw.add_triangle_filled(*tip, _packed(TEXT))
    imgui.dummy(ImVec2(LABEL_PX + width, foot + SCALE_PX - GAP_PX - corner.y))
    number = sum(x_at(edge) <= imgui.get_mouse_pos().x for edge in edges[:-1])
    if number:
        tooltip(f"Step {number}: from {edges[number - 1]:g} s to {edges[number]:g} s")


def _scale(marks: Sequence[tuple[float, float]], y: float) -> None:
    """From the right, so that the cycle's length is always among those that fit."""
    free_up_to = marks[-1][0]
    for number, (x, seconds) in enumerate(reversed(marks)):
        text = f"{seconds:g}" if number else f"{seconds:g} s"
        width = imgui.calc_text_size(text).x
        start = x - width / (2 if number else 1)
        if start + width <= free_up_to:
            imgui.get_window_draw_list().add_text(ImVec2(start, y), _packed(QUIET), text)
            free_up_to = start - 2 * GAP_PX


def _packed(colour: ImVec4) -> int:
    return imgui.get_color_u32(colour)
