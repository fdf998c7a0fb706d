//! The engine's own geometry.

use super::{Engine, Pipeline, Result};
use ashlight::{
    AlphaMode, Bounds, Color, Material, Mesh, MeshData, NodeId, Scene, Transform,
    ash::vk,
    glam::{Mat4, Vec3, Vec4},
};

pub const CUBOID_SHADER: &str = include_str!("cuboid.vert");

/// A dielectric of roughness 0.6. One without thickness is a pane.
#[derive(Clone, Copy, PartialEq)]
pub struct Cuboid {
    pub center: Vec3,
    pub size: Vec3,
    /// Linear colour and opacity.
    pub color: Vec4,
}

impl Cuboid {
    pub const fn new(center: [f32; 3], size: [f32; 3], color: [f32; 4]) -> Self {
        Self { center: Vec3::from_array(center), size: Vec3::from_array(size), color: Vec4::from_array(color) }
    }

    pub fn bounds(self) -> Bounds {
        Bounds::around([self.center - self.size / 2.0, self.center + self.size / 2.0])
    }

    pub fn is_opaque(self) -> bool {
        self.color.w == 1.0
    }

    /// Draws it with a pipeline of [`CUBOID_SHADER`]. The matrix matters only under `OWN_MATRIX`.
    pub fn draw(self, engine: &Engine, commands: vk::CommandBuffer, pipeline: Pipeline, clip_from_world: Mat4) {
        let [x, y, z, w] = [0, 1, 2, 3].map(|index| clip_from_world.col(index));
        let constants = [x, y, z, w, self.center.extend(0.0), self.size.extend(0.0) / 2.0, self.color];
        let (device, constants) = (engine.device(), bytemuck::cast_slice(&constants));
        // SAFETY: `commands` is inside a render pass that suits the pipeline, whose sets are bound.
        unsafe {
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline.handle);
            device.cmd_push_constants(commands, pipeline.layout, vk::ShaderStageFlags::VERTEX, 0, constants);
            // A pane is its +Z face alone, which would otherwise blend twice.
            let (first, count) = if self.size.z == 0.0 { (24, 6) } else { (0, 36) };
            device.cmd_draw(commands, count, 1, first, 0);
        }
    }

    /// Adds its twin to ashlight's scene, to compare against.
    pub fn add_to(self, scene: &mut Scene) -> Result<NodeId> {
        let Vec3 { x, y, z } = self.size;
        let pane = [[-x, -y], [x, -y], [x, y], [-x, -y], [x, y], [-x, y]].map(|[x, y]| Vec3::new(x, y, 0.0) / 2.0);
        let shape = if z == 0.0 { MeshData::new(pane.into()) } else { MeshData::cuboid(self.size) };
        let material = Material::new(Color::linear(self.color.x, self.color.y, self.color.z))
            .with_metallic(0.0)
            .with_roughness(0.6)
            .with_alpha(self.color.w, if self.is_opaque() { AlphaMode::Opaque } else { AlphaMode::Blend });
        let node = scene.add_node(scene.root(), Transform::at(self.center))?;
        scene.attach_mesh(node, Mesh::new(shape)?, material)?;
        scene.set_cast_shadows(node, self.is_opaque())?;
        Ok(node)
    }
}
