//! Instanced draws of meshes.

use super::commands::Commands;
use ash::vk;

/// Where a mesh's streams lie. Positions start their buffer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct MeshStreams {
    pub(crate) vertices: vk::Buffer,
    pub(crate) attributes_offset: u64,
    pub(crate) indices: vk::Buffer,
    pub(crate) indices_offset: u64,
    pub(crate) index_type: vk::IndexType,
    pub(crate) index_count: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Draw {
    pub(crate) pipeline: vk::Pipeline,
    pub(crate) mesh: MeshStreams,
    /// Sets 1 and 2, where the pipeline reads them.
    pub(crate) material: Option<vk::DescriptorSet>,
    pub(crate) custom: Option<vk::DescriptorSet>,
    /// The push constant of the camera's passes.
    pub(crate) surface_flags: Option<u32>,
    pub(crate) cull: vk::CullModeFlags,
    pub(crate) front_face: vk::FrontFace,
    /// A run of the view's draw list.
    pub(crate) first_instance: u32,
    pub(crate) instance_count: u32,
}

impl Commands<'_> {
    /// Sets only the state that differs from the draw before.
    pub(crate) fn draw_meshes(&self, layout: vk::PipelineLayout, draws: &[Draw]) {
        let (device, buffer, point) = (&self.gpu.device, self.buffer, vk::PipelineBindPoint::GRAPHICS);
        let mut last: Option<&Draw> = None;
        for draw in draws {
            if let Some(set) = draw.material.filter(|_| last.is_none_or(|last| last.material != draw.material)) {
                self.bind_sets(point, layout, 1, &[set]);
            }
            if let Some(set) = draw.custom.filter(|_| last.is_none_or(|last| last.custom != draw.custom)) {
                self.bind_sets(point, layout, 2, &[set]);
            }
            if let Some(flags) =
                draw.surface_flags.filter(|_| last.is_none_or(|last| last.surface_flags != draw.surface_flags))
            {
                self.push(layout, &flags);
            }
            let mesh = draw.mesh;
            // SAFETY: see `Commands`. `Mesh` has checked every index against its vertices.
            unsafe {
                if last.is_none_or(|last| last.pipeline != draw.pipeline) {
                    device.cmd_bind_pipeline(buffer, point, draw.pipeline);
                }
                if last.is_none_or(|last| (last.cull, last.front_face) != (draw.cull, draw.front_face)) {
                    device.cmd_set_cull_mode(buffer, draw.cull);
                    device.cmd_set_front_face(buffer, draw.front_face);
                }
                if last.is_none_or(|last| last.mesh != mesh) {
                    device.cmd_bind_vertex_buffers(buffer, 0, &[mesh.vertices; 2], &[0, mesh.attributes_offset]);
                    device.cmd_bind_index_buffer(buffer, mesh.indices, mesh.indices_offset, mesh.index_type);
                }
                device.cmd_draw_indexed(buffer, mesh.index_count, draw.instance_count, 0, 0, draw.first_instance);
            }
            last = Some(draw);
        }
    }
}

/// glTF's front faces are counter-clockwise, until a transform or a view mirrors them.
pub(crate) fn front_face(mirrored: bool) -> vk::FrontFace {
    if mirrored { vk::FrontFace::CLOCKWISE } else { vk::FrontFace::COUNTER_CLOCKWISE }
}
