//! The life of a frame: it is prepared, recorded, reported by the host, and at last collected.

use super::{
    Renderer,
    resident::Resident,
    token::Outcome,
    view::View,
    viewing::{Inputs, PASSES_PER_VIEW, Viewing},
};
use crate::{Error, Result, Snapshot, gpu::commands::Commands, passes::Setup};
use ash::vk;

impl Renderer {
    /// Does all that can fail: makes resources and pipelines, culls, and stages uploads.
    pub(super) fn prepare(&mut self, snapshot: &Snapshot, views: &[View<'_>]) -> Result<()> {
        let slot = &mut self.slots[self.gpu.current_slot()];
        slot.uploads.reset();
        slot.timer.reserve(1 + PASSES_PER_VIEW * views.len())?;
        self.statistics.start_frame();
        let shaders = &self.shaders;
        let setup = &mut Setup {
            uploads: &mut slot.uploads,
            layouts: &self.layouts,
            built_in: &shaders.built_in,
            with_function: &shaders.lighting,
        };

        let resident = match self.resident.take().filter(|resident| resident.shows(snapshot)) {
            Some(resident) => self.resident.insert(resident),
            None => {
                self.views.clear();
                self.resident.insert(Resident::new(setup, &mut self.assets, snapshot)?)
            }
        };
        resident.update(setup, &mut self.assets, shaders, snapshot)?;

        self.views.resize_with(views.len(), || None);
        for (view, viewing) in views.iter().zip(&mut self.views).filter(|(view, _)| !view.target.is_empty()) {
            let viewing = match viewing {
                Some(viewing) => viewing,
                None => viewing.insert(Viewing::new(setup, view.target.size())?),
            };
            let inputs = Inputs { snapshot, resident, shaders, settings: &self.settings, view };
            viewing.prepare(setup, &inputs, &mut self.statistics)?;
        }
        self.count_memory();
        Ok(())
    }

    /// # Safety
    /// As for [`Commands::new`].
    pub(super) unsafe fn record_prepared(
        &mut self,
        command_buffer: vk::CommandBuffer,
        snapshot: &Snapshot,
        views: &mut [View<'_>],
    ) {
        // SAFETY: as the caller vouches.
        let commands = &unsafe { Commands::new(&self.gpu, command_buffer) };
        let slot = &mut self.slots[self.gpu.current_slot()];
        commands.barrier(&[]);
        slot.timer.start_frame(commands);
        slot.timer.pass(commands, "skinning", || {
            slot.uploads.record(commands);
            commands.barrier(&[]);
            self.resident.iter().for_each(|resident| resident.skinning.record(commands, &self.layouts));
        });
        for (view, viewing) in views.iter_mut().zip(&self.views).filter(|(view, _)| !view.target.is_empty()) {
            if let Some(viewing) = viewing {
                viewing.record(commands, &mut slot.timer, &self.layouts, self.shaders.decoder.as_ref(), snapshot, view);
            }
        }
        commands.barrier(&[]);
    }

    /// Acts on what the host has said of the last frame.
    pub(super) fn settle_last_frame(&mut self) -> Result<()> {
        match self.reports.take() {
            Some(Outcome::Unreported) => {
                return Err(Error::invalid("the last frame's token is not yet reported as submitted or discarded"));
            }
            Some(Outcome::Submitted) => self.gpu.count_submitted_frame(),
            Some(Outcome::Discarded) => self.forget_unsubmitted(),
            None => {}
        }
        Ok(())
    }

    /// Drops whatever counts on a frame that will never run. Meshes and textures from before it stay.
    pub(super) fn forget_unsubmitted(&mut self) {
        self.views.clear();
        self.resident = None;
        self.assets.forget_unsubmitted();
    }

    /// Reads what the finished frames reported, and frees what only they used.
    ///
    /// # Safety
    /// At most the last `unfinished` submitted frames are unfinished, and none awaits its submission.
    pub(super) unsafe fn collect(&mut self, unfinished: u64) -> Result<()> {
        let finished = self.gpu.frame().saturating_sub(unfinished);
        while self.collected_frames < finished {
            let frame = self.collected_frames;
            self.collected_frames += 1;
            self.slots[self.gpu.slot_of(frame)].timer.read(&mut self.statistics.gpu_ms)?;
            self.statistics.loop_budget_exhausted = false;
            for viewing in self.views.iter_mut().rev().flatten() {
                viewing.read_feedback(&self.gpu, frame, &mut self.statistics);
            }
        }
        // SAFETY: as the caller vouches.
        unsafe { self.gpu.destroy_retired(finished) };
        self.count_memory();
        Ok(())
    }

    fn count_memory(&mut self) {
        self.statistics.gpu_memory_bytes = self.gpu.memory_bytes();
        self.statistics.vulkan_objects = self.gpu.object_count();
    }
}
