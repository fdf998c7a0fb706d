//! The largest level of a KTX2 picture: Basis Universal (ETC1S or UASTC), or plain RGBA.
//!
//! The transcoder's Rust interface reads only `.basis` files, which hold the same payloads as
//! KTX2 behind another header. So the level is repacked as one, with every offset made here.

use super::unreadable;
use crate::{
    Error, Result,
    scene::texture::{ByteImage, check_size},
};
use basis_universal::{TranscodeParameters, Transcoder, TranscoderTextureFormat};
use ktx2::{ColorModel, Format, Reader, SupercompressionScheme};
use std::{borrow::Cow, io::Read};

pub(super) fn decoded_size(bytes: &[u8]) -> Result<u64> {
    let header = open(bytes)?.header();
    Ok(u64::from(header.pixel_width) * u64::from(header.pixel_height) * 4)
}

pub(super) fn decode(name: &str, bytes: &[u8]) -> Result<ByteImage> {
    let reader = open(bytes)?;
    let header = reader.header();
    let (width, height) = (header.pixel_width, header.pixel_height);
    let texels = match (header.format, reader.color_model()) {
        (Some(Format::R8G8B8A8_SRGB | Format::R8G8B8A8_UNORM), _) => {
            unpacked_level(&reader, width as usize * height as usize * 4)?.into_owned()
        }
        (None, Some(ColorModel::UASTC)) => {
            let block_count = width.div_ceil(4) as usize * height.div_ceil(4) as usize;
            let blocks = unpacked_level(&reader, block_count * 16)?;
            transcode(&basis_file(width, height, None, &[&blocks]))?
        }
        (None, Some(ColorModel::ETC1S)) => {
            let (codebooks, slices) =
                etc1s_parts(&reader).ok_or_else(|| unreadable("its ETC1S tables do not fit the file"))?;
            transcode(&basis_file(width, height, Some(codebooks), &slices))?
        }
        (format, _) => {
            return Err(Error::unsupported(format!(
                "its KTX2 format is {format:?}; ETC1S, UASTC and 8-bit RGBA can be read"
            )));
        }
    };
    Ok(ByteImage { name: name.into(), width, height, texels })
}

fn open(bytes: &[u8]) -> Result<Reader<&[u8]>> {
    let reader = Reader::new(bytes).map_err(unreadable)?;
    let header = reader.header();
    check_size(header.pixel_width, header.pixel_height)?;
    if header.face_count > 1 || header.layer_count > 1 || header.pixel_depth > 1 {
        return Err(Error::unsupported("it is a KTX2 cube, array or volume, not one flat picture"));
    }
    Ok(reader)
}

/// The largest level, which must come to `size` bytes.
fn unpacked_level<'a>(reader: &'a Reader<&[u8]>, size: usize) -> Result<Cow<'a, [u8]>> {
    let packed = reader.levels().next().map_or(&[][..], |level| level.data);
    let level = match reader.header().supercompression_scheme {
        None => Cow::Borrowed(packed),
        Some(SupercompressionScheme::Zstandard) => {
            let decoder = ruzstd::decoding::StreamingDecoder::new(packed).map_err(unreadable)?;
            let mut level = Vec::new();
            decoder.take(size as u64).read_to_end(&mut level).map_err(unreadable)?;
            Cow::Owned(level)
        }
        Some(other) => {
            return Err(Error::unsupported(format!("its KTX2 supercompression is {other:?}; Zstandard can be read")));
        }
    };
    if level.len() != size {
        return Err(unreadable(format_args!("it has {} bytes of {size}", level.len())));
    }
    Ok(level)
}

/// What the slices of an ETC1S picture share.
#[derive(Default)]
struct Codebooks<'a> {
    endpoint_count: usize,
    selector_count: usize,
    endpoints: &'a [u8],
    selectors: &'a [u8],
    tables: &'a [u8],
}

