use super::*;
use ashlight::glam::{Quat, Vec2};

/// Moves along X by `speed` times the time, and glows green.
fn sliding() -> CustomMaterial {
    let source = glsl(
        "uniform Parameters { float speed; };
        void material_vertex(inout Vertex vertex) { vertex.position.x += speed * lighting.time; }
        vec3 material_root(Surface surface) { return vec3(0.0, 1.0, 0.0); }
        vec3 material_dynamic(PointLight light, Surface surface) { return vec3(0.0); }",
    );
    CustomMaterial::new(source.clone()).with_dynamic_lighting(source.clone()).with_vertex(source)
}

/// The middle of the pixels that `is_part` picks, along X.
#[track_caller]
fn middle(frame: &Frame, is_part: impl Fn(Vec3) -> bool) -> f32 {
    let (low, high) = range_of(frame.floor().filter(|(_, color)| is_part(*color)).map(|(point, _)| point.x));
    (low + high) / 2.0
}

#[test]
fn the_shadow_moves_with_the_vertex_function() {
    let mut workshop = Workshop::new();
    workshop.use_material("plate", sliding());
    // The point light is twice as high as the plate, so its shadow moves twice as far.
    for (is_sun, magnified) in [(true, 1.0), (false, 2.0)] {
        let mut scene = floor_scene(10.0);
        add_plate(&mut scene, Vec3::Y, 1.0, lambert(1.0).with_name("plate").with_double_sided(true));
        match is_sun {
            true => set_sun(&mut scene, Light::sun(1.0), 90.0),
            false => _ = add_light(&mut scene, Vec3::Y * 2.0, Light::point(4.0).with_shadows(true)),
        }
        // Each step changes the time or the parameter alone, and the shadow cache must notice either.
        for (time, speed) in [(0.0, 1.0), (1.0, 1.0), (1.0, -1.25), (0.5, -1.25)] {
            scene.set_time(time).unwrap();
            workshop.renderer().set_material_parameter("plate", "speed", &[speed]).unwrap();
            let found = middle(&workshop.radiance(&mut scene, plan()), |color| color == Vec3::ZERO);
            let expected = time * speed * magnified;
            assert!((found - expected).abs() < 0.13, "the shadow is at {found}, not {expected}; sun: {is_sun}");
        }
    }
}

#[test]
fn a_mesh_is_seen_where_the_function_puts_it() {
    let mut workshop = Workshop::new();
    let mut scene = floor_scene(10.0);
    scene.set_time(1.0).unwrap();
    // At rest it is far out of view.
    add_plate(&mut scene, vec3(-30.0, 0.25, 0.0), 1.0, lambert(1.0).with_name("plate"));
    for (material, pass) in [sliding(), sliding().with_bounds_margin(32.0)].into_iter().zip(BOTH_PASSES) {
        workshop.use_material("plate", material.with_parameter("speed", &[32.0]));
        workshop.use_pass(pass);
        let frame = workshop.radiance(&mut scene, plan());
        assert_eq!((middle(&frame, |color| color.y > 0.9).round(), frame.lit_count()), (2.0, 64), "{pass:?}");
    }
}

#[test]
fn the_banner_sways_with_its_shadow() {
    let mut workshop = Workshop::new();
    workshop.use_material("banner", sample_material("banner"));
    let mut scene = floor_scene(10.0);
    let hanging = Transform::at(Vec3::Y * 2.0).rotated(Quat::from_rotation_x(90_f32.to_radians()));
    let cloth = lambert(0.8).with_name("banner").with_double_sided(true);
    add_mesh(&mut scene, MeshData::plane(Vec2::splat(2.0)), hanging, cloth);
    set_sun(&mut scene, Light::sun(1.0), 45.0);
    scene.set_direction(scene.root(), vec3(0.0, -1.0, 1.0)).unwrap();

    let [start, half_a_wave, whole_wave] = [0.0, 1.0, 2.0].map(|time| {
        scene.set_time(time).unwrap();
        workshop.radiance(&mut scene, Shot::plan(vec3(0.0, 0.5, 2.0), 1.5, 64)).pixels
    });
    assert!(differing(&start, &half_a_wave, 0.5).len() > 40);
    assert_pixels(&whole_wave, &start, 0.0, "after a whole wave");
}
