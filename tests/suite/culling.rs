//! The bins lose no light.

use crate::support::*;
use ashlight::{glam::*, *};

#[test]
fn a_thousand_lights_make_a_thousand_pools() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(40.0));
    let places = || (0..1024).map(|index| vec3((index % 32) as f32 - 15.5, 0.0, (index / 32) as f32 - 15.5));
    for place in places() {
        add_light(&mut scene, place.with_y(0.3), Light::point(1.0).with_range(0.45));
    }

    // Five pixels a metre put a pixel's centre beneath each light.
    let plan = Shot::plan(Vec3::Y, 16.0, 160);
    let frame = lab.radiance(&mut scene, plan);
    assert_eq!(lab.statistics().lights_visible, 1024);
    let beneath = floor_radiance((1.0 - (0.3_f32 / 0.45).powi(4)) / 0.09);
    for place in places() {
        assert_near(frame.at(place).x, beneath, 0.005, format_args!("the pool at {place}"));
        assert!(frame.at(place + vec3(0.4, 0.0, 0.4)).x < 1e-3, "the pool at {place} has no edge");
    }
    for shot in [plan, Shot::looking(vec3(-17.0, 3.0, 15.0), Vec3::ZERO, [128, 72])] {
        assert_pixels(
            &lab.radiance(&mut scene, shot).pixels,
            &lab.brute(&mut scene, shot).pixels,
            0.0,
            "against brute",
        );
    }
}

#[test]
fn every_light_up_to_the_limit_shines_and_one_more_is_refused() {
    const SIDE: usize = MAX_LIGHTS.isqrt();
    const { assert!(SIDE * SIDE == MAX_LIGHTS && MAX_LIGHTS >= 131_072) };
    let (mut lab, mut scene) = (Lab::new(), floor_scene(600.0));
    // Each pixel has a light to itself.
    let candela = |index: usize| 1.0 + (index % 7) as f32;
    for index in 0..MAX_LIGHTS {
        let place = vec2((index % SIDE) as f32, (index / SIDE) as f32) - (SIDE - 1) as f32 / 2.0;
        let node = scene.add_node(scene.root(), Transform::at(vec3(place.x, 0.5, place.y))).unwrap();
        scene.set_light(node, Light::point(candela(index)).with_range(1.0)).unwrap();
    }
    let error = scene.set_light_by_id("extra", scene.root(), Transform::at(Vec3::Y), Light::point(99.0)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains(&MAX_LIGHTS.to_string()), "{error}");

    let frame = lab.radiance(&mut scene, Shot::plan(Vec3::Y, SIDE as f32 / 2.0, SIDE as u32));
    let expected: Vec<_> = (0..MAX_LIGHTS).map(|index| Vec3::splat(floor_radiance(candela(index) * 3.75))).collect();
    assert_pixels(&frame.pixels, &expected, 0.005, "a light for each pixel");
    assert_eq!(lab.statistics().lights_visible as usize, MAX_LIGHTS);
}

#[test]
fn bins_equal_brute_from_every_distance_and_heading() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(2000.0));
    add_light(&mut scene, vec3(0.0, 2.0, 0.0), Light::point(50.0).with_range(12.0));
    let aimed = Transform::at(vec3(0.2, 2.0, 0.1)).looking_at(vec3(4.0, 0.0, 3.0), Vec3::Y);
    let spot = Light::spot(200.0, 30_f32.to_radians()).with_range(12.0);
    scene.set_light_by_id("spot", scene.root(), aimed, spot).unwrap();
    // A pillar gives tiles a great depth, and a pane is lit through the open bins.
    add_box(&mut scene, vec3(3.0, 2.0, 2.0), vec3(0.5, 4.0, 0.5));
    add_plate(&mut scene, vec3(1.0, 1.0, 2.0), 5.0, lambert(0.8).with_alpha(0.5, AlphaMode::Blend));

    let mut lit_from_behind = 0;
    for distance in [0.5_f32, 12.0, 50.0, 500.0] {
        for step in 0..12 {
            let turn =
                Quat::from_euler(EulerRot::YXZ, step as f32 * 30_f32.to_radians(), -0.05 - 0.12 * step as f32, 0.0);
            let eye = Vec3::Y * 2.0 + turn * Vec3::Z * distance;
            let zoomed = Camera::perspective(2.0 * (12.0 / distance).atan().min(1.0), 0.05);
            let cameras = [
                zoomed.looking_at(eye, Vec3::Y * 2.0, Vec3::Y),
                Camera::perspective(1.2, 0.05).looking_at(eye, (eye * 1.5).with_y(0.0), Vec3::Y),
            ];
            for (looks_away, camera) in [false, true].into_iter().zip(cameras) {
                let shot = Shot { camera, size: [83, 47] };
                let brute = lab.brute(&mut scene, shot);
                let what = format_args!("{distance} m, heading {step}, looking away: {looks_away}");
                assert_pixels(&lab.radiance(&mut scene, shot).pixels, &brute.pixels, 0.001, what);
                assert!(looks_away || brute.lit_count() > 0, "{what}");
                lit_from_behind += usize::from(looks_away && brute.lit_count() > 0);
            }
        }
    }
    assert!(lit_from_behind >= 12, "{lit_from_behind}");
}

#[test]
fn bins_equal_brute_among_random_lights_in_both_light_passes() {
    let (mut lab, mut scene, mut random) = (Lab::new(), floor_scene(40.0), fastrand::Rng::with_seed(2));
    let mut place = || random_vector(&mut random) * vec3(10.0, 2.0, 10.0) + Vec3::Y * 2.0;
    for index in 0..200 {
        let spot = (index % 2 == 0).then(|| Spot::new(0.02 + 1.55 * index as f32 / 200.0));
        let light = Light::point(5.0).with_range(0.3 + (index % 9) as f32).with_spot(spot);
        let pose = Transform::at(place()).looking_at(place(), Vec3::Y);
        scene.set_light_by_id(&index.to_string(), scene.root(), pose, light).unwrap();
    }
    for _ in 0..30 {
        add_box(&mut scene, place(), Vec3::ONE);
    }
    for light_pass in [LightPass::Forward, LightPass::Deferred] {
        lab.configure(|settings| settings.light_pass = light_pass);
        for lens in [Camera::perspective(1.5, 0.01), Camera::orthographic(6.0, -5.0, 30.0)].repeat(4) {
            let shot = Shot { camera: lens.looking_at(place(), place().with_y(0.0), Vec3::Y), size: [101, 67] };
            let brute = lab.brute(&mut scene, shot);
            assert!(brute.lit_count() > 100);
            assert_pixels(&lab.radiance(&mut scene, shot).pixels, &brute.pixels, 0.001, format_args!("{light_pass:?}"));
        }
    }
}
