//! The skins in use, checked against the meshes that they move.

use super::{File, Used, at, nodes::Tree};
use crate::{
    Error, Result,
    scene::model::{Primitive, Skin},
};
use glam::{Affine3A, Mat4};
use gltf::json::accessor::Type;

/// Also renumbers the nodes' skins, and takes them off nodes whose mesh has no joints.
pub(super) fn read(file: &File, tree: &mut Tree, meshes: &[Vec<Primitive>]) -> Result<Vec<Skin>> {
    let mut used = Used::default();
    let mut pose_bytes = 0;
    for node in &mut tree.nodes {
        let Some((skin, mesh)) = node.skin.take().zip(node.mesh) else {
            continue;
        };
        let primitives = meshes[mesh as usize].iter();
        let needed = primitives.map(|primitive| primitive.mesh.0.joint_bounds.len()).max().unwrap_or(0);
        let joints = file.document.skins[skin as usize].joints.len();
        if needed > joints {
            return Err(Error::invalid(format!(
                "node {}: its mesh uses joint {}, and skin {skin} has {joints} joints",
                node.file_index,
                needed - 1
            )));
        }
        if needed > 0 {
            node.skin = Some(used.number(skin as usize));
            pose_bytes += joints as u64 * size_of::<Affine3A>() as u64;
        }
    }
    file.budget.spend("its skins", [pose_bytes])?;
    (used.in_file.into_iter()).map(|index| read_skin(file, tree, index).map_err(at("skin", index))).collect()
}

fn read_skin(file: &File, tree: &Tree, index: usize) -> Result<Skin> {
    let json = &file.document.skins[index];
    let matrices =
        (json.inverse_bind_matrices).map(|accessor| file.accessor(accessor.value(), &[Type::Mat4])).transpose()?;
    if let Some(matrices) = matrices.as_ref().filter(|all| all.count < json.joints.len()) {
        return Err(Error::invalid(format!(
            "it has {} inverse bind matrices for {} joints",
            matrices.count,
            json.joints.len()
        )));
    }
    let joints = json.joints.iter().enumerate().map(|(joint, node)| {
        let matrix = (matrices.as_ref()).map_or(Mat4::IDENTITY, |all| Mat4::from_cols_array(&all.get(joint)));
        if !matrix.is_finite() {
            return Err(Error::invalid(format!("the inverse bind matrix of joint {joint} is not finite")));
        }
        let place = tree.places[node.value()]
            .ok_or_else(|| Error::invalid(format!("its joint, node {node}, is cut off from the scene")))?;
        Ok((place, Affine3A::from_mat4(matrix)))
    });
    Ok(Skin { joints: joints.collect::<Result<_>>()? })
}
