//! Pictures in memory, and how materials sample them.

use glam::Affine2;
use std::sync::Arc;

/// 8-bit RGBA texels, rows from the top. The slot that uses them decides if they are sRGB.
#[derive(PartialEq)]
pub(crate) struct ByteImage {
    pub(crate) name: String,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) texels: Vec<u8>,
}

/// Linear half-float RGBA texels, rows from the top. All are finite and none is negative.
#[derive(PartialEq)]
pub(crate) struct FloatImage {
    pub(crate) name: String,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) texels: Vec<[half::f16; 4]>,
}

impl std::fmt::Debug for ByteImage {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} ({}x{})", self.name, self.width, self.height)
    }
}

impl std::fmt::Debug for FloatImage {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} ({}x{})", self.name, self.width, self.height)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pixels {
    Bytes(Arc<ByteImage>),
    Floats(Arc<FloatImage>),
}

/// What lies past a texture's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The edge texel.
    Clamp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Filter {
    Nearest,
    #[default]
    Linear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sampling {
    pub(crate) wrap: [Wrap; 2],
    pub(crate) magnify: Filter,
    pub(crate) minify: Filter,
    /// `None` samples the full-size level alone.
    pub(crate) mipmaps: Option<Filter>,
}

impl Default for Sampling {
    fn default() -> Self {
        let linear = Filter::Linear;
        Self {
            wrap: [Wrap::Repeat; 2],
            magnify: linear,
            minify: linear,
            mipmaps: Some(linear),
        }
    }
}

/// A picture and the way that it is sampled. Clones share the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    pub(crate) pixels: Pixels,
    pub(crate) sampling: Sampling,
    /// 0 or 1.
    pub(crate) uv_set: u32,
    pub(crate) transform: Affine2,
    /// Bytes are data, not sRGB colour. Only a custom material's textures need to say so.
    pub(crate) is_data: bool,
}
