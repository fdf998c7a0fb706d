//! Primitives compressed with `KHR_draco_mesh_compression`.

use super::{File, accessor::Accessor, at, document::Draco, item};
use crate::{Error, Result};
use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf::json::accessor::Type;

pub(super) struct Decoded<'a> {
    extension: &'a Draco,
    mesh: Mesh,
}

impl<'a> Decoded<'a> {
    /// The budget has paid for what the accessors claim, so the stream may not hold much more.
    /// It may hold some: Draco splits vertices at seams, and not every exporter counts them again.
    pub(super) fn new(file: &File, extension: &'a Draco, vertices: u64, corners: u64) -> Result<Self> {
        const MOST_VERTEX_BYTES: u64 = 256;
        let most = vertices.max(corners);
        let limits = DecodeLimits::default()
            .with_max_points(most)
            .with_max_faces(most)
            .with_max_decoded_bytes(most.saturating_mul(MOST_VERTEX_BYTES));
        let (bytes, _) = file.buffers.view(extension.buffer_view)?;
        let mut mesh = Mesh::new();
        (MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh))
            .map_err(|cause| Error::invalid(format!("its Draco stream does not decode: {cause}")))?;
        Ok(Self { extension, mesh })
    }

    pub(super) fn indices(&self) -> Vec<u32> {
        self.mesh.faces().iter().flatten().map(|point| point.0).collect()
    }

    /// The attribute, if the stream holds it, in the layout that its accessor describes.
    pub(super) fn attribute(
        &self,
        file: &File,
        semantic: &str,
        accessor: usize,
        types: &[Type],
    ) -> Result<Option<Accessor<'static>>> {
        let Some(&id) = self.extension.attributes.get(semantic) else {
            return Ok(None);
        };
        let json = item("accessor", &file.document.accessors, accessor)?;
        let layout = Accessor::zeroed(json, types).map_err(at("accessor", accessor))?;
        let attribute = (u32::try_from(id).ok())
            .and_then(|id| self.mesh.attribute_by_unique_id(id))
            .filter(|attribute| usize::from(attribute.num_components()) == layout.width)
            .ok_or_else(|| {
                Error::invalid(format!("its Draco stream has no attribute {id} of {} components", layout.width))
            })?;
        let values = attribute.read_f32s(self.mesh.num_points(), layout.width);
        Ok(Some(layout.with_values(&values)))
    }
}
