//! The tests that need a Vulkan device, as one program. They use the public API alone, and fail without a device.

mod casters;
mod culling;
mod debug_views;
mod host_block;
mod light_fields;
mod masks;
mod materials;
mod photometry;
mod positional_shadows;
mod samples;
mod scene_changes;
mod screen_occlusion;
mod shaders;
mod shadow_budget;
mod shadow_cache;
mod shadow_settings;
mod sky;
mod soak;
mod soft_shadows;
mod sun_shadows;
mod support;
mod surfaces;
mod textures;
mod tone_mapping;
mod truth;
