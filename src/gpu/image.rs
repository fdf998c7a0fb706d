//! Images and samplers.

use super::{context::Gpu, owned::Owned};
use crate::{
    Result,
    scene::texture::{Filter, Sampling, Wrap},
};
use ash::vk::{self, ImageLayout as Layout, ImageUsageFlags as Usage};
use glam::UVec2;
use gpu_allocator::MemoryLocation;
use std::sync::Arc;

/// The format of the depth buffer and of the shadow atlases. 1 is near, and 0 is far or empty.
pub const DEPTH_FORMAT: vk::Format = vk::Format::D32_SFLOAT;
/// The format of the G-buffer's attachment 0, which `ash_encode_geometry` fills.
pub const GEOMETRY_FORMAT: vk::Format = vk::Format::R32G32_UINT;
/// The format of the G-buffer's attachment 1, which `ash_encode_material` fills.
pub const MATERIAL_FORMAT: vk::Format = vk::Format::R32G32B32A32_UINT;
/// The format of the lighting target, which holds what `ash_store_radiance` returns.
pub const RADIANCE_FORMAT: vk::Format = vk::Format::R16G16B16A16_SFLOAT;

/// A 2D image and its view. Between passes it rests in a read-only layout, so nothing tracks layouts.
pub(crate) struct Image {
    pub(crate) view: Owned<vk::ImageView>,
    pub(crate) handle: Owned<vk::Image>,
    pub(crate) format: vk::Format,
    pub(crate) size: UVec2,
    pub(crate) levels: u32,
}

/// All that a barrier needs to know of an image.
#[derive(Clone, Copy)]
pub(crate) struct ImageRef {
    pub(crate) handle: vk::Image,
    pub(crate) range: vk::ImageSubresourceRange,
}

impl Image {
    /// Its layout is undefined; [`Uploads`](super::upload::Uploads) makes images that are ready to use.
    pub(super) fn new(
        gpu: &Arc<Gpu>,
        name: &str,
        format: vk::Format,
        size: UVec2,
        levels: u32,
        usage: Usage,
    ) -> Result<Self> {
        gpu.check_image_size(name, size)?;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(extent(size).into())
            .mip_levels(levels)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        // SAFETY: the size is within the device's limit, and `Requirements` has checked the format.
        // The image is new, and is bound once, to memory that meets its requirements.
        unsafe {
            let mut handle = Owned::new(gpu, name, gpu.device.create_image(&info, None))?;
            let requirements = gpu.device.get_image_memory_requirements(*handle);
            let (memory, offset) = handle.allocate(name, requirements, MemoryLocation::GpuOnly)?;
            gpu.device.bind_image_memory(*handle, memory, offset)?;
            let info = vk::ImageViewCreateInfo::default()
                .image(*handle)
                .view_type(vk::ImageViewType::TYPE_2D)
                .format(format)
                .subresource_range(whole(format, levels));
            let view = Owned::new(gpu, name, gpu.device.create_image_view(&info, None))?;
            Ok(Self { view, handle, format, size, levels })
        }
    }

    pub(crate) fn whole(&self) -> ImageRef {
        ImageRef { handle: *self.handle, range: whole(self.format, self.levels) }
    }
}

impl ImageRef {
    /// The first level and layer of a host's colour image.
    pub(crate) fn color(handle: vk::Image) -> Self {
        Self { handle, range: whole(vk::Format::UNDEFINED, 1) }
    }

    pub(crate) fn level(self, level: u32) -> Self {
        Self { range: self.range.base_mip_level(level).level_count(1), ..self }
    }

    pub(crate) fn layers(self) -> vk::ImageSubresourceLayers {
        vk::ImageSubresourceLayers::default()
            .aspect_mask(self.range.aspect_mask)
            .mip_level(self.range.base_mip_level)
            .layer_count(1)
    }

    pub(crate) fn resting_layout(self) -> Layout {
        if self.is_depth() { Layout::DEPTH_STENCIL_READ_ONLY_OPTIMAL } else { Layout::SHADER_READ_ONLY_OPTIMAL }
    }

    pub(crate) fn attachment_layout(self) -> Layout {
        if self.is_depth() { Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL } else { Layout::COLOR_ATTACHMENT_OPTIMAL }
    }

    fn is_depth(self) -> bool {
        self.range.aspect_mask == vk::ImageAspectFlags::DEPTH
    }
}

fn whole(format: vk::Format, levels: u32) -> vk::ImageSubresourceRange {
    let aspect = if format == DEPTH_FORMAT { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
    vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(levels).layer_count(1)
}

pub(crate) fn extent(size: UVec2) -> vk::Extent2D {
    vk::Extent2D { width: size.x, height: size.y }
}

pub(crate) fn rect(corner: UVec2, size: UVec2) -> vk::Rect2D {
    vk::Rect2D { offset: vk::Offset2D { x: corner.x as i32, y: corner.y as i32 }, extent: extent(size) }
}

pub(crate) fn offset(place: UVec2, z: i32) -> vk::Offset3D {
    vk::Offset3D { x: place.x as i32, y: place.y as i32, z }
}

pub(crate) fn sampler(gpu: &Arc<Gpu>, sampling: Sampling) -> Result<Owned<vk::Sampler>> {
    let filter = |filter| if filter == Filter::Linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
    let [wrap_u, wrap_v] = sampling.wrap.map(|wrap| match wrap {
        Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
        Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
        Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
    });
    let trilinear = sampling.mipmaps == Some(Filter::Linear);
    let smooth = trilinear && sampling.magnify == Filter::Linear && sampling.minify == Filter::Linear;
    let info = vk::SamplerCreateInfo::default()
        .mag_filter(filter(sampling.magnify))
        .min_filter(filter(sampling.minify))
        .mipmap_mode(if trilinear { vk::SamplerMipmapMode::LINEAR } else { vk::SamplerMipmapMode::NEAREST })
        .address_mode_u(wrap_u)
        .address_mode_v(wrap_v)
        .anisotropy_enable(smooth && gpu.anisotropy > 1.0)
        .max_anisotropy(gpu.anisotropy)
        // A quarter keeps to level 0 and still tells minification from magnification.
        .max_lod(if sampling.mipmaps.is_some() { vk::LOD_CLAMP_NONE } else { 0.25 });
    // SAFETY: the host has said whether anisotropy is enabled, and it is within the device's limit.
    Owned::new(gpu, &format!("{sampling:?}"), unsafe { gpu.device.create_sampler(&info, None) })
}
