//! `skinning`: morphs and skins the instances whose pose has changed, for every later pass.

use super::Setup;
use crate::{
    Result,
    gpu::{
        commands::Commands,
        descriptors::Layouts,
        pipeline::{PipelineSpec, shader},
    },
};
use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::UVec3;

/// The least `maxComputeWorkGroupCount` of any device.
const MOST_GROUPS: u32 = 65_535;

/// The push constants of `skinning.comp`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SkinLayout {
    pub(crate) vertex_count: u32,
    /// Where each stream starts, in words.
    pub(crate) attributes: u32,
    pub(crate) influences: u32,
    pub(crate) morph_deltas: u32,
    pub(crate) target_count: u32,
    /// In vec4s of the pose.
    pub(crate) first_weight: u32,
}

#[derive(Default)]
pub(crate) struct Skinning {
    pipeline: vk::Pipeline,
    jobs: Vec<(vk::DescriptorSet, SkinLayout)>,
}

impl Skinning {
    pub(crate) fn start_frame(&mut self) {
        self.jobs.clear();
    }

    pub(crate) fn add(&mut self, setup: &Setup<'_>, set: vk::DescriptorSet, layout: SkinLayout) -> Result<()> {
        self.pipeline =
            setup.built_in.pipeline(PipelineSpec::compute(*setup.layouts.skinning, shader!("skinning.comp"), 0))?;
        self.jobs.push((set, layout));
        Ok(())
    }

    pub(crate) fn record(&self, commands: &Commands<'_>, layouts: &Layouts) {
        for (set, layout) in &self.jobs {
            commands.bind_sets(vk::PipelineBindPoint::COMPUTE, *layouts.skinning, 0, &[*set]);
            commands.push(*layouts.skinning, layout);
            let groups = layout.vertex_count.div_ceil(64);
            commands.dispatch(self.pipeline, UVec3::new(groups.min(MOST_GROUPS), groups.div_ceil(MOST_GROUPS), 1));
        }
    }
}
