"""The parts that a mesh is read into, their textures, and the card that a PNG becomes."""

import io
import warnings
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MOST_TEXTURE_PIXELS = 4 * 8192**2  # in all of a file's textures
LARGEST_TEXTURE_PX = 2048  # larger ones are shrunk
ICON_M, ICON_FRONT_M = 0.48, 0.08  # its longer side, and how far it stands out

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Texture:
    pixels: NDArray[np.uint8]  # rows of RGBA, from the top
    is_sharp: bool
    repeats: bool


class Material(NamedTuple):
    name: str
    colour: Floats  # linear RGBA
    emission: Floats  # linear RGB
    texture: Texture | None
    emission_texture: Texture | None
    is_cut_out: bool  # where its texture is transparent
    is_two_sided: bool


class Part(NamedTuple):
    """Triangles of one material, in metres with z up."""

    positions: Floats
    normals: Floats
    colours: Floats  # linear RGBA
    on_texture: Floats
    triangles: NDArray[np.uint32]
    material: Material


class MeshError(Exception):
    """With a cause and a remedy of its own."""


def read_image(stored: bytes, most_pixels: int) -> tuple[NDArray[np.uint8], int]:
    """An image, shrunk if it is large, and how many pixels it had."""
    from PIL import Image

    too_large = MeshError("its textures are too large. 2048 pixels a side are plenty.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(stored), formats=["PNG", "JPEG", "WEBP"])
    except Image.DecompressionBombError:
        raise too_large from None
    if image.width * image.height > most_pixels:
        raise too_large
    shrunk = image.convert("RGBA")
    shrunk.thumbnail((LARGEST_TEXTURE_PX, LARGEST_TEXTURE_PX))
    return np.asarray(shrunk), image.width * image.height


def icon_parts(png: bytes) -> list[Part]:
    """An upright card that looks back along -x, cut out where the picture is transparent."""
    try:
        pixels, _ = read_image(png, MOST_TEXTURE_PIXELS)
    except (OSError, SyntaxError, ValueError):
        raise MeshError("it is a damaged PNG. Save the picture again.") from None
    height, width = np.array(pixels.shape[:2]) * ICON_M / max(pixels.shape[:2])
    on_texture = np.array([(0.0, 0), (0, 1), (1, 1), (1, 0)])
    y, z = ((0.5 - on_texture) * (width, height)).T
    texture = Texture(pixels, is_sharp=False, repeats=False)
    material = Material("icon", np.ones(4), np.zeros(3), texture, None, True, False)
    triangles = np.array([(0, 1, 2), (0, 2, 3)], np.uint32)
    return [
        Part(
            np.column_stack([np.full(4, way * ICON_FRONT_M), y, z]),
            np.tile([way, 0.0, 0.0], (4, 1)),
            np.ones((4, 4)),
            on_texture,
            triangles[:, ::-way],
            material,
        )
        for way in (-1, 1)  # the back shows when it is turned round
    ]
