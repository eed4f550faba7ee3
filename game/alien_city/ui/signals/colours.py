"""The colour in which the editor shows each signal."""

import zlib
from collections.abc import Sequence

from imgui_bundle import ImVec4

from alien_city.level.plans import BICYCLE, GO, STOP, TURN, WAIT, WALK
from alien_city.ui.theme import VIOLET

COLOURS = {
    GO: ImVec4(0.3, 0.88, 0.48, 1),
    TURN: ImVec4(0.3, 0.9, 0.9, 1),
    WAIT: ImVec4(1, 0.72, 0.2, 1),
    WALK: ImVec4(0.94, 0.95, 1, 1),
    BICYCLE: ImVec4(0.4, 0.68, 1, 1),
    STOP: ImVec4(0.86, 0.3, 0.38, 1),
}
OWN_COLOURS = (VIOLET, ImVec4(1, 0.6, 0.85, 1), ImVec4(0.85, 0.9, 0.4, 1))


def colour_of(signal: str) -> ImVec4:
    return COLOURS.get(signal) or OWN_COLOURS[zlib.crc32(signal.encode()) % len(OWN_COLOURS)]


def as_shown(signals: Sequence[str]) -> list[str]:
    """An arm of a junction shows stop unless its cars may move."""
    is_implied = not {STOP, WAIT, GO}.intersection(signals)
    return [STOP] * is_implied + list(signals)
