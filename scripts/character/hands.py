"""A right hand closed round a bar that lies along X. Its back is up and its thumb towards +X."""

from dataclasses import replace
from functools import cache

import numpy as np

from .face import FLUSH, SKIN
from .maths import Array, bell, length, mix, smoothstep
from .mesh import Mesh
from .rig import HAND_SCALE, WRIST_IN_HAND, Arm
from .sculpt import blend, ellipsoid, limb, sphere, stroke, to_mesh

THUMB = np.array(
    [
        (0.016, 0.012, -0.074, 0.017),
        (0.041, -0.002, -0.046, 0.0135),
        (0.048, -0.020, -0.018, 0.0112),
        (0.036, -0.029, 0.008, 0.0092),
    ]
)


def _finger(x: float, size: float, setback: float) -> Array:
    """Knuckle, two joints and tip, with their radii."""
    joints = np.array(
        [
            (0, 0.027, -0.006, 0.0112),
            (0, 0.012, 0.028, 0.0104),
            (0, -0.013, 0.023, 0.009),
            (0, -0.022, 0.002, 0.0078),
        ]
    )
    return joints * size + np.outer([1, 1.03, 0.95, 0.86], (x, 0, 0, 0)) - (0, 0, setback, 0)


FINGERS = [
    _finger(0.031, 1, 0.001),
    _finger(0.0098, 1.05, -0.001),
    _finger(-0.0112, 0.99, 0.001),
    _finger(-0.0305, 0.86, 0.005),
]


def _hand_field(p: Array) -> Array:
    oval = p * (0.8, 1, 1)
    d = limb(oval, [(0, 0.012, -0.108, 0.019), (*WRIST_IN_HAND, 0.0195)])
    d = blend(d, ellipsoid(p, (0, 0.02, -0.042), (0.039, 0.016, 0.046)), 0.015)
    d = blend(d, ellipsoid(p, (-0.023, 0.006, -0.048), (0.015, 0.016, 0.032)), 0.01)
    d = blend(d, sphere(p, (-0.02, 0.028, -0.092), 0.007), 0.008)
    digits = np.full_like(d, np.inf)
    for finger in FINGERS:
        tendon = [(finger[0, 0] * 0.35, 0.03, -0.08, 0.004), finger[0] * (1, 1.15, 1, 0.6)]
        d = blend(d, limb(p, tendon), 0.007)
        digit = stroke(p, finger * (1, 1, 1, 0.93))
        for joint in finger[:3]:
            digit = blend(digit, sphere(p, joint[:3], joint[3] * 0.94), 0.002)
        digits = np.minimum(digits, digit)
    return blend(blend(d, limb(p, THUMB[:2]), 0.014), np.minimum(digits, limb(p, THUMB[1:])), 0.005)


@cache
def _right_hand() -> Mesh:
    mesh = to_mesh(_hand_field, (-0.055, -0.048, -0.14), (0.068, 0.052, 0.054), 0.001, 2600)
    joints = np.concatenate([THUMB[2:], *FINGERS])[:, :3]
    nearest_joint = length(mesh.positions[:, None] - joints).min(axis=1)
    color = mix(SKIN, FLUSH, 0.1 + 0.8 * bell(nearest_joint, 0.012))
    nail = smoothstep(0.008, 0.005, length(mesh.positions - (0.043, -0.033, 0.005)))
    return replace(mesh, colors=mix(color, SKIN * 1.15, nail))


def hand(arm: Arm) -> Mesh:
    return _right_hand().moved(arm.grip, arm.hand_axes * HAND_SCALE)
