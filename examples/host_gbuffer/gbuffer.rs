//! The engine's own G-buffer, in a layout of its own and with depth 0 at the near plane.

use super::common::{CUBOID_SHADER, Cuboid, Engine, Image, Pipeline, PipelineInfo, Result};
use ashlight::{
    ShaderSource,
    ash::{
        self,
        vk::{self, Format, ImageLayout as Layout},
    },
    glam::Mat4,
};

const FORMATS: [Format; 3] = [Format::R8G8B8A8_SRGB, Format::R16G16B16A16_SFLOAT, Format::D32_SFLOAT];
const SAMPLED: vk::DescriptorType = vk::DescriptorType::COMBINED_IMAGE_SAMPLER;

pub struct GBuffer {
    /// Albedo and metallic; normal and roughness; depth.
    images: [Image; 3],
    pipeline: Pipeline,
    /// What [`decoder`] reads as set 1.
    pub set: vk::DescriptorSet,
    pub set_layout: vk::DescriptorSetLayout,
}

pub fn decoder() -> ShaderSource {
    ShaderSource::new("decode.glsl", include_str!("decode.glsl"))
}

impl GBuffer {
    pub fn new(engine: &Engine, extent: vk::Extent2D) -> Result<Self> {
        let [albedo, normal, depth] = FORMATS.map(|format| engine.image(format, extent));
        let images = [albedo?, normal?, depth?];
        let pipeline = engine.pipeline(&PipelineInfo {
            vertex: CUBOID_SHADER,
            fragment: Some(include_str!("write.frag")),
            defines: &["OWN_MATRIX"],
            colors: &FORMATS[..2],
            depth_test: vk::CompareOp::LESS,
            depth_write: true,
            ..Default::default()
        })?;

        let binding = vk::DescriptorSetLayoutBinding::default().descriptor_type(SAMPLED).descriptor_count(1);
        let bindings = [0, 1, 2].map(|index| binding.binding(index).stage_flags(vk::ShaderStageFlags::FRAGMENT));
        let sizes = [vk::DescriptorPoolSize { ty: SAMPLED, descriptor_count: 3 }];
        let device = engine.device();
        // SAFETY: the pool has room for one set of this layout, and each write matches its binding.
        unsafe {
            let sampler = engine.keep(device.create_sampler(&Default::default(), None)?, ash::Device::destroy_sampler);
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let set_layout = engine
                .keep(device.create_descriptor_set_layout(&info, None)?, ash::Device::destroy_descriptor_set_layout);
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = engine.keep(device.create_descriptor_pool(&info, None)?, ash::Device::destroy_descriptor_pool);
            let one = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool);
            let set = device.allocate_descriptor_sets(&one.set_layouts(&[set_layout]))?[0];
            for (index, image) in (0..).zip(images) {
                let image = [vk::DescriptorImageInfo {
                    sampler,
                    image_view: image.view,
                    image_layout: Layout::READ_ONLY_OPTIMAL,
                }];
                let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(index).descriptor_type(SAMPLED);
                device.update_descriptor_sets(&[write.image_info(&image)], &[]);
            }
            Ok(Self { images, pipeline, set, set_layout })
        }
    }

    /// Draws the cuboids, and leaves the images ready to be sampled.
    pub fn fill(&self, engine: &Engine, commands: vk::CommandBuffer, cuboids: &[Cuboid], clip_from_world: Mat4) {
        let far = vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } };
        let [albedo, normal, depth] = self.images.map(|image| {
            engine.transition(commands, image, Layout::UNDEFINED, Layout::ATTACHMENT_OPTIMAL);
            let attachment = vk::RenderingAttachmentInfo::default().image_view(image.view);
            attachment.image_layout(Layout::ATTACHMENT_OPTIMAL).load_op(vk::AttachmentLoadOp::CLEAR)
        });
        engine.begin_rendering(commands, self.images[0].extent, &[albedo, normal], &depth.clear_value(far));
        for cuboid in cuboids {
            cuboid.draw(engine, commands, self.pipeline, clip_from_world);
        }
        // SAFETY: rendering began above.
        unsafe { engine.device().cmd_end_rendering(commands) };
        for image in self.images {
            engine.transition(commands, image, Layout::ATTACHMENT_OPTIMAL, Layout::READ_ONLY_OPTIMAL);
        }
    }
}
