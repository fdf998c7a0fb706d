//! The images of one view that have its size.

use crate::{
    Result,
    gpu::{
        image::{DEPTH_FORMAT, GEOMETRY_FORMAT, Image, MATERIAL_FORMAT, RADIANCE_FORMAT},
        upload::Uploads,
    },
};
use ash::vk::{self, ImageUsageFlags as Usage};
use glam::UVec2;

pub(crate) struct ViewImages {
    pub(crate) depth: Image,
    pub(crate) geometry: Image,
    pub(crate) radiance: Image,
    pub(crate) material: Option<Image>,
    /// Ambient occlusion before it is smoothed.
    pub(crate) noisy_occlusion: Option<Image>,
    /// Contact shadows and ambient occlusion, as `occlusion.glsl` reads them.
    pub(crate) occlusion: Option<Image>,
}

/// Which of the optional images a frame uses.
#[derive(Clone, Copy)]
pub(crate) struct OptionalImages {
    pub(crate) material: bool,
    pub(crate) noisy_occlusion: bool,
    pub(crate) occlusion: bool,
}

impl ViewImages {
    pub(crate) fn new(uploads: &mut Uploads, size: UVec2) -> Result<Self> {
        Ok(Self {
            depth: uploads.target("G-buffer depth", DEPTH_FORMAT, size, Usage::DEPTH_STENCIL_ATTACHMENT)?,
            geometry: uploads.target("G-buffer geometry", GEOMETRY_FORMAT, size, Usage::COLOR_ATTACHMENT)?,
            radiance: uploads.target("radiance", RADIANCE_FORMAT, size, Usage::COLOR_ATTACHMENT | Usage::STORAGE)?,
            material: None,
            noisy_occlusion: None,
            occlusion: None,
        })
    }

    pub(crate) fn size(&self) -> UVec2 {
        self.depth.size
    }

    /// Makes the images that are missing, and frees those that are not wanted.
    pub(crate) fn prepare(&mut self, uploads: &mut Uploads, size: UVec2, wanted: OptionalImages) -> Result<()> {
        if self.size() != size {
            *self = Self::new(uploads, size)?;
        }
        for (image, wanted, name, format, usage) in [
            (&mut self.material, wanted.material, "G-buffer material", MATERIAL_FORMAT, Usage::COLOR_ATTACHMENT),
            (
                &mut self.noisy_occlusion,
                wanted.noisy_occlusion,
                "noisy ambient occlusion",
                vk::Format::R32_SFLOAT,
                Usage::STORAGE,
            ),
            (&mut self.occlusion, wanted.occlusion, "screen occlusion", GEOMETRY_FORMAT, Usage::STORAGE),
        ] {
            if wanted != image.is_some() {
                *image = wanted.then(|| uploads.target(name, format, size, usage)).transpose()?;
            }
        }
        Ok(())
    }
}
