"""Grass and ivy."""

import numpy as np

from .maths import TAU, Array, around_y, mix, noise, rotation, steps, vectors
from .mesh import Mesh, Part, grid, merge, smooth_mesh
from .ruins import ARCH_PLACE, ARCH_RADIUS, ARCH_SPRING, ARCH_YAW, COLUMNS


def _tuft(rng: np.random.Generator, height: float) -> Mesh:
    blades = []
    t = steps(2)
    for heading in rng.uniform(0, TAU, 9):
        tall = height * rng.uniform(0.5, 1)
        spine = around_y(heading, 0.02 + tall * rng.uniform(0.2, 0.8) * t**2, tall * t**0.8)
        across = around_y(heading + TAU / 4, 0.007 * (1 - t**2), 0)
        blade = grid(np.stack([spine - across, spine + across], axis=1))
        ripeness = blade.positions[:, 1] / height
        blades.append(blade.tinted(mix((0.08, 0.12, 0.04), (0.32, 0.32, 0.12), ripeness)))
    return merge(blades)


def grass() -> list[Part]:
    """Tufts where feet do not tread: against the pedestal and the columns."""
    rng = np.random.default_rng(110)
    beds = [(0.0, 0.0, 0.78, 9)] + [(x, z, 0.45, 7) for x, z, _ in COLUMNS]
    tufts = [
        _tuft(rng, rng.uniform(0.1, 0.2) / radius**0.6).moved(
            around_y(angle, radius, 0) + (x, 0, z)
        )
        for x, z, radius, count in beds
        for angle in rng.uniform(0.7, TAU - 0.7, count)
    ]
    return [Part("foliage", merge(tufts))]


def _leaves(rng: np.random.Generator, places: Array, size: float) -> Mesh:
    """A creased leaf at each place, facing roughly along +Z."""
    outline = np.array([(0, 0.35, 0), (-0.5, 0.2, 0.15), (0, -0.7, 0), (0.5, 0.2, 0.15)])
    leaf = smooth_mesh(outline * size, np.array([(0, 1, 2), (0, 2, 3)]))
    leaves = [
        leaf.moved(place, rotation(*rng.normal((0, -20, 0), 30)) * rng.uniform(0.6, 1.2)).tinted(
            mix((0.06, 0.15, 0.06), (0.2, 0.32, 0.1), rng.uniform())
        )
        for place in places
    ]
    return merge(leaves)


def ivy() -> list[Part]:
    """Climbs over one haunch of the arch and trails from it, and winds up the nearest column."""
    rng = np.random.default_rng(115)

    def on_arch(angle: Array, radius: Array | float) -> Array:
        return vectors(radius * np.cos(angle), ARCH_SPRING + radius * np.sin(angle), 0.28)

    clumps = np.repeat(rng.uniform(1.85, 3.1, 14), 18)
    mass = on_arch(rng.normal(clumps, 0.06), ARCH_RADIUS + rng.uniform(-0.14, 0.19, clumps.shape))
    trails = []
    for root in on_arch(rng.uniform(2.3, 3.1, 9), ARCH_RADIUS + rng.uniform(-0.1, 0.2, 9)):
        trail = root - vectors(0, np.arange(0, rng.uniform(0.4, 1.3), 0.045), 0)
        trails.append(trail + vectors(0.04 * noise(trail * 9, seed=116), 0, 0))
    arch = _leaves(rng, np.concatenate([mass, *trails]), 0.095)

    x, z, height = COLUMNS[0]
    column = [
        _leaves(
            rng, rng.normal((0, 0.3 + t * (height - 0.62), 0.25), (0.03, 0.05, 0.01), (3, 3)), 0.07
        ).moved((x, 0, z), rotation(yaw=70 - 200 * t))
        for t in steps(36)
    ]
    return [Part("foliage", merge([arch.moved(ARCH_PLACE, rotation(yaw=ARCH_YAW)), *column]))]
