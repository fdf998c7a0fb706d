//! Ambient light from a colour, a sky or an environment, and the background.

use crate::support::*;
use ashlight::{
    Camera, Color, Environment, Material, MeshData, Scene, Transform,
    glam::{Vec3, vec3},
};
use std::f32::consts::{PI, TAU};

const SKY: [Vec3; 3] = [vec3(0.2, 0.4, 1.0), vec3(0.6, 0.6, 0.5), vec3(0.3, 0.1, 0.0)];

/// A unit ball under ambient light alone.
fn ball(material: Material) -> Scene {
    let mut scene = Scene::new();
    scene.set_default_sun(false);
    add_mesh(&mut scene, MeshData::sphere(1.0), Transform::IDENTITY, material);
    scene
}

/// The middle pixel sees the point of the ball that faces `side`. The corners see past it.
fn from_side(side: Vec3) -> Shot {
    let camera = Camera::orthographic(1.05, 0.0, 4.0).looking_at(side * 2.0, Vec3::ZERO, side.any_orthonormal_vector());
    Shot { camera, size: [33; 2] }
}

fn color(linear: Vec3) -> Color {
    Color::Linear(linear.into())
}

fn environment(radiance: impl Fn(Vec3) -> Vec3) -> Environment {
    let texel = |index: u32| {
        let (heading, tilt) = (((index % 64) as f32 - 31.5) / 64.0 * TAU, ((index / 64) as f32 + 0.5) / 32.0 * PI);
        radiance(vec3(heading.sin() * tilt.sin(), tilt.cos(), -heading.cos() * tilt.sin()))
    };
    Environment::from_linear(64, 32, &(0..64 * 32).map(texel).collect::<Vec<_>>()).unwrap()
}

#[test]
fn a_uniform_sky_or_environment_equals_the_flat_ambient() {
    let mut lab = Lab::new();
    let ambient = vec3(0.3, 0.5, 0.8);
    for (metallic, roughness) in [(0.0, 0.6), (1.0, 0.2)] {
        let mut scene =
            ball(Material::new(Color::linear(0.8, 0.5, 0.3)).with_metallic(metallic).with_roughness(roughness));
        scene.set_ambient_brightness(scene.root(), 2.0).unwrap();
        scene.set_ambient_color(scene.root(), color(ambient)).unwrap();
        let flat = lab.radiance(&mut scene, from_side(Vec3::Z));
        assert!(flat.at(Vec3::Z).min_element() > 0.3, "metal too reflects it");

        scene.set_ambient_color(scene.root(), Color::BLACK).unwrap();
        scene.set_sky(Some([color(ambient); 3])).unwrap();
        assert_pixels(&lab.radiance(&mut scene, flat.shot).pixels, &flat.pixels, 0.002, "a sky");
        scene.set_sky(None).unwrap();
        scene.set_environment(Some(environment(|_| ambient)));
        assert_pixels(&lab.radiance(&mut scene, flat.shot).pixels, &flat.pixels, 0.005, "an environment");
    }
}

#[test]
fn a_white_ball_vanishes_in_a_white_furnace() {
    let mut lab = Lab::new();
    for pass in BOTH_PASSES {
        lab.configure(|settings| settings.light_pass = pass);
        for (metallic, roughness) in
            [0.0, 1.0].into_iter().flat_map(|metallic| [0.0, 0.3, 0.6, 1.0].map(|r| (metallic, r)))
        {
            let mut scene = ball(Material::new(Color::WHITE).with_metallic(metallic).with_roughness(roughness));
            scene.set_ambient_color(scene.root(), Color::WHITE).unwrap();
            scene.set_background(true);
            let frame = lab.radiance(&mut scene, from_side(Vec3::Z));
            let what = format_args!("{pass:?}, metallic {metallic}, roughness {roughness}");
            assert_pixels(&frame.pixels, &vec![Vec3::ONE; frame.pixels.len()], 0.01, what);
        }
    }
}

#[test]
fn a_matte_surface_takes_the_cosine_weighted_mean_of_the_sky() {
    let [up, horizon, down] = SKY;
    let mut scene = ball(lambert(1.0));
    scene.set_sky(Some(SKY.map(color))).unwrap();
    // Weighted by the cosine, the mean height is 2/3 facing up, and 2/3 pi on each side of the horizon facing out.
    let sideways = horizon + (up + down - 2.0 * horizon) * 2.0 / (3.0 * PI);
    let mut lab = Lab::new();
    for (side, expected) in
        [(Vec3::Y, horizon.lerp(up, 2.0 / 3.0)), (Vec3::NEG_Y, horizon.lerp(down, 2.0 / 3.0)), (Vec3::X, sideways)]
    {
        assert_color(lab.radiance(&mut scene, from_side(side)).at(side), expected, 0.02, format_args!("facing {side}"));
    }
}

#[test]
fn an_environment_lights_from_the_right_directions() {
    // A Lambert surface keeps two thirds of light that is linear in direction, and a mirror all of it.
    let surroundings = environment(|direction| 1.0 + direction * 0.75);
    let mirror = Material::new(Color::WHITE).with_metallic(1.0).with_roughness(0.0);
    let mut lab = Lab::new();
    for (material, kept) in [(lambert(1.0), 2.0 / 3.0), (mirror, 1.0)] {
        let mut scene = ball(material);
        scene.set_environment(Some(surroundings.clone()));
        scene.set_background(true);
        for side in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let frame = lab.radiance(&mut scene, from_side(side));
            assert_color(frame.at(side), 1.0 + side * 0.75 * kept, 0.05, format_args!("facing {side}, keeping {kept}"));
            assert_color(frame.pixel(0, 0), 1.0 - side * 0.75, 0.05, format_args!("the background, from {side}"));
        }
    }
}

#[test]
fn the_background_is_black_until_the_sky_is_drawn() {
    let [up, horizon, down] = SKY;
    let mut scene = ball(lambert(ALBEDO));
    scene.set_sky(Some(SKY.map(color))).unwrap();
    scene.set_ambient_brightness(scene.root(), 3.0).unwrap();
    let eye = Vec3::Z * 6.0;
    let shot = Shot::looking(eye, Vec3::ZERO, [65, 65]);
    let mut lab = Lab::new();
    for pass in BOTH_PASSES {
        lab.configure(|settings| settings.light_pass = pass);
        scene.set_background(false);
        let bare = lab.radiance(&mut scene, shot);
        scene.set_background(true);
        let drawn = lab.radiance(&mut scene, shot);
        assert_eq!(drawn.at(Vec3::Z), bare.at(Vec3::Z), "{pass:?}: the ball hides it");
        for (towards, pole) in [(vec3(0.0, 3.0, 0.0), up), (vec3(1.0, -3.0, 0.0), down), (vec3(3.0, 0.0, 0.0), up)] {
            let expected = 3.0 * horizon.lerp(pole, (towards - eye).normalize().y.abs());
            assert_color(drawn.at(towards), expected, 0.005, format_args!("{pass:?}, towards {towards}"));
            assert_eq!(bare.at(towards), Vec3::ZERO);
        }
    }
}
