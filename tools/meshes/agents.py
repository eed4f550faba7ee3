"""Cars and aliens. They look along +x. Each has a simpler twin for the distance."""

from tools.meshes import palette as finish
from tools.meshes.shapes import Shape, ball, box, dome, hull, joined, lathe, pool, stem


def _cast_light(length: float) -> Shape:
    beam = pool(1, finish.CREAM, 0.9).scaled(4.6, 2.1).at(length / 2 + 3.4)
    return beam + pool(1, finish.PAINT, 0.55).scaled(0.85 * length, 2.3)


def _lamps(front: float, rear: float, half_width: float, z: float) -> Shape:
    head = box(0.1, 0.36, 0.15, finish.HEADLIGHT).at(front - 0.05, half_width - 0.36, z)
    brake = box(0.1, 0.5, 0.17, finish.BRAKE).at(rear + 0.05, half_width - 0.44, z)
    corner = box(0.26, 0.2, 0.22, finish.INDICATOR).at(0, half_width - 0.07, z - 0.03)
    return (head + brake + corner.at(front - 0.1) + corner.at(rear + 0.1)).paired()


def _wheel(radius: float) -> Shape:
    profile = [(0, -0.15), (radius, -0.15), (radius, 0.15), (0.6 * radius, 0.15), (0, 0.16)]
    bands = [finish.DARK, finish.DARK, finish.DARK, finish.DIM_CYAN]
    return lathe(profile, bands, 8).tipped(90).turned(90).at(z=0.93 * radius)


def miner(far: bool) -> Shape:
    """A tracked digger with a drill for a nose and a load of crystals."""
    body = hull([(-1.95, 0.8, 0.5, 1.15), (0.95, 0.8, 0.5, 1.15)], finish.PAINT)
    cab = [(-0.45, 0.66, 1.15, 2.05), (0.4, 0.66, 1.15, 2.05), (0.9, 0.6, 1.15, 1.4)]
    body += hull(cab, [finish.PAINT, finish.GLASS], 0 if far else 0.3) + _cast_light(4)
    if far:
        return body + lathe([(0.6, 0), (0, 1.05)], finish.STEEL, 4).tipped(90).at(0.95, 0, 0.75)
    flutes = [(0.5, 0), (0.62, 0.15), (0.42, 0.36), (0.46, 0.42), (0.24, 0.64), (0.27, 0.7)]
    bands = [finish.METAL, finish.STEEL] * 3
    drill = lathe([*flutes, (0, 1.05)], bands, 8).tipped(90).at(0.95, 0, 0.72)
    belt = [(-1.9, 0.3, 0.55), (-1.5, 0, 0.68), (0.7, 0, 0.68), (1.15, 0.3, 0.55)]
    track = hull([(x, 0.19, bottom, top) for x, bottom, top in belt], finish.DARK).at(y=0.74)
    track += joined(box(0.26, 0.04, 0.26, finish.STEEL).at(x, 0.93, 0.2) for x in (-1.3, -0.4, 0.5))
    window = box(0.62, 0.04, 0.42, finish.GLASS).at(0, 0.66, 1.38)
    hopper = lathe([(0.75, 1.15), (0.98, 1.6), (0, 1.45)], [finish.DARK_PAINT, finish.DARK], 4)
    ore = lathe([(0.2, 0), (0.24, 0.35), (0, 0.65)], finish.CYAN, 4).tipped(25).at(0.2, 0, 1.4)
    load = (hopper + ore.around(3)).at(-1.22)
    beacon = ball(0.13, finish.GOLD).at(0, 0, 2.12)
    lamps = _lamps(1.02, -2, 0.86, 0.98)
    return body + drill + (track + window).paired() + load + beacon + lamps


def carrier(far: bool) -> Shape:
    """A six-wheeled lorry with a ribbed tank."""
    nose = [(0.85, 0.9, 0.4, 1.9), (1.6, 0.9, 0.4, 1.9), (2.18, 0.86, 0.4, 1.1)]
    light = _cast_light(4.6)
    if far:
        return light + hull([(-2.3, 0.9, 0.4, 2.1), *nose[1:]], finish.PAINT)
    cab = hull(nose, finish.PAINT, 0.3)
    screen = hull([(1.1, 0.92, 1.25, 1.62), (1.75, 0.9, 1.25, 1.62)], finish.GLASS)
    screen += hull([(1.64, 0.6, 1.2, 1.88), (2.14, 0.62, 1.16, 1.2)], finish.GLASS)
    bed = hull([(-2.24, 0.8, 0.38, 0.85), (2.24, 0.8, 0.38, 0.85)], finish.METAL)
    ribs = [(0, 0), (0.6, 0.05), (0.92, 0.4), (0.92, 0.85), (0.92, 1.0), (0.92, 2.0)]
    ribs += [(0.92, 2.15), (0.92, 2.6), (0.6, 2.95), (0, 3)]
    bands = [finish.DARK_PAINT, finish.PAINT, finish.PAINT, finish.CYAN]
    tank = lathe(ribs, [*bands, finish.WALL, *bands[::-1]], 8).tipped(90).at(-2.22, 0, 1.48)
    wheels = joined(_wheel(0.42).at(x, 0.79) for x in (-1.6, -0.65, 1.45)).paired()
    return light + cab + screen + bed + tank + wheels + _lamps(2.3, -2.3, 0.84, 0.62)


