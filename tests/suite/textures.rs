//! Each texture of the standard material is sampled, from the right channel and in the right colour space.

use crate::support::*;
use ashlight::{glam::*, *};

/// The byte 128, as sRGB and as data.
const DECODED: f32 = 0.21586;
const RAW: f32 = 128.0 / 255.0;

fn solid(rgba: [u8; 4]) -> Option<Texture> {
    Some(texels(1, &[rgba]))
}

/// A 2 m plate that fills the picture, under a slanting sun and ambient light.
fn swatch(lab: &mut Lab, material: Material) -> Frame {
    let mut scene = dark_scene();
    set_sun(&mut scene, Light::sun(3.0).with_shadows(false), 70.0);
    scene.set_ambient_brightness(scene.root(), 10.0).unwrap();
    add_plate(&mut scene, Vec3::ZERO, 2.0, material);
    lab.radiance(&mut scene, Shot::plan(Vec3::Y, 1.0, 16))
}

#[test]
fn a_texture_equals_the_factor_that_it_stands_for() {
    let pairs: [(&str, Edit<Material>, Edit<Material>); 6] = [
        (
            "base colour",
            |textured| textured.base_color_texture = solid([128, 255, 0, 255]),
            |plain| plain.base_color = Color::linear(0.2 * DECODED, 0.1, 0.0),
        ),
        (
            "roughness and metallic",
            |textured| (textured.metallic, textured.metallic_roughness_texture) = (1.0, solid([0, 128, 51, 0])),
            |plain| (plain.roughness, plain.metallic) = (0.8 * RAW, 0.2),
        ),
        (
            "emission",
            |textured| {
                (textured.emissive, textured.emissive_texture) = (Color::Linear([2.0; 3]), solid([128, 0, 255, 0]))
            },
            |plain| plain.emissive = Color::linear(2.0 * DECODED, 0.0, 2.0),
        ),
        ("specular", |textured| textured.specular_texture = solid([0, 0, 0, 128]), |plain| plain.specular = RAW),
        (
            "specular colour",
            |textured| textured.specular_color_texture = solid([128, 255, 0, 0]),
            |plain| plain.specular_color = Color::linear(DECODED, 1.0, 0.0),
        ),
        (
            "one picture as colour and as data",
            |textured| {
                textured.base_color_texture = solid([128, 128, 128, 255]);
                textured.metallic_roughness_texture = textured.base_color_texture.clone();
            },
            |plain| {
                (plain.base_color, plain.roughness) = (Color::Linear([0.2, 0.1, 0.1].map(|x| x * DECODED)), 0.8 * RAW)
            },
        ),
    ];
    let mut lab = Lab::new();
    for light_pass in [LightPass::Forward, LightPass::Deferred] {
        lab.configure(|settings| settings.light_pass = light_pass);
        for (what, textured, plain) in pairs {
            let [textured, plain, neither] = [textured, plain, |_| {}].map(|edit| {
                let mut material = Material::new(Color::linear(0.2, 0.1, 0.1)).with_roughness(0.8);
                edit(&mut material);
                swatch(&mut lab, material).mean()
            });
            assert_color(textured, plain, 0.005, format_args!("{what}, {light_pass:?}"));
            assert!(!textured.abs_diff_eq(neither, 0.02 * neither.x), "{what} hardly shows");
        }
    }
}

#[test]
fn the_occlusion_textures_red_darkens_ambient_light_alone() {
    let mut lab = Lab::new();
    let direct = floor_radiance(3.0 * 70_f32.to_radians().sin());
    let ambient = block::DEFAULT_AMBIENT.to_linear() * 10.0 * ALBEDO;
    for (strength, share) in [(1.0, RAW), (0.5, 0.5 + RAW / 2.0)] {
        let mut material = lambert(ALBEDO);
        (material.occlusion_texture, material.occlusion_strength) = (solid([128, 0, 0, 0]), strength);
        assert_color(swatch(&mut lab, material).mean(), direct + ambient * share, 0.003, strength);
    }
}

