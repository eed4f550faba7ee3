"""Plain shapes a metre across, painted all over, for the editors and labs to scale and tint."""

from tools.meshes.palette import PAINT
from tools.meshes.shapes import Shape, ball, box, lathe


def unit_shapes() -> dict[str, Shape]:
    arrow = lathe([(0, 0), (0.06, 0), (0.06, 0.65), (0.17, 0.65), (0, 1)], PAINT, 8)
    return {
        "box": box(1, 1, 1, PAINT),
        "cylinder": lathe([(0, 0), (0.5, 0), (0.5, 1), (0, 1)], PAINT, 16),
        "cone": lathe([(0, 0), (0.5, 0), (0, 1)], PAINT, 12),
        "ball": ball(0.5, PAINT, 12).at(z=0.5),
        "ball_far": ball(0.5, PAINT, 6).at(z=0.5),
        "arrow": arrow.tipped(90),
        "ring": lathe([(0.5, 0), (0.5, 0.03), (0.42, 0.03), (0.42, 0)], PAINT, 32),
    }
