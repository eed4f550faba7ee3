"""What the mouse does on the scene, as against on a panel."""

from imgui_bundle import ImVec2, imgui

from alien_city.view.camera import Sight

LEFT, RIGHT, MIDDLE = range(3)
Ground = tuple[float, float]  # x and y, in metres


class Pointer:
    """The mouse in this frame. A press belongs to the scene if it began there."""

    def __init__(self) -> None:
        self.position = ImVec2(0, 0)  # in ImGui's pixels
        self.pixel = (0.0, 0.0)  # in the screen's, as a Sight or a Scene takes them
        self.is_over_scene = False
        self.ground: Ground | None = None
        self.pressed = self.held = self.released = self.clicked = self.right_clicked = False
        self._on_scene: set[int] = set()  # the buttons that are held there

    def update(self, sight: Sight) -> None:
        io = imgui.get_io()
        self.position = ImVec2(io.mouse_pos.x, io.mouse_pos.y)
        scale = io.display_framebuffer_scale.x
        self.pixel = scale * self.position.x, scale * self.position.y
        self.is_over_scene = imgui.is_mouse_pos_valid() and not io.want_capture_mouse
        point = sight.ground_at(*self.pixel) if self.is_over_scene else None
        self.ground = None if point is None else (point.real, point.imag)
        before = self._on_scene
        self._on_scene = {
            button
            for button in (LEFT, RIGHT, MIDDLE)
            if imgui.is_mouse_down(button)
            and (button in before or (self.is_over_scene and imgui.is_mouse_clicked(button)))
        }
        let_go = before - self._on_scene
        self.held, self.released = LEFT in self._on_scene, LEFT in let_go
        self.pressed = self.held and LEFT not in before
        self.clicked = self.released and not _was_dragged(LEFT)
        self.right_clicked = RIGHT in let_go and not _was_dragged(RIGHT)

    def drags(self, button: int) -> bool:
        return button in self._on_scene and not imgui.is_mouse_clicked(button)


def _was_dragged(button: int) -> bool:
    return imgui.internal.is_mouse_drag_past_threshold(button)
