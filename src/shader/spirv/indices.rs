//! Clamps indices, so that one past the end, or below zero, reaches the last element.

use super::editor::Editor;
use super::survey::Survey;
use super::word;
use rspirv::dr::{Function, Instruction, Operand};
use rspirv::spirv::{GlslStd450Op, Op, Word};

pub(super) fn clamp(function: &mut Function, survey: &Survey, editor: &mut Editor) {
    for block in &mut function.blocks {
        for mut instruction in std::mem::take(&mut block.instructions) {
            if instruction.class.opcode == Op::AccessChain {
                clamp_chain(&mut instruction, &mut block.instructions, survey, editor);
            }
            block.instructions.push(instruction);
        }
    }
}

/// Appends to `code` what the chain's new indices need.
fn clamp_chain(
    chain: &mut Instruction,
    code: &mut Vec<Instruction>,
    survey: &Survey,
    editor: &mut Editor,
) -> Option<()> {
    let (mut parent, mut current) = (0, survey.pointee(word(chain, 0)));
    for position in 1..chain.operands.len() {
        let (container, index) = (survey.definition(current)?, word(chain, position));
        // The compiler has checked a constant against any length that it knows.
        let last = match (container.class.opcode, survey.constant(index)) {
            (Op::TypeRuntimeArray, _) => last_at_run_time(chain, position, parent, code, survey, editor),
            (Op::TypeArray, None) => survey.constant(word(container, 1)).map(|length| editor.uint(length - 1)),
            (Op::TypeVector | Op::TypeMatrix, None) => Some(editor.uint(word(container, 1) - 1)),
            _ => None,
        };
        if let Some(last) = last {
            let is_unsigned = survey.type_of(index) == editor.uint_type();
            let unsigned = if is_unsigned { index } else { editor.emit_uint(code, Op::Bitcast, &[index]) };
            chain.operands[position] =
                Operand::IdRef(editor.emit_uint_call(code, GlslStd450Op::UMin, &[unsigned, last]));
        }
        let member = if container.class.opcode == Op::TypeStruct { survey.constant(index)? } else { 0 };
        (parent, current) = (current, word(container, member as usize));
    }
    Some(())
}

/// The last index of the array that ends a buffer. A buffer is bound with room for one at least.
fn last_at_run_time(
    chain: &Instruction,
    position: usize,
    block_type: Word,
    code: &mut Vec<Instruction>,
    survey: &Survey,
    editor: &mut Editor,
) -> Option<Word> {
    let member = survey.constant(word(chain, position - 1))?;
    let mut block = word(chain, 0);
    // In an array of buffers, the chain picks the buffer first.
    if position > 2 {
        let pointer_type = editor.pointer_type(survey.storage_class(block)?, block_type);
        block = editor.emit(code, Op::AccessChain, pointer_type, chain.operands[..position - 1].to_vec());
    }
    let (uint, one) = (editor.uint_type(), editor.uint(1));
    let length = editor.emit(code, Op::ArrayLength, uint, vec![Operand::IdRef(block), Operand::LiteralBit32(member)]);
    let length = editor.emit_uint_call(code, GlslStd450Op::UMax, &[length, one]);
    Some(editor.emit_uint(code, Op::ISub, &[length, one]))
}
