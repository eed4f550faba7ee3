"""What plugs into the control room."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from alien_city.ui.keys import Binding
from alien_city.view.scene import Scene

if TYPE_CHECKING:
    from alien_city.ui.city.room import CityRoom


class ToolEntry(NamedTuple):
    name: str
    icon: str  # of its button on the rail. With none, it has no button.
    key: str
    tool: str  # "module:class". Imported when it is first opened.
    size: tuple[float, float] = (330, 0)  # of its panel. A height of 0 fits the contents.
    at_start: bool = False  # made soon after the first frame, as it must see clicks or files


class Tool:
    """All of its methods are called on the window's thread."""

    def __init__(self, city: "CityRoom") -> None:
        self.city, self.shell = city, city.shell
        self.is_open = False

    def lay_out(self) -> None:
        """The contents of its panel, while that is open."""

    def frame(self, seconds: float) -> None:
        """In each frame, open or not."""

    def keys(self) -> Sequence[Binding]:
        return ()

    def clicked(self, x: float, y: float) -> bool:
        """A click on the ground that hit no agent. True if this tool has used it."""
        return False

    def stage(self, scene: Scene) -> None:
        """There is a new scene, with none of the old one's drawings."""

    def restarted(self) -> None:
        """The run has been reset, rewound or replaced."""

    def unsaved_work(self) -> str | None:
        return None

    def close(self) -> None:
        """The city is closing."""
