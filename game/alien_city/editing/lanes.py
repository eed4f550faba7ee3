"""The lanes and one-way links of a sketch, as lines to draw."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alien_city.city.chords import chords_of
from alien_city.city.layout import lay_out_placements
from alien_city.city.lines import Vectors
from alien_city.city.streets import build_network
from alien_city.editing.sketch import Sketch
from alien_city.kernels.tables import NONE
from alien_city.level.sides import centre_of

SHORTEST_ARROW_M = 5.0


class LaneLines(NamedTuple):
    starts: Vectors
    ends: Vectors
    is_link: NDArray[np.bool_]
    has_arrow: NDArray[np.bool_]


def lane_lines(sketch: Sketch, driving_side: str) -> LaneLines:
    streets = build_network(lay_out_placements(sketch.survey.placements, driving_side)).streets
    (starts, ends, lanes), segments = chords_of(streets), streets.segments
    shift = centre_of(sketch.draft.origin)
    is_last = np.roll(segments["starts_at"] == 0, -1)
    has_arrow = is_last | (segments["length"] > SHORTEST_ARROW_M)
    return LaneLines(starts + shift, ends + shift, lanes == NONE, has_arrow)
