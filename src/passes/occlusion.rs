//! `ambient-occlusion` and `contact-shadows`: what the depth buffer shows to be in the way.

use super::{Pass, Setup};
use crate::{Result, gpu::{image::Image, pipeline::shader}};
use ash::vk;

pub(crate) struct Occlusion {
    ambient: Option<vk::Pipeline>,
    /// Traces contact shadows, smooths the ambient occlusion, and packs both.
    contact: vk::Pipeline,
    sun_contact: bool,
}

impl Occlusion {
    pub(crate) fn prepare(setup: &Setup<'_>, ambient: bool, sun_contact: bool) -> Result<Self> {
        Ok(Self {
            ambient: ambient.then(|| setup.compute_pipeline(shader!("ambient_occlusion.comp"), 0)).transpose()?,
            contact: setup.compute_pipeline(shader!("contact_shadows.comp"), u32::MAX)?,
            sun_contact,
        })
    }

    pub(crate) fn record_ambient(&self, pass: &Pass<'_>) {
        if let (Some(pipeline), Some(image)) = (self.ambient, &pass.images.noisy_occlusion) {
            fill(pass, image, pipeline);
        }
    }

    pub(crate) fn record_contact(&self, pass: &Pass<'_>) {
        if let Some(image) = &pass.images.occlusion {
            pass.commands.push(*pass.layouts.work, &[self.sun_contact, self.ambient.is_some()].map(u32::from));
            fill(pass, image, self.contact);
        }
    }
}

fn fill(pass: &Pass<'_>, image: &Image, pipeline: vk::Pipeline) {
    pass.commands.with_layouts(&[(image, vk::ImageLayout::GENERAL)], || pass.dispatch_over_pixels(pipeline));
}
