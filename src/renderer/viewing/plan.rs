//! Which passes a view's frame has, each ready to record.

use super::{Inputs, header::Header};
use crate::{
    Antialiasing, LightPass, Result, ToneMapping,
    block::glsl,
    passes::{
        Setup,
        exposure::Metering,
        images::OptionalImages,
        light_culling::{self, Bins, LightCulling},
        light_poses::LightPoses,
        lighting::Lighting,
        occlusion::Occlusion,
        tonemap::Tonemap,
    },
    scene::viewpoint::Viewpoint,
};
use bytemuck::Zeroable;
use glam::Vec3;

/// View depths, in metres.
#[derive(Clone, Copy)]
pub(super) struct Depths {
    pub(super) near: f32,
    pub(super) far: f32,
}

pub(super) struct Plan {
    pub(super) view: glsl::View,
    pub(super) images: OptionalImages,
    pub(super) light_poses: Option<LightPoses>,
    pub(super) culls_lights: bool,
    /// `None` without lights, too.
    pub(super) light_culling: Option<LightCulling>,
    pub(super) occlusion: Occlusion,
    pub(super) metering: Option<Metering>,
    pub(super) lighting: Lighting,
    pub(super) tonemap: Tonemap,
}

impl Plan {
    /// `blended` spans the blended surfaces in view.
    pub(super) fn new(
        setup: &Setup<'_>,
        inputs: &Inputs<'_, '_>,
        viewpoint: &Viewpoint,
        header: &Header,
        lights_moved: bool,
        blended: Option<Depths>,
        bins: &mut Bins,
    ) -> Result<Self> {
        let Inputs { snapshot, settings, view, .. } = inputs;
        let (lights, size) = (header.block.light_count, viewpoint.size);
        let binned = settings.light_culling && lights > 0;
        let outside_gbuffer =
            if view.hooks.is_some() { Some(Depths { near: viewpoint.near, far: viewpoint.far }) } else { blended };
        let open_bins =
            outside_gbuffer.filter(|_| binned).map(|surfaces| lit_depths(inputs, viewpoint, surfaces)).transpose()?;
        let screen_occlusion = header.features & glsl::FEATURE_SCREEN_OCCLUSION != 0;
        let curve = match settings.tone_mapping {
            ToneMapping::PbrNeutral => glsl::TONE_PBR_NEUTRAL,
            ToneMapping::Agx => glsl::TONE_AGX,
            ToneMapping::Off => 0,
        };
        let background = snapshot.globals.background && header.block.debug_view == 0;
        Ok(Self {
            view: glsl::View {
                clip_from_relative: viewpoint.clip_from_relative(),
                clip_from_view: viewpoint.clip_from_view,
                view_from_clip: viewpoint.view_from_clip,
                view_from_relative: viewpoint.view_from_relative,
                eye: viewpoint.eye,
                storage_scale: header.storage_scale(view.has_host_surfaces()),
                size: size.as_vec2(),
                pixel_size_base: viewpoint.pixel_size_base,
                pixel_size_slope: viewpoint.pixel_size_slope,
                tile_columns: if binned { light_culling::tile_columns(size) } else { 0 },
                has_open_bins: open_bins.is_some().into(),
                open_bins_near: open_bins.map_or(0.0, |depths| depths.near),
                open_bins_far: open_bins.map_or(1.0, |depths| depths.far),
                has_screen_occlusion: screen_occlusion.into(),
                shadow_bias: header.block.shadow_bias,
                shadow_slope_scale: header.block.shadow_slope_scale,
                per_cascade_texel: header.atlas_sizes[0].as_vec2().recip(),
                per_positional_texel: header.atlas_sizes[1].as_vec2().recip(),
                ..Zeroable::zeroed()
            },
            images: OptionalImages {
                material: inputs.fills_material(),
                noisy_occlusion: settings.ambient_occlusion,
                occlusion: screen_occlusion,
            },
            light_poses: lights_moved.then(|| LightPoses::prepare(setup, lights)).transpose()?,
            culls_lights: settings.light_culling,
            light_culling: binned
                .then(|| LightCulling::prepare(setup, bins, size, lights, open_bins.is_some()))
                .transpose()?,
            occlusion: Occlusion::prepare(
                setup,
                screen_occlusion,
                settings.ambient_occlusion,
                settings.contact_shadows,
                header.sun_casts,
            )?,
            metering: header.meter.map(|meter| Metering::prepare(setup, meter)).transpose()?,
            lighting: Lighting::prepare(setup, header.features, inputs.has_deferred_pass(), background)?,
            tonemap: Tonemap::prepare(
                setup,
                view.target,
                curve,
                settings.antialiasing == Antialiasing::On,
                header.block.debug_view,
            )?,
        })
    }
}

impl Inputs<'_, '_> {
    /// A host's surfaces in the G-buffer cannot be drawn a second time by us.
    fn has_deferred_pass(&self) -> bool {
        self.settings.light_pass == LightPass::Deferred || self.view.has_host_surfaces()
    }

    /// Custom materials have only the G-buffer shader that writes both attachments.
    pub(super) fn fills_material(&self) -> bool {
        self.has_deferred_pass() || self.resident.batches.any_custom || self.view.full_gbuffer
    }
}

/// The part of `surfaces` that any light reaches into. It is never empty.
fn lit_depths(inputs: &Inputs<'_, '_>, viewpoint: &Viewpoint, surfaces: Depths) -> Result<Depths> {
    let (mut near, mut far) = (f32::MAX, f32::MIN);
    let mut add = |position: Vec3, range: f32| {
        if viewpoint.frustum.distance_outside(position) < range {
            (near, far) = (near.min(viewpoint.depth(position) - range), far.max(viewpoint.depth(position) + range));
        }
    };
    match inputs.view.lighting {
        Some(host) => host.active_lights()?.for_each(|light| add(light.position, light.range)),
        None => inputs
            .snapshot
            .light_poses
            .iter()
            .zip(inputs.snapshot.light_traits.iter())
            .for_each(|(pose, light)| add(pose.position, light.range)),
    }
    let far = far.min(surfaces.far).min(viewpoint.far).max(viewpoint.near);
    let near = near.max(surfaces.near).max(viewpoint.near).min(far);
    // A little wider, for rounding.
    let margin = 1e-3 * near.abs().max(f32::MIN_POSITIVE);
    Ok(Depths { near: near - margin, far: far + margin.max(1e-3 * far.abs()) })
}
