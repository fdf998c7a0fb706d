use super::*;
use std::f32::consts::FRAC_PI_2;

#[test]
fn stale_and_foreign_handles_are_refused() {
    let (mut scene, mut other) = (Scene::new(), Scene::new());
    let parent = add(&mut scene, at(0.0, 0.0, 0.0));
    let child = scene.add_node(parent, at(0.0, 0.0, 0.0)).unwrap();
    add(&mut other, at(0.0, 0.0, 0.0));
    assert_refused(other.transform(parent), "another scene");

    scene.remove_node(parent).unwrap();
    let successor = add(&mut scene, at(1.0, 0.0, 0.0));
    assert_refused(scene.transform(parent), "stale");
    assert_refused(scene.add_node(child, at(0.0, 0.0, 0.0)), "stale");
    assert_eq!(scene.children(scene.root()).unwrap().collect::<Vec<_>>(), [successor]);
}

#[test]
fn the_root_stays_and_cycles_are_refused() {
    let mut scene = Scene::new();
    let (root, parent) = (scene.root(), add(&mut scene, at(0.0, 0.0, 0.0)));
    let child = scene.add_node(parent, at(0.0, 0.0, 0.0)).unwrap();
    assert_refused(scene.remove_node(root), "root");
    assert_refused(scene.set_transform(root, at(1.0, 0.0, 0.0)), "root");
    assert_refused(scene.set_parent(root, child), "root");
    assert_refused(scene.set_parent(parent, child), "cycle");
    assert_refused(scene.set_parent(child, child), "cycle");
}

#[test]
fn bad_transforms_name_their_field() {
    let mut scene = Scene::new();
    let good = at(1.0, 2.0, 3.0);
    let node = add(&mut scene, good);
    assert_refused(scene.set_transform(node, at(f32::NAN, 0.0, 0.0)), "translation is [NaN");
    assert_refused(scene.set_transform(node, good.scaled(Vec3::INFINITY)), "scale");
    assert_refused(scene.set_transform(node, good.rotated(Quat::from_array([0.0; 4]))), "rotation");
    assert_refused(scene.set_transform(node, good.looking_at(good.translation, Vec3::Y)), "rotation");
    assert_eq!(scene.transform(node).unwrap(), good);
}

#[test]
fn a_child_is_scaled_then_turned_then_moved() {
    let mut scene = Scene::new();
    let turn = Quat::from_rotation_z(FRAC_PI_2);
    let parent = add(&mut scene, at(5.0, 0.0, 0.0).rotated(turn).scaled(Vec3::new(2.0, 1.0, 1.0)));
    let child = scene.add_node(parent, at(1.0, 0.0, 0.0)).unwrap();
    assert_near(scene.world_transform(child).unwrap().translation.into(), Vec3::new(5.0, 2.0, 0.0));
}

#[test]
fn looking_along_up_is_fine() {
    for (target, up) in [
        (Vec3::NEG_Y, Vec3::Y),
        (Vec3::Y, Vec3::Y),
        (Vec3::Z, Vec3::Z),
        (Vec3::X * 1e30, Vec3::ZERO),
        (Vec3::new(1e-30, -1e-27, 0.0), Vec3::Y),
    ] {
        let rotation = Transform::IDENTITY.looking_at(target, up).rotation;
        assert_near(rotation * Vec3::NEG_Z, target.as_dvec3().normalize().as_vec3());
    }
    let down = Transform::IDENTITY.looking_at(Vec3::NEG_Y, Vec3::Y);
    assert_near(down.rotation * Vec3::Y, Vec3::NEG_Z);
}

#[test]
fn a_deep_chain_is_moved_from_either_end_and_removed() {
    const DEPTH: usize = 100_000;
    let mut scene = Scene::new();
    let mut chain = vec![add(&mut scene, at(1.0, 0.0, 0.0))];
    for above in 0..DEPTH - 1 {
        chain.push(scene.add_node(chain[above], at(1.0, 0.0, 0.0)).unwrap());
    }
    scene.set_light(chain[DEPTH - 1], Light::point(1.0)).unwrap();
    assert_eq!(scene.snapshot().light_poses[0].position, Vec3::X * DEPTH as f32);

    for &node in chain.iter().rev() {
        scene.set_transform(node, at(0.0, 1.0, 0.0)).unwrap();
    }
    assert_eq!(scene.snapshot().light_poses[0].position, Vec3::Y * DEPTH as f32);
    scene.remove_node(chain[0]).unwrap();
    assert_eq!(scene.usage().nodes, 1);
}

#[test]
fn overflow_darkens_and_hides_until_it_is_mended() {
    let mut scene = Scene::new();
    let huge = at(1.0, 0.0, 0.0).scaled(Vec3::splat(1e30));
    let top = add(&mut scene, huge);
    let middle = scene.add_node(top, huge).unwrap();
    let lamp = scene.set_light_by_id("lamp", middle, huge, Light::spot(1.0, 1.0)).unwrap();
    scene.set_transform(lamp, at(1.0, 0.0, 0.0)).unwrap();
    scene.attach_mesh(lamp, cube(), Material::default()).unwrap();

    let snapshot = scene.snapshot();
    let instance = instances(&snapshot)[0];
    assert!(!instance.visible && instance.world_from_mesh.is_finite());
    assert!(snapshot.light_poses[0].position.is_finite());
    assert_near(light_direction(&snapshot, 0), Vec3::NEG_Z);
    assert_eq!(snapshot.light_traits[0].range, 0.0);

    scene.set_transform(top, at(1.0, 0.0, 0.0)).unwrap();
    scene.set_transform(middle, at(1.0, 0.0, 0.0)).unwrap();
    let snapshot = scene.snapshot();
    assert!(instances(&snapshot)[0].visible && snapshot.light_traits[0].range > 30.0);
    assert_eq!(snapshot.light_poses[0].position, Vec3::X * 3.0);
}

#[test]
fn a_snapshot_is_read_on_another_thread_while_the_scene_changes() {
    fn shareable<T: Send + Sync>(value: T) -> T {
        value
    }
    let mut scene = shareable(Scene::new());
    let lamp = add(&mut scene, at(1.0, 0.0, 0.0));
    scene.set_light(lamp, Light::point(1.0)).unwrap();
    let snapshot = shareable(scene.snapshot());
    scene.remove_node(lamp).unwrap();
    assert!(scene.snapshot().lights.is_empty());
    let reader = std::thread::spawn(move || snapshot.light_poses[0].position);
    assert_eq!(reader.join().unwrap(), Vec3::X);
}
