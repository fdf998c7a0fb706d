//! What each command does.

mod bench;
mod inspect;
mod render;

use crate::{arguments::Command, stage::Source};
use ashlight::Result;
use std::time::Instant;

/// `started` is when the process began.
pub fn run(command: Command, started: Instant) -> Result<()> {
    match command {
        Command::Demo { out, options, .. } => render::run(Source::Demo, &options, &out.unwrap_or("ashlight-demo.png".into())),
        Command::View { .. } => Err(crate::report::invalid("this build has no window")),
        Command::Render { file, out, options } => render::run(Source::File(file), &options, &out),
        Command::Bench { file, bench, options } => bench::run(Source::File(file), &options, &bench, started),
        Command::Check { shader } => inspect::check(&shader),
        Command::Layout { json } => inspect::layout(json),
        Command::Devices => inspect::devices(),
    }
}
