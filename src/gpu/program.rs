//! One version of the passes' shaders, and the pipelines that have been built from it.

use super::{
    context::Gpu,
    lock,
    owned::Owned,
    pipeline::{PipelineSpec, Shader},
};
use crate::{Error, ErrorKind, Result};
use ash::vk;
use std::{
    sync::{Arc, Mutex},
    thread,
};

/// The built-in shaders, with a user's code in place of some of them.
pub(crate) struct Program {
    gpu: Arc<Gpu>,
    name: String,
    replaced: Vec<(Shader, Vec<u32>)>,
    /// Turned on in every pipeline, because the user's code may need them.
    forced_features: u32,
    /// Few enough to search: the most recently used comes first.
    pipelines: Mutex<Vec<(PipelineSpec, Owned<vk::Pipeline>)>>,
}

impl Program {
    pub(crate) fn new(
        gpu: &Arc<Gpu>,
        name: &str,
        replaced: Vec<(Shader, Vec<u32>)>,
        forced_features: u32,
    ) -> Arc<Self> {
        Arc::new(Self { gpu: gpu.clone(), name: name.into(), replaced, forced_features, pipelines: Mutex::default() })
    }

    /// Builds the pipeline on first use. It lives as long as the program.
    pub(crate) fn pipeline(&self, spec: PipelineSpec) -> Result<vk::Pipeline> {
        let spec = self.completed(spec);
        let mut pipelines = lock(&self.pipelines);
        if let Some(index) = pipelines.iter().position(|(built, _)| *built == spec) {
            pipelines[..=index].rotate_right(1);
            return Ok(*pipelines[0].1);
        }
        drop(pipelines);
        let pipeline = spec.build(&self.gpu, &self.name, |shader| self.code(shader))?;
        let handle = *pipeline;
        lock(&self.pipelines).insert(0, (spec, pipeline));
        Ok(handle)
    }

    /// What has been built, the most recently used first.
    pub(crate) fn specs(&self) -> Vec<PipelineSpec> {
        lock(&self.pipelines).iter().map(|(spec, _)| *spec).collect()
    }

    /// Builds pipelines ahead of their use, side by side.
    pub(crate) fn preload(&self, specs: &[PipelineSpec]) -> Result<()> {
        let failed =
            |cause: &dyn std::fmt::Display| Error::new(ErrorKind::Vulkan, format!("no pipeline was built: {cause}"));
        let mut distinct = Vec::new();
        for spec in specs.iter().map(|spec| self.completed(*spec)) {
            if !distinct.contains(&spec) {
                distinct.push(spec);
            }
        }
        thread::scope(|scope| {
            let spawn =
                |&spec| thread::Builder::new().stack_size(16 << 20).spawn_scoped(scope, move || self.pipeline(spec));
            let builders: Vec<_> = distinct.iter().map(spawn).collect();
            builders.into_iter().try_for_each(|builder| {
                builder.map_err(|cause| failed(&cause))?.join().map_err(|_| failed(&"its thread panicked"))?.map(drop)
            })
        })
    }

    fn completed(&self, spec: PipelineSpec) -> PipelineSpec {
        PipelineSpec { features: spec.features | self.forced_features, ..spec }
    }

    fn code(&self, shader: Shader) -> Result<Vec<u32>> {
        if let Some((_, code)) = self.replaced.iter().find(|(replaced, _)| *replaced == shader) {
            Ok(code.clone())
        } else if self.gpu.shader_sources {
            crate::shader::compile_builtin(shader.file, true)
        } else {
            Ok(bytemuck::pod_collect_to_vec(shader.spirv))
        }
    }
}
