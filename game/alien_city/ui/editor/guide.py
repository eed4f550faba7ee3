"""What to do next: the first steps of a town, and what the tool in hand does."""

from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.editing.hand import Hand, Mode
from alien_city.editing.sketch import Sketch
from alien_city.editing.strokes import is_for_junctions
from alien_city.level.legend import ARROWS, STRAIGHTS
from alien_city.level.palette import Brush
from alien_city.ui.theme import GOLD, GREEN, QUIET, SMALL_PX, TEAL, TEXT
from alien_city.ui.widgets import paragraph, pinned, write

HINT_WIDTHS_PX = 160, 560
BESIDE_HINT_PX = 690  # for the panels at its sides
HINTS = {
    Mode.SELECT: "Click a piece to inspect it, or drag round a region.",
    Mode.ERASE: "Click a piece, or drag over a region, to clear it.",
    Mode.PICK: "Click a piece to take up more of the same.",
    Mode.PASTE: "Click to put the copy down. R turns it, and Esc drops it.",
    Mode.CAR_SPAWNS: "Click the houses where cars start and go. With none, they use all.",
    Mode.PEDESTRIAN_SPAWNS: "Click the places where pedestrians go. With none, they use all.",
}
CAMERA_HINT = (
    "Wheel zooms  ·  W A S D or middle drag moves  ·  Right drag looks  ·  F1 lists the keys"
)
STEPS = (
    "Drag across the ground to draw a road. Cross it with another to make a junction.",
    "Choose House, and drag along a street.",
    "Press F5 to play your town, and F5 again to come back.",
)
FEWEST_PLACES = 2  # for anyone to have somewhere to go


def steps_done(sketch: Sketch, has_played: bool) -> int:
    placements = sketch.survey.placements
    if not any(placement.piece.arms for placement in placements):
        return 0
    places = sum(placement.faces is not None for placement in placements)
    return 1 if places < FEWEST_PLACES else 2 + has_played


def lay_out_steps(done: int) -> None:
    for number, step in enumerate(STEPS):
        if number < done:
            write(fa.ICON_FA_CIRCLE_CHECK, GREEN)
        else:
            write(f" {number + 1}", TEAL if number == done else QUIET)
        imgui.same_line(36)
        paragraph(step, TEXT if number == done else QUIET)


def lay_out_hint(hand: Hand) -> None:
    outcome = hand.outcome()
    narrowest, widest = HINT_WIDTHS_PX
    width = min(max(imgui.get_io().display_size.x - BESIDE_HINT_PX, narrowest), widest)
    with pinned("hint", 0.5, 1):
        if outcome and outcome.refusal:
            paragraph(outcome.refusal, GOLD, width=width)
        else:
            paragraph(_hint(hand), width=width)
        paragraph(CAMERA_HINT, QUIET, SMALL_PX, width)


def _hint(hand: Hand) -> str:
    if isinstance(hand.tool, Brush):
        facing = f"Facing {hand.facing}." if hand.facing else "R turns it."
        use = _use_of(hand.tool)
        return use if is_for_junctions(hand.tool) else f"{use} {facing}"
    if hand.selection:
        return "Drag the selection to move it. R turns it, and Ctrl+C copies it."
    return HINTS[hand.tool]


def _use_of(brush: Brush) -> str:
    if not brush.piece.arms:
        return "Click to place one, or drag along a street to line both sides."
    if brush.symbol in ARROWS:
        return "Drag the way that cars will go, over a street or open ground."
    if brush.symbol in STRAIGHTS:
        return "Drag to draw. Where roads meet, curves and junctions form."
    if is_for_junctions(brush):
        return "Click a junction of three or four roads, or drag over several."
    return "Click a road to put it there."
