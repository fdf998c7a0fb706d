//! The host's command buffer, while we record into it.

use super::{
    buffer::Buffer,
    context::Gpu,
    image::{self, Image, ImageRef},
};
use arrayvec::ArrayVec;
use ash::vk::{self, ImageLayout as Layout};
use bytemuck::Pod;
use glam::{UVec2, UVec3, Vec2};
use std::{ffi::CStr, fmt, io::Write};

/// Every pipeline layout offers its push constants to these stages.
pub(super) const PUSH_STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::ALL;

/// A command buffer in the recording state.
///
/// Its methods are sound by the promise of [`Commands::new`], and because they are given only
/// handles of [`Owned`](super::owned::Owned) objects, which outlive the frames that use them.
pub(crate) struct Commands<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) buffer: vk::CommandBuffer,
}

#[derive(Clone, Copy)]
pub(crate) struct Transition {
    pub(crate) image: ImageRef,
    pub(crate) from: Layout,
    pub(crate) to: Layout,
}

impl Transition {
    pub(crate) fn from_rest(image: ImageRef, to: Layout) -> Self {
        Self { image, from: image.resting_layout(), to }
    }

    pub(crate) fn to_rest(image: ImageRef, from: Layout) -> Self {
        Self { image, from, to: image.resting_layout() }
    }
}

/// An image to draw into, and the layouts that it has before and after.
#[derive(Clone, Copy)]
pub(crate) struct Attachment {
    pub(crate) image: ImageRef,
    pub(crate) view: vk::ImageView,
    /// Clearing writes zeros, which are black and the far plane.
    pub(crate) load: vk::AttachmentLoadOp,
    pub(crate) before: Layout,
    pub(crate) after: Layout,
}

impl Attachment {
    pub(crate) fn loaded(image: &Image) -> Self {
        let rest = image.whole().resting_layout();
        Self { image: image.whole(), view: *image.view, load: vk::AttachmentLoadOp::LOAD, before: rest, after: rest }
    }

    pub(crate) fn cleared(image: &Image) -> Self {
        Self { load: vk::AttachmentLoadOp::CLEAR, ..Self::loaded(image) }
    }
}

impl<'a> Commands<'a> {
    /// # Safety
    /// `buffer` is `gpu`'s, is recording outside any render pass, and is not used by another thread.
    pub(crate) unsafe fn new(gpu: &'a Gpu, buffer: vk::CommandBuffer) -> Self {
        Self { gpu, buffer }
    }

    /// Records `body` under a debug label.
    pub(crate) fn labelled(&self, label: impl fmt::Display, body: impl FnOnce()) {
        let Some(debug_utils) = &self.gpu.debug_utils else { return body() };
        let mut text = [0; 128];
        // A longer label is cut short, and keeps the last zero.
        let _ = write!(&mut text[..127], "{label}");
        let name = CStr::from_bytes_until_nul(&text).unwrap_or_default();
        // SAFETY: see the type.
        unsafe {
            debug_utils.cmd_begin_debug_utils_label(self.buffer, &vk::DebugUtilsLabelEXT::default().label_name(name))
        };
        body();
        // SAFETY: see the type.
        unsafe { debug_utils.cmd_end_debug_utils_label(self.buffer) };
    }

    /// Everything before finishes before anything after starts. Each pass reads what the last one
    /// wrote, so finer barriers would let nothing overlap.
    pub(crate) fn barrier(&self, transitions: &[Transition]) {
        let (stages, written) = (vk::PipelineStageFlags2::ALL_COMMANDS, vk::AccessFlags2::MEMORY_WRITE);
        let accessed = written | vk::AccessFlags2::MEMORY_READ;
        let memory = [vk::MemoryBarrier2::default()
            .src_stage_mask(stages)
            .src_access_mask(written)
            .dst_stage_mask(stages | vk::PipelineStageFlags2::HOST)
            .dst_access_mask(accessed | vk::AccessFlags2::HOST_READ)];
        let image_barrier = |transition: &Transition| {
            vk::ImageMemoryBarrier2::default()
                .src_stage_mask(stages)
                .src_access_mask(written)
                .dst_stage_mask(stages)
                .dst_access_mask(accessed)
                .old_layout(transition.from)
                .new_layout(transition.to)
                .image(transition.image.handle)
                .subresource_range(transition.image.range)
        };
        let images: ArrayVec<_, 4> = transitions.iter().map(image_barrier).collect();
        let info = vk::DependencyInfo::default().memory_barriers(&memory).image_memory_barriers(&images);
        // SAFETY: see the type.
        unsafe { self.gpu.device.cmd_pipeline_barrier2(self.buffer, &info) };
    }

