//! Buffer views compressed with `EXT_meshopt_compression` or its Khronos successor.

use super::{at, buffers::Buffers, document::Document, extensions::MESHOPT};
use crate::{Error, Result, import::limits::Budget};
use meshopt::ffi;
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    buffer: usize,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: u16,
    count: u32,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

/// The content of each compressed view.
pub(super) fn decompress(document: &Document, buffers: &Buffers, budget: &Budget) -> Result<HashMap<usize, Vec<u32>>> {
    let mut streams = Vec::new();
    for (index, view) in document.buffer_views.iter().enumerate() {
        let extension = |name: &str| view.extensions.as_ref()?.others.get(name);
        if let Some(json) = MESHOPT.into_iter().find_map(extension) {
            let stream = Stream::deserialize(json)
                .map_err(|cause| Error::invalid(format!("its meshopt extension is not valid: {cause}")));
            streams.push((index, stream.map_err(at("buffer view", index))?));
        }
    }
    budget.spend("its meshopt streams", streams.iter().map(|(_, stream)| stream.size()))?;
    (streams.into_iter())
        .map(|(index, stream)| Ok((index, stream.decode(buffers).map_err(at("buffer view", index))?)))
        .collect()
}

impl Stream {
    fn size(&self) -> u64 {
        u64::from(self.count) * u64::from(self.byte_stride)
    }

    /// What the decoders assume of their arguments.
    fn is_well_formed(&self) -> bool {
        let stride = self.byte_stride;
        match (self.mode, self.filter) {
            (Mode::Attributes, Filter::None | Filter::Exponential) => {
                matches!(stride, 4..=256) && stride.is_multiple_of(4)
            }
            (Mode::Attributes, Filter::Octahedral | Filter::Color) => matches!(stride, 4 | 8),
            (Mode::Attributes, Filter::Quaternion) => stride == 8,
            (Mode::Triangles, Filter::None) => matches!(stride, 2 | 4) && self.count.is_multiple_of(3),
            (Mode::Indices, Filter::None) => matches!(stride, 2 | 4),
            (Mode::Triangles | Mode::Indices, _) => false,
        }
    }

    fn decode(&self, buffers: &Buffers) -> Result<Vec<u32>> {
        let (count, stride) = (self.count as usize, usize::from(self.byte_stride));
        if !self.is_well_formed() {
            return Err(Error::invalid(format!(
                "meshopt mode {:?} with filter {:?} cannot hold {count} elements of {stride} bytes",
                self.mode, self.filter
            )));
        }
        let source = buffers.range(self.buffer, self.byte_offset, self.byte_length)?;
        let decode = match self.mode {
            Mode::Attributes => ffi::meshopt_decodeVertexBuffer,
            Mode::Triangles => ffi::meshopt_decodeIndexBuffer,
            Mode::Indices => ffi::meshopt_decodeIndexSequence,
        };
        let mut words = vec![0u32; self.size().div_ceil(4) as usize];
        let target = words.as_mut_ptr().cast();
        // SAFETY: `target` is aligned and holds `count * stride` bytes, which suit the mode, and the
        // decoders stay inside `source` whatever it holds.
        if unsafe { decode(target, count, stride, source.as_ptr(), source.len()) } != 0 {
            return Err(Error::invalid("its meshopt stream is damaged or cut off"));
        }
        let filter = match self.filter {
            Filter::None => return Ok(words),
            Filter::Octahedral => ffi::meshopt_decodeFilterOct,
            Filter::Quaternion => ffi::meshopt_decodeFilterQuat,
            Filter::Exponential => ffi::meshopt_decodeFilterExp,
            Filter::Color => ffi::meshopt_decodeFilterColor,
        };
        // SAFETY: the filter works in place on the same bytes, and the stride suits it.
        unsafe { filter(target, count, stride) };
        Ok(words)
    }
}
