"""Robe, sleeves, mantle and cloak in the figure's space, and the hood in head space."""

import numpy as np

from .cloth import WEAVE_TILE, drape, embroidered, folded, folds, hemmed
from .maths import (
    TAU,
    Array,
    Y,
    around_y,
    bell,
    noise,
    smoothstep,
    spline,
    steps,
    unit,
    vectors,
)
from .mesh import Part, grid, grid_normals, sweep
from .rig import LANTERN_ARM, STAFF_ARM, Arm
from .sculpt import blend, ellipsoid, limb

WAIST_HEIGHT = 1.0
WAIST_RADII = np.array([0.158, 1, 0.128])

# The hood's left half, in millimetres: loops from its point to its rim, each from crown to throat.
HOOD = [
    [(0, -30, -200)] * 7,
    [
        (0, 92, -128),
        (32, 76, -128),
        (60, 40, -130),
        (72, -25, -130),
        (80, -95, -125),
        (62, -150, -118),
        (0, -165, -110),
    ],
    [
        (0, 132, -50),
        (50, 110, -52),
        (88, 52, -58),
        (104, -28, -62),
        (120, -105, -66),
        (100, -165, -60),
        (0, -190, -50),
    ],
    [
        (0, 139, 30),
        (54, 115, 25),
        (95, 54, 10),
        (112, -30, -2),
        (132, -108, -4),
        (106, -170, 12),
        (0, -205, 30),
    ],
    [
        (0, 128, 84),
        (52, 107, 76),
        (95, 53, 52),
        (116, -28, 33),
        (130, -102, 36),
        (94, -166, 68),
        (0, -215, 92),
    ],
    [
        (0, 120, 122),
        (52, 101, 108),
        (95, 51, 80),
        (121, -26, 58),
        (124, -94, 64),
        (80, -152, 98),
        (0, -200, 122),
    ],
]


def _turn(columns: int) -> Array:
    """Angles once round the body, with the seam at the back."""
    return (steps(columns) - 0.5) * TAU


def skirt() -> list[Part]:
    angle, down = _turn(168), steps(26)[:, None]
    half_width = spline([0.15, 0.2, 0.218, 0.24, 0.27], down)
    half_depth = spline([0.12, 0.16, 0.175, 0.195, 0.225], down)
    knee = 0.035 * bell(angle + 0.4, 0.45) * bell(down - 0.5, 0.3)
    toes = bell(angle + 0.42, 0.25) + bell(angle - 0.5, 0.25)
    hem = 0.008 + 0.05 * toes
    points = vectors(
        np.sin(angle) * half_width + 0.03 * down**2,
        WAIST_HEIGHT + (hem - WAIST_HEIGHT) * down,
        np.cos(angle) * half_depth + knee,
    )
    swept = angle - 0.3 * down**2
    gathers = folds(swept, down, 27, seed=5) * (0.022 * smoothstep(0.75, 0.1, down))[..., None]
    pipes = folds(swept, down * 1.4, 14, seed=8) * (0.115 * down**0.75)[..., None]
    depth = smoothstep(-0.03, 0.1, down) * (1 - 9 * knee)
    return hemmed(
        "robe",
        folded(points, gathers + pipes - vectors(0.012 + 0.02 * down, 0), depth),
        trim_rows=3,
    )


def bodice() -> list[Part]:
    angle, down = _turn(84), steps(10)[:, None]
    girth = spline([0.85, 1.04, 1.07, 1.08, 1.07, 0.93], down)
    points = around_y(angle, girth, 1.33 + (WAIST_HEIGHT - 1.33) * down) * WAIST_RADII
    depth = 0.02 * smoothstep(0, 0.7, down) * smoothstep(1.1, 0.85, down)
    bloused = folded(points, folds(angle + 0.3 * np.sin(angle) * down, down, 17, seed=2), depth)
    return [Part("robe", grid(bloused, tile=WEAVE_TILE))]


