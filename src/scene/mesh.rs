//! Checked geometry, packed as the GPU reads it.

use super::bounds::Bounds;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Topology {
    Triangles,
    Lines,
    Points,
}

/// All of a vertex but its position, which shadow passes read alone.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Attributes {
    /// Signed normalised; w is unused. Zero on points and lines without normals, which are unlit.
    pub(crate) normal: [i16; 4],
    /// Signed normalised; w is the handedness. Zero without tangents.
    pub(crate) tangent: [i8; 4],
    pub(crate) uv: [[f32; 2]; 2],
    /// Linear, unsigned normalised.
    pub(crate) color: [u16; 4],
}

/// The joints that move a vertex. The weights add up to 1.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Influence {
    pub(crate) joints: [u16; 4],
    pub(crate) weights: [f32; 4],
}

/// What one morph target adds to one vertex.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MorphDelta {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) tangent: Vec3,
}

/// Never empty; every number is finite and every index in range.
#[derive(Debug)]
pub(crate) struct Geometry {
    pub(crate) name: String,
    pub(crate) topology: Topology,
    pub(crate) positions: Vec<Vec3>,
    pub(crate) attributes: Vec<Attributes>,
    pub(crate) indices: Vec<u32>,
    pub(crate) bounds: Bounds,
    /// Whether the triangles enclose a volume and face outwards, so that from outside its front
    /// faces cast all of its shadow.
    pub(crate) closed: bool,
    /// One for each vertex, or none.
    pub(crate) influences: Vec<Influence>,
    /// The rest bounds of the vertices that each joint moves. Longer than any joint index.
    pub(crate) joint_bounds: Vec<Bounds>,
    /// Target by target, one for each vertex.
    pub(crate) morph_deltas: Vec<MorphDelta>,
    /// For each target, the farthest that it moves a vertex.
    pub(crate) morph_reach: Vec<f32>,
}

/// Geometry that is ready to draw. Clones share it, on the GPU too.
#[derive(Clone, Debug)]
pub struct Mesh(pub(crate) Arc<Geometry>);
