"""The badges and names that stand over the map."""

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui
from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.editing.places import named_cells, spawn_points
from alien_city.editing.review import Review
from alien_city.level.sides import Cell, centre_of
from alien_city.ui.editor.palette import SIGNS
from alien_city.ui.editor.problems import look_of
from alien_city.ui.shell import Shell
from alien_city.ui.theme import GREEN, SMALL_PX, TEXT
from alien_city.ui.widgets import shortened, tag

MOST_SHOWN = 200
LONGEST_NAME = 24
HEIGHT_M = 9.0
SIGN_RANGE_M = 520.0  # further off, they would hide the streets
SPAWN_ICONS = {"car_spawn_points": fa.ICON_FA_CAR, "pedestrian_spawn_points": fa.ICON_FA_PERSON}


class Labels:
    def __init__(self, review: Review) -> None:
        sketch, draft = review.sketch, review.sketch.draft
        self._labels: list[tuple[Cell, str, ImVec4]] = [
            *(
                (cell, *look_of(each))
                for each in review.problems
                for cell in sketch.cells_of(each)[:1]
            ),
            *(
                (cell, shortened(name, LONGEST_NAME), TEXT)
                for name, cell in named_cells(draft).items()
            ),
            *(
                (cell, icon, GREEN)
                for setting, icon in SPAWN_ICONS.items()
                for cell in spawn_points(draft, setting) or ()
            ),
        ]
        seen_from_afar = len(self._labels)
        ruled = {
            name for name, piece in sketch.legend.pieces.items() if piece.control.rule in SIGNS
        }
        self._labels += [
            (sketch.cell_of(each), *SIGNS[each.piece.control.rule])
            for each in sketch.survey.placements
            if each.piece.name in ruled
        ]
        self._ranges = np.full(len(self._labels), SIGN_RANGE_M)
        self._ranges[:seen_from_afar] = np.inf
        self._centres = np.array([centre_of(cell) for cell, _, _ in self._labels], complex)

    def draw(self, shell: Shell) -> None:
        pixels = shell.sight.pixels_of(self._centres, HEIGHT_M) / shell.layer.scale
        distances = shell.sight.distances(self._centres.real, self._centres.imag, HEIGHT_M)
        is_shown = (distances < self._ranges) & np.isfinite(pixels[:, 0])
        raised: dict[Cell, float] = {}  # by the labels below
        imgui.push_font(None, SMALL_PX)
        for number in np.flatnonzero(is_shown)[:MOST_SHOWN]:
            cell, text, colour = self._labels[number]
            middle = ImVec2(*pixels[number].tolist()) - ImVec2(0, raised.get(cell, 0))
            raised[cell] = raised.get(cell, 0) + tag(middle, text, colour) + 1
        imgui.pop_font()
