//! Light masks and falloff curves.

use super::texture::FloatImage;
use std::sync::Arc;

/// How a direction in the light's frame finds its texel; see `glsl/ashlight/mask.glsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MaskKind {
    /// Faces +X, -X, +Y in the upper row and -Y, +Z, -Z in the lower, each oriented as in Vulkan.
    Cube = 1,
    /// Spans a spot's cone: +X to the right, +Y at the top.
    Projector = 2,
    /// Rows run from -Z (first) to +Z (last), columns from +X (first) through +Y round to +X
    /// (last). Texel centres lie exactly on both ends.
    Polar = 3,
}

/// A picture that tints a light by direction, and turns with it. Clones share the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    pub(crate) kind: MaskKind,
    pub(crate) image: Arc<FloatImage>,
}

/// Attenuation as a table over `distance / range`. Clones share the table.
#[derive(Clone, Debug, PartialEq)]
pub struct FalloffCurve {
    /// One row of grey texels; the first lies at the light and the last at its range.
    pub(crate) image: Arc<FloatImage>,
}
