//! Compiles, reflects and guards the GLSL that users write.

mod interface;
mod link;
mod material;
mod source;

pub(crate) use interface::{MAX_MATERIAL_TEXTURES, MAX_PARAMETER_BLOCKS, MaterialInterface};
pub(crate) use link::{
    MaterialCode, PointLightCode, VertexCode, compile_builtin, compile_gbuffer_decoder, compile_material,
    compile_point_light, warm_up,
};
pub use material::CustomMaterial;
pub use source::ShaderSource;

/// The loop turns that a user's GLSL may take for one pixel or vertex, across all its lights.
pub const LOOP_BUDGET: u32 = 1024;
