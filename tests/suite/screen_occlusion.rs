//! Contact shadows and ambient occlusion.

use crate::support::*;
use ashlight::{glam::*, *};

#[test]
fn contact_shadows_do_not_crawl_around_a_low_light() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(20.0));
    add_light(&mut scene, Vec3::Y * 0.05, Light::point(5.0).with_range(10.0).with_shadows(true));
    for has_block in [false, true] {
        if has_block {
            add_box(&mut scene, vec3(-0.25, 0.15, 0.0), Vec3::splat(0.3));
        }
        for view in 0..36 {
            let (sine, cosine) = (view as f32 * 10.0).to_radians().sin_cos();
            let eye = vec3(1.5 * cosine, [0.2, 0.7, 2.0][view % 3], 1.5 * sine);
            let seen = lab.visibility(&mut scene, Shot::looking(eye, Vec3::ZERO, [96, 64]));
            // The block's shadow is the wedge behind its face, which is 0.3 m wide and 0.1 m away.
            let is_clear = |point: Vec3| !has_block || point.x > -0.09 || point.z.abs() > -2.0 * point.x;
            let (least, _) = seen.range_on_floor(is_clear);
            assert!(least >= 0.99, "V is {least} from {eye}; block: {has_block}");
        }
    }
}

/// With a bias so large that the maps shade nothing, and what remains is contact shadow.
fn lab_without_maps() -> Lab {
    let mut lab = Lab::new();
    lab.configure_shadows(|shadows| (shadows.bias, shadows.map_size, shadows.atlas_size) = (1000.0, 64, 256));
    lab
}

#[test]
fn contact_shadows_fill_in_where_maps_miss_and_can_be_turned_off() {
    let mut lab = lab_without_maps();
    let shot = Shot::looking(vec3(0.9, 0.8, 0.5), Vec3::ZERO, [128, 128]);
    for is_sun in [true, false] {
        let mut scene = floor_scene(10.0);
        let pebble = add_box(&mut scene, Vec3::Y * 0.02, vec3(0.2, 0.04, 0.4));
        if is_sun {
            set_sun(&mut scene, Light::sun(3.0), 25.0);
        } else {
            add_light(&mut scene, vec3(-2.0, 1.0, 0.0), Light::point(9.0).with_shadows(true));
        }
        let at_foot = |point: Vec3| (0.1..0.125).contains(&point.x) && point.z.abs() < 0.15;

        lab.configure(|settings| settings.contact_shadows = true);
        let seen = lab.visibility(&mut scene, shot);
        // A ray that may have passed behind a thing counts as clear, so only some of the foot is dark.
        let dark = seen.floor().filter(|&(point, lit)| at_foot(point) && lit < 0.3).count();
        assert!(dark > 10, "{dark} dark pixels; sun: {is_sun}");
        assert!(
            seen.range_on_floor(|point| !(0.09..0.2).contains(&point.x) && point.z.abs() < 0.15).0 > 0.99,
            "sun: {is_sun}"
        );

        let floor = scene.mesh_by_id("floor").unwrap();
        for (casts, receives, on) in [(false, true, true), (true, false, true), (true, true, false)] {
            scene.set_cast_shadows(pebble, casts).unwrap();
            scene.set_receive_shadows(floor, receives).unwrap();
            lab.configure(|settings| settings.contact_shadows = on);
            assert!(lab.visibility(&mut scene, shot).range().0 > 0.99, "casts {casts}, receives {receives}, on {on}");
        }
    }
}

#[test]
fn the_eight_most_significant_lights_have_contact_shadows() {
    let (mut lab, mut scene) = (lab_without_maps(), floor_scene(20.0));
    let center = |index: usize| vec3((index % 3) as f32 - 1.0, 0.0, (index / 3) as f32 - 1.0) * 2.0;
    let strengths = [5.0, 9.0, 2.0, 7.0, 1.0, 8.0, 3.0, 6.0, 4.0];
    for (index, strength) in strengths.into_iter().enumerate() {
        add_box(&mut scene, center(index) + Vec3::Y * 0.05, vec3(0.2, 0.1, 0.4));
        let lamp = Light::point(strength).with_range(1.0).with_shadows(true);
        add_light(&mut scene, center(index) + vec3(-0.5, 0.25, 0.0), lamp);
    }
    let seen = lab.visibility(&mut scene, Shot::looking(vec3(4.0, 6.0, 0.0), Vec3::ZERO, [200, 200]));
    for (index, strength) in strengths.into_iter().enumerate() {
        let (least, _) = seen.range_on_floor(|point| point.distance(center(index)) < 0.3);
        assert_eq!(least < 0.5, strength > 1.0, "V is {least} by the light of {strength} cd");
    }
}

/// A wall along the Z axis, and a view of its foot.
fn corner() -> (Scene, Shot) {
    let mut scene = floor_scene(20.0);
    add_box(&mut scene, vec3(-0.5, 1.0, 0.0), vec3(1.0, 2.0, 20.0));
    (scene, Shot::looking(vec3(2.0, 2.0, 0.0), Vec3::ZERO, [96, 128]))
}

fn occlusion(lab: &mut Lab, scene: &mut Scene, shot: Shot) -> Frame<f32> {
    let without = lab.radiance_with(scene, shot, |settings| settings.ambient_occlusion = false);
    lab.radiance(scene, shot).over(&without)
}

#[test]
fn ambient_occlusion_darkens_ambient_light_in_creases_alone() {
    let (mut lab, (mut scene, shot)) = (Lab::new(), corner());
    scene.set_ambient_brightness(scene.root(), 10.0).unwrap();
    for light_pass in [LightPass::Forward, LightPass::Deferred] {
        lab.configure(|settings| settings.light_pass = light_pass);
        let share = occlusion(&mut lab, &mut scene, shot);
        // A right-angled corner hides half of the sky.
        assert!((0.45..0.85).contains(&share.at(Vec3::X * 0.02)), "{}", share.at(Vec3::X * 0.02));
        assert!(share.range_on_floor(|point| point.x > 0.5).0 > 0.99);
        assert!(share.range().1 <= 1.0);
    }
}

#[test]
fn ambient_occlusion_leaves_direct_light_and_glass_alone() {
    let (mut lab, (mut scene, shot)) = (Lab::new(), corner());
    let lamp = add_light(&mut scene, vec3(1.0, 1.0, 0.0), Light::point(5.0));
    assert_eq!(occlusion(&mut lab, &mut scene, shot).range(), (1.0, 1.0));

    scene.remove_node(lamp).unwrap();
    scene.set_ambient_brightness(scene.root(), 10.0).unwrap();
    add_plate(&mut scene, vec3(1.0, 1.0, 0.0), 1.0, lambert(ALBEDO).with_alpha(1.0, AlphaMode::Blend));
    assert_near(occlusion(&mut lab, &mut scene, shot).at(Vec3::X * 0.02), 1.0, 1e-3, "glass before the crease");
}
