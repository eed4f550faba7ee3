"""The few ways in which panels place and write things, so that all look like one product."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from imgui_bundle import ImVec2, ImVec4, imgui

from alien_city.ui.theme import (
    CLEAR,
    MARGIN_PX,
    QUIET,
    SELECTED,
    SMALL_PX,
    TEAL,
    TEXT,
    TOP_ROW_PX,
)

Flags = imgui.WindowFlags_
PINNED = (
    Flags.no_decoration
    | Flags.always_auto_resize
    | Flags.no_move
    | Flags.no_nav
    | Flags.no_saved_settings
    | Flags.no_focus_on_appearing
)
SMALLEST_PANEL_PX = ImVec2(160, 60)
TOOLTIP_WIDTH_PX = 320
ICON_BUTTON_PX = ImVec2(32, 0)
FOOT_PX = 52  # taken by a bar at the bottom
LABEL_SHARE = 0.5  # of a row
TAG_PADDING = ImVec2(6, 3)
TAG_GROUND = ImVec4(0.06, 0.05, 0.16, 0.9)


def spot(across: float, down: float, top: float = TOP_ROW_PX) -> ImVec2:
    """The point at these shares of the room inside the margins, and below `top`."""
    size = imgui.get_io().display_size
    room = size.x - 2 * MARGIN_PX, size.y - 2 * MARGIN_PX - top
    return ImVec2(MARGIN_PX + across * room[0], MARGIN_PX + top + down * room[1])


@contextmanager
def pinned(name: str, across: float, down: float, top: float = TOP_ROW_PX) -> Iterator[None]:
    """A panel with no title that fits its contents, and stays at its `spot`."""
    imgui.set_next_window_pos(spot(across, down, top), imgui.Cond_.always, ImVec2(across, down))
    imgui.begin(name, None, PINNED)
    yield
    imgui.end()


@contextmanager
def panel(
    title: str,
    across: float = 0,
    down: float = 0,
    size: tuple[float, float] = (300, 0),
    closable: bool = False,
    held_at: ImVec2 | None = None,
    foot_px: float = 0,
) -> Iterator[bool]:
    """A panel that can be moved, and comes back where it was left. A height of 0 fits its contents.

    It is never so tall as to cover `foot_px` at the bottom. Yields False when it is being closed.
    """
    room = spot(1, 1) - spot(0, 0) - ImVec2(0, foot_px)
    when = imgui.Cond_.first_use_ever if held_at is None else imgui.Cond_.always
    imgui.set_next_window_pos(held_at or spot(across, down), when, ImVec2(across, down))
    flags = Flags.no_collapse.value
    if size[1]:
        imgui.set_next_window_size(ImVec2(*size), imgui.Cond_.first_use_ever)
        imgui.set_next_window_size_constraints(SMALLEST_PANEL_PX, room)
    else:
        imgui.set_next_window_size_constraints(ImVec2(size[0], 0), ImVec2(size[0], room.y))
        flags |= Flags.always_auto_resize
    _, stays_open = imgui.begin(title, closable or None, flags)
    _keep_in_sight()
    yield stays_open is not False
    imgui.end()


def _keep_in_sight() -> None:
    """As when the window has shrunk."""
    corner = imgui.get_window_pos()
    furthest = imgui.get_io().display_size - imgui.get_window_size()
    x, y = max(min(corner.x, furthest.x), 0), max(min(corner.y, furthest.y), 0)
    if (x, y) != (corner.x, corner.y) and not imgui.is_any_mouse_down():
        imgui.set_window_pos(ImVec2(x, y))


def printable(text: str) -> str:
    """A file's name need not be valid Unicode, but ImGui's text must be."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def literal(text: str) -> str:
    """A user's text as part of a label, where ImGui would hide whatever follows `##`."""
    return " ".join(printable(text).split()).replace("#", "#\N{ZERO WIDTH SPACE}")


def shortened(text: str, longest: int) -> str:
    line = " ".join(printable(text).split())
    return line if len(line) <= longest else f"{line[: longest - 3]}..."


def write(text: str, colour: ImVec4 = TEXT, size_px: float = 0) -> None:
    """Text exactly as it is given. A size of 0 is the usual one."""
    imgui.push_style_color(imgui.Col_.text, colour)
    imgui.push_font(None, size_px)
    imgui.text_unformatted(printable(text))
    imgui.pop_font()
    imgui.pop_style_color()


