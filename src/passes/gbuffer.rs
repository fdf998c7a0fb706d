//! `gbuffer`: depth, normals and roughness of the opaque surfaces, and their material where it is read.

use super::{MeshKind, Pass, hooks::Hooks};
use crate::{
    Result,
    gpu::{
        commands::Attachment,
        context::Gpu,
        descriptors::{Layouts, pipeline_layout},
        draw::Draw,
        image::{GEOMETRY_FORMAT, MATERIAL_FORMAT},
        owned::Owned,
        pipeline::{Depth, PipelineSpec, Raster, Vertices, shader},
        program::Program,
    },
};
use arrayvec::ArrayVec;
use ash::vk;
use std::sync::Arc;

pub(crate) fn pipeline(layouts: &Layouts, mesh: MeshKind, with_material: bool) -> PipelineSpec {
    let raster = Raster {
        fragment: Some(if with_material { shader!("gbuffer.frag") } else { shader!("gbuffer_geometry.frag") }),
        vertices: Vertices::Whole,
        topology: mesh.topology,
        colors: [Some(GEOMETRY_FORMAT), with_material.then_some(MATERIAL_FORMAT)],
        depth: Depth::Write,
        blended: false,
    };
    PipelineSpec {
        features: 0,
        variant: mesh.uses,
        layout: *layouts.mesh,
        shader: shader!("mesh.vert"),
        raster: Some(raster),
    }
}

/// The pipeline that copies a host's G-buffer into ours.
pub(crate) struct Decoder {
    pipeline: vk::Pipeline,
    layout: Owned<vk::PipelineLayout>,
    _owner_of_pipeline: Arc<Program>,
}

impl Decoder {
    pub(crate) fn new(
        gpu: &Arc<Gpu>,
        layouts: &Layouts,
        name: &str,
        code: Vec<u32>,
        host_set: vk::DescriptorSetLayout,
    ) -> Result<Self> {
        let layout = pipeline_layout(gpu, "host G-buffer layout", &[*layouts.view_set.handle, host_set])?;
        let fragment = shader!("host_gbuffer.frag");
        let program = Program::new(gpu, name, vec![(fragment, code)], 0);
        let colors = [Some(GEOMETRY_FORMAT), Some(MATERIAL_FORMAT)];
        let pipeline = program.pipeline(PipelineSpec::fullscreen(*layout, fragment, colors, Depth::Write))?;
        Ok(Self { pipeline, layout, _owner_of_pipeline: program })
    }
}

pub(crate) fn record(
    pass: &Pass<'_>,
    draws: &[Draw],
    host: Option<(&Decoder, vk::DescriptorSet)>,
    hooks: Option<&mut (dyn Hooks + '_)>,
) {
    let images = pass.images;
    let colors: ArrayVec<_, 2> =
        [&images.geometry].into_iter().chain(&images.material).map(Attachment::cleared).collect();
    pass.commands.render(pass.area(), &colors, Some(Attachment::cleared(&images.depth)), || {
        if let Some((decoder, set)) = host {
            pass.commands.bind_sets(vk::PipelineBindPoint::GRAPHICS, *decoder.layout, 0, &[pass.view_set, set]);
            pass.commands.draw_fullscreen(decoder.pipeline);
        }
        pass.draw_meshes(draws);
        if let Some(hooks) = hooks {
            pass.commands.labelled("host", || hooks.gbuffer(&pass.for_hook()));
        }
    });
}
