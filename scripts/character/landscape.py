"""The paved hilltop, and the ridges, moon and stars that close the view."""

from dataclasses import replace

import numpy as np

from .maths import TAU, Y, around_y, length, noise, rotation, smoothstep, steps, vectors
from .mesh import Mesh, Part, grid, merge, revolve
from .staging import SUN_POSITION

PAVING_TILE = 3.6
PAVING_RADIUS = 9.0
SKY_DISTANCE = 28.0
MOON_AZIMUTH = 22
# Each ridge's material, distance and mean height.
RIDGES = [("near_ridge", 13.0, 0.1), ("middle_ridge", 19.0, 0.7), ("far_ridge", 26.0, 1.6)]


def ground() -> list[Part]:
    radii = np.geomspace(0.7, PAVING_RADIUS, 20)
    disc = grid(revolve(vectors(radii, -0.5 * smoothstep(7, 11, radii)), 48))
    p = disc.positions
    shade = (0.72 + 0.15 * noise(p * 0.9, seed=100)) * smoothstep(PAVING_RADIUS + 1, 3, length(p))
    return [Part("paving", replace(disc, uvs=p[:, ::2] / PAVING_TILE).tinted(shade[:, None]))]


def heavens() -> list[Part]:
    """A crescent moon, lit from the side of the sun, and the first stars."""

    def in_sky(mesh: Mesh, azimuth: float, elevation: float) -> Mesh:
        turn = rotation(yaw=azimuth, pitch=elevation)
        return mesh.moved(turn @ (0, 0, -SKY_DISTANCE), turn)

    angle = steps(20)[:, None] * np.pi
    crescent = grid(0.52 * vectors(np.sin(angle) * (-1, -0.55), np.cos(angle), 0))
    moon = in_sky(crescent.moved(matrix=rotation(roll=28)), MOON_AZIMUTH, 8)
    spark = grid(vectors([-1, 1], [[1], [-1]], 0)).moved(matrix=rotation(roll=45))
    rng = np.random.default_rng(130)
    stars = [
        in_sky(spark.moved(matrix=np.eye(3) * size), azimuth, np.degrees(np.arcsin(height)))
        for size, azimuth, height in rng.uniform((0.008, 0, 0.12), (0.02, 360, 0.75), (420, 3))
        if abs(azimuth - MOON_AZIMUTH) > 2
    ]
    return [Part("heavens", merge([moon, *stars]))]


def afterglow() -> list[Part]:
    """A translucent band of sunset behind the hills, which fades into any sky above it."""
    heights, down = np.array([[6.7], [0.9], [-2]]), np.array([[0.02], [0.97], [0.98]])
    angle = np.arctan2(SUN_POSITION[0], SUN_POSITION[2]) + (0.5 - steps(32)) * TAU
    band = around_y(angle, SKY_DISTANCE + 2, heights)
    return [Part("afterglow", grid(band, vectors(steps(32), down)))]


def ridges() -> list[Part]:
    """Rings of hills seen from within. Their haze is emissive, so that they need no fog."""
    parts = []
    for seed, (material, distance, height) in enumerate(RIDGES):
        ring = around_y(-steps(360) * TAU, distance, 0)
        peaks = noise(ring * 6 / distance, seed + 120, octaves=5)
        crest = ring + np.outer(height + 0.042 * distance * peaks, Y)
        foot = ring * 0.6 - 1.2 * Y
        parts.append(
            Part(material, grid(np.stack([crest, foot]), vectors(steps(360), steps(1)[:, None])))
        )
    return parts
