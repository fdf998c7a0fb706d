//! Any bytes are a mask with a real peak, or an error.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mask) = ashlight::Mask::from_ies(bytes) {
        assert!(mask.peak_candela().is_some_and(|peak| peak > 0.0 && peak.is_finite()));
    }
});
