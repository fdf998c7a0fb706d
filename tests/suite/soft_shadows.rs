//! A light with a radius casts a penumbra as wide as its geometry says.

use crate::support::*;
use ashlight::{glam::*, *};

/// A disc goes from 5 % to 95 % hidden over this share of its diameter.
const MEASURED_SHARE: f32 = 0.805;
const PIXEL: f32 = 1.0 / 32.0;

/// The width of the penumbra of a 2 m plate, and the side of its shadow.
fn penumbra(lab: &mut Lab, scene: &mut Scene, height: f32) -> (f32, f32) {
    let plate = add_plate(scene, Vec3::Y * height, 2.0, lambert(ALBEDO));
    // Turned, so that its edges cross pixels at every phase.
    scene.set_transform(plate, Transform::at(Vec3::Y * height).rotated(Quat::from_rotation_y(0.3))).unwrap();
    let seen = lab.visibility(scene, Shot::plan(Vec3::Y * 0.05, 96.0 * PIXEL, 192));
    scene.remove_node(plate).unwrap();
    assert!(seen.at(Vec3::ZERO) < 0.01, "light leaks into the umbra");
    let side = seen.shadow_area().sqrt();
    (seen.penumbra_area() / (4.0 * side), side)
}

#[test]
fn the_suns_penumbra_grows_with_its_radius_and_with_distance() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(10.0));
    lab.configure_shadows(|shadows| shadows.map_size = 1024);
    for (radius, height) in [(0.0, 2.0), (0.025, 2.0), (0.05, 2.0), (0.05, 1.0), (0.05, 0.1)] {
        set_sun(&mut scene, Light::sun(3.0).with_radius(radius), 90.0);
        let (width, side) = penumbra(&mut lab, &mut scene, height);
        let expected = MEASURED_SHARE * 2.0 * height * f32::tan(radius);
        assert!((width - expected).abs() < 0.15 * expected + PIXEL / 2.0, "{width} m, not {expected}");
        assert_near(side, 2.0, 0.02, "the shadow's side");
    }
}

#[test]
fn a_lamps_penumbra_grows_with_its_radius_and_hardens_at_contact() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(10.0));
    for spot in [None, Some(Spot::new(0.9))] {
        for (radius, height) in [(0.0, 2.0), (0.15, 2.0), (0.3, 2.0), (0.3, 1.0), (0.3, 0.1)] {
            let lamp = Light::point(50.0).with_spot(spot).with_radius(radius).with_shadows(true);
            scene.set_light_by_id("lamp", scene.root(), facing_down(Vec3::Y * 5.0), lamp).unwrap();
            let (width, side) = penumbra(&mut lab, &mut scene, height);
            let expected = MEASURED_SHARE * 2.0 * radius * height / (5.0 - height);
            assert!((width - expected).abs() < 0.15 * expected + PIXEL, "{spot:?}: {width} m, not {expected}");
            assert_near(side, 2.0 * 5.0 / (5.0 - height), 0.02, "the shadow's side");
        }
    }
}
