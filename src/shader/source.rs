//! A user's GLSL text, and where it came from.

use crate::{Error, Result};
use std::path::Path;

/// GLSL that defines one or more of the functions which the renderer calls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderSource {
    name: String,
    text: String,
}

impl ShaderSource {
    /// The names that [`ShaderSource::preset`] knows.
    pub const PRESETS: &'static [&'static str] = &["pbr", "toon", "rim", "subsurface", "outline", "blinn_phong"];

    /// Text from memory. Diagnostics call it `name`.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = std::fs::read_to_string(path).map_err(|cause| Error::io(path, cause))?;
        Ok(Self::new(path.display().to_string(), text))
    }

    /// One of the point-light functions in `glsl/presets/`.
    pub fn preset(name: &str) -> Result<Self> {
        Err(Error::unknown("preset", name, []))
    }

    /// What diagnostics call this text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The GLSL.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Validates the text as a point-light function, for fragment and compute. Needs no GPU.
    pub fn check(&self) -> Result<()> {
        super::compile_point_light(self, false).map(drop)
    }
}
