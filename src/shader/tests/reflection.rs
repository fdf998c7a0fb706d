use super::*;
use crate::block::{self, FieldKind};
use crate::shader::reflect::{Member, Reflection, Scalar};

/// Name, kind, offset, stride and count, as `block::FIELDS` lists them.
type Row = (String, FieldKind, usize, usize, usize);

fn kind(member: &Member) -> FieldKind {
    match (member.scalar, member.rows, member.columns, member.column_stride) {
        (Scalar::Uint, 1, 1, _) => FieldKind::Uint,
        (Scalar::Float, 1, 1, _) => FieldKind::Float,
        (Scalar::Float, 3, 1, _) => FieldKind::Vec3,
        (Scalar::Float, 4, 1, _) => FieldKind::Vec4,
        (Scalar::Float, 4, 4, 16) => FieldKind::Mat4,
        _ => panic!("{member:?} has no FieldKind"),
    }
}

fn rows(outer: &Member) -> Vec<Row> {
    let is_published = |member: &&Member| !member.name.starts_with("reserved");
    let count = if outer.elements == 0 { crate::scene::light::MAX_LIGHTS } else { outer.elements as usize };
    let row = |name, member, offset: u32| (name, kind(member), offset as usize, outer.stride as usize, count);
    if outer.members.is_empty() {
        return Some(outer)
            .filter(is_published)
            .map(|leaf| row(leaf.name.clone(), leaf, leaf.offset))
            .into_iter()
            .collect();
    }
    let mut rows = Vec::new();
    for inner in outer.members.iter().filter(is_published) {
        for index in 0..inner.elements {
            let subscript = if inner.stride == 0 { String::new() } else { format!("[{index}]") };
            let name = format!("{}.{}{subscript}", outer.name, inner.name);
            rows.push(row(name, inner, outer.offset + inner.offset + index * inner.stride));
        }
    }
    rows
}

#[test]
fn the_blocks_fields_are_where_the_light_pass_reads_them() {
    let module = validated(&compile_builtin("forward.frag", false).unwrap());
    let reflection = Reflection::new(&module).unwrap();
    let members = &reflection.descriptor(block::SET, block::BINDING).unwrap().members;
    let reflected: Vec<Row> = members.iter().flat_map(rows).collect();
    assert_eq!(reflected.len(), block::FIELDS.len());
    for (found, field) in reflected.iter().zip(block::FIELDS) {
        assert_eq!(
            *found,
            (
                field.name.to_string(),
                field.kind,
                field.offset,
                if field.count > 1 { field.stride } else { 0 },
                field.count
            )
        );
    }
    let lights = members.last().unwrap();
    assert_eq!((lights.offset as usize, lights.stride as usize), (block::SIZE, block::LIGHT_STRIDE));
    assert!(reflection.inputs_and_outputs.contains(&("ash_normal".into(), 1)));
    assert_eq!(reflection.push_constants[0].name, "surface_flags");
}
