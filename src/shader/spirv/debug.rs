//! The source text and line numbers that a debugger shows.

use crate::shader::text::UserText;
use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Op, SourceLanguage};

/// Leaves the names, which are small and make validation messages readable.
pub(in crate::shader) fn strip_source(module: &mut Module) {
    let is_code = |instruction: &Instruction| !matches!(instruction.class.opcode, Op::Line | Op::NoLine);
    module.debug_string_source.clear();
    module.debug_module_processed.clear();
    module.types_global_values.retain(is_code);
    for block in module.functions.iter_mut().flat_map(|function| &mut function.blocks) {
        block.instructions.retain(is_code);
    }
}

/// Gives the user's files their own names and text. The compiler saw them expanded and labelled.
pub(in crate::shader) fn embed_user_text(module: &mut Module, text: &UserText) {
    const MAX_NAME_CHARACTERS: usize = 4096;
    let mut sources = Vec::new();
    for string in &mut module.debug_string_source {
        if let (Some(id), [Operand::LiteralString(label)]) = (string.result_id, &mut string.operands[..])
            && let Some(file) = text.file(label)
        {
            *label = file.name.chars().filter(|&c| c != '\0').take(MAX_NAME_CHARACTERS).collect();
            let operands = vec![
                Operand::SourceLanguage(SourceLanguage::GLSL),
                Operand::LiteralBit32(460),
                Operand::IdRef(id),
                Operand::LiteralString(file.without_bom().to_string()),
            ];
            sources.push(Instruction::new(Op::Source, None, None, operands));
        }
    }
    module.debug_string_source.extend(sources);
}
