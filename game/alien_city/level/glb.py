"""Reading the triangles and materials of a .glb, with NumPy and no graphics library.

Panda3D's own glTF loader hands a file's offsets to native code unchecked, so that a damaged file
can crash the program. Here every offset and index goes through NumPy, which checks it.
"""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.errors import InputError
from alien_city.level.mesh_parts import (
    MOST_TEXTURE_PIXELS,
    Floats,
    Material,
    MeshError,
    Part,
    Texture,
    icon_parts,
    read_image,
)

MOST_TRIANGLES = 500_000
MOST_PARTS = 4096
FARTHEST_VERTEX_M = 1000.0
PNG_START = b"\x89PNG"
AGAIN = "Export it again as glTF Binary (.glb), without compression."

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
TRIANGLES, STRIP, FAN = 4, 5, 6
NEAREST, CLAMP = 9728, 33071
KNOWN_EXTENSIONS = (
    "KHR_materials_",
    "KHR_texture_transform",
    "KHR_mesh_quantization",
    "KHR_lights_punctual",
    "EXT_texture_webp",
)
Y_UP_TO_Z_UP = np.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])


def read_glb(content: bytes, source: object) -> list[Part]:
    try:
        with np.errstate(all="ignore"):  # what is not finite is refused
            is_icon = content.startswith(PNG_START)
            parts = icon_parts(content) if is_icon else list(_Reader(content).parts())
    except MeshError as error:
        raise InputError(f"{source} cannot be read as a mesh: {error}") from None
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        OSError,
        RecursionError,
        SyntaxError,  # Pillow's, for a broken PNG
        TypeError,
        ValueError,
    ) as error:
        raise InputError(f"{source} cannot be read as a mesh: it is damaged. {AGAIN}") from error
    if not parts:
        raise InputError(f"{source} holds no triangles. Export it again with its objects selected.")
    return parts


