//! Any bytes after KTX2's signature are a picture or an error.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"\xABKTX 20\xBB")
        && let Ok(texture) = ashlight::Texture::decode(bytes)
    {
        assert!(!texture.size().contains(&0));
    }
});
