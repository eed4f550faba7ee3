"""Low-poly solids, and ways to move and join them. Metres, with z up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from tools.meshes.palette import Finish

Floats = NDArray[np.float64]
Finishes = Finish | list[Finish]  # one for a whole solid, or one for each band of it
TINY = 1e-9


@dataclass(frozen=True)
class Part:
    finish: Finish
    corners: Floats  # (triangles, 3, 3), anticlockwise from outside
    normals: Floats  # the same shape
    alpha: Floats  # (triangles, 3)


@dataclass(frozen=True)
class Shape:
    parts: tuple[Part, ...] = ()

    def __add__(self, other: "Shape") -> "Shape":
        return Shape(self.parts + other.parts)

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        offset = np.array([x, y, z])
        return Shape(tuple(replace(part, corners=part.corners + offset) for part in self.parts))

    def scaled(self, x: float, y: float | None = None, z: float | None = None) -> "Shape":
        return self._mapped(np.diag([x, y or x, z or x]))

    def turned(self, degrees: float) -> "Shape":
        """Anticlockwise, seen from above."""
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        return self._mapped(np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]))

    def tipped(self, degrees: float) -> "Shape":
        """With its top leant towards +x."""
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        return self._mapped(np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]))

    def paired(self) -> "Shape":
        """Together with its mirror image across y = 0."""
        return self + self.scaled(1, -1, 1)

    def around(self, count: int) -> "Shape":
        return joined(self.turned(360 * copy / count) for copy in range(count))

    def _mapped(self, matrix: Floats) -> "Shape":
        winding = slice(None, None, 1 if np.linalg.det(matrix) > 0 else -1)
        return Shape(
            tuple(
                Part(
                    part.finish,
                    (part.corners @ matrix.T)[:, winding],
                    _unit(part.normals @ np.linalg.inv(matrix))[:, winding],
                    part.alpha[:, winding],
                )
                for part in self.parts
            )
        )


def joined(shapes: Iterable[Shape]) -> Shape:
    return sum(shapes, Shape())


def _unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), TINY)


def _triangles(corners: Floats, finish: Finish, normals: Floats | None = None) -> Shape:
    facing = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    if normals is None:
        normals = np.repeat(facing[:, None], 3, axis=1)
    real = np.linalg.norm(facing, axis=1) > TINY
    alpha = np.ones((real.sum(), 3))
    return Shape((Part(finish, corners[real], _unit(normals[real]), alpha),))


def face(points: ArrayLike, finish: Finish) -> Shape:
    """A convex polygon, anticlockwise from its front."""
    ring = np.array(points, float)
    fan = [(0, corner, corner + 1) for corner in range(1, len(ring) - 1)]
    return _triangles(ring[fan], finish)


def skin(rings: ArrayLike, finishes: Finishes, smooth: bool = False) -> Shape:
    """A surface over a stack of rings, each anticlockwise as seen from the end of the stack."""
    grid = np.array(rings, float)
    if isinstance(finishes, Finish):
        finishes = [finishes] * (len(grid) - 1)

    def quads(values: Floats) -> Floats:
        onward = np.roll(values, -1, axis=1)
        return np.stack([values[:-1], onward[:-1], onward[1:], values[1:]], axis=2)

    corners = quads(grid)
    facing = np.cross(corners[:, :, 2] - corners[:, :, 0], corners[:, :, 3] - corners[:, :, 1])
    normals = np.repeat(facing[:, :, None], 4, axis=2)
    if smooth:
        beside = np.pad(_unit(facing + np.roll(facing, 1, axis=1)), ((1, 1), (0, 0), (0, 0)))
        normals = quads(beside[:-1] + beside[1:])
    halves = [[0, 1, 2], [0, 2, 3]]
    return joined(
        _triangles(band[:, halves].reshape(-1, 3, 3), finish, turn[:, halves].reshape(-1, 3, 3))
        for band, turn, finish in zip(corners, normals, finishes, strict=True)
    )


def circle(radius: float, z: float, sides: int) -> Floats:
    """A regular polygon with a flat side towards +x."""
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    return np.stack([radius * np.cos(angles), radius * np.sin(angles), np.full(sides, z)], axis=1)


def lathe(
    profile: Sequence[tuple[float, float]], finishes: Finishes, sides: int, smooth: bool = False
) -> Shape:
    """A solid turned about z, from (radius, z) points going up its outside."""
    return skin([circle(radius, z, sides) for radius, z in profile], finishes, smooth)


def disc(radius: float, z: float, finish: Finish, sides: int) -> Shape:
    return face(circle(radius, z, sides), finish)


def dome(radius: float, height: float, finish: Finish, sides: int, bands: int = 4) -> Shape:
    angles = np.linspace(0, np.pi / 2, bands + 1)
    return lathe([(radius * np.cos(up), height * np.sin(up)) for up in angles], finish, sides)


def ball(radius: float, finish: Finish, sides: int = 6, smooth: bool = True) -> Shape:
    angles = np.linspace(-np.pi / 2, np.pi / 2, sides // 2 + 1)
    profile = [(radius * np.cos(up), radius * np.sin(up)) for up in angles]
    return lathe(profile, finish, sides, smooth)


def stem(spine: Sequence[tuple[float, float, float]], finishes: Finishes, sides: int = 4) -> Shape:
    """A tube that bends in the plane y = 0, from (x, z, radius) points going up it."""
    points = np.array(spine, float)
    onward = _unit(np.gradient(points[:, :2], axis=0))
    section = circle(1, 0, sides)
    rings = [
        [x, 0, z] + radius * section @ [[rise, 0, -run], [0, 1, 0], [0, 0, 0]]
        for (x, z, radius), (run, rise) in zip(points, onward, strict=True)
    ]
    return skin(rings, finishes)


def hull(
    sections: Sequence[tuple[float, float, float, float]], finishes: Finishes, bevel: float = 0
) -> Shape:
    """A closed body along +x, from (x, half width, bottom, top) sections.

    `bevel` is the share of the half width that is cut from the upper edges.
    """
    rings = []
    for x, half, bottom, top in sections:
        cut = min(bevel * half, 0.8 * (top - bottom))
        side = [(half, bottom), (half, top - cut), (half - bevel * half, top)][: 3 if bevel else 2]
        rings.append([(x, y, z) for y, z in side] + [(x, -y, z) for y, z in reversed(side)])
    rear, front = [finishes] * 2 if isinstance(finishes, Finish) else (finishes[0], finishes[-1])
    return skin(rings, finishes) + face(rings[0][::-1], rear) + face(rings[-1], front)


def box(length: float, width: float, height: float, finish: Finish) -> Shape:
    """Standing on z = 0."""
    return hull([(end * length / 2, width / 2, 0, height) for end in (-1, 1)], finish)


def flat(area: Any, z: float, finish: Finish) -> Shape:
    """A shapely area, facing up."""
    pieces = shapely.get_parts(shapely.constrained_delaunay_triangles(area.simplify(0.01)))
    corners = shapely.get_coordinates(shapely.orient_polygons(pieces)).reshape(-1, 4, 2)[:, :3]
    return _triangles(np.dstack([corners, np.full(corners.shape[:2], z)]), finish)


def pool(
    radius: float, finish: Finish, strength: float = 1, sides: int = 10, by_day: bool = False
) -> Shape:
    """Light that falls on whatever is near, fading from the centre to the rim."""
    material = "paint lightpool" if "paint" in finish.material else "lightpool"
    material += " glow" * by_day
    (fan,) = lathe([(radius, 0), (0, 0)], Finish(finish.colour, material), sides).parts
    at_centre = np.linalg.norm(fan.corners, axis=2) < TINY
    return Shape((replace(fan, alpha=at_centre * float(strength)),))
