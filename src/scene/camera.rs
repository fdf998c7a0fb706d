//! Cameras: a place, and a lens or the host's own matrices.

use glam::Mat4;

/// How a camera projects. Distances are in metres along its -Z axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lens {
    /// `y_fov` is the whole vertical angle in radians. The target decides the aspect ratio.
    Perspective {
        y_fov: f32,
        near: f32,
        far: Option<f32>,
    },
    Orthographic {
        half_height: f32,
        near: f32,
        far: f32,
    },
    /// View space to Vulkan clip space: Y down, depth 1 at the near plane and 0 at the far one.
    Matrix(Mat4),
}

/// Where a view is seen from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Rigid: rotation and translation alone.
    pub(crate) world_from_view: Mat4,
    pub(crate) lens: Lens,
}
