"""Builds the example van's mesh as a modelling program exports one: with materials and a texture.

uv run python -m tools.build_van
"""

from pathlib import Path

import numpy as np
import trimesh
from PIL import Image, ImageDraw, ImageFont
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from tools.meshes import palette as finish
from tools.meshes.glb import Z_UP_TO_Y_UP
from tools.meshes.palette import Finish
from tools.meshes.shapes import Shape, box, hull, joined, lathe

PATH = Path(__file__).parents[1] / "examples" / "van" / "models" / "meshes" / "van.glb"
SIGN_CORNERS = [(-2.7, 1.05), (0.7, 1.05), (0.7, 2.3), (-2.7, 2.3)]  # x and z


def body() -> Shape:
    sections = [(-2.95, 0.97, 0.4, 2.6), (1.3, 0.97, 0.4, 2.6), (2.3, 0.95, 0.4, 1.45)]
    shape = hull([*sections, (2.95, 0.88, 0.4, 1.15)], finish.PAINT, 0.2)
    shape += hull([(1.42, 0.7, 1.5, 2.5), (2.26, 0.72, 1.48, 1.53)], finish.GLASS)
    shape += hull(
        [(0.95, 0.99, 1.5, 2.2), (1.4, 0.985, 1.5, 2.2), (2, 0.975, 1.5, 1.55)], finish.GLASS
    )
    shape += hull([(-3, 0.9, 0.3, 0.55), (3, 0.9, 0.3, 0.55)], finish.DARK)
    tyre = lathe([(0, -0.15), (0.45, -0.15), (0.45, 0.15), (0, 0.15)], finish.DARK, 10)
    side = joined(tyre.tipped(90).turned(90).at(x, 0.85, 0.43) for x in (-1.8, 1.9))
    side += box(0.1, 0.4, 0.18, finish.CREAM).at(2.94, 0.52, 0.8)
    side += box(0.1, 0.16, 0.7, finish.BRAKE).at(-2.95, 0.8, 1.1)
    side += joined(box(0.16, 0.14, 0.16, finish.INDICATOR).at(x, 0.88, 0.8) for x in (-2.9, 2.86))
    return shape + side.paired()


def material_of(look: Finish) -> PBRMaterial:
    linear = (np.array([*look.colour.to_bytes(3)]) / 255) ** 2.2
    return PBRMaterial(look.material, baseColorFactor=[*linear, 1.0], metallicFactor=0)


def sign(side: int) -> trimesh.Trimesh:
    picture = Image.new("RGB", (256, 96), "#1a1a2e")
    pen = ImageDraw.Draw(picture)
    pen.ellipse((14, 22, 66, 74), fill="#ffc25a")
    pen.ellipse((30, 16, 76, 62), fill="#1a1a2e")
    pen.multiline_text((88, 8), "MOON\nPOST", "#52f0ff", ImageFont.load_default(38), spacing=0)
    corners = np.array([(x, side * 0.985, z) for x, z in SIGN_CORNERS]) @ Z_UP_TO_Y_UP
    places = [(int((x > 0) == (side < 0)), int(z > 2)) for x, z in SIGN_CORNERS]
    material = PBRMaterial("Sign", baseColorTexture=picture, metallicFactor=0)
    faces = np.array([(0, 1, 2), (0, 2, 3)])[:, ::-side]
    return trimesh.Trimesh(corners, faces, visual=TextureVisuals(places, material), process=False)


def main() -> None:
    scene = trimesh.Scene([sign(1), sign(-1)])
    parts = body().parts
    for look in dict.fromkeys(part.finish for part in parts):
        corners = np.vstack([part.corners for part in parts if part.finish == look]).reshape(-1, 3)
        faces, visual = (
            np.arange(len(corners)).reshape(-1, 3),
            TextureVisuals(None, material_of(look)),
        )
        scene.add_geometry(
            trimesh.Trimesh(corners @ Z_UP_TO_Y_UP, faces, visual=visual, process=False)
        )
    scene.export(PATH, include_normals=True)


if __name__ == "__main__":
    main()
