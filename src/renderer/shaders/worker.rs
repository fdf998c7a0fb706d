//! The thread that compiles users' shaders and builds their pipelines.

use super::{
    linker::{Linker, Update},
    request::{ShaderRequest, ShaderStatus},
};
use crate::{CustomMaterial, Error, ErrorKind, Result, ShaderSource};
use std::{
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    thread::{self, JoinHandle},
};

/// `None` restores what is built in.
pub(super) enum Change {
    PointLight(Option<ShaderSource>),
    Material(String, Option<Box<CustomMaterial>>),
}

pub(super) struct Finished {
    pub(super) request: ShaderRequest,
    /// Earlier requests for the same thing, which need no compiling now.
    pub(super) overtaken: Vec<ShaderRequest>,
    pub(super) result: Result<Update>,
}

type Job = (ShaderRequest, Change);

pub(super) struct Worker {
    jobs: Option<Sender<Job>>,
    /// The lock only lets a renderer be shared between threads.
    finished: Mutex<Receiver<Finished>>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    /// With `warm_up` it first sets the compiler up, which would add 130 ms to the first request.
    pub(super) fn start(linker: Linker, warm_up: bool) -> Result<Self> {
        let ((jobs, inbox), (outbox, finished)) = (mpsc::channel(), mpsc::channel());
        let thread = thread::Builder::new().name("ashlight shaders".into()).spawn(move || {
            if warm_up && let Err(error) = ShaderSource::preset("pbr").and_then(|source| source.check()) {
                log::warn!("shaders cannot be compiled: {error}");
            }
            work(linker, &inbox, &outbox);
        });
        let thread = thread
            .map_err(|cause| Error::new(ErrorKind::OutOfMemory, format!("the shader thread did not start: {cause}")))?;
        Ok(Self { jobs: Some(jobs), finished: Mutex::new(finished), thread: Some(thread) })
    }

    pub(super) fn send(&self, request: ShaderRequest, change: Change) -> Result<()> {
        let sent = self.jobs.as_ref().and_then(|jobs| jobs.send((request, change)).ok());
        sent.ok_or_else(|| Error::new(ErrorKind::Shader, "the shader thread has ended"))
    }

    pub(super) fn poll(&self) -> Option<Finished> {
        crate::gpu::lock(&self.finished).try_recv().ok()
    }

    pub(super) fn wait(&self) -> Option<Finished> {
        crate::gpu::lock(&self.finished).recv().ok()
    }
}

impl Drop for Worker {
    /// Waits for the request in hand, whose pipelines must go before the device does.
    fn drop(&mut self) {
        self.jobs = None;
        if self.thread.take().is_some_and(|thread| thread.join().is_err()) {
            log::error!("the shader thread panicked");
        }
        while let Some(finished) = self.poll() {
            finished.overtaken.iter().chain([&finished.request]).for_each(abandon);
        }
    }
}

impl Change {
    /// The material's name, or `None` for the point-light function.
    fn subject(&self) -> Option<&str> {
        match self {
            Self::PointLight(_) => None,
            Self::Material(name, _) => Some(name),
        }
    }
}

/// Of several requests for one thing, the newest is tried first. The others count only if it is refused.
fn work(mut linker: Linker, inbox: &Receiver<Job>, outbox: &Sender<Finished>) {
    let mut queue: Vec<Job> = Vec::new();
    loop {
        let next =
            if queue.is_empty() { inbox.recv().map_err(|_| TryRecvError::Disconnected) } else { inbox.try_recv() };
        match next {
            Ok(job) => queue.push(job),
            Err(TryRecvError::Disconnected) => return queue.iter().for_each(|(request, _)| abandon(request)),
            Err(TryRecvError::Empty) => {}
        }
        queue.extend(inbox.try_iter());
        let subject = queue[0].1.subject().map(String::from);
        let is_rival = |(_, change): &Job| change.subject() == subject.as_deref();
        let (request, change) = queue.remove(queue.iter().rposition(is_rival).unwrap_or(0));
        let result = linker.link(change);
        let overtaken =
            queue.extract_if(.., |job| result.is_ok() && is_rival(job)).map(|(request, _)| request).collect();
        // The receiver outlives this thread.
        let _ = outbox.send(Finished { request, overtaken, result });
    }
}

fn abandon(request: &ShaderRequest) {
    request.set(ShaderStatus::Rejected(Error::invalid("the renderer was dropped first")));
}
