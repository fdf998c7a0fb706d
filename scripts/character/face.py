"""The head and eyes, in head space: life size, with the origin at eye level inside the skull."""

from dataclasses import replace

import numpy as np

from .maths import (
    Array,
    bell,
    from_srgb,
    length,
    mix,
    noise,
    rotation,
    smoothstep,
    steps,
    vectors,
)
from .mesh import Mesh, grid, merge, revolve, tube
from .sculpt import blend, carve, ellipsoid, limb, sphere, stroke, to_mesh

EYE_CENTRE = np.array([0.0315, 0, 0.0635])
EYE_RADIUS = 0.0168
EYE_HALF_WIDTH = 0.0148
LID_THICKNESS = 0.0022
SKIN = from_srgb("d2a488")
FLUSH = from_srgb("c47c6a")


def _lid_heights(across: Array) -> tuple[Array, Array]:
    """The edges of the lower and upper lid, from the inner corner (-1) to the outer (1)."""
    arch = 1 - across**2
    corners = -0.0016 - 0.0002 * across
    return corners - 0.0029 * arch, corners + 0.0074 * arch * (1 - 0.15 * across)


def _skull(p: Array) -> Array:
    d = ellipsoid(p, (0, 0.025, -0.004), (0.074, 0.085, 0.094))
    d = blend(d, ellipsoid(p, (0, -0.052, 0.02), (0.061, 0.068, 0.066)), 0.02)
    d = blend(d, limb(p, [(0, -0.06, -0.015, 0.046), (0, -0.16, -0.025, 0.05)]), 0.02)
    d = blend(d, ellipsoid(p, (0.046, -0.004, 0.04), (0.02, 0.028, 0.028)), 0.01)
    d = carve(d, ellipsoid(p, (0.033, 0.002, 0.089), (0.023, 0.015, 0.02)), 0.012)
    brow = [
        (0.012, 0.019, 0.080, 0.008),
        (0.034, 0.024, 0.075, 0.008),
        (0.056, 0.015, 0.054, 0.006),
    ]
    d = blend(d, stroke(p, brow), 0.01)
    d = blend(d, ellipsoid(p, (0.03, -0.046, 0.052), (0.025, 0.028, 0.026)), 0.012)
    d = blend(d, ellipsoid(p, (0.036, -0.028, 0.064), (0.021, 0.016, 0.019)), 0.014)
    return blend(d, limb(p, [(0.044, -0.016, 0.052, 0.011), (0.061, -0.008, 0.02, 0.009)]), 0.014)


def _with_eyelids(d: Array, p: Array) -> Array:
    d = blend(d, sphere(p, EYE_CENTRE, EYE_RADIUS + LID_THICKNESS), 0.004)
    bag = [
        (0.021, -0.009, 0.074, 0.002),
        (0.034, -0.012, 0.0745, 0.004),
        (0.048, -0.007, 0.066, 0.002),
    ]
    d = blend(d, stroke(p, bag), 0.002)
    fold = [
        (0.018, 0.006, 0.076, 0.002),
        (0.033, 0.0125, 0.077, 0.0032),
        (0.051, 0.002, 0.066, 0.003),
    ]
    d = blend(d, stroke(p, fold), 0.002)
    x, y, z = np.moveaxis(p - EYE_CENTRE, -1, 0)
    lower, upper = _lid_heights(x / EYE_HALF_WIDTH)
    opening = np.maximum(np.maximum(lower - y, y - upper) * 0.8, 0.002 - z)
    return carve(d, opening, 0.0014)


def _with_nose_and_mouth(d: Array, p: Array) -> Array:
    bridge = [(0, 0.006, 0.081, 0.007), (0, -0.013, 0.096, 0.0078), (0, -0.031, 0.106, 0.009)]
    nose = blend(limb(p, bridge), sphere(p, (0, -0.035, 0.1055), 0.0122), 0.005)
    nose = blend(nose, ellipsoid(p, (0, -0.028, 0.087), (0.014, 0.02, 0.014)), 0.006)
    d = blend(d, nose, 0.007)
    d = blend(d, ellipsoid(p, (0.0135, -0.039, 0.094), (0.0088, 0.0078, 0.0105)), 0.003)
    d = carve(d, ellipsoid(p, (0.0105, -0.0465, 0.099), (0.004, 0.004, 0.0055)), 0.003)
    d = blend(d, ellipsoid(p, (0, -0.064, 0.072), (0.03, 0.024, 0.021)), 0.008)
    smile = p - vectors(0, 20 * p[..., 0] ** 2, -16 * p[..., 0] ** 2)
    d = blend(d, ellipsoid(smile, (0, -0.0735, 0.091), (0.02, 0.0046, 0.007)), 0.003)
    d = blend(d, ellipsoid(smile, (0, -0.0645, 0.093), (0.021, 0.0045, 0.0075)), 0.002)
    return carve(d, ellipsoid(smile, (0, -0.069, 0.099), (0.023, 0.0009, 0.01)), 0.0015)


