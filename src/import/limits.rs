//! How much one file may ask for. `docs/files.md` lists these.

use crate::{Error, ErrorKind, Result};
use std::{cell::Cell, fs, path::Path};

pub(super) const MAX_FILE_BYTES: u64 = 4 << 30;
/// Small for a fuzzer, which would otherwise spend its time on files that are merely large.
pub(super) const MAX_DECODED_BYTES: u64 = if cfg!(fuzzing) { 4 << 20 } else { 4 << 30 };
pub(super) const MAX_IES_BYTES: usize = 64 << 20;
pub(super) const MAX_IES_ANGLES: usize = 10_000;
pub(super) const MAX_JSON_OBJECTS: usize = 4_000_000;
pub(super) const MAX_JSON_VALUES: usize = 32_000_000;
/// With each GPU instance counted as one.
pub(super) const MAX_NODES: usize = 1_000_000;
pub(super) const MAX_NODE_DEPTH: usize = 100_000;
/// Primitives, counted once for each node that shows them.
pub(super) const MAX_PLACED_PRIMITIVES: usize = 2_000_000;
// A file that loads also fits an empty scene.
const _: () = assert!(MAX_PLACED_PRIMITIVES <= crate::scene::store::usage::MAX_INSTANCES);

pub(super) fn at_most(what: &str, value: usize, limit: usize) -> Result<()> {
    if value > limit {
        return Err(Error::limit(what, value, limit));
    }
    Ok(())
}

/// A range that a file names, checked against the bytes that there are.
pub(super) fn part(bytes: &[u8], offset: u64, length: u64) -> Result<&[u8]> {
    match offset.checked_add(length) {
        Some(end) if end <= bytes.len() as u64 => Ok(&bytes[offset as usize..end as usize]),
        _ => Err(Error::invalid(format!(
            "{length} bytes from offset {offset} run past the end of its {} bytes",
            bytes.len()
        ))),
    }
}

/// Reads a plain file; a pipe or a device might never end.
pub(super) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).map_err(|cause| Error::io(path, cause))?;
    if !metadata.is_file() {
        return Err(Error::io(path, "it is not a file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        let error = Error::limit("its size in bytes", metadata.len(), MAX_FILE_BYTES);
        return Err(error.within(path.display()));
    }
    fs::read(path).map_err(|cause| Error::io(path, cause))
}

/// The bytes that one file decodes to. A few bytes of glTF can name gigabytes, so each stage adds
/// up what it will make and pays here before it starts.
#[derive(Default)]
pub(super) struct Budget {
    spent: Cell<u64>,
}

impl Budget {
    pub(super) fn spend(&self, what: &str, costs: impl IntoIterator<Item = u64>) -> Result<()> {
        let bytes = costs.into_iter().fold(0, u64::saturating_add);
        let total = self.spent.get().saturating_add(bytes);
        if total > MAX_DECODED_BYTES {
            return Err(Error::limit(
                &format!("with {what}, the decoded size"),
                format_args!("{} MiB", total.div_ceil(1 << 20)),
                format_args!("{} MiB", MAX_DECODED_BYTES >> 20),
            ));
        }
        self.spent.set(total);
        // Decoding takes about as much again in working copies.
        check_memory(what, bytes * 2)
    }
}

/// A failed allocation aborts the process, so a large need is first tried in a way that may fail.
/// The pages are never touched, and cost nothing.
pub(super) fn check_memory(what: &str, bytes: u64) -> Result<()> {
    const WORTH_ASKING: u64 = 64 << 20;
    let mut trial = Vec::<u8>::new();
    let size = usize::try_from(bytes).unwrap_or(usize::MAX);
    if bytes >= WORTH_ASKING && trial.try_reserve_exact(size).is_err() {
        let message = format!("decoding {what} takes about {} MiB of memory, which the system refuses", bytes >> 20);
        return Err(Error::new(ErrorKind::OutOfMemory, message));
    }
    std::hint::black_box(trial);
    Ok(())
}
