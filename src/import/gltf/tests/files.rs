use super::*;
use crate::{Assets, Scene};
use std::{
    fs,
    path::PathBuf,
    sync::{Arc, Mutex},
};

/// A temporary folder with `outside.bin`, and `assets/models/inside.bin`: both the triangle's buffer.
struct Folders(tempfile::TempDir);

impl Folders {
    fn new() -> Self {
        let folders = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(folders.path("assets/models")).unwrap();
        for name in ["outside.bin", "assets/models/inside.bin"] {
            fs::write(folders.path(name), Builder::triangle().buffer).unwrap();
        }
        folders
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a triangle whose buffer is at `uri`.
    fn model(&self, uri: &str) -> PathBuf {
        let path = self.path("assets/models/test.gltf");
        fs::write(&path, Builder::triangle().text(uri)).unwrap();
        path
    }
}

#[test]
fn text_loads_as_editors_save_it() {
    let file = Builder::triangle();
    let text = format!("\u{FEFF}{}", file.text(&data_uri(&file.buffer)).replace('\n', "\r\n"));
    assert_eq!(corners(&Model::from_bytes("test.gltf", text.as_bytes()).unwrap()), TRIANGLE);
}

#[test]
fn uris_may_be_escaped_or_not() {
    let folders = Folders::new();
    fs::copy(folders.path("outside.bin"), folders.path("assets/models/é 100%.bin")).unwrap();
    for uri in ["é 100%.bin", "%C3%A9%20100%25.bin", "..\\models\\inside.bin"] {
        assert_eq!(corners(&Model::load(folders.model(uri)).unwrap()), TRIANGLE, "{uri}");
    }
    assert_refused(Model::load(folders.model("%E9.bin")), ErrorKind::Invalid, "not UTF-8");
    assert_refused(Model::load(folders.model("missing.bin")), ErrorKind::Io, "missing.bin");
    assert_refused(Model::load(folders.model(".")), ErrorKind::Io, "not a file");
}

#[test]
fn uris_stay_inside_the_assets_folder_until_it_is_widened() {
    let folders = Folders::new();
    let absolute = folders.path("outside.bin").display().to_string();
    let mut uris =
        vec!["../../outside.bin".into(), "%2E%2E/%2e%2e%2Foutside.bin".into(), format!("file:{absolute}"), absolute];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(folders.path("outside.bin"), folders.path("assets/models/link.bin")).unwrap();
        uris.push("link.bin".into());
    }
    for uri in uris {
        let path = folders.model(&uri);
        assert_refused(Model::load(&path), ErrorKind::Invalid, "`--assets FOLDER` or `Assets::new`");
        assert_refused(Assets::new(folders.path("assets")).load("models/test.gltf"), ErrorKind::Invalid, &uri);
        assert_eq!(corners(&Assets::new(folders.0.path()).load(path).unwrap()), TRIANGLE);
    }
    assert_refused(Model::load(folders.model("../../missing.bin")), ErrorKind::Invalid, "outside");
}

#[test]
fn a_failed_load_leaves_the_scene_as_it_was() {
    let folders = Folders::new();
    let assets = Assets::new(folders.path("assets"));
    let mut scene = Scene::new();
    let node = scene.load_model("prop", &assets, folders.model("inside.bin")).unwrap();
    let bounds = scene.bounds();
    assert!(scene.load_model("prop", &assets, folders.model("missing.bin")).is_err());
    assert_eq!((scene.model_by_id("prop"), scene.bounds()), (Some(node), bounds));
}

#[test]
fn progress_is_reported_stage_by_stage() {
    let folders = Folders::new();
    let mut file = Builder::triangle();
    file.textured(json!({"uri": data_uri(&png())}));
    fs::write(folders.path("test.glb"), file.glb()).unwrap();
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let assets =
        Assets::new(folders.0.path()).with_progress(move |at| log.lock().unwrap().push((at.stage, at.done, at.total)));
    assets.load("test.glb").unwrap();
    assert_eq!(*seen.lock().unwrap(), [("document", 0, 1), ("images", 1, 1), ("meshes", 1, 1)]);
}
