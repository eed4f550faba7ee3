"""Draws the icon: an alien's head against the dusk."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from alien_city import folders

SIDE_PX = 1024  # as drawn. It is scaled down for smooth edges.
VIOLET, TEAL, GREEN, DARK, GOLD = (44, 26, 110), (32, 150, 160), "#8cf07a", "#150f33", "#ffd27a"


def draw_icon() -> Image.Image:
    down = np.linspace(0, 1, SIDE_PX)[:, None, None] ** 1.5
    sky = (1 - down) * VIOLET + down * TEAL
    icon = Image.fromarray(np.broadcast_to(sky, (SIDE_PX, SIDE_PX, 3)).astype(np.uint8))
    pen, middle = ImageDraw.Draw(icon), SIDE_PX // 2
    pen.ellipse((372, 760, 652, 1200), GREEN)
    for side in (-1, 1):
        pen.line((middle + 110 * side, 380, middle + 230 * side, 170), GREEN, 30)
        pen.circle((middle + 230 * side, 170), 58, GOLD)
    pen.ellipse((192, 310, 832, 850), GREEN)
    for side in (-1, 1):
        eye = Image.new("L", (260, 260))
        ImageDraw.Draw(eye).ellipse((20, 62, 240, 198), 255)
        icon.paste(DARK, (middle - 130 + 145 * side, 450), eye.rotate(28 * side))
        pen.circle((middle + 170 * side, 550), 22, "white")
    pen.arc((440, 660, 584, 760), 30, 150, DARK, 18)
    outline = Image.new("L", icon.size)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, SIDE_PX, SIDE_PX), 220, 255)
    icon.putalpha(outline)
    return icon.resize((256, 256), Image.Resampling.LANCZOS)


if __name__ == "__main__":
    draw_icon().save(Path(folders.MODELS, "icon.png"), optimize=True)
    draw_icon().save(Path(folders.MODELS, "icon.ico"), bitmap_format="bmp", sizes=[(48, 48)])
