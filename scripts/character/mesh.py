"""Triangle meshes, and the parametric surfaces that most of them start as."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .maths import TAU, Array, Z, arc_length, around_y, steps, unit, vectors


@dataclass(frozen=True)
class Mesh:
    positions: Array
    faces: Array
    normals: Array
    uvs: Array
    colors: Array

    def moved(self, offset: ArrayLike = 0, matrix: Array | None = None) -> "Mesh":
        """Applies `matrix`, which may scale or mirror, and then `offset`."""
        matrix = np.eye(3) if matrix is None else matrix
        return replace(
            self,
            positions=self.positions @ matrix.T + np.asarray(offset),
            normals=unit(self.normals @ np.linalg.inv(matrix)),
            faces=self.faces if np.linalg.det(matrix) > 0 else self.faces[:, ::-1],
        )

    def mirrored(self) -> "Mesh":
        return self.moved(matrix=np.diag([-1.0, 1, 1]))

    def tinted(self, color: ArrayLike) -> "Mesh":
        return replace(self, colors=self.colors * np.asarray(color))

    def only(self, kept_faces: Array) -> "Mesh":
        used, faces = np.unique(self.faces[kept_faces], return_inverse=True)
        return Mesh(
            self.positions[used],
            faces.reshape(-1, 3),
            self.normals[used],
            self.uvs[used],
            self.colors[used],
        )


@dataclass(frozen=True)
class Part:
    """A mesh with the name of its material and, if it is skinned, its weights by joint."""

    material: str
    mesh: Mesh
    weights: Array | None = None


def face_normals(positions: Array, faces: Array) -> Array:
    """Each is twice as long as its face's area."""
    a, b, c = positions[faces.T]
    return np.cross(b - a, c - a)


def smooth_mesh(positions: Array, faces: Array, uvs: Array | None = None) -> Mesh:
    """A white mesh without degenerate faces, whose normals are smooth across seams too."""
    _, welded = np.unique(np.round(positions, 6), axis=0, return_inverse=True)
    by_face = face_normals(positions, faces)
    normals = np.zeros_like(positions)
    np.add.at(normals, welded[faces], by_face[:, None])
    uvs = np.zeros((len(positions), 2)) if uvs is None else uvs
    mesh = Mesh(positions, faces, unit(normals[welded]), uvs, np.ones_like(positions))
    return mesh.only(np.abs(by_face).max(axis=1) > 1e-12)


def merge(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(m.positions) for m in meshes[:-1]])
    return Mesh(
        np.concatenate([m.positions for m in meshes]),
        np.concatenate([m.faces + start for m, start in zip(meshes, starts, strict=True)]),
        np.concatenate([m.normals for m in meshes]),
        np.concatenate([m.uvs for m in meshes]),
        np.concatenate([m.colors for m in meshes]),
    )


def grid(points: Array, uvs: Array | None = None, tile: float = 1) -> Mesh:
    """A surface whose rows run down and columns to the right, seen from its front.

    Without `uvs`, a texture repeats every `tile` metres.
    """
    index = np.arange(points[..., 0].size).reshape(points.shape[:2])
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    faces = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    if uvs is None:
        across = arc_length(points.swapaxes(0, 1)).mean(axis=1)
        uvs = vectors(across, arc_length(points)) / tile
    return smooth_mesh(points.reshape(-1, 3), faces, uvs.reshape(-1, 2))


def grid_normals(points: Array) -> Array:
    normals = unit(np.cross(np.gradient(points, axis=0), np.gradient(points, axis=1)))
    if np.allclose(points[:, 0], points[:, -1]):
        normals[:, 0] = normals[:, -1] = unit(normals[:, 0] + normals[:, -1])
    return normals


def sweep(
    path: Array, radii: ArrayLike, sides: int, facing: ArrayLike = Z, flat: float = 1
) -> Array:
    """Rings round a path, squashed by `flat` along `facing`, which must not follow the path.

    `radii` is one number, one for each ring, or one for each point. The seam faces away.
    """
    along = unit(np.gradient(path, axis=0))
    side = unit(np.cross(np.asarray(facing), along))
    front = np.cross(along, side)
    angle = (steps(sides) - 0.5)[:, None] * TAU
    ring = flat * np.cos(angle) * front[:, None] + np.sin(angle) * side[:, None]
    return path[:, None] + ring * np.atleast_2d(np.transpose(radii)).T[..., None]


def tube(path: Array, radii: ArrayLike, sides: int = 6, facing: ArrayLike = Z) -> Mesh:
    return grid(sweep(path, radii, sides, facing))


def revolve(profile: ArrayLike, sides: int) -> Array:
    """Turns (radius, height) pairs, listed from the top down, about Y. The seam is at -Z."""
    radius, height = np.asarray(profile, float).T
    return around_y((steps(sides) - 0.5) * TAU, radius[:, None], height[:, None])


def split_by_axis(mesh: Mesh) -> list[Mesh]:
    """The faces that look most nearly along X, along Y and along Z."""
    axes = np.abs(face_normals(mesh.positions, mesh.faces)).argmax(axis=1)
    return [mesh.only(axes == axis) for axis in range(3)]


def box_mapped(mesh: Mesh, tile: float) -> Mesh:
    """Projects a texture on each face along its nearest axis, splitting vertices at the seams."""
    sides = split_by_axis(mesh)
    planes = ([2, 1], [0, 2], [0, 1])
    return merge(
        [
            replace(side, uvs=side.positions[:, plane] / tile)
            for side, plane in zip(sides, planes, strict=True)
        ]
    )
