//! The lighting block at set 0, binding 3: its layout, and writers by name.
//!
//! Everything here is derived from [`GLSL`] at build time. A member of an array of structs is named
//! like `lights.range`, and the index picks the element.
//!
//! ```
//! use ashlight::{Color, block::{self, LightingBlock}, glam::Vec3};
//!
//! let mut lighting = LightingBlock::defaults();
//! lighting.write_ambient(Color::srgb(0.2, 0.2, 0.3), 1.0)?;
//! lighting.write_uint("light_count", 0, 1)?;
//! lighting.write_vec3("lights.position", 0, Vec3::new(0.0, 2.0, 0.0))?;
//! lighting.write_float("lights.range", 0, 10.0)?;
//! lighting.write_float("lights.illuminance", 0, 100.0)?;
//!
//! let range = block::field_offset("lights.range", 0)?;
//! assert_eq!(lighting.bytes()[range..][..4], 10f32.to_le_bytes());
//! assert!(lighting.write_float("lights.rnage", 0, 1.0).is_err());
//! # Ok::<(), ashlight::Error>(())
//! ```

#[cfg(test)]
mod tests;
mod writer;

/// The constants and structs of the GLSL, without their `ASH_` and `Ash`.
#[allow(dead_code, reason = "many of the constants matter only to shaders")]
pub(crate) mod glsl {
    include!(concat!(env!("OUT_DIR"), "/glsl_types.rs"));
}

pub use writer::LightingBlock;

use crate::{
    Error, Result,
    scene::{color::Color, light::MAX_LIGHTS},
};

/// The descriptor set that holds the block.
pub const SET: u32 = 0;
/// The block's binding in that set.
pub const BINDING: u32 = 3;
/// The most cascades that the sun can have.
pub const CASCADE_COUNT: u32 = glsl::CASCADE_COUNT;
/// The most point and spot lights that can have shadows at once.
pub const MAX_CASTERS: u32 = glsl::MAX_CASTERS;
/// The default of `shadows.max_casters`.
pub const DEFAULT_CASTERS: u32 = 256;
/// A light's `caster` when it has no shadow map.
pub const NO_SHADOW: u32 = glsl::NO_SHADOW;
/// The ambient colour of a new scene and of [`LightingBlock::defaults`], at energy 1.
pub const DEFAULT_AMBIENT: Color = crate::scene::color::DEFAULT_AMBIENT;
/// The block's declaration.
pub const GLSL: &str = include_str!("../../glsl/ashlight/block.glsl");
/// The block's size in bytes without any light. Each adds [`LIGHT_STRIDE`].
pub const SIZE: usize = glsl::LIGHTS_OFFSET;
/// The size in bytes of one element of `lights`.
pub const LIGHT_STRIDE: usize = size_of::<glsl::Light>();
/// Every field, in the order of their offsets.
pub const FIELDS: &[Field] = include!(concat!(env!("OUT_DIR"), "/block_fields.rs"));

/// One row of [`FIELDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Such as `exposure`, `lights.range` or `casters.tiles[2]`.
    pub name: &'static str,
    /// Its GLSL type.
    pub kind: FieldKind,
    /// Bytes from the start of the block, at index 0.
    pub offset: usize,
    /// Bytes from one index to the next.
    pub stride: usize,
    /// How many indices it has; 1 outside arrays.
    pub count: usize,
}

/// The GLSL type of a [`Field`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldKind {
    /// `uint`
    Uint,
    /// `float`
    Float,
    /// `vec3`
    Vec3,
    /// `vec4`
    Vec4,
    /// `mat4`, by columns.
    Mat4,
}

impl Field {
    fn named(name: &str) -> Result<&'static Self> {
        let found = FIELDS.iter().find(|field| field.name == name);
        found.ok_or_else(|| Error::unknown("field of the lighting block", name, FIELDS.iter().map(|field| field.name)))
    }

    fn offset_at(&self, index: usize) -> Result<usize> {
        if index >= self.count {
            return Err(Error::limit(&format!("the index into `{}`", self.name), index, self.count - 1));
        }
        Ok(self.offset + index * self.stride)
    }
}

/// The byte offset of a field. `index` is 0 outside arrays.
pub fn field_offset(name: &str, index: usize) -> Result<usize> {
    Field::named(name)?.offset_at(index)
}

/// The byte offset of a member, such as `fade` or `tiles[0]`, of a positional caster slot.
pub fn caster_field(name: &str, slot: usize) -> Result<usize> {
    field_offset(&format!("casters.{name}"), slot)
}
