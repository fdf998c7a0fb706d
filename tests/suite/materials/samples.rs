use super::*;

/// Every kind of light on a floor, a box and a metal ball. All three materials are named `all`.
fn still_life() -> (Scene, Shot) {
    let mut scene = Scene::new();
    let painted = |red, green, blue| Material::new(Color::linear(red, green, blue)).with_name("all");
    add_plate(&mut scene, Vec3::ZERO, 12.0, painted(0.5, 0.5, 0.4).with_roughness(0.7));
    let glowing = painted(0.7, 0.2, 0.1).with_emissive(Color::linear(0.02, 0.0, 0.05));
    add_mesh(&mut scene, MeshData::cuboid(Vec3::ONE), Transform::at(vec3(-1.0, 0.5, 0.0)), glowing);
    let gold = painted(0.9, 0.7, 0.3).with_metallic(0.8).with_roughness(0.3);
    add_mesh(&mut scene, MeshData::sphere(0.6), Transform::at(vec3(0.8, 0.6, 0.3)), gold);

    set_sun(&mut scene, Light::sun(1.0).with_specular_strength(0.7), 35.0);
    scene.set_sky(Some([Color::linear(0.1, 0.1, 0.3), Color::linear(0.2, 0.2, 0.2), Color::BLACK])).unwrap();
    let slide = texels(2, &[[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]]);
    let cube = Mask::cube(std::array::from_fn(|_| slide.clone())).unwrap();
    let spot = Light::spot(20.0, 0.7).with_shadows(true).with_mask(Mask::projector(&slide).unwrap());
    add_light(&mut scene, vec3(0.0, 3.0, 0.5), spot);
    add_light(&mut scene, vec3(2.0, 1.0, 1.5), Light::point(4.0).with_shadows(true).with_specular_strength(2.0));
    add_light(&mut scene, vec3(-2.0, 1.5, 1.5), Light::point(3.0).with_range(5.0).with_mask(cube));
    (scene, Shot::looking(vec3(0.5, 2.5, 4.0), Vec3::Y * 0.3, [96, 64]))
}

#[test]
fn the_standard_model_rebuilt_from_the_library_matches_the_built_in_one() {
    assert!(ashlight::glsl::file("materials/standard.glsl").unwrap().lines().count() < 40);
    let (mut scene, shot) = still_life();
    let mut lab = Lab::new();
    // Coarse maps leave something for contact shadows to find.
    let coarse = |shadows: &mut ashlight::ShadowSettings| (shadows.map_size, shadows.bias) = (128, 4.0);
    lab.configure_shadows(coarse);
    let built_in = lab.radiance(&mut scene, shot);
    let without_contact = lab.radiance_with(&mut scene, shot, |settings| settings.contact_shadows = false);
    for (frame, what) in [(without_contact, "contact shadows"), (lab.unshadowed(&mut scene, shot), "shadows")] {
        assert!(!differing(&frame.pixels, &built_in.pixels, 0.02).is_empty(), "the scene shows no {what}");
    }

    let mut workshop = Workshop::new();
    workshop.renderer().configure_shadows(coarse).unwrap();
    workshop.use_material("all", sample_material("standard"));
    for pass in BOTH_PASSES {
        workshop.use_pass(pass);
        assert_pixels(&workshop.radiance(&mut scene, shot).pixels, &built_in.pixels, 0.01, format_args!("{pass:?}"));
    }
}

#[test]
fn each_lit_sample_has_its_own_look_and_takes_shadows() {
    let mut workshop = Workshop::new();
    let mut scene = dark_scene();
    add_plate(&mut scene, Vec3::ZERO, 10.0, Material::new(Color::Linear([ALBEDO; 3])).with_name("floor"));
    add_box(&mut scene, Vec3::Y, vec3(1.0, 0.02, 1.0));
    set_sun(&mut scene, Light::sun(1.0), 90.0);
    add_light(&mut scene, Vec3::Y * 2.0, Light::point(8.0).with_shadows(true));
    let mut others = vec![Lab::new().radiance(&mut scene, plan())];
    for name in ["blinn_phong", "oren_nayar", "cloth"] {
        workshop.use_material("floor", sample_material(name));
        let frame = workshop.radiance(&mut scene, plan());
        assert_eq!(frame.at(Vec3::ZERO), Vec3::ZERO, "{name} in both shadows");
        let [by_sun, by_both] = [0.75, 1.5].map(|x| frame.at(Vec3::X * x).x);
        assert!(by_sun > 0.5 * floor_radiance(1.0) && by_both > 1.2 * by_sun, "{name}: {by_sun} and {by_both}");
        for other in &others {
            assert!(differing(&frame.pixels, &other.pixels, 0.05).len() > 500, "{name} looks like an earlier one");
        }
        others.push(frame);
    }
}

#[test]
fn the_unlit_sample_ignores_every_light() {
    let mut workshop = Workshop::new();
    workshop.use_material("floor", sample_material("unlit"));
    let mut scene = floor_scene(10.0);
    set_sun(&mut scene, Light::sun(1.0).with_shadows(false), 40.0);
    add_light(&mut scene, Vec3::Y, Light::point(8.0));
    let frame = workshop.radiance(&mut scene, plan());
    assert_pixels(&frame.pixels, &vec![Vec3::splat(ALBEDO); frame.pixels.len()], 0.002, "unlit");
}
