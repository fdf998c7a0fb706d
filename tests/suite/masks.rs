//! Cube masks, IES profiles and falloff curves.

use crate::support::*;
use ashlight::{
    FalloffCurve, Light, Mask, Scene, Texture, Transform,
    glam::{Quat, Vec2, Vec3, vec2, vec3},
};

/// The intensity that must have left a light for the floor to show `radiance` at `point`.
fn candela(radiance: Vec3, point: Vec3, light: Vec3) -> Vec3 {
    radiance / floor_radiance(light.y / point.distance(light).powi(3))
}

fn radiance_at(lab: &mut Lab, scene: &mut Scene, point: Vec3) -> Vec3 {
    lab.radiance(scene, Shot::plan(point + Vec3::Y * 0.1, 0.001, 1)).pixels[0]
}

/// The face and its coordinates, from the table of the Vulkan specification.
fn cube_place(ray: Vec3) -> (usize, Vec2) {
    let axis = ray.abs().max_position();
    let face = axis * 2 + usize::from(ray[axis] < 0.0);
    let Vec3 { x, y, z } = ray;
    let across = [vec2(-z, -y), vec2(z, -y), vec2(x, z), vec2(x, -z), vec2(x, -y), vec2(-x, -y)][face];
    (face, across / ray[axis].abs() / 2.0 + 0.5)
}

#[test]
fn all_six_faces_of_a_cube_mask_are_in_place_and_turn_with_the_light() {
    const SIDE: u32 = 16;
    let color = |face: usize, place: Vec2| (place + 0.25).extend(0.25 * (face + 1) as f32);
    let faces = std::array::from_fn(|face| {
        let centers =
            (0..SIDE * SIDE).map(|index| (vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32);
        Texture::from_linear(SIDE, SIDE, &centers.map(|place| color(face, place)).collect::<Vec<_>>()).unwrap()
    });
    let light = Light::point(1.0).with_mask(Mask::cube(faces).unwrap());
    let mut scene = floor_scene(10.0);
    let node = add_light(&mut scene, Vec3::Y, light.clone());

    let mut lab = Lab::new();
    for (down, axis) in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z].into_iter().enumerate() {
        let rotation = Quat::from_rotation_y(0.3) * Quat::from_rotation_arc(axis, Vec3::NEG_Y);
        scene.set_transform(node, Transform::at(Vec3::Y).rotated(rotation)).unwrap();
        scene.set_light(node, light.clone().with_shadows(down % 2 == 1)).unwrap();
        let mut seen = [0; 6];
        for (point, found) in lab.radiance(&mut scene, Shot::plan(Vec3::Y * 0.5, 2.0, 32)).floor() {
            let (face, place) = cube_place(rotation.inverse() * (point - Vec3::Y));
            // Past the outermost texel centres, a face keeps their colour.
            if (place - 0.5).abs().max_element() < 0.46 {
                assert_color(
                    candela(found, point, Vec3::Y),
                    color(face, place),
                    0.01,
                    format_args!("face {face} at {place}"),
                );
                seen[face] += 1;
            }
        }
        assert!(seen[down] > 150, "{seen:?}");
    }
}

/// Type C, with no symmetry, and a multiplier of 2.
const PROFILE: &str = "IESNA:LM-63-2002\r\n[TEST] none\r\nTILT=NONE\r\n1 -1 2 4 5 1 2 0 0 0\r\n1 1 10\r\n\
    0 30 60 90\r\n0 90 180 270 360\r\n\
    400 500 200 0\r\n400 300 100 0\r\n400 200 50 0\r\n400 100 150 0\r\n400 500 200 0\r\n";

