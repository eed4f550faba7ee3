"""What the labs' scenes share: their surroundings, their first view, their notes and sliders."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui

from alien_city.level.prefabs import PIECE_SIZE_M
from alien_city.ui.keys import Binding
from alien_city.ui.theme import GOLD, MARGIN_PX, SERIES, SMALL_PX, rgb
from alien_city.ui.widgets import heading, labelled, panel, paragraph, write
from alien_city.view.camera import Bounds, Sight, Viewpoint
from alien_city.view.land import Land
from alien_city.view.shapes import Shapes
from alien_city.view.sky import Sky
from alien_city.view.views import looking_at

PANEL_PX = 276
KEYS_PX, FOOT_PX = 96, 24
LONGEST_FRAME_S = 0.2  # a lab that is drawn more slowly than this also runs more slowly
NORTH = math.pi / 2
FLOOR_COLOUR, KERB_COLOUR = (0.17, 0.15, 0.33), (0.3, 0.8, 0.85)
FLOOR_DEPTH_M, KERB_M = 0.5, 0.22
CLEARING_M = 3.0  # round the floor, where nothing grows
NEIGHBOURS = ("house_dome", "grove_bulbs", "crystals_tall", "house_pods", "grove_parasols")
NEIGHBOURS_ACROSS = 3.5  # the floor's width, whatever that is
FRAMING_ROUNDS = 24
LOWERING = 0.35  # of the height that is to spare, to show the village behind
LEAST_FREE_SHARE = 0.4  # of a narrow window's width


def colour_of(parts: Iterable[float]) -> ImVec4:
    red, green, blue = parts
    return ImVec4(red, green, blue, 1)


def corners_of(bounds: Bounds) -> list[complex]:
    west, south, east, north = bounds
    return [complex(west, south), complex(east, south), complex(east, north), complex(west, north)]


def stage_floor(sky: Sky, bounds: Bounds) -> None:
    """A floor whose top is at height 0, with a glowing kerb, at the edge of a village."""
    west, south, east, north = bounds
    Land(sky, (west - CLEARING_M, south - CLEARING_M, east + CLEARING_M, north + CLEARING_M))
    centre, width, depth = complex(west + east, south + north) / 2, east - west, north - south
    across, along = (width + KERB_M) / 2, 1j * (depth + KERB_M) / 2
    Shapes(sky, "box").show(
        centre + np.array([0, across, -across, along, -along]),
        z=-FLOOR_DEPTH_M,
        size=[
            (width, depth, FLOOR_DEPTH_M),
            *[(KERB_M, depth + 2 * KERB_M, FLOOR_DEPTH_M + KERB_M)] * 2,
            *[(width, KERB_M, FLOOR_DEPTH_M + KERB_M)] * 2,
        ],
        colour=[FLOOR_COLOUR, *[KERB_COLOUR] * 4],
        glow=[0, 0.6, 0.6, 0.6, 0.6],
    )
    apart = width / NEIGHBOURS_ACROSS
    row = centre + along + apart * (0.6j + np.arange(-len(NEIGHBOURS), len(NEIGHBOURS)) + 0.5)
    for index, mesh in enumerate(NEIGHBOURS):
        paint = 0.25 + 0.65 * np.array(rgb(SERIES[index]))
        Shapes(sky, mesh).show(
            row[index :: len(NEIGHBOURS)], heading=math.pi, size=apart / PIECE_SIZE_M, colour=paint
        )


def framing(bounds: Bounds, pitch_degrees: float, heading: float = NORTH) -> Viewpoint:
    """The nearest view that has all of the bounds between the two sides' panels, low down."""
    size, corners = imgui.get_io().display_size, np.array(corners_of(bounds))
    width, height = max(size.x, 1), max(size.y, 1)
    free = max(width - 2 * (PANEL_PX + 2 * MARGIN_PX), LEAST_FREE_SHARE * width)
    room = np.array([free, max(height - 2 * FOOT_PX, 1)])
    centre, distance = complex(corners.mean()), 3 * float(abs(corners[2] - corners[0]))
    for _ in range(FRAMING_ROUNDS):
        viewpoint = looking_at(centre, distance, heading, math.radians(pitch_degrees))
        sight = Sight(viewpoint, width / height, height_px=round(height))
        pixels = sight.pixels_of(corners)
        low, high = pixels.min(axis=0), pixels.max(axis=0)
        middle = (low + high) / 2 - (0, LOWERING * (room - (high - low))[1].clip(0))
        # Both go half way, so as not to overshoot.
        centre = (centre + (sight.ground_at(*middle) or centre)) / 2
        distance *= math.sqrt(((high - low) / room).max())
    return viewpoint


def notes_panel(
    notices: Sequence[str], bindings: Sequence[Binding], across: float = 1, down: float = 0
) -> None:
    with panel(f"What to notice##{across}{down}", across, down, (PANEL_PX, 0)):
        for notice in notices:
            paragraph(notice)
        heading("Keys")
        imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(0, 2))
        for binding in bindings:
            if binding.meaning:
                write(binding.legible_keys, GOLD, SMALL_PX)
                imgui.same_line(KEYS_PX)
                paragraph(binding.meaning, size_px=SMALL_PX)
        imgui.pop_style_var()


def slider(
    label: str,
    value: float,
    span: tuple[float, float],
    form: str,
    tip: str = "",
    logarithmic: bool = False,
) -> float:
    """A row with a label. `form` shows the value, and rounds it too."""
    labelled(label, tip)
    flags = imgui.SliderFlags_.always_clamp | (logarithmic and imgui.SliderFlags_.logarithmic)
    has_changed, changed = imgui.slider_float(f"##{label}", value, *span, form, flags)
    # ImGui works in single precision, which may land just outside the span.
    return min(max(round(changed, 6), span[0]), span[1]) if has_changed else value
