//! Any text is refused with a diagnostic, or becomes plain ASCII with no directive but our own `#line`s.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for result in ashlight::ShaderSource::new("input", String::from_utf8_lossy(bytes)).checked_text() {
        match result {
            Ok(text) => {
                let is_plain = |line: &str| line.starts_with("#line ") || !line.contains(['#', '\\', '\0']);
                assert!(text.is_ascii() && text.lines().all(is_plain), "{text}");
            }
            Err(error) => assert!(!error.diagnostics().is_empty(), "{error}"),
        }
    }
});
