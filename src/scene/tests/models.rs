use super::*;
use crate::scene::snapshot::MAX_FILL_LIGHTS;
use glam::{Affine3A, Mat3};
use std::f32::consts::{FRAC_PI_2, PI};

/// Directional lights of 10, 11, ... lux that shine along +X.
fn suns(count: usize) -> Model {
    let mut model = Model::default();
    for index in 0..count {
        let node = push_node(&mut model, "", None, Transform::IDENTITY.looking_at(Vec3::X, Vec3::Y));
        give_light(&mut model, node, Light::sun(10.0 + index as f32), true);
    }
    model
}

#[test]
fn nodes_are_found_by_name_path_and_index() {
    let mut model = Model::default();
    for (name, parent) in [
        ("Left", None),
        ("Hand", Some(0)),
        ("", Some(1)),
        ("Right/Arm", None),
        ("Hand", Some(3)),
        ("Hand", None),
        ("OffHand", None),
    ] {
        push_node(&mut model, name, parent, Transform::IDENTITY);
    }
    let scene = scene_with(&model);
    for (query, path) in [
        ("Left", "m/Left"),
        ("Left/Hand", "m/Left/Hand"),
        ("#2", "m/Left/Hand/#2"),
        ("#1", "m/Left/Hand"),
        ("Right/Arm", "m/Right/Arm"),
        ("Right/Arm/Hand", "m/Right/Arm/Hand"),
        ("m/Hand", "m/Hand"),
        ("OffHand", "m/OffHand"),
    ] {
        let node = scene.find_node("m", query).unwrap();
        assert_eq!(scene.path(node).unwrap(), path);
        assert_eq!(scene.find_node("m", path), Ok(node));
    }
    assert_refused(scene.find_node("m", "Hand"), "`m/Left/Hand` (#1), `m/Right/Arm/Hand` (#4)");
    assert_refused(scene.find_node("m", "left"), "nearest is `Left`");
    assert_refused(scene.find_node("m", ""), "no node");
    assert_refused(scene.find_node("n", "Left"), "no model id `n`");
}

#[test]
fn the_same_id_replaces_a_model_in_place() {
    let mut model = suns(1);
    let lamp = push_node(&mut model, "Lamp", None, at(1.0, 0.0, 0.0));
    give_light(&mut model, lamp, Light::point(1.0), false);
    give_mesh(&mut model, lamp, cube());
    let mut scene = scene_with(&model);
    let (top, old_lamp) = (scene.model_by_id("m").unwrap(), scene.find_node("m", "Lamp").unwrap());
    scene.set_transform(top, at(0.0, 5.0, 0.0)).unwrap();
    let usage = scene.usage();

    assert_eq!(scene.add_model("m", &model), Ok(top));
    assert_eq!(scene.usage(), usage);
    assert!(!scene.contains(old_lamp));
    assert_eq!(scene.snapshot().light_poses[0].position, Vec3::new(1.0, 5.0, 0.0));
    scene.remove_model("m").unwrap();
    assert_eq!(scene.usage(), Scene::new().usage());
}

#[test]
fn a_refused_model_leaves_the_old_one() {
    let mut scene = scene_with(&suns(1 + MAX_FILL_LIGHTS));
    let (node, usage) = (scene.sun_node(), scene.usage());
    let mut overflowing = Model::default();
    for parent in [None, Some(0)] {
        push_node(&mut overflowing, "", parent, Transform::IDENTITY.scaled(Vec3::splat(1e30)));
    }
    assert_refused(scene.add_model("m", &overflowing), "model `m`: node 1: its transform");
    assert_refused(scene.add_model("m", &suns(2 + MAX_FILL_LIGHTS)), "is 10, past the limit of 9");
    assert_refused(scene.add_model("other", &suns(1)), "directional lights");
    assert_eq!((scene.sun_node(), scene.usage()), (node, usage));
    scene.add_model("m", &suns(1 + MAX_FILL_LIGHTS)).unwrap();
}

#[test]
fn the_first_directional_light_is_the_sun_while_its_model_is_there() {
    let mut scene = scene_with(&suns(2));
    let root = scene.root();
    let globals = scene.snapshot().globals;
    assert_eq!(globals.sun, Some(Light::sun(10.0)));
    assert_near(globals.sun_direction, Vec3::X);
    let fills: Vec<_> = globals.fill_lights.iter().flatten().map(|fill| fill.illuminance).collect();
    assert_eq!(fills, [Vec3::splat(11.0)]);

    let node = scene.find_node("m", "#0").unwrap();
    scene.set_light(node, Light::sun(3.0)).unwrap();
    assert_refused(scene.set_light(node, Light::spot(1.0, 1.0)), "nothing for a sun");
    let turned = Transform::IDENTITY.rotated(Quat::from_rotation_z(-FRAC_PI_2));
    scene.set_transform(scene.model_by_id("m").unwrap(), turned).unwrap();
    assert_eq!((scene.sun_node(), scene.sun()), (node, Some(&Light::sun(3.0))));
    assert_near(scene.sun_direction(), Vec3::NEG_Y);
    scene.set_direction(root, Vec3::Z).unwrap();
    assert_eq!(scene.sun_direction(), Vec3::Z);
    scene.reset_direction();
    assert_near(scene.sun_direction(), Vec3::NEG_Y);

    scene.set_light(root, Light::sun(7.0)).unwrap();
    assert_eq!(scene.sun(), Some(&Light::sun(7.0)));
    scene.remove_light(root).unwrap();
    scene.remove_model("m").unwrap();
    assert_eq!(scene.sun(), Some(&Light::sun(PI)));
}

#[test]
fn a_replaced_model_keeps_the_sun() {
    let mut scene = scene_with(&suns(1));
    scene.add_model("later", &suns(1)).unwrap();
    scene.add_model("m", &suns(1)).unwrap();
    assert_eq!(scene.find_node("m", "#0"), Ok(scene.sun_node()));
}

#[test]
fn a_sheared_matrix_reaches_the_mesh_but_not_the_light() {
    let mut model = Model::default();
    let node = push_node(&mut model, "", None, Transform::IDENTITY);
    let axes = Mat3::from_cols(Vec3::NEG_Z, Vec3::new(0.0, 1.0, 0.7), Vec3::X * 3.0);
    let matrix = Affine3A::from_mat3_translation(axes, Vec3::Y);
    model.nodes[0].sheared = Some(Box::new(matrix));
    give_mesh(&mut model, node, cube());
    give_light(&mut model, node, Light::spot(1.0, 0.5), false);
    let snapshot = scene_with(&model).snapshot();
    assert_eq!(instances(&snapshot)[0].world_from_mesh, matrix);
    assert_eq!(snapshot.light_poses[0].position, Vec3::Y);
    assert_near(light_direction(&snapshot, 0), Vec3::NEG_X);
}
