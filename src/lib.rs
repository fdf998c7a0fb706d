//! The lighting half of a Vulkan engine.

pub mod block;
mod error;
mod gpu;
pub mod host;
mod import;
mod passes;
mod renderer;
mod scene;
mod shader;
mod shadow;

pub use {ash, glam, gpu_allocator};

pub use error::{Diagnostic, Error, ErrorKind, Result};

// Scene
pub use scene::{
    Scene,
    bounds::Bounds,
    camera::Camera,
    color::Color,
    edit::{cameras::CameraInfo, playback::ClipInfo},
    light::{Light, MAX_LIGHTS, Spot},
    material::{AlphaMode, Material},
    model::Model,
    snapshot::Snapshot,
    store::tree::NodeId,
    transform::Transform,
};

// Import
pub use import::assets::{Assets, LoadProgress};
pub use scene::{
    environment::Environment,
    mask::{FalloffCurve, Mask},
    mesh::Mesh,
    mesh_data::MeshData,
    texture::{Texture, Wrap},
};

// Shaders
pub use shader::{CustomMaterial, LOOP_BUDGET, ShaderSource, glsl};
pub use shaderc;

// Renderer
pub use gpu::{
    context::HostDevice,
    image::{DEPTH_FORMAT, GEOMETRY_FORMAT, MATERIAL_FORMAT, RADIANCE_FORMAT},
    requirements::Requirements,
};
pub use passes::{
    hooks::{HookPass, Hooks, HostCaster, ShadowView},
    target::{Output, Target},
};
pub use renderer::{
    Renderer,
    settings::{Antialiasing, DebugView, Exposure, LightPass, Settings, ToneMapping},
    shaders::request::{ShaderRequest, ShaderStatus},
    statistics::Statistics,
    token::FrameToken,
    view::{AttachmentImage, Attachments, View},
};
pub use shadow::settings::ShadowSettings;
