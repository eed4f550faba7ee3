"""The menu that a right click on the city opens: close a street, or send an agent there."""

from typing import TYPE_CHECKING

from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.level.level import Placement
from alien_city.level.sides import cell_at
from alien_city.level.spawn_points import NEEDS
from alien_city.ui.city.tool import Tool
from alien_city.ui.keys import Binding
from alien_city.ui.theme import QUIET, SMALL_PX
from alien_city.ui.widgets import menu_item, write

if TYPE_CHECKING:
    from alien_city.ui.city.room import CityRoom

NAME = "ground menu"


class GroundMenu(Tool):
    def __init__(self, city: "CityRoom") -> None:
        super().__init__(city)
        self._place: Placement | None = None

    def keys(self) -> list[Binding]:
        return [Binding("Right click", "close a street, or send it there")]

    def frame(self, seconds: float) -> None:
        pointer = self.shell.pointer
        if pointer.right_clicked and pointer.ground:
            cell = cell_at(*pointer.ground)
            here = (it for it in self.city.level.placements if (it.column, it.row) == cell)
            self._place = next(here, None)
            if self._place is not None:
                imgui.open_popup(NAME)
        if self._place is not None and imgui.begin_popup(NAME):
            self._lay_out_menu(self._place)
            imgui.end_popup()

    def _lay_out_menu(self, place: Placement) -> None:
        cell, ask = (place.column, place.row), self.city.ask
        write(f"{place.piece.name} at {place.name}", QUIET, SMALL_PX)
        if 0 < len(place.piece.arms) <= 2:
            if menu_item(fa.ICON_FA_ROAD_BARRIER, "Close this street"):
                ask(lambda sim: sim.close_street(cell))
            if menu_item(fa.ICON_FA_ROAD, "Open this street"):
                ask(lambda sim: sim.open_street(cell))
        selected = self.city.selected
        if selected and place.faces is not None:
            serves, _ = NEEDS[f"{selected.kind}_spawn_points"]
            label = f"Send {selected.kind} {selected.row} here"
            if serves(place.piece) and menu_item(fa.ICON_FA_LOCATION_DOT, label):
                ask(
                    lambda sim: getattr(sim, f"send_{selected.kind}")(selected.row, cell),
                    self._sent,
                )
        if menu_item(fa.ICON_FA_CAR_BURST, "Crash the nearest car"):
            ask(lambda sim: sim.crash_car(at=cell))

    def _sent(self, can_go: bool) -> None:
        if not can_go:
            self.shell.notices.tell("It cannot get there from where it is.")
