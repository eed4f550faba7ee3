"""The level in the editor, as a running city."""

from dataclasses import replace

from alien_city.editing.region import centre_of
from alien_city.editing.session import Session
from alien_city.simulation import Simulation
from alien_city.ui.city.room import CityRoom
from alien_city.ui.shell import Shell
from alien_city.view.camera import Viewpoint


class PlayTest(CityRoom):
    def __init__(self, shell: Shell, session: Session, viewpoint: Viewpoint) -> None:
        super().__init__(shell, Simulation(session.level()))
        self.session = session
        shift = centre_of(session.draft.origin)
        self._viewpoint = replace(viewpoint, x=viewpoint.x - shift.real, y=viewpoint.y - shift.imag)

    def first_view(self) -> Viewpoint:
        return self._viewpoint
