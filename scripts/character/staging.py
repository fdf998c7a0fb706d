"""Lights and cameras, in world space. Intensities suit an exposure of 1."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from .glb import Document, Json
from .maths import frame_along


def _aimed(position: ArrayLike, target: ArrayLike) -> Json:
    turn = Rotation.from_matrix(frame_along(np.subtract(position, target)))
    return {"translation": position, "rotation": turn.as_quat()}


def add_lights(document: Document, lantern_joint: int, flame: Json) -> None:
    """`flame` places the lantern's light relative to its joint."""
    cone = {"innerConeAngle": 0.13, "outerConeAngle": 0.36}
    lights: list[tuple[Json, int | None, Json]] = [
        (
            {"name": "sun", "type": "directional", "color": (1, 0.48, 0.26), "intensity": 1.3},
            None,
            _aimed((-8, 2.2, -6), (0, 0, 0)),
        ),
        (
            {
                "name": "key",
                "type": "spot",
                "color": (1, 0.8, 0.6),
                "intensity": 40,
                "range": 9,
                "spot": cone,
            },
            None,
            _aimed((-1.3, 3.0, 3.0), (0, 1.65, 0)),
        ),
        (
            {"name": "fill", "type": "point", "color": (0.36, 0.56, 1), "intensity": 9, "range": 7},
            None,
            {"translation": (1.7, 2.3, 0.1)},
        ),
        (
            {
                "name": "lantern",
                "type": "point",
                "color": (1, 0.64, 0.3),
                "intensity": 10,
                "range": 7,
            },
            lantern_joint,
            flame,
        ),
    ]
    document.json["extensions"] = {
        "KHR_lights_punctual": {"lights": [light for light, _, _ in lights]}
    }
    for index, (light, parent, place) in enumerate(lights):
        document.node(
            light["name"], parent, extensions={"KHR_lights_punctual": {"light": index}}, **place
        )


def add_cameras(document: Document) -> None:
    cameras = [
        ("camera", 16 / 9, 31, _aimed((0.45, 1.55, 4.9), (-0.42, 1.13, 0))),
        ("portrait", 3 / 4, 24, _aimed((-0.1, 1.98, 1.9), (-0.02, 1.85, 0.05))),
    ]
    for name, aspect, degrees, place in cameras:
        lens = {"aspectRatio": aspect, "yfov": np.radians(degrees), "znear": 0.1, "zfar": 80}
        camera = document.add("cameras", {"name": name, "type": "perspective", "perspective": lens})
        document.node(name, None, camera=camera, **place)
