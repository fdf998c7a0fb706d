//! `lighting`: shades the opaque surfaces, forward or deferred, then the background and the blended ones.

use super::{MeshKind, Pass, Setup, hooks::Hooks};
use crate::{
    Result,
    block::glsl,
    gpu::{
        commands::Attachment,
        descriptors::Layouts,
        draw::Draw,
        image::RADIANCE_FORMAT,
        pipeline::{Depth, PipelineSpec, Raster, Vertices, shader},
    },
};
use ash::vk;

pub(crate) fn pipeline(layouts: &Layouts, mesh: MeshKind, features: u32) -> PipelineSpec {
    let blended = mesh.uses & glsl::USES_BLENDING != 0;
    let raster = Raster {
        fragment: Some(shader!("forward.frag")),
        vertices: Vertices::Whole,
        topology: mesh.topology,
        colors: [Some(RADIANCE_FORMAT), None],
        depth: if blended { Depth::Nearer } else { Depth::Equal },
        blended,
    };
    PipelineSpec {
        features,
        variant: mesh.uses,
        layout: *layouts.mesh,
        shader: shader!("mesh.vert"),
        raster: Some(raster),
    }
}

/// Whether a pipeline calls the point-light function.
pub(crate) fn shades_lights(spec: &PipelineSpec) -> bool {
    spec.shader == shader!("deferred.comp")
        || spec.raster.is_some_and(|raster| raster.fragment == Some(shader!("forward.frag")))
}

pub(crate) struct Lighting {
    deferred: Option<vk::Pipeline>,
    background: Option<vk::Pipeline>,
}

impl Lighting {
    pub(crate) fn prepare(setup: &Setup<'_>, features: u32, deferred: bool, background: bool) -> Result<Self> {
        let layout = *setup.layouts.work;
        let in_compute = PipelineSpec::compute(layout, shader!("deferred.comp"), features);
        let at_far_plane =
            PipelineSpec::fullscreen(layout, shader!("background.frag"), [Some(RADIANCE_FORMAT), None], Depth::Equal);
        Ok(Self {
            deferred: deferred.then(|| setup.lighting(features).pipeline(in_compute)).transpose()?,
            background: background.then(|| setup.built_in.pipeline(at_far_plane)).transpose()?,
        })
    }

    pub(crate) fn record(
        &self,
        pass: &Pass<'_>,
        opaque: &[Draw],
        blended: &[Draw],
        mut hooks: Option<&mut (dyn Hooks + '_)>,
    ) {
        let (commands, images) = (pass.commands, pass.images);
        let mut radiance = Attachment::cleared(&images.radiance);
        if let Some(deferred) = self.deferred {
            commands
                .with_layouts(&[(&images.radiance, vk::ImageLayout::GENERAL)], || pass.dispatch_over_pixels(deferred));
            if opaque.is_empty() && blended.is_empty() && self.background.is_none() && hooks.is_none() {
                return;
            }
            radiance = Attachment::loaded(&images.radiance);
        }
        commands.render(pass.area(), &[radiance], Some(Attachment::loaded(&images.depth)), || {
            pass.draw_meshes(opaque);
            if let Some(background) = self.background {
                commands.bind_sets(vk::PipelineBindPoint::GRAPHICS, *pass.layouts.work, 0, &[pass.view_set]);
                commands.draw_fullscreen(background);
            }
            if let Some(hooks) = &mut hooks {
                commands.labelled("host opaque", || hooks.lit_opaque(&pass.for_hook()));
            }
            pass.draw_meshes(blended);
            if let Some(hooks) = &mut hooks {
                commands.labelled("host blended", || hooks.lit_blended(&pass.for_hook()));
            }
        });
    }
}
