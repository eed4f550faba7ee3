"""A junction's signal plan, in the same editor as the running city has."""

from imgui_bundle import ImVec2, imgui

from alien_city.editing.session import Session
from alien_city.level.sides import Cell
from alien_city.ui.dialogs import Dialog
from alien_city.ui.shell import Shell
from alien_city.ui.signals.level_plans import LevelPlans
from alien_city.ui.theme import LARGE_PX, TEAL
from alien_city.ui.widgets import button, write

WIDTH_PX = 660


class PlanDialog(Dialog):
    """A dialog, so that the map cannot change under the plan."""

    def __init__(self, shell: Shell, session: Session, cell: Cell) -> None:
        def take(text: str) -> None:
            session.take_text("signal plan", text.encode())

        self._shell, self._title = shell, f"Signal plan at {list(session.draft.in_file(cell))}"
        self._plans = LevelPlans(session.level(), session.draft.in_file(cell), take)

    def lay_out(self) -> None:
        write(self._title, TEAL, LARGE_PX)
        imgui.begin_child("plan", ImVec2(WIDTH_PX, 0), imgui.ChildFlags_.auto_resize_y)
        self._plans.draw()
        imgui.end_child()
        if button("Done"):
            self.cancel()

    def cancel(self) -> None:
        if self._plans.is_changed:
            self._shell.confirm(
                "The plan has steps that are not committed.", {"Discard": super().cancel}
            )
        else:
            super().cancel()
