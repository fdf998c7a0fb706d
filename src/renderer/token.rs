//! How the host says what became of a recorded frame.

use std::sync::{
    Arc,
    atomic::{AtomicU8, Ordering},
};

const SETTLED: u8 = 0;
const RECORDED: u8 = 1;
const SUBMITTED: u8 = 2;
const DISCARDED: u8 = 3;

/// A recorded frame. Report it, from any thread, before the next is recorded. Dropping it discards the frame.
#[must_use = "report the frame as submitted or discarded"]
#[derive(Debug)]
pub struct FrameToken(Arc<AtomicU8>);

impl FrameToken {
    /// The command buffer went to the queue, and will run once.
    pub fn submitted(self) {
        self.0.store(SUBMITTED, Ordering::Release);
    }

    /// The command buffer will never run. The next frame repeats its uploads and shadow maps.
    pub fn discarded(self) {}
}

impl Drop for FrameToken {
    fn drop(&mut self) {
        // It fails after `submitted`, as it should.
        let _ = self.0.compare_exchange(RECORDED, DISCARDED, Ordering::Release, Ordering::Relaxed);
    }
}

/// What the host has said of the last frame.
pub(super) enum Outcome {
    Unreported,
    Submitted,
    Discarded,
}

/// The renderer's end of its tokens.
#[derive(Default)]
pub(super) struct Reports(Arc<AtomicU8>);

impl Reports {
    pub(super) fn issue(&mut self) -> FrameToken {
        if Arc::get_mut(&mut self.0).is_none() {
            // Another thread is still letting go of the last token.
            self.0 = Arc::default();
        }
        self.0.store(RECORDED, Ordering::Release);
        FrameToken(self.0.clone())
    }

    /// Gives each frame's final outcome once.
    pub(super) fn take(&mut self) -> Option<Outcome> {
        let outcome = match self.0.load(Ordering::Acquire) {
            RECORDED => return Some(Outcome::Unreported),
            SUBMITTED => Outcome::Submitted,
            DISCARDED => Outcome::Discarded,
            _ => return None,
        };
        self.0.store(SETTLED, Ordering::Release);
        Some(outcome)
    }
}
