//! The faces of point and spot lights that a view needs, and the size of each.

use super::{ranking::Ranked, settings::ShadowSettings, step_up};
use crate::scene::{snapshot::Snapshot, viewpoint::Viewpoint};
use glam::{Mat3, Mat4, Quat, Vec3, Vec4};
use std::f32::consts::FRAC_1_SQRT_2;

/// Radians. A wider spot takes the faces of a cube: one map would spend its texels on the rim.
const WIDEST_SINGLE_MAP: f32 = 1.05;
/// The near plane, as a share of the range. Reversed float depth loses nothing by its being so near.
const NEAR_SHARE: f32 = 1e-6;
/// The texels that all tiles share at a resolution scale of 1, which bounds the cost of a frame in
/// which every light moves.
const TEXEL_BUDGET: f32 = 24e6;
/// Where the budget allows, a tile is up to this much finer than the pixels that it is seen in.
const MOST_OVERSAMPLING: f32 = 4.0;
/// A penumbra hides the texels, so a soft light's tile is only this share of the pixels that it spans.
const SOFT_SHARPNESS: f32 = 0.5;
const SMALLEST_SIDE: f32 = 32.0;
/// The largest side of a spot's only map. A cube's faces get half of it.
const LARGEST_SIDE: f32 = 2048.0;
/// Sides change by a quarter of an octave, which the eye does not catch.
const STEPS_PER_OCTAVE: f32 = 4.0;
/// Texels around a face for the filter to reach into.
const BORDER: f32 = 2.0;
/// And the share of the side that a soft light's penumbra adds to that.
const SOFT_BORDER: f32 = 0.08;

/// One map of one light.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    /// The light's place among the casters, and its index in the snapshot.
    pub(crate) slot: u32,
    pub(crate) light: u32,
    /// 0 to 5, as `ash_cube_face` counts. A spot's only map is 5.
    pub(crate) index: u32,
    /// Texels.
    pub(crate) side: u32,
    /// The side past which nothing would look better.
    finest_side: f32,
    /// Its claim on the budget.
    weight: f32,
}

/// What the faces of one light share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LightFrame {
    pub(crate) position: Vec3,
    pub(crate) faces_from_world: Quat,
    pub(crate) range: f32,
    pub(crate) single_map: bool,
    cone: Option<f32>,
    soft: bool,
}

impl LightFrame {
    pub(crate) fn new(snapshot: &Snapshot, index: u32) -> Self {
        let (light, pose) = (&snapshot.lights[index as usize], &snapshot.light_poses[index as usize]);
        let cone = light.spot.map(|spot| spot.angle);
        Self {
            position: pose.position,
            // A point light's maps do not turn with it, so they last while it only turns.
            faces_from_world: if cone.is_some() { Quat::from_array(pose.rotation).inverse() } else { Quat::IDENTITY },
            range: snapshot.light_traits[index as usize].range,
            single_map: cone.is_some_and(|angle| angle <= WIDEST_SINGLE_MAP),
            cone,
            soft: light.radius > 0.0,
        }
    }

    pub(crate) fn near(&self) -> f32 {
        self.range * NEAR_SHARE
    }

    /// The tangent of a map's half-angle, border included.
    pub(crate) fn tangent(&self, side: u32) -> f32 {
        let border = (BORDER / side as f32 + if self.soft { SOFT_BORDER } else { 0.0 }).min(0.3);
        self.lit_tangent() / (1.0 - 2.0 * border)
    }

    /// From positions less the light's to a face's clip space, with depth `near / distance`.
    pub(crate) fn clip_from_relative(&self, face: u32, side: u32) -> Mat4 {
        let focal = 1.0 / self.tangent(side);
        let projection = Mat4::from_cols(Vec4::X * focal, Vec4::Y * focal, Vec4::W, Vec4::Z * self.near());
        projection * Mat4::from_mat3(self.face_from_world(face))
    }

    fn lit_tangent(&self) -> f32 {
        self.cone.filter(|_| self.single_map).map_or(1.0, |angle| angle.tan().max(1e-4))
    }

    /// As `ash_to_cube_face`: right, down and ahead.
    fn face_from_world(&self, face: u32) -> Mat3 {
        let side = if face.is_multiple_of(2) { 1.0 } else { -1.0 };
        let [right, down, ahead] = match face / 2 {
            0 => [Vec3::Z * -side, Vec3::NEG_Y, Vec3::X * side],
            1 => [Vec3::X, Vec3::Z * side, Vec3::Y * side],
            _ => [Vec3::X * side, Vec3::NEG_Y, Vec3::Z * side],
        };
        Mat3::from_cols(right, down, ahead).transpose() * Mat3::from_quat(self.faces_from_world)
    }

