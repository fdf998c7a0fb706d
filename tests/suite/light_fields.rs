//! Each field of a light, edited live, changes the pixels as the manual says. For `radius`, see `soft_shadows`.

use crate::support::*;
use ashlight::{glam::*, *};

const LAMP: Vec3 = vec3(0.0, 2.0, 0.0);

fn plan() -> Shot {
    Shot::plan(Vec3::Y * 0.5, 4.0, 49)
}

/// The manual's formulas, for a light at `LAMP` that faces down.
fn expected_radiance(light: &Light, point: Vec3) -> Vec3 {
    let (distance, cosine) = (point.distance(LAMP), LAMP.y / point.distance(LAMP));
    let window = light.range.map_or(1.0, |range| (1.0 - (distance / range).powf(light.falloff_exponent)).max(0.0));
    let cone = light.spot.map_or(1.0, |spot| {
        ((cosine - spot.angle.cos()) / (spot.inner_angle.cos() - spot.angle.cos())).clamp(0.0, 1.0).powi(2)
    });
    let lux = light.illuminance * window * cone * cosine / (distance * distance);
    light.color.to_linear() * floor_radiance(lux) * f32::from(light.enabled)
}

#[test]
fn strength_colour_range_and_cone_follow_their_formulas() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(10.0));
    let edits: [(&str, Edit<Light>); 11] = [
        ("a plain light", |_| {}),
        ("illuminance", |light| light.illuminance = 45.0),
        ("a linear colour", |light| light.color = Color::linear(1.0, 0.5, 0.25)),
        ("an sRGB colour", |light| light.color = Color::srgb(1.0, 0.5, 0.25)),
        ("range", |light| light.range = Some(4.0)),
        ("falloff_exponent", |light| light.falloff_exponent = 1.5),
        ("spot", |light| light.spot = Some(Spot::new(0.6))),
        ("spot.angle", |light| light.spot = Some(Spot::new(0.9))),
        ("spot.inner_angle", |light| light.spot = Some(Spot::new(0.9).with_inner_angle(0.7))),
        ("disabled", |light| light.enabled = false),
        ("enabled again", |light| light.enabled = true),
    ];
    let (mut light, mut before) = (Light::point(20.0), Vec::new());
    for (field, edit) in edits {
        edit(&mut light);
        scene.set_light_by_id("lamp", scene.root(), facing_down(LAMP), light.clone()).unwrap();
        let frame = lab.radiance(&mut scene, plan());
        for (point, found) in frame.floor() {
            let expected = expected_radiance(&light, point);
            let near = found.abs_diff_eq(expected, 0.003 * expected.x + 1e-4);
            assert!(near, "{field}: {found} at {point}, not {expected}");
        }
        assert!(frame.pixels != before, "{field} changed nothing");
        before = frame.pixels;
    }
}

#[test]
fn the_sun_and_the_ambient_follow_their_formulas() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(10.0));
    let root = scene.root();
    let mut check = |scene: &mut Scene, expected: Vec3, what: &str| {
        assert_pixels(&lab.radiance(scene, plan()).pixels, &[expected; 49 * 49], 0.003, what);
    };
    scene.set_default_sun(true);
    check(&mut scene, Vec3::splat(ALBEDO * 50_f32.to_radians().sin()), "the default sun");
    set_sun(&mut scene, Light::sun(10.0), 90.0);
    check(&mut scene, Vec3::splat(floor_radiance(10.0)), "illuminance");
    set_sun(&mut scene, Light::sun(10.0), 30.0);
    check(&mut scene, Vec3::splat(floor_radiance(5.0)), "direction");
    set_sun(&mut scene, Light::sun(10.0).with_color(Color::srgb(1.0, 0.5, 0.0)), 30.0);
    check(&mut scene, vec3(1.0, 0.214, 0.0) * floor_radiance(5.0), "color");
    set_sun(&mut scene, Light::sun(10.0).with_enabled(false), 30.0);
    check(&mut scene, Vec3::ZERO, "enabled");
    scene.set_ambient_brightness(root, 3.0).unwrap();
    check(&mut scene, vec3(0.019607, 0.019607, 0.033105) * 3.0 * ALBEDO, "ambient brightness");
    scene.set_ambient_color(root, Color::linear(0.1, 0.2, 0.4)).unwrap();
    check(&mut scene, vec3(0.1, 0.2, 0.4) * 3.0 * ALBEDO, "ambient colour");
}

#[test]
fn specular_strength_scales_the_highlight_alone() {
    let mut lab = Lab::new();
    for is_sun in [false, true] {
        let mut scene = floor_scene(10.0);
        scene.edit_material("floor", |floor| floor.specular = 1.0).unwrap();
        scene.set_direction(scene.root(), Vec3::NEG_Y).unwrap();
        let node = if is_sun { scene.root() } else { scene.add_node(scene.root(), Transform::at(Vec3::Y)).unwrap() };
        for strength in [0.0, 1.0, 3.0] {
            scene.set_light(node, Light::point(10.0).with_specular_strength(strength)).unwrap();
            // Head on, a dielectric reflects 4 %, and GGX spreads that as 1 / (4 pi roughness^4).
            let highlight = 10.0 * 0.04 / (4.0 * std::f32::consts::PI * 0.5_f32.powi(4));
            let found = lab.radiance(&mut scene, plan()).at(Vec3::ZERO).x;
            assert_near(found, 0.96 * floor_radiance(10.0) + strength * highlight, 0.005, strength);
        }
    }
}

