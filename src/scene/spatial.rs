//! Finds the boxes that touch a volume, without testing them all.

use super::{bounds::Bounds, volume::Volume};
use glam::Vec3;

const CLUSTER_SIZE: usize = 32;

/// Boxes along a Morton curve, in clusters. Moving a box refits its cluster and leaves the order.
#[derive(Default)]
pub(crate) struct SpatialIndex {
    boxes: Vec<(Bounds, u32)>,
    /// Where each id's box is.
    places: Vec<u32>,
    /// `None` until it is refitted.
    clusters: Vec<Option<Bounds>>,
}

impl SpatialIndex {
    pub(crate) fn rebuild(&mut self, boxes: impl Iterator<Item = (Bounds, u32)>) {
        self.boxes.clear();
        self.boxes.extend(boxes);
        let centers = Bounds::around(self.boxes.iter().map(|(bounds, _)| bounds.center()));
        let scale = 1023.0 / (centers.max - centers.min).max_element().max(f32::MIN_POSITIVE);
        self.boxes.sort_by_cached_key(|(bounds, _)| morton((bounds.center() - centers.min) * scale));
        self.places.clear();
        self.places.resize(self.boxes.iter().map(|&(_, id)| id as usize + 1).max().unwrap_or(0), u32::MAX);
        for (place, &(_, id)) in self.boxes.iter().enumerate() {
            self.places[id as usize] = place as u32;
        }
        self.clusters.clear();
        self.clusters.resize(self.boxes.len().div_ceil(CLUSTER_SIZE), None);
    }

    /// Moves the box of this id, if it has one. Queries are slower until [`refit`](Self::refit).
    pub(crate) fn set(&mut self, id: u32, bounds: Bounds) {
        if let Some(place) =
            self.places.get(id as usize).map(|&place| place as usize).filter(|&place| place < self.boxes.len())
        {
            self.boxes[place].0 = bounds;
            self.clusters[place / CLUSTER_SIZE] = None;
        }
    }

    pub(crate) fn refit(&mut self) {
        for (cluster, boxes) in self.clusters.iter_mut().zip(self.boxes.chunks(CLUSTER_SIZE)) {
            cluster.get_or_insert_with(|| boxes.iter().fold(Bounds::EMPTY, |all, (bounds, _)| all.union(*bounds)));
        }
    }

    pub(crate) fn each_touching(&self, volume: &Volume, mut found: impl FnMut(u32, &Bounds)) {
        for (cluster, boxes) in self.clusters.iter().zip(self.boxes.chunks(CLUSTER_SIZE)) {
            if cluster.is_none_or(|bounds| volume.touches(&bounds)) {
                boxes.iter().filter(|(bounds, _)| volume.touches(bounds)).for_each(|(bounds, id)| found(*id, bounds));
            }
        }
    }
}

/// Interleaves ten bits of each coordinate.
fn morton(place: Vec3) -> u32 {
    let spread = |bits: u32| (0..10).fold(0, |code, bit| code | (bits >> bit & 1) << (3 * bit));
    let place = place.as_uvec3();
    spread(place.x) | spread(place.y) << 1 | spread(place.z) << 2
}
