//! Links users' functions into the passes.

use super::{CustomMaterial, MaterialInterface, ShaderSource};
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct PointLightCode {
    pub(crate) forward: Vec<u32>,
    pub(crate) deferred: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct VertexCode {
    pub(crate) mesh: Vec<u32>,
    pub(crate) shadow: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct MaterialCode {
    pub(crate) vertex: Option<VertexCode>,
    pub(crate) gbuffer: Vec<u32>,
    pub(crate) forward: Vec<u32>,
    pub(crate) interface: MaterialInterface,
}

fn not_linked<T>() -> Result<T> {
    Err(Error::unsupported("user GLSL is not linked yet"))
}

pub(crate) fn warm_up() {}

pub(crate) fn compile_point_light(_: &ShaderSource, _debug: bool) -> Result<PointLightCode> {
    not_linked()
}

pub(crate) fn compile_material(_: &CustomMaterial, _point_light: &ShaderSource, _debug: bool) -> Result<MaterialCode> {
    not_linked()
}

pub(crate) fn compile_gbuffer_decoder(_: &ShaderSource, _debug: bool) -> Result<Vec<u32>> {
    not_linked()
}

pub(crate) fn compile_builtin(_pass_file: &str, _debug: bool) -> Result<Vec<u32>> {
    not_linked()
}
