use super::*;
use glam::{Quat, Vec2};

fn geometry(data: MeshData) -> Arc<Geometry> {
    Mesh::new(data).unwrap().0
}

#[test]
fn shapes_have_their_size_and_face_outwards() {
    let size = Vec3::new(1.0, 2.0, 3.0);
    for (data, half_size, closed) in [
        (MeshData::cuboid(size), size / 2.0, true),
        (MeshData::sphere(2.0), Vec3::splat(2.0), true),
        (MeshData::plane(Vec2::new(4.0, 2.0)), Vec3::new(2.0, 0.0, 1.0), false),
    ] {
        let shape = geometry(data);
        assert_eq!((shape.bounds, shape.closed), (Bounds { min: -half_size, max: half_size }, closed));
        for triangle in shape.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| shape.positions[index as usize]);
            let vertex = shape.attributes[triangle[0] as usize];
            assert!((b - a).cross(c - a).normalize().dot(unpack_normal(vertex.normal)) > 0.99, "{}", shape.name);
            assert_eq!(vertex.tangent[3], i8::MAX, "{} shows its texture mirrored", shape.name);
        }
    }
}

#[test]
fn closed_means_watertight_and_outward() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let turn = Quat::from_scaled_axis(Vec3::new(random.f32(), random.f32(), random.f32()) * 3.0);
        let scale = 10f32.powi(random.i32(-4..5));
        let mut data = MeshData::cuboid(Vec3::ONE);
        data.positions.iter_mut().for_each(|position| *position = (turn * *position + 20.0) * scale);
        let indices = data.indices.clone().unwrap();
        let is_closed = |indices: Vec<u32>| geometry(data.clone().with_indices(indices)).closed;
        assert!(is_closed(indices.clone()));
        assert!(!is_closed(indices.iter().rev().copied().collect()), "inside out");
        let hole = random.usize(..12) * 3;
        assert!(!is_closed([&indices[..hole], &indices[hole + 3..]].concat()), "with a hole");
        assert!(!is_closed(vec![0, 1, 2, 2, 1, 0]), "a sheet with two sides");
    }
}

#[test]
fn flat_normals_split_only_the_vertices_on_a_crease() {
    let positions = vec![Vec3::ZERO, Vec3::X, Vec3::new(1.0, 1.0, 0.0), Vec3::Y, Vec3::Z];
    let folded = geometry(MeshData::new(positions).with_indices(vec![0, 1, 2, 0, 2, 3, 0, 3, 4]));
    let normals = folded.indices.iter().map(|&index| unpack_normal(folded.attributes[index as usize].normal));
    assert_eq!(normals.collect::<Vec<_>>(), [[Vec3::Z; 3], [Vec3::Z; 3], [Vec3::X; 3]].concat());
    assert_eq!(folded.positions.len(), 7);
}

#[test]
fn mirrored_uvs_split_vertices_and_keep_the_bitangent_up() {
    let positions = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NEG_X];
    let data = MeshData::new(positions).with_indices(vec![0, 1, 2, 0, 2, 3]);
    let mirrored = geometry(data.with_uvs(vec![Vec2::Y, Vec2::ONE, Vec2::ZERO, Vec2::ONE]));
    let tangents: Vec<_> = mirrored.indices.iter().map(|&index| mirrored.attributes[index as usize].tangent).collect();
    assert_eq!(tangents, [[[127, 0, 0, 127]; 3], [[-127, 0, 0, -127]; 3]].concat());
}

#[test]
fn a_huge_fan_gets_tangents_without_deep_recursion() {
    const FACES: u32 = 20_000;
    let rim = (0..=FACES).map(|step| Vec2::from_angle(step as f32 / FACES as f32 * 6.0));
    let points: Vec<Vec2> = [Vec2::ZERO].into_iter().chain(rim).collect();
    let data = MeshData::new(points.iter().map(|point| point.extend(0.0)).collect())
        .with_uvs(points.iter().map(|point| Vec2::new(point.x, -point.y)).collect())
        .with_indices((1..=FACES).flat_map(|step| [0, step, step + 1]).collect());
    assert!(geometry(data).attributes.iter().all(|vertex| vertex.tangent[0] > 120 && vertex.tangent[3] == 127));
}

#[test]
fn a_normal_of_no_length_takes_its_faces() {
    let data = MeshData::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y]).with_normals(vec![Vec3::ZERO, Vec3::Y * 9.0, Vec3::X]);
    let normals: Vec<_> = geometry(data).attributes.iter().map(|vertex| unpack_normal(vertex.normal)).collect();
    assert_eq!(normals, [Vec3::Z, Vec3::Y, Vec3::X]);
}

#[test]
fn bad_data_is_refused_by_name() {
    let triangle = || MeshData::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y]);
    for (data, cause) in [
        (MeshData::new(Vec::new()), "0 corners"),
        (triangle().with_indices(vec![0, 1]), "2 corners"),
        (triangle().with_indices(vec![0, 1, 3]), "index 3"),
        (triangle().with_normals(vec![Vec3::Y]), "1 normals for 3"),
        (triangle().with_second_uvs(vec![Vec2::NAN; 3]), "second UV of vertex 0"),
        (triangle().with_tangents(vec![Vec4::INFINITY; 3]), "tangent of vertex 0"),
        (triangle().with_colors(Vec::new()), "0 colours"),
        (MeshData::sphere(f32::NAN), "position of vertex 0"),
    ] {
        let message = Mesh::new(data.with_name("wall")).unwrap_err().to_string();
        assert!(message.contains("wall") && message.contains(cause), "{message}");
    }
}
