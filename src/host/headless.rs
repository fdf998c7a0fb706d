//! A host with no window.

use super::{Context, Options, Picture, offscreen::Offscreen, submissions::Submissions};
use crate::{Camera, Error, Output, Renderer, Result, Snapshot, Target, View};
use std::{
    path::Path,
    time::{Duration, Instant},
};

/// Renders into an image of its own, and reads it back. With validation on, any message fails its calls.
///
/// ```
/// use ashlight::{glam::*, host::*, *};
///
/// let mut scene = Scene::new();
/// scene.set_mesh("floor", scene.root(), Transform::IDENTITY, Mesh::new(MeshData::plane(Vec2::splat(4.0)))?)?;
/// let camera = Camera::framing(scene.bounds(), 1.0);
///
/// let mut headless = Headless::new(&Options::default())?;
/// let picture = headless.render(&scene.snapshot(), camera, [32, 32], Output::Linear)?;
/// assert!(picture.pixel(16, 16).x > 0.0);
/// # Ok::<(), Error>(())
/// ```
pub struct Headless {
    frames: Frames,
    context: Context,
}

/// What is made from the context.
struct Frames {
    /// First: dropping it waits for the GPU.
    submissions: Submissions,
    renderer: Renderer,
    target: Option<Offscreen>,
    /// Whether a frame has gone to `target`.
    drawn: bool,
}

impl Headless {
    /// Opens a device and makes a renderer on it.
    pub fn new(options: &Options) -> Result<Self> {
        let context = Context::new(options)?;
        // SAFETY: the context meets the requirements and is dropped last, after the frames have been waited for.
        let renderer = unsafe { Renderer::new(context.host_device())? };
        let submissions = Submissions::new(&context, options.frames_in_flight)?;
        Ok(Self { frames: Frames { submissions, renderer, target: None, drawn: false }, context })
    }

    /// Its instance, device and queue.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The renderer, for its settings and statistics.
    pub fn renderer(&self) -> &Renderer {
        &self.frames.renderer
    }

    /// The renderer, to change its settings and shaders.
    pub fn renderer_mut(&mut self) -> &mut Renderer {
        &mut self.frames.renderer
    }

    /// Renders a frame of `[width, height]` pixels, waits for it and reads it back. An empty size gives an
    /// empty picture.
    pub fn render(&mut self, snapshot: &Snapshot, camera: Camera, size: [u32; 2], output: Output) -> Result<Picture> {
        self.render_with(snapshot, size, output, |target| View::new(camera, target))
    }

    /// The same through a view of the caller's making, which must keep the target's image, layouts and output.
    pub fn render_with<'a>(
        &mut self,
        snapshot: &Snapshot,
        size: [u32; 2],
        output: Output,
        view: impl FnOnce(Target) -> View<'a>,
    ) -> Result<Picture> {
        if size.contains(&0) {
            return Picture::from_texels(size, output, &[]);
        }
        self.frames.submit(&self.context, snapshot, size, output, view)?;
        self.read()
    }

    /// Starts a frame, waiting only until fewer than `frames_in_flight` are unfinished. An empty size is skipped.
    ///
    /// It returns the time that recording and submitting took, without that wait.
    pub fn submit(&mut self, snapshot: &Snapshot, camera: Camera, size: [u32; 2], output: Output) -> Result<Duration> {
        if size.contains(&0) {
            return Ok(Duration::ZERO);
        }
        self.frames.submit(&self.context, snapshot, size, output, |target| View::new(camera, target))
    }

    /// Waits for every submitted frame. The statistics are then those of the last.
    pub fn wait(&mut self) -> Result<()> {
        self.frames.wait()?;
        self.context.check_validation()
    }

    /// Waits for the last submitted frame, and reads it back.
    pub fn read(&mut self) -> Result<Picture> {
        self.wait()?;
        let Frames { target: Some(target), drawn: true, submissions, .. } = &mut self.frames else {
            return Err(Error::invalid("there is no frame to read"));
        };
        let picture = target.read(&self.context, submissions)?;
        self.context.check_validation().map(|()| picture)
    }

    /// As [`render`](Self::render), and captures the frame into the RenderDoc file `path`; see [`Context::capture`].
    pub fn capture(
        &mut self,
        path: impl AsRef<Path>,
        snapshot: &Snapshot,
        camera: Camera,
        size: [u32; 2],
        output: Output,
    ) -> Result<Picture> {
        if size.contains(&0) {
            return Err(Error::invalid(format!("a frame of {}x{} has nothing to capture", size[0], size[1])));
        }
        self.wait()?;
        self.context.capture(path, || {
            self.frames.submit(&self.context, snapshot, size, output, |target| View::new(camera, target))?;
            self.frames.wait()
        })?;
        self.read()
    }
}

impl Frames {
    fn submit<'a>(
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
                let resized = Offscreen::new(context, size, output)?;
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

    fn wait(&mut self) -> Result<()> {
        self.submissions.wait_for_all()?;
        // SAFETY: they have just been waited for.
        unsafe { self.renderer.frames_finished() }
    }
}

impl std::fmt::Debug for Headless {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Headless").field("context", &self.context).finish_non_exhaustive()
    }
}
