"""Beard, moustache, eyebrows and hair, laid lock by lock in head space."""

import numpy as np
from numpy.typing import ArrayLike

from .maths import TAU, Array, Z, from_srgb, mix, smoothstep, spline, steps, unit, vectors
from .mesh import Mesh, grid, merge, sweep

SILVER = from_srgb("e6e3de")
PEWTER = from_srgb("94939a")

# The left half of the beard's bulk, in millimetres: from root to tip, from the middle to the ear.
BEARD = [
    [(0, -79, 88), (25, -68, 80), (47, -50, 62), (63, -28, 34), (69, -5, 8)],
    [(0, -112, 106), (31, -106, 98), (57, -92, 74), (71, -74, 42), (70, -62, 8)],
    [(0, -168, 130), (29, -165, 124), (53, -154, 106), (64, -140, 80), (54, -130, 45)],
    [(3, -232, 150), (22, -230, 147), (37, -224, 138), (43, -215, 123), (30, -208, 105)],
    [(8, -305, 152), (11, -303, 151), (14, -298, 149), (15, -292, 146), (11, -290, 143)],
]


def _lock(path: Array, width: float, shade: float, facing: ArrayLike = Z) -> Mesh:
    """A flattened tress that swells from its root and ends in a point."""
    t = steps(len(path) - 1)
    radii = width * np.sin(np.pi * (0.04 + 0.96 * t) ** 0.7).clip(0) ** 0.8
    points = sweep(path, radii, 6, facing, flat=0.6)
    mesh = grid(points, vectors(steps(6) * width * 60 + shade * 7, t[:, None]))
    return mesh.tinted(mix(SILVER, PEWTER, shade))


def _beard_at(across: ArrayLike, down: Array) -> Array:
    """Points of the bulk by row and column; `across` runs from -1 to 1."""
    left = np.array(BEARD) / 1000
    right = left[:, :0:-1] * (-1, 1, 1) + left[:, :1] * (2, 0, 0)
    rows = spline(np.concatenate([right, left], axis=1), down)
    return spline(rows, (np.asarray(across) + 1) / 2, axis=1)


def _beard(rng: np.random.Generator) -> list[Mesh]:
    bulk = _beard_at(np.linspace(-1, 1, 17), steps(10) * 0.93)
    meshes = [grid(bulk, tile=0.03).tinted(PEWTER)]
    t = steps(14)
    # Count, start and end along the beard, and width: short locks lie over long ones.
    layers = [(7, 0.42, 1.02, 0.013), (12, 0.12, 0.78, 0.014), (17, 0, 0.47, 0.0115)]
    for count, start, end, width in layers:
        for root in np.linspace(-0.92, 0.92, count):
            down = start + t * (end - start + rng.uniform(-0.09, 0.07))
            across = root + 0.1 * t * np.sin(TAU * (down * 1.7 + root * 0.5 + rng.uniform(0, 0.3)))
            path = _beard_at(across, down).diagonal().T
            outward = unit(vectors(np.sin(across * 1.4), 0.1, np.cos(across * 1.4)))
            lift = -0.002 + 0.009 * smoothstep(0, 0.7, t) + 0.004 * t**4 * rng.uniform(-1, 1)
            shade = rng.uniform(0, 0.65) + 0.3 * abs(root)
            meshes.append(_lock(path + outward * lift[:, None], width, shade, outward))
    return meshes


def _left_side(rng: np.random.Generator) -> list[Mesh]:
    """Moustache, eyebrow and the hair at the temple."""

    def lock(millimetres: ArrayLike, width: float, segments: int, facing: ArrayLike = Z) -> Mesh:
        path = spline(millimetres, steps(segments)) / 1000
        return _lock(path, width, rng.uniform(0, 0.35), facing)

    moustache = [
        lock(
            [(1, -49, 97), (19, -54, 100), (38, -68, 93), (56, -73, 84), (69, -64, 77)], 0.0105, 12
        ),
        lock(
            [(0, -52, 99), (15, -59, 103), (31, -74, 99), (42, -93, 98), (53, -104, 96)], 0.0098, 12
        ),
        lock(
            [(0, -55, 99), (10, -61, 104), (23, -71, 102), (30, -90, 103), (32, -112, 109)],
            0.0055,
            10,
        ),
    ]
    eyebrow = [
        lock([(9, 17, 87), (18, 24, 90), (31, 30, 87), (42, 34, 81)], 0.0042, 7),
        lock([(13, 17, 88), (27, 23, 89), (42, 26, 82), (56, 27, 73)], 0.0052, 7),
        lock([(25, 20, 86), (40, 23, 84), (54, 19, 74), (66, 14, 65)], 0.005, 7),
        lock([(36, 21, 81), (48, 19, 77), (58, 12, 68), (63, 4, 60)], 0.0036, 7),
    ]
    parting = np.array([(-3, 90, 58), (36, 76, 64), (64, 38, 48), (76, -15, 32), (86, -85, 42)])
    hair = [
        lock(
            parting + np.array([3, 1, -13]) * i - (0, 14, 0) * steps(4)[:, None] * i,
            0.015,
            14,
            (1, 0.6, 0.8),
        )
        for i in range(3)
    ]
    crown = [
        lock(
            [
                (-2, 98 + 6 * i, 50 - 17 * i),
                (28, 95 + 5 * i, 46 - 17 * i),
                (56, 70 + 4 * i, 36 - 17 * i),
                (72, 25, 22 - 14 * i),
            ],
            0.012,
            7,
            (0.5, 1, 0.6),
        )
        for i in range(2)
    ]
    return moustache + eyebrow + hair + crown


def hair() -> Mesh:
    rng = np.random.default_rng(11)
    return merge([*_beard(rng), *_left_side(rng), merge(_left_side(rng)).mirrored()])
