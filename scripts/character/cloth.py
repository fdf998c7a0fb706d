"""What all garments share: draping, folds and embroidered hems."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from .maths import TAU, Array, arc_length, around_y, noise, unit, vectors, walk
from .mesh import Part, grid, grid_normals
from .sculpt import Field

WEAVE_TILE = 0.22
TRIM_ASPECT = 4
THICKNESS = 0.007


def drape(body: Field, angles: Array, top: float, distances: Array, flare: float) -> Array:
    """Lays cloth on a body from the height `top`, and lets it hang where the body falls away.

    Each column runs down at one of the `angles`, with points at its `distances` along the cloth.
    """
    heights = np.arange(top, -0.1, -0.006)
    around = np.linspace(0, TAU, 72, endpoint=False)
    radii = np.arange(0.02, 0.55, 0.005)
    inside = body(around_y(around[:, None], radii, heights[:, None, None])) < 0
    reach = (inside * radii).max(axis=-1)
    # Cloth bridges hollows: a point is no nearer to the axis than its neighbours' chord.
    for _ in range(60):
        chord = (np.roll(reach, 1, 1) + np.roll(reach, -1, 1)) / 2 * np.cos(around[1])
        reach = np.maximum(reach, chord)
    slope = flare * (top - heights)[:, None]
    reach = np.maximum.accumulate(reach - slope) + slope
    reach = ndimage.gaussian_filter(reach, (2, 1.2), mode=("nearest", "wrap"))
    reach = np.array([np.interp(angles, around, row, period=TAU) for row in reach])
    columns = around_y(angles, reach, heights[:, None]).swapaxes(0, 1)
    return np.stack([walk(*pair) for pair in zip(columns, distances.T, strict=True)], axis=1)


def folds(angle: Array, down: Array, count: int, seed: int) -> Array:
    """Uneven hanging folds, `count` to a turn, as (outward, sideways) offsets for unit depth.

    The sideways part widens each crest and pinches each valley, as heavy cloth does.
    """
    at = around_y(angle, count / 9, down)
    phase = count * angle + 3.4 * noise(at, seed)
    depth = 0.8 + 0.4 * noise(at * (1.4, 1.2, 1.4), seed + 1)
    crest = np.sqrt(np.sin(phase / 2) ** 2 + 0.03) - 0.17
    return vectors(crest, -0.22 * np.sin(phase) * (0.5 - crest)) * depth[..., None]


def folded(points: Array, offsets: Array, depth: ArrayLike) -> Array:
    outward = grid_normals(points)
    sideways = unit(np.cross(outward, np.gradient(points, axis=0)))
    moved = outward * offsets[..., :1] + sideways * offsets[..., 1:]
    result = points + moved * np.asarray(depth)[..., None]
    if np.allclose(points[:, 0], points[:, -1]):
        result[:, -1] = result[:, 0]
    return result


def embroidered(points: Array) -> Part:
    """A band of trim, with a whole number of its pattern along it."""
    along = arc_length(points.swapaxes(0, 1)).mean(axis=1)
    across = arc_length(points)
    repeats = max(1, round(along[-1] / (across[-1].mean() * TRIM_ASPECT)))
    return Part("trim", grid(points, vectors(along / along[-1] * repeats, across / across[-1])))


def hemmed(material: str, points: Array, trim_rows: int) -> list[Part]:
    """A garment whose last rows are embroidered, and whose edge is turned under."""
    onward = unit(points[-1] - points[-2])
    under = points[-1] + (0.3 * onward - grid_normals(points)[-1]) * THICKNESS
    return [
        Part(material, grid(points[:-trim_rows], tile=WEAVE_TILE)),
        embroidered(np.concatenate([points[-trim_rows - 1 :], under[None]])),
    ]
