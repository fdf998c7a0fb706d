"""The lantern's cube mask: what its pierced metal lets through, by direction."""

import numpy as np
from PIL import Image
from scipy import ndimage

from .maths import TAU, Array, bell, length, mix, smoothstep, to_srgb, unit, vectors

FACE_SIZE = 256
BLUR_PIXELS = 0.7


def _directions(size: int) -> Array:
    """The faces +X, -X, +Y, -Y, +Z, -Z side by side, as Vulkan orients them."""
    centres = (np.arange(size) + 0.5) / size * 2 - 1
    s, t = np.meshgrid(centres, centres)
    faces = [(1, -t, -s), (-1, -t, s), (s, 1, t), (s, -1, -t), (s, -t, 1), (-s, -t, -1)]
    return unit(np.stack([vectors(*face) for face in faces]))


def _cell(azimuth: Array, polar: Array, ring: float, count: int, shift: float = 0) -> Array:
    """Offsets in degrees from the nearest of `count` points, `ring` degrees off the nadir."""
    sideways = ((azimuth / TAU * count + shift) % 1 - 0.5) * 360 / count
    return vectors(sideways * np.sin(np.radians(polar)), polar - ring)


def _petal(p: Array, half_width: float, half_height: float) -> Array:
    return np.abs(p[..., 0]) - half_width * (1 - (p[..., 1] / half_height) ** 2)


def _star(p: Array, radius: float) -> Array:
    """Eight points, from two squares."""
    x, y = np.abs(p[..., 0]), np.abs(p[..., 1])
    return np.minimum(np.maximum(x, y), (x + y) / np.sqrt(2)) - radius / np.sqrt(2)


def _flower(p: Array, radius: float) -> Array:
    """Six petals round a solid heart."""
    angle = (np.arctan2(p[..., 0], p[..., 1]) + TAU / 12) % (TAU / 6) - TAU / 12
    local = vectors(np.sin(angle) * length(p), np.cos(angle) * length(p) - 0.58 * radius)
    return _petal(local, 0.19 * radius, 0.45 * radius)


def _holes(azimuth: Array, polar: Array) -> Array:
    """Negative inside a hole: rings of petals, stars and beads, from the nadir upwards."""

    def cell(ring: float, count: int, shift: float = 0) -> Array:
        return _cell(azimuth, polar, ring, count, shift)

    holes = [
        polar - 2,
        _petal(cell(9, 12), 1.3, 5.5),
        length(cell(15, 12, 0.5)) - 1.2,
        np.abs(polar - 19) - 0.55,
        _star(cell(25.5, 16), 3.4),
        length(cell(25.5, 16, 0.5)) - 0.8,
        np.abs(polar - 32) - 0.5,
        _petal(cell(38.5, 48), 1.05, 4.2),
        length(cell(44, 48, 0.5)) - 0.85,
        np.abs(polar - 47) - 0.4,
        _star(cell(52.5, 30), 3),
        length(cell(52.5, 30, 0.5)) - 0.8,
        np.abs(polar - 58) - 0.35,
        _flower(cell(64.5, 30), 4.6),
        length(cell(71, 90)) - 0.9,
    ]
    for row, ring in enumerate(range(77, 170, 8)):
        count = 6 * round(5.5 * np.sin(np.radians(ring)) + 0.5)
        holes.append(_star(cell(ring, count, row / 2), 3.3))
        holes.append(length(cell(ring + 1, count, row / 2 + 0.5)) - 1)
    return np.min(holes, axis=0)


def lantern_mask() -> Image.Image:
    x, y, z = np.moveaxis(_directions(FACE_SIZE), -1, 0)
    azimuth, polar = np.arctan2(x, z), np.degrees(np.arccos(-y))
    open_share = smoothstep(0.25, -0.25, _holes(azimuth, polar))
    open_share = ndimage.gaussian_filter(open_share, (0, BLUR_PIXELS, BLUR_PIXELS), mode="nearest")
    # The bowl's holes are bare. Higher ones are glazed, or the bearer, so near, would burn out.
    glazing = np.interp(
        polar, [0, 30, 58, 72, 84, 120, 150, 180], [0.7, 0.85, 1, 0.55, 0.12, 0.13, 0.02, 0.01]
    )
    # The band at the height of the face is frosted, so that its pattern is faint.
    scatter = 0.07 + 0.45 * bell(polar - 128, 22)
    light = (
        mix((1, 0.62, 0.36), (1, 1, 1), open_share)
        * (glazing * (scatter + (1 - scatter) * open_share))[..., None]
    )
    return Image.fromarray(np.round(to_srgb(np.hstack(list(light))) * 255).astype(np.uint8))