/// The codebooks, and the largest level's colour slice followed by its alpha slice if it has one.
fn etc1s_parts<'a>(reader: &'a Reader<&[u8]>) -> Option<(Codebooks<'a>, Vec<&'a [u8]>)> {
    const HEADER_SIZE: usize = 20;
    const LEVEL_DESCRIPTION_SIZE: usize = 20;
    let global = reader.supercompression_global_data();
    let number = |at: usize, size: usize| {
        let bytes = global.get(at..at + size)?.iter().rev();
        Some(bytes.fold(0, |all, &byte| all << 8 | usize::from(byte)))
    };
    let rest = global.get(HEADER_SIZE + LEVEL_DESCRIPTION_SIZE * reader.levels().len()..)?;
    let (endpoints, rest) = rest.split_at_checked(number(4, 4)?)?;
    let (selectors, rest) = rest.split_at_checked(number(8, 4)?)?;
    let codebooks = Codebooks {
        endpoint_count: number(0, 2)?,
        selector_count: number(2, 2)?,
        endpoints,
        selectors,
        tables: rest.get(..number(12, 4)?)?,
    };
    let level = reader.levels().next()?.data;
    let slice = |at| level.get(number(at, 4)?..)?.get(..number(at + 4, 4)?);
    let mut slices = vec![slice(HEADER_SIZE + 4)?];
    slices.extend(Some(slice(HEADER_SIZE + 12)?).filter(|alpha| !alpha.is_empty()));
    Some((codebooks, slices))
}

/// A `.basis` file of one image: ETC1S with codebooks, UASTC without. Checksums stay zero, since
/// transcoding does not read them.
fn basis_file(width: u32, height: u32, codebooks: Option<Codebooks>, slices: &[&[u8]]) -> Vec<u8> {
    const HEADER_SIZE: usize = 77;
    const SLICE_DESCRIPTION_SIZE: usize = 23;
    const IS_ETC1S: usize = 1;
    const HAS_ALPHA: usize = 4;
    let is_uastc = codebooks.is_none();
    let flags = match slices {
        _ if is_uastc => HAS_ALPHA,
        [_color, _alpha] => IS_ETC1S | HAS_ALPHA,
        _ => IS_ETC1S,
    };
    let books = codebooks.unwrap_or_default();

    let mut file = vec![0; HEADER_SIZE + SLICE_DESCRIPTION_SIZE * slices.len()];
    let mut append = |part: &[u8]| {
        file.extend_from_slice(part);
        file.len() - part.len()
    };
    let [endpoints_at, selectors_at, tables_at] = [books.endpoints, books.selectors, books.tables].map(&mut append);
    let slices_at: Vec<usize> = slices.iter().map(|slice| append(slice)).collect();

    // Each field's value and size in bytes.
    let mut fields = vec![
        (0x4273, 2), // signature
        (0x13, 2),   // version
        (HEADER_SIZE, 2),
        (0, 2), // header checksum
        (file.len() - HEADER_SIZE, 4),
        (0, 2), // data checksum
        (slices.len(), 3),
        (1, 3), // images
        (usize::from(is_uastc), 1),
        (flags, 2),
        (0, 16), // 2D type, frame time, reserved and user words
        (books.endpoint_count, 2),
        (endpoints_at, 4),
        (books.endpoints.len(), 3),
        (books.selector_count, 2),
        (selectors_at, 4),
        (books.selectors.len(), 3),
        (tables_at, 4),
        (books.tables.len(), 4),
        (HEADER_SIZE, 4), // where the slice descriptions start
        (0, 8),           // no extended data
    ];
    let (width, height) = (width as usize, height as usize);
    for (number, (slice, at)) in slices.iter().zip(slices_at).enumerate() {
        fields.extend([
            (0, 4),                                    // image and level
            (usize::from(is_uastc || number == 1), 1), // holds alpha
            (width, 2),
            (height, 2),
            (width.div_ceil(4), 2),
            (height.div_ceil(4), 2),
            (at, 4),
            (slice.len(), 4),
            (0, 2), // checksum
        ]);
    }
    let head = (fields.into_iter()).flat_map(|(value, size)| (value as u128).to_le_bytes().into_iter().take(size));
    file.iter_mut().zip(head).for_each(|(place, byte)| *place = byte);
    file
}

fn transcode(file: &[u8]) -> Result<Vec<u8>> {
    let mut transcoder = Transcoder::new();
    (transcoder.prepare_transcoding(file)).map_err(|()| unreadable("its Basis Universal codebooks do not decode"))?;
    transcoder
        .transcode_image_level(file, TranscoderTextureFormat::RGBA32, TranscodeParameters::default())
        .map_err(|_| unreadable("its Basis Universal blocks do not decode"))
}
