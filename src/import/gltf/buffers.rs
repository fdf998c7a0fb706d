//! The bytes behind buffers and buffer views.

use super::{at, document::Document, item};
use crate::{
    Error, Result,
    import::{
        assets::Origin,
        limits::{Budget, part},
    },
};
use std::{borrow::Cow, collections::HashMap};

pub(super) struct Buffers<'a> {
    document: &'a Document,
    /// A buffer that only stands in for compressed views has no content.
    contents: Vec<Option<Cow<'a, [u8]>>>,
    /// By view. Words, because the decoder writes aligned integers.
    decompressed: HashMap<usize, Vec<u32>>,
}

impl<'a> Buffers<'a> {
    pub(super) fn load(
        document: &'a Document,
        binary_chunk: Option<&'a [u8]>,
        origin: &Origin,
        budget: &Budget,
    ) -> Result<Self> {
        let mut contents = Vec::new();
        for (index, buffer) in document.buffers.iter().enumerate() {
            contents.push(match &buffer.uri {
                _ if cfg!(feature = "meshopt") && is_meshopt_fallback(buffer) => None,
                Some(uri) => {
                    let content = origin.read(uri).map_err(at("buffer", index))?;
                    budget.spend("its buffers", [content.len() as u64])?;
                    Some(Cow::Owned(content))
                }
                None => binary_chunk.filter(|_| index == 0).map(Cow::Borrowed),
            });
        }
        let buffers = Self { document, contents, decompressed: HashMap::new() };
        #[cfg(feature = "meshopt")]
        let buffers = Self { decompressed: super::meshopt::decompress(document, &buffers, budget)?, ..buffers };
        Ok(buffers)
    }

    /// A view's bytes, and its stride if it has one.
    pub(super) fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item("buffer view", &self.document.buffer_views, index)?;
        let bytes = match self.decompressed.get(&index) {
            Some(words) => part(bytemuck::cast_slice(words), 0, view.byte_length.0),
            None => {
                let offset = view.byte_offset.map_or(0, |offset| offset.0);
                self.range(view.buffer.value(), offset, view.byte_length.0)
            }
        };
        // Some exporters write a stride of 0 for packed data.
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0);
        Ok((bytes.map_err(at("buffer view", index))?, stride))
    }

    pub(super) fn range(&self, buffer: usize, offset: u64, length: u64) -> Result<&[u8]> {
        let content = item("buffer", &self.contents, buffer)?
            .as_deref()
            .ok_or_else(|| Error::invalid(format!("buffer {buffer} has no `uri`, and no GLB chunk holds it")))?;
        part(content, offset, length).map_err(at("buffer", buffer))
    }
}

fn is_meshopt_fallback(buffer: &gltf::json::Buffer) -> bool {
    let extension = |name: &str| buffer.extensions.as_ref()?.others.get(name);
    (super::extensions::MESHOPT.into_iter().filter_map(extension)).any(|json| json["fallback"] == true)
}
