use super::*;
use std::f32::consts::{PI, TAU};

fn direction(x: u32, y: u32, width: u32, height: u32) -> Vec3 {
    let (sin, cos) = ((y as f32 + 0.5) / height as f32 * PI).sin_cos();
    let (right, ahead) = (((x as f32 + 0.5) / width as f32 - 0.5) * TAU).sin_cos();
    Vec3::new(sin * right, cos, -sin * ahead)
}

#[test]
fn a_uniform_panorama_stays_uniform() {
    let radiance = Vec3::new(1.0, 0.5, 0.25) * 3e5;
    let panorama = Environment::from_linear(5000, 3, &vec![radiance; 15_000]).unwrap().0;
    assert_eq!((panorama.sharp.width, panorama.filtered.height), (4096, 64 * FILTERED_LAYERS));
    assert!(
        panorama.filtered.texels.iter().chain(&panorama.sharp.texels).all(|texel| *texel == panorama.sharp.texels[0])
    );
    assert!((panorama.sharp.rgb(0, 0) * panorama.scale / radiance).abs_diff_eq(Vec3::ONE, 1e-5));
    assert!((panorama.mean_luminance / luminance(radiance) - 1.0).abs() < 1e-4);
}

#[test]
fn a_sun_of_one_texel_gives_each_lobe_its_exact_shape() {
    let (width, height, sun_x, sun_y) = (1000, 500, 993, 140);
    let mut texels = vec![Vec3::ZERO; (width * height) as usize];
    texels[(sun_y * width + sun_x) as usize] = Vec3::splat(1e6);
    let panorama = Environment::from_linear(width, height, &texels).unwrap().0;
    let sun = direction(sun_x, sun_y, width, height);
    let lux = 1e6 * (TAU / width as f32) * (PI / height as f32) * (1.0 - sun.y * sun.y).sqrt();
    assert!((panorama.mean_luminance / (lux / (4.0 * PI)) - 1.0).abs() < 1e-3);

    // Each layer's roughness, and its largest error as a part of the lobe's peak.
    let layers = [(0.2f32, 0.15), (0.4, 0.06), (0.6, 0.06), (0.8, 0.04), (1.0, 0.04), (1.0, 0.04)];
    for (layer, (roughness, tolerance)) in (0..).zip(layers) {
        let lobe = |cos: f32| cos.max(0.0) / ((1.0 + cos) / 2.0 * (roughness.powi(4) - 1.0) + 1.0).powi(2);
        let area = (0..100_000).map(|step| lobe((step as f32 + 0.5) / 1e5)).sum::<f32>() * TAU / 1e5;
        let error = |at: u32| {
            let (x, y) = (at % 128, at / 128);
            let stored = panorama.filtered.rgb(x, layer * 64 + y).x * panorama.scale;
            (stored * area / lux - lobe(direction(x, y, 128, 64).dot(sun))).abs() / lobe(1.0)
        };
        let worst = (0..128 * 64).map(error).fold(0.0, f32::max);
        assert!(worst < tolerance, "layer {layer} is off by {worst}");
    }
}

#[test]
fn bad_texels_are_refused() {
    for (texels, cause) in [([Vec3::ONE, Vec3::NAN], "texel (1, 0)"), ([Vec3::NEG_ONE; 2], "texel (0, 0)")] {
        assert!(Environment::from_linear(2, 1, &texels).unwrap_err().to_string().contains(cause));
    }
    assert!(Environment::from_linear(2, 2, &[Vec3::ONE]).unwrap_err().to_string().contains("4 texels"));
}
