//! What became of a request to change a shader.

use crate::{Error, gpu::lock};
use std::sync::{Arc, Mutex};

/// A request to change the point-light function or a material. Clones follow the same request, on
/// any thread. Dropping it cancels nothing.
#[derive(Clone, Debug)]
pub struct ShaderRequest(Arc<Mutex<ShaderStatus>>);

/// Where a [`ShaderRequest`] stands. It changes when the renderer records a frame or waits for a shader.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShaderStatus {
    /// It is being compiled. Frames go on as they were.
    Pending,
    /// Frames are recorded with it.
    Active,
    /// It was refused, and nothing changed; see [`Error::diagnostics`].
    Rejected(Error),
    /// A later request took its place, before or after it became active.
    Superseded,
}

impl ShaderRequest {
    pub(super) fn new() -> Self {
        Self(Arc::new(Mutex::new(ShaderStatus::Pending)))
    }

    /// Its status now. It never waits.
    pub fn status(&self) -> ShaderStatus {
        lock(&self.0).clone()
    }

    pub(super) fn set(&self, status: ShaderStatus) {
        *lock(&self.0) = status;
    }
}
