//! The tests that need a Vulkan device, as one program. They use the public API alone, and fail without a device.

mod support;