def _wrinkles(p: Array) -> Array:
    """0 on smooth skin, 1 at the bottom of a furrow."""
    x, y, z = np.moveaxis(p, -1, 0)
    level = y - 0.003 * np.cos((x - 0.026) * 75)
    furrows = sum(bell(level - height, 0.0019) for height in (0.044, 0.055, 0.066))
    forehead = furrows * smoothstep(0.058, 0.03, x) * 0.8
    rays = sum(bell(y + 0.003 - slope * (x - 0.044), 0.0012) for slope in (-0.7, -0.15, 0.4))
    crows_feet = rays * smoothstep(0.05, 0.055, x) * smoothstep(0.07, 0.06, x)
    return (forehead + crows_feet) * smoothstep(0.02, 0.04, z)


def head_field(points: Array) -> Array:
    p = vectors(np.hypot(points[..., 0], 0.001), points[..., 1], points[..., 2])
    return _with_nose_and_mouth(_with_eyelids(_skull(p), p), p) + 0.0009 * _wrinkles(p)


def _complexion(points: Array) -> Array:
    p = vectors(np.abs(points[:, 0]), points[:, 1], points[:, 2])
    color = mix(SKIN, FLUSH, 0.12 + 0.1 * noise(points * 90, seed=3))
    color = mix(color, FLUSH, 0.5 * bell(length(p - (0.042, -0.03, 0.082)), 0.02))
    color = mix(color, FLUSH, 0.7 * bell(length(p - (0, -0.036, 0.115)), 0.019))
    color = mix(color, from_srgb("a8705f"), 0.55 * bell(length(p - EYE_CENTRE), 0.021))
    lips = ellipsoid(p, (0, -0.071, 0.095), (0.021, 0.009, 0.012))
    color = mix(color, from_srgb("bd7468"), smoothstep(0.002, -0.002, lips))
    color = mix(color, FLUSH * 0.7, 0.35 * _wrinkles(p))
    scalp = np.maximum(smoothstep(0.02, 0, p[:, 2]), smoothstep(0.078, 0.086, p[:, 1]))
    return mix(color, from_srgb("b0aca8"), scalp)


def head() -> Mesh:
    mesh = to_mesh(head_field, (-0.085, -0.13, -0.03), (0.085, 0.12, 0.126), 0.0008, 10000)
    return merge(
        [replace(mesh, colors=_complexion(mesh.positions)), _lashes(), _lashes().mirrored()]
    )


def _lashes() -> Mesh:
    across = np.linspace(-0.97, 1, 15)
    x, y = across * EYE_HALF_WIDTH, _lid_heights(across)[1] - 0.0002
    z = np.sqrt((EYE_RADIUS + LID_THICKNESS * 0.55) ** 2 - x**2 - y**2)
    radii = 0.0003 + 0.0007 * np.sin(steps(14) * np.pi)
    return tube(EYE_CENTRE + vectors(x, y, z), radii, 4).tinted(from_srgb("382620"))


def eyes() -> Mesh:
    """Eyeballs with pupil, iris and limbus in their vertex colours."""
    rings = {
        0: "050404",
        11.5: "050404",
        13: "5d6448",
        17: "557f8a",
        22: "3a5d70",
        25: "14242e",
        27.5: "dcd6cc",
        42: "e6ded4",
        60: "d9b4a8",
        85: "b07068",
    }
    angles = np.radians(list(rings))
    ball = grid(revolve(vectors(np.sin(angles), np.cos(angles)) * EYE_RADIUS, 24))
    polar = np.arccos(np.clip(ball.positions[:, 1] / EYE_RADIUS, -1, 1))
    palette = np.array([from_srgb(code) for code in rings.values()])
    ball = ball.tinted(vectors(*(np.interp(polar, angles, channel) for channel in palette.T)))
    return merge(
        [
            ball.moved(EYE_CENTRE * (side, 1, 1), rotation(yaw=5 + 2 * side, pitch=88))
            for side in (-1, 1)
        ]
    )
