//! The standard material and the samples of `glsl/materials/`, side by side.
//!
//!     cargo run --example materials [PICTURE.png]

use ashlight::{
    Camera, Color, CustomMaterial, Light, Material, Mesh, MeshData, Result, Scene, Transform,
    glam::{Vec2, Vec3, vec2, vec3},
    host::{Headless, Options, Picture},
};

/// No custom material is named `built_in`, so that ball keeps the standard shading.
const BALLS: [&str; 5] = ["built_in", "blinn_phong", "oren_nayar", "cloth", "unlit"];

fn main() -> Result<()> {
    let out = std::env::args().nth(1).unwrap_or("materials.png".into());
    let mut host = Headless::new(&Options::default())?;

    // Each replaces the scene's materials of its own name.
    for name in BALLS[1..].iter().chain(&["banner"]) {
        let material = CustomMaterial::load(format!("{}/glsl/materials/{name}.toml", env!("CARGO_MANIFEST_DIR")))?;
        let request = host.renderer_mut().set_material(name, material);
        host.renderer_mut().wait_for_shader(&request)?;
    }

    let camera = Camera::perspective(0.36, 0.1).looking_at(vec3(0.0, 2.4, 7.6), Vec3::Y * 0.95, Vec3::Y);
    host.render(&scene()?.snapshot(), camera, [1200, 500], Picture::output_for(&out)?)?.save(&out)?;
    println!("{out}");
    Ok(())
}

fn scene() -> Result<Scene> {
    let mut scene = Scene::new();
    let root = scene.root();
    let mut add = |position, shape, material: Material| {
        let node = scene.add_node(root, Transform::at(position))?;
        scene.attach_mesh(node, Mesh::new(shape)?, material)
    };
    add(
        Vec3::ZERO,
        MeshData::plane(Vec2::splat(60.0)),
        Material::new(Color::srgb(0.5, 0.5, 0.52)).with_roughness(0.8),
    )?;
    for (index, name) in BALLS.into_iter().enumerate() {
        let clay = Material::new(Color::srgb(0.72, 0.27, 0.16)).with_roughness(0.35).with_name(name);
        add(vec3((index as f32 - 2.0) * 1.25, 0.5, 0.0), MeshData::sphere(0.5), clay)?;
    }
    let blue = Material::new(Color::srgb(0.2, 0.4, 0.7)).with_roughness(0.6).with_double_sided(true);
    add(vec3(0.0, 2.1, -1.6), hanging_sheet(vec2(5.0, 1.5)), blue.with_name("banner"))?;

    scene.set_light(root, Light::sun(2.2).with_radius(0.02))?;
    scene.set_direction(root, vec3(0.7, -0.8, -0.5))?;
    scene.set_sky(Some([Color::srgb(0.4, 0.5, 0.7), Color::srgb(0.45, 0.45, 0.48), Color::srgb(0.3, 0.28, 0.26)]))?;
    let lamp = Light::point(25.0).with_color(Color::srgb(1.0, 0.85, 0.65)).with_shadows(true).with_radius(0.1);
    scene.set_light_by_id("lamp", root, Transform::at(vec3(4.0, 2.5, 2.0)), lamp)?;
    Ok(scene)
}

/// A sheet that hangs from the origin and faces +Z, with enough vertices to ripple.
fn hanging_sheet(size: Vec2) -> MeshData {
    const SIDE: u32 = 65;
    let uvs: Vec<_> =
        (0..SIDE * SIDE).map(|index| vec2((index % SIDE) as f32, (index / SIDE) as f32) / (SIDE - 1) as f32).collect();
    let positions = uvs.iter().map(|uv| vec3((uv.x - 0.5) * size.x, -uv.y * size.y, 0.0)).collect();
    let corners = (0..SIDE * (SIDE - 1)).filter(|corner| corner % SIDE != SIDE - 1);
    let indices = corners.flat_map(|corner| [0, SIDE, 1, 1, SIDE, SIDE + 1].map(|step| corner + step)).collect();
    MeshData::new(positions).with_normals(vec![Vec3::Z; uvs.len()]).with_uvs(uvs).with_indices(indices)
}
