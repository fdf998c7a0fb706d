//! Fits the sun's cascades to a view.
//!
//! A cascade covers a shell around the eye. Its size does not depend on where the camera looks, and
//! it moves by whole texels of a grid fixed in the world, so shadows stay still (Valient 2008).

use super::{settings::ShadowSettings, step_up};
use crate::{
    block::CASCADE_COUNT,
    scene::{bounds::Bounds, viewpoint::Viewpoint},
};
use arrayvec::ArrayVec;
use glam::{DMat3, DMat4, DVec2, DVec3, I64Vec2, Mat4, Vec3};

/// The share of a cascade's reach over which the next takes over.
pub(crate) const BLEND: f32 = 0.1;
/// How much farther a cascade may reach than the one before. More would show as a jump in sharpness.
const LARGEST_RATIO: f32 = 3.2;
/// Room for the filter at a map's edge, as a share of its side.
const BORDER: f32 = 0.02;

/// The world as the sun sees it. Cascades on equal grids hold equal texels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    /// Z points at the sun.
    sun_from_world: DMat3,
    /// The heights along Z at which depth is 0 and 1.
    bottom: f64,
    top: f64,
    texel_size: f64,
    pub(crate) side: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cascade {
    pub(crate) grid: Grid,
    pub(crate) first_texel: I64Vec2,
    /// The eye distance at which it ends.
    pub(crate) split: f32,
}

impl Cascade {
    /// From world positions less `origin` to x and y in -1..1, and depth.
    pub(crate) fn clip_from_relative(&self, origin: Vec3) -> Mat4 {
        let Grid { sun_from_world, bottom, top, texel_size, side } = self.grid;
        let half_side = f64::from(side) / 2.0;
        let center = ((self.first_texel.as_dvec2() + half_side) * texel_size).extend(bottom);
        let scale = DVec2::splat(1.0 / (half_side * texel_size)).extend(1.0 / (top - bottom));
        let shift = DMat4::from_translation(sun_from_world * origin.as_dvec3() - center);
        (DMat4::from_scale(scale) * shift * DMat4::from_mat3(sun_from_world)).as_mat4()
    }
}

/// `scene` holds every caster. It holds every receiver too, unless `receivers_anywhere`.
pub(crate) fn fit(
    view: &Viewpoint,
    sun_direction: Vec3,
    scene: Bounds,
    receivers_anywhere: bool,
    settings: &ShadowSettings,
) -> ArrayVec<Cascade, { CASCADE_COUNT as usize }> {
    let mut cascades = ArrayVec::new();
    if scene.is_empty() || scene.radius() == 0.0 {
        return cascades;
    }
    let scene = coarsened(scene);
    let sun_from_world = sun_frame(sun_direction);
    let seen_by_sun = scene.corners().map(|corner| sun_from_world * corner.as_dvec3());
    let low = seen_by_sun.into_iter().fold(DVec3::INFINITY, DVec3::min);
    let high = seen_by_sun.into_iter().fold(DVec3::NEG_INFINITY, DVec3::max);
    let scene_width = (high - low).truncate().max_element();

    let (near, far) = reach(view, scene, receivers_anywhere, settings.half_extent);
    let side = settings.map_size;
    let usable_texels = f64::from(side) * f64::from(1.0 - 2.0 * BORDER) - 4.0;
    let mut start = near;
    for split in splits(view, near, far, settings.cascades) {
        let (distance, radius) = sphere_around(view, start, split);
        let holds_scene = 2.0 * f64::from(radius) >= scene_width;
        let (center, width) = if holds_scene {
            ((low + high) / 2.0, scene_width)
        } else {
            (sun_from_world * (view.eye.as_dvec3() + (view.forward * distance).as_dvec3()), 2.0 * f64::from(radius))
        };
        let texel_size = f64::from(step_up((width / usable_texels) as f32, 16.0));
        let first_texel = (center.truncate() / texel_size - f64::from(side) / 2.0).round().as_i64vec2();
        let grid = Grid { sun_from_world, bottom: low.z, top: high.z, texel_size, side };
        let last_split = if settings.half_extent > 0.0 { far } else { f32::MAX };
        cascades.push(Cascade { grid, first_texel, split: if holds_scene { last_split } else { split } });
        if holds_scene {
            break;
        }
        start = split - BLEND * split.abs();
    }
    cascades
}

/// Right, down and towards the sun, as it looks along its rays.
fn sun_frame(direction: Vec3) -> DMat3 {
    let to_sun = -direction.as_dvec3().normalize();
    let right = DVec3::Y.cross(to_sun).try_normalize().unwrap_or(DVec3::X);
    DMat3::from_cols(right, right.cross(to_sun), to_sun).transpose()
}

/// Grown to a coarse grid, so that a caster moving about in it seldom changes it.
fn coarsened(bounds: Bounds) -> Bounds {
    let cell = step_up(bounds.radius() / 16.0, 1.0);
    Bounds { min: ((bounds.min / cell - 0.25).floor()) * cell, max: ((bounds.max / cell + 0.25).ceil()) * cell }
}

/// The eye distances between which there are shadows.
fn reach(view: &Viewpoint, scene: Bounds, receivers_anywhere: bool, half_extent: f32) -> (f32, f32) {
    let distances = scene.corners().map(|corner| view.distance(corner));
    let mut farthest = distances.into_iter().fold(f32::MIN, f32::max);
    let (mut nearest, mut visible) = (distances.into_iter().fold(f32::MAX, f32::min), view.far);
    if !view.is_orthographic() {
        nearest = scene.distance_squared(view.eye).sqrt();
        // A bound that stays the same while the eye moves about in the scene, so that the maps do too.
        farthest = nearest + 2.0 * scene.radius();
        visible = view.far * (view.half_diagonal() / view.near).hypot(1.0);
    }
    if receivers_anywhere {
        (nearest, farthest) = (view.near, farthest + 2.0 * scene.radius());
    }
    // The last cascade fades over its end, which must lie past all that is seen.
    let far = farthest.min(visible);
    let far = far + far.abs() * BLEND / (1.0 - BLEND);
    let cell = step_up((far - nearest).abs().max(scene.radius() * 1e-6) / 8.0, 1.0);
    let far = if half_extent > 0.0 { half_extent } else { (far / cell).ceil() * cell };
    (((nearest / cell).floor() * cell).max(view.near).min(far - far.abs() * BLEND), far)
}

/// Each a like ratio farther than the last, as pixels grow; evenly for an orthographic camera.
fn splits(view: &Viewpoint, near: f32, far: f32, count: u32) -> impl Iterator<Item = f32> {
    let ratio = (far / near).powf(1.0 / count as f32).min(LARGEST_RATIO);
    (0..count).rev().map(move |from_last| {
        if view.is_orthographic() {
            far - (far - near) * from_last as f32 / count as f32
        } else {
            far / ratio.powi(from_last as i32)
        }
    })
}

/// The smallest sphere around what is seen between two eye distances: how far ahead its centre
/// lies, and its radius.
fn sphere_around(view: &Viewpoint, start: f32, end: f32) -> (f32, f32) {
    if view.is_orthographic() {
        return ((start + end) / 2.0, view.half_diagonal().hypot((end - start) / 2.0));
    }
    let (sine, cosine) = view.half_diagonal().atan2(view.near).sin_cos();
    let center = ((start + end) / (2.0 * cosine)).min(end * cosine);
    (center, (end * sine).hypot(end * cosine - center))
}
