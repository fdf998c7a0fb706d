//! Spreads the lights' poses over their records in the block, so that a moving light uploads 32 bytes.

use super::{Pass, Setup};
use crate::{Result, gpu::pipeline::shader};
use ash::vk;

pub(crate) struct LightPoses {
    pipeline: vk::Pipeline,
    lights: u32,
}

impl LightPoses {
    pub(crate) fn prepare(setup: &Setup<'_>, lights: u32) -> Result<Self> {
        Ok(Self { pipeline: setup.compute_pipeline(shader!("light_poses.comp"), 0)?, lights })
    }

    pub(crate) fn record(&self, pass: &Pass<'_>) {
        pass.dispatch_over_lights(self.pipeline, self.lights);
    }
}
