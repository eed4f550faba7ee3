"""The segments of lanes and turns as straight lines, to draw and to measure."""

from typing import NamedTuple

import numpy as np

from alien_city.city.layout import Indices
from alien_city.city.lines import Vectors
from alien_city.city.tables import Streets
from alien_city.kernels.tables import NONE, as_array


class Chords(NamedTuple):
    starts: Vectors
    ends: Vectors
    lanes: Indices  # NONE for a turn's


def chords_of(streets: Streets) -> Chords:
    """One for each row of `streets.segments`, where the lanes' come first."""
    segments = as_array(streets.segments)
    ends = segments["start"] + segments["direction"] * segments["length"] * segments["chord_share"]
    lanes = np.searchsorted(streets.lanes["first_segment"], np.arange(len(segments)), "right") - 1
    of_turns = streets.turns["first_segment"][streets.turns["length"] > 0]
    lanes[of_turns.min(initial=len(segments)) :] = NONE
    return Chords(segments["start"].copy(), ends, lanes)


def lane_chords(streets: Streets) -> Chords:
    """Without the turns'."""
    starts, ends, lanes = chords_of(streets)
    count = np.count_nonzero(lanes != NONE)
    return Chords(starts[:count], ends[:count], lanes[:count])
