"""A small writer of binary glTF."""

import io
import json
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image

from .maths import Array
from .mesh import Part, merge

Json = dict[str, Any]
COMPONENT_TYPES = {"int8": 5120, "uint8": 5121, "uint16": 5123, "float32": 5126}
ACCESSOR_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTICES, INDICES = 34962, 34963


class Document:
    def __init__(self) -> None:
        self.json: Json = {"asset": {"version": "2.0", "generator": "ashlight scripts/character"}}
        self._binary = bytearray()

    def add(self, collection: str, item: Json) -> int:
        """Appends to a top-level array, and returns the item's index."""
        items = self.json.setdefault(collection, [])
        items.append(item)
        return len(items) - 1

    def node(self, name: str, parent: int | None, **fields: object) -> int:
        index = self.add("nodes", {"name": name, **fields})
        if parent is None:
            self.json.setdefault("scenes", [{"nodes": []}])[0]["nodes"].append(index)
            self.json["scene"] = 0
        else:
            self.json["nodes"][parent].setdefault("children", []).append(index)
        return index

    def accessor(
        self,
        values: Array,
        bounds: bool = False,
        normalized: bool = False,
        target: int | None = None,
    ) -> int:
        rows = values.reshape(len(values), -1)
        accessor: Json = {
            "componentType": COMPONENT_TYPES[rows.dtype.name],
            "count": len(rows),
            "type": ACCESSOR_TYPES[rows.shape[1]],
        }
        if bounds:
            accessor |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        if normalized:
            accessor["normalized"] = True
        view: Json = {} if target is None else {"target": target}
        if target == VERTICES:
            rows = np.pad(rows, ((0, 0), (0, -rows[0].nbytes % 4 // rows.itemsize)))
            view["byteStride"] = rows[0].nbytes
        return self.add("accessors", {"bufferView": self._view(rows.tobytes(), view), **accessor})

    def texture(self, name: str, pixels: Array, quality: int = 85) -> Json:
        """Stores values from 0 to 1, as JPEG or with alpha as PNG, for a material to refer to."""
        encoded = io.BytesIO()
        image = Image.fromarray(np.round(pixels.clip(0, 1) * 255).astype(np.uint8))
        codec = "png" if image.has_transparency_data else "jpeg"
        image.save(encoded, codec, quality=quality, subsampling=0, optimize=True)
        view = self._view(encoded.getvalue(), {})
        source = self.add(
            "images", {"name": name, "mimeType": f"image/{codec}", "bufferView": view}
        )
        self.json["samplers"] = [{"magFilter": 9729, "minFilter": 9987}]  # trilinear, repeating
        return {"index": self.add("textures", {"source": source, "sampler": 0})}

    def mesh(self, name: str, parts: Sequence[Part]) -> int:
        """One primitive for each material, which must be in the document already."""
        primitives = [
            self._primitive(index, chosen)
            for index, material in enumerate(self.json["materials"])
            if (chosen := [part for part in parts if part.material == material["name"]])
        ]
        if len(primitives) != len(names := {part.material for part in parts}):
            raise ValueError(f"{name} uses a material that is not defined, among {sorted(names)}")
        return self.add("meshes", {"name": name, "primitives": primitives})

    def to_bytes(self) -> bytes:
        document = self.json | {"buffers": [{"byteLength": len(self._binary)}]}
        text = json.dumps(document, separators=(",", ":"), default=np.ndarray.tolist).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self._binary), b"BIN") + self._binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body

    def _view(self, data: bytes, fields: Json) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(data), **fields}
        self._binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", view)

    def _primitive(self, material: int, parts: Sequence[Part]) -> Json:
        mesh = merge([part.mesh for part in parts])
        if len(mesh.positions) >= 0xFFFF:
            raise ValueError(f"{parts[0].material} has too many vertices for 16-bit indices")

        def floats(values: Array, bounds: bool = False) -> int:
            return self.accessor(values.astype(np.float32), bounds, target=VERTICES)

        def fractions(values: Array, kind: type[np.integer[Any]]) -> int:
            scaled = np.round(values * np.iinfo(kind).max).astype(kind)
            return self.accessor(scaled, normalized=True, target=VERTICES)

        attributes = {
            "POSITION": floats(mesh.positions, bounds=True),
            "NORMAL": fractions(mesh.normals, np.int8),
            "COLOR_0": fractions(mesh.colors.clip(0, 1), np.uint8),
        }
        if self.json["materials"][material].keys() & {"normalTexture", "emissiveTexture"}:
            attributes["TEXCOORD_0"] = floats(mesh.uvs)
        if skinned := [part.weights for part in parts if part.weights is not None]:
            joints, weights = _strongest_four(np.concatenate(skinned))
            attributes["JOINTS_0"] = self.accessor(joints.astype(np.uint8), target=VERTICES)
            attributes["WEIGHTS_0"] = fractions(weights, np.uint8)
        indices = self.accessor(mesh.faces.astype(np.uint16).ravel(), target=INDICES)
        return {"attributes": attributes, "indices": indices, "material": material}


def _strongest_four(weights: Array) -> tuple[Array, Array]:
    """Joints, and weights in 255ths that add up to exactly 1."""
    joints = np.argsort(-weights, axis=1, kind="stable")[:, :4]
    shares = np.round(np.take_along_axis(weights, joints, axis=1) * 255)
    shares[:, 0] += 255 - shares.sum(axis=1)
    return np.where(shares > 0, joints, 0), shares / 255
