"""Signed-distance sculpting: shapes, smooth blends and meshing. Distances are negative inside."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import fast_simplification
import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from skimage.measure import marching_cubes

from .maths import Array, length, spline, steps, unit
from .mesh import Mesh, smooth_mesh

Field = Callable[[Array], Array]


def sphere(p: Array, centre: ArrayLike, radius: float) -> Array:
    return length(p - np.asarray(centre)) - radius


def ellipsoid(p: Array, centre: ArrayLike, radii: ArrayLike) -> Array:
    scaled = (p - np.asarray(centre)) / np.asarray(radii) + 1e-9
    return length(scaled) * (length(scaled) - 1) / length(scaled / np.asarray(radii))


def box(p: Array, half_size: ArrayLike, rounding: float) -> Array:
    q = np.abs(p) - np.asarray(half_size) + rounding
    return length(np.maximum(q, 0)) + np.minimum(q.max(axis=-1), 0) - rounding


def limb(p: Array, knots: ArrayLike) -> Array:
    """Tapered capsules through (x, y, z, radius) knots."""
    distance = np.full(p.shape[:-1], np.inf)
    for a, b in pairwise(np.asarray(knots)):
        offset, axis = p - a[:3], (b - a)[:3]
        t = np.clip(offset @ axis / (axis @ axis), 0, 1)
        radius = a[3] + t * (b[3] - a[3])
        distance = np.minimum(distance, length(offset - t[..., None] * axis) - radius)
    return distance


def stroke(p: Array, knots: ArrayLike) -> Array:
    """A limb that curves smoothly through its knots."""
    return limb(p, spline(knots, steps(7)))


def blend(a: Array, b: Array, radius: float) -> Array:
    """The union, with a fillet."""
    overlap = np.maximum(radius - np.abs(a - b), 0) / radius
    return np.minimum(a, b) - overlap * overlap * radius / 4


def carve(a: Array, b: Array, radius: float) -> Array:
    """`a` without `b`, with a rounded edge."""
    return -blend(-a, b, radius)


def gradient(field: Field, p: Array, step: float) -> Array:
    return unit(np.stack([field(p + d) - field(p - d) for d in np.eye(3) * step], axis=-1))


def to_mesh(field: Field, low: ArrayLike, high: ArrayLike, voxel: float, triangles: int) -> Mesh:
    """Meshes the surface between two corners, with the field's own normals."""
    origin, stride = np.asarray(low), 4
    cells = np.ceil(np.subtract(high, low) / (voxel * stride)).astype(int)
    centres = (np.moveaxis(np.indices(cells.tolist()), 0, -1) + 0.5) * stride - 0.5
    coarse = field(origin + centres * voxel).astype(np.float32)
    # Only cells near the surface are worth sampling finely.
    crossed = ndimage.binary_dilation(coarse < 0) & ndimage.binary_dilation(coarse >= 0)
    block = np.ones((stride,) * 3, bool)
    near = np.kron(crossed | (np.abs(coarse) < voxel * stride), block)
    volume = np.kron(coarse, block)
    batches = np.array_split(np.argwhere(near), near.sum() // 20_000 + 1)
    volume[near] = np.concatenate([field(origin + batch * voxel) for batch in batches])

    points, faces, _, _ = marching_cubes(volume, 0, allow_degenerate=False)
    points, faces = fast_simplification.simplify(points, faces, target_count=triangles, agg=7)
    mesh = smooth_mesh(origin + points * voxel, faces)
    return replace(mesh, normals=gradient(field, mesh.positions, voxel))
