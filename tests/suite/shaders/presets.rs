use super::*;
use ashlight::{Camera, Color, Mask, Material, MeshData, ShaderSource, Transform};

const WIDTH: u32 = 101;

/// A white unit ball that fills the picture. The light is far off to the right, and a little towards the eye.
fn ball(specular_strength: f32) -> (Scene, Shot) {
    let mut scene = dark_scene();
    add_mesh(&mut scene, MeshData::sphere(1.0), Transform::IDENTITY, Material::new(Color::WHITE).with_roughness(0.4));
    add_light(&mut scene, vec3(80.0, 0.0, 60.0), Light::point(10_000.0).with_specular_strength(specular_strength));
    let camera = Camera::orthographic(1.0, 0.0, 4.0).looking_at(Vec3::Z * 2.0, Vec3::ZERO, Vec3::Y);
    (scene, Shot { camera, size: [WIDTH; 2] })
}

/// Where the terminator crosses the equator.
const TERMINATOR: f32 = -0.6;

fn equator(frame: &Frame) -> Vec<Vec3> {
    (0..WIDTH).map(|x| frame.pixel(x, WIDTH / 2)).collect()
}

fn on_equator(frame: &Frame, x: f32) -> Vec3 {
    frame.at(Vec3::X * x)
}

/// Checks what all presets have in common. Gives the matte ball by this one, and by the built-in function.
fn load(name: &str) -> (Workshop, Frame, Frame) {
    let mut workshop = Workshop::new();
    workshop.use_function(ShaderSource::preset(name).unwrap());
    honours_the_lights_fields(&mut workshop, name);

    let (mut scene, shot) = ball(0.0);
    let forward = workshop.radiance(&mut scene, shot);
    workshop.use_pass(BOTH_PASSES[1]);
    let deferred = workshop.radiance(&mut scene, shot);
    // The G-buffer rounds normals, which moves a hard edge by a pixel here and there.
    let differs = |(a, b): &(&Vec3, &Vec3)| !a.abs_diff_eq(**b, 0.02 * forward.mean().x);
    let moved = forward.pixels.iter().zip(&deferred.pixels).filter(differs).count();
    assert!(moved <= forward.pixels.len() / 100, "{name}: {moved} pixels differ between the passes");
    (workshop, forward, Lab::new().radiance(&mut scene, shot))
}

fn honours_the_lights_fields(workshop: &mut Workshop, name: &str) {
    let mut scene = dark_scene();
    add_plate(&mut scene, Vec3::ZERO, 10.0, Material::new(Color::Linear([0.2; 3])).with_roughness(0.3));
    let blocker = add_box(&mut scene, Vec3::Y, vec3(1.0, 0.02, 1.0));
    let mask = |rgba| Mask::projector(&texels(1, &[rgba])).unwrap();
    let plain =
        Light::spot(4.0, 0.8).with_range(4.0).with_falloff_exponent(20.0).with_shadows(true).with_mask(mask([255; 4]));
    let node = add_light(&mut scene, Vec3::Y * 2.0, plain.clone());
    let mut beneath = |light: Light, blocked: bool| {
        scene.set_light(node, light).unwrap();
        scene.set_visible(blocker, blocked).unwrap();
        workshop.radiance(&mut scene, Shot::plan(Vec3::Y * 0.5, 0.1, 5)).pixel(2, 2)
    };

    let full = beneath(plain.clone(), false);
    assert!(full.min_element() > 0.0, "{name}");
    assert_eq!(beneath(plain.clone(), true), Vec3::ZERO, "{name} in shadow");
    let masked = beneath(plain.clone().with_mask(mask([255, 0, 255, 255])), false);
    assert_color(masked, full.with_y(0.0), 0.005, format_args!("{name} with a mask"));
    // Halfway to the range, this exponent halves the light: a whole band of `toon`.
    let linear = beneath(plain.clone().with_falloff_exponent(1.0), false);
    assert_color(linear, full / 2.0, 0.005, format_args!("{name} with exponent 1"));
    let [matte, double] = [0.0, 2.0].map(|strength| beneath(plain.clone().with_specular_strength(strength), false));
    assert!(matte.x > 0.0 && full.x > 1.2 * matte.x, "{name}: {matte} without its highlight, {full} with");
    assert_color(double - full, full - matte, 0.02, format_args!("{name} with twice the specular strength"));
}

#[test]
fn pbr_is_the_built_in_function() {
    let (_, pbr, built_in) = load("pbr");
    assert_pixels(&pbr.pixels, &built_in.pixels, 0.002, "pbr");
}

#[test]
fn toon_has_hard_bands_whose_number_is_live() {
    let levels = |frame: &Frame| {
        let mut row = equator(frame);
        row.sort_by(|a, b| a.x.total_cmp(&b.x));
        row.dedup();
        row.iter().filter(|level| level.x > 0.0).count()
    };
    let (mut workshop, toon, pbr) = load("toon");
    assert!(levels(&pbr) > 50);
    assert_eq!(levels(&toon), 4, "full light and three bands");
    let (mut scene, shot) = ball(0.0);
    choose(&mut scene, 6);
    assert_eq!(levels(&workshop.radiance(&mut scene, shot)), 7);
}

#[test]
fn rim_brightens_the_edge_and_not_the_middle() {
    let (_, rim, pbr) = load("rim");
    assert_color(on_equator(&rim, 0.0), on_equator(&pbr, 0.0), 0.005, "the middle");
    assert!(on_equator(&rim, 0.97).x > 1.5 * on_equator(&pbr, 0.97).x);
}

#[test]
fn subsurface_carries_red_light_past_the_terminator() {
    let (_, subsurface, pbr) = load("subsurface");
    let [glow, dark] = [&subsurface, &pbr].map(|frame| on_equator(frame, TERMINATOR - 0.15));
    assert_eq!(dark, Vec3::ZERO);
    assert!(glow.x > 0.1 * on_equator(&subsurface, 0.8).x && glow.x > 3.0 * glow.y && glow.z == 0.0, "{glow}");
}

#[test]
fn outline_inks_the_edge_and_not_the_middle() {
    let (_, outline, pbr) = load("outline");
    assert_color(on_equator(&outline, 0.8), on_equator(&pbr, 0.8), 0.005, "inside the line");
    assert!(on_equator(&pbr, 0.96).x > 0.1);
    assert_eq!(on_equator(&outline, 0.96), Vec3::ZERO);
}

#[test]
fn blinn_phong_sizes_its_highlight_by_the_shared_power() {
    let (mut workshop, matte, _) = load("blinn_phong");
    let (mut scene, shot) = ball(20.0);
    let mut width = |power| {
        scene.set_specular_power(power).unwrap();
        let shiny = equator(&workshop.radiance(&mut scene, shot));
        let highlight: Vec<f32> = shiny.iter().zip(equator(&matte)).map(|(shiny, matte)| shiny.x - matte.x).collect();
        let (_, peak) = range_of(highlight.iter().copied());
        highlight.iter().filter(|value| **value > peak / 2.0).count() as f32
    };
    // A lobe's width goes with one over the root of its power.
    assert_near(width(32.0) / width(128.0), 2.0, 0.15, "the ratio of the widths");
}
