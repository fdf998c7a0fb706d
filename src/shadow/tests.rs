//! Seeded properties of the atlas, the cascades and the pieces of a map.

use super::{
    atlas::{Atlas, Cell},
    cascades::{self, Cascade},
    map::{Rect, ShadowMap},
    settings::ShadowSettings,
};
use crate::{Bounds, Camera, scene::viewpoint::Viewpoint};
use fastrand::Rng;
use glam::{IVec2, Mat4, UVec2, Vec3};

fn vector(random: &mut Rng) -> Vec3 {
    Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

fn overlap(a: &Cell, b: &Cell) -> bool {
    a.corner.cmplt(b.corner + b.side).all() && b.corner.cmplt(a.corner + a.side).all()
}

#[test]
fn cells_never_overlap_and_all_come_back() {
    for seed in 0..40 {
        let (mut random, mut atlas, mut taken) = (Rng::with_seed(seed), Atlas::default(), Vec::<Cell>::new());
        atlas.reset(1024);
        for _ in 0..400 {
            let side = random.u32(1..=300);
            if random.u8(..3) == 0 && !taken.is_empty() {
                atlas.give_back(taken.swap_remove(random.usize(..taken.len())));
            } else if let Some(cell) = atlas.take(side) {
                assert!(cell.side >= side && cell.corner.max_element() + cell.side <= 1024, "seed {seed}");
                assert!(!taken.iter().any(|other| overlap(other, &cell)), "seed {seed}");
                taken.push(cell);
            }
        }
        taken.into_iter().for_each(|cell| atlas.give_back(cell));
        assert_eq!(atlas.take(1024), Some(Cell { corner: UVec2::ZERO, side: 1024 }), "seed {seed}");
    }
}

#[test]
fn cells_taken_from_the_largest_down_fill_the_atlas() {
    for seed in 0..40 {
        let (mut random, mut atlas, mut left, mut side) = (Rng::with_seed(seed), Atlas::default(), 512 * 512, 256);
        atlas.reset(512);
        while left > 0 {
            side >>= u32::from(side > 8 && random.u8(..4) == 0);
            assert!(atlas.take(side).is_some(), "seed {seed}");
            left -= side * side;
        }
        assert_eq!(atlas.take(1), None);
    }
}

struct Setting {
    scene: Bounds,
    sun: Vec3,
    camera: Camera,
    settings: ShadowSettings,
}

impl Setting {
    fn random(random: &mut Rng) -> Self {
        let scale = 10_f32.powf(random.f32() * 5.0 - 2.0);
        let half_size = (vector(random).abs() + 0.05) * scale;
        let lens = if random.u8(..4) == 0 {
            Camera::orthographic(scale * 0.3, 0.0, scale * 9.0)
        } else {
            Camera::perspective(0.2 + 2.0 * random.f32(), scale * 1e-3)
        };
        Self {
            scene: Bounds { min: -half_size, max: half_size },
            sun: vector(random).normalize(),
            camera: lens.looking_at(vector(random) * scale * 1.5, vector(random) * half_size, Vec3::Y),
            settings: ShadowSettings {
                cascades: random.u32(1..=4),
                map_size: random.u32(256..4096),
                ..Default::default()
            },
        }
    }

    fn fit(&self, camera: Camera) -> (Viewpoint, Vec<Cascade>) {
        let view = Viewpoint::new(&camera, UVec2::new(160, 90));
        (view, cascades::fit(&view, self.sun, self.scene, false, &self.settings).to_vec())
    }
}

#[test]
fn every_visible_point_lies_in_its_cascade() {
    let mut checked = 0;
    for seed in 0..500 {
        let random = &mut Rng::with_seed(seed);
        let setting = Setting::random(random);
        let (view, cascades) = setting.fit(setting.camera);
        assert!(cascades.is_sorted_by(|a, b| a.split < b.split), "seed {seed}");
        for point in (0..200)
            .map(|_| vector(random) * setting.scene.max)
            .filter(|&point| view.frustum.distance_outside(point) < 0.0)
        {
            let cascade = cascades
                .iter()
                .find(|cascade| view.distance(point) < cascade.split)
                .expect("a point lies past the last split");
            let clip = cascade.clip_from_relative(view.eye).transform_point3(point - view.eye);
            assert!(clip.truncate().abs().max_element() < 1.0 && (0.0..=1.0).contains(&clip.z), "seed {seed}: {clip}");
            checked += 1;
        }
    }
    assert!(checked > 10_000);
}

#[test]
fn turning_the_camera_keeps_the_texels() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let setting = Setting::random(random);
        let (view, before) = setting.fit(setting.camera);
        let (_, after) = setting.fit(setting.camera.looking_at(view.eye, vector(random), Vec3::Y));
        let grids =
            |cascades: &[Cascade]| cascades.iter().map(|cascade| (cascade.grid, cascade.split)).collect::<Vec<_>>();
        assert!(view.is_orthographic() || grids(&before) == grids(&after), "seed {seed}");
    }
}

#[test]
fn the_pieces_of_a_scrolled_map_hold_each_texel_once_and_in_its_place() {
    let mut random = Rng::with_seed(3);
    for _ in 0..500 {
        let side = random.u32(1..24);
        let mut pair = || UVec2::new(random.u32(..side), random.u32(..side));
        let (corner, scroll, a, b) = (pair(), pair(), pair().as_ivec2(), pair().as_ivec2());
        let map =
            ShadowMap { origin: Vec3::ZERO, clip_from_relative: Mat4::IDENTITY, reach: 1.0, corner, side, scroll };
        let rect = Rect { min: a.min(b), max: a.max(b) + IVec2::ONE };
        assert_eq!(map.pieces(rect).map(|piece| piece.in_map.area()).sum::<u64>(), rect.area());
        for piece in map.pieces(rect) {
            assert_eq!(piece.atlas_corner(), corner + (piece.in_map.min.as_uvec2() + scroll) % side);
            assert!((piece.atlas_corner() + piece.in_map.size()).cmple(corner + side).all());
        }
    }
}
