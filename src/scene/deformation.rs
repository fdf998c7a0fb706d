//! Where a skinned or morphed mesh is, without touching its vertices.

use super::{bounds::Bounds, mesh::Geometry};
use glam::{Affine3A, Vec3};

/// An instance's place in the world.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pose {
    pub(super) world_from_mesh: Affine3A,
    pub(super) bounds: Bounds,
}

impl Pose {
    /// Stands in for a pose that is not known or has overflowed.
    pub(super) const NOWHERE: Self =
        Self { world_from_mesh: Affine3A::IDENTITY, bounds: Bounds { min: Vec3::ZERO, max: Vec3::ZERO } };

    /// `None` on overflow.
    pub(super) fn rigid(mesh: &Geometry, weights: &[f32], world: &Affine3A) -> Option<Self> {
        let bounds = mesh.bounds.grown(morph_reach(mesh, weights)?).transformed(world);
        (world.is_finite() && is_finite(bounds)).then_some(Self { world_from_mesh: *world, bounds })
    }

    /// `joints` come in leading from rest space to the world, and leave leading to the space that
    /// `world_from_mesh` starts in. `None` on overflow.
    pub(super) fn skinned(mesh: &Geometry, weights: &[f32], joints: &mut [Affine3A]) -> Option<Self> {
        let reach = morph_reach(mesh, weights)?;
        let world_from_mesh = invertible(joints.first()?);
        let mesh_from_world = world_from_mesh.inverse();
        // A vertex is a weighted mean of where its joints take it, so one box around those holds it.
        let mut bounds = Bounds::EMPTY;
        for (joint, rest) in joints.iter_mut().zip(&mesh.joint_bounds) {
            if !rest.is_empty() {
                let posed = rest.grown(reach).transformed(joint);
                bounds = bounds.union(is_finite(posed).then_some(posed)?);
            }
            *joint = mesh_from_world * *joint;
        }
        (is_finite(bounds) && joints.iter().all(Affine3A::is_finite)).then_some(Self { world_from_mesh, bounds })
    }
}

/// The farthest that the weighted targets move any vertex.
fn morph_reach(mesh: &Geometry, weights: &[f32]) -> Option<f32> {
    let reach: f32 = (mesh.morph_reach.iter().zip(weights)).map(|(reach, weight)| reach * weight.abs()).sum();
    reach.is_finite().then_some(reach)
}

fn is_finite(bounds: Bounds) -> bool {
    bounds.center().is_finite() && bounds.half_size().is_finite()
}

/// The matrix, or its translation alone where it is too flat to invert precisely.
fn invertible(matrix: &Affine3A) -> Affine3A {
    let longest_axis = (matrix.x_axis.length()).max(matrix.y_axis.length()).max(matrix.z_axis.length());
    let volume = matrix.matrix3.determinant().abs();
    if volume.is_normal() && volume > 1e-3 * longest_axis.powi(3) {
        *matrix
    } else {
        Affine3A::from_translation(matrix.translation.into())
    }
}
