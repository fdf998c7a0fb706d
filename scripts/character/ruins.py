"""What stands round the pedestal: an arch on steps, broken columns, urns and fallen stones."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from .maths import TAU, Array, from_srgb, mix, noise, rotation, smoothstep, spline, steps, vectors
from .mesh import Mesh, Part, box_mapped, grid, merge, revolve, smooth_mesh, split_by_axis
from .pedestal import STONE_TILE
from .sculpt import box, carve, to_mesh

ARCH_PLACE = np.array([-0.75, 0, -5.6])
ARCH_YAW = 8
ARCH_RADIUS, ARCH_FLOOR, COURSE_HEIGHT = 1.25, 0.24, 0.352
ARCH_SPRING = ARCH_FLOOR + 4 * COURSE_HEIGHT + 0.12
# Where each column stands (x, z), and how tall it still is.
COLUMNS = [
    (1.85, -2.2, 1.3),
    (3.4, -5.6, 2.7),
    (-2.9, -2.1, 0.9),
    (-4.5, -4.6, 2.3),
    (-4.6, 1.6, 1.5),
    (4.2, 1.8, 1.1),
]


@cache
def _worn_cube(seed: int) -> Mesh:
    """A unit cube with chipped corners."""
    rng = np.random.default_rng(seed)
    chips = rng.choice([-1, 1], (6, 3)) * rng.uniform(0.5, 1, (6, 3))

    def field(p: Array) -> Array:
        d = box(p, 0.5, 0.05) + 0.012 * noise(p * 4, seed)
        for chip in chips:
            d = carve(d, np.abs(chip).sum() * 0.41 - p @ chip, 0.03)
        return d

    cube = to_mesh(field, (-0.6,) * 3, (0.6,) * 3, 0.03, 120)
    return merge([smooth_mesh(side.positions, side.faces) for side in split_by_axis(cube)])


def _block(
    rng: np.random.Generator, centre: ArrayLike, size: ArrayLike, turn: Array | None = None
) -> Mesh:
    turn = rotation(*rng.normal(0, 1, 3)) if turn is None else turn
    shape = _worn_cube(int(rng.integers(5))).moved(matrix=rotation(yaw=90 * int(rng.integers(4))))
    tint = mix((0.66, 0.68, 0.72), (1, 0.95, 0.86), rng.uniform())
    return shape.moved(centre, turn * np.asarray(size)).tinted(tint)


def _arch(rng: np.random.Generator) -> Mesh:
    span, floor, course, spring = ARCH_RADIUS, ARCH_FLOOR, COURSE_HEIGHT, ARCH_SPRING
    blocks = []
    for level, (width, front) in enumerate([(5.4, 0.55), (5.0, 0.2)]):
        for x in (steps(3) - 0.5) * width * 0.75:
            blocks.append(
                _block(
                    rng, (x, 0.04 + 0.12 * level, front - 0.3), (width / 4, 0.17, 1.3), np.eye(3)
                )
            )
    for side in (-1, 1):
        for level in range(4):
            width = 0.42 + 0.12 * (level % 2 == 0)
            x = side * (span - 0.19 + width / 2)
            blocks.append(_block(rng, (x, floor + (level + 0.5) * course, 0), (width, course, 0.5)))
        blocks.append(_block(rng, (side * span, spring - 0.06, 0), (0.56, 0.13, 0.62)))
    for x, level in [(1.72, 0), (2.22, 0), (1.66, 1), (2.1, 1), (1.75, 2), (-1.72, 0), (-1.68, 1)]:
        blocks.append(_block(rng, (x, floor + (level + 0.45) * course, 0), (0.5, course, 0.42)))
    count = 13
    for index in range(count):
        angle = (index + 0.5) / count * np.pi
        depth = 0.46 if index == count // 2 else rng.uniform(0.34, 0.4)
        centre = (span * np.cos(angle), spring + span * np.sin(angle), 0)
        blocks.append(_block(rng, centre, (depth, 0.33, 0.48), rotation(roll=np.degrees(angle))))
    return merge(blocks).moved(ARCH_PLACE, rotation(yaw=ARCH_YAW))


def _shaft(height: float, seed: int) -> Mesh:
    """A fluted shaft from y = 0 up to a jagged break."""
    radii = np.array([0, 0.1, 0.19, 0.215, 0.22, 0.228, 0.235])
    heights = np.array([1, 1, 1, 0.995, 0.93, 0.45, 0]) * height
    points = revolve(vectors(radii, heights), 48)
    flutes = 1 - 0.13 * np.abs(np.sin(steps(48) * TAU * 6))
    fracture = (
        0.1 * noise(points * (7, 0, 7), seed, octaves=2) + 0.4 * points[..., 0] * (-1) ** seed
    )
    points[:5, :, 1] += fracture[:5]
    return grid(points * vectors(flutes, 1, flutes))


def _column(rng: np.random.Generator, height: float, seed: int) -> Mesh:
    mouldings = [
        (0.22, 0.33),
        (0.265, 0.315),
        (0.265, 0.28),
        (0.25, 0.26),
        (0.305, 0.235),
        (0.315, 0.2),
        (0.29, 0.16),
    ]
    plinth = _block(rng, (0, 0.07, 0), (0.7, 0.2, 0.7))
    return merge(
        [plinth, grid(revolve(mouldings, 20)), _shaft(height - 0.3, seed).moved((0, 0.3, 0))]
    )


def _urn() -> Mesh:
    profile = [
        (0.05, 0.42),
        (0.075, 0.52),
        (0.105, 0.53),
        (0.075, 0.46),
        (0.14, 0.39),
        (0.19, 0.3),
        (0.16, 0.15),
        (0.085, 0.04),
        (0.1, 0),
    ]
    body = grid(revolve(spline(profile, steps(16)), 18))
    return body.tinted(from_srgb("e0a888"))


def _mossy(mesh: Mesh) -> Mesh:
    p = mesh.positions
    growth = (
        noise(p * 2.2, seed=80, octaves=2)
        + 0.5 * mesh.normals[:, 1]
        + smoothstep(0.5, 0, p[:, 1]) * 0.5
    )
    return mesh.tinted(mix((1, 1, 1), (0.55, 0.62, 0.4), smoothstep(0.3, 1.2, growth)))


def ruins() -> list[Part]:
    rng = np.random.default_rng(90)
    stones = [_arch(rng)]
    for seed, (x, z, height) in enumerate(COLUMNS):
        stones.append(
            _column(rng, height, seed).moved((x, 0, z), rotation(yaw=rng.uniform(-25, 25)))
        )
    fallen = merge([_shaft(0.55, 8), _shaft(0.5, 9).moved(matrix=rotation(pitch=180))])
    stones.append(fallen.moved((-2.9, 0.21, -3.5), rotation(yaw=-30, roll=90)))
    rubble = [
        (1.5, -0.7, 0.26),
        (1.85, -0.45, 0.14),
        (1.22, -0.95, 0.12),
        (-2.0, -1.3, 0.2),
        (-1.8, -1.05, 0.1),
        (1.2, -3.3, 0.36),
        (-2.4, 0.2, 0.16),
    ]
    for x, z, size in rubble:
        turn = rotation(rng.uniform(0, 90), *rng.normal(0, 14, 2))
        stones.append(_block(rng, (x, size * 0.28, z), np.array([1.3, 0.8, 1]) * size, turn))
    stones.append(_urn().moved((1.25, 0, -2.2), np.eye(3) * 1.05))
    stones.append(_urn().moved((-1.75, 0, -2.6), np.eye(3) * 0.85))
    return [Part("stone", box_mapped(_mossy(merge(stones)), STONE_TILE))]
