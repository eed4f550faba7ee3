"""The level in the editor, as a running city."""

from dataclasses import replace

from alien_city import warm_up
from alien_city.editing.session import Session
from alien_city.level.sides import centre_of
from alien_city.sim.trees.python_leaves import Leaves
from alien_city.simulation import Simulation
from alien_city.ui.city.room import CityRoom
from alien_city.ui.shell import Shell
from alien_city.view.camera import Viewpoint


def prepare() -> None:
    """Load the machine code while the user works, so that the first play starts sooner."""
    if warm_up.kernels_are_compiled():
        Simulation("two-blocks").step()


class PlayTest(CityRoom):
    def __init__(
        self, shell: Shell, session: Session, viewpoint: Viewpoint, leaves: Leaves
    ) -> None:
        super().__init__(shell, Simulation(session.level(), leaves=leaves))
        self.session = session
        shift = centre_of(session.draft.origin)
        self._viewpoint = replace(viewpoint, x=viewpoint.x - shift.real, y=viewpoint.y - shift.imag)

    def first_view(self) -> Viewpoint:
        return self._viewpoint
