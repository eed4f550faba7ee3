"""A frame that has been drawn, as pixels."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import panda3d.core as p3d
from numpy.typing import NDArray
from PIL import Image

from alien_city.atomic import write_bytes
from alien_city.errors import InputError

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}


class Picture:
    """It shows in a notebook, and `np.asarray` gives its rows of RGB bytes, from the top."""

    def __init__(self, pixels: NDArray[np.uint8]) -> None:
        self.pixels = pixels

    @classmethod
    def of(cls, output: p3d.GraphicsOutput) -> "Picture":
        """The last frame that was drawn on an output."""
        return cls.from_texture(output.get_screenshot())

    @classmethod
    def from_texture(cls, texture: Any) -> "Picture":
        shape = texture.get_y_size(), texture.get_x_size(), texture.num_components
        stored = np.frombuffer(texture.get_ram_image(), np.uint8).reshape(shape)
        return cls(stored[::-1, :, 2::-1].copy())  # it is BGR or BGRA, from the bottom

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height."""
        return self.pixels.shape[1], self.pixels.shape[0]

    def save(self, path: str | Path) -> None:
        """As PNG or JPEG, by the end of the name."""
        path = Path(path)
        if path.suffix.lower() not in FORMATS:
            raise InputError(f"Cannot write {path}: end a picture's name with .png or .jpg.")
        write_bytes(path, self._encoded(path.suffix.lower()))

    def _encoded(self, suffix: str) -> bytes:
        file = io.BytesIO()
        Image.fromarray(self.pixels).save(file, FORMATS[suffix], quality=90)
        return file.getvalue()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.pixels, dtype, copy=copy)

    def _repr_png_(self) -> bytes:
        return self._encoded(".png")

    def __repr__(self) -> str:
        return "<Picture of {} x {} pixels>".format(*self.size)
