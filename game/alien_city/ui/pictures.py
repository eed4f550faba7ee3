"""Arrays of pixels as ImGui's textures."""

from dataclasses import dataclass

import numpy as np
from imgui_bundle import ImVec2, imgui
from numpy.typing import NDArray

KEPT_FRAMES = 120  # after it was last shown

Pixels = NDArray[np.uint8]  # [rows, columns, 3 or 4], top row first


@dataclass
class _Picture:
    pixels: Pixels  # held, so that no other array takes its identity
    texture: imgui.ImTextureData
    last_shown: int = 0


class Pictures:
    """An array is uploaded when it is first shown. To change a picture, show another array."""

    def __init__(self) -> None:
        self._live: dict[int, _Picture] = {}
        self._dying: list[imgui.ImTextureData] = []

    def show(self, pixels: Pixels, width: float) -> None:
        imgui.image(self.texture(pixels), ImVec2(width, width * len(pixels) / pixels.shape[1]))

    def texture(self, pixels: Pixels) -> imgui.ImTextureRef:
        if id(pixels) not in self._live:
            self._live[id(pixels)] = _Picture(pixels, _uploaded(pixels))
        picture = self._live[id(pixels)]
        picture.last_shown = imgui.get_frame_count()
        return picture.texture.get_tex_ref()

    def free_unused(self) -> None:
        """The renderer destroys a texture when it next draws. Only then may we forget it."""
        for texture in list(self._dying):
            if texture.status == imgui.ImTextureStatus.destroyed:
                imgui.internal.unregister_user_texture(texture)
                self._dying.remove(texture)
        for identity, picture in list(self._live.items()):
            if imgui.get_frame_count() - picture.last_shown > KEPT_FRAMES:
                texture = self._live.pop(identity).texture
                texture.want_destroy_next_frame, texture.unused_frames = True, KEPT_FRAMES
                texture.set_status(imgui.ImTextureStatus.want_destroy)
                self._dying.append(texture)


def _uploaded(pixels: Pixels) -> imgui.ImTextureData:
    rows, columns, channels = pixels.shape
    texture = imgui.ImTextureData()
    texture.create(imgui.ImTextureFormat.rgba32, columns, rows)
    stored = texture.get_pixels_array().reshape(rows, columns, 4)
    stored[..., 3] = 255
    stored[..., :channels] = pixels
    imgui.internal.register_user_texture(texture)
    return texture
