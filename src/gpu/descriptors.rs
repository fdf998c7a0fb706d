//! The descriptor sets and pipeline layouts, as `glsl/passes/README.md` lists them.

use super::{buffer::Buffer, commands::PUSH_STAGES, context::Gpu, image::Image, owned::Owned};
use crate::{
    Result,
    shader::{MAX_MATERIAL_TEXTURES, MAX_PARAMETER_BLOCKS},
};
use arrayvec::ArrayVec;
use ash::vk::{self, DescriptorType as Type};
use std::{ops::Range, sync::Arc};

const MOST_BINDINGS: usize = 16;

/// Runs of bindings, from binding 0 on.
type Bindings = &'static [(Type, u32)];

const VIEW: Bindings = &[
    (Type::UNIFORM_BUFFER, 1),
    (Type::STORAGE_BUFFER, 5),
    (Type::COMBINED_IMAGE_SAMPLER, 6),
    (Type::STORAGE_BUFFER, 1),
];
const WORK: Bindings = &[
    (Type::COMBINED_IMAGE_SAMPLER, 4),
    (Type::STORAGE_IMAGE, 1),
    (Type::COMBINED_IMAGE_SAMPLER, 1),
    (Type::STORAGE_IMAGE, 2),
    (Type::STORAGE_BUFFER, 4),
];
const MATERIAL: Bindings =
    &[(Type::UNIFORM_BUFFER, 1), (Type::COMBINED_IMAGE_SAMPLER, crate::block::glsl::TEXTURE_SLOTS)];
const CUSTOM: Bindings =
    &[(Type::UNIFORM_BUFFER, MAX_PARAMETER_BLOCKS), (Type::COMBINED_IMAGE_SAMPLER, MAX_MATERIAL_TEXTURES)];
const SKINNING: Bindings = &[(Type::STORAGE_BUFFER, 3)];

pub(crate) struct SetLayout {
    pub(crate) handle: Owned<vk::DescriptorSetLayout>,
    bindings: Bindings,
}

pub(crate) struct Layouts {
    pub(crate) view_set: SetLayout,
    pub(crate) work_set: SetLayout,
    pub(crate) material_set: SetLayout,
    pub(crate) custom_set: SetLayout,
    pub(crate) skinning_set: SetLayout,
    /// The view, material and custom sets.
    pub(crate) mesh: Owned<vk::PipelineLayout>,
    /// The view and work sets.
    pub(crate) work: Owned<vk::PipelineLayout>,
    pub(crate) skinning: Owned<vk::PipelineLayout>,
}

impl Layouts {
    pub(crate) fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        let view_set = SetLayout::new(gpu, "view set", VIEW)?;
        let work_set = SetLayout::new(gpu, "work set", WORK)?;
        let material_set = SetLayout::new(gpu, "material set", MATERIAL)?;
        let custom_set = SetLayout::new(gpu, "custom material set", CUSTOM)?;
        let skinning_set = SetLayout::new(gpu, "skinning set", SKINNING)?;
        Ok(Self {
            mesh: pipeline_layout(gpu, "mesh layout", &[*view_set.handle, *material_set.handle, *custom_set.handle])?,
            work: pipeline_layout(gpu, "work layout", &[*view_set.handle, *work_set.handle])?,
            skinning: pipeline_layout(gpu, "skinning layout", &[*skinning_set.handle])?,
            view_set,
            work_set,
            material_set,
            custom_set,
            skinning_set,
        })
    }
}

pub(crate) fn pipeline_layout(
    gpu: &Arc<Gpu>,
    name: &str,
    sets: &[vk::DescriptorSetLayout],
) -> Result<Owned<vk::PipelineLayout>> {
    let constants = [vk::PushConstantRange { stage_flags: PUSH_STAGES, offset: 0, size: 80 }];
    let info = vk::PipelineLayoutCreateInfo::default().set_layouts(sets).push_constant_ranges(&constants);
    // SAFETY: the set layouts are this device's, and every device has 128 bytes of push constants.
    Owned::new(gpu, name, unsafe { gpu.device.create_pipeline_layout(&info, None) })
}

