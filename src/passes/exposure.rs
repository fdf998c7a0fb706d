//! Meters the light on what is seen, and writes the exposure into the block before anything is lit.

use super::{Pass, Setup};
use crate::{Result, block::glsl, gpu::pipeline::shader};
use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::UVec3;

/// The push constants of `exposure.comp`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Meter {
    pub(crate) sets_ambient: u32,
    pub(crate) ambient_lux: f32,
    pub(crate) fallback_lux: f32,
}

pub(crate) struct Metering {
    pipeline: vk::Pipeline,
    meter: Meter,
}

impl Metering {
    pub(crate) fn prepare(setup: &Setup<'_>, meter: Meter) -> Result<Self> {
        Ok(Self {
            pipeline: setup.compute_pipeline(
                shader!("exposure.comp"),
                glsl::FEATURE_SPOTS | glsl::FEATURE_MASKS | glsl::FEATURE_EXPONENTS,
            )?,
            meter,
        })
    }

    pub(crate) fn record(&self, pass: &Pass<'_>) {
        pass.commands.push(*pass.layouts.work, &self.meter);
        pass.dispatch(self.pipeline, UVec3::ONE);
    }
}
