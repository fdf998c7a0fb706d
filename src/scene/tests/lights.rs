use super::*;
use crate::{Color, ErrorKind, MAX_LIGHTS, Spot, block::DEFAULT_AMBIENT};
use glam::Vec4;
use std::f32::consts::{FRAC_PI_2, PI};

#[test]
fn bad_lights_name_the_field_and_the_value() {
    let mut scene = Scene::new();
    let node = add(&mut scene, Transform::IDENTITY);
    let good = || Light::spot(2.0, FRAC_PI_2);
    scene.set_light(node, good()).unwrap();
    for (light, words) in [
        (good().with_illuminance(f32::NAN), "illuminance is NaN"),
        (good().with_illuminance(1e35), "limit of 1e30"),
        (good().with_range(-1.0), "range is -1"),
        (good().with_color(Color::srgb(0.0, -1.0, 0.0)), "color is Srgb([0.0, -1.0"),
        (good().with_falloff_exponent(0.0), "falloff_exponent is 0"),
        (good().with_specular_strength(-2.0), "specular_strength is -2"),
        (good().with_radius(f32::INFINITY), "radius is inf"),
        (good().with_user(Vec4::NAN), "user is [NaN"),
        (Light::spot(1.0, 45.0), "spot.angle is 45"),
        (good().with_spot(Spot::new(0.5).with_inner_angle(0.6)), "spot.inner_angle is 0.6"),
    ] {
        assert_refused(scene.set_light(node, light), words);
        assert_eq!(scene.light(node).unwrap(), &good());
    }
}

#[test]
fn a_light_without_range_ends_at_a_thousandth_of_a_lux() {
    let mut scene = Scene::new();
    let node = add(&mut scene, Transform::IDENTITY);
    let light = Light::point(20.0).with_color(Color::linear(0.0, 0.5, 0.0));
    scene.set_light(node, light).unwrap();
    let traits = scene.snapshot().light_traits[0];
    assert!((traits.range - 100.0).abs() < 1e-3);
    assert!((traits.strength - 7.152).abs() < 1e-4);
}

#[test]
fn the_root_overrides_the_default_sun() {
    let mut scene = Scene::new();
    let (root, other) = (scene.root(), add(&mut scene, Transform::IDENTITY));
    let globals = scene.snapshot().globals;
    let to_sun = -globals.sun_direction;
    assert_eq!((globals.sun, globals.ambient_color), (Some(Light::sun(PI)), DEFAULT_AMBIENT));
    assert!((to_sun.y.asin().to_degrees() - 50.0).abs() < 1e-3);
    assert!(to_sun.x > 0.0 && to_sun.z > 0.0 && (to_sun.length() - 1.0).abs() < 1e-6);

    scene.set_light(root, Light::sun(9.0)).unwrap();
    scene.set_direction(root, Vec3::NEG_Y * 7.0).unwrap();
    assert_refused(scene.set_light(root, Light::sun(1.0).with_range(3.0)), "range");
    assert_refused(scene.set_light(root, Light::spot(1.0, 1.0)), "spot");
    assert_refused(scene.set_direction(root, Vec3::ZERO), "not zero");
    assert_refused(scene.set_direction(other, Vec3::X), "root alone");
    let snapshot = scene.snapshot();
    assert_eq!(snapshot.globals.sun, Some(Light::sun(9.0)));
    assert_eq!(snapshot.globals.sun_direction, Vec3::NEG_Y);
    assert!(snapshot.lights.is_empty());

    scene.set_light(root, Light::sun(9.0).with_enabled(false)).unwrap();
    assert_eq!(scene.snapshot().globals.sun, None);
    scene.remove_light(root).unwrap();
    assert_eq!(scene.sun(), Some(&Light::sun(PI)));
    scene.set_default_sun(false);
    assert_eq!(scene.snapshot().globals.sun, None);
}

