//! The engine's own geometry, drawn with its own pipelines through each of the hooks.

use super::common::{CUBOID_SHADER, Cuboid, Engine, Pipeline, PipelineInfo, Result};
use ashlight::{
    GEOMETRY_FORMAT, HookPass, Hooks, HostCaster, MATERIAL_FORMAT, RADIANCE_FORMAT, Renderer, ShadowView,
    ash::vk::{self, CompareOp},
    glam::Mat4,
};

/// Who lights a prop.
#[derive(Clone, Copy, PartialEq)]
pub enum Shading {
    /// ashlight, from what the prop writes to the G-buffer.
    Deferred,
    /// The engine's shader, in a second draw at equal depth.
    Forward,
    /// The engine's shader, over the lit frame. It casts no shadow.
    Blended,
}

pub struct Props<'a> {
    engine: &'a Engine,
    props: Vec<(Cuboid, Shading)>,
    /// One for each of the first props, which are those that cast.
    pub casters: Vec<HostCaster>,
    /// How many draws went into shadow maps.
    pub shadow_draws: usize,
    shadow: Pipeline,
    gbuffer: Pipeline,
    forward_gbuffer: Pipeline,
    forward: Pipeline,
    blended: Pipeline,
}

impl<'a> Props<'a> {
    pub fn new(engine: &'a Engine, renderer: &Renderer, props: &[(Cuboid, Shading)]) -> Result<Self> {
        // Nearer is greater.
        let solid = PipelineInfo {
            vertex: CUBOID_SHADER,
            fragment: Some(include_str!("cuboid.frag")),
            set_layouts: &[renderer.set_layout()],
            depth_test: CompareOp::GREATER_OR_EQUAL,
            depth_write: true,
            ..Default::default()
        };
        let gbuffer = PipelineInfo { colors: &[GEOMETRY_FORMAT, MATERIAL_FORMAT], ..solid };
        let lit = PipelineInfo { colors: &[RADIANCE_FORMAT], depth_write: false, ..solid };
        let mut this = Self {
            engine,
            props: Vec::new(),
            casters: Vec::new(),
            shadow_draws: 0,
            shadow: engine.pipeline(&PipelineInfo {
                fragment: None,
                defines: &["OWN_MATRIX", "DEPTH_ONLY"],
                ..solid
            })?,
            gbuffer: engine.pipeline(&PipelineInfo { defines: &["GBUFFER"], ..gbuffer })?,
            forward_gbuffer: engine.pipeline(&PipelineInfo { defines: &["GBUFFER", "FORWARD"], ..gbuffer })?,
            forward: engine.pipeline(&PipelineInfo { defines: &["FORWARD"], depth_test: CompareOp::EQUAL, ..lit })?,
            blended: engine.pipeline(&PipelineInfo { blended: true, ..lit })?,
        };
        this.set(props);
        Ok(this)
    }

    /// A cuboid's shape cannot change within its bounds, so no caster needs the `changed` flag.
    pub fn set(&mut self, props: &[(Cuboid, Shading)]) {
        self.props = props.to_vec();
        self.props.sort_by_key(|(_, shading)| *shading == Shading::Blended);
        let casting = self.props.iter().filter(|(_, shading)| *shading != Shading::Blended);
        self.casters = casting.map(|(cuboid, _)| HostCaster::new(cuboid.bounds(), false)).collect();
    }

    fn draw(&self, pass: &HookPass, wanted: Shading, pipeline: Pipeline) {
        let (commands, graphics) = (pass.command_buffer, vk::PipelineBindPoint::GRAPHICS);
        // SAFETY: the pipeline's set 0 has the renderer's layout.
        unsafe {
            self.engine.device().cmd_bind_descriptor_sets(commands, graphics, pipeline.layout, 0, &[pass.set], &[])
        };
        for (cuboid, _) in self.props.iter().filter(|(_, shading)| *shading == wanted) {
            cuboid.draw(self.engine, commands, pipeline, Mat4::IDENTITY);
        }
    }
}

impl Hooks for Props<'_> {
    fn casters(&self) -> &[HostCaster] {
        &self.casters
    }

    fn gbuffer(&mut self, pass: &HookPass) {
        self.draw(pass, Shading::Deferred, self.gbuffer);
        self.draw(pass, Shading::Forward, self.forward_gbuffer);
    }

    fn shadow(&mut self, pass: &HookPass, view: &ShadowView, caster: usize) {
        let (cuboid, _) = self.props[caster];
        let relative = Cuboid { center: cuboid.center - view.origin, ..cuboid };
        relative.draw(self.engine, pass.command_buffer, self.shadow, view.clip_from_relative);
        self.shadow_draws += 1;
    }

    fn lit_opaque(&mut self, pass: &HookPass) {
        self.draw(pass, Shading::Forward, self.forward);
    }

    fn lit_blended(&mut self, pass: &HookPass) {
        self.draw(pass, Shading::Blended, self.blended);
    }
}
