"""Puts the wanderer together and binds him to his skeleton."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from . import face, garments, gear, hair, hands, rig
from .maths import Array, mix, smoothstep, unit
from .mesh import Part


def _bound(parts: Iterable[Part], weigh: Callable[[Array], Array]) -> list[Part]:
    return [replace(part, weights=weigh(part.mesh.positions)) for part in parts]


def _on_shoulders(part: Part) -> Part:
    """Takes a part from head space to the figure's, twisting it into the head's pose."""
    level = part.mesh.moved(rig.HEAD_CENTRE, np.eye(3) * rig.HEAD_SCALE)
    turned = part.mesh.moved(rig.HEAD_CENTRE, rig.HEAD_TURN * rig.HEAD_SCALE)
    share = rig.head_share(level.positions)
    positions = mix(level.positions, turned.positions, share)
    normals = unit(mix(level.normals, turned.normals, share))
    weights = rig.handed_over(rig.bound_to("chest", positions), "head", share)
    return Part(part.material, replace(level, positions=positions, normals=normals), weights)


def _lantern_arm_weights(p: Array) -> Array:
    arm = rig.LANTERN_ARM
    outward = (p - arm.elbow) @ unit((arm.wrist - arm.shoulder) * (1, 0, 1))
    weights = rig.handed_over(
        rig.bound_to("chest", p), "shoulder", smoothstep(-0.2, -0.05, outward)
    )
    return rig.handed_over(weights, "elbow", smoothstep(-0.05, 0.08, outward))


def _cloak_weights(p: Array) -> Array:
    return rig.handed_over(rig.bound_to("chest", p), "cloak", smoothstep(1.15, 0.4, p[:, 1]))


def figure() -> list[Part]:
    head = [Part("skin", face.head()), Part("eyes", face.eyes()), Part("hair", hair.hair())]
    body = [*garments.skirt(), *garments.bodice(), *garments.mantle()]
    body += [*gear.belt(), *gear.pouch(), *gear.boots()]
    body += [*garments.sleeve(rig.STAFF_ARM, seed=50), Part("skin", hands.hand(rig.STAFF_ARM))]
    arm = [*garments.sleeve(rig.LANTERN_ARM, seed=60), Part("skin", hands.hand(rig.LANTERN_ARM))]
    return [
        *map(_on_shoulders, head + garments.hood()),
        *_bound(body, rig.body_weights),
        *_bound(arm, _lantern_arm_weights),
        *_bound(garments.cloak(), _cloak_weights),
        *_bound(gear.staff(), lambda p: rig.bound_to("root", p)),
    ]
