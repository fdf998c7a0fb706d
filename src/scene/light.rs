//! Lights, in photometric units.

use super::{
    color::Color,
    mask::{FalloffCurve, Mask},
};
use glam::Vec4;

/// The most point and spot lights in one scene.
pub const MAX_LIGHTS: usize = 262_144;

/// A point light, a spot light if it has a cone, or the sun if it is on the root.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Whether it shines. Default `true`.
    pub enabled: bool,
    /// Whether it casts shadows. Default `false`; `true` for the sun.
    pub shadows: bool,
    /// Default white.
    pub color: Color,
    /// Lux for the sun; lux at 1 m, which is candela, for the others.
    pub illuminance: f32,
    /// Where the light ends, in metres. Without one it falls as 1 / d^2 until 0.001 lux.
    pub range: Option<f32>,
    /// Attenuation is `clamp(1 - (d / range)^exponent, 0, 1) / d^2`. Default 4, as in glTF.
    pub falloff_exponent: f32,
    /// Scales the specular term. Default 1.
    pub specular_strength: f32,
    /// The cone around the node's -Z axis that makes it a spot light.
    pub spot: Option<Spot>,
    /// Tints the light by direction.
    pub mask: Option<Mask>,
    /// Replaces the whole attenuation by distance.
    pub falloff_curve: Option<FalloffCurve>,
    /// The size of the source, which softens its shadows: metres, or radians for the sun. Default 0.
    pub radius: f32,
    /// Free for shaders. Default zero.
    pub user: Vec4,
    /// Whether the light maps hold this light, so that surfaces with one skip it. Default `false`.
    pub baked: bool,
}

/// The cone of a spot light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// The half-angle at which the light ends, in radians, up to a right angle.
    pub angle: f32,
    /// The half-angle at which it starts to fade. Default 0.
    pub inner_angle: f32,
}
