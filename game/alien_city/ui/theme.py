"""The panels' colours, type and spacing. Sizes are in logical pixels, before any scaling."""

from pathlib import Path

import imgui_bundle
from imgui_bundle import ImVec2, ImVec4, imgui, implot

TEXT = ImVec4(0.94, 0.93, 1, 1)
QUIET = ImVec4(0.68, 0.67, 0.86, 1)
TEAL = ImVec4(0.36, 0.93, 0.9, 1)
GOLD = ImVec4(1, 0.82, 0.48, 1)
VIOLET = ImVec4(0.72, 0.6, 1, 1)
GREEN = ImVec4(0.55, 0.93, 0.5, 1)
ALARM = ImVec4(1, 0.45, 0.5, 1)
SERIES = (TEAL, GOLD, VIOLET, GREEN, ImVec4(1, 0.6, 0.85, 1), ImVec4(0.45, 0.7, 1, 1))
SELECTED = ImVec4(0.1, 0.5, 0.56, 1)
CLEAR = ImVec4(0, 0, 0, 0)

FONTS = Path(imgui_bundle.__file__).parent / "assets" / "fonts"
SMALL_PX, FONT_PX, LARGE_PX = 14, 16, 19
ICON_PX = 13
MARGIN_PX = 12
TOP_ROW_PX = 52  # taken by the menu button and the title


def rgb(colour: ImVec4) -> tuple[float, float, float]:
    """For marks in the scene."""
    return colour.x, colour.y, colour.z


def apply_theme() -> None:
    _load_fonts()
    style = imgui.get_style()
    style.window_rounding, style.popup_rounding, style.child_rounding = 11, 9, 7
    style.frame_rounding, style.grab_rounding, style.tab_rounding = 6, 5, 6
    style.window_border_size, style.scrollbar_size, style.separator_text_border_size = 0, 11, 1
    style.window_padding, style.frame_padding = ImVec2(12, 9), ImVec2(9, 5)
    style.item_spacing, style.window_min_size = ImVec2(7, 6), ImVec2(1, 1)
    style.separator_text_padding, style.disabled_alpha = ImVec2(0, 3), 0.4
    style.window_menu_button_position = imgui.Dir.none
    for colour, parts in _palette():
        for part in parts.split():
            style.set_color_(imgui.Col_[part], colour)
    _style_plots()


def _load_fonts() -> None:
    fonts = imgui.get_io().fonts
    fonts.add_font_from_file_ttf(str(FONTS / "Roboto" / "Roboto-Regular.ttf"), FONT_PX)
    merged = imgui.ImFontConfig()
    merged.merge_mode, merged.glyph_min_advance_x = True, FONT_PX
    fonts.add_font_from_file_ttf(str(FONTS / "Font_Awesome_6_Free-Solid-900.otf"), ICON_PX, merged)


def _palette() -> list[tuple[ImVec4, str]]:
    return [
        (TEXT, "text"),
        (QUIET, "text_disabled"),
        (TEAL, "check_mark plot_histogram plot_lines text_link nav_cursor slider_grab_active"),
        (ImVec4(0.06, 0.05, 0.16, 0.9), "window_bg"),
        (ImVec4(0.08, 0.065, 0.2, 0.98), "popup_bg"),
        (ImVec4(0.11, 0.09, 0.28, 0.96), "title_bg title_bg_collapsed menu_bar_bg table_header_bg"),
        (ImVec4(0.17, 0.14, 0.4, 1), "title_bg_active"),
        (ImVec4(0.19, 0.16, 0.4, 0.75), "frame_bg checkbox_selected_bg tab tab_dimmed"),
        (ImVec4(0.27, 0.23, 0.55, 0.9), "frame_bg_hovered frame_bg_active"),
        (ImVec4(0.27, 0.22, 0.56, 0.85), "button header scrollbar_grab"),
        (
            ImVec4(0.4, 0.33, 0.8, 1),
            "button_hovered header_hovered tab_hovered scrollbar_grab_hovered "
            "resize_grip_hovered separator_hovered",
        ),
        (
            SELECTED,
            "button_active header_active tab_selected tab_dimmed_selected scrollbar_grab_active "
            "resize_grip_active separator_active slider_grab text_selected_bg",
        ),
        (
            ImVec4(0.5, 0.45, 0.85, 0.28),
            "border separator resize_grip table_border_strong table_border_light",
        ),
        (ImVec4(0.5, 0.45, 0.85, 0.07), "table_row_bg_alt"),
        (ImVec4(0.02, 0.01, 0.08, 0.5), "modal_window_dim_bg"),
        (CLEAR, "scrollbar_bg tab_selected_overline"),
    ]


def _style_plots() -> None:
    style = implot.get_style()
    style.plot_padding, style.plot_border_size = ImVec2(4, 4), 0
    style.legend_padding = style.legend_inner_padding = ImVec2(4, 2)
    for part, colour in (
        (implot.Col_.frame_bg, CLEAR),
        (implot.Col_.plot_bg, ImVec4(0.19, 0.16, 0.4, 0.3)),
        (implot.Col_.legend_bg, ImVec4(0.06, 0.05, 0.16, 0.6)),
        (implot.Col_.legend_border, CLEAR),
        (implot.Col_.axis_text, QUIET),
        (implot.Col_.axis_grid, ImVec4(0.5, 0.45, 0.85, 0.18)),
    ):
        style.set_color_(part, colour)
