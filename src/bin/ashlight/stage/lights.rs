//! The names of a stage's lights, and the edits that must keep track of them.

use super::{MODEL, Stage};
use ashlight::{Light, NodeId, Result, Scene, glam::Vec3};
use std::{cell::OnceCell, collections::BTreeMap, f32::consts::PI};

/// The nodes that had a light in the file, by their path. Listed when first needed, which is before
/// any is removed.
#[derive(Default)]
pub struct FileLights(OnceCell<BTreeMap<String, NodeId>>);

/// Lights that share a path become `Lamp`, `Lamp (2)` and so on, in the order of the file's tree.
fn list(scene: &Scene) -> BTreeMap<String, NodeId> {
    let mut counts = BTreeMap::<String, u32>::new();
    let mut lights = BTreeMap::new();
    for (node, _) in scene.lights().filter(|&(node, _)| scene.light_id(node).is_none()) {
        let path = scene.path(node).unwrap_or_default();
        let Some(path) = path.strip_prefix(MODEL).and_then(|rest| rest.strip_prefix('/')) else { continue };
        let count = counts.entry(path.into()).or_insert(1);
        let mut name = path.to_owned();
        while lights.contains_key(&name) {
            *count += 1;
            name = format!("{path} ({count})");
        }
        lights.insert(name, node);
    }
    lights
}

impl Stage {
    /// Removed ones too.
    pub fn file_lights(&self) -> &BTreeMap<String, NodeId> {
        self.file_lights.0.get_or_init(|| list(&self.scene))
    }

    /// By its whole path, or as [`Scene::find_node`] finds it.
    pub fn find_light(&self, name: &str) -> Result<NodeId> {
        self.file_lights().get(name).map_or_else(|| self.scene.find_node(MODEL, name), |&node| Ok(node))
    }

    pub fn remove_light(&mut self, node: NodeId) -> Result<()> {
        self.file_lights();
        match self.scene.light_id(node).map(str::to_owned) {
            Some(id) => self.scene.remove_light_by_id(&id),
            None => self.scene.remove_light(node).map(drop),
        }
    }

    /// The sun, or the one that a scene without any would get.
    pub fn sun_or_default(&self) -> Light {
        self.scene.sun().cloned().unwrap_or_else(|| Light::sun(PI))
    }

    /// `direction` is the way that its rays travel.
    pub fn turn_sun(&mut self, direction: Vec3) -> Result<()> {
        self.scene.set_direction(self.scene.root(), direction)?;
        self.sun_is_turned = true;
        Ok(())
    }
}
