"""Writes a shape as binary glTF: one primitive for each material, with vertex colours."""

import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tools.meshes.shapes import Floats, Part, Shape

COMPONENT_TYPES = {"float32": 5126, "uint16": 5123}
Z_UP_TO_Y_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
DECIMALS = 3  # rounding hides the last bits, which differ between platforms


def _vertices(part: Part) -> Floats:
    srgb = np.array(list(part.finish.colour.to_bytes(3))) / 255
    linear = np.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    colours = np.column_stack([np.tile(linear, (part.alpha.size, 1)), part.alpha.ravel()])
    geometry = np.hstack(
        [xyz.reshape(-1, 3) @ Z_UP_TO_Y_UP for xyz in (part.corners, part.normals)]
    )
    # The nudge keeps round numbers such as 0.0625 off a tie, and adding zero removes -0.
    return np.hstack([(geometry + 1e-7).round(DECIMALS) + 0.0, (colours * 65535).round()])


def encode(shape: Shape) -> bytes:
    binary = bytearray()
    views: list[dict[str, Any]] = []
    accessors: list[dict[str, Any]] = []

    def store(values: NDArray[Any], kind: str, **more: Any) -> int:
        views.append({"buffer": 0, "byteOffset": len(binary), "byteLength": values.nbytes})
        binary.extend(values.tobytes() + bytes(-values.nbytes % 4))
        component = COMPONENT_TYPES[values.dtype.name]
        accessor = {"bufferView": len(accessors), "componentType": component, "type": kind}
        accessors.append(accessor | {"count": len(values)} | more)
        return len(accessors) - 1

    materials = sorted({part.finish.material for part in shape.parts if len(part.corners)})
    primitives = []
    for number, material in enumerate(materials):
        rows = np.vstack([_vertices(it) for it in shape.parts if it.finish.material == material])
        rows, indices = np.unique(rows, axis=0, return_inverse=True)
        points, normals, colours = np.split(rows.astype(np.float32), [3, 6], axis=1)
        extent = {"min": points.min(axis=0).tolist(), "max": points.max(axis=0).tolist()}
        attributes = {
            "POSITION": store(points, "VEC3", **extent),
            "NORMAL": store(normals, "VEC3"),
            "COLOR_0": store(colours.astype(np.uint16), "VEC4", normalized=True),
        }
        order = store(indices.ravel().astype(np.uint16), "SCALAR")
        primitives.append({"attributes": attributes, "indices": order, "material": number})

    matt = {"pbrMetallicRoughness": {"metallicFactor": 0}}
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": primitives}],
        "materials": [{"name": material} | matt for material in materials],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(binary)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(binary), b"BIN") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
