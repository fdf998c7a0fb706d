//! `tonemap`: exposure, tone mapping and anti-aliasing, into the host's image.

use super::{
    Pass, Setup,
    target::{Output, Target},
};
use crate::{
    Result,
    block::glsl,
    gpu::{
        commands::Attachment,
        image::ImageRef,
        pipeline::{Depth, PipelineSpec, shader},
    },
};
use ash::vk;

pub(crate) struct Tonemap {
    pipeline: vk::Pipeline,
    target: Target,
    largest: f32,
}

impl Tonemap {
    /// `curve` is an `ASH_TONE_` bit or 0, and `debug_view` the block's.
    pub(crate) fn prepare(
        setup: &Setup<'_>,
        target: Target,
        curve: u32,
        antialias: bool,
        debug_view: u32,
    ) -> Result<Self> {
        let (storage, displayed) = (target.storage()?, target.output == Output::ToneMapped);
        let steps = [
            (glsl::TONE_EXPOSE | curve, displayed && debug_view == 0),
            (glsl::TONE_ANTIALIAS, antialias && debug_view == 0),
            (glsl::TONE_ENCODE_SRGB, displayed && storage.needs_encoding),
            (glsl::TONE_SHOW_ATLAS, matches!(debug_view, glsl::DEBUG_CASCADE_ATLAS | glsl::DEBUG_POSITIONAL_ATLAS)),
        ];
        let spec = PipelineSpec::fullscreen(
            *setup.layouts.work,
            shader!("tonemap.frag"),
            [Some(target.format), None],
            Depth::None,
        );
        let pipeline = setup.built_in.pipeline(PipelineSpec { variant: super::bits(steps), ..spec })?;
        Ok(Self { pipeline, target, largest: if displayed { 1.0 } else { storage.largest } })
    }

    pub(crate) fn record(&self, pass: &Pass<'_>) {
        let Target { image, view, viewport, before, after, .. } = self.target;
        let attachment =
            Attachment { image: ImageRef::color(image), view, load: vk::AttachmentLoadOp::DONT_CARE, before, after };
        pass.commands.render(viewport, &[attachment], None, || {
            pass.bind_work(vk::PipelineBindPoint::GRAPHICS);
            pass.commands.push(*pass.layouts.work, &[viewport.offset.x as f32, viewport.offset.y as f32, self.largest]);
            pass.commands.draw_fullscreen(self.pipeline);
        });
    }
}
