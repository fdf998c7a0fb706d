//! What a node hands down to its children.

use crate::scene::transform::{Transform, facing};
use glam::{Affine3A, Quat, Vec3};

/// Each holds for a node only if it holds for all of its ancestors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Switches {
    pub(crate) visible: bool,
    pub(crate) casts_shadows: bool,
    pub(crate) receives_shadows: bool,
}

impl Switches {
    pub(crate) const ON: Self = Self { visible: true, casts_shadows: true, receives_shadows: true };
}

/// One node's own settings, or those of a chain of nodes taken together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// Overflow may have left it not finite.
    pub(crate) matrix: Affine3A,
    /// The rotations alone.
    rotation: Quat,
    /// Whether the matrix may turn a direction otherwise than `rotation` does.
    distorts: bool,
    pub(crate) switches: Switches,
}

impl Placement {
    pub(crate) const IDENTITY: Self =
        Self { matrix: Affine3A::IDENTITY, rotation: Quat::IDENTITY, distorts: false, switches: Switches::ON };

    pub(crate) fn new(local: &Transform, sheared: Option<&Affine3A>, switches: Switches) -> Self {
        let scale = local.scale;
        Self {
            matrix: sheared.copied().unwrap_or_else(|| local.matrix()),
            rotation: local.rotation,
            distorts: sheared.is_some() || scale.x < 0.0 || scale != Vec3::splat(scale.x),
            switches,
        }
    }

    /// This one, followed down the tree by `child`.
    pub(crate) fn then(&self, child: &Self) -> Self {
        let (above, below) = (self.switches, child.switches);
        Self {
            matrix: self.matrix * child.matrix,
            rotation: self.rotation * child.rotation,
            distorts: self.distorts || child.distorts,
            switches: Switches {
                visible: above.visible && below.visible,
                casts_shadows: above.casts_shadows && below.casts_shadows,
                receives_shadows: above.receives_shadows && below.receives_shadows,
            },
        }
    }

    #[inline]
    pub(crate) fn position_of(&self, child: &Transform) -> Vec3 {
        self.matrix.transform_point3a(child.translation.into()).into()
    }

    /// The rotation of a light or camera on a child; always finite. The child's own scale plays no
    /// part. Under a mirrored or stretched parent it keeps its aim on the geometry beside it.
    #[inline]
    pub(crate) fn aim_of(&self, child: &Transform) -> Quat {
        let axis = |axis: Vec3| self.matrix.transform_vector3(child.rotation * axis);
        if self.distorts
            && let Some(rotation) = facing(axis(Vec3::NEG_Z), axis(Vec3::Y))
        {
            return rotation;
        }
        (self.rotation * child.rotation).normalize()
    }
}
