"""The pose, the skeleton and its idle clip, in the figure's space: the soles are at y = 0."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from .maths import TAU, Array, X, Y, Z, frame_along, rotation, smoothstep, steps, vectors

HEAD_CENTRE = np.array([0, 1.575, 0.035])
HEAD_SCALE = 1.25
HEAD_TURN = rotation(yaw=-11, pitch=1, roll=-2)
HAND_SCALE = 1.15
WRIST_IN_HAND = np.array([0, 0.02, -0.092])


@dataclass(frozen=True)
class Arm:
    shoulder: Array
    elbow: Array
    grip: Array
    hand_axes: Array
    """Where the sculpted right hand's axes point; a mirror image for the left hand."""

    @property
    def wrist(self) -> Array:
        return self.grip + self.hand_axes @ WRIST_IN_HAND * HAND_SCALE


LANTERN_ARM = Arm(
    shoulder=np.array([-0.17, 1.34, 0]),
    elbow=np.array([-0.38, 1.21, 0.07]),
    grip=np.array([-0.63, 1.46, 0.34]),
    hand_axes=rotation(yaw=-42, pitch=-20),
)
STAFF_ARM = Arm(
    shoulder=np.array([0.17, 1.34, 0]),
    elbow=np.array([0.29, 1.1, -0.01]),
    grip=np.array([0.41, 1.17, 0.31]),
    hand_axes=frame_along([0.25, 0.08, 1], up=X) @ np.diag([-1, 1, 1]),
)

# Each joint's parent and place. No joint is rotated in the bind pose.
JOINTS: dict[str, tuple[str | None, Array]] = {
    "root": (None, np.zeros(3)),
    "chest": ("root", np.array([0, 1.05, 0])),
    "head": ("chest", np.array([0, 1.47, 0.02])),
    "cloak": ("chest", np.array([0, 1.25, -0.12])),
    "shoulder": ("chest", LANTERN_ARM.shoulder),
    "elbow": ("shoulder", LANTERN_ARM.elbow),
    "lantern_pivot": ("elbow", LANTERN_ARM.grip),
}
IDLE_SECONDS = 8.0


def bound_to(joint: str, positions: Array) -> Array:
    """Weights that tie every vertex to one joint."""
    return np.tile([float(name == joint) for name in JOINTS], (len(positions), 1))


def handed_over(weights: Array, joint: str, share: ArrayLike) -> Array:
    """Gives a share of each vertex to another joint."""
    return weights + (bound_to(joint, weights) - weights) * np.asarray(share)[:, None]


def body_weights(positions: Array) -> Array:
    """The trunk breathes; the skirt and the hand on the staff stay where they are."""
    share = smoothstep(1.0, 1.25, positions[:, 1]) * smoothstep(0.34, 0.22, positions[:, 0])
    return handed_over(bound_to("root", positions), "chest", share)


def head_share(positions: Array) -> Array:
    """How far hood and beard follow the head rather than the chest on which they lie."""
    return smoothstep(1.28, 1.47, positions[:, 1])


def idle_clip() -> tuple[Array, dict[tuple[str, str], Array]]:
    """Key times, and values by joint and glTF path. Whole cycles only, so that it loops."""
    phase = steps(96)

    def wave(cycles: int, delay: float = 0) -> Array:
        return np.sin(TAU * (cycles * phase - delay))

    def turn(*swings: tuple[Array, Array]) -> Array:
        degrees = sum(angle[:, None] * axis for axis, angle in swings)
        return Rotation.from_rotvec(degrees, degrees=True).as_quat()

    breath = wave(2)
    bar = LANTERN_ARM.hand_axes[:, 0]
    return phase * IDLE_SECONDS, {
        ("chest", "translation"): JOINTS["chest"][1] + vectors(0, 0.004 * breath, 0),
        ("chest", "rotation"): turn((X, -0.7 * breath)),
        ("head", "rotation"): turn((Y, 7 * wave(1)), (X, 1.3 * wave(2, 0.1))),
        ("cloak", "rotation"): turn((X, 0.9 * wave(2, 0.2) + 0.9), (Z, 1.2 * wave(1, 0.1))),
        ("shoulder", "rotation"): turn((Y, 1.5 * wave(1, 0.05))),
        ("elbow", "rotation"): turn((bar, 1.2 * wave(5, 0.25))),
        ("lantern_pivot", "rotation"): turn((bar, 9 * wave(5)), (Y, 6 * wave(2))),
    }
