//! Lights have the strength that their units say, at any magnitude.

use crate::support::*;
use ashlight::{glam::*, *};
use serde_json::{Value, json};

/// A glTF file with this light 2 m up, facing down, over the floor.
fn lit_by_gltf(light: &Value) -> Scene {
    let file = json!({
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_lights_punctual"],
        "extensions": {"KHR_lights_punctual": {"lights": [light]}},
        "scenes": [{"nodes": [0]}],
        "nodes": [{
            "translation": [0, 2, 0],
            "rotation": facing_down(Vec3::ZERO).rotation.to_array(),
            "extensions": {"KHR_lights_punctual": {"light": 0}},
        }],
    });
    let mut scene = floor_scene(100.0);
    scene.add_model("lamp", &Model::from_bytes("lamp.gltf", file.to_string().as_bytes()).unwrap()).unwrap();
    scene
}

#[test]
fn gltf_lights_have_their_stated_strength() {
    let mut lab = Lab::new();
    let point = json!({"type": "point", "intensity": 100});
    let spot =
        |degrees: f32| json!({"type": "spot", "intensity": 100, "spot": {"outerConeAngle": degrees.to_radians()}});
    for light in [&point, &spot(20.0), &spot(60.0), &json!({"type": "directional", "intensity": 25})] {
        let mut scene = lit_by_gltf(light);
        for eye in [vec3(0.0, 1.0, 2.0), vec3(0.0, 18.0, 24.0)] {
            let frame = lab.radiance(&mut scene, Shot::looking(eye, Vec3::ZERO, [33, 33]));
            assert_color(frame.at(Vec3::ZERO), Vec3::splat(3.979), 0.01, format_args!("{light} from {eye}"));
        }
    }

    let far = lab.radiance(&mut lit_by_gltf(&point), Shot::plan(vec3(30.0, 1.0, 0.0), 1.0, 33));
    let lux = 100.0 * 2.0 / 30_f32.hypot(2.0).powi(3);
    assert_near(far.at(Vec3::X * 30.0).x, floor_radiance(lux), 0.01, "30 m from the light");
}

#[test]
fn steep_falloffs_and_lights_on_the_floor_leave_other_lights_alone() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(20.0));
    scene.edit_material("floor", |floor| (floor.specular, floor.roughness) = (1.0, 0.0)).unwrap();
    add_light(&mut scene, vec3(1.0, 2.0, 0.0), Light::point(10.0).with_color(Color::linear(0.0, 1.0, 0.0)));
    // The middle pixel's centre is the origin itself.
    let shot = Shot::plan(Vec3::Y * 3.0, 4.0, 65);
    let alone = lab.radiance(&mut scene, shot);

    for exponent in [0.1, 2.0, 1000.0] {
        for (height, spot) in [(1.0, None), (1e-6, None), (0.0, None), (0.0, Some(Spot::new(1.5)))] {
            let red = Light::point(10.0).with_color(Color::linear(1.0, 0.0, 0.0)).with_spot(spot);
            let red = red.with_range(3.0).with_falloff_exponent(exponent).with_shadows(height == 0.0);
            scene.set_light_by_id("red", scene.root(), facing_down(Vec3::Y * height), red).unwrap();
            let both = lab.radiance(&mut scene, shot);
            let green: Vec<_> = both.pixels.iter().map(|pixel| *pixel * Vec3::Y).collect();
            assert_pixels(&green, &alone.pixels, 0.002, format_args!("exponent {exponent} at height {height}"));
            assert!(height == 0.0 || both.mean().x > 0.0);
        }
    }
}

#[test]
fn suns_from_starlight_to_noon_keep_their_precision() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(10.0));
    for light_pass in [LightPass::Forward, LightPass::Deferred] {
        lab.configure(|settings| settings.light_pass = light_pass);
        for lux in [1e-4, 1.0, 1e5, 1e9] {
            set_sun(&mut scene, Light::sun(lux).with_shadows(false), 90.0);
            let frame = lab.radiance(&mut scene, Shot::plan(Vec3::Y, 1.0, 9));
            assert_near(frame.mean().x, floor_radiance(lux), 0.005, format_args!("{lux} lux, {light_pass:?}"));
        }
    }
}

#[test]
fn a_highlight_of_a_100_000_lux_sun_does_not_overflow() {
    let (mut lab, mut scene) = (Lab::new(), dark_scene());
    add_plate(&mut scene, Vec3::ZERO, 10.0, Material::new(Color::WHITE).with_metallic(1.0).with_roughness(0.2));
    set_sun(&mut scene, Light::sun(1e5).with_shadows(false), 90.0);
    // Head on, GGX reflects 1 / (4 pi roughness^4).
    let expected = 1e5 / (4.0 * std::f32::consts::PI * 0.2_f32.powi(4));
    assert_near(lab.radiance(&mut scene, Shot::plan(Vec3::Y, 1.0, 9)).mean().x, expected, 0.01, "the highlight");
}
