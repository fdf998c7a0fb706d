//! The passes, one to a file. Each is prepared first, which may fail, and then recorded, which cannot.

pub(crate) mod exposure;
pub(crate) mod gbuffer;
pub(crate) mod hooks;
pub(crate) mod images;
pub(crate) mod light_culling;
pub(crate) mod light_poses;
pub(crate) mod lighting;
pub(crate) mod occlusion;
pub(crate) mod shadows;
pub(crate) mod skinning;
pub(crate) mod target;
pub(crate) mod tonemap;

use crate::{
    Result,
    gpu::{
        commands::Commands,
        descriptors::Layouts,
        draw::Draw,
        image,
        pipeline::{PipelineSpec, Shader},
        program::Program,
        upload::Uploads,
    },
    scene::mesh::Topology,
};
use ash::vk;
use glam::{UVec2, UVec3};
use hooks::HookPass;
use images::ViewImages;

/// What preparing a pass draws on.
pub(crate) struct Setup<'a> {
    pub(crate) uploads: &'a mut Uploads,
    pub(crate) layouts: &'a Layouts,
    /// The passes' shaders as they stand, and the same with the scene's point-light function.
    pub(crate) built_in: &'a Program,
    pub(crate) with_function: &'a Program,
}

impl Setup<'_> {
    /// The program that shades a frame with these features.
    pub(crate) fn lighting(&self, features: u32) -> &Program {
        if features & crate::block::glsl::FEATURE_DEBUG == 0 { self.with_function } else { self.built_in }
    }

    fn compute_pipeline(&self, shader: Shader, features: u32) -> Result<vk::Pipeline> {
        self.built_in.pipeline(PipelineSpec::compute(*self.layouts.work, shader, features))
    }
}

/// What tells one mesh's pipelines from another's.
#[derive(Clone, Copy)]
pub(crate) struct MeshKind {
    pub(crate) topology: Topology,
    /// `ASH_USES_` bits, and those of the texture slots.
    pub(crate) uses: u32,
}

/// What recording a view's pass draws on.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'a> {
    pub(crate) commands: &'a Commands<'a>,
    pub(crate) layouts: &'a Layouts,
    pub(crate) images: &'a ViewImages,
    pub(crate) view_set: vk::DescriptorSet,
    pub(crate) work_set: vk::DescriptorSet,
}

impl Pass<'_> {
    fn area(&self) -> vk::Rect2D {
        image::rect(UVec2::ZERO, self.images.size())
    }

    fn for_hook(&self) -> HookPass {
        HookPass { command_buffer: self.commands.buffer, set: self.view_set }
    }

    fn bind_work(&self, point: vk::PipelineBindPoint) {
        self.commands.bind_sets(point, *self.layouts.work, 0, &[self.view_set, self.work_set]);
    }

    fn dispatch(&self, pipeline: vk::Pipeline, groups: UVec3) {
        self.bind_work(vk::PipelineBindPoint::COMPUTE);
        self.commands.dispatch(pipeline, groups);
    }

    /// Runs a shader with workgroups of 8x8 for each pixel.
    fn dispatch_over_pixels(&self, pipeline: vk::Pipeline) {
        self.dispatch(pipeline, squares(self.images.size(), 8).extend(1));
    }

    /// Runs a shader with workgroups of 64 for each light.
    fn dispatch_over_lights(&self, pipeline: vk::Pipeline, lights: u32) {
        self.dispatch(pipeline, UVec3::new(lights.div_ceil(64), 1, 1));
    }

    fn draw_meshes(&self, draws: &[Draw]) {
        if !draws.is_empty() {
            self.commands.bind_sets(vk::PipelineBindPoint::GRAPHICS, *self.layouts.mesh, 0, &[self.view_set]);
            self.commands.draw_meshes(*self.layouts.mesh, draws);
        }
    }
}

/// How many squares of this side cover `size`, along each axis.
fn squares(size: UVec2, side: u32) -> UVec2 {
    (size + side - 1) / side
}

/// The union of the shader flags whose conditions hold.
pub(crate) fn bits(flags: impl IntoIterator<Item = (u32, bool)>) -> u32 {
    flags.into_iter().filter(|(_, set)| *set).fold(0, |all, (bits, _)| all | bits)
}
