"""The carved pedestal, standing on the ground at the origin."""

import numpy as np

from .maths import TAU, noise, spline, steps, vectors
from .mesh import Part, box_mapped, grid, merge, revolve

HEIGHT = 0.4
STONE_TILE = 1.1


def pedestal() -> list[Part]:
    cap = [
        (0, 0.4),
        (0.3, 0.4),
        (0.5, 0.4),
        (0.585, 0.4),
        (0.603, 0.394),
        (0.61, 0.38),
        (0.61, 0.358),
        (0.6, 0.346),
        (0.575, 0.34),
        (0.555, 0.325),
        (0.55, 0.31),
    ]
    step = [(0.6, 0.07), (0.73, 0.07), (0.745, 0.07), (0.755, 0.06), (0.756, 0.045), (0.756, -0.01)]
    courses = []
    for profile in (cap, step):
        points = revolve(profile, 56)
        wear = 1 - 0.012 * np.maximum(noise(points * 9, seed=70, octaves=2) - 0.25, 0)
        courses.append(grid(points * vectors(wear, 1, wear)))

    # A cushion of gadroons between the frieze and the step.
    cushion = revolve(
        spline([(0.545, 0.175), (0.6, 0.16), (0.64, 0.125), (0.63, 0.065)], steps(4)), 144
    )
    lobes = 1 + 0.04 * np.abs(np.sin(steps(144) * TAU * 18)) * np.sin(steps(4)[:, None] * 2.6)
    courses.append(grid(cushion * vectors(lobes, 1, lobes)))

    drum = revolve([(0.55, 0.315), (0.55, 0.24), (0.55, 0.165)], 56)
    frieze = grid(drum, vectors(steps(56) * 6, steps(2)[:, None]))
    return [
        Part("stone", box_mapped(merge(courses).tinted(0.75), STONE_TILE)),
        Part("frieze", frieze),
    ]
