//! Frames that are lit from a host's own lighting block.

use crate::support::*;
use ashlight::{block::LightingBlock, glam::*, *};

fn shot() -> Shot {
    Shot::looking(vec3(0.0, 3.0, 3.0), Vec3::ZERO, [65, 49])
}

fn render(lab: &mut Lab, scene: &mut Scene, block: &LightingBlock, output: Output) -> Result<Frame> {
    let view = |target| View::new(shot().camera, target).with_lighting(block);
    let picture = lab.host().render_with(&scene.snapshot(), shot().size, output, view)?;
    Ok(Frame { shot: shot(), pixels: picture.pixels().to_vec() })
}

fn add_props(scene: &mut Scene) {
    add_plate(scene, Vec3::ZERO, 10.0, lambert(ALBEDO));
    add_mesh(scene, MeshData::sphere(0.6), Transform::at(vec3(1.5, 0.6, 0.0)), Material::default());
}

#[test]
fn defaults_light_a_frame_as_a_new_scene_without_shadows() {
    let (mut lab, mut new_scene, mut dark) = (Lab::new(), Scene::new(), dark_scene());
    add_props(&mut new_scene);
    add_props(&mut dark);
    let sun = new_scene.sun().unwrap().clone();
    new_scene.set_light(new_scene.root(), sun.with_shadows(false)).unwrap();
    for output in [Output::Linear, Output::ToneMapped] {
        let expected = shot().render(lab.host(), &mut new_scene, output);
        let found = render(&mut lab, &mut dark, &LightingBlock::defaults(), output).unwrap();
        assert!(expected.mean().x > 0.1);
        assert_pixels(&found.pixels, &expected.pixels, 0.0, format_args!("{output:?}"));
    }
}

#[test]
fn the_writers_set_what_the_pixels_show() -> Result<()> {
    let (mut lab, mut scene) = (Lab::new(), Scene::new());
    add_props(&mut scene);
    // The block stands in for all of the scene's lights.
    add_light(&mut scene, Vec3::Y, Light::point(1000.0).with_shadows(true));
    let mut check = |block: &LightingBlock, expected: Vec3, what: &str| {
        let frame = render(&mut lab, &mut scene, block, Output::Linear).unwrap();
        assert_color(frame.at(Vec3::ZERO), expected, 0.005, what);
    };
    check(&LightingBlock::zeroed(), Vec3::ZERO, "zeroed");

    let mut block = LightingBlock::defaults();
    block.write_float("sun_illuminance", 0, 0.0)?;
    block.write_ambient(Color::srgb(0.5, 0.0, 1.0), 0.5)?;
    let mut expected = vec3(0.214, 0.0, 1.0) * 0.5 * ALBEDO;
    check(&block, expected, "ambient");

    block.write_vec3("sun_direction", 0, vec3(0.6, -0.8, 0.0))?;
    block.write_vec3("sun_color", 0, Vec3::X)?;
    block.write_float("sun_illuminance", 0, 5.0)?;
    expected.x += floor_radiance(4.0);
    check(&block, expected, "sun");

    for (index, color) in [Vec3::Y, Vec3::Z].into_iter().enumerate() {
        block.write_vec3("lights.position", index, Vec3::Y * 2.0)?;
        block.write_vec3("lights.color", index, color)?;
        block.write_float("lights.range", index, 4.0)?;
        block.write_float("lights.illuminance", index, 16.0)?;
    }
    block.write_uint("light_count", 0, 1)?;
    expected.y += floor_radiance(3.75);
    check(&block, expected, "a point light, and one that is not counted");

    block.write_uint("light_count", 0, 2)?;
    block.write_uint("lights.type", 1, 1)?;
    block.write_vec3("lights.direction", 1, vec3(0.6, -0.8, 0.0))?;
    block.write_float("lights.cos_inner", 1, 0.9)?;
    block.write_float("lights.cos_outer", 1, 0.7)?;
    expected.z += floor_radiance(3.75) / 4.0;
    check(&block, expected, "halfway through a spot's fade");

    block.write_uint("debug_view", 0, 3)?;
    check(&block, Vec3::splat(ALBEDO), "the debug gate");
    Ok(())
}

#[test]
fn the_blocks_exposure_replaces_the_settings() -> Result<()> {
    let (mut lab, mut scene, mut block) = (Lab::new(), floor_scene(10.0), LightingBlock::defaults());
    lab.configure(|settings| (settings.exposure, settings.tone_mapping) = (Exposure::Auto, ToneMapping::Off));
    block.write_float("sun_illuminance", 0, 0.0)?;
    block.write_ambient(Color::WHITE, 1.0)?;
    block.write_float("exposure", 0, 0.428)?;
    assert_near(render(&mut lab, &mut scene, &block, Output::ToneMapped)?.at(Vec3::ZERO).x, 0.5, 0.01, "encoded");
    Ok(())
}

#[test]
fn a_count_past_the_written_lights_is_refused_and_stray_indices_are_harmless() -> Result<()> {
    let (mut lab, mut scene, mut block) = (Lab::new(), floor_scene(10.0), LightingBlock::defaults());
    block.write_vec3("lights.position", 0, Vec3::Y)?;
    block.write_float("lights.range", 0, 4.0)?;
    block.write_float("lights.illuminance", 0, 3.0)?;
    block.write_uint("light_count", 0, 2)?;
    let error = render(&mut lab, &mut scene, &block, Output::Linear).err().unwrap();
    assert!(error.to_string().contains("`light_count` is 2"), "{error}");

    block.write_uint("light_count", 0, 1)?;
    let expected = render(&mut lab, &mut scene, &block, Output::Linear)?;
    let of_lights = ["lights.caster", "lights.contact_channel", "lights.mask_kind", "lights.curve_size"];
    for field in
        ["cascade_count", "caster_count", "significant_count", "significant_lights"].into_iter().chain(of_lights)
    {
        block.write_uint(field, 0, 1000)?;
    }
    assert!(render(&mut lab, &mut scene, &block, Output::Linear)? == expected);
    Ok(())
}
