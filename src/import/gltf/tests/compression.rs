//! Each codec's own encoder makes the input.

use super::*;

/// The files of every codec that is built in.
pub(super) fn samples() -> Vec<Builder> {
    vec![
        #[cfg(feature = "meshopt")]
        meshopt_triangle(),
        #[cfg(feature = "draco")]
        draco_triangle(),
        #[cfg(feature = "basis")]
        ktx::textured(basis_universal::BasisTextureFormat::ETC1S),
        #[cfg(feature = "basis")]
        ktx::textured(basis_universal::BasisTextureFormat::UASTC4x4),
    ]
}

#[test]
fn compressed_files_give_their_triangle() {
    for file in samples() {
        let model = file.load().unwrap();
        let geometry = first_geometry(&model);
        assert_eq!(geometry.bounds, first_geometry(&Builder::triangle().load().unwrap()).bounds);
        assert_eq!((geometry.indices.len(), geometry.attributes[0].normal), (3, [0, 0, i16::MAX, 0]));
    }
}

#[test]
fn a_required_codec_that_is_not_built_in_names_its_feature() {
    let mut file = Builder::triangle();
    file.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    match cfg!(feature = "draco") {
        true => assert_eq!(corners(&file.load().unwrap()), TRIANGLE),
        false => assert_refused(file.load(), ErrorKind::Unsupported, "`draco` feature"),
    }
}

#[cfg(feature = "meshopt")]
fn meshopt_triangle() -> Builder {
    let mut file = Builder::triangle();
    file.indices(&[0, 1, 2]);
    // The exponential filter reads a whole number as itself.
    let positions = meshopt::encode_vertex_buffer(&[[0, 0, 0], [1, 0, 0], [0, 1, 0i32]]).unwrap();
    let indices = meshopt::encode_index_buffer(&[0, 1, 2], 3).unwrap();
    let streams = [(positions, "ATTRIBUTES", "EXPONENTIAL", 12), (indices, "TRIANGLES", "NONE", 2)];
    for (view, (bytes, mode, filter, stride)) in streams.into_iter().enumerate() {
        let packed = file.view(&bytes);
        let stream = json!({"buffer": 0, "byteOffset": file.json["bufferViews"][packed]["byteOffset"],
            "byteLength": bytes.len(), "byteStride": stride, "count": 3, "mode": mode, "filter": filter});
        file.json["bufferViews"][view] =
            json!({"buffer": 1, "byteLength": stride * 3, "extensions": {"EXT_meshopt_compression": stream}});
    }
    let fallback = json!({"EXT_meshopt_compression": {"fallback": true}});
    file.push("buffers", json!({"byteLength": 42, "uri": "absent.bin", "extensions": fallback}));
    file
}

#[cfg(feature = "meshopt")]
#[test]
fn meshopt_streams_are_checked_before_the_decoder_sees_them() {
    for (key, value, kind, cause) in [
        ("byteStride", json!(6), ErrorKind::Invalid, "cannot hold"),
        ("filter", json!("QUATERNION"), ErrorKind::Invalid, "cannot hold"),
        ("byteLength", json!(5), ErrorKind::Invalid, "damaged"),
        ("count", json!(u32::MAX), ErrorKind::Limit, "meshopt streams"),
    ] {
        let mut file = meshopt_triangle();
        file.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"][key] = value;
        assert_refused(file.load(), kind, cause);
    }
}

#[cfg(feature = "draco")]
fn draco_triangle() -> Builder {
    use draco_core::{DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, MeshEncoder, PointAttribute};
    let mut positions = PointAttribute::new();
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 3);
    positions.buffer_mut().update_f32s_le(0, &TRIANGLE);
    let mut mesh = draco_core::Mesh::new();
    mesh.set_num_points(3);
    mesh.add_attribute(positions);
    mesh.add_face([0, 1, 2].map(draco_core::PointIndex));
    let (mut encoder, mut stream) = (MeshEncoder::new(), EncoderBuffer::new());
    encoder.set_mesh(mesh);
    encoder.encode(&EncoderOptions::new(), &mut stream).unwrap();

    let mut file = Builder::triangle();
    file.json["accessors"][0]["bufferView"].take();
    let extension = json!({"bufferView": file.view(stream.data()), "attributes": {"POSITION": 0}});
    file.primitive()["extensions"] = json!({"KHR_draco_mesh_compression": extension});
    file
}

