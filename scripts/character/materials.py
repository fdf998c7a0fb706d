"""The scene's materials. Vertex colours multiply every base colour."""

import numpy as np
from numpy.typing import ArrayLike

from . import textures
from .glb import Document, Json
from .maths import from_srgb, mix, smoothstep, steps, to_srgb


def _textured(document: Document, name: str, maps: textures.Maps) -> Json:
    orm = document.texture(f"{name}_orm", maps.orm[::2, ::2])
    return {
        "pbrMetallicRoughness": {
            "baseColorTexture": document.texture(f"{name}_color", to_srgb(maps.color), quality=78),
            "metallicRoughnessTexture": orm,
        },
        "normalTexture": document.texture(f"{name}_normal", maps.normal * 0.5 + 0.5),
        "occlusionTexture": orm,
    }


def _plain(roughness: float, metallic: float = 0) -> Json:
    return {"pbrMetallicRoughness": {"roughnessFactor": roughness, "metallicFactor": metallic}}


def _dyed(material: Json, color: ArrayLike) -> Json:
    factor = {"baseColorFactor": np.append(color, 1)}
    return material | {"pbrMetallicRoughness": material["pbrMetallicRoughness"] | factor}


def _specular(factor: float) -> Json:
    return {"extensions": {"KHR_materials_specular": {"specularFactor": factor}}}


def _glowing(texture: Json, color: ArrayLike, strength: float = 1) -> Json:
    """Gives off light and reflects none."""
    material = _dyed(_plain(1), (0, 0, 0)) | _specular(0)
    material["extensions"]["KHR_materials_emissive_strength"] = {"emissiveStrength": strength}
    return material | {"emissiveTexture": texture, "emissiveFactor": color}


def add_materials(document: Document) -> None:
    two_sided = {"doubleSided": True}
    wool = _textured(document, "wool", textures.wool()) | two_sided | _specular(0.5)
    pane = document.texture("lantern_pane", to_srgb(textures.lantern_pane()), quality=92)
    valley = smoothstep(0, 0.7, np.tile(steps(63)[:, None], 8))
    haze = document.texture("haze", to_srgb(mix((0.7, 0.7, 0.8), (1, 1, 1), valley)), quality=98)
    materials = {
        "skin": _plain(0.52) | _specular(0.7),
        "eyes": _plain(0.16),
        "hair": _textured(document, "hair", textures.strands()),
        "robe": _dyed(wool, from_srgb("5f93a0")),
        "cloak": _dyed(wool, from_srgb("b03030")),
        "lining": _dyed(_plain(0.9), from_srgb("5a1c20")) | two_sided | _specular(0.2),
        "trim": _textured(document, "trim", textures.embroidery()) | two_sided,
        "leather": _plain(0.55),
        "brass": _dyed(_plain(0.38, metallic=0.85), from_srgb("d9a552")),
        "lantern_glass": _glowing(pane, (1, 1, 1), strength=4),
        "stone": _textured(document, "stone", textures.stone()),
        "frieze": _textured(document, "frieze", textures.frieze()),
        "paving": _textured(document, "paving", textures.flagstones()),
        "foliage": _plain(0.7) | two_sided | _specular(0.3),
        "near_ridge": _glowing(haze, (0.035, 0.035, 0.065)),
        "middle_ridge": _glowing(haze, (0.075, 0.062, 0.11)),
        "far_ridge": _glowing(haze, (0.16, 0.11, 0.16)),
    }
    for name, material in materials.items():
        document.add("materials", {"name": name, **material})
