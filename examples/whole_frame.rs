//! ashlight's whole frame inside an engine's own frame loop.
//!
//! `cargo run --example whole_frame [picture.png]`

mod common;

use ashlight::{
    Renderer, Transform, View,
    ash::{self, vk},
    glam::{U8Vec4, Vec3},
};
use common::{Engine, FLOOR, LAMP, Picture, Result, SIZE};

const FRAMES_IN_FLIGHT: usize = 2;
const LAST_FRAME: usize = 6;

fn main() -> Result {
    let engine = Engine::new()?;
    let device = engine.device();
    let mut scene = common::stage()?;
    FLOOR.add_to(&mut scene)?;
    let lamp = scene.light_by_id("lamp").ok_or("the stage has no lamp")?;

    let host =
        engine.host_device().with_frames_in_flight(FRAMES_IN_FLIGHT as u32).with_allocator(engine.allocator.clone());
    // SAFETY: the device has the requirements, and outlives the renderer, which is dropped after the wait below.
    let mut renderer = unsafe { Renderer::new(host)? };

    // In a window this is the swapchain's image, left in `PRESENT_SRC_KHR`.
    let image = engine.image(vk::Format::R8G8B8A8_SRGB, SIZE)?;
    let target = image.target().with_layouts(vk::ImageLayout::UNDEFINED, vk::ImageLayout::TRANSFER_SRC_OPTIMAL);

    let mut slots = Vec::new();
    for _ in 0..FRAMES_IN_FLIGHT {
        // SAFETY: the call takes no handle but the device.
        let fence = unsafe {
            device.create_fence(&vk::FenceCreateInfo::default().flags(vk::FenceCreateFlags::SIGNALED), None)?
        };
        slots.push((engine.command_buffer()?, engine.keep(fence, ash::Device::destroy_fence)));
    }

    for frame in 0..=LAST_FRAME {
        // The game's side: edit the scene and take a snapshot, which may go to another thread.
        scene.set_transform(lamp, Transform::at(LAMP + Vec3::Z * 0.2 * (LAST_FRAME - frame) as f32))?;
        let snapshot = scene.snapshot();

        // The renderer's side.
        let (commands, fence) = slots[frame % FRAMES_IN_FLIGHT];
        // SAFETY: the slot's last frame has finished, so fewer than `FRAMES_IN_FLIGHT` are unfinished.
        unsafe {
            device.wait_for_fences(&[fence], true, u64::MAX)?;
            device.begin_command_buffer(commands, &Default::default())?;
            let token = renderer.record(commands, &snapshot, &mut [View::new(common::camera(), target)])?;
            device.end_command_buffer(commands)?;
            device.reset_fences(&[fence])?;
            device.queue_submit(
                engine.vulkan.queue,
                &[vk::SubmitInfo::default().command_buffers(&[commands])],
                fence,
            )?;
            token.submitted();
        }
    }
    // SAFETY: no other thread uses the device.
    unsafe { device.device_wait_idle()? };
    let statistics = renderer.statistics();
    println!(
        "{} lights, {} with shadows, {} draws",
        statistics.lights_visible, statistics.lights_shadowed, statistics.draw_calls
    );

    let texels: Vec<U8Vec4> = engine.read(image, vk::ImageLayout::TRANSFER_SRC_OPTIMAL)?;
    let picture =
        Picture { extent: SIZE, pixels: texels.iter().map(|texel| (texel.as_vec4() / 255.0).powf(2.2)).collect() };
    picture.save_if_asked()?;
    let [shadowed, lit] = [0.0, 1.2].map(|z| picture.at(common::camera(), Vec3::new(0.85, 0.0, z)).x);
    assert!(lit > 0.1 && shadowed < 0.6 * lit, "the ball must shade the floor from the lamp: {shadowed} against {lit}");
    Ok(())
}
