//! A renderer with its frames in flight, which both hosts have.

use super::{Context, Picture, offscreen::Offscreen, submissions::Submissions};
use crate::{Camera, Error, Output, Renderer, Result, Snapshot, Target, View};
use std::time::{Duration, Instant};

pub(super) struct Frames {
    /// First: dropping it waits for the GPU.
    pub(super) submissions: Submissions,
    pub(super) renderer: Renderer,
    target: Option<Offscreen>,
    /// Whether a frame has gone to `target`.
    drawn: bool,
}

impl Frames {
    /// It must be dropped before `context`.
    pub(super) fn new(context: &Context, frames_in_flight: u32) -> Result<Self> {
        // SAFETY: the context meets the requirements and is dropped last, after the frames have been waited for.
        let renderer = unsafe { Renderer::new(context.host_device())? };
        Ok(Self { submissions: Submissions::new(context, frames_in_flight)?, renderer, target: None, drawn: false })
    }

    /// Waits for the last frame of [`submit`](Self::submit), and reads it back.
    pub(super) fn read(&mut self, context: &Context) -> Result<Picture> {
        self.wait()?;
        let target =
            self.target.as_ref().filter(|_| self.drawn).ok_or_else(|| Error::invalid("there is no frame to read"))?;
        let picture = target.read(context, &mut self.submissions)?;
        context.check_validation().map(|()| picture)
    }

    /// Starts a frame in an image of this size, which is not empty. Returns the time that recording and submitting took.
    pub(super) fn submit<'a>(
        &mut self,
        context: &Context,
        snapshot: &Snapshot,
        size: [u32; 2],
        output: Output,
        view: impl FnOnce(Target) -> View<'a>,
    ) -> Result<Duration> {
        let target = match &self.target {
            Some(target) if (target.size, target.output) == (size, output) => target.target(),
            _ => {
                let resized = Offscreen::new(context, size, Offscreen::readable_format(output), output)?;
                self.submissions.wait_for_all()?;
                self.drawn = false;
                self.target.insert(resized).target()
            }
        };
        self.submissions.wait_for_slot()?;
        let start = Instant::now();
        let token = self.submissions.submit(|commands| {
            // SAFETY: `commands` has just begun, its slot's frame has finished, and the target outlives its frames.
            unsafe { self.renderer.record(commands, snapshot, &mut [view(target)]) }
        })?;
        token.submitted();
        self.drawn = true;
        let spent = start.elapsed();
        context.check_validation().map(|()| spent)
    }

    pub(super) fn capture(
        &mut self,
        context: &Context,
        path: &std::path::Path,
        snapshot: &Snapshot,
        camera: Camera,
        size: [u32; 2],
        output: Output,
    ) -> Result<()> {
        if size.contains(&0) {
            return Err(Error::invalid(format!("a frame of {}x{} has nothing to capture", size[0], size[1])));
        }
        self.wait()?;
        context.capture(path, || {
            self.submit(context, snapshot, size, output, |target| View::new(camera, target))?;
            self.wait()
        })
    }

    pub(super) fn wait(&mut self) -> Result<()> {
        self.submissions.wait_for_all()?;
        // SAFETY: they have just been waited for.
        unsafe { self.renderer.frames_finished() }
    }
}
