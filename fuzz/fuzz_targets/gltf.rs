//! Any bytes are a model or an error, and any model can be posed in a scene.

#![no_main]

use ashlight::{Model, Scene};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(model) = Model::from_bytes("input", &as_file(bytes)) else {
        return;
    };
    let mut scene = Scene::new();
    if scene.add_model("model", &model).is_ok() {
        scene.set_time(0.4).expect("the time is finite");
        scene.snapshot();
    }
});

/// JSON, a zero byte and a buffer are wrapped as a GLB, so that mutations need not keep its lengths
/// right. Anything else is the file as it stands.
fn as_file(bytes: &[u8]) -> Vec<u8> {
    let Some(end) = bytes.iter().position(|&byte| byte == 0).filter(|_| bytes.starts_with(b"{")) else {
        return bytes.to_vec();
    };
    let (json, buffer) = (&bytes[..end], &bytes[end + 1..]);
    let word = |value: usize| (value as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + buffer.len())].concat();
    [&header[..], &word(json.len()), b"JSON", json, &word(buffer.len()), b"BIN\0", buffer].concat()
}
