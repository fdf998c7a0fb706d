//! The images in use, decoded in parallel.

use super::{File, at, extensions, item, name_or_index};
use crate::{
    Error, Result,
    import::{assets::LoadProgress, picture},
    scene::texture::Pixels,
};
use std::{
    borrow::Cow,
    collections::HashMap,
    num::NonZero,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

/// Each takes a stack and a working copy of its picture.
const MOST_THREADS: usize = 8;

/// The image that a texture shows. A PNG or JPEG beside a compressed one is the better picture.
pub(super) fn source(file: &File, texture: usize) -> Result<Option<usize>> {
    let json = item("texture", &file.document.textures, texture)?;
    let from_extension = |name: &str| {
        let source = json.extensions.as_ref()?.others.get(name)?.get("source")?.as_u64()?;
        usize::try_from(source).ok()
    };
    // The `gltf` crate marks a missing source with the highest index.
    let source = (Some(json.source.value()).filter(|&index| index != u32::MAX as usize))
        .or_else(|| from_extension(extensions::WEBP))
        .or_else(|| from_extension(extensions::BASIS));
    if let Some(image) = source {
        item("image", &file.document.images, image).map_err(at("texture", texture))?;
    }
    Ok(source)
}

struct Encoded<'a> {
    index: usize,
    /// As errors show it.
    label: String,
    bytes: Cow<'a, [u8]>,
}

/// The pixels of the images at `used`, by index.
pub(super) fn decode(file: &File, used: &[usize]) -> Result<HashMap<usize, Pixels>> {
    let images =
        (used.iter().map(|&index| fetch(file, index).map_err(at("image", index)))).collect::<Result<Vec<_>>>()?;
    let sizes = (images.iter())
        .map(|image| picture::decoded_size(&image.bytes).map_err(|error| image.blame(error)))
        .collect::<Result<Vec<_>>>()?;
    file.budget.spend("its images", sizes)?;

    let (progress, total) = (file.progress, images.len());
    let results: Vec<OnceLock<Result<Pixels>>> = vec![OnceLock::new(); total];
    let (next, finished) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = || {
        while let number = next.fetch_add(1, Relaxed)
            && let Some(image) = images.get(number)
        {
            results[number].get_or_init(|| picture::decode(&image.label, &image.bytes));
            let done = finished.fetch_add(1, Relaxed) + 1;
            progress(LoadProgress { stage: "images", done, total });
        }
    };
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        // This thread works too, so it does not matter if no other can be started.
        for _ in 1..threads.min(MOST_THREADS).min(total) {
            if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        work();
    });
    (images.iter().zip(results.into_iter().filter_map(OnceLock::into_inner)))
        .map(|(image, pixels)| Ok((image.index, pixels.map_err(|error| image.blame(error))?)))
        .collect()
}

fn fetch<'a>(file: &'a File, index: usize) -> Result<Encoded<'a>> {
    let json = &file.document.images[index];
    let bytes = match (json.buffer_view, &json.uri) {
        (Some(view), _) => Cow::Borrowed(file.buffers.view(view.value())?.0),
        (None, Some(uri)) => Cow::Owned(file.origin.read(uri)?),
        (None, None) => return Err(Error::invalid("it has neither `uri` nor `bufferView`")),
    };
    file.budget.spend("its image files", [bytes.len() as u64])?;
    let file_name = json.uri.as_deref().filter(|uri| !uri.contains(':'));
    Ok(Encoded { index, label: name_or_index(file_name.or(json.name.as_deref()), index), bytes })
}

impl Encoded<'_> {
    fn blame(&self, error: Error) -> Error {
        error.within(format_args!("image {} (`{}`)", self.index, self.label))
    }
}
