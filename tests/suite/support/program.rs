//! The `ashlight` program, run as a user would.

use std::{
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

/// A folder to work in, with a small scene in it as `scene.glb`.
pub struct Desk(TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::Builder::new().prefix("ashlight é ").tempdir().unwrap());
        std::fs::copy("tests/truth/scenes/spots.glb", desk.path("scene.glb")).unwrap();
        desk
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Without a display. `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ashlight"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Returns its standard output.
    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> String {
        Run::of(&mut self.command(arguments)).succeeded()
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { code: output.status.code(), out, errors }
    }

    #[track_caller]
    pub fn succeeded(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.errors);
        self.out
    }
}