#[test]
fn a_normal_texture_tilts_towards_right_and_up_in_the_picture() {
    let (mut lab, mut scene) = (Lab::new(), dark_scene());
    let plate = add_plate(&mut scene, Vec3::ZERO, 2.0, lambert(ALBEDO));
    let to_sun = vec3(0.5, 0.8, -0.3).normalize();
    scene.set_light(scene.root(), Light::point(3.0)).unwrap();
    scene.set_direction(scene.root(), -to_sun).unwrap();
    let slope = vec3(200.0, 90.0, 220.0) / 127.5 - 1.0;
    for (scale, mirror) in [(1.0, 1.0), (0.3, 1.0), (1.0, -1.0)] {
        let mut material = lambert(ALBEDO);
        (material.normal_texture, material.normal_scale) = (solid([200, 90, 220, 255]), scale);
        scene.set_material(plate, material).unwrap();
        scene.set_transform(plate, Transform::IDENTITY.scaled(vec3(mirror, 1.0, 1.0))).unwrap();
        // The top of the plate's picture is at -Z.
        let normal = vec3(slope.x * scale * mirror, slope.z, -slope.y * scale).normalize();
        let found = lab.radiance(&mut scene, Shot::plan(Vec3::Y, 1.0, 16)).mean().x;
        assert_near(found, floor_radiance(3.0 * normal.dot(to_sun)), 0.005, format_args!("scale {scale}, x {mirror}"));
    }
}

fn glowing(texture: Texture) -> Material {
    let mut material = Material::default().with_base_color_texture(texture);
    material.unlit = true;
    material
}

#[test]
fn a_picture_lies_the_right_way_round_and_wraps_as_asked() {
    let (mut lab, mut scene) = (Lab::new(), dark_scene());
    let picture = texels(2, &[[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]]);
    let frame = swatch(&mut lab, glowing(picture.clone()));
    let corners = [(0, 0), (15, 0), (0, 15), (15, 15)].map(|(x, y)| frame.pixel(x, y));
    assert_pixels(&corners, &[Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE], 0.002, "the corners");

    let twice_across = MeshData::plane(Vec2::splat(2.0)).with_uvs([0.0, 0.0, 2.0, 2.0].map(|u| vec2(u, 0.1)).into());
    let plate = add_mesh(&mut scene, twice_across, Transform::IDENTITY, lambert(ALBEDO));
    let [red, green] = [Vec3::X, Vec3::Y];
    for (wrap, expected) in [(Wrap::Repeat, [red, green]), (Wrap::Mirror, [green, red]), (Wrap::Clamp, [green, green])]
    {
        scene.set_material(plate, glowing(picture.clone().with_wrap(wrap))).unwrap();
        let frame = lab.radiance(&mut scene, Shot::plan(Vec3::Y, 1.0, 16));
        assert_pixels(&[frame.pixel(10, 8), frame.pixel(14, 8)], &expected, 0.002, format_args!("{wrap:?}"));
    }
}

#[test]
fn mipmaps_average_light_and_not_its_encoding() {
    let mut lab = Lab::new();
    // One column in four is white. Without mipmaps, every pixel would land between two black ones.
    for [width, height] in [[256, 256], [192, 20]] {
        let stripes = (0..width * height).flat_map(|index| if index % 4 == 0 { [255; 4] } else { [0, 0, 0, 255] });
        let texture = Texture::from_rgba8(width, height, stripes.collect::<Vec<u8>>()).unwrap();
        assert_pixels(&swatch(&mut lab, glowing(texture)).pixels, &[Vec3::splat(0.25); 256], 0.03, width);
    }
}

#[test]
fn vertex_colours_multiply_the_base_colour() {
    let (mut lab, mut scene) = (Lab::new(), dark_scene());
    let tinted = MeshData::plane(Vec2::splat(2.0)).with_colors(vec![vec4(1.0, 0.6, 0.2, 1.0); 4]);
    add_mesh(&mut scene, tinted, Transform::IDENTITY, glowing(texels(1, &[[128, 255, 255, 255]])));
    assert_color(
        lab.radiance(&mut scene, Shot::plan(Vec3::Y, 1.0, 16)).mean(),
        vec3(DECODED, 0.6, 0.2),
        0.005,
        "tinted",
    );
}
