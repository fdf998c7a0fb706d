//! What a host asks of Vulkan.

use std::ffi::{CStr, CString};

/// How a [`Context`](super::Context) or a [`Headless`](super::Headless) host is made.
///
/// ```
/// let options = ashlight::host::Options::default().with_device("nvidia").with_validation(true);
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    pub(super) device: Option<String>,
    pub(super) validation: bool,
    pub(super) capture: bool,
    pub(super) frames_in_flight: u32,
    pub(super) instance_extensions: Vec<CString>,
    pub(super) device_extensions: Vec<CString>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            device: None,
            validation: false,
            capture: false,
            frames_in_flight: 2,
            instance_extensions: Vec::new(),
            device_extensions: Vec::new(),
        }
    }
}

impl Options {
    /// Chooses a device by its index in [`devices`](super::devices()), or by a part of its name in any
    /// letter case. By default the best one is taken.
    #[must_use]
    pub fn with_device(self, name_or_index: impl Into<String>) -> Self {
        Self { device: Some(name_or_index.into()), ..self }
    }

    /// Loads Khronos's validation layer, with synchronisation validation. Default `false`.
    #[must_use]
    pub fn with_validation(self, validation: bool) -> Self {
        Self { validation, ..self }
    }

    /// Loads RenderDoc, and compiles shaders with their source inside. Default `false`.
    #[must_use]
    pub fn with_capture(self, capture: bool) -> Self {
        Self { capture, ..self }
    }

    /// How many frames may be unfinished at once: 1 to 16. Default 2.
    #[must_use]
    pub fn with_frames_in_flight(self, frames_in_flight: u32) -> Self {
        Self { frames_in_flight, ..self }
    }

    /// Adds extensions that the instance must have.
    #[must_use]
    pub fn with_instance_extensions(mut self, names: &[&CStr]) -> Self {
        self.instance_extensions.extend(names.iter().map(|&name| name.to_owned()));
        self
    }

    /// Adds extensions that the device must have.
    #[must_use]
    pub fn with_device_extensions(mut self, names: &[&CStr]) -> Self {
        self.device_extensions.extend(names.iter().map(|&name| name.to_owned()));
        self
    }
}