def speedster(far: bool) -> Shape:
    """A hovering dart with a bubble canopy and twin fins."""
    dart = [(-1.85, 0.6, 0.4, 0.8), (-0.8, 0.72, 0.25, 0.9), (0.7, 0.62, 0.25, 0.76)]
    dart += [(1.95, 0.34, 0.33, 0.47)]
    light = _cast_light(4)
    if far:
        return light + hull([(-2, 0.85, 0.3, 1.0), dart[2], dart[3]], finish.PAINT)
    canopy = dome(0.46, 0.5, finish.GLASS, 8, 3).scaled(2.2, 1, 1).at(-0.1, 0, 0.76)
    stripe = hull([(0.8, 0.09, 0.6, 0.75), (1.93, 0.06, 0.4, 0.49)], finish.WALL)
    jet = [(0, 0.05), (0.17, 0.05), (0.26, 0), (0.27, 1.1), (0, 1.9)]
    engine = lathe(jet, [finish.CYAN, finish.DARK, finish.WALL, finish.DARK_PAINT], 6)
    engine = engine.tipped(90).at(-1.95, 0.6, 0.45)
    fin = hull(
        [(-2, 0.03, 1.3, 1.45), (-1.6, 0.05, 0.6, 1.35), (-0.8, 0.04, 0.6, 0.7)], finish.PAINT
    )
    wing = box(0.36, 1.3, 0.05, finish.DARK_PAINT).at(-1.78, 0, 1.22)
    head = box(0.3, 0.26, 0.1, finish.HEADLIGHT).at(1.85, 0.26, 0.38)
    brake = box(0.08, 0.4, 0.16, finish.BRAKE).at(-1.88, 0.21, 0.6)
    blinker = box(0.3, 0.16, 0.15, finish.INDICATOR)
    sides = engine + fin.at(y=0.64) + head + brake + blinker.at(1.3, 0.5, 0.42)
    sides += blinker.at(-1.88, 0.66, 1.38)
    return light + hull(dart, finish.PAINT, 0.45) + canopy + stripe + wing + sides.paired()


def alien(far: bool) -> Shape:
    light = pool(1.3, finish.PAINT, 0.3, 6)
    if far:
        outline = [(0.1, 0), (0.2, 0.6), (0.08, 1.0), (0.42, 1.45), (0, 1.75)]
        return light + lathe(outline, finish.PAINT, 4, smooth=True)
    skull = [(0, 1.0), (0.15, 1.06), (0.3, 1.26), (0.37, 1.46), (0.31, 1.65), (0.16, 1.75)]
    head = lathe([*skull, (0, 1.77)], finish.PAINT, 10, smooth=True)
    eye = ball(0.1, finish.VOID).scaled(0.55, 1, 1.45).tipped(22).at(0.285, 0, 1.36).turned(29)
    glint = ball(0.024, finish.CREAM, 4).at(0.36, 0, 1.41).turned(26)
    feeler = stem([(0.12, 1.7, 0.022), (0.17, 1.9, 0.016), (0.28, 2.03, 0.012)], finish.PAINT, 3)
    feeler = (feeler + ball(0.065, finish.GLOWING_PAINT).at(0.3, 0, 2.06)).turned(75)
    torso = [(0, 0.46), (0.17, 0.52), (0.2, 0.66), (0.19, 0.72), (0.15, 0.96), (0.05, 1.06)]
    suit = [finish.DARK_PAINT, finish.DARK_PAINT, finish.DARK, finish.PAINT, finish.PAINT]
    leg = stem([(0, 0.06, 0.05), (0, 0.56, 0.075)], finish.DARK_PAINT.also("leg"))
    leg += hull([(-0.07, 0.06, 0, 0.13), (0.18, 0.065, 0, 0.06)], finish.WALL.also("leg"))
    sleeve = finish.PAINT.also("arm")
    arm = stem(
        [(0.27, 0.44, 0), (0.27, 0.52, 0.06), (0.25, 0.6, 0.035), (0.15, 0.96, 0.05)], sleeve
    )
    sides = eye + glint + feeler + leg.at(y=0.1) + arm.turned(90)
    return light + head + lathe(torso, suit, 7, smooth=True) + sides.paired()


def alarm() -> Shape:
    """The light round a drunk or crashed agent."""
    return pool(4.5, finish.PAINT, 1, 12, by_day=True)


def sparks() -> Shape:
    """Splinters at the origin's height. The shader throws each one the way that it lies."""
    splinter = lathe([(0, -0.16), (0.035, 0), (0, 0.16)], finish.GOLD, 3)
    count, golden_angle = 22, 137.5
    return joined(
        splinter.tipped(25).at(1 + 2 * spark).turned(golden_angle * spark) for spark in range(count)
    )


def smoke() -> Shape:
    """Puffs in a row, which the shader lifts and swells in turn."""
    return joined(ball(0.8, finish.SMOKE, 6, smooth=False).at(4 * puff) for puff in range(9))