#[test]
fn shadows_turn_on_and_off() {
    let mut lab = Lab::new();
    for (light, is_sun) in [(Light::point(9.0), false), (Light::spot(9.0, 1.0), false), (Light::sun(9.0), true)] {
        let mut scene = floor_scene(10.0);
        add_plate(&mut scene, Vec3::Y, 1.0, lambert(ALBEDO));
        scene.set_direction(scene.root(), Vec3::NEG_Y).unwrap();
        let node = if is_sun { scene.root() } else { add_light(&mut scene, LAMP, light.clone()) };
        for shadows in [false, true, false] {
            scene.set_light(node, light.clone().with_shadows(shadows)).unwrap();
            let frame = lab.radiance(&mut scene, plan());
            assert_eq!(frame.at(Vec3::ZERO) == Vec3::ZERO, shadows, "{light:?}");
            assert!(frame.at(Vec3::X * 1.5).x > 0.0);
        }
    }
}

#[test]
fn a_falloff_curve_replaces_the_attenuation() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(10.0));
    let light = Light::point(5.0).with_range(4.0);
    let node = add_light(&mut scene, LAMP, light.clone());
    for (values, halfway) in [([1.0, 0.75, 0.0], 0.75), ([0.0, 0.25, 1.0], 0.25)] {
        scene.set_light(node, light.clone().with_falloff_curve(FalloffCurve::new(&values).unwrap())).unwrap();
        let frame = lab.radiance(&mut scene, plan());
        assert_near(frame.at(Vec3::ZERO).x, floor_radiance(5.0 * halfway), 0.01, "at half the range");
        assert_eq!(frame.at(Vec3::X * 3.8), Vec3::ZERO);
    }
}

#[test]
fn each_spot_shows_its_own_mask_with_and_without_shadows() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(10.0));
    let spots = [
        (Vec3::X * -2.0, [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE]),
        (Vec3::X * 2.0, [vec3(0.0, 1.0, 1.0), vec3(1.0, 0.0, 1.0), vec3(1.0, 1.0, 0.0), Vec3::X]),
    ];
    for (center, colors) in spots {
        let mask = Mask::projector(&Texture::from_linear(2, 2, &colors).unwrap()).unwrap();
        add_light(&mut scene, center + LAMP, Light::spot(20.0, 0.7).with_mask(mask).with_shadows(true));
    }
    let frame = lab.radiance(&mut scene, plan());
    assert_eq!(lab.statistics().lights_shadowed, 2);
    assert_pixels(&frame.pixels, &lab.unshadowed(&mut scene, plan()).pixels, 0.001, "without shadows");
    for (center, colors) in spots {
        for ((x, z), color) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].into_iter().zip(colors) {
            let found = frame.at(center + vec3(x, 0.0, z));
            assert_color(found / found.max_element(), color, 0.02, format_args!("quadrant {x}, {z} at {center}"));
        }
    }
}

#[test]
fn user_reaches_the_point_light_function() {
    let (mut host, mut scene) = (headless(), floor_scene(10.0));
    let text =
        "vec3 point_light_contribution(PointLight light, Surface surface) { return light.user.xyz * light.user.w; }";
    let request = host.renderer_mut().set_point_light_shader(ShaderSource::new("user.glsl", text));
    host.renderer_mut().wait_for_shader(&request).unwrap();
    for user in [vec4(0.1, 0.2, 0.3, 1.0), vec4(0.5, 0.0, 0.25, 2.0)] {
        scene.set_light_by_id("lamp", scene.root(), Transform::at(LAMP), Light::point(1.0).with_user(user)).unwrap();
        assert_color(plan().render(&mut host, &mut scene, Output::Linear).mean(), user.xyz() * user.w, 0.002, user);
    }
}

#[test]
fn a_baked_light_skips_only_surfaces_with_a_light_map() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(10.0));
    let mut mapped = lambert(ALBEDO);
    mapped.light_map = Some(texels(1, &[[0, 0, 0, 255]]));
    let patch = MeshData::plane(Vec2::ONE).with_second_uvs(vec![Vec2::ZERO; 4]);
    add_mesh(&mut scene, patch, Transform::at(Vec3::Y * 0.01), mapped);
    for baked in [false, true] {
        scene.set_light_by_id("lamp", scene.root(), Transform::at(LAMP), Light::point(9.0).with_baked(baked)).unwrap();
        let frame = lab.radiance(&mut scene, plan());
        assert_eq!(frame.at(Vec3::ZERO) == Vec3::ZERO, baked);
        assert!(frame.at(Vec3::X).x > 0.0);
    }
}

#[test]
fn a_light_follows_its_node_and_ignores_its_scale() {
    let (mut lab, mut scene) = (Lab::new(), floor_scene(10.0));
    let spot = Light::spot(20.0, 0.6).with_range(5.0);
    let target = vec3(2.0, 0.0, -1.0);
    let pose = Transform::at(LAMP).looking_at(target, Vec3::Y);
    scene.set_light_by_id("lamp", scene.root(), pose, spot.clone()).unwrap();
    let expected = lab.radiance(&mut scene, plan());
    assert!(expected.at(target).x > 0.1 && expected.at(-target) == Vec3::ZERO);

    let arm = scene.add_node(scene.root(), facing_down(Vec3::ONE)).unwrap();
    scene.set_light_by_id("lamp", arm, Transform::IDENTITY.scaled(vec3(3.0, -0.1, 7.0)), spot).unwrap();
    assert!(lab.radiance(&mut scene, plan()) != expected);
    scene.set_transform(arm, pose).unwrap();
    assert_pixels(&lab.radiance(&mut scene, plan()).pixels, &expected.pixels, 0.01, "carried by its parent");
    scene.remove_light_by_id("lamp").unwrap();
    assert_eq!(lab.radiance(&mut scene, plan()).lit_count(), 0);
}
