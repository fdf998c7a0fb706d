//! Where a node is, relative to its parent.

use super::check;
use crate::error::Result;
use glam::{Affine3A, Mat3, Quat, Vec3};

/// Scales, then rotates, then translates. Right-handed, Y up, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Metres.
    pub translation: Vec3,
    /// A scene normalises it.
    pub rotation: Quat,
    /// May be negative or zero. It does not change the node's light or camera.
    pub scale: Vec3,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// A translation alone.
    pub const fn at(translation: Vec3) -> Self {
        Self { translation, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// Turns -Z towards `target`, and +Y as near to `up` as it can be. Looking straight along `up`
    /// is fine. A target at the translation itself gives a rotation that a scene refuses.
    #[must_use]
    pub fn looking_at(mut self, target: Vec3, up: Vec3) -> Self {
        self.rotation = facing(target - self.translation, up).unwrap_or(Quat::NAN);
        self
    }

    /// Turns it further about its own origin, around the parent's axes.
    #[must_use]
    pub fn rotated(mut self, rotation: Quat) -> Self {
        self.rotation = rotation * self.rotation;
        self
    }

    /// Multiplies the scale.
    #[must_use]
    pub fn scaled(mut self, scale: Vec3) -> Self {
        self.scale *= scale;
        self
    }

    /// The same as a matrix.
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// The nearest to a matrix that may be sheared or flat. It keeps the direction of -Z.
    pub(super) fn approximating(matrix: &Affine3A) -> Self {
        let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(Vec3::from);
        let handedness = matrix.matrix3.determinant().signum();
        Self {
            translation: matrix.translation.into(),
            rotation: facing(-z, y).or_else(|| facing(y.cross(x), y)).unwrap_or_default(),
            scale: Vec3::new(x.length() * handedness, y.length(), z.length()),
        }
    }

    /// Itself with a unit rotation, unless a part is not finite.
    pub(super) fn validated(mut self) -> Result<Self> {
        let Self { translation, rotation, scale } = self;
        check::require(translation.is_finite(), "translation", translation, "finite")?;
        check::require(scale.is_finite(), "scale", scale, "finite")?;
        let length_squared = rotation.length_squared();
        check::require(length_squared.is_normal(), "rotation", rotation, "finite and not zero")?;
        // Normalising moves the last bits, so that reading a transform and setting it would be an edit.
        if (length_squared - 1.0).abs() > 1e-6 {
            self.rotation = rotation.normalize();
        }
        Ok(self)
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// The unit vector along one of any finite length but zero.
pub(super) fn direction_of(vector: Vec3) -> Option<Vec3> {
    (vector / vector.abs().max_element()).try_normalize()
}

/// The rotation that turns -Z to `forward` and +Y towards `up`.
pub(super) fn facing(forward: Vec3, up: Vec3) -> Option<Quat> {
    let back = -direction_of(forward)?;
    // Looking straight down, the top of the picture is -Z.
    let right = [direction_of(up).unwrap_or(Vec3::Y), Vec3::NEG_Z * back.y.signum(), Vec3::Y]
        .into_iter()
        .map(|up| up.cross(back))
        .find(|right| right.length_squared() > 1e-8)?;
    let up = back.cross(right).normalize();
    Some(Quat::from_mat3(&Mat3::from_cols(up.cross(back), up, back)).normalize())
}