impl SetLayout {
    fn new(gpu: &Arc<Gpu>, name: &str, bindings: Bindings) -> Result<Self> {
        let stages = vk::ShaderStageFlags::VERTEX | vk::ShaderStageFlags::FRAGMENT | vk::ShaderStageFlags::COMPUTE;
        let describe = |(binding, kind)| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(binding)
                .descriptor_type(kind)
                .descriptor_count(1)
                .stage_flags(stages)
        };
        let list: Vec<_> = each_binding(bindings).map(describe).collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&list);
        // SAFETY: `Requirements` has checked the device's descriptor limits.
        let handle = Owned::new(gpu, name, unsafe { gpu.device.create_descriptor_set_layout(&info, None) })?;
        Ok(Self { handle, bindings })
    }
}

fn each_binding(bindings: Bindings) -> impl Iterator<Item = (u32, Type)> {
    (0..).zip(bindings.iter().flat_map(|&(kind, count)| std::iter::repeat_n(kind, count as usize)))
}

/// What one binding refers to.
#[derive(Clone, Copy)]
pub(crate) enum Descriptor {
    Buffer(vk::DescriptorBufferInfo),
    Image(vk::DescriptorImageInfo),
}

impl Descriptor {
    pub(crate) fn buffer(buffer: &Buffer) -> Self {
        Self::bytes(buffer, 0..buffer.size)
    }

    pub(crate) fn bytes(buffer: &Buffer, bytes: Range<usize>) -> Self {
        Self::Buffer(vk::DescriptorBufferInfo {
            buffer: *buffer.handle,
            offset: bytes.start as u64,
            range: bytes.len() as u64,
        })
    }

    pub(crate) fn sampled(image: &Image, sampler: vk::Sampler) -> Self {
        Self::Image(vk::DescriptorImageInfo {
            sampler,
            image_view: *image.view,
            image_layout: image.whole().resting_layout(),
        })
    }

    pub(crate) fn storage(image: &Image) -> Self {
        Self::Image(vk::DescriptorImageInfo::default().image_view(*image.view).image_layout(vk::ImageLayout::GENERAL))
    }
}

/// A set in a pool of its own, so that it retires like any other object.
pub(crate) struct DescriptorSet {
    pub(crate) handle: vk::DescriptorSet,
    _pool: Owned<vk::DescriptorPool>,
    bindings: Bindings,
}

impl DescriptorSet {
    pub(crate) fn new(gpu: &Arc<Gpu>, name: &str, layout: &SetLayout) -> Result<Self> {
        let sizes: Vec<_> = layout
            .bindings
            .iter()
            .map(|&(ty, descriptor_count)| vk::DescriptorPoolSize { ty, descriptor_count })
            .collect();
        let layouts = [*layout.handle];
        // SAFETY: the pool is new, and has just the room that the layout needs.
        unsafe {
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = Owned::new(gpu, name, gpu.device.create_descriptor_pool(&info, None))?;
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(*pool).set_layouts(&layouts);
            let handle = gpu.device.allocate_descriptor_sets(&info)?[0];
            gpu.set_name(handle, name);
            Ok(Self { handle, _pool: pool, bindings: layout.bindings })
        }
    }

    /// Writes every binding in order: some drivers read those that no shader does.
    /// No unfinished frame may have bound the set.
    pub(crate) fn write(&mut self, gpu: &Gpu, descriptors: &[Descriptor]) {
        debug_assert_eq!(descriptors.len(), each_binding(self.bindings).count());
        let mut writes = ArrayVec::<_, MOST_BINDINGS>::new();
        for ((binding, kind), descriptor) in each_binding(self.bindings).zip(descriptors) {
            let write =
                vk::WriteDescriptorSet::default().dst_set(self.handle).dst_binding(binding).descriptor_type(kind);
            writes.push(match descriptor {
                Descriptor::Buffer(info) => write.buffer_info(std::slice::from_ref(info)),
                Descriptor::Image(info) => write.image_info(std::slice::from_ref(info)),
            });
        }
        // SAFETY: sets are written when new, or when their frame's turn has come round again.
        unsafe { gpu.device.update_descriptor_sets(&writes, &[]) };
    }
}
