//! The little scene that the examples share.

use super::{Cuboid, Result};
use ashlight::{Camera, Color, Light, Material, Mesh, MeshData, Scene, Transform, ash::vk, glam::Vec3};

pub const SIZE: vk::Extent2D = vk::Extent2D { width: 320, height: 180 };
pub const FLOOR: Cuboid = Cuboid::new([0.0, -0.1, 0.0], [8.0, 0.2, 6.0], [0.5, 0.5, 0.5, 1.0]);
pub const LAMP: Vec3 = Vec3::new(-2.0, 2.5, 0.0);

pub fn camera() -> Camera {
    Camera::perspective(0.7, 0.1).looking_at(Vec3::new(0.7, 3.4, 6.1), Vec3::new(0.0, 0.3, 0.0), Vec3::Y)
}

/// A ball of radius 0.5 on the origin, under a weak sun, a warm lamp and a cool spot. It has no floor.
pub fn stage() -> Result<Scene> {
    let mut scene = Scene::new();
    let root = scene.root();
    scene.set_light(root, Light::sun(0.6))?;
    let lamp = Light::point(22.0).with_color(Color::srgb(1.0, 0.85, 0.65)).with_range(12.0).with_shadows(true);
    scene.set_light_by_id("lamp", root, Transform::at(LAMP), lamp)?;
    let spot = Light::spot(30.0, 0.45).with_color(Color::srgb(0.5, 0.7, 1.0)).with_range(12.0).with_shadows(true);
    let aimed = Transform::at(Vec3::new(3.0, 3.5, 2.0)).looking_at(Vec3::new(2.0, 0.0, -1.5), Vec3::Y);
    scene.set_light_by_id("spot", root, aimed, spot)?;

    let ball = scene.set_mesh("ball", root, Transform::at(Vec3::Y * 0.5), Mesh::new(MeshData::sphere(0.5))?)?;
    scene.set_material(ball, Material::new(Color::srgb(0.8, 0.25, 0.2)).with_metallic(0.0).with_roughness(0.4))?;
    Ok(scene)
}
