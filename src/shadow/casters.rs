//! Follows the casters from frame to frame, and tells the still ones from the moving ones.

use crate::scene::{bounds::Bounds, snapshot::Revision};

/// A caster that has rested for this many changed frames counts as still again.
const SETTLING_FRAMES: u64 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CasterId {
    Instance(u32),
    Host(u32),
}

#[derive(Clone, Copy, Debug)]
struct Caster {
    revision: Revision,
    bounds: Bounds,
    /// The frame in which it last changed, for as long as it counts as moving.
    moved_in: Option<u64>,
}

/// Every caster, and what has changed since the frame before.
#[derive(Default)]
pub(crate) struct Casters {
    instances: Vec<Option<Caster>>,
    hosts: Vec<Option<Caster>>,
    /// Counts the frames in which something changed.
    generation: u64,
    moving: Vec<CasterId>,
    /// Where a still caster has come or gone.
    pub(crate) still_changes: Vec<Bounds>,
    /// Where a moving caster was, and is.
    pub(crate) moving_changes: Vec<Bounds>,
}

impl Casters {
    pub(crate) fn start_frame(&mut self) {
        self.still_changes.clear();
        self.moving_changes.clear();
    }

    /// Says what a caster now is: `None` if it is gone or casts nothing.
    pub(crate) fn set(&mut self, id: CasterId, now: Option<(Revision, Bounds)>) {
        let before = self.get(id);
        if before.map(|caster| (caster.revision, caster.bounds)) == now {
            return;
        }
        let was_moving = before.is_some_and(|caster| caster.moved_in.is_some());
        let is_moving = before.is_some() && now.is_some();
        for (bounds, moving) in
            [(before.map(|caster| caster.bounds), was_moving), (now.map(|(_, bounds)| bounds), is_moving)]
        {
            if moving { &mut self.moving_changes } else { &mut self.still_changes }.extend(bounds);
        }
        if is_moving && !was_moving {
            self.moving.push(id);
        }
        let moved_in = is_moving.then_some(self.generation);
        *self.slot(id) = now.map(|(revision, bounds)| Caster { revision, bounds, moved_in });
    }

    /// Casters settle only in a frame that has other changes, so that an unchanged one draws nothing.
    pub(crate) fn finish_frame(&mut self) {
        if !self.has_changes() {
            return;
        }
        let mut moving = std::mem::take(&mut self.moving);
        moving.retain(|&id| match self.get(id) {
            Some(caster @ Caster { moved_in: Some(frame), .. }) if frame + SETTLING_FRAMES < self.generation => {
                self.still_changes.push(caster.bounds);
                *self.slot(id) = Some(Caster { moved_in: None, ..caster });
                false
            }
            caster => caster.is_some_and(|caster| caster.moved_in.is_some()),
        });
        self.moving = moving;
        self.generation += 1;
    }

    pub(crate) fn is_still(&self, id: CasterId) -> bool {
        self.get(id).is_some_and(|caster| caster.moved_in.is_none())
    }

    pub(crate) fn moving(&self) -> impl Iterator<Item = (CasterId, Bounds)> {
        self.moving.iter().filter_map(|&id| Some((id, self.get(id)?.bounds)))
    }

    pub(crate) fn revision(&self, id: CasterId) -> Revision {
        self.get(id).map_or(0, |caster| caster.revision)
    }

    /// One more than the highest index that a host's caster has had.
    pub(crate) fn host_slots(&self) -> usize {
        self.hosts.len()
    }

    fn has_changes(&self) -> bool {
        !(self.still_changes.is_empty() && self.moving_changes.is_empty())
    }

    fn get(&self, id: CasterId) -> Option<Caster> {
        match id {
            CasterId::Instance(index) => *self.instances.get(index as usize)?,
            CasterId::Host(index) => *self.hosts.get(index as usize)?,
        }
    }

    fn slot(&mut self, id: CasterId) -> &mut Option<Caster> {
        let (list, index) = match id {
            CasterId::Instance(index) => (&mut self.instances, index as usize),
            CasterId::Host(index) => (&mut self.hosts, index as usize),
        };
        if list.len() <= index {
            list.resize(index + 1, None);
        }
        &mut list[index]
    }
}
