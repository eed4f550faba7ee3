"""A brain's network, drawn with its weights and activations, and its learning curve."""

from collections.abc import Sequence

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui, implot

from alien_city.labs.snake.brain import INPUT_NAMES, OUTPUT_NAMES, Brain, Thought
from alien_city.labs.snake.training import Point
from alien_city.ui.theme import GOLD, GREEN, QUIET, SELECTED, SERIES, SMALL_PX, TEAL, TEXT, VIOLET
from alien_city.ui.widgets import paragraph, share_of_row

NETWORK_PX, CURVE_PX = 176, 170
INPUT_NAMES_PX, OUTPUT_NAMES_PX = 90, 50
NEURON_PX = 8.0  # its radius
POSITIVE, NEGATIVE, DARK = TEAL, SERIES[4], ImVec4(0.1, 0.08, 0.25, 1)
STRONG_WEIGHT = 8.0
MOVE_NAMES = ("left", "ahead", "right")


def _faded(colour: ImVec4, opacity: float) -> int:
    return imgui.get_color_u32(ImVec4(colour.x, colour.y, colour.z, opacity))


def draw_network(brain: Brain, thought: Thought) -> None:
    corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
    imgui.dummy(ImVec2(width, NETWORK_PX))
    xs = corner.x + np.linspace(INPUT_NAMES_PX, width - OUTPUT_NAMES_PX, len(brain.layers))
    pitch = NETWORK_PX / max(*brain.layers, 5)
    spots = [
        [
            ImVec2(x, corner.y + NETWORK_PX / 2 + pitch * (row - (size - 1) / 2))
            for row in range(size)
        ]
        for x, size in zip(xs, brain.layers, strict=True)
    ]
    pen, radius = imgui.get_window_draw_list(), min(NEURON_PX, 0.42 * pitch)
    for layer, weights in enumerate(brain.weights):
        for (neuron, source), weight in np.ndenumerate(weights[:, :-1]):
            strength = np.tanh(abs(weight) / STRONG_WEIGHT)
            opacity = 0.22 + 0.7 * abs(float(thought.activations[layer][source]))
            colour = _faded(POSITIVE if weight > 0 else NEGATIVE, opacity)
            pen.add_line(
                spots[layer][source], spots[layer + 1][neuron], colour, 0.5 + 2.5 * strength
            )
    for column, activations in zip(spots, thought.activations, strict=True):
        for spot, activation in zip(column, activations, strict=True):
            fill = _faded(GOLD if activation >= 0 else VIOLET, abs(activation))
            pen.add_circle_filled(spot, radius, _faded(DARK, 1))
            pen.add_circle_filled(spot, radius, fill)
            pen.add_circle(spot, radius, _faded(TEXT, 0.8))
            if imgui.is_mouse_hovering_rect(
                spot - ImVec2(radius, radius), spot + ImVec2(radius, radius)
            ):
                imgui.set_tooltip(f"{activation:.3f}")
    imgui.push_font(None, SMALL_PX - 1)
    for spot, name in zip(spots[0], INPUT_NAMES, strict=False):
        size = imgui.calc_text_size(name)
        pen.add_text(spot - ImVec2(size.x + radius + 3, size.y / 2), _faded(QUIET, 1), name)
    for spot, name in zip(spots[-1], OUTPUT_NAMES, strict=False):
        pen.add_text(spot + ImVec2(radius + 3, -SMALL_PX / 2), _faded(QUIET, 1), name)
    imgui.pop_font()
    _draw_ratings(thought.ratings, brain.layers[-1])


def _draw_ratings(ratings: Sequence[float], most: int) -> None:
    width = share_of_row(len(ratings))
    imgui.push_font(None, SMALL_PX)
    for name, rating in zip(MOVE_NAMES, ratings, strict=True):
        corner, is_best = imgui.get_cursor_screen_pos(), rating == max(ratings)
        imgui.push_style_color(imgui.Col_.plot_histogram, SELECTED if is_best else DARK)
        imgui.progress_bar(rating / most, ImVec2(width, 0), "")
        imgui.pop_style_color()
        text = f"{name} {rating:.2f}"
        inset = (imgui.get_item_rect_size() - imgui.calc_text_size(text)) / 2
        imgui.get_window_draw_list().add_text(corner + inset, _faded(TEXT, 1), text)
        imgui.same_line()
    imgui.new_line()
    imgui.pop_font()
    paragraph(
        "Each move's outputs are added up, and the network is shown for the best. "
        "Teal weights are positive and pink ones negative.",
        QUIET,
        SMALL_PX,
    )


def draw_curve(curve: Sequence[Point]) -> None:
    turns, deaths, losses, shares = np.array(curve, float).T.copy()
    imgui.push_font(None, SMALL_PX - 1)
    if implot.begin_plot("##curve", ImVec2(-1, CURVE_PX), implot.Flags_.no_inputs):
        always = imgui.Cond_.always
        implot.setup_legend(
            implot.Location_.north, implot.LegendFlags_.outside | implot.LegendFlags_.horizontal
        )
        implot.setup_axis(implot.ImAxis_.x1, "turns")
        implot.setup_axis(implot.ImAxis_.y2, None, implot.AxisFlags_.aux_default)
        implot.setup_axes_limits(0, max(turns[-1], 200), 0, 1.05, always)
        implot.setup_axis_limits(implot.ImAxis_.y2, 0, 1.05 * max(deaths[-1], 10), always)
        # The loss is a share of its highest, so that it fits the same scale.
        for name, values, colour, axis in (
            ("exam", shares, GREEN, implot.ImAxis_.y1),
            ("loss", losses / losses.max(), VIOLET, implot.ImAxis_.y1),
            ("deaths", deaths, GOLD, implot.ImAxis_.y2),
        ):
            implot.set_axis(axis)
            implot.plot_line(name, turns, values, implot.Spec(line_color=colour, line_weight=2))
        implot.end_plot()
    imgui.pop_font()
