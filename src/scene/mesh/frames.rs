//! Normals and tangents for triangles that lack them.

use super::{Geometry, pack_normal, pack_tangent, unpack_normal};
use crate::{Error, Result};
use glam::{Vec3, Vec4};
use std::{collections::HashMap, hash::Hash};

/// Gives each triangle its own normal, at rest and in every morph target.
pub(super) fn make_flat_normals(geometry: &mut Geometry) {
    let normals: Vec<_> = (geometry.indices.as_chunks::<3>().0.iter())
        .map(|triangle| pack_normal(face_normal(triangle, |i| geometry.positions[i])))
        .collect();
    // Faces that are level at rest may bend when morphed, so then they share no vertex.
    let morphed = !geometry.morph_deltas.is_empty();
    split_vertices(geometry, |corner| (normals[corner / 3], morphed.then_some(corner)));

    let Geometry { positions, attributes, indices, morph_deltas, .. } = geometry;
    for (triangle, &normal) in indices.as_chunks::<3>().0.iter().zip(&normals) {
        for &vertex in triangle {
            attributes[vertex as usize].normal = normal;
        }
        for target in morph_deltas.chunks_exact_mut(positions.len()) {
            let moved = face_normal(triangle, |i| positions[i] + target[i].position);
            for &vertex in triangle {
                target[vertex as usize].normal = moved - unpack_normal(normal);
            }
        }
    }
}

/// Exporters leave normals of no length on slivers; those take the normal of a face.
pub(super) fn mend_zero_normals(geometry: &mut Geometry) {
    for triangle in geometry.indices.as_chunks::<3>().0 {
        for &vertex in triangle {
            let normal = &mut geometry.attributes[vertex as usize].normal;
            if *normal == [0; 4] {
                *normal = pack_normal(face_normal(triangle, |i| geometry.positions[i]));
            }
        }
    }
}

/// MikkTSpace tangents, with vertices split where a UV seam or a mirror line needs it.
pub(super) fn make_tangents(geometry: &mut Geometry, uv_set: usize) -> Result<()> {
    let mut tangents = vec![[0; 4]; geometry.indices.len()];
    let (crowded, ordinary) = partition_crowded(geometry);
    for faces in crowded.chunks(1).chain([&ordinary[..]]).filter(|faces| !faces.is_empty()) {
        let mut corners = TangentCorners { geometry, faces, uv_set, tangents: &mut tangents };
        bevy_mikktspace::generate_tangents(&mut corners)
            .map_err(|cause| Error::invalid(format!("cannot make tangents: {cause}")))?;
    }
    // Corners are weighted by their angle, so the tip of a sliver gets none and takes its face's.
    for face in tangents.as_chunks_mut::<3>().0 {
        let known = face.iter().copied().find(|&tangent| tangent != [0; 4]).unwrap_or_default();
        *face = face.map(|tangent| if tangent == [0; 4] { known } else { tangent });
    }
    split_vertices(geometry, |corner| tangents[corner]);
    for (&vertex, tangent) in geometry.indices.iter().zip(tangents) {
        geometry.attributes[vertex as usize].tangent = tangent;
    }
    Ok(())
}

/// MikkTSpace recurses through the faces around a point, and takes time by the square of their
/// number. This sets apart the faces at points with too many, which are then taken one by one.
fn partition_crowded(geometry: &Geometry) -> (Vec<usize>, Vec<usize>) {
    const MOST_FACES_AT_A_POINT: u32 = 256;
    // Adding zero makes the two signs of zero one.
    let point = |vertex: u32| (geometry.positions[vertex as usize] + 0.0).to_array().map(f32::to_bits);
    let mut faces_at = HashMap::<_, u32>::new();
    for &vertex in &geometry.indices {
        *faces_at.entry(point(vertex)).or_default() += 1;
    }
    faces_at.retain(|_, count| *count > MOST_FACES_AT_A_POINT);
    let triangles = geometry.indices.as_chunks::<3>().0;
    (0..triangles.len()).partition(|&face| triangles[face].iter().any(|&vertex| faces_at.contains_key(&point(vertex))))
}

/// In doubles, so that neither a tiny triangle nor a huge one loses its direction.
fn face_normal(triangle: &[u32; 3], position: impl Fn(usize) -> Vec3) -> Vec3 {
    let [a, b, c] = triangle.map(|vertex| position(vertex as usize).as_dvec3());
    ((b - a).cross(c - a).try_normalize()).map_or(Vec3::Y, |normal| normal.as_vec3())
}

/// Copies vertices until the corners that share one also share their `key`.
fn split_vertices<K: Eq + Hash>(geometry: &mut Geometry, key: impl Fn(usize) -> K) {
    fn gather<T: Copy>(values: &mut Vec<T>, count: usize, originals: &[u32]) {
        let copies = (values.chunks_exact(count)).flat_map(|all| originals.iter().map(|&vertex| all[vertex as usize]));
        *values = copies.collect();
        values.shrink_to_fit();
    }

    let count = geometry.positions.len();
    let mut copies = HashMap::with_capacity(count);
    let mut originals = Vec::with_capacity(count);
    for (corner, vertex) in geometry.indices.iter_mut().enumerate() {
        *vertex = *copies.entry((*vertex, key(corner))).or_insert_with(|| {
            originals.push(*vertex);
            originals.len() as u32 - 1
        });
    }
    drop(copies);
    gather(&mut geometry.positions, count, &originals);
    gather(&mut geometry.attributes, count, &originals);
    gather(&mut geometry.influences, count, &originals);
    gather(&mut geometry.morph_deltas, count, &originals);
}

struct TangentCorners<'a> {
    geometry: &'a Geometry,
    faces: &'a [usize],
    uv_set: usize,
    /// For each corner of the whole geometry.
    tangents: &'a mut [[i8; 4]],
}

impl TangentCorners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.geometry.indices[self.faces[face] * 3 + corner] as usize
    }
}

impl bevy_mikktspace::Geometry for TangentCorners<'_> {
    fn num_faces(&self) -> usize {
        self.faces.len()
    }

    fn num_vertices_of_face(&self, _face: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.geometry.positions[self.vertex(face, corner)].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        unpack_normal(self.geometry.attributes[self.vertex(face, corner)].normal).into()
    }

    /// In glTF, v runs down the picture while a normal map's green points up it.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let [u, v] = self.geometry.attributes[self.vertex(face, corner)].uv[self.uv_set];
        [u, -v]
    }

    fn set_tangent(&mut self, space: Option<bevy_mikktspace::TangentSpace>, face: usize, corner: usize) {
        let tangent = space.map_or(Vec4::ZERO, |space| space.tangent_encoded().into());
        self.tangents[self.faces[face] * 3 + corner] = pack_tangent(tangent);
    }
}
