//! What a module asks of its pipeline, from spirv-reflect, with rspirv where that falls short.

use super::spirv::word;
use crate::{Error, Result};
use rspirv::binary::Assemble;
use rspirv::dr::{Module, Operand};
use rspirv::grammar::INSTRUCTION_TABLE;
use rspirv::spirv::{Capability, Decoration, Op, StorageClass, Word};
use spirv_reflect::ffi;
use std::ffi::{CStr, c_char};

#[derive(Debug)]
pub(crate) struct Reflection {
    /// In the order declared.
    pub(crate) descriptors: Vec<Descriptor>,
    pub(crate) push_constants: Vec<Member>,
    /// Those with a location, by name. Built-ins are left out.
    pub(crate) inputs_and_outputs: Vec<(String, u32)>,
    pub(crate) capabilities: Vec<Capability>,
}

#[derive(Debug)]
pub(crate) struct Descriptor {
    pub(crate) id: Word,
    /// A block goes by its type's name, since it need not have one of its own.
    pub(crate) name: String,
    pub(crate) set: u32,
    pub(crate) binding: u32,
    pub(crate) kind: DescriptorKind,
    pub(crate) is_array: bool,
    pub(crate) members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DescriptorKind {
    UniformBlock,
    StorageBlock,
    Texture,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Float,
    Int,
    /// A block stores a `bool` as one too.
    Uint,
}

/// A member of a block or struct. Offsets and strides are in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    pub(crate) name: String,
    /// From the start of the block or struct that holds it.
    pub(crate) offset: u32,
    pub(crate) scalar: Scalar,
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    pub(crate) column_stride: u32,
    /// Over all dimensions; 1 without any, and 0 for the array that ends a buffer.
    pub(crate) elements: u32,
    /// Of the innermost dimension; 0 without any.
    pub(crate) stride: u32,
    /// Empty unless its elements are structs.
    pub(crate) members: Vec<Member>,
}

impl Reflection {
    pub(crate) fn new(module: &Module) -> Result<Self> {
        let words = readable_copy(module).assemble();
        // SAFETY: the struct is plain C data, for which all zeros is the empty value.
        let mut raw: Box<ffi::SpvReflectShaderModule> = Box::new(unsafe { std::mem::zeroed() });
        // SAFETY: the size is that of `words`, which the library copies.
        let status =
            unsafe { ffi::spvReflectCreateShaderModule(size_of_val(&words[..]), words.as_ptr().cast(), &mut *raw) };
        if status != ffi::SpvReflectResult_SPV_REFLECT_RESULT_SUCCESS {
            return Err(Error::unsupported(format!("spirv-reflect cannot read the shader (its error {status})")));
        }
        let reflection = Reader { raw: &raw, module }.reflection();
        // SAFETY: it was created above, and `reflection` borrows nothing from it.
        unsafe { ffi::spvReflectDestroyShaderModule(&mut *raw) };
        Ok(reflection)
    }

    pub(crate) fn descriptor(&self, set: u32, binding: u32) -> Option<&Descriptor> {
        self.descriptors.iter().find(|found| (found.set, found.binding) == (set, binding))
    }
}

/// Reads a live spirv-reflect module through its C structs: the crate's own wrappers abort on
/// empty arrays in debug builds. Every pointer that it follows comes from `raw`.
struct Reader<'a> {
    raw: &'a ffi::SpvReflectShaderModule,
    module: &'a Module,
}

