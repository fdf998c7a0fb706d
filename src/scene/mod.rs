//! Nodes, lights, cameras, meshes, materials, animation and the snapshot that the renderer draws.

pub(crate) mod bounds;
pub(crate) mod camera;
pub(crate) mod color;
pub(crate) mod environment;
pub(crate) mod light;
pub(crate) mod mask;
pub(crate) mod material;
pub(crate) mod mesh;
pub(crate) mod model;
pub(crate) mod snapshot;
pub(crate) mod texture;