#[test]
fn an_ies_profile_gives_its_candela_at_each_angle() {
    let profile = Mask::from_ies(PROFILE).unwrap();
    assert_eq!(profile.peak_candela(), Some(1000.0));
    let (mut scene, position) = (floor_scene(20.0), Vec3::Y * 2.0);
    add_light(&mut scene, position, Light::point(1000.0).with_mask(profile));
    let mut lab = Lab::new();
    for (from_nadir, around, expected) in [
        (0.0, 0.0, 800.0),
        (30.0, 0.0, 1000.0),
        (30.0, 90.0, 600.0),
        (30.0, 180.0, 400.0),
        (30.0, 270.0, 200.0),
        (60.0, 180.0, 100.0),
        (45.0, 0.0, 700.0),
        (60.0, 315.0, 350.0),
    ] {
        // The light's +Y lies along the world's -Z.
        let heading = Quat::from_rotation_y(f32::to_radians(around)) * Vec3::X;
        let point = heading * position.y * f32::to_radians(from_nadir).tan();
        let found = candela(radiance_at(&mut lab, &mut scene, point), point, position);
        assert_color(found, Vec3::splat(expected), 0.01, format_args!("{from_nadir} degrees out, {around} round"));
    }
}

#[test]
fn a_hundred_different_masks_show_at_once() {
    let mut scene = floor_scene(20.0);
    let mut random = fastrand::Rng::with_seed(5);
    let mut expected = Vec::new();
    for index in 0..100 {
        let (color, side) = (random_vector(&mut random).abs() + 0.05, random.u32(1..40));
        let picture = Texture::from_linear(side, side, &vec![color; (side * side) as usize]).unwrap();
        let mask = match index % 2 {
            0 => Mask::projector(&picture),
            _ => Mask::cube(std::array::from_fn(|_| picture.clone())),
        };
        let position = vec3((index % 10) as f32 - 4.5, 1.0, (index / 10) as f32 - 4.5);
        add_light(&mut scene, position, Light::spot(1.0, 0.4).with_mask(mask.unwrap()));
        expected.push(color * floor_radiance(1.0));
    }
    let mut lab = Lab::new();
    for pass in BOTH_PASSES {
        // Each pixel's centre lies under one light.
        let frame =
            lab.radiance_with(&mut scene, Shot::plan(Vec3::Y * 0.5, 5.0, 10), |settings| settings.light_pass = pass);
        assert_pixels(&frame.pixels, &expected, 0.01, format_args!("{pass:?}"));
    }
}

#[test]
fn a_curve_takes_the_place_of_the_falloff() {
    let mut scene = floor_scene(20.0);
    let node = add_light(&mut scene, Vec3::Y, Light::point(1.0));
    let mut lab = Lab::new();
    for values in [[1.0, 0.2, 0.8, 0.5, 0.5], [0.0, 1.0, 2.0, 3.0, 4.0]] {
        let light = Light::point(3.0).with_range(4.0).with_falloff_curve(FalloffCurve::new(&values).unwrap());
        scene.set_light(node, light).unwrap();
        let frame = lab.radiance(&mut scene, Shot::plan(Vec3::Y * 0.5, 4.0, 24));
        for (point, found) in frame.floor() {
            // The values lie a metre apart.
            let distance = point.distance(Vec3::Y);
            let attenuation = match values.get(distance as usize..distance as usize + 2) {
                Some(ends) => ends[0] + (ends[1] - ends[0]) * distance.fract(),
                None => 0.0,
            };
            // A sampler has 8 bits for the step between two values.
            assert_near(found.x, floor_radiance(3.0 * attenuation / distance), 0.02, format_args!("at {distance} m"));
        }
    }
}

#[test]
fn a_bad_mask_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("cut off.IES"), &PROFILE[..PROFILE.len() - 20]).unwrap();
    let error = Mask::load(path("cut off.IES")).unwrap_err().to_string();
    assert!(error.contains("cut off.IES: it is cut off at its candela values"), "{error}");

    for (name, side) in [("good.png", 4), ("odd.png", 2)] {
        image::RgbaImage::new(side, side).save(path(name)).unwrap();
    }
    let faces = std::array::from_fn(|face| path(if face == 3 { "odd.png" } else { "good.png" }));
    let error = Mask::load_cube(faces).unwrap_err().to_string();
    assert!(error.contains("-Y") && error.contains("odd.png") && error.contains("2x2, not 4x4"), "{error}");
}
