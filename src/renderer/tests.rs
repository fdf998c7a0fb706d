//! What only the inside can arrange: an allocator that fails.

use crate::{glam::*, host::*, *};

/// It needs every kind of buffer and image: skins, textures, masks, a panorama, both atlases and their copies.
fn busy_scene() -> Result<Scene> {
    let mut scene = Scene::new();
    scene.add_model("demo", &Model::load("assets/demo.glb")?)?;
    let lantern = scene.find_node("demo", "lantern")?;
    scene.set_light(
        lantern,
        scene.light(lantern)?.clone().with_shadows(true).with_mask(Mask::load("assets/lantern_mask.png")?),
    )?;
    scene.set_environment(Some(Environment::new(4, 2, &[Vec3::splat(0.1); 8], None)?));
    Ok(scene)
}

#[test]
fn each_allocation_can_fail_and_the_next_frame_is_right() -> Result<()> {
    let mut host = Headless::new(&Options::default().with_validation(true))?;
    host.renderer_mut()
        .configure_shadows(|shadows| (shadows.map_size, shadows.atlas_size, shadows.cascades) = (64, 256, 1))?;
    let mut scene = busy_scene()?;
    let (empty, camera) = (Scene::new().snapshot(), scene.camera("portrait")?);
    let snapshots = [0.0, 0.5, 1.0].map(|time| scene.set_time(time).map(|()| scene.snapshot()).unwrap());
    let last = &snapshots[2];
    let expected = host.render(last, camera, [24, 16], Output::Linear)?;

    for allowed in 0.. {
        host.render(&empty, camera, [24, 16], Output::Linear)?;
        host.renderer().gpu.fail_allocations_after(Some(allowed));
        let outcome =
            snapshots.iter().try_for_each(|snapshot| host.submit(snapshot, camera, [24, 16], Output::Linear).map(drop));
        host.renderer().gpu.fail_allocations_after(None);
        assert_eq!(host.render(last, camera, [24, 16], Output::Linear)?, expected, "after {allowed} allocations");
        match outcome {
            Err(error) => assert_eq!(error.kind(), ErrorKind::OutOfMemory, "{error}"),
            Ok(()) if allowed > 40 => break,
            Ok(()) => panic!("only {allowed} allocations were tried"),
        }
    }
    Ok(())
}
