//! The lighting half of a Vulkan engine.

pub mod block;
mod error;
mod import;
mod scene;
mod shader;

pub use {ash, glam, gpu_allocator};

pub use error::{Diagnostic, Error, ErrorKind, Result};

// Scene
pub use scene::{
    Scene,
    bounds::Bounds,
    camera::Camera,
    color::{Color, DEFAULT_AMBIENT},
    edit::{cameras::CameraInfo, playback::ClipInfo},
    light::{Light, MAX_LIGHTS, Spot},
    material::{AlphaMode, Material},
    model::Model,
    snapshot::Snapshot,
    store::tree::NodeId,
    transform::Transform,
};

// Import

// Shaders
pub use shader::{CustomMaterial, LOOP_BUDGET, ShaderSource};

// Renderer
