//! Ids that the caller chooses.

use super::tree::Slot;
use crate::error::{Error, Result};
use std::{collections::HashMap, sync::Arc};

/// The ids of one kind of thing. Each names a node, and goes when the node does.
pub(crate) struct Ids {
    what: &'static str,
    slots: HashMap<Arc<str>, Slot>,
    ids: HashMap<Slot, Arc<str>>,
}

impl Ids {
    pub(crate) fn new(what: &'static str) -> Self {
        Self { what, slots: HashMap::new(), ids: HashMap::new() }
    }

    pub(crate) fn find(&self, id: &str) -> Option<Slot> {
        self.slots.get(id).copied()
    }

    pub(crate) fn resolve(&self, id: &str) -> Result<Slot> {
        let known = self.slots.keys().map(|id| &**id);
        self.find(id).ok_or_else(|| Error::unknown(self.what, id, known))
    }

    pub(crate) fn id_of(&self, slot: Slot) -> Option<&str> {
        self.ids.get(&slot).map(|id| &**id)
    }

    pub(crate) fn insert(&mut self, id: &str, slot: Slot) {
        let id = Arc::<str>::from(id);
        self.slots.insert(Arc::clone(&id), slot);
        self.ids.insert(slot, id);
    }

    pub(crate) fn forget(&mut self, slot: Slot) {
        if let Some(id) = self.ids.remove(&slot) {
            self.slots.remove(&id);
        }
    }
}
