use crate::{
    Environment, ErrorKind, FalloffCurve, Mask, Texture,
    scene::{mask::MaskKind, texture::Pixels},
};
use glam::Vec3;
use image::{Rgb, Rgb32FImage, RgbImage};

/// Red tells the face, and green and blue the column and the row.
fn face_texel(face: u32, x: u32, y: u32) -> Rgb<u8> {
    Rgb([face as u8 * 51, x as u8 * 255, y as u8 * 255])
}

#[test]
fn six_files_and_both_strips_give_the_same_cube() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, picture: RgbImage| {
        let path = folder.path().join(name);
        picture.save(&path).unwrap();
        path
    };
    let faces = [0, 1, 2, 3, 4, 5]
        .map(|face| save(&format!("{face}.png"), RgbImage::from_fn(2, 2, |x, y| face_texel(face, x, y))));
    let cube = Mask::load_cube(faces.clone()).unwrap();
    assert_eq!((cube.kind, cube.sources()), (MaskKind::Cube, &faces[..]));
    for face in 0..6 {
        let red = crate::scene::color::decode_srgb(face as f32 / 5.0);
        assert!(cube.image.rgb(face % 3 * 2 + 1, face / 3 * 2).abs_diff_eq(Vec3::new(red, 1.0, 0.0), 1e-3));
    }
    let row = save("row.png", RgbImage::from_fn(12, 2, |x, y| face_texel(x / 2, x % 2, y)));
    let column = save("column.png", RgbImage::from_fn(2, 12, |x, y| face_texel(y / 2, x, y % 2)));
    for strip in [&row, &column] {
        assert_eq!(Mask::load(strip).unwrap().image.texels, cube.image.texels);
    }
    assert_eq!(Mask::load(&faces[0]).unwrap().kind, MaskKind::Projector);

    let mut unequal = faces;
    unequal[3] = row;
    let message = Mask::load_cube(unequal).unwrap_err().to_string();
    assert!(message.contains("-Y") && message.contains("row.png") && message.contains("12x2"), "{message}");
}

#[test]
fn masks_decode_srgb_unless_the_texture_is_data() {
    let grey = Texture::from_rgba8(1, 1, [128; 4]).unwrap();
    let value = |texture: &Texture| Mask::projector(texture).unwrap().image.rgb(0, 0).x;
    assert!((value(&grey) - 0.2158).abs() < 1e-3 && (value(&grey.as_data()) - 0.502).abs() < 1e-3);
    assert_eq!(value(&Texture::from_linear(1, 1, &[Vec3::splat(9.0)]).unwrap()), 9.0);
}

#[test]
fn sizes_and_values_out_of_range_are_refused() {
    let wide = Texture::from_rgba8(4097, 1, vec![0; 4097 * 4]).unwrap();
    assert_eq!(Mask::projector(&wide).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Texture::from_rgba8(u32::MAX, u32::MAX, []).unwrap_err().kind(), ErrorKind::Limit);
    assert!(Texture::from_rgba8(0, 1, []).is_err() && Texture::from_rgba8(1, 1, [0; 3]).is_err());
    assert!(Texture::from_linear(1, 1, &[Vec3::splat(1e5)]).is_err());
    assert!(FalloffCurve::new(&[1.0]).is_err() && FalloffCurve::new(&[1.0, f32::NAN]).is_err());
    assert_eq!(FalloffCurve::new(&[2.0, 0.25, 0.0]).unwrap().values(), [2.0, 0.25, 0.0]);
}

#[test]
fn errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let (profile, picture) = (folder.path().join("lamp.IES"), folder.path().join("sky.png"));
    std::fs::write(&profile, "TILT=NONE\n1 1000").unwrap();
    assert!(Mask::load(&profile).unwrap_err().to_string().contains("lamp.IES: it is cut off"));
    assert!(Texture::load(&profile).unwrap_err().to_string().contains("lamp.IES: it is not a PNG"));
    assert!(Texture::load(&picture).unwrap_err().to_string().contains("sky.png"));
    RgbImage::new(2, 1).save(&picture).unwrap();
    assert!(Environment::load(&picture).unwrap_err().to_string().contains("sky.png: an environment must be"));
}

#[test]
fn hdr_and_exr_files_hold_radiance() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["sky.hdr", "sky.exr"].map(|name| folder.path().join(name));
    for path in &paths {
        Rgb32FImage::from_fn(4, 2, |_, y| Rgb([if y == 0 { 64.0 } else { 0.0 }; 3])).save(path).unwrap();
        let Pixels::Floats(image) = Texture::load(path).unwrap().pixels else { panic!("the file holds floats") };
        assert_eq!(image.rgb(3, 0), Vec3::splat(64.0));
    }
    let sky = Environment::load(&paths[0]).unwrap();
    assert_eq!(sky.source(), Some(&*paths[0]));
    assert!((sky.0.mean_luminance - 32.0).abs() < 0.01);
}
