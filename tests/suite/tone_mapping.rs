//! From radiance to a display: exposure, the tone curves and anti-aliasing.

use crate::support::*;
use ashlight::{glam::*, *};

fn glow(radiance: Vec3) -> Material {
    lambert(0.0).with_emissive(Color::Linear(radiance.into()))
}

/// The display's encoded colour for a surface of this radiance.
fn displayed(lab: &mut Lab, radiance: Vec3) -> Vec3 {
    let mut scene = dark_scene();
    add_plate(&mut scene, Vec3::ZERO, 9.0, glow(radiance));
    lab.display(&mut scene, Shot::plan(Vec3::Y, 1.0, 4)).pixel(1, 1)
}

#[track_caller]
fn assert_encodes(found: Vec3, linear: Vec3) {
    let expected = linear.map(|x| if x < 0.0031308 { 12.92 * x } else { 1.055 * x.powf(1.0 / 2.4) - 0.055 });
    assert!(found.abs_diff_eq(expected, 1.0 / 255.0), "{found}, not {expected}");
}

#[test]
fn exposure_multiplies_the_picture_and_leaves_linear_output_alone() {
    let (mut lab, radiance) = (Lab::new(), vec3(0.4, 0.1, 0.001));
    for exposure in [0.25, 1.0, 4.0] {
        lab.configure(|settings| {
            (settings.exposure, settings.tone_mapping) = (Exposure::Fixed(exposure), ToneMapping::Off)
        });
        assert_encodes(displayed(&mut lab, radiance), (radiance * exposure).min(Vec3::ONE));
        assert_eq!(lab.statistics().exposure, exposure);
        let mut scene = dark_scene();
        add_plate(&mut scene, Vec3::ZERO, 9.0, glow(radiance));
        assert_color(lab.radiance(&mut scene, Shot::plan(Vec3::Y, 1.0, 4)).mean(), radiance, 0.002, exposure);
    }
    for exposure in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(lab.host().renderer_mut().configure(|settings| settings.exposure = Exposure::Fixed(exposure)).is_err());
    }
}

#[test]
fn auto_exposure_shows_any_strength_of_light_alike_in_its_first_frame() {
    let mut lab = Lab::new();
    lab.configure(|settings| (settings.exposure, settings.tone_mapping) = (Exposure::Auto, ToneMapping::Off));
    let shot = Shot::plan(Vec3::Y, 1.0, 16);
    for lux in [1e-2, 1e5, 3.0] {
        let mut scene = floor_scene(10.0);
        set_sun(&mut scene, Light::point(lux), 90.0);
        assert_encodes(lab.display(&mut scene, shot).mean(), Vec3::splat(ALBEDO));
        assert_near(lab.statistics().exposure, std::f32::consts::PI / lux, 0.01, "the metered exposure");

        let mut scene = floor_scene(10.0);
        add_light(&mut scene, Vec3::Y * 20.0, Light::point(400.0 * lux).with_range(100.0));
        assert_encodes(lab.display(&mut scene, shot).mean(), Vec3::splat(ALBEDO));
    }
}

#[test]
fn pbr_neutral_follows_the_khronos_formula() {
    let mut lab = Lab::new();
    // Worked out from the specification: the toe, the straight part, and the shoulder twice.
    for (radiance, expected) in [
        (Vec3::splat(0.04), Vec3::splat(0.01)),
        (vec3(0.54, 0.24, 0.14), vec3(0.5, 0.2, 0.1)),
        (Vec3::splat(1.04), Vec3::splat(0.88)),
        (vec3(4.0, 1.0, 0.0), vec3(0.98345, 0.47564, 0.30637)),
    ] {
        assert_encodes(displayed(&mut lab, radiance), expected);
    }
}

#[test]
fn agx_keeps_middle_grey_and_fades_bright_colours_to_white() {
    let mut lab = Lab::new();
    lab.configure(|settings| settings.tone_mapping = ToneMapping::Agx);
    let greys = [0.0, 0.01, 0.18, 1.0, 4.0, 100.0].map(|grey| displayed(&mut lab, Vec3::splat(grey)));
    assert!(greys.is_sorted_by(|a, b| a.x < b.x) && greys[0].x < 0.01 && greys[5].x > 0.99, "{greys:?}");
    assert!(greys.iter().all(|grey| grey.max_element() - grey.min_element() < 0.005), "{greys:?}");
    assert_near(greys[2].x, 0.5, 0.02, "middle grey");
    let reds = [0.2, 5.0, 500.0].map(|red| displayed(&mut lab, Vec3::X * red));
    assert!(reds.is_sorted_by(|a, b| a.y / a.x < b.y / b.x) && reds[2].min_element() > 0.95, "{reds:?}");
}

#[test]
fn antialiasing_is_on_by_default_and_brings_edges_nearer_to_their_true_coverage() {
    assert_eq!(Settings::default().antialiasing, Antialiasing::On);
    let (mut lab, mut scene) = (Lab::new(), dark_scene());
    let plate = add_plate(&mut scene, Vec3::ZERO, 2.4, glow(Vec3::ONE));
    for angle in [0.1, 0.3, 0.6, -0.2] {
        scene.set_transform(plate, Transform::IDENTITY.rotated(Quat::from_rotation_y(angle))).unwrap();
        let fine = lab.radiance(&mut scene, Shot::plan(Vec3::Y, 2.0, 48 * 8));
        let coverage =
            |x: u32, y: u32| (0..64).map(|at| fine.pixel(x * 8 + at % 8, y * 8 + at / 8).x).sum::<f32>() / 64.0;
        let [off, on] = [Antialiasing::Off, Antialiasing::On].map(|antialiasing| {
            let shot = Shot::plan(Vec3::Y, 2.0, 48);
            let frame = lab.radiance_with(&mut scene, shot, |settings| settings.antialiasing = antialiasing);
            assert_color(frame.at(Vec3::ZERO), Vec3::ONE, 0.002, "inside");
            (0..48 * 48).map(|at| (frame.pixel(at % 48, at / 48).x - coverage(at % 48, at / 48)).powi(2)).sum::<f32>()
        });
        assert!(on < 0.5 * off, "at {angle} radians the squared error is {on}, against {off} without");
    }
}