#[cfg(feature = "basis")]
mod ktx {
    use super::*;
    use basis_universal::{BasisTextureFormat, Compressor, CompressorParams, Transcoder, TranscoderTextureFormat};

    /// Not a whole number of blocks.
    const SIZE: [u32; 2] = [70, 45];

    /// Noise, a ramp and a flat band, which between them use every way to code a block.
    fn encode(format: BasisTextureFormat) -> Vec<u8> {
        let mut random = fastrand::Rng::with_seed(3);
        let picture = image::RgbaImage::from_fn(SIZE[0], SIZE[1], |x, y| match y {
            ..10 => random.u32(..).to_le_bytes().into(),
            10..20 => [x as u8 * 3, y as u8 * 9, 90, 255 - x as u8].into(),
            _ => [200, 30, 60, 128].into(),
        });
        let mut parameters = CompressorParams::new();
        parameters.set_basis_format(format);
        parameters.set_print_status_to_stdout(false);
        parameters.source_image_mut(0).init(&picture, SIZE[0], SIZE[1], 4);
        let mut compressor = Compressor::new(1);
        // SAFETY: the parameters hold one whole image, and outlive the work.
        unsafe {
            assert!(compressor.init(&parameters));
            compressor.process().unwrap();
        }
        compressor.basis_file().to_vec()
    }

    /// Moves the payloads of a `.basis` file into KTX2, with UASTC under Zstandard.
    fn ktx2(format: BasisTextureFormat) -> Vec<u8> {
        let basis = encode(format);
        let number =
            |at: usize, size| basis[at..at + size].iter().rev().fold(0, |all, &byte| all << 8 | usize::from(byte));
        let part = |at, size| &basis[number(at, 4)..][..number(at + 4, size)];
        let slice = |index: usize| part(number(65, 4) + 23 * index + 13, 4);
        let words = |words: &[usize]| words.iter().flat_map(|&word| (word as u32).to_le_bytes()).collect::<Vec<_>>();
        let (model, scheme, global, level) = if format == BasisTextureFormat::ETC1S {
            let (endpoints, selectors, tables) = (part(41, 3), part(50, 3), part(57, 4));
            let counts = number(39, 2) | number(48, 2) << 16;
            let (color, alpha) = (slice(0).len(), slice(1).len());
            let head = words(&[counts, endpoints.len(), selectors.len(), tables.len(), 0, 0, 0, color, color, alpha]);
            (163, 1, [&head, endpoints, selectors, tables].concat(), [slice(0), slice(1)].concat())
        } else {
            (
                166,
                2,
                Vec::new(),
                ruzstd::encoding::compress_to_vec(slice(0), ruzstd::encoding::CompressionLevel::Fastest),
            )
        };
        let (descriptor_at, global_at) = (104, 132);
        let header = words(&[0, 1, SIZE[0] as usize, SIZE[1] as usize, 0, 0, 1, 1, scheme]);
        let index = words(&[descriptor_at, 28, 0, 0, global_at, 0, global.len(), 0]);
        let levels = words(&[global_at + global.len(), 0, level.len(), 0, 0, 0]);
        let descriptor = words(&[28, 0, 24 << 16 | 2, model, 0x0303, 0, 0]);
        [b"\xABKTX 20\xBB\r\n\x1A\n".to_vec(), header, index, levels, descriptor, global, level].concat()
    }

    pub(super) fn textured(format: BasisTextureFormat) -> Builder {
        let mut file = Builder::triangle();
        let view = file.view(&ktx2(format));
        file.textured(json!({"bufferView": view, "mimeType": "image/ktx2"}));
        file.json["textures"][0] = json!({"extensions": {"KHR_texture_basisu": {"source": 0}}});
        file
    }

    #[test]
    fn both_basis_formats_match_the_reference_transcoder() {
        for format in [BasisTextureFormat::ETC1S, BasisTextureFormat::UASTC4x4] {
            let (basis, mut reference) = (encode(format), Transcoder::new());
            reference.prepare_transcoding(&basis).unwrap();
            let expected = reference.transcode_image_level(&basis, TranscoderTextureFormat::RGBA32, Default::default());
            assert!(base_color_texels(&textured(format).load().unwrap()) == expected.unwrap(), "{format:?}");
        }
    }
}
