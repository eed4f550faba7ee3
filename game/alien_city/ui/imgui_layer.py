"""Dear ImGui over a Panda3D window. Every key and click reaches the program through it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import panda3d.core as p3d
from direct.showbase.ShowBase import ShowBase
from imgui_bundle import ImVec2, imgui, implot

from alien_city.ui.clipboard import Clipboard
from alien_city.ui.keys import KEYS
from alien_city.ui.theme import apply_theme

OVER_THE_SCENE = 100
SHORTEST_FRAME_S = 1e-4
MOUSE_BUTTONS = {"mouse1": 0, "mouse3": 1, "mouse2": 2}
WHEEL = {"wheel_up": (0, 1), "wheel_down": (0, -1), "wheel_left": (1, 0), "wheel_right": (-1, 0)}
IMGUI_KEYS = dict(KEYS.values())
SHORTCUT_KEYS = {"control", "alt", "meta"}
MODIFIERS = SHORTCUT_KEYS | {"shift"}


class ImGuiLayer:
    def __init__(self, base: ShowBase, window: p3d.GraphicsWindow, scale: float) -> None:
        self._window = window
        self.scale = scale  # the screen's pixels for each logical one
        self._contexts = imgui.create_context(), implot.create_context()
        self._has_frame = False
        self._held: set[str] = set()
        self._fresh: set[str] = set()  # keys pressed since the last frame, but for modifiers
        self.io = imgui.get_io()
        self.io.set_ini_filename("")
        self.io.config_windows_move_from_title_bar_only = True
        self.io.config_drag_click_to_input_text = True
        clipboard, platform = Clipboard(), imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = clipboard.paste
        platform.platform_set_clipboard_text_fn = clipboard.copy
        apply_theme()
        region = window.make_display_region()
        region.sort = OVER_THE_SCENE
        region.set_draw_callback(p3d.PythonCallbackObject(self._draw))
        self._listen(base)
        self._has_renderer = False
        while not self._has_renderer:
            window.engine.render_frame()

    @contextmanager
    def frame(self, seconds: float) -> Iterator[None]:
        """Panels are laid out in here, and drawn with the next frame."""
        width, height = self._window.size
        self.io.display_size = ImVec2(width / self.scale, height / self.scale)
        self.io.display_framebuffer_scale = ImVec2(self.scale, self.scale)
        self.io.delta_time = max(seconds, SHORTEST_FRAME_S)
        self._point()
        imgui.new_frame()
        self._fresh.clear()
        yield
        imgui.render()
        self._has_frame = True

    @contextmanager
    def recovering(self) -> Iterator[None]:
        """If the block raises, close whatever it had begun, so that the frame can go on."""
        before = imgui.internal.ErrorRecoveryState()
        imgui.internal.error_recovery_store_state(before)
        self._report_mistakes(True)
        try:
            yield
        except Exception:
            self._report_mistakes(False)
            imgui.internal.error_recovery_try_to_recover_state(before)
            self._report_mistakes(True)
            raise

    def _report_mistakes(self, reports: bool) -> None:
        self.io.config_error_recovery_enable_assert = reports
        self.io.config_error_recovery_enable_debug_log = reports
        self.io.config_error_recovery_enable_tooltip = reports

    def _listen(self, base: ShowBase) -> None:
        thrower = cast(p3d.ButtonThrower, base.dataRoot.find("**/buttons0").node())
        thrower.modifier_buttons = p3d.ModifierButtons()  # or Shift would rename other keys
        thrower.button_down_event, thrower.button_up_event = "button-down", "button-up"
        thrower.keystroke_event = "keystroke"
        base.accept("button-down", self._press, [True])
        base.accept("button-up", self._press, [False])
        base.accept("keystroke", self._type)

    def _point(self) -> None:
        pointer = self._window.get_pointer(0)
        if pointer.in_window:
            self.io.add_mouse_pos_event(pointer.x / self.scale, pointer.y / self.scale)
        elif not imgui.is_any_mouse_down():
            self.io.add_mouse_pos_event(-imgui.FLT_MAX, -imgui.FLT_MAX)

    def _press(self, is_down: bool, button: str) -> None:
        if button in MOUSE_BUTTONS:
            self._point()  # so that a move and a click within one frame come in order
            self.io.add_mouse_button_event(MOUSE_BUTTONS[button], is_down)
        elif button in IMGUI_KEYS:
            self._held = self._held | {button} if is_down else self._held - {button}
            self._keep_chords_whole(is_down, button)
            # ImGui takes a frame or two for each key, but any amount of text at once.
            is_text = (len(button) == 1 or button == "space") and not self._held & SHORTCUT_KEYS
            if not (is_down and is_text and self.io.want_text_input):
                self.io.add_key_event(IMGUI_KEYS[button], is_down)
        elif button in WHEEL and is_down:
            self.io.add_mouse_wheel_event(*WHEEL[button])

    def _keep_chords_whole(self, is_down: bool, button: str) -> None:
        """If Q goes down and Ctrl up within a frame, ImGui sees a plain Q. Let go of Q first."""
        if is_down and button not in MODIFIERS:
            self._fresh.add(button)
        elif not is_down and button in MODIFIERS:
            for key in self._fresh:
                self.io.add_key_event(IMGUI_KEYS[key], False)

    def _type(self, character: str) -> None:
        if character.isprintable():
            self.io.add_input_character(ord(character))

    def _draw(self, _: p3d.CallbackData) -> None:
        """The OpenGL context is current only here."""
        if not self._has_renderer:
            imgui.backends.opengl3_init("#version 330 core")
            self._has_renderer = True
        imgui.backends.opengl3_new_frame()
        if self._has_frame:
            imgui.backends.opengl3_render_draw_data(imgui.get_draw_data())
