//! Lights on nodes, by handle and by id.

use crate::{
    error::{Error, Result},
    scene::{
        Scene,
        light::Light,
        store::{
            tree::{NodeId, ROOT, Slot},
            usage::Usage,
        },
        transform::Transform,
    },
};

/// Lights.
impl Scene {
    /// Sets or replaces a node's light. On the root it is the sun. On the node of a file's
    /// directional light it stays directional. Anywhere else it is a point or spot light.
    pub fn set_light(&mut self, node: NodeId, light: Light) -> Result<()> {
        let slot = self.tree.resolve(node)?;
        if self.directional.holds(slot) {
            light.validate_directional()?;
            self.directional.set(slot, light);
        } else {
            self.check_positional(Some(slot), &light)?;
            self.lights.set(&mut self.tree, slot, light);
        }
        Ok(())
    }

    /// A node's light; an error if it has none. For the default sun, see [`sun`](Self::sun).
    pub fn light(&self, node: NodeId) -> Result<&Light> {
        let slot = self.tree.resolve(node)?;
        self.light_on(slot).ok_or_else(|| self.no_light(slot))
    }

    /// Takes the light off a node. On the root, the sun that it overrode comes back.
    pub fn remove_light(&mut self, node: NodeId) -> Result<Light> {
        let slot = self.tree.resolve(node)?;
        (self.directional.remove(slot)).or_else(|| self.lights.remove(slot)).ok_or_else(|| self.no_light(slot))
    }

    /// Every node's light, disabled ones too, in the order of the tree. The default sun is on no node.
    pub fn lights(&self) -> impl Iterator<Item = (NodeId, &Light)> {
        (self.tree.subtree(ROOT)).filter_map(|slot| Some((self.tree.handle(slot), self.light_on(slot)?)))
    }

    /// Sets a point or spot light on a node of its own. The same id again updates both.
    pub fn set_light_by_id(&mut self, id: &str, parent: NodeId, transform: Transform, light: Light) -> Result<NodeId> {
        let slot = self
            .check_positional(self.light_ids.find(id), &light)
            .and_then(|()| self.place_by_id(|scene| &mut scene.light_ids, id, parent, transform))
            .map_err(|error| error.within(format_args!("light `{id}`")))?;
        self.lights.set(&mut self.tree, slot, light);
        Ok(self.tree.handle(slot))
    }

    /// The node that was made for a light id.
    pub fn light_by_id(&self, id: &str) -> Option<NodeId> {
        self.light_ids.find(id).map(|slot| self.tree.handle(slot))
    }

    /// The light id that a node was made for.
    pub fn light_id(&self, node: NodeId) -> Option<&str> {
        self.light_ids.id_of(self.tree.find(node)?)
    }

    /// Removes the node that was made for a light id, and all under it.
    pub fn remove_light_by_id(&mut self, id: &str) -> Result<()> {
        self.remove_subtrees([self.light_ids.resolve(id)?]);
        Ok(())
    }

    fn light_on(&self, slot: Slot) -> Option<&Light> {
        self.directional.get(slot).or_else(|| self.lights.get(slot))
    }

    fn check_positional(&self, slot: Option<Slot>, light: &Light) -> Result<()> {
        light.validate()?;
        match slot.and_then(|slot| self.lights.get(slot)) {
            Some(_) => Ok(()),
            None => self.check_room(Usage::LIGHT, Usage::NONE),
        }
    }

    fn no_light(&self, slot: Slot) -> Error {
        Error::not_found(format!("`{}` has no light", self.path_of(slot)))
    }
}
