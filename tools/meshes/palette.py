"""The few finishes that everything is made of. docs/graphics.md explains the material names."""

from typing import NamedTuple


class Finish(NamedTuple):
    colour: int  # 0xRRGGBB, in sRGB
    material: str = "plain"

    def also(self, word: str) -> "Finish":
        return Finish(self.colour, f"{self.material} {word}")


ASPHALT = Finish(0x22284A)
MARKING = Finish(0xF2F4FF)
CENTRE_LINE = Finish(0xA8934C, "glow")
INLAY = Finish(0x3C476C)
PAVING = (Finish(0x6E7CB0), Finish(0x6472A6))
KERB = Finish(0xB8C6E6)
DRIVEWAY = Finish(0x424C7C)
LAWN = Finish(0x1F7078)
WATER = Finish(0x1670A8, "glow")

WALL = Finish(0xDADEF6)
STONE = Finish(0x9096CC)
METAL = Finish(0x4A4C74)
DARK = Finish(0x1A1A2E)
VOID = Finish(0x040409)
GLASS = Finish(0x1C4468)
STEEL = Finish(0xC4CCE0)
STALK = Finish(0xB4B0DC)
SLATS = (Finish(0x8C94C4, "door"), Finish(0x6C74A4, "door"))
SMOKE = Finish(0xB4B4C8)
LEAF = Finish(0x2FB49A)

PAINT = Finish(0xFFFFFF, "paint")
DARK_PAINT = Finish(0xA8A8B4, "paint")
GLOWING_PAINT = Finish(0xFFFFFF, "paint glow")

GOLD = Finish(0xFFC25A, "glow")
WINDOW = Finish(0xFFC25A, "night")
DIM_WINDOW = Finish(0xB88C40, "night")
LAMPLIGHT = Finish(0xFFD880, "night")
HEADLIGHT = Finish(0xFFF0C8, "night")
SODIUM = Finish(0xFFD060, "glow")
CREAM = Finish(0xFFF0C8, "glow")
CYAN = Finish(0x52F0FF, "glow")
DIM_CYAN = Finish(0x2C98B0, "glow")
LIME = Finish(0xB0FF78, "glow")
ORCHID = Finish(0xA070FF, "glow")

BRAKE = Finish(0x7C58FF, "brake")
INDICATOR = Finish(0xFFD23C, "indicator")
SIGN_RED = Finish(0xC81420, "glow")
SIGN_WHITE = Finish(0xD8D8D8, "glow")