impl Reader<'_> {
    fn array<T>(&self, first: *const T, count: u32) -> &[T] {
        if first.is_null() {
            return &[];
        }
        // SAFETY: `raw` owns `count` elements there, and outlives the borrow.
        unsafe { std::slice::from_raw_parts(first, count as usize) }
    }

    fn string(&self, text: *const c_char) -> String {
        if text.is_null() {
            return String::new();
        }
        // SAFETY: it points at a terminated string within `raw`'s copy of the code.
        unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
    }

    fn reflection(&self) -> Reflection {
        let raw = self.raw;
        let bindings = self.array(raw.descriptor_bindings, raw.descriptor_binding_count);
        let mut descriptors: Vec<_> = bindings.iter().map(|binding| self.descriptor(binding)).collect();
        let position = |id| self.module.types_global_values.iter().position(|global| global.result_id == Some(id));
        descriptors.sort_by_cached_key(|descriptor| position(descriptor.id));
        let pushed = self.array(raw.push_constant_blocks, raw.push_constant_block_count);
        let inputs = self.array(raw.input_variables, raw.input_variable_count);
        let outputs = self.array(raw.output_variables, raw.output_variable_count);
        let variables = inputs.iter().chain(outputs).map(|variable| (self.string(variable.name), variable.location));
        let capabilities = self.module.capabilities.iter().flat_map(|declaration| &declaration.operands);
        Reflection {
            descriptors,
            push_constants: pushed.iter().flat_map(|block| self.members(block)).collect(),
            inputs_and_outputs: variables.filter(|(name, _)| !name.is_empty() && !name.starts_with("gl_")).collect(),
            capabilities: capabilities.map(Operand::unwrap_capability).collect(),
        }
    }

    fn descriptor(&self, binding: &ffi::SpvReflectDescriptorBinding) -> Descriptor {
        let kind = match binding.descriptor_type {
            ffi::SpvReflectDescriptorType_SPV_REFLECT_DESCRIPTOR_TYPE_UNIFORM_BUFFER => DescriptorKind::UniformBlock,
            ffi::SpvReflectDescriptorType_SPV_REFLECT_DESCRIPTOR_TYPE_STORAGE_BUFFER => DescriptorKind::StorageBlock,
            ffi::SpvReflectDescriptorType_SPV_REFLECT_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER => DescriptorKind::Texture,
            _ => DescriptorKind::Other,
        };
        let type_name = self.array(binding.type_description, 1).first().map(|found| self.string(found.type_name));
        Descriptor {
            id: binding.spirv_id,
            name: type_name.filter(|name| !name.is_empty()).unwrap_or_else(|| self.string(binding.name)),
            set: binding.set,
            binding: binding.binding,
            kind,
            is_array: binding.array.dims_count > 0,
            members: self.members(&binding.block),
        }
    }

    fn members(&self, block: &ffi::SpvReflectBlockVariable) -> Vec<Member> {
        self.array(block.members, block.member_count).iter().filter_map(|member| self.member(member)).collect()
    }

    fn member(&self, member: &ffi::SpvReflectBlockVariable) -> Option<Member> {
        let description = self.array(member.type_description, 1).first()?;
        let numeric = &description.traits.numeric;
        let is_float = description.type_flags & ffi::SpvReflectTypeFlagBits_SPV_REFLECT_TYPE_FLAG_FLOAT as u32 != 0;
        let lengths = member.array.dims.iter().take(member.array.dims_count as usize);
        let is_open_ended = description.op == ffi::SpvOp__SpvOpTypeRuntimeArray;
        // spirv-reflect gives no stride for an open-ended array.
        let stride = if is_open_ended { self.array_stride(description.id)? } else { member.array.stride };
        let columns = numeric.matrix.column_count.max(1);
        Some(Member {
            name: self.string(member.name),
            offset: member.offset,
            scalar: match numeric.scalar.signedness {
                _ if is_float => Scalar::Float,
                0 => Scalar::Uint,
                _ => Scalar::Int,
            },
            rows: numeric.vector.component_count.max(1),
            columns,
            // spirv-reflect gives none for the matrices of an array.
            column_stride: if stride > 0 { stride / columns } else { member.numeric.matrix.stride },
            elements: if is_open_ended { 0 } else { lengths.product() },
            stride,
            members: self.members(member),
        })
    }

    fn array_stride(&self, array_type: Word) -> Option<u32> {
        let key = [Operand::IdRef(array_type), Operand::Decoration(Decoration::ArrayStride)];
        self.module
            .annotations
            .iter()
            .find(|decoration| decoration.operands.starts_with(&key))
            .map(|decoration| word(decoration, 2))
    }
}

/// The declarations of `module` in SPIR-V 1.0's terms. On later ones spirv-reflect 0.2.3 misses
/// storage buffers, or aborts. Bodies are left out, since it searches the whole module for each id.
fn readable_copy(module: &Module) -> Module {
    let entry = module.entry_points.first().map(|entry| word(entry, 1));
    let mut copy = Module {
        header: module.header.clone(),
        memory_model: module.memory_model.clone(),
        entry_points: module.entry_points.clone(),
        debug_names: module.debug_names.clone(),
        annotations: module.annotations.clone(),
        types_global_values: module.types_global_values.clone(),
        functions: module.functions.iter().filter(|function| function.def_id() == entry).cloned().collect(),
        ..Module::new()
    };
    for function in &mut copy.functions {
        function.blocks.truncate(1);
        function.blocks.iter_mut().for_each(|block| block.instructions.clear());
    }
    copy.types_global_values.retain(|global| !matches!(global.class.opcode, Op::Line | Op::ConstantComposite));

    let (mut interface, mut storage_types) = (Vec::new(), Vec::new());
    // Backwards, so that an array of blocks is met before its element.
    for global in copy.types_global_values.iter_mut().rev() {
        let id = global.result_id.unwrap_or_default();
        match (global.class.opcode, &mut global.operands[..]) {
            (Op::Variable, [Operand::StorageClass(StorageClass::Input | StorageClass::Output), ..]) => {
                interface.push(Operand::IdRef(id))
            }
            (_, [Operand::StorageClass(class @ StorageClass::StorageBuffer), pointee @ ..]) => {
                *class = StorageClass::Uniform;
                storage_types.extend(pointee.iter().filter_map(Operand::id_ref_any));
            }
            (Op::TypeArray, [Operand::IdRef(element), ..]) if storage_types.contains(&id) => {
                storage_types.push(*element)
            }
            (Op::SpecConstant, _) => global.class = INSTRUCTION_TABLE.get(Op::Constant),
            _ => {}
        }
    }
    for entry in &mut copy.entry_points {
        entry.operands.splice(3.., interface.iter().cloned());
    }
    let globals: std::collections::HashSet<_> =
        copy.types_global_values.iter().filter_map(|global| global.result_id).collect();
    copy.debug_names.retain(|name| globals.contains(&word(name, 0)));
    copy.annotations.retain(|decoration| globals.contains(&word(decoration, 0)));
    for decoration in &mut copy.annotations {
        if let [Operand::IdRef(target), Operand::Decoration(kind @ Decoration::Block)] = &mut decoration.operands[..]
            && storage_types.contains(target)
        {
            *kind = Decoration::BufferBlock;
        }
    }
    copy
}