#[test]
fn the_ambient_belongs_to_the_root() {
    let mut scene = Scene::new();
    let (root, other) = (scene.root(), add(&mut scene, Transform::IDENTITY));
    scene.set_ambient_follows_exposure(true);
    assert_refused(scene.set_ambient_color(other, Color::WHITE), "root alone");
    assert_refused(scene.set_ambient_brightness(other, 2.0), "root alone");
    assert_refused(scene.set_ambient_brightness(root, -2.0), "is -2");
    let bad_sky = [Color::WHITE, Color::linear(f32::NAN, 0.0, 0.0), Color::BLACK];
    assert_refused(scene.set_sky(Some(bad_sky)), "sky horizon");
    assert_refused(scene.set_parameter(4, Vec4::ONE), "limit of 3");
    assert!(scene.ambient_follows_exposure() && scene.sky().is_none());

    scene.set_ambient_brightness(root, 2.0).unwrap();
    scene.set_parameter(3, Vec4::ONE).unwrap();
    let globals = scene.snapshot().globals;
    assert_eq!((globals.ambient_brightness, globals.ambient_follows_exposure), (2.0, false));
    assert_eq!(globals.parameters[3], Vec4::ONE);
}

#[test]
fn scale_does_not_change_a_light() {
    let aimed = at(0.0, 1.0, 0.0).looking_at(Vec3::new(3.0, 1.0, 4.0), Vec3::Y);
    let own_scales = [Vec3::ZERO, Vec3::NEG_ONE, Vec3::new(9.0, 0.1, -2.0)];
    let parent_scales = [Vec3::ONE, Vec3::splat(50.0), Vec3::ZERO, Vec3::Y];
    for (own, above) in own_scales.into_iter().flat_map(|own| parent_scales.map(|above| (own, above))) {
        let mut scene = Scene::new();
        let parent = add(&mut scene, Transform::IDENTITY.scaled(above));
        let light = Light::spot(1.0, 0.5).with_range(3.0);
        scene.set_light_by_id("spot", parent, aimed.scaled(own), light).unwrap();
        let snapshot = scene.snapshot();
        assert_near(light_direction(&snapshot, 0), Vec3::new(0.6, 0.0, 0.8));
        assert_eq!(snapshot.light_traits[0].range, 3.0);
    }
}

#[test]
fn a_mirrored_parent_keeps_a_spot_on_its_target() {
    let mut scene = Scene::new();
    let parent = add(&mut scene, Transform::IDENTITY.scaled(Vec3::new(-1.0, 1.0, 1.0)));
    let aimed = Transform::IDENTITY.looking_at(Vec3::X, Vec3::Y);
    scene.set_light_by_id("spot", parent, aimed, Light::spot(1.0, 0.5)).unwrap();
    assert_near(light_direction(&scene.snapshot(), 0), Vec3::NEG_X);
}

#[test]
fn an_id_names_one_light_until_its_node_goes() {
    let mut scene = Scene::new();
    let (root, cart) = (scene.root(), add(&mut scene, at(5.0, 0.0, 0.0)));
    let id = "lampe/été 1";
    let node = scene.set_light_by_id(id, root, at(1.0, 0.0, 0.0), Light::point(1.0)).unwrap();
    assert_eq!(scene.set_light_by_id(id, cart, at(2.0, 0.0, 0.0), Light::point(2.0)), Ok(node));
    assert_refused(scene.set_light_by_id(id, node, at(0.0, 0.0, 0.0), Light::point(3.0)), "cycle");
    assert_eq!(scene.lights().collect::<Vec<_>>(), [(node, &Light::point(2.0))]);
    assert_eq!(scene.snapshot().light_poses[0].position, Vec3::X * 7.0);
    assert_eq!(scene.light_id(node), Some(id));
    assert_refused(scene.remove_light_by_id("lampe/ete 1"), id);

    scene.remove_node(cart).unwrap();
    assert_eq!(scene.light_by_id(id), None);
}

#[test]
fn one_light_past_the_limit_is_refused() {
    let mut scene = Scene::new();
    let root = scene.root();
    scene.set_light_by_id("first", root, Transform::IDENTITY, Light::point(1.0)).unwrap();
    for _ in 1..MAX_LIGHTS {
        let node = add(&mut scene, Transform::IDENTITY);
        scene.set_light(node, Light::point(1.0)).unwrap();
    }
    let before = scene.usage();
    let mut set = |id| scene.set_light_by_id(id, root, Transform::IDENTITY, Light::point(2.0));
    assert_eq!(set("extra").unwrap_err().kind(), ErrorKind::Limit);
    assert_refused(set("extra"), "limit of 262144");
    set("first").unwrap();
    assert_eq!(scene.usage(), before);
    assert_eq!(scene.snapshot().lights.len(), MAX_LIGHTS);
}
