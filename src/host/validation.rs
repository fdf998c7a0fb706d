//! What the validation layer has said.

use crate::{Error, ErrorKind, Result};
use ash::vk::{self, DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type};
use std::{
    ffi::{CStr, c_void},
    sync::{Mutex, MutexGuard, PoisonError},
};

pub(super) const LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";
pub(super) const MISSING: &str =
    "validation needs Khronos's validation layer: install the `vulkan-validationlayers` package or the Vulkan SDK";

/// A fault that repeats in every frame must not fill the memory.
const MOST_KEPT: usize = 100;

/// The layer's warnings and errors.
#[derive(Default)]
pub(super) struct Messages(Mutex<Vec<String>>);

impl Messages {
    /// Sends the layer's messages here, so `self` must stay in place while the messenger lives.
    pub(super) fn messenger_info(&self) -> vk::DebugUtilsMessengerCreateInfoEXT<'static> {
        vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Type::VALIDATION | Type::PERFORMANCE)
            .pfn_user_callback(Some(receive))
            .user_data(std::ptr::from_ref(self).cast_mut().cast())
    }

    pub(super) fn list(&self) -> MutexGuard<'_, Vec<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn check(&self) -> Result<()> {
        let text = match self.list().as_slice() {
            [] => return Ok(()),
            [only] => format!("the validation layer says: {only}"),
            [first, rest @ ..] => format!("the validation layer says, before {} more messages: {first}", rest.len()),
        };
        Err(Error::new(ErrorKind::Vulkan, text))
    }
}

unsafe extern "system" fn receive(
    _: Severity,
    _: Type,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: Vulkan passes valid data, and the pointer that `messenger_info` gave it.
    let (id, text, messages) =
        unsafe { ((*data).message_id_name_as_c_str(), (*data).message_as_c_str(), &*messages.cast::<Messages>()) };
    // The loader remarks on the machine's drivers and layers, not on the program.
    if id != Some(c"Loader Message") {
        let (id, text) = (id.unwrap_or_default().to_string_lossy(), text.unwrap_or_default().to_string_lossy());
        let message = if text.contains(&*id) { text.into_owned() } else { format!("[{id}] {text}") };
        log::error!("{message}");
        let mut list = messages.list();
        if list.len() < MOST_KEPT {
            list.push(message);
        }
    }
    vk::FALSE
}
