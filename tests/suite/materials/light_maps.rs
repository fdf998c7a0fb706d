use super::*;
use ashlight::glam::Vec2;

const LEFT_LUX: Vec3 = vec3(8.0, 4.0, 2.0);
const RIGHT_LUX: Vec3 = vec3(0.0, 2.0, 6.0);

/// A light-mapped floor whose second UVs are its first turned half round, with a bare plate at +Z.
fn baked_scene() -> Scene {
    let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X];
    let floor = MeshData::plane(Vec2::splat(8.0)).with_second_uvs(corners.map(|uv| 1.0 - uv).into());
    let mut material = lambert(ALBEDO).with_name("floor");
    material.light_map = Some(Texture::from_linear(2, 1, &[RIGHT_LUX / 2.0, LEFT_LUX / 2.0]).unwrap().with_nearest());
    material.light_map_intensity = 2.0;
    let mut scene = dark_scene();
    add_mesh(&mut scene, floor, Transform::IDENTITY, material);
    add_plate(&mut scene, vec3(0.0, 0.001, 3.0), 1.5, lambert(ALBEDO));
    scene
}

#[track_caller]
fn assert_baked(frame: &Frame, scale: f32, what: impl std::fmt::Debug) {
    assert_color(frame.at(Vec3::X * -2.0), LEFT_LUX * scale, 0.01, format_args!("{what:?}, left"));
    assert_color(frame.at(Vec3::X * 2.0), RIGHT_LUX * scale, 0.01, format_args!("{what:?}, right"));
}

#[test]
fn a_light_map_lies_on_the_second_uv_set_and_holds_lux() {
    let mut lab = Lab::new();
    for pass in BOTH_PASSES {
        let frame = lab.radiance_with(&mut baked_scene(), plan(), |settings| settings.light_pass = pass);
        assert_baked(&frame, floor_radiance(1.0), pass);
    }
}

#[test]
fn a_custom_root_is_given_the_light_map() {
    let mut workshop = Workshop::new();
    workshop.use_material("floor", CustomMaterial::new(glsl("vec3 material_root(Surface s) { return s.baked; }")));
    assert_baked(&workshop.radiance(&mut baked_scene(), plan()), 1.0, "custom");
}

#[test]
fn baked_lights_skip_light_mapped_surfaces_and_light_the_rest() {
    let mut lab = Lab::new();
    let on_plate = Vec3::Z * 3.0;
    for pass in BOTH_PASSES {
        lab.configure(|settings| settings.light_pass = pass);
        let mut scene = baked_scene();
        let lamp = add_light(&mut scene, on_plate + Vec3::Y * 4.0, Light::point(32.0).with_baked(true));
        set_sun(&mut scene, Light::sun(3.0).with_shadows(false).with_baked(true), 90.0);
        let frame = lab.radiance(&mut scene, plan());
        assert_baked(&frame, floor_radiance(1.0), pass);
        assert_color(
            frame.at(on_plate),
            Vec3::splat(floor_radiance(2.0 + 3.0)),
            0.01,
            format_args!("{pass:?}, the plate"),
        );

        scene.set_light(lamp, Light::point(32.0)).unwrap();
        let added = lab.radiance(&mut scene, plan()).at(Vec3::X * 2.0).x;
        assert_near(added, floor_radiance(32.0 * 4.0 / 29_f32.powf(1.5)), 0.01, "a light that is not baked");
    }
}
