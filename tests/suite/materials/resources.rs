use super::*;
use ashlight::{ErrorKind, Result};

/// Shows its texture times `tint`, plus one element of each of its other parameters.
fn textured() -> CustomMaterial {
    let source = glsl(
        "uniform Parameters { vec3 tint; mat2 turn; };
        uniform More { float steps[3]; int count; };
        uniform sampler2D weave;
        void material_surface(inout Surface surface, Varyings varyings) { surface.albedo = texture(weave, varyings.uv).rgb; }
        vec3 material_root(Surface surface) { return surface.albedo * tint + vec3(turn[1][0], steps[2], count); }",
    );
    CustomMaterial::new(source.clone()).with_surface(source).with_parameter("tint", &[1.0, 2.0, 3.0])
}

fn red_and_white() -> Texture {
    texels(2, &[[255, 0, 0, 255], [255; 4]])
}

#[test]
fn parameters_and_textures_are_bound_by_name_and_live() {
    let mut workshop = Workshop::new();
    workshop.use_material("floor", textured().with_texture("weave", red_and_white()));
    let mut scene = floor_scene(8.0);
    let mut expect = |workshop: &mut Workshop, left: Vec3, right: Vec3, what: &str| {
        let frame = workshop.radiance(&mut scene, plan());
        assert_color(frame.at(Vec3::X * -2.0), left, 0.005, what);
        assert_color(frame.at(Vec3::X * 2.0), right, 0.005, what);
    };
    expect(&mut workshop, Vec3::X, vec3(1.0, 2.0, 3.0), "as declared");

    workshop.renderer().set_material_parameter("floor", "tint", &[2.0; 3]).unwrap();
    expect(&mut workshop, Vec3::X * 2.0, Vec3::splat(2.0), "a new tint");

    let grey = texels(1, &[[128, 128, 128, 255]]);
    for (texture, value, what) in [(grey.clone(), 0.2159, "sRGB"), (grey.as_data(), 0.502, "data")] {
        workshop.renderer().set_material_texture("floor", "weave", texture).unwrap();
        expect(&mut workshop, Vec3::splat(2.0 * value), Vec3::splat(2.0 * value), what);
    }

    let values: [(&str, &[f32]); 4] =
        [("tint", &[0.0; 3]), ("turn", &[1.0, 2.0, 3.0, 4.0]), ("steps", &[5.0, 6.0, 7.0]), ("count", &[9.0])];
    for (name, value) in values {
        workshop.renderer().set_material_parameter("floor", name, value).unwrap();
    }
    expect(&mut workshop, vec3(3.0, 7.0, 9.0), vec3(3.0, 7.0, 9.0), "a matrix, an array and an integer");
}

#[test]
fn a_mistake_is_named_and_the_frame_goes_on() {
    let mut workshop = Workshop::new();
    let good = textured().with_texture("weave", red_and_white());
    workshop.use_material("floor", good.clone());
    let mut scene = floor_scene(8.0);
    let before = workshop.radiance(&mut scene, plan());

    let renderer = workshop.renderer();
    let mut swap = |material| {
        let request = renderer.set_material("floor", material);
        renderer.wait_for_shader(&request)
    };
    let mut results: Vec<(Result<()>, _, _)> = vec![
        (swap(textured()), ErrorKind::NotFound, "`weave`"),
        (swap(good.clone().with_parameter("tnit", &[1.0; 3])), ErrorKind::NotFound, "`tnit`"),
        (swap(good.clone().with_texture("waeve", red_and_white())), ErrorKind::NotFound, "`waeve`"),
        (swap(good.with_vertex(glsl("\nvoid material_vertex(inout Vertex v) { typo; }"))), ErrorKind::Shader, "glsl:2"),
    ];
    results.extend([
        (renderer.set_material_parameter("floor", "tnit", &[0.0; 3]), ErrorKind::NotFound, "`tnit`"),
        (renderer.set_material_parameter("floor", "tint", &[0.0; 2]), ErrorKind::Invalid, "`tint`"),
        (renderer.set_material_parameter("floor", "tint", &[f32::NAN; 3]), ErrorKind::Invalid, "`tint`"),
        (renderer.set_material_parameter("flor", "tint", &[0.0; 3]), ErrorKind::NotFound, "`flor`"),
        (renderer.set_material_texture("floor", "waeve", texels(1, &[[0; 4]])), ErrorKind::NotFound, "`waeve`"),
    ]);
    for (result, kind, culprit) in results {
        let error = result.unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(culprit), "expected {culprit}, not {error:?}");
    }
    assert_pixels(&workshop.radiance(&mut scene, plan()).pixels, &before.pixels, 0.0, "after the mistakes");
}

#[test]
fn live_values_outlast_a_swap_of_the_scenes_function() {
    let mut workshop = Workshop::new();
    workshop.use_material("floor", textured().with_texture("weave", red_and_white()));
    // The material has no dynamic function, so this request builds it again.
    let request = workshop.renderer().set_point_light_shader(function("return vec3(0.0);"));
    workshop.renderer().set_material_parameter("floor", "tint", &[4.0, 5.0, 6.0]).unwrap();
    workshop.renderer().set_material_texture("floor", "weave", texels(1, &[[255; 4]])).unwrap();
    workshop.renderer().wait_for_shader(&request).unwrap();
    let frame = workshop.radiance(&mut floor_scene(8.0), plan());
    assert_color(frame.at(Vec3::X * -2.0), vec3(4.0, 5.0, 6.0), 0.005, "the tint and the texture");
}
