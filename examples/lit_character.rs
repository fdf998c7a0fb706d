//! The demo's scene, a light that is edited, and a shader that is swapped while frames go on.
//!
//!     cargo run --release --example lit_character [FOLDER]

use ashlight::{
    Assets, Color, Light, Mask, Output, Result, Scene, ShaderSource, ShaderStatus, Transform,
    glam::{Vec4, vec3},
    host::{Headless, Options},
};
use std::path::PathBuf;

const SIZE: [u32; 2] = [1280, 720];

/// Woodcut hatching: the darker the light, the wider the lines. `parameters[0].x` is their spacing in pixels.
const HATCHING: &str = "
vec3 point_light_contribution(PointLight light, Surface surface) {
    float facing = ash_saturate(dot(surface.normal, light.to_light));
    float stripe = abs(fract((surface.pixel.x + surface.pixel.y) / lighting.parameters[0].x) * 2.0 - 1.0);
    return surface.albedo / ASH_PI * ash_incident_light(light) * smoothstep(-0.15, 0.15, facing - stripe);
}";

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or_default());
    let mut scene = scene()?;
    let mut host = Headless::new(&Options::default())?;
    let camera = scene.camera("camera")?;
    let save = |host: &mut Headless, scene: &mut Scene, name: &str| {
        println!("{}", folder.join(name).display());
        host.render(&scene.snapshot(), camera, SIZE, Output::ToneMapped)?.save(folder.join(name))
    };
    save(&mut host, &mut scene, "lit_character_pbr.png")?;

    // The request returns at once, and frames keep their old look until the new pipelines are ready.
    scene.set_parameter(0, Vec4::X * 7.0)?;
    let request = host.renderer_mut().set_point_light_shader(ShaderSource::new("hatching.glsl", HATCHING));
    while request.status() == ShaderStatus::Pending {
        scene.set_time(scene.time() + 1.0 / 60.0)?;
        host.submit(&scene.snapshot(), camera, SIZE, Output::ToneMapped)?;
    }
    host.renderer_mut().wait_for_shader(&request)?;

    // A broken shader is refused, with the user's file and line, and the hatching stays.
    let broken = ShaderSource::new("typo.glsl", HATCHING.replace("albedo", "albeedo"));
    let request = host.renderer_mut().set_point_light_shader(broken);
    if let Err(refusal) = host.renderer_mut().wait_for_shader(&request) {
        println!("Refused, as it should be:\n{refusal}");
    }
    save(&mut host, &mut scene, "lit_character_hatched.png")
}

fn scene() -> Result<Scene> {
    let assets = Assets::new(concat!(env!("CARGO_MANIFEST_DIR"), "/assets"));
    let mut scene = Scene::new();
    scene.load_model("demo", &assets, "demo.glb")?;
    scene.set_sky(Some([
        Color::srgb(0.3, 0.37, 0.56),
        Color::srgb(0.46, 0.38, 0.46),
        Color::srgb(0.14, 0.12, 0.14),
    ]))?;
    scene.set_background(true);

    // The file's lights are found by name. The lantern's mask is the shadow of its cage, which then need not cast.
    let [key, lantern] = [scene.find_node("demo", "key")?, scene.find_node("demo", "lantern")?];
    let mask = Mask::load(assets.folder().join("lantern_mask.png"))?;
    scene.set_light(key, scene.light(key)?.clone().with_shadows(true))?;
    scene.set_light(lantern, scene.light(lantern)?.clone().with_shadows(true).with_mask(mask))?;
    for part in ["lantern_cage", "lantern_glow"] {
        scene.set_cast_shadows(scene.find_node("demo", part)?, false)?;
    }

    // A light of our own, under an id of our choice.
    let wisp = Light::point(0.8).with_color(Color::srgb(0.4, 1.0, 0.8)).with_range(2.5);
    scene.set_light_by_id("wisp", scene.root(), Transform::at(vec3(1.5, 0.7, -0.3)), wisp)?;
    Ok(scene)
}
