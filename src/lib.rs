//! The lighting half of a Vulkan engine.

pub mod block;
mod error;
mod import;
mod scene;
mod shader;

pub use {ash, glam, gpu_allocator};

pub use error::{Diagnostic, Error, ErrorKind, Result};

// Scene

// Import

// Shaders
pub use shader::{CustomMaterial, LOOP_BUDGET, ShaderSource};

// Renderer
