//! A panorama, prefiltered for image-based lighting.

use super::texture::FloatImage;
use std::sync::Arc;

/// Layers of [`Panorama::filtered`]: GGX reflections at roughness 0.2, 0.4, 0.6, 0.8 and 1, then
/// the cosine-weighted mean radiance.
pub(crate) const FILTERED_LAYERS: u32 = 6;

/// Equirectangular: `u = 0.5 + atan2(x, -z) / 2 pi` and `v = acos(y) / pi`.
#[derive(Debug, PartialEq)]
pub(crate) struct Panorama {
    pub(crate) sharp: FloatImage,
    /// The layers, one below the other.
    pub(crate) filtered: FloatImage,
    /// Multiplies both into radiance, which may lie past the range of half floats.
    pub(crate) scale: f32,
    /// Over the sphere, with `scale` applied.
    pub(crate) mean_luminance: f32,
}

/// A panorama that lights the scene. Clones share it.
#[derive(Clone, Debug, PartialEq)]
pub struct Environment(pub(crate) Arc<Panorama>);