    /// Records `body` with images out of their resting layout, and barriers on both sides.
    pub(crate) fn with_layouts(&self, images: &[(&Image, Layout)], body: impl FnOnce()) {
        let each = |transition: fn(ImageRef, Layout) -> Transition| -> ArrayVec<_, 4> {
            images.iter().map(|(image, layout)| transition(image.whole(), *layout)).collect()
        };
        self.barrier(&each(Transition::from_rest));
        body();
        self.barrier(&each(Transition::to_rest));
    }

    /// Records `body` as a render pass with `area` for its viewport, and barriers on both sides.
    pub(crate) fn render(
        &self,
        area: vk::Rect2D,
        colors: &[Attachment],
        depth: Option<Attachment>,
        body: impl FnOnce(),
    ) {
        let each = |transition: fn(&Attachment) -> Transition| -> ArrayVec<_, 4> {
            colors.iter().chain(&depth).map(transition).collect()
        };
        let describe = |attachment: &Attachment| {
            vk::RenderingAttachmentInfo::default()
                .image_view(attachment.view)
                .image_layout(attachment.image.attachment_layout())
                .load_op(attachment.load)
                .store_op(vk::AttachmentStoreOp::STORE)
        };
        let color_infos: ArrayVec<_, 2> = colors.iter().map(describe).collect();
        let depth_info = depth.as_ref().map(describe);
        let mut info = vk::RenderingInfo::default().render_area(area).layer_count(1).color_attachments(&color_infos);
        if let Some(depth_info) = &depth_info {
            info = info.depth_attachment(depth_info);
        }

        self.barrier(&each(|it| Transition { image: it.image, from: it.before, to: it.image.attachment_layout() }));
        // SAFETY: see the type.
        unsafe { self.gpu.device.cmd_begin_rendering(self.buffer, &info) };
        self.fill_viewport(area);
        body();
        // SAFETY: see the type.
        unsafe { self.gpu.device.cmd_end_rendering(self.buffer) };
        self.barrier(&each(|it| Transition { image: it.image, from: it.image.attachment_layout(), to: it.after }));
    }

    pub(crate) fn fill_viewport(&self, area: vk::Rect2D) {
        let corner = Vec2::new(area.offset.x as f32, area.offset.y as f32);
        self.set_viewport(corner, UVec2::new(area.extent.width, area.extent.height), area);
    }

    pub(crate) fn set_viewport(&self, corner: Vec2, size: UVec2, scissor: vk::Rect2D) {
        let (width, height) = size.as_vec2().into();
        let viewport = vk::Viewport { x: corner.x, y: corner.y, width, height, min_depth: 0.0, max_depth: 1.0 };
        // SAFETY: see the type.
        unsafe {
            self.gpu.device.cmd_set_viewport(self.buffer, 0, &[viewport]);
            self.gpu.device.cmd_set_scissor(self.buffer, 0, &[scissor]);
        }
    }

    /// Sets a rectangle of the depth attachment to the far plane.
    pub(crate) fn clear_depth(&self, rect: vk::Rect2D) {
        let attachment = vk::ClearAttachment::default().aspect_mask(vk::ImageAspectFlags::DEPTH);
        let rect = vk::ClearRect { rect, base_array_layer: 0, layer_count: 1 };
        // SAFETY: see the type.
        unsafe { self.gpu.device.cmd_clear_attachments(self.buffer, &[attachment], &[rect]) };
    }

    pub(crate) fn bind_sets(
        &self,
        point: vk::PipelineBindPoint,
        layout: vk::PipelineLayout,
        first: u32,
        sets: &[vk::DescriptorSet],
    ) {
        // SAFETY: see the type.
        unsafe { self.gpu.device.cmd_bind_descriptor_sets(self.buffer, point, layout, first, sets, &[]) };
    }