def sleeve(arm: Arm, seed: int) -> list[Part]:
    """A bell sleeve that lies on top of the arm and hangs in swags beneath it."""
    along, angle = steps(34)[:, None], _turn(48)
    forearm = unit(arm.wrist - arm.elbow)
    cuff = arm.wrist - 0.04 * forearm
    bend = arm.elbow + 0.04 * (arm.shoulder + cuff - 2 * arm.elbow)
    path = spline([arm.shoulder, bend, cuff], along[:, 0])
    top = unit(np.cross(np.cross(arm.elbow - arm.shoulder, Y), arm.elbow - arm.shoulder)) + Y
    points = sweep(path, spline([0.058, 0.072, 0.072], along[:, 0]), 48, top)
    underside = (1 - np.cos(angle)) / 2
    sag = 0.27 * smoothstep(0.15, 1.15, along) * underside**1.6
    points -= sag[..., None] * (Y + 0.42 * forearm * (1, 0, 1)) + 0.01 * Y * along[..., None]
    # Creases fan out from the crook of the elbow, and die away towards the cuff.
    fan = (along - 0.45) / (0.55 + 0.9 * underside) + 0.22 * underside
    creases = folds(fan * 2.2, 0.9 * np.sin(angle) + underside, 17, seed)
    depth = (
        (0.017 + 0.022 * underside) * smoothstep(0.05, 0.3, along) * smoothstep(1.05, 0.8, along)
    )
    points = folded(points, creases * (1, 0) - (0.3, 0), depth)
    points = folded(points, folds(angle, along, 7, seed + 2) - (0.4, 0), 0.02 * along**2)

    reach = steps(10)
    wrist = arm.wrist - forearm * (0.15 * (1 - reach) - 0.004)[:, None]
    wraps = 0.036 + 0.0015 * np.cos(reach * TAU * 5)
    wraps[-1] = 0.02
    undersleeve = grid(sweep(wrist, wraps, 14, top), tile=WEAVE_TILE)
    return [*hemmed("robe", points, trim_rows=4), Part("cloak", undersleeve)]


def _trunk(p: Array) -> Array:
    d = ellipsoid(p, (0, 1.22, 0), (0.195, 0.2, 0.158))
    d = blend(d, limb(p, [(-0.15, 1.335, 0, 0.07), (0.15, 1.335, 0, 0.07)]), 0.05)
    return blend(d, limb(p, [(0, 1.3, 0, 0.085), (0, 1.5, 0.01, 0.07)]), 0.06)


def _shoulders(p: Array) -> Array:
    d = _trunk(p) - 0.006
    for arm in (LANTERN_ARM, STAFF_ARM):
        d = blend(d, limb(p, [(*arm.shoulder, 0.076), (*arm.elbow, 0.088)]), 0.02)
    return d


def mantle() -> list[Part]:
    """A short cape over the shoulders, parted under the beard."""
    angle, down = np.linspace(0.05, TAU - 0.05, 157), steps(18)[:, None]
    from_front = np.pi - np.abs(angle - np.pi)
    drop = 0.36 - 0.1 * bell(from_front, 0.3) + 0.1 * bell(angle - np.pi, 0.8)
    points = drape(_shoulders, angle, 1.47, down * drop, flare=0.12)
    hanging = 1 - 0.4 * bell(from_front - np.pi / 2, 0.45)
    depth = 0.05 * smoothstep(0.1, 0.95, down) * hanging
    return hemmed(
        "cloak",
        folded(
            points, folds(angle + 0.12 * down * np.sin(2 * angle), down * 0.7, 17, seed=21), depth
        ),
        trim_rows=3,
    )


def cloak() -> list[Part]:
    """Hangs down the back from under the mantle, and leans with the wind."""
    across, down = np.linspace(-1, 1, 91), steps(24)[:, None]
    angle = np.pi + across * spline([1.05, 1.2, 1.5, 1.6], down)
    girth = spline([0.16, 0.225, 0.275, 0.32, 0.365, 0.4], down)
    points = around_y(angle, girth, 1.34 - down * (1.3 - 0.07 * across**2)) * (1.08, 1, 0.8)
    points += vectors(0.13 * down**2.2, 0.05 * down**3 * smoothstep(0, -1, across), -0.05 * down**2)
    depth = 0.1 * smoothstep(0.08, 1, down) ** 0.7
    points = folded(points, folds(across * 1.5 + 0.15 * down**2, down, 18, seed=33), depth)
    edges = [points[:, 2::-1].swapaxes(0, 1), points[::-1, -3:].swapaxes(0, 1)]
    return [*hemmed("cloak", points[:, 2:-2], trim_rows=2), *map(embroidered, edges)]


def hood() -> list[Part]:
    forward, around = steps(24)[:, None], np.linspace(1, -1, 97)
    left = spline(spline(np.array(HOOD) / 1000, forward[:, 0]), np.abs(around), axis=1)
    points = left * vectors(np.where(around > 0, -1, 1), 1, 1)
    # Folds sag from the brow towards the nape, and pile up where the hood meets the shoulders.
    low = np.abs(around)
    sag = 3.6 * low + 1.5 * forward**2
    creases = folds(sag, 0.8 * forward + around, 11, seed=40)[..., 0] - 0.3
    depth = 0.024 * smoothstep(0.02, 0.5, low) * smoothstep(0.02, 0.3, forward)
    depth = depth * (0.15 + 0.85 * smoothstep(0.95, 0.55, forward))
    ripple = 0.003 * noise(points * 22, seed=41)
    outward = grid_normals(points)
    lining = (points - 0.009 * outward * forward[..., None] ** 0.1)[::3, ::4]
    points = points + outward * (creases * depth + ripple * forward)[..., None]
    return [*hemmed("cloak", points, trim_rows=3), Part("lining", grid(lining[:, ::-1]))]
