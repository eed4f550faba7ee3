"""Getting an OpenGL 3.3 context, in a window or without one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import panda3d.core as p3d

from alien_city.errors import InputError

OPENGL_VERSION = (3, 3)
PANDA_SETTINGS = f"""
audio-library-name null
gl-version {OPENGL_VERSION[0]} {OPENGL_VERSION[1]}
textures-power-2 none
notify-level-display error
notify-level-device fatal
print-pipe-types false
"""
INSTALL_A_DRIVER = (
    "Install or update the graphics driver. With no GPU, on Debian or Ubuntu: "
    "sudo apt install libgl1 libegl1 libgl1-mesa-dri"
)


class NoDisplayError(InputError):
    """There is nothing to draw on. The message says why, and what to install."""


@cache  # closing an EGL pipe would close every context in the process
def _pipe(module: str) -> p3d.GraphicsPipe | None:
    p3d.load_prc_file_data("alien-city", PANDA_SETTINGS)
    pipe = p3d.GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
    return pipe if pipe and pipe.is_valid() else None


def window_pipe() -> p3d.GraphicsPipe:
    # Without this check Panda3D would try display :0, which may be somebody else's.
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise NoDisplayError(
            "There is no display: DISPLAY is not set. "
            "A window needs a desktop with X11 or XWayland, or `ssh -X`."
        )
    pipe = _pipe("pandagl")
    if pipe is None:
        raise NoDisplayError(
            "The display cannot be opened with OpenGL. "
            f"Check that there is a desktop, and that DISPLAY names it. {INSTALL_A_DRIVER}"
        )
    return pipe


def _version(driver: p3d.GraphicsStateGuardian) -> tuple[int, int]:
    return driver.driver_version_major, driver.driver_version_minor


def require_opengl(output: p3d.GraphicsOutput | None) -> p3d.GraphicsOutput:
    """The output, if it opened and its driver is recent enough."""
    if output is not None:
        output.engine.open_windows()
        if output.is_valid() and _version(output.get_gsg()) >= OPENGL_VERSION:
            return output
    raise NoDisplayError(f"OpenGL 3.3 is not available. {INSTALL_A_DRIVER}")


@contextmanager
def offscreen(size: tuple[int, int]) -> Iterator[p3d.GraphicsOutput]:
    """A picture of this size to draw on, with no window."""
    pipe = _pipe("p3headlessgl" if sys.platform == "linux" else "pandagl")
    if pipe is None:
        raise NoDisplayError(f"OpenGL cannot be started without a window. {INSTALL_A_DRIVER}")
    wanted = p3d.FrameBufferProperties()
    wanted.rgb_color = True
    wanted.set_rgba_bits(8, 8, 8, 0)
    engine = p3d.GraphicsEngine()
    shape = p3d.WindowProperties(size=size)
    output = engine.make_output(pipe, "picture", 0, wanted, shape, pipe.BF_refuse_window)
    try:
        yield require_opengl(output)
    finally:
        # Panda3D deletes framebuffers in whichever context is current, and that may be another
        # picture's. Reading pixels makes this one current.
        if output is not None and output.is_valid():
            output.make_display_region(0, 0.1, 0, 0.1).get_screenshot()
        engine.remove_all_windows()