    pub(crate) fn push(&self, layout: vk::PipelineLayout, constants: &impl Pod) {
        // SAFETY: see the type.
        unsafe {
            self.gpu.device.cmd_push_constants(self.buffer, layout, PUSH_STAGES, 0, bytemuck::bytes_of(constants))
        };
    }

    pub(crate) fn dispatch(&self, pipeline: vk::Pipeline, groups: UVec3) {
        // SAFETY: see the type.
        unsafe {
            self.gpu.device.cmd_bind_pipeline(self.buffer, vk::PipelineBindPoint::COMPUTE, pipeline);
            self.gpu.device.cmd_dispatch(self.buffer, groups.x, groups.y, groups.z);
        }
    }

    /// Draws `fullscreen.vert`'s triangle.
    pub(crate) fn draw_fullscreen(&self, pipeline: vk::Pipeline) {
        // SAFETY: see the type.
        unsafe {
            self.gpu.device.cmd_bind_pipeline(self.buffer, vk::PipelineBindPoint::GRAPHICS, pipeline);
            self.gpu.device.cmd_draw(self.buffer, 3, 1, 0, 0);
        }
    }

    /// Zeroes the first `size` bytes, a multiple of 4.
    pub(crate) fn zero(&self, buffer: &Buffer, size: usize) {
        if size > 0 {
            // SAFETY: see the type.
            unsafe { self.gpu.device.cmd_fill_buffer(self.buffer, *buffer.handle, 0, size as u64, 0) };
        }
    }

    pub(crate) fn copy_buffer(&self, source: vk::Buffer, target: vk::Buffer, region: vk::BufferCopy) {
        // SAFETY: see the type.
        unsafe { self.gpu.device.cmd_copy_buffer(self.buffer, source, target, &[region]) };
    }

    pub(crate) fn copy_to_image(&self, source: vk::Buffer, target: vk::Image, region: vk::BufferImageCopy) {
        // SAFETY: see the type.
        unsafe {
            self.gpu.device.cmd_copy_buffer_to_image(
                self.buffer,
                source,
                target,
                Layout::TRANSFER_DST_OPTIMAL,
                &[region],
            )
        };
    }

    /// Each rectangle is its corner in `source`, its corner in `target`, and its size.
    pub(crate) fn copy_texels(
        &self,
        source: &Image,
        target: &Image,
        rectangles: impl Iterator<Item = (UVec2, UVec2, UVec2)>,
    ) {
        let mut regions = rectangles
            .map(|(from, to, size)| vk::ImageCopy {
                src_subresource: source.whole().layers(),
                src_offset: image::offset(from, 0),
                dst_subresource: target.whole().layers(),
                dst_offset: image::offset(to, 0),
                extent: image::extent(size).into(),
            })
            .peekable();
        let (read, written) = (Layout::TRANSFER_SRC_OPTIMAL, Layout::TRANSFER_DST_OPTIMAL);
        while regions.peek().is_some() {
            let some: ArrayVec<_, 64> = regions.by_ref().take(64).collect();
            // SAFETY: see the type.
            unsafe {
                self.gpu.device.cmd_copy_image(self.buffer, *source.handle, read, *target.handle, written, &some)
            };
        }
    }

    /// Filters a mipmap level of this size into the next.
    pub(crate) fn halve(&self, source: ImageRef, target: ImageRef, size: UVec2) {
        let region = [vk::ImageBlit {
            src_subresource: source.layers(),
            src_offsets: [Default::default(), image::offset(size, 1)],
            dst_subresource: target.layers(),
            dst_offsets: [Default::default(), image::offset((size / 2).max(UVec2::ONE), 1)],
        }];
        let (read, written, filter) = (Layout::TRANSFER_SRC_OPTIMAL, Layout::TRANSFER_DST_OPTIMAL, vk::Filter::LINEAR);
        // SAFETY: see the type.
        unsafe {
            self.gpu.device.cmd_blit_image(self.buffer, source.handle, read, target.handle, written, &region, filter)
        };
    }
}
