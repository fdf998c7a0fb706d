//! Small scenes, in metres, with the floor at y = 0.

use ashlight::{
    Color, Light, Material, Mesh, MeshData, Model, NodeId, Scene, Texture, Transform,
    glam::{Vec2, Vec3, vec3},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;

/// Of the floor and of boxes.
pub const ALBEDO: f32 = 0.5;

/// Nothing at all: no sun and no ambient light.
pub fn dark_scene() -> Scene {
    let mut scene = Scene::new();
    scene.set_default_sun(false);
    scene.set_ambient_brightness(scene.root(), 0.0).unwrap();
    scene
}

/// A [`dark_scene`] with a square Lambert floor, whose mesh id and material are named `floor`.
pub fn floor_scene(side: f32) -> Scene {
    let mut scene = dark_scene();
    let mesh = Mesh::new(MeshData::plane(Vec2::splat(side))).unwrap();
    let floor = scene.set_mesh("floor", scene.root(), Transform::IDENTITY, mesh).unwrap();
    scene.set_material(floor, lambert(ALBEDO).with_name("floor")).unwrap();
    scene
}

/// Grey, with no specular reflection.
pub fn lambert(albedo: f32) -> Material {
    Material::new(Color::Linear([albedo; 3])).with_specular(0.0)
}

/// The radiance of the floor under this many lux.
pub fn floor_radiance(lux: f32) -> f32 {
    ALBEDO * lux / std::f32::consts::PI
}

pub fn add_mesh(scene: &mut Scene, data: MeshData, transform: Transform, material: Material) -> NodeId {
    let node = scene.add_node(scene.root(), transform).unwrap();
    scene.attach_mesh(node, Mesh::new(data).unwrap(), material).unwrap();
    node
}

pub fn add_box(scene: &mut Scene, center: Vec3, size: Vec3) -> NodeId {
    add_mesh(scene, MeshData::cuboid(size), Transform::at(center), lambert(ALBEDO))
}

/// A level square that faces up.
pub fn add_plate(scene: &mut Scene, center: Vec3, side: f32, material: Material) -> NodeId {
    add_mesh(scene, MeshData::plane(Vec2::splat(side)), Transform::at(center), material)
}

/// Straight down, with the node's +X along the world's and its +Y along -Z.
pub fn facing_down(position: Vec3) -> Transform {
    Transform::at(position).looking_at(position - Vec3::Y, Vec3::NEG_Z)
}

/// A point light, or a spot that is [`facing_down`].
pub fn add_light(scene: &mut Scene, position: Vec3, light: Light) -> NodeId {
    let node = scene.add_node(scene.root(), facing_down(position)).unwrap();
    scene.set_light(node, light).unwrap();
    node
}

/// A sun this many degrees up on the -X side, so that shadows fall towards +X.
pub fn set_sun(scene: &mut Scene, sun: Light, elevation: f32) {
    let (sine, cosine) = elevation.to_radians().sin_cos();
    scene.set_light(scene.root(), sun).unwrap();
    scene.set_direction(scene.root(), vec3(cosine, -sine, 0.0)).unwrap();
}

/// Unfiltered texels, in rows from the top.
pub fn texels(width: u32, rgba: &[[u8; 4]]) -> Texture {
    Texture::from_rgba8(width, rgba.len() as u32 / width, rgba.as_flattened()).unwrap().with_nearest()
}

/// Uniform in the cube from -1 to 1.
pub fn random_vector(random: &mut fastrand::Rng) -> Vec3 {
    vec3(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

/// A level strip from x = -1 to 1 and z = -0.5 to 0.5, on the node `Flap`. The joint `Hinge`, at the origin,
/// carries its +X end. Its one morph target pulls the -X end a metre farther out.
pub fn flap_model() -> Model {
    let ends = [-1.0, 0.0, 1.0];
    let each_vertex = |value: fn(f32, f32) -> Vec3| ends.map(|x| [value(x, -0.5), value(x, 0.5)]);
    let parts: [Vec<u8>; 5] = [
        bytemuck::cast_slice(&each_vertex(|x, z| vec3(x, 0.0, z))).into(),
        bytemuck::cast_slice(&each_vertex(|x, _| Vec3::X * x.min(0.0))).into(),
        bytemuck::cast_slice(&[[1_f32, 0.0, 0.0, 0.0]; 6]).into(),
        ends.map(|x| [u8::from(x > 0.0), 0, 0, 0].repeat(2)).concat(),
        vec![0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4],
    ];
    let uri = |part| format!("data:application/octet-stream;base64,{}", STANDARD.encode(part));
    let buffers = parts.each_ref().map(|part| json!({"byteLength": part.len(), "uri": uri(part)}));
    let views = [0, 1, 2, 3, 4].map(|index| json!({"buffer": index, "byteLength": parts[index].len()}));
    let (byte, float) = (5121, 5126);
    let file = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "Flap", "mesh": 0, "skin": 0}, {"name": "Base", "children": [2]}, {"name": "Hinge"}],
        "skins": [{"joints": [1, 2]}],
        "meshes": [{"primitives": [{
            "attributes": {"POSITION": 0, "WEIGHTS_0": 2, "JOINTS_0": 3},
            "targets": [{"POSITION": 1}],
            "indices": 4,
            "material": 0,
        }]}],
        "materials": [{"name": "flap", "doubleSided": true, "pbrMetallicRoughness": {"metallicFactor": 0}}],
        "accessors": [
            {"bufferView": 0, "componentType": float, "type": "VEC3", "count": 6, "min": [-1, 0, -0.5], "max": [1, 0, 0.5]},
            {"bufferView": 1, "componentType": float, "type": "VEC3", "count": 6, "min": [-1, 0, 0], "max": [0, 0, 0]},
            {"bufferView": 2, "componentType": float, "type": "VEC4", "count": 6},
            {"bufferView": 3, "componentType": byte, "type": "VEC4", "count": 6},
            {"bufferView": 4, "componentType": byte, "type": "SCALAR", "count": 12},
        ],
        "bufferViews": views,
        "buffers": buffers,
    });
    Model::from_bytes("flap.gltf", file.to_string().as_bytes()).unwrap()
}

/// The nodes of a [`flap_model`] in a scene, where its id is `flap`.
pub struct Flap {
    pub model: NodeId,
    pub mesh: NodeId,
    pub hinge: NodeId,
}

pub fn add_flap(scene: &mut Scene, center: Vec3) -> Flap {
    let model = scene.add_model("flap", &flap_model()).unwrap();
    scene.set_transform(model, Transform::at(center)).unwrap();
    let [mesh, hinge] = ["Flap", "Hinge"].map(|name| scene.find_node("flap", name).unwrap());
    Flap { model, mesh, hinge }
}
