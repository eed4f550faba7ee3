"""A .glb as geometry for the shaders. Words in a material's name say what a part does."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import panda3d.core as p3d
from numpy.typing import NDArray

from alien_city.level.document import read_bytes
from alien_city.level.glb import read_glb
from alien_city.level.library import FAR_SUFFIX, MOST_MESH_BYTES
from alien_city.level.mesh_parts import Material, Part, Texture
from alien_city.level.prefabs import PIECE_SIZE_M

GROUND_LEVEL_M = 0.15  # what lies lower casts no shadow
ARM_SWING = -0.8  # against the leg on the same side, and less far
DOOR_GAP_M = 0.1  # triangles this far apart belong to different doors

_SHAPE = [("vertex", "f4", 3), ("normal", "f4", 3), ("color", "f4", 4), ("on_texture", "f4", 2)]
_TRAITS = ("paint", "glow", "brake", "indicator", "night")  # 1 if the material has the word
_SHINING = frozenset({"glow", "brake", "indicator"})
# `swing` is how far below its hip or shoulder a vertex hangs, signed by its side.
VERTEX = np.dtype([*_SHAPE, *((trait, "f4") for trait in _TRAITS), ("swing", "f4")])

Vertices = NDArray[Any]
Triangles = NDArray[np.uint32]


class Skin(NamedTuple):
    """Triangles with textures, and the inputs that their shader needs."""

    geom: p3d.Geom
    inputs: dict[str, Any]


class Door(NamedTuple):
    mesh: "Mesh"
    middle: complex
    top: float  # m. It rolls up to here.


@dataclass(frozen=True)
class Mesh:
    body: p3d.Geom | None  # without what has textures, and without the doors
    caster: p3d.Geom | None = None  # what casts a shadow
    light: p3d.Geom | None = None  # pools of light, drawn from above onto the light map
    skins: tuple[Skin, ...] = ()
    doors: tuple[Door, ...] = ()
    mean_light: tuple[float, float, float] = (0, 0, 0)  # of those pools, over a piece
    extent: tuple[float, float, float] = (0, 0, 0)  # m from the origin, along each axis
    radius: float = 0  # m, about the origin


class _Piece(NamedTuple):
    vertices: Vertices
    triangles: Triangles
    words: frozenset[str]
    material: Material


def twin_of(path: Path, suffix: str = FAR_SUFFIX) -> Path | None:
    """The simpler mesh that lies beside this one, if there is one."""
    twin = path.with_stem(path.stem + suffix)
    return twin if twin.is_file() else None


def load_mesh(path: Path, always: frozenset[str] = frozenset(), doors: bool = False) -> Mesh:
    """The mesh in a file, as if the words in `always` were in each of its materials' names.

    With `doors`, the parts with the word `door` are kept apart, so that they can open.
    """
    pieces = [_piece(part, always) for part in read_glb(read_bytes(path, MOST_MESH_BYTES), path)]
    for limb, reach in (("leg", 1), ("arm", ARM_SWING)):
        limbs = [piece.vertices for piece in pieces if limb in piece.words]
        joint = max((vertices["vertex"][:, 2].max() for vertices in limbs), default=0)
        for vertices in limbs:
            _, y, z = vertices["vertex"].T
            vertices["swing"] = reach * np.sign(y) * (joint - z)
    lights = [piece for piece in pieces if "lightpool" in piece.words]
    solid = [piece for piece in pieces if "lightpool" not in piece.words]
    moving = [piece for piece in solid if doors and "door" in piece.words]
    vertices, triangles = _joined(solid)
    corners = vertices["vertex"][triangles]
    stands = corners[:, :, 2].max(axis=1) > GROUND_LEVEL_M
    body, skins = _dressed([piece for piece in solid if not (doors and "door" in piece.words)])
    return Mesh(
        body,
        caster=_geom(*_welded(vertices, triangles[stands])),
        light=_geom(*_joined(lights)),
        skins=skins,
        doors=_doors(moving) if moving else (),
        mean_light=_mean_light(*_joined(lights)),
        extent=tuple(np.abs(corners).max(axis=(0, 1), initial=0).tolist()),
        radius=float(np.linalg.norm(corners, axis=2).max(initial=0)),
    )


def speck_for(mesh: Mesh) -> Mesh:
    """A painted pyramid of its size: all that shows of an agent a few pixels tall."""
    x, y, z = mesh.extent
    vertices = np.zeros(5, VERTEX)
    vertices["vertex"] = [(x, y, 0), (-x, y, 0), (-x, -y, 0), (x, -y, 0), (0, 0, 1.3 * z)]
    vertices["normal"], vertices["color"], vertices["paint"] = (0, 0, 1), 1, 1
    return Mesh(make_geom(vertices, np.array([(k, (k + 1) % 4, 4) for k in range(4)], np.uint32)))


def _piece(part: Part, always: frozenset[str]) -> _Piece:
    material, triangles = part.material, part.triangles
    words = always | frozenset(re.findall("[a-z]+", material.name.lower()))
    vertices = np.zeros(len(part.positions), VERTEX)
    vertices["vertex"], vertices["normal"] = part.positions, part.normals
    vertices["color"], vertices["on_texture"] = part.colours * material.colour, part.on_texture
    for trait in _TRAITS:
        vertices[trait] = trait in words
    if material.emission.any() and material.emission_texture is None and not words & _SHINING:
        vertices["color"][:, :3], vertices["glow"] = material.emission, 1
    if "night" in words:
        vertices["glow"] = 1
    if material.is_two_sided:
        backs = vertices.copy()
        backs["normal"] *= -1
        triangles = np.vstack([triangles, triangles[:, ::-1] + len(vertices)])
        vertices = np.concatenate([vertices, backs])
    return _Piece(vertices, triangles, words, material)


def _joined(pieces: list[_Piece]) -> tuple[Vertices, Triangles]:
    starts = np.cumsum([0] + [len(piece.vertices) for piece in pieces]).tolist()
    triangles = [piece.triangles + start for piece, start in zip(pieces, starts, strict=False)]
    return (
        np.concatenate([np.zeros(0, VERTEX), *(piece.vertices for piece in pieces)]),
        np.vstack([np.zeros((0, 3), np.uint32), *triangles]),
    )


def _dressed(pieces: list[_Piece]) -> tuple[p3d.Geom | None, tuple[Skin, ...]]:
    """All that has no texture as one geom, and a skin for each set of textures."""
    groups: defaultdict[Any, list[_Piece]] = defaultdict(list)
    for piece in pieces:
        it = piece.material
        look = it.texture, it.emission_texture, tuple(it.emission), it.is_cut_out
        groups[look if it.texture or it.emission_texture else None].append(piece)
    plain = _geom(*_joined(groups.pop(None, [])))
    blank = Texture(np.full((1, 1, 4), 255, np.uint8), True, True)
    uploaded = {it: _uploaded(it or blank) for it in {it for look in groups for it in look[:2]}}
    skins = []
    for (colour, glowing, emission, is_cut_out), group in groups.items():
        inputs = {"skin": uploaded[colour], "skin_glow": uploaded[glowing]}
        traits = p3d.LVecBase4f(emission if glowing else (0, 0, 0), 0.5 * is_cut_out)
        skins.append(Skin(make_geom(*_joined(group)), inputs | {"skin_traits": traits}))
    return plain, tuple(skins)


def _uploaded(given: Texture) -> p3d.Texture:
    texture, sampling = p3d.Texture("skin"), p3d.SamplerState
    height, width, _ = given.pixels.shape
    texture.setup_2d_texture(width, height, texture.T_unsigned_byte, texture.F_srgb_alpha)
    texture.set_ram_image_as(given.pixels.tobytes(), "RGBA")
    texture.magfilter = sampling.FT_nearest if given.is_sharp else sampling.FT_linear
    texture.minfilter = sampling.FT_nearest if given.is_sharp else sampling.FT_linear_mipmap_linear
    texture.wrap_u = texture.wrap_v = sampling.WM_repeat if given.repeats else sampling.WM_clamp
    return texture


def _mean_light(vertices: Vertices, triangles: Triangles) -> tuple[float, float, float]:
    corners = vertices[triangles]
    areas = np.linalg.norm(np.cross(*np.diff(corners["vertex"], axis=1).swapaxes(0, 1)), axis=1) / 2
    colours = corners["color"].mean(axis=1)
    red, green, blue = (areas * colours[:, 3] ** 2 @ colours[:, :3] / PIECE_SIZE_M**2).tolist()
    return red, green, blue


def _doors(pieces: list[_Piece]) -> tuple[Door, ...]:
    """Doors stand side by side along x, so they are told apart by the gaps between them."""
    spans = [piece.vertices["vertex"][piece.triangles, 0] for piece in pieces]
    west, east = (np.sort(end(np.vstack(spans), axis=1)) for end in (np.min, np.max))
    starts = west[np.append(True, west[1:] > east[:-1] + DOOR_GAP_M)]
    doors = []
    for number in range(1, len(starts) + 1):
        own = [
            piece._replace(triangles=piece.triangles[is_own])
            for piece, span in zip(pieces, spans, strict=True)
            if (is_own := np.searchsorted(starts, span[:, 0], "right") == number).any()
        ]
        vertices, triangles = _joined(own)
        corners = vertices["vertex"][triangles.ravel()]
        x, y, _ = (corners.min(axis=0) + corners.max(axis=0)) / 2
        body, skins = _dressed(own)
        doors.append(Door(Mesh(body, skins=skins), complex(x, y), float(corners[:, 2].max())))
    return tuple(doors)


def _welded(vertices: Vertices, triangles: Triangles) -> tuple[Vertices, Triangles]:
    """With one vertex for each position, since a shadow has no use for normals or colours."""
    positions = np.ascontiguousarray(vertices["vertex"]).view("V12").ravel()
    _, first, same = np.unique(positions, return_index=True, return_inverse=True)
    return vertices, first[same][triangles].astype(np.uint32)


def _layout() -> p3d.GeomVertexFormat:
    columns = p3d.GeomVertexArrayFormat()
    columns.add_column("vertex", 3, p3d.Geom.NT_float32, p3d.Geom.C_point)
    columns.add_column("normal", 3, p3d.Geom.NT_float32, p3d.Geom.C_normal)
    columns.add_column("color", 4, p3d.Geom.NT_float32, p3d.Geom.C_color)
    columns.add_column("on_texture", 2, p3d.Geom.NT_float32, p3d.Geom.C_other)
    columns.add_column("finish", 4, p3d.Geom.NT_float32, p3d.Geom.C_other)
    columns.add_column("night", 1, p3d.Geom.NT_float32, p3d.Geom.C_other)
    columns.add_column("swing", 1, p3d.Geom.NT_float32, p3d.Geom.C_other)
    return p3d.GeomVertexFormat.register_format(columns)


def _geom(vertices: Vertices, triangles: Triangles) -> p3d.Geom | None:
    return make_geom(vertices, triangles) if len(triangles) else None


def make_geom(vertices: Vertices, triangles: Triangles) -> p3d.Geom:
    used, renumbered = np.unique(triangles, return_inverse=True)
    data = p3d.GeomVertexData("mesh", _layout(), p3d.Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(vertices[used].view(np.uint8))
    primitive = p3d.GeomTriangles(p3d.Geom.UH_static)
    primitive.set_index_type(p3d.Geom.NT_uint32)
    primitive.modify_vertices().modify_handle().copy_data_from(renumbered.astype(np.uint32).ravel())
    geom = p3d.Geom(data)
    geom.add_primitive(primitive)
    return geom
