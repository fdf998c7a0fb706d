"""Belt, pouch, boots and staff, in the figure's space."""

import numpy as np

from .cloth import embroidered
from .garments import WAIST_HEIGHT, WAIST_RADII
from .maths import TAU, Array, X, Y, Z, from_srgb, noise, rotation, spline, steps, vectors
from .mesh import Part, grid, revolve, sweep, tube
from .rig import STAFF_ARM
from .sculpt import blend, ellipsoid, limb, to_mesh

LEATHER = from_srgb("6a4026")


def belt() -> list[Part]:
    """A strap with a ring buckle, and an embroidered sash that hangs from it."""
    section = [
        (1, 0.03),
        (1.075, 0.029),
        (1.085, 0.02),
        (1.075, 0),
        (1.1, -0.02),
        (1.1, -0.029),
        (1, -0.03),
    ]
    strap = grid(revolve(section, 36) * WAIST_RADII + WAIST_HEIGHT * Y).tinted(LEATHER)
    centre = np.array([0, WAIST_HEIGHT, 0.145])
    circle = vectors(np.sin(steps(20) * TAU), np.cos(steps(20) * TAU), 0)
    boss = grid(revolve([(0, 0.014), (0.011, 0.011), (0.018, 0.004), (0.032, 0)], 12))
    hang = spline(
        [(0, 0.98, 0.138), (0.005, 0.84, 0.208), (0.02, 0.64, 0.25), (0.04, 0.42, 0.285)],
        steps(14),
    )
    sash = hang + np.array([(0.04, 0, -0.006), (0, 0, 0.004), (-0.04, 0, -0.003)])[:, None]
    sash[1, -1, 1] -= 0.04
    return [
        Part("leather", strap),
        Part("brass", tube(centre + 0.035 * circle, 0.0065)),
        Part("brass", boss.moved(centre, rotation(pitch=90))),
        embroidered(sash),
    ]


def pouch() -> list[Part]:
    profile = [
        (0.008, 0),
        (0.03, 0.004),
        (0.016, -0.025),
        (0.036, -0.052),
        (0.052, -0.09),
        (0.042, -0.125),
        (0, -0.137),
    ]
    points = revolve(spline(profile, steps(12)), 28)
    pleats = 1 + 0.22 * np.cos(steps(28) * TAU * 7) * (1 - steps(12)[:, None]) ** 1.5
    bag = grid(points * vectors(pleats, 1, pleats * 0.75)).tinted(LEATHER * 1.1)
    cord = tube(
        spline([(0, -0.025, 0.016), (0.004, 0.02, 0), (0, 0.07, -0.032)], steps(5)), 0.004, 5, X
    )
    place = (-0.125, 0.945, 0.14), rotation(yaw=-40, pitch=-18)
    return [Part("leather", mesh.moved(*place)) for mesh in (bag, cord.tinted(LEATHER * 0.5))]


def boots() -> list[Part]:
    def field(p: Array) -> Array:
        d = ellipsoid(p, (0, 0.025, 0.07), (0.052, 0.04, 0.1))
        d = blend(d, limb(p, [(0, 0.04, 0, 0.045), (0, 0.14, -0.03, 0.042)]), 0.04)
        d = blend(d, limb(p, [(0, 0.025, 0.14, 0.02), (0, 0.042, 0.18, 0.008)]), 0.02)
        return blend(d, ellipsoid(p, (0, 0.004, 0.065), (0.058, 0.01, 0.11)), 0.003)

    boot = to_mesh(field, (-0.07, 0, -0.09), (0.07, 0.16, 0.2), 0.004, 360).tinted(LEATHER * 0.7)
    return [
        Part("leather", boot.moved((-0.065, 0, 0.17), rotation(yaw=-14))),
        Part("leather", boot.moved((0.14, 0, 0.14), rotation(yaw=22))),
    ]


def staff() -> list[Part]:
    """A twisted branch that curls into a crook."""
    x, y, z = STAFF_ARM.grip
    shaft = [
        (-0.02, 0),
        (0, 0.3),
        (-0.022, 0.6),
        (0.008, 0.9),
        (0, y),
        (-0.008, 1.42),
        (0.035, 1.6),
    ]
    crook = [
        (0.012, 1.72),
        (0.02, 1.83),
        (0.09, 1.895),
        (0.165, 1.85),
        (0.17, 1.77),
        (0.115, 1.735),
        (0.08, 1.78),
        (0.108, 1.812),
    ]
    t = steps(84)
    curve = spline(shaft + crook, t)
    path = vectors(x + curve[:, 0], curve[:, 1], z - 0.05 * (curve[:, 1] - y))
    girth = np.interp(t, [0, 0.3, 0.45, 0.6, 0.98, 1], [0.013, 0.015, 0.02, 0.024, 0.009, 0])
    twist = np.cos(2 * steps(10) * TAU + 70 * t[:, None])
    radii = girth[:, None] * (1 + 0.2 * twist + 0.2 * noise(path * 25, seed=7)[:, None])
    branch = grid(sweep(path, radii, 10, Z))
    grain = 1 + 0.6 * noise(branch.positions * (90, 14, 90), seed=9)
    return [Part("leather", branch.tinted(from_srgb("6e523c") * grain[:, None]))]
