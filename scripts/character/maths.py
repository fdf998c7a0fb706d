"""Vectors, curves, colours and noise."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import ndimage
from scipy.interpolate import CubicSpline
from scipy.spatial.transform import Rotation

Array = NDArray[Any]
TAU = 2 * np.pi
X, Y, Z = np.eye(3)


def vectors(*components: ArrayLike) -> Array:
    """Broadcasts the components and stacks them along a new last axis."""
    return np.stack(np.broadcast_arrays(*components), axis=-1).astype(float)


def length(v: ArrayLike) -> Array:
    return np.sqrt(np.einsum("...i,...i", np.asarray(v), np.asarray(v)))


def unit(v: ArrayLike) -> Array:
    return np.asarray(v) / np.maximum(length(v), 1e-20)[..., None]


def smoothstep(start: ArrayLike, end: ArrayLike, x: ArrayLike) -> Array:
    """0 at `start`, 1 at `end`, which may be the smaller of the two."""
    t = np.clip(np.subtract(x, start) / np.subtract(end, start), 0, 1)
    return t * t * (3 - 2 * t)


def bell(x: ArrayLike, width: ArrayLike) -> Array:
    return np.exp(-np.square(np.divide(x, width)))


def mix(a: ArrayLike, b: ArrayLike, t: ArrayLike) -> Array:
    """Blends vectors or colours; `t` has one value for each of them."""
    return np.asarray(a) + np.subtract(b, a) * np.asarray(t)[..., None]


def spline(knots: ArrayLike, t: ArrayLike, axis: int = 0) -> Array:
    """The smooth curve through `knots`, which are spread evenly over t = 0 to 1."""
    values = np.asarray(knots, float)
    spacing = np.linspace(0, 1, values.shape[axis])
    return CubicSpline(spacing, values, axis=axis, bc_type="natural")(t)


def steps(count: int) -> Array:
    """The ends of `count` equal steps from 0 to 1."""
    return np.linspace(0, 1, count + 1)


def arc_length(path: Array) -> Array:
    """Distance travelled along the first axis."""
    travelled = np.cumsum(length(np.diff(path, axis=0)), axis=0)
    return np.concatenate([np.zeros_like(travelled[:1]), travelled])


def walk(path: Array, distances: Array) -> Array:
    """The points at the given distances along a polyline."""
    travelled = arc_length(path)
    return vectors(*(np.interp(distances, travelled, axis) for axis in path.T))


def around_y(angle: ArrayLike, radius: ArrayLike, height: ArrayLike) -> Array:
    """Cylindrical coordinates: angle 0 is +Z and a quarter turn is +X."""
    return vectors(np.sin(angle) * radius, height, np.cos(angle) * radius)


def rotation(yaw: float = 0, pitch: float = 0, roll: float = 0) -> Array:
    """A matrix from degrees about Y, X and Z."""
    return Rotation.from_euler("YXZ", [yaw, pitch, roll], degrees=True).as_matrix()


def frame_along(z: ArrayLike, up: ArrayLike = Y) -> Array:
    """The rotation that takes +Z to `z`, and +Y as near to `up` as it can."""
    x = unit(np.cross(np.asarray(up), np.asarray(z)))
    return np.column_stack([x, np.cross(unit(z), x), unit(z)])


def from_srgb(code: str) -> Array:
    """The linear colour of six hexadecimal digits."""
    c = np.array(list(bytes.fromhex(code))) / 255
    return np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)


def to_srgb(linear: Array) -> Array:
    c = np.clip(linear, 0, 1)
    return np.where(c <= 0.0031308, c * 12.92, 1.055 * c ** (1 / 2.4) - 0.055)


def noise(points: Array, seed: int, octaves: int = 1) -> Array:
    """Smooth noise in about -1 to 1, with features about one unit across."""
    lattice = np.random.default_rng(seed).uniform(-2.2, 2.2, (16, 16, 16))
    coordinates = points.reshape(-1, 3).T
    total = np.zeros(coordinates.shape[1])
    for octave in range(octaves):
        at = coordinates * 2.03**octave + 5.3 * octave
        layer = ndimage.map_coordinates(lattice, at, mode="grid-wrap", prefilter=False)
        total += layer * 0.5**octave
    return total.reshape(points.shape[:-1])
