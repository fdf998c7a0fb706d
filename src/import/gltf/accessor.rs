//! Typed, bounds-checked reading of accessors: packed, interleaved, quantised or sparse.

use super::{File, at, item};
use crate::{Error, Result, import::limits::part};
use gltf::json::{
    self,
    accessor::{ComponentType, Type},
    validation::Checked::Valid,
};
use std::borrow::Cow;

/// An accessor whose every element lies inside its bytes.
pub(super) struct Accessor<'a> {
    pub(super) count: usize,
    /// Components in an element.
    pub(super) width: usize,
    component: ComponentType,
    /// The integer that stands for 1, if it is normalised.
    unit: Option<f32>,
    /// Empty where elements are zero unless replaced.
    bytes: Cow<'a, [u8]>,
    stride: usize,
    /// Elements that a sparse accessor replaces, in rising order, with their bytes.
    replaced: Vec<(usize, &'a [u8])>,
}

impl File<'_> {
    /// The number of elements that an accessor claims, for sizing work before it is done.
    pub(super) fn accessor_count(&self, index: usize) -> Result<u64> {
        Ok(item("accessor", &self.document.accessors, index)?.count.0)
    }

    /// Opens an accessor that must be of one of `types`.
    pub(super) fn accessor(&self, index: usize, types: &[Type]) -> Result<Accessor<'_>> {
        let json = item("accessor", &self.document.accessors, index)?;
        self.open(json, types).map_err(at("accessor", index))
    }

    fn open(&self, json: &json::Accessor, types: &[Type]) -> Result<Accessor<'_>> {
        let mut accessor = Accessor::zeroed(json, types)?;
        let size = accessor.width * accessor.component.size();
        if let Some(view) = json.buffer_view {
            let (bytes, stride) = self.buffers.view(view.value())?;
            accessor.stride = stride.unwrap_or(size);
            if accessor.stride < size {
                return Err(Error::invalid(format!(
                    "its stride of {} is below its element's {size} bytes",
                    accessor.stride
                )));
            }
            let length = json
                .count
                .0
                .checked_sub(1)
                .map_or(0, |steps| steps.saturating_mul(accessor.stride as u64).saturating_add(size as u64));
            let offset = json.byte_offset.map_or(0, |offset| offset.0);
            accessor.bytes = part(bytes, offset, length).map_err(at("buffer view", view.value()))?.into();
        }
        if let Some(sparse) = &json.sparse {
            accessor.replaced = self.replacements(sparse, accessor.count, size)?;
        }
        Ok(accessor)
    }

    fn replacements(
        &self,
        sparse: &json::accessor::sparse::Sparse,
        count: usize,
        size: usize,
    ) -> Result<Vec<(usize, &[u8])>> {
        let index_size = match sparse.indices.component_type {
            Valid(component) => component.0.size(),
            _ => return Err(Error::invalid("its sparse indices are not unsigned integers")),
        };
        let elements = |view: usize, offset: u64, size: usize| {
            let length = sparse.count.0.saturating_mul(size as u64);
            let bytes = part(self.buffers.view(view)?.0, offset, length).map_err(at("buffer view", view))?;
            Ok::<_, Error>(bytes.chunks_exact(size))
        };
        let (indices, values) = (&sparse.indices, &sparse.values);
        let indices = elements(indices.buffer_view.value(), indices.byte_offset.0, index_size)?;
        let values = elements(values.buffer_view.value(), values.byte_offset.0, size)?;
        let entry_size = size_of::<(usize, &[u8])>() as u64;
        self.budget.spend("its sparse accessors", [sparse.count.0 * entry_size])?;
        let mut replaced: Vec<_> = indices.map(|index| unsigned(index) as usize).zip(values).collect();
        replaced.sort_by_key(|&(index, _)| index);
        match replaced.last() {
            Some((index, _)) if *index >= count => {
                Err(Error::invalid(format!("sparse index {index} is past its {count} elements")))
            }
            _ => Ok(replaced),
        }
    }
}

impl Accessor<'_> {
    /// The layout that `json` describes, with no data yet.
    pub(super) fn zeroed(json: &json::Accessor, types: &[Type]) -> Result<Self> {
        let (Valid(component), Valid(kind)) = (json.component_type, json.type_) else {
            return Err(Error::invalid("its `componentType` or `type` is not one of glTF's"));
        };
        if !types.contains(&kind) {
            return Err(Error::invalid(format!("its type is {kind:?}, and must be one of {types:?}")));
        }
        let count = u32::try_from(json.count.0).map_err(|_| Error::limit("its count", json.count.0, u32::MAX))?;
        Ok(Self {
            count: count as usize,
            width: kind.multiplicity(),
            component: component.0,
            unit: unit(component.0).filter(|_| json.normalized),
            bytes: Cow::default(),
            stride: 0,
            replaced: Vec::new(),
        })
    }

    /// Takes its elements from a decoder, which gives integers unscaled.
    #[cfg(feature = "draco")]
    pub(super) fn with_values(self, values: &[f32]) -> Self {
        Self {
            count: values.len() / self.width,
            component: ComponentType::F32,
            bytes: values.iter().flat_map(|value| value.to_le_bytes()).collect(),
            stride: self.width * 4,
            ..self
        }
    }

    /// For colours, weights and rotations: as integers they are always normalised, though some
    /// exporters forget to say so.
    pub(super) fn normalized(mut self) -> Self {
        self.unit = self.unit.or(unit(self.component));
        self
    }

    /// The bytes of one element, or none if it is zero.
    fn element(&self, index: usize) -> &[u8] {
        match self.replaced.binary_search_by_key(&index, |&(index, _)| index) {
            Ok(found) => self.replaced[found].1,
            Err(_) if self.bytes.is_empty() => &[],
            Err(_) => &self.bytes[index * self.stride..][..self.width * self.component.size()],
        }
    }

    /// One element below `count`. Components past its width are zero.
    pub(super) fn get<const N: usize>(&self, index: usize) -> [f32; N] {
        let mut values = [0.0; N];
        let components = self.element(index).chunks_exact(self.component.size());
        for (value, bytes) in values.iter_mut().zip(components) {
            let bits = unsigned(bytes);
            let number = match self.component {
                ComponentType::F32 => f32::from_bits(bits),
                ComponentType::I8 => f32::from(bits as i8),
                ComponentType::I16 => f32::from(bits as i16),
                ComponentType::U8 | ComponentType::U16 | ComponentType::U32 => bits as f32,
            };
            *value = self.unit.map_or(number, |unit| (number / unit).max(-1.0));
        }
        values
    }

    /// All elements, as vertex indices.
    pub(super) fn indices(&self) -> Result<Vec<u32>> {
        match self.component {
            ComponentType::U8 | ComponentType::U16 | ComponentType::U32 => {
                Ok((0..self.count).map(|index| unsigned(self.element(index))).collect())
            }
            other => Err(Error::invalid(format!("its indices are {other:?}, and must be unsigned integers"))),
        }
    }
}

fn unit(component: ComponentType) -> Option<f32> {
    match component {
        ComponentType::I8 => Some(i8::MAX.into()),
        ComponentType::U8 => Some(u8::MAX.into()),
        ComponentType::I16 => Some(i16::MAX.into()),
        ComponentType::U16 => Some(u16::MAX.into()),
        ComponentType::U32 | ComponentType::F32 => None,
    }
}

/// A little-endian number of 1, 2 or 4 bytes. No bytes are zero.
fn unsigned(bytes: &[u8]) -> u32 {
    match *bytes {
        [a] => a.into(),
        [a, b] => u16::from_le_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
        _ => 0,
    }
}
