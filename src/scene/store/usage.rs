//! How much a scene holds, and how much it may.

use crate::{
    error::{Error, Result},
    scene::{light::MAX_LIGHTS, mesh::Mesh, snapshot::MAX_FILL_LIGHTS},
};
use std::iter::Sum;

pub(crate) const MAX_INSTANCES: usize = 1 << 21;

/// Counts of everything that has a limit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Usage {
    pub(crate) nodes: usize,
    pub(crate) lights: usize,
    pub(crate) directional_lights: usize,
    pub(crate) instances: usize,
    pub(crate) joints: usize,
    pub(crate) morph_weights: usize,
}

impl Usage {
    pub(crate) const NONE: Self =
        Self { nodes: 0, lights: 0, directional_lights: 0, instances: 0, joints: 0, morph_weights: 0 };
    pub(crate) const NODE: Self = Self { nodes: 1, ..Self::NONE };
    pub(crate) const LIGHT: Self = Self { lights: 1, ..Self::NONE };
    pub(crate) const DIRECTIONAL_LIGHT: Self = Self { directional_lights: 1, ..Self::NONE };

    pub(crate) fn of_instance(mesh: &Mesh, skinned: bool) -> Self {
        Self {
            instances: 1,
            joints: if skinned { mesh.0.joint_bounds.len() } else { 0 },
            morph_weights: mesh.0.morph_reach.len(),
            ..Self::NONE
        }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        self.zip(other, usize::saturating_add)
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        self.zip(other, usize::saturating_sub)
    }

    fn zip(self, other: Self, join: fn(usize, usize) -> usize) -> Self {
        Self {
            nodes: join(self.nodes, other.nodes),
            lights: join(self.lights, other.lights),
            directional_lights: join(self.directional_lights, other.directional_lights),
            instances: join(self.instances, other.instances),
            joints: join(self.joints, other.joints),
            morph_weights: join(self.morph_weights, other.morph_weights),
        }
    }

    pub(crate) fn check(self) -> Result<()> {
        let limits = [
            ("nodes", self.nodes, 1 << 21),
            ("point and spot lights", self.lights, MAX_LIGHTS),
            ("directional lights", self.directional_lights, 1 + MAX_FILL_LIGHTS),
            ("mesh instances", self.instances, MAX_INSTANCES),
            ("joints over all skinned instances", self.joints, 1 << 19),
            ("morph targets over all instances", self.morph_weights, 1 << 22),
        ];
        match limits.into_iter().find(|(_, count, limit)| count > limit) {
            Some((what, count, limit)) => {
                Err(Error::limit(&format!("the number of {what} in the scene"), count, limit))
            }
            None => Ok(()),
        }
    }
}

impl Sum for Usage {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::NONE, Self::plus)
    }
}
