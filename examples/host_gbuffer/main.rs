//! An engine's own G-buffer, read through one GLSL function and lit by ashlight's deferred pass.
//!
//! `cargo run --example host_gbuffer [picture.png]`

#[path = "../common/mod.rs"]
mod common;
mod gbuffer;

use ashlight::{Camera, Output, Renderer, View, ash::vk, glam::camera::rh::proj::vulkan};
use common::{Cuboid, Engine, FLOOR, Result, SIZE};
use gbuffer::GBuffer;

const CUBOIDS: [Cuboid; 2] = [FLOOR, Cuboid::new([1.8, 0.6, -1.2], [0.8, 1.2, 0.8], [0.2, 0.6, 0.3, 1.0])];

fn main() -> Result {
    let engine = Engine::new()?;
    let gbuffer = GBuffer::new(&engine, SIZE)?;
    let image = engine.image(vk::Format::R32G32B32A32_SFLOAT, SIZE)?;
    // The scene gives the lights. Its ball is drawn too, and shades the engine's floor. The engine's own
    // geometry would cast shadows through `Hooks::shadow`, as in the `host_pipelines` example.
    let mut scene = common::stage()?;

    // The engine's own matrices.
    let view = common::camera().view();
    let projection = vulkan::perspective(0.7, SIZE.width as f32 / SIZE.height as f32, 0.1, 50.0);
    let camera = Camera::from_matrices(view, Camera::reverse_depth(projection));

    // SAFETY: the device has the requirements. It and the set layout outlive the renderer, and each frame is waited for.
    let mut renderer = unsafe { Renderer::new(engine.host_device())? };
    // SAFETY: the layout has the three images that the function declares.
    unsafe { renderer.set_gbuffer_decoder(&gbuffer::decoder(), gbuffer.set_layout)? };
    let token = engine.run(|commands| {
        gbuffer.fill(&engine, commands, &CUBOIDS, projection * view);
        let view = View::new(camera, image.target().with_output(Output::Linear)).with_host_gbuffer(gbuffer.set);
        // SAFETY: the command buffer is recording outside a render pass, and the set's images are ready.
        Ok(unsafe { renderer.record(commands, &scene.snapshot(), &mut [view])? })
    })?;
    token.submitted();
    let picture = engine.picture(image)?;
    picture.save_if_asked()?;

    // The same things as meshes of the scene, lit by forward+, must look the same.
    for cuboid in CUBOIDS {
        let node = cuboid.add_to(&mut scene)?;
        scene.set_cast_shadows(node, false)?;
    }
    let reference = engine.render(&mut renderer, &mut scene, SIZE, |target| View::new(camera, target))?;
    let agreement = picture.agreement(&reference, 0.02);
    println!("{:.2} % of pixels match the scene's own meshes", 100.0 * agreement);
    assert!(agreement >= 0.99);
    Ok(())
}