def paragraph(text: str, colour: ImVec4 = TEXT, size_px: float = 0, width: float = 0) -> None:
    """Text that wraps at `width`, or at the panel's edge."""
    imgui.push_text_wrap_pos(width and imgui.get_cursor_pos_x() + width)
    write(text, colour, size_px)
    imgui.pop_text_wrap_pos()


def tag(middle: ImVec2, text: str, colour: ImVec4 = TEXT, ground: ImVec4 = TAG_GROUND) -> float:
    """Text on a small plate, over the scene and under the panels. Returns its height."""
    canvas, half = imgui.get_background_draw_list(), imgui.calc_text_size(text) / 2
    reach = half + TAG_PADDING
    canvas.add_rect_filled(middle - reach, middle + reach, imgui.get_color_u32(ground), 6)
    canvas.add_text(middle - half, imgui.get_color_u32(colour), text)
    return 2 * reach.y


def heading(text: str) -> None:
    imgui.push_style_color(imgui.Col_.text, TEAL)
    imgui.push_font(None, SMALL_PX)
    imgui.separator_text(literal(text))
    imgui.pop_font()
    imgui.pop_style_color()


def fact(label: str, value: str, colour: ImVec4 = TEXT) -> None:
    """A label at the left, and its value at the right."""
    write(label, QUIET)
    imgui.same_line()
    spare = imgui.get_content_region_avail().x - imgui.calc_text_size(value).x
    if spare > 0:
        imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + spare)
        write(value, colour)
    else:
        paragraph(value, colour)


def labelled(label: str, tip: str = "", colour: ImVec4 = QUIET) -> None:
    """A label at the left. The next widget fills the rest of the row."""
    column = imgui.get_cursor_pos_x() + LABEL_SHARE * imgui.get_content_region_avail().x
    imgui.align_text_to_frame_padding()
    write(label, colour)
    tooltip(tip)
    imgui.same_line()
    imgui.set_cursor_pos_x(max(column, imgui.get_cursor_pos_x()))
    imgui.set_next_item_width(-imgui.FLT_MIN)


def tooltip(text: str, key: str = "") -> None:
    """For the last widget."""
    if text and imgui.begin_item_tooltip():
        paragraph(text, width=TOOLTIP_WIDTH_PX)
        if key:
            imgui.same_line()
            write(key, TEAL)
        imgui.end_tooltip()


def button(
    label: str,
    icon: str = "",
    key: str = "",
    tip: str = "",
    width: float = 0,
    selected: bool = False,
    enabled: bool = True,
) -> bool:
    """A width of -1 fills the row. The `key` is named in the tooltip."""
    text = f"{icon}  {label}" if icon else label
    was_clicked = _button(text, ImVec2(width, 0), SELECTED if selected else None, enabled)
    tooltip(tip or (key and label.partition("##")[0]), key)
    return was_clicked


def icon_button(
    icon: str, name: str, key: str = "", selected: bool = False, enabled: bool = True
) -> bool:
    """Its name shows as a tooltip."""
    imgui.push_style_var_x(imgui.StyleVar_.frame_padding, 0)
    was_clicked = _button(
        f"{icon}##{name}", ICON_BUTTON_PX, SELECTED if selected else CLEAR, enabled
    )
    imgui.pop_style_var()
    tooltip(name, key)
    return was_clicked


def _button(label: str, size: ImVec2, colour: ImVec4 | None, enabled: bool) -> bool:
    usual = imgui.get_style_color_vec4(imgui.Col_.button)
    imgui.push_style_color(imgui.Col_.button, usual if colour is None else colour)
    imgui.begin_disabled(not enabled)
    was_clicked = imgui.button(label, size)
    imgui.end_disabled()
    imgui.pop_style_color()
    return was_clicked


def menu_item(icon: str, label: str, key: str = "") -> bool:
    return imgui.menu_item(f"{icon}   {label}", key, False)[0]


def share_of_row(count: int, gap: float | None = None) -> float:
    """The width of each of this many widgets that fill the rest of a row."""
    gap = imgui.get_style().item_spacing.x if gap is None else gap
    return (imgui.get_content_region_avail().x - gap * (count - 1)) / count


def choice(name: str, options: Sequence[str], current: str) -> str:
    """Buttons that fill a row, of which one is selected. Returns that one."""
    gap = 2
    width, chosen = share_of_row(len(options), gap), current
    for number, option in enumerate(options):
        if number:
            imgui.same_line(0, gap)
        if button(f"{option}##{name}", width=width, selected=option == current):
            chosen = option
    return chosen
