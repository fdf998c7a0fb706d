//! Scenes, models and snapshots come and go under one renderer.

use crate::support::*;
use ashlight::{glam::*, host::Headless, *};
use std::{sync::mpsc, thread};

/// Built by the same steps whatever `x` is, so that two of them agree in every index and revision.
fn stage(x: f32) -> (Scene, NodeId) {
    let mut scene = floor_scene(10.0);
    set_sun(&mut scene, Light::sun(2.0), 40.0);
    add_light(&mut scene, vec3(-x, 3.0, 1.0), Light::point(10.0 + x).with_shadows(true));
    let block = add_box(&mut scene, vec3(x, 0.5, 0.0), Vec3::ONE);
    (scene, block)
}

fn shot() -> Shot {
    Shot::looking(vec3(0.0, 4.0, 4.0), Vec3::ZERO, [64, 48])
}

fn small_maps() -> Lab {
    let mut lab = Lab::new();
    lab.configure_shadows(|shadows| shadows.map_size = 256);
    lab
}

#[test]
fn switching_scenes_leaves_nothing_of_the_last() {
    let mut scenes = [stage(-1.0).0, stage(1.0).0, dark_scene()];
    let (mut lab, mut reference) = (small_maps(), small_maps());
    let expected = scenes.each_mut().map(|scene| {
        reference.radiance(&mut dark_scene(), shot());
        reference.radiance(scene, shot())
    });
    assert!(expected[0] != expected[1] && expected[2].lit_count() == 0);
    for index in [0, 1, 0, 2, 1, 1, 0] {
        assert_pixels(&lab.radiance(&mut scenes[index], shot()).pixels, &expected[index].pixels, 0.0, index);
    }
}

#[test]
fn snapshots_are_drawn_on_another_thread_in_any_order_while_the_scene_goes_on() {
    let (mut lab, (mut scene, block)) = (small_maps(), stage(0.0));
    let pose = |scene: &mut Scene, step: usize| {
        scene.set_transform(block, Transform::at(vec3(step as f32 * 0.4 - 1.0, 0.5, 0.0))).unwrap();
        scene.set_light_by_id("torch", block, Transform::at(Vec3::Y), Light::point(step as f32)).unwrap();
    };
    let expected = [0, 1, 2, 3, 4].map(|step| {
        pose(&mut scene, step);
        lab.radiance(&mut scene, shot()).pixels
    });

    let (sender, receiver) = mpsc::channel::<Snapshot>();
    let render_thread = thread::spawn(move || {
        let mut lab = small_maps();
        let mut draw =
            |snapshot: &Snapshot| lab.host().render(snapshot, shot().camera, shot().size, Output::Linear).unwrap();
        let drawn: Vec<_> = receiver.into_iter().map(|snapshot| (draw(&snapshot), snapshot)).collect();
        // The scene is gone by now.
        for step in [2, 0, 4, 3] {
            assert!(draw(&drawn[step].1) == drawn[step].0, "snapshot {step}, drawn again");
        }
        drawn
    });
    for step in 0..5 {
        pose(&mut scene, step);
        sender.send(scene.snapshot()).unwrap();
    }
    drop((scene, sender));
    for ((picture, _), expected) in render_thread.join().unwrap().iter().zip(&expected) {
        assert_pixels(picture.pixels(), expected, 0.0, "on the render thread");
    }
}

/// Bytes and Vulkan objects, once what was removed has been let go.
fn footprint(host: &mut Headless, scene: &mut Scene) -> (u64, usize) {
    for _ in 0..3 {
        shot().render(host, scene, Output::Linear);
    }
    let statistics = host.renderer().statistics();
    (statistics.gpu_memory_bytes, statistics.vulkan_objects)
}

#[test]
fn removing_or_replacing_a_model_frees_its_gpu_memory() {
    const SIDE: u32 = 3072;
    let (mut host, mut scene) = (headless(), floor_scene(10.0));
    let load = |scene: &mut Scene| {
        add_flap(scene, Vec3::Y);
        let texture = Texture::from_rgba8(SIDE, SIDE, vec![200; (4 * SIDE * SIDE) as usize]).unwrap();
        scene.edit_material("flap", |flap| flap.base_color_texture = Some(texture.clone())).unwrap();
    };
    let (empty_bytes, _) = footprint(&mut host, &mut scene);
    load(&mut scene);
    let (bytes, objects) = footprint(&mut host, &mut scene);
    assert!(bytes >= empty_bytes + u64::from(4 * SIDE * SIDE), "{empty_bytes} bytes, then {bytes}");
    load(&mut scene);
    assert_eq!(footprint(&mut host, &mut scene), (bytes, objects), "loaded again under its id");

    scene.remove_model("flap").unwrap();
    let after = footprint(&mut host, &mut scene);
    assert!(after.0 <= empty_bytes && after.1 < objects, "{after:?}, from {empty_bytes} bytes and {objects} objects");
}