class _Reader:
    def __init__(self, content: bytes) -> None:
        if content[:4] != b"glTF":
            raise MeshError(f"it is not glTF Binary. {AGAIN}")
        if len(content) < max(20, int.from_bytes(content[8:12], "little")):
            raise MeshError(f"its end is missing. {AGAIN}")
        text_ends = 20 + int.from_bytes(content[12:16], "little")
        self._file = json.loads(content[20:text_ends])
        self._binary = memoryview(content)[text_ends + 8 :]
        self._textures: dict[int, Texture] = {}
        self._triangles = self._pixels = 0
        for name in self._file.get("extensionsRequired", ()):
            if not name.startswith(KNOWN_EXTENSIONS):
                raise MeshError(f"it needs the extension {name[:60]}. {AGAIN}")

    def parts(self) -> Iterator[Part]:
        scenes = self._file.get("scenes") or [{}]
        roots = scenes[self._file.get("scene", 0)].get("nodes", ())
        waiting, seen, count = [(number, Y_UP_TO_Z_UP) for number in roots], set(), 0
        for number, parent in waiting:
            if number in seen:
                raise ValueError("a node has two parents")
            seen.add(number)
            node = self._file["nodes"][number]
            placing = parent @ _placing(node)
            waiting += [(child, placing) for child in node.get("children", ())]
            if "skin" in node:  # its rest pose is in the scene's own space
                placing = Y_UP_TO_Z_UP
            mesh = self._file["meshes"][node["mesh"]] if "mesh" in node else {}
            for primitive in mesh.get("primitives", ()):
                if (count := count + 1) > MOST_PARTS:
                    raise MeshError(f"it has over {MOST_PARTS:,} parts. Join its objects.")
                if primitive.get("mode", TRIANGLES) in (TRIANGLES, STRIP, FAN):
                    part = self._part(primitive, placing)
                    if len(part.triangles):
                        yield part

    def _part(self, primitive: dict[str, Any], placing: Floats) -> Part:
        attributes = primitive["attributes"]
        positions = self._array(attributes["POSITION"])
        count = len(positions)
        order = self._array(primitive["indices"]) if "indices" in primitive else np.arange(count)
        triangles = _triangles(order.ravel().astype(np.uint32), primitive.get("mode", TRIANGLES))
        self._triangles += max(len(triangles), count // 3)
        if self._triangles > MOST_TRIANGLES:
            raise MeshError(
                f"it has over {MOST_TRIANGLES:,} triangles. Simplify it, as with Blender's "
                "Decimate modifier: a few thousand are plenty."
            )
        if triangles.max(initial=0) >= max(count, 1):
            raise ValueError("a corner is missing")
        if np.linalg.det(placing) < 0:
            triangles = triangles[:, ::-1]
        positions = positions @ placing[:3, :3].T + placing[:3, 3]
        described = (
            self._file["materials"][primitive["material"]] if "material" in primitive else {}
        )
        colours = np.ones((count, 4))
        if "COLOR_0" in attributes:
            given = self._array(attributes["COLOR_0"])
            colours[:, : given.shape[1]] = given
        on_texture = self._on_texture(described, attributes, count)
        if "NORMAL" in attributes:
            normals = self._array(attributes["NORMAL"]) @ np.linalg.pinv(placing[:3, :3])
            normals = normals.reshape(count, 3)
        else:  # each face is flat
            positions, colours, on_texture = (
                values[triangles.ravel()] for values in (positions, colours, on_texture)
            )
            sides = np.diff(positions.reshape(-1, 3, 3), axis=1)
            normals = np.cross(sides[:, 0], sides[:, 1]).repeat(3, axis=0)
            triangles = np.arange(len(positions), dtype=np.uint32).reshape(-1, 3)
        normals = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-20)
        if not all(np.isfinite(it).all() for it in (positions, normals, colours, on_texture)):
            raise ValueError("a number is not finite")
        if (farthest := np.abs(positions).max(initial=0)) > FARTHEST_VERTEX_M:
            raise MeshError(
                f"it reaches {farthest:.4g} m from its origin. Model it in metres, at the origin."
            )
        return Part(positions, normals, colours, on_texture, triangles, self._material(described))

    def _view(self, number: int) -> memoryview:
        view = self._file["bufferViews"][number]
        if "uri" in self._file["buffers"][view["buffer"]]:
            raise MeshError(f"its data are in another file. {AGAIN}")
        start = view.get("byteOffset", 0)
        return self._binary[start : start + view["byteLength"]]

    def _array(self, number: int) -> Floats:
        accessor = self._file["accessors"][number]
        if "sparse" in accessor:
            raise MeshError("it is stored sparsely. Export it again without shape keys.")
        kind, width = np.dtype(COMPONENTS[accessor["componentType"]]), WIDTHS[accessor["type"]]
        stride = self._file["bufferViews"][accessor["bufferView"]].get("byteStride", 0)
        shape, view = (accessor["count"], width), self._view(accessor["bufferView"])
        strides = max(stride, width * kind.itemsize), kind.itemsize
        offset = accessor.get("byteOffset", 0)
        if offset < 0 or offset + (shape[0] - 1) * strides[0] + width * kind.itemsize > len(view):
            raise ValueError("it reads beyond its data")
        values = np.ndarray(shape, kind, view, offset, strides).astype(float)
        return values / np.iinfo(kind).max if accessor.get("normalized") else values

    def _on_texture(
        self, material: dict[str, Any], attributes: dict[str, int], count: int
    ) -> Floats:
        colour = material.get("pbrMetallicRoughness", {}).get("baseColorTexture")
        use = colour or material.get("emissiveTexture")
        if not use or (name := f"TEXCOORD_{use.get('texCoord', 0)}") not in attributes:
            return np.zeros((count, 2))
        mapping = use.get("extensions", {}).get("KHR_texture_transform", {})
        u, v = (self._array(attributes[name]).reshape(count, 2) * mapping.get("scale", 1)).T
        turned = (u + 1j * v) * np.exp(-1j * mapping.get("rotation", 0))
        points: Floats = np.column_stack([turned.real, turned.imag]) + mapping.get("offset", 0)
        return points

    def _material(self, described: dict[str, Any]) -> Material:
        surface = described.get("pbrMetallicRoughness", {})
        colour = np.array(surface.get("baseColorFactor", (1, 1, 1, 1)), float).reshape(4)
        emission = np.array(described.get("emissiveFactor", (0, 0, 0)), float).reshape(3)
        return Material(
            str(described.get("name", "")),
            np.nan_to_num(colour).clip(0, 1),
            np.nan_to_num(emission).clip(0, 1),
            self._texture(surface.get("baseColorTexture")),
            self._texture(described.get("emissiveTexture")),
            described.get("alphaMode", "OPAQUE") != "OPAQUE",
            bool(described.get("doubleSided")),
        )

    def _texture(self, use: dict[str, Any] | None) -> Texture | None:
        if use is None:
            return None
        if use["index"] not in self._textures:
            texture = self._file["textures"][use["index"]]
            source = texture.get("extensions", {}).get("EXT_texture_webp", texture)["source"]
            sampler = self._file["samplers"][texture["sampler"]] if "sampler" in texture else {}
            self._textures[use["index"]] = Texture(
                self._image(self._file["images"][source]),
                is_sharp=sampler.get("magFilter") == NEAREST,
                repeats=sampler.get("wrapS") != CLAMP,
            )
        return self._textures[use["index"]]

    def _image(self, described: dict[str, Any]) -> NDArray[np.uint8]:
        if "bufferView" not in described:
            raise MeshError(f"a texture is in another file. {AGAIN}")
        room = MOST_TEXTURE_PIXELS - self._pixels
        pixels, count = read_image(bytes(self._view(described["bufferView"])), room)
        self._pixels += count
        return pixels


def _placing(node: dict[str, Any]) -> Floats:
    if "matrix" in node:
        return np.array(node["matrix"], float).reshape(4, 4).T
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]], float)
    placing = np.eye(4)
    placing[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", 1)
    placing[:3, 3] = node.get("translation", 0)
    return placing


def _triangles(order: NDArray[np.uint32], mode: int) -> NDArray[np.uint32]:
    if mode == TRIANGLES:
        return order.reshape(-1, 3)
    triangles = np.column_stack([order[:-2], order[1:-1], order[2:]])
    if mode == FAN:
        triangles[:, 0] = order[:1]
    else:
        triangles[1::2] = triangles[1::2, ::-1].copy()
    return triangles
