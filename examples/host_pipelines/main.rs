//! An engine's own pipelines and geometry, lit by ashlight and casting shadows, through the hooks.
//!
//! `cargo run --example host_pipelines [picture.png]`

#[path = "../common/mod.rs"]
mod common;
mod props;

use ashlight::{Renderer, View};
use common::{Cuboid, Engine, FLOOR, Result, SIZE, camera};
use props::{Props, Shading};

const PROPS: [(Cuboid, Shading); 4] = [
    (FLOOR, Shading::Deferred),
    (Cuboid::new([1.8, 0.6, -1.2], [0.8, 1.2, 0.8], [0.2, 0.6, 0.3, 1.0]), Shading::Deferred),
    (Cuboid::new([-1.3, 0.35, 1.3], [0.7, 0.7, 0.7], [0.8, 0.6, 0.1, 1.0]), Shading::Forward),
    (Cuboid::new([1.5, 0.9, 1.5], [1.2, 0.8, 0.0], [0.3, 0.5, 0.9, 0.5]), Shading::Blended),
];

fn main() -> Result {
    let engine = Engine::new()?;
    // SAFETY: the device has the requirements and outlives the renderer, and each frame is waited for.
    let mut renderer = unsafe { Renderer::new(engine.host_device())? };
    let mut scene = common::stage()?;
    let mut props = Props::new(&engine, &renderer, &PROPS)?;

    let picture =
        engine.render(&mut renderer, &mut scene, SIZE, |target| View::new(camera(), target).with_hooks(&mut props))?;
    picture.save_if_asked()?;
    let first_draws = props.shadow_draws;
    engine.render(&mut renderer, &mut scene, SIZE, |target| View::new(camera(), target).with_hooks(&mut props))?;
    assert!(first_draws > 0 && props.shadow_draws == first_draws, "casters that stay as they are must be drawn once");

    // The same things as meshes of the scene must look the same.
    for (cuboid, _) in PROPS {
        cuboid.add_to(&mut scene)?;
    }
    let reference = engine.render(&mut renderer, &mut scene, SIZE, |target| View::new(camera(), target))?;
    let agreement = picture.agreement(&reference, 0.02);
    println!(
        "{first_draws} shadow draws, then none; {:.2} % of pixels match the scene's own meshes",
        100.0 * agreement
    );
    assert!(agreement >= 0.99);
    Ok(())
}
