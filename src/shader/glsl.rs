//! The GLSL that ships with the crate, for hosts that compile shaders of their own.
//!
//! ```
//! use ashlight::{glsl, shaderc};
//!
//! let mut options = shaderc::CompileOptions::new()?;
//! options.set_include_callback(glsl::include_callback);
//! let text = "#version 450\n#include <ashlight/block.glsl>\nvoid main() {}";
//! let kind = shaderc::ShaderKind::Fragment;
//! shaderc::Compiler::new()?.compile_into_spirv(text, kind, "host.frag", "main", Some(&options))?;
//! # Ok::<(), shaderc::Error>(())
//! ```

use crate::{Error, Result};
use shaderc::{IncludeCallbackResult, IncludeType, ResolvedInclude};

/// Each file's path below `glsl/`, and its text. Those below `ashlight/` are the public library.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/glsl_files.rs"));

/// The text of one of [`FILES`], such as `ashlight/block.glsl`.
pub fn file(name: &str) -> Option<&'static str> {
    FILES.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
}

/// Resolves includes of [`FILES`], for [`shaderc::CompileOptions::set_include_callback`].
///
/// A host with includes of its own calls this first, and tries its own on an error.
pub fn include_callback(name: &str, _kind: IncludeType, includer: &str, _depth: usize) -> IncludeCallbackResult {
    let beside_includer = file(includer).and(includer.rsplit_once('/')).map(|(folder, _)| format!("{folder}/{name}"));
    let resolved_name = beside_includer.filter(|path| file(path).is_some()).unwrap_or_else(|| name.to_string());
    let text = file(&resolved_name).ok_or_else(|| unknown(name).to_string())?;
    Ok(ResolvedInclude { resolved_name, content: text.to_string() })
}

pub(super) fn require(name: &str) -> Result<&'static str> {
    file(name).ok_or_else(|| unknown(name))
}

fn unknown(name: &str) -> Error {
    let library = FILES.iter().map(|(name, _)| *name).filter(|name| name.starts_with("ashlight/"));
    Error::unknown("library file", name, library)
}
