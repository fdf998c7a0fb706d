//! What each frame in flight has to itself.

use crate::gpu::{context::Gpu, timer::PassTimer, upload::Uploads};
use std::sync::Arc;

pub(super) struct Slot {
    pub(super) uploads: Uploads,
    pub(super) timer: PassTimer,
}

impl Slot {
    pub(super) fn new(gpu: &Arc<Gpu>) -> Self {
        Self { uploads: Uploads::new(gpu), timer: PassTimer::new(gpu) }
    }
}
