//! `ambient-occlusion` and `contact-shadows`: what the depth buffer shows to be in the way.

use super::{Pass, Setup};
use crate::{
    Result,
    gpu::{image::Image, pipeline::shader},
};
use ash::vk;

pub(crate) struct Occlusion {
    ambient: Option<vk::Pipeline>,
    /// Traces contact shadows, smooths the ambient occlusion, and packs both.
    packing: Option<vk::Pipeline>,
    contact: bool,
    sun_contact: bool,
}

impl Occlusion {
    /// `read` says whether the light pass reads the result.
    pub(crate) fn prepare(
        setup: &Setup<'_>,
        read: bool,
        ambient: bool,
        contact: bool,
        sun_casts: bool,
    ) -> Result<Self> {
        Ok(Self {
            ambient: ambient.then(|| setup.compute_pipeline(shader!("ambient_occlusion.comp"), 0)).transpose()?,
            packing: read.then(|| setup.compute_pipeline(shader!("contact_shadows.comp"), u32::MAX)).transpose()?,
            contact,
            sun_contact: contact && sun_casts,
        })
    }

    pub(crate) fn has_ambient(&self) -> bool {
        self.ambient.is_some()
    }

    pub(crate) fn has_contact(&self) -> bool {
        self.contact
    }

    pub(crate) fn record_ambient(&self, pass: &Pass<'_>) {
        if let (Some(pipeline), Some(image)) = (self.ambient, &pass.images.noisy_occlusion) {
            fill(pass, image, pipeline);
        }
        if !self.contact {
            self.record_contact(pass);
        }
    }

    pub(crate) fn record_contact(&self, pass: &Pass<'_>) {
        if let (Some(pipeline), Some(image)) = (self.packing, &pass.images.occlusion) {
            pass.commands.push(*pass.layouts.work, &[self.sun_contact, self.has_ambient()].map(u32::from));
            fill(pass, image, pipeline);
        }
    }
}

fn fill(pass: &Pass<'_>, image: &Image, pipeline: vk::Pipeline) {
    pass.commands.with_layouts(&[(image, vk::ImageLayout::GENERAL)], || pass.dispatch_over_pixels(pipeline));
}
