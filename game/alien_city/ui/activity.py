"""What the window can be doing: showing a city, editing a level, running a lab."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from alien_city.ui.keys import Binding
from alien_city.view.camera import Viewpoint
from alien_city.view.sky import FIRST_VIEWPOINT, Sky

if TYPE_CHECKING:
    from alien_city.ui.shell import Shell


class Activity:
    """It is made on a background thread, where it may be slow but must leave Panda3D and ImGui
    alone. All its methods are called on the window's thread."""

    shows_panels = True  # or else not even the title
    flies = True  # whether the keys and the mouse steer the camera
    # If it can save its unsaved work: does so, and then calls what it is given.
    save_work: Callable[[Callable[[], object]], None] | None = None

    def __init__(self, shell: "Shell", title: str) -> None:
        self.shell, self.title = shell, title

    def stage(self, sky: Sky) -> None:
        """Build whatever is drawn in 3D, under an empty sky. The shell takes it down again."""

    def first_view(self) -> Viewpoint:
        return FIRST_VIEWPOINT

    def frame(self, seconds: float) -> None:
        """Move things on, and lay out the panels."""

    def keys(self) -> Sequence[Binding]:
        return ()

    def key_groups(self) -> Mapping[str, Sequence[Binding]]:
        """Its keys under the headings that F1 shows."""
        return {self.title: self.keys()}

    def unsaved_work(self) -> str | None:
        """A sentence on what closing would lose."""
        return None

    def resume(self) -> None:
        """It has come to the front, for the first time or again."""

    def suspend(self) -> None:
        """Another activity has opened over it."""

    def close(self) -> None:
        """It has ended. Stop any threads."""
