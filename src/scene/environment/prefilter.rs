//! Convolves a panorama with GGX lobes (Karis, "Real Shading in Unreal Engine 4", 2013).
//!
//! Every cell of the source is summed, not sampled, so a small sun leaves no noise. A wide lobe
//! needs only a coarse source, and a lobe is the same all along a row.

use super::FILTERED_LAYERS;
use glam::{Vec3, Vec4};
use std::{
    borrow::Cow,
    f64::consts::{PI, TAU},
};

pub(super) const FILTERED_WIDTH: usize = 128;
const FILTERED_HEIGHT: usize = FILTERED_WIDTH / 2;
/// Each reflection layer's roughness, and the cells across a source that is fine enough for it.
const LOBES: [(f64, usize); FILTERED_LAYERS as usize - 1] = [(0.2, 128), (0.4, 64), (0.6, 32), (0.8, 32), (1.0, 32)];

/// An equirectangular picture of radiance.
pub(super) struct Grid<'a> {
    pub(super) width: usize,
    pub(super) texels: Cow<'a, [Vec3]>,
}

/// The layers one below the other, and the mean radiance over the sphere.
pub(super) fn layers_and_mean(panorama: &Grid) -> (Vec<Vec3>, Vec3) {
    let even = panorama.resized(FILTERED_WIDTH * 4, FILTERED_HEIGHT * 4);
    let mut layers = Vec::new();
    let mut cells = Vec::new();
    for (roughness, width) in LOBES {
        if cells.len() != width * width / 2 {
            cells = even.gathered(width);
        }
        layers.extend(convolve(&cells, width, roughness));
    }
    // At roughness 1 GGX is constant, and only the cosine is left.
    layers.extend_from_within(layers.len() - FILTERED_WIDTH * FILTERED_HEIGHT..);
    (layers, mean(cells.into_iter().sum()))
}

/// Sums hold radiance times weight, and the weight in `w`.
fn mean(sum: Vec4) -> Vec3 {
    sum.truncate() / sum.w
}

impl Grid<'_> {
    pub(super) fn height(&self) -> usize {
        self.texels.len() / self.width
    }

    /// Each new texel is the mean over its solid angle, so that no light is lost.
    pub(super) fn resized(&self, width: usize, height: usize) -> Grid<'static> {
        let columns = overlaps(self.width, width, |u| u);
        let mut texels = Vec::with_capacity(width * height);
        for rows in overlaps(self.height(), height, |v| -(v * PI).cos()) {
            texels.extend(columns.iter().map(|columns| {
                let mut sum = Vec3::ZERO;
                for &(y, row_share) in &rows {
                    for &(x, column_share) in columns {
                        sum += self.texels[y * self.width + x] * (row_share * column_share);
                    }
                }
                sum
            }));
        }
        Grid { width, texels: texels.into() }
    }

    /// Sums by solid angle, in a grid `width` across. A texel is shared among the four nearest
    /// cells, which keeps a sun where it is.
    fn gathered(&self, width: usize) -> Vec<Vec4> {
        let height = width / 2;
        let nearest_two = |texel: usize| {
            let at = (texel as f32 + 0.5) * width as f32 / self.width as f32 - 0.5;
            let (before, share) = (at.floor() as isize, at - at.floor());
            [(before, 1.0 - share), (before + 1, share)]
        };
        let mut cells = vec![Vec4::ZERO; width * height];
        for (y, row) in self.texels.chunks_exact(self.width).enumerate() {
            let solid_angle = polar_angle(y, self.height()).sin() as f32;
            for (cell_y, row_share) in nearest_two(y) {
                let cells = &mut cells[cell_y.clamp(0, height as isize - 1) as usize * width..];
                for (x, texel) in row.iter().enumerate() {
                    for (cell_x, share) in nearest_two(x) {
                        cells[cell_x.rem_euclid(width as isize) as usize] +=
                            texel.extend(1.0) * (solid_angle * row_share * share);
                    }
                }
            }
        }
        cells
    }
}

/// For each of `new` equal steps from 0 to 1, the `old` steps that it overlaps and their shares of
/// it, by the rise of `measure`.
fn overlaps(old: usize, new: usize, measure: impl Fn(f64) -> f64) -> Vec<Vec<(usize, f32)>> {
    let edge = |step: usize, steps: usize| measure(step as f64 / steps as f64);
    let parts = |step: usize| {
        let (start, end) = (edge(step, new), edge(step + 1, new));
        let share = |i| (edge(i + 1, old).min(end) - edge(i, old).max(start)) / (end - start);
        (step * old / new..((step + 1) * old).div_ceil(new)).map(|i| (i, share(i) as f32)).collect()
    };
    (0..new).map(parts).collect()
}

/// From +Y to the middle of a row.
fn polar_angle(row: usize, rows: usize) -> f64 {
    (row as f64 + 0.5) / rows as f64 * PI
}

/// One layer, from `cells` that are `width` across.
fn convolve(cells: &[Vec4], width: usize, roughness: f64) -> Vec<Vec3> {
    let alpha_squared = roughness.powi(4);
    let step = FILTERED_WIDTH / width;
    // For a texel that lies so many columns after the first column of a cell.
    let azimuth_cosines: [f64; FILTERED_WIDTH] =
        std::array::from_fn(|offset| ((offset as f64 + 0.5 - step as f64 / 2.0) / FILTERED_WIDTH as f64 * TAU).cos());
    let mut layer = Vec::with_capacity(FILTERED_WIDTH * FILTERED_HEIGHT);
    for y in 0..FILTERED_HEIGHT {
        let (sin, cos) = polar_angle(y, FILTERED_HEIGHT).sin_cos();
        let mut sums = [Vec4::ZERO; FILTERED_WIDTH];
        for (cell_y, row) in cells.chunks_exact(width).enumerate() {
            let (cell_sin, cell_cos) = polar_angle(cell_y, width / 2).sin_cos();
            for (offset, azimuth_cosine) in azimuth_cosines.into_iter().enumerate() {
                let n_dot_l = cos * cell_cos + sin * cell_sin * azimuth_cosine;
                if n_dot_l <= 0.0 {
                    continue;
                }
                // The view lies along the normal, so the half vector is halfway to the light.
                let spread = (1.0 + n_dot_l) / 2.0 * (alpha_squared - 1.0) + 1.0;
                let weight = Vec4::splat((n_dot_l * (alpha_squared / spread).powi(2)) as f32);
                for (cell_x, cell) in row.iter().enumerate() {
                    sums[(cell_x * step + offset) % FILTERED_WIDTH] += *cell * weight;
                }
            }
        }
        layer.extend(sums.map(mean));
    }
    layer
}
