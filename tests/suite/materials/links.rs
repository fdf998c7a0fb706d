use super::*;

const MASK: Vec3 = vec3(0.5, 0.25, 1.0);
const ROOT: Vec3 = vec3(0.0, 0.0, 0.125);

/// What the plain light at -X and the masked one at +X add to the root.
fn pools(workshop: &mut Workshop) -> [Vec3; 2] {
    let mut scene = floor_scene(10.0);
    let light = Light::spot(1.0, 0.8).with_range(10.0).with_falloff_exponent(20.0);
    let mask = Mask::projector(&Texture::from_linear(1, 1, &[MASK]).unwrap()).unwrap();
    add_light(&mut scene, vec3(-2.0, 1.0, 0.0), light.clone());
    add_light(&mut scene, vec3(2.0, 1.0, 0.0), light.with_mask(mask));
    let frame = workshop.radiance(&mut scene, Shot::plan(Vec3::Y * 0.5, 3.0, 3));
    assert_color(frame.pixel(1, 1), ROOT, 0.002, "the root alone");
    [0, 2].map(|x| frame.pixel(x, 1) - ROOT)
}

#[track_caller]
fn assert_pools(workshop: &mut Workshop, expected: [Vec3; 2]) {
    for ((found, expected), light) in pools(workshop).into_iter().zip(expected).zip(["plain", "masked"]) {
        assert_color(found, expected, 0.005, format_args!("the {light} light"));
    }
}

fn root() -> CustomMaterial {
    CustomMaterial::new(glsl("vec3 material_root(Surface surface) { return vec3(0.0, 0.0, 0.125); }"))
}

/// It multiplies by the mask too, which must not make that count twice.
fn dynamic() -> ShaderSource {
    glsl("vec3 material_dynamic(PointLight light, Surface surface) { return vec3(1.0, 2.0, 3.0) * light.mask; }")
}

fn masked() -> ShaderSource {
    glsl("vec3 material_masked(PointLight light, Surface surface) { return light.mask.zyx; }")
}

#[test]
fn each_link_shades_its_own_lights() {
    let mut workshop = Workshop::new();
    workshop.use_material("floor", root().with_dynamic_lighting(dynamic()).with_dynamic_lighting_mask(masked()));
    for pass in BOTH_PASSES {
        workshop.use_pass(pass);
        assert_pools(&mut workshop, [vec3(1.0, 2.0, 3.0), vec3(1.0, 0.25, 0.5)]);
    }
}

#[test]
fn without_a_mask_function_the_dynamic_one_is_multiplied_by_the_mask() {
    let mut workshop = Workshop::new();
    workshop.use_material("floor", root().with_dynamic_lighting(dynamic()));
    assert_pools(&mut workshop, [vec3(1.0, 2.0, 3.0), vec3(1.0, 2.0, 3.0) * MASK]);
}

#[test]
fn without_a_dynamic_function_the_scenes_is_used_and_followed() {
    let mut workshop = Workshop::new();
    let lambert = Vec3::splat(floor_radiance(1.0));
    workshop.use_material("floor", root());
    assert_pools(&mut workshop, [lambert, lambert * MASK]);

    workshop.use_function(function("return 4.0 * light.mask;"));
    assert_pools(&mut workshop, [Vec3::splat(4.0), 4.0 * MASK]);

    workshop.use_material("floor", root().with_dynamic_lighting_mask(masked()));
    assert_pools(&mut workshop, [Vec3::splat(4.0), vec3(1.0, 0.25, 0.5)]);
}

#[test]
fn a_material_replaces_only_its_name_until_it_is_reset() {
    let mut workshop = Workshop::new();
    let mut scene = floor_scene(10.0);
    add_plate(&mut scene, vec3(2.0, 0.1, 0.0), 2.0, lambert(0.8).with_name("plate"));
    set_sun(&mut scene, Light::sun(1.0).with_shadows(false), 90.0);
    for pass in BOTH_PASSES {
        workshop.use_pass(pass);
        let standard = workshop.radiance(&mut scene, plan());
        workshop.use_material("plate", root());
        let custom = workshop.radiance(&mut scene, plan());
        assert_color(custom.at(Vec3::X * 2.0), ROOT, 0.002, format_args!("{pass:?}, the plate"));
        assert_color(
            custom.at(Vec3::X * -2.0),
            Vec3::splat(floor_radiance(1.0)),
            0.01,
            format_args!("{pass:?}, the floor"),
        );

        let request = workshop.renderer().reset_material("plate");
        workshop.renderer().wait_for_shader(&request).unwrap();
        assert_pixels(&workshop.radiance(&mut scene, plan()).pixels, &standard.pixels, 0.0, "after the reset");
    }
}

#[test]
fn a_root_can_loop_over_the_lights_itself() {
    let source = glsl(
        "vec3 material_root(Surface surface) {
            vec3 total = vec3(0.0);
            PointLight light;
            for (AshLightCursor cursor = ash_lights_at(surface); ash_next_light(cursor, surface, light);) {
                total += ash_lambert(surface, light.to_light) * ash_incident_light(light);
            }
            return total;
        }
        vec3 material_dynamic(PointLight light, Surface surface) { return vec3(0.0); }",
    );
    let mut scene = floor_scene(10.0);
    for index in 0..16 {
        add_light(&mut scene, vec3(index as f32 / 4.0 - 2.0, 1.0, 0.0), Light::point(1.0).with_range(3.5));
    }
    let mut workshop = Workshop::new();
    workshop.use_material("floor", CustomMaterial::new(source.clone()).with_dynamic_lighting(source));
    let found = workshop.radiance(&mut scene, Shot::plan(Vec3::Y * 0.5, 2.0, 32));
    let standard = Lab::new().radiance(&mut scene, found.shot);
    assert_pixels(&found.pixels, &standard.pixels, 0.005, "the root's own sum");
    assert!(!workshop.statistics().loop_budget_exhausted);
}
