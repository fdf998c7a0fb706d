//! What a view needs once for each frame in flight: its descriptor sets, and the GPU's report.

use super::Viewing;
use crate::{
    Result,
    gpu::{
        buffer::Buffer,
        commands::Commands,
        context::Gpu,
        descriptors::{Descriptor, DescriptorSet, Layouts},
        image::Image,
    },
    renderer::resident::Resident,
};
use ash::vk;
use bytemuck::{Pod, Zeroable};
use std::sync::Arc;

pub(super) struct Turn {
    /// Set 0 without the atlases and the occlusion, for the passes that run before those are drawn.
    pub(super) early_set: DescriptorSet,
    pub(super) view_set: DescriptorSet,
    pub(super) work_set: DescriptorSet,
    readback: Buffer,
    /// The frame that last used it, and that frame's exposure unless it was metered.
    used_by: Option<(u64, Option<f32>)>,
}

/// `AshFeedback`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Report {
    pub(super) bin_entries_wanted: u32,
    pub(super) loop_budget_exhausted: u32,
    pub(super) exposure: f32,
}

/// The buffer in which shaders write a [`Report`].
pub(super) struct Feedback(Buffer);

impl Feedback {
    pub(super) fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        Buffer::storage(gpu, "feedback", size_of::<Report>()).map(Self)
    }

    pub(super) fn clear(&self, commands: &Commands<'_>) {
        commands.zero(&self.0, self.0.size);
    }

    pub(super) fn copy_out(&self, commands: &Commands<'_>, turn: &Turn) {
        commands.copy_buffer(
            *self.0.handle,
            *turn.readback.handle,
            vk::BufferCopy::default().size(size_of::<Report>() as u64),
        );
    }
}

impl Turn {
    pub(super) fn new(gpu: &Arc<Gpu>, layouts: &Layouts) -> Result<Self> {
        Ok(Self {
            early_set: DescriptorSet::new(gpu, "view set before shadows", &layouts.view_set)?,
            view_set: DescriptorSet::new(gpu, "view set", &layouts.view_set)?,
            work_set: DescriptorSet::new(gpu, "work set", &layouts.work_set)?,
            readback: Buffer::readback(gpu, "feedback readback", size_of::<Report>())?,
            used_by: None,
        })
    }

    /// What a finished frame reported, if the view was part of it.
    pub(super) fn report(&mut self, frame: u64) -> Option<Report> {
        let (_, fixed_exposure) = self.used_by.filter(|&(used_by, _)| used_by == frame)?;
        let report: Report = bytemuck::pod_read_unaligned(&self.readback.mapped()[..size_of::<Report>()]);
        Some(Report { exposure: fixed_exposure.unwrap_or(report.exposure), ..report })
    }
}

impl Viewing {
    /// Points this frame's sets at this frame's buffers and images.
    pub(super) fn write_sets(&mut self, gpu: &Gpu, resident: &Resident, fixed_exposure: Option<f32>) {
        let (fixtures, images, bins, buffer) = (&resident.fixtures, &self.images, &self.bins, Descriptor::buffer);
        let fetched = |image: Option<&Image>| fixtures.or_white(image, fixtures.nearest);
        let filtered = |image: &Option<Image>| fixtures.or_white(image.as_ref(), fixtures.linear);
        let written = |image: Option<&Image>| Descriptor::storage(image.unwrap_or(&images.radiance));
        let view_set = |[cascades, positional, occlusion]: [Option<&Image>; 3]| {
            [
                buffer(&self.block.view),
                buffer(&resident.instances.matrices),
                buffer(&self.draw_list.buffer),
                buffer(&self.block.lighting),
                buffer(&bins.tiles),
                buffer(&bins.entries),
                fetched(cascades),
                fetched(positional),
                fixtures.or_zero_bits(occlusion),
                filtered(&resident.lights.mask_atlas),
                filtered(&resident.sky.sharp),
                filtered(&resident.sky.filtered),
                buffer(&self.feedback.0),
            ]
        };
        let work_set = [
            fetched(Some(&images.depth)),
            fetched(Some(&images.geometry)),
            fixtures.or_zero_bits(images.material.as_ref()),
            fetched(Some(&images.radiance)),
            written(Some(&images.radiance)),
            fetched(images.noisy_occlusion.as_ref()),
            written(images.noisy_occlusion.as_ref()),
            written(images.occlusion.as_ref()),
            buffer(&bins.region_bits),
            buffer(&bins.spheres),
            buffer(&bins.extents),
            buffer(&self.block.poses),
        ];
        let [cascades, positional] = self.shadows.images();
        let turn = &mut self.turns[gpu.current_slot()];
        turn.early_set.write(gpu, &view_set([None; 3]));
        turn.view_set.write(gpu, &view_set([cascades, positional, images.occlusion.as_ref()]));
        turn.work_set.write(gpu, &work_set);
        turn.used_by = Some((gpu.frame(), fixed_exposure));
    }
}
