"""Hands the mouse to the editing model, and shows what letting go would do."""

from imgui_bundle import imgui

from alien_city.editing.draft import Draft
from alien_city.editing.hand import Hand, Mode, Outcome
from alien_city.editing.region import Region
from alien_city.editing.sketch import ghosts_of
from alien_city.level.palette import Brush
from alien_city.level.sides import cell_at
from alien_city.ui.editor.board import Board, Mark
from alien_city.ui.pointer import Pointer
from alien_city.ui.theme import ALARM, QUIET, TEAL, TEXT


def follow(pointer: Pointer, hand: Hand) -> None:
    hand.point_at(pointer.ground and cell_at(*pointer.ground))
    if pointer.pressed:
        hand.press()
    elif pointer.released:
        hand.release()
    elif not pointer.held:
        hand.drag = None  # it was let go under a dialog
    if pointer.right_clicked:
        if hand.drag:
            hand.let_go()
        elif hand.cell:
            hand.select(Region(*hand.cell, *hand.cell))
    if not imgui.is_any_item_active():
        hand.session.history.end_step()


def draft_to_show(hand: Hand) -> Draft:
    """A drag shows its result as it goes."""
    outcome = hand.outcome()
    return outcome.draft if outcome and hand.drag else hand.session.draft


class Preview:
    def __init__(self, board: Board, hand: Hand) -> None:
        self._board, self._hand = board, hand
        self._ghosted: Outcome | None = None

    def show(self) -> None:
        hand, outcome = self._hand, self._hand.outcome()
        self._board.cursor.show(self._marks(outcome))
        adds = isinstance(hand.tool, Brush) or hand.tool == Mode.PASTE
        if (outcome := outcome if adds and not hand.drag else None) is not self._ghosted:
            self._ghosted, session = outcome, hand.session
            if outcome is None:
                self._board.show_ghosts([])
            else:
                region = Region.round(outcome.cells)
                self._board.show_ghosts(
                    ghosts_of(session.draft, outcome.draft, session.legend, region)
                )

    def _marks(self, outcome: Outcome | None) -> list[Mark]:
        hand, marks = self._hand, []
        if hand.selection and not hand.drag:
            marks.append((hand.selection, TEAL))
        if outcome is None:
            return marks
        colour = TEXT if hand.tool == Mode.SELECT and not hand.drag else TEAL
        colour = QUIET if outcome.refusal else ALARM if hand.tool == Mode.ERASE else colour
        if isinstance(hand.tool, Brush):
            return [*marks, *((Region(*cell, *cell), colour) for cell in outcome.cells)]
        return [*marks, (Region.round(outcome.cells), colour)]
