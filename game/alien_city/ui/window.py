"""The desktop's window: opening it, reading its input and drawing it."""

import panda3d.core as p3d
from direct.showbase.ShowBase import ShowBase

from alien_city.folders import MODELS
from alien_city.ui.widgets import shortened
from alien_city.view.display import require_opengl, window_pipe

SIZE_PX = (1280, 720)  # before scaling
TITLE = "Alien City"
LONGEST_TITLE = 80


class Window:
    def __init__(self, size: tuple[int, int] | None) -> None:
        pipe = window_pipe()
        self.desktop_scale = pipe.display_zoom
        width, height = size or (round(side * self.desktop_scale) for side in SIZE_PX)
        size = min(width, pipe.display_width or width), min(height, pipe.display_height or height)
        self.base = base = ShowBase(windowType="none")
        base.pipe = pipe
        shape = p3d.WindowProperties(size=size, title=TITLE)
        shape.icon_filename = p3d.Filename.from_os_specific(str(MODELS / "icon.ico"))
        base.open_main_window(type="onscreen", props=shape, makeCamera=False, requireWindow=False)
        try:
            output = require_opengl(base.win)
        except BaseException:
            base.destroy()
            raise
        assert isinstance(output, p3d.GraphicsWindow)
        self.output, self._subject = output, ""
        output.set_close_request_event("close")
        base.task_mgr.remove("igLoop")  # drawing comes after the panels, not with the input

    def name(self, subject: str) -> None:
        if subject != self._subject:
            self._subject, title = subject, f"{TITLE}: {shortened(subject, LONGEST_TITLE)}"
            self.output.request_properties(p3d.WindowProperties(title=title))

    def read_input(self) -> None:
        self.base.task_mgr.step()

    def draw(self) -> None:
        self.output.engine.render_frame()

    def close(self) -> None:
        self.base.destroy()
