//! The parameters and textures that a custom material declares, and their place in set 2.

use crate::{Error, Result};
use std::ops::Range;

/// Uniform blocks take bindings `0..MAX_PARAMETER_BLOCKS`.
pub(crate) const MAX_PARAMETER_BLOCKS: u32 = 4;
/// Textures take the bindings after the blocks'.
pub(crate) const MAX_MATERIAL_TEXTURES: u32 = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct MaterialInterface {
    /// The bytes of binding `i` within one buffer.
    pub(crate) blocks: Vec<Range<usize>>,
    /// The name at binding `MAX_PARAMETER_BLOCKS + i`.
    pub(crate) textures: Vec<String>,
}

impl MaterialInterface {
    pub(crate) fn parameter_bytes(&self, _values: &[(String, Vec<f32>)]) -> Result<Vec<u8>> {
        Err(Error::unsupported("material parameters are not linked yet"))
    }
}