    /// Whether a face holds any of the light, and any of the view.
    fn needs(&self, face: u32, view: &Viewpoint) -> bool {
        let in_cone = match self.cone {
            Some(_) if self.single_map => face == 5,
            Some(angle) => face == 5 || (face != 4 && angle.cos() < FRAC_1_SQRT_2),
            None => true,
        };
        let (world_from_face, tangent) = (self.face_from_world(face).transpose(), self.lit_tangent());
        let corner =
            |x: f32, y: f32| self.position + world_from_face * Vec3::new(x * tangent, y * tangent, 1.0) * self.range;
        in_cone
            && view.frustum.touches_hull(&[
                self.position,
                corner(-1.0, -1.0),
                corner(1.0, -1.0),
                corner(-1.0, 1.0),
                corner(1.0, 1.0),
            ])
    }

    fn finest_side(&self, sharp_side: f32) -> f32 {
        let largest = if self.single_map { LARGEST_SIDE } else { LARGEST_SIDE / 2.0 };
        largest.min(sharp_side * if self.soft { SOFT_SHARPNESS } else { MOST_OVERSAMPLING })
    }

    /// The most pixels that the face spans on screen, at any distance that its light is strong at.
    fn sharp_side(&self, face: u32, view: &Viewpoint) -> f32 {
        let ahead = self.face_from_world(face).row(2);
        let spans = (2..24).map(|step| {
            let distance = self.range * FRAC_1_SQRT_2.powi(step);
            let half_width = distance * self.lit_tangent();
            2.0 * half_width / view.pixel_size((self.position + ahead * distance).distance(view.eye).max(half_width))
        });
        spans.fold(1.0, f32::max).min(LARGEST_SIDE)
    }
}

/// Lists the faces, largest first. Together their cells fit the atlas.
pub(crate) fn choose(
    faces: &mut Vec<Face>,
    snapshot: &Snapshot,
    casters: &[Ranked],
    view: &Viewpoint,
    settings: &ShadowSettings,
) {
    faces.clear();
    for (slot, caster) in (0..).zip(casters) {
        let frame = LightFrame::new(snapshot, caster.index);
        // A faint light's errors show less.
        let share = (caster.significance / casters[0].significance).max(1e-4).powf(0.125);
        for index in (0..6).filter(|&face| frame.needs(face, view)) {
            let sharp_side = frame.sharp_side(index, view);
            faces.push(Face {
                slot,
                light: caster.index,
                index,
                side: 0,
                finest_side: frame.finest_side(sharp_side),
                weight: sharp_side.sqrt() * share,
            });
        }
    }

    let wanted = |face: &Face, scale: f32| (face.weight * scale).min(face.finest_side).max(SMALLEST_SIDE);
    let scale =
        largest_scale(1e4, |scale| faces.iter().map(|face| wanted(face, scale).powi(2)).sum::<f32>() <= TEXEL_BUDGET);
    // Below this a map shows nothing, unless the atlas has no room for as many.
    let room = settings.atlas_size / (faces.len().isqrt() as u32 + 1).next_power_of_two();
    let least = room.min(SMALLEST_SIDE as u32);
    let side = |face: &Face, shrink: f32| {
        let side = step_up(wanted(face, scale) * settings.resolution_scale * shrink * 0.92, STEPS_PER_OCTAVE);
        (side.round() as u32).clamp(least, settings.atlas_size)
    };
    let area =
        |shrink: f32| faces.iter().map(|face| u64::from(side(face, shrink).next_power_of_two()).pow(2)).sum::<u64>();
    let shrink = largest_scale(1.0, |shrink| area(shrink) <= u64::from(settings.atlas_size).pow(2));
    for face in faces.iter_mut() {
        face.side = side(face, shrink);
    }
    faces.sort_unstable_by_key(|face| (std::cmp::Reverse(face.side), face.light, face.index));
}

/// Bisects the sixteen octaves below `most`.
fn largest_scale(most: f32, fits: impl Fn(f32) -> bool) -> f32 {
    if fits(most) {
        return most;
    }
    (0..10).fold(most / 65536.0, |scale, step| {
        Some(scale * (8.0 / (1 << step) as f32).exp2()).filter(|&larger| fits(larger)).unwrap_or(scale)
    })
}
