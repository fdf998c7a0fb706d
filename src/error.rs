//! The one error type.

use std::{fmt, path::Path};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request was refused or a frame failed. The message names the value and the limit.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    diagnostics: Vec<Diagnostic>,
}

/// What a program can do about an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value or a file's content is wrong.
    Invalid,
    /// A value is past a stated limit.
    Limit,
    /// A name, id or handle refers to nothing.
    NotFound,
    /// A file could not be read or written.
    Io,
    /// GLSL was refused; see [`Error::diagnostics`].
    Shader,
    /// The driver, the device or this build lacks something.
    Unsupported,
    /// Host or device memory ran out. The renderer is still usable.
    OutOfMemory,
    /// The device is gone: drop the renderer and make a new device.
    DeviceLost,
    /// Any other failed Vulkan call, or a message from the validation layer.
    Vulkan,
}

/// One finding about a user's GLSL.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The user's file, as they named it.
    pub file: String,
    /// The line, counted from 1, where the finding has one.
    pub line: Option<u32>,
    /// The text of that line; empty without one.
    pub source_line: String,
    /// The rule that was broken, as `docs/shaders.md` lists them.
    pub rule: &'static str,
    /// What is wrong, and its culprit.
    pub message: String,
}

impl Error {
    /// An error of any kind, for hosts that report their own failures alongside ours.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), diagnostics: Vec::new() }
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The findings behind an [`ErrorKind::Shader`]; otherwise empty.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn not_found(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::NotFound, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn limit(what: &str, value: impl fmt::Display, limit: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Limit, format!("{what} is {value}, past the limit of {limit}"))
    }

    pub(crate) fn io(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Io, format!("{}: {cause}", path.display()))
    }

    pub(crate) fn shader(diagnostics: Vec<Diagnostic>) -> Self {
        let lines: Vec<String> = diagnostics.iter().map(Diagnostic::to_string).collect();
        Self { kind: ErrorKind::Shader, message: lines.join("\n"), diagnostics }
    }

    /// `name` is not among `known`; the message offers the nearest that is.
    pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let lower = name.to_lowercase();
        let likeness = |other: &str| strsim::normalized_damerau_levenshtein(&lower, &other.to_lowercase());
        Self::not_found(match known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(nearest) => format!("there is no {what} `{name}`; the nearest is `{nearest}`"),
            None => format!("there is no {what} `{name}`, nor any other"),
        })
    }

    /// Puts the file or object that the error is about in front of the message.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, rule, message, source_line, .. } = self;
        match self.line {
            Some(line) => write!(out, "{file}:{line}: {message} [{rule}]\n{line:>5} | {source_line}"),
            None => write!(out, "{file}: {message} [{rule}]"),
        }
    }
}
