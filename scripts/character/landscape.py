"""The paved hilltop, its grass, and the far ridges that close the view."""

from dataclasses import replace

import numpy as np

from .maths import TAU, Y, around_y, length, mix, noise, smoothstep, steps, vectors
from .mesh import Mesh, Part, grid, merge, revolve
from .ruins import COLUMNS

PAVING_TILE = 3.6
PAVING_RADIUS = 9.0
# Each ridge's material, distance and mean height.
RIDGES = [("near_ridge", 13.0, 0.1), ("middle_ridge", 19.0, 0.9), ("far_ridge", 26.0, 2.0)]


def ground() -> list[Part]:
    radii = np.geomspace(0.7, PAVING_RADIUS, 20)
    disc = grid(revolve(vectors(radii, -0.5 * smoothstep(7, 11, radii)), 48))
    p = disc.positions
    shade = (0.85 + 0.15 * noise(p * 0.9, seed=100)) * smoothstep(PAVING_RADIUS + 1, 3, length(p))
    return [Part("paving", replace(disc, uvs=p[:, ::2] / PAVING_TILE).tinted(shade[:, None]))]


def _tuft(rng: np.random.Generator, height: float) -> Mesh:
    blades = []
    t = steps(2)
    for heading in rng.uniform(0, TAU, 9):
        tall = height * rng.uniform(0.5, 1)
        spine = around_y(heading, 0.02 + tall * rng.uniform(0.2, 0.8) * t**2, tall * t**0.8)
        across = around_y(heading + TAU / 4, 0.007 * (1 - t**2), 0)
        blade = grid(np.stack([spine - across, spine + across], axis=1))
        blades.append(
            blade.tinted(mix((0.06, 0.1, 0.025), (0.3, 0.3, 0.08), blade.positions[:, 1] / height))
        )
    return merge(blades)


def grass() -> list[Part]:
    """Tufts where feet do not tread: against the pedestal and the columns."""
    rng = np.random.default_rng(110)
    beds = [(0.0, 0.0, 0.82, 9)] + [(x, z, 0.45, 7) for x, z, _ in COLUMNS]
    tufts = [
        _tuft(rng, rng.uniform(0.1, 0.2) / radius**0.6).moved(
            around_y(angle, radius, 0) + (x, 0, z)
        )
        for x, z, radius, count in beds
        for angle in rng.uniform(0.7, TAU - 0.7, count)
    ]
    return [Part("foliage", merge(tufts))]


def ridges() -> list[Part]:
    """Rings of hills seen from within. Their haze is emissive, so that they need no fog."""
    parts = []
    for seed, (material, distance, height) in enumerate(RIDGES):
        ring = around_y(-steps(200) * TAU, distance, 0)
        peaks = noise(ring * 6 / distance, seed + 120, octaves=4)
        crest = ring + np.outer(height + 0.035 * distance * peaks, Y)
        foot = ring * 0.6 - 1.2 * Y
        parts.append(
            Part(material, grid(np.stack([crest, foot]), vectors(steps(200), steps(1)[:, None])))
        )
    return parts
