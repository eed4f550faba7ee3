"""Making an activity in the background, behind a progress panel."""

import math
from collections.abc import Callable

from imgui_bundle import ImVec2, imgui

from alien_city.ui.activity import Activity
from alien_city.ui.background import in_background
from alien_city.ui.dialogs import Dialog
from alien_city.ui.theme import TEAL
from alien_city.ui.widgets import button, shortened, write

BAR_PX = ImVec2(420, 8)
LONGEST_NAME = 40


class Loading(Dialog):
    dims = False

    def __init__(self, make: Callable[[], Activity], what: str, compiles: bool) -> None:
        self._what = shortened(what, LONGEST_NAME)
        self.compiled = math.nan  # the share, while the kernels compile
        self.outcome = in_background(lambda: self._load(make, compiles))

    def _load(self, make: Callable[[], Activity], compiles: bool) -> Activity:
        if compiles:
            from alien_city import warm_up

            if not warm_up.kernels_are_compiled():
                self.compiled = 0
                warm_up.compile_kernels(lambda share: setattr(self, "compiled", share))
                self.compiled = math.nan
        return make()

    def lay_out(self) -> None:
        write("Alien City", TEAL, 30)
        if math.isnan(self.compiled):
            write(f"Opening {self._what}...")
            imgui.progress_bar(-0.5 * imgui.get_time(), BAR_PX, "")
        else:
            write("Compiling the simulation. This happens only on the first start.")
            imgui.progress_bar(self.compiled, BAR_PX, "")
        if button("Cancel"):
            self.cancel()
