"""Bakes ambient occlusion into vertex colours, from depth maps taken all round."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .maths import Array, around_y, frame_along, length
from .mesh import Mesh, Part, face_normals, merge

DIRECTIONS = 96


def _scatter(mesh: Mesh, spacing: float) -> Array:
    """Random points on the surface, about `spacing` apart."""
    rng = np.random.default_rng(0)
    areas = length(face_normals(mesh.positions, mesh.faces)) / 2
    chosen = rng.choice(len(areas), int(areas.sum() / spacing**2), p=areas / areas.sum())
    shares = rng.dirichlet(np.ones(3), len(chosen))
    return np.einsum("ij,ijk->ik", shares, mesh.positions[mesh.faces[chosen]])


def _openness(mesh: Mesh, texel: float) -> Array:
    """The cosine-weighted share of directions in which each vertex sees out."""
    probes = mesh.positions + mesh.normals * texel
    points = np.concatenate([probes, _scatter(mesh, texel * 0.6)]).astype(np.float32).T
    seen, total = np.zeros((2, len(probes)))
    index = np.arange(DIRECTIONS)
    heights = 1 - (2 * index + 1) / DIRECTIONS
    for direction in around_y(index * np.pi * (3 - np.sqrt(5)), np.sqrt(1 - heights**2), heights):
        x, y, depth = (frame_along(direction).T / texel).astype(np.float32) @ points
        column, row = (x - x.min()).astype(int), (y - y.min()).astype(int)
        pixel = row * (column.max() + 1) + column
        nearest = np.full(pixel.max() + 1, -np.inf, np.float32)
        np.maximum.at(nearest, pixel[len(probes) :], depth[len(probes) :])
        facing = np.maximum(mesh.normals @ direction, 0)
        seen += facing * (depth[: len(probes)] + 1 > nearest[pixel[: len(probes)]])
        total += facing
    return seen / total


def occluded(parts: Sequence[Part], texel: float, strength: float) -> list[Part]:
    """Darkens the parts where they hide the sky from each other, by up to `strength`."""
    openness = _openness(merge([part.mesh for part in parts]), texel)
    shade = 1 - strength * (1 - np.minimum(openness / 0.7, 1))
    ends = np.cumsum([len(part.mesh.positions) for part in parts])
    return [
        replace(part, mesh=part.mesh.tinted(share[:, None]))
        for part, share in zip(parts, np.split(shade, ends[:-1]), strict=True)
    ]
