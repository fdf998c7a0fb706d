//! One shadow map: what it sees, and where its texels lie in the atlas.

use crate::scene::{bounds::Bounds, volume::Volume};
use glam::{IVec2, Mat4, UVec2, Vec2, Vec3};

/// Texels from `min` up to but not including `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) min: IVec2,
    pub(crate) max: IVec2,
}

impl Rect {
    pub(crate) fn size(self) -> UVec2 {
        (self.max - self.min).as_uvec2()
    }

    pub(crate) fn area(self) -> u64 {
        self.size().as_u64vec2().element_product()
    }

    pub(crate) fn overlap(self, other: Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        shared.min.cmplt(shared.max).all().then_some(shared)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn moved(self, by: IVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }
}

/// Whose map it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MapOwner {
    Cascade(u32),
    /// A light by its index in the snapshot, and the face of its cube unless it has one map.
    Light {
        index: u32,
        face: Option<u32>,
    },
}

impl MapOwner {
    /// Vulkan's cube faces are seen from the other side, which turns the winding round.
    pub(crate) fn is_mirrored(self) -> bool {
        matches!(self, Self::Light { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShadowMap {
    /// The light, or a point of the cascade. Positions are taken relative to it, for precision.
    pub(crate) origin: Vec3,
    pub(crate) clip_from_relative: Mat4,
    /// The light's range; infinite for the sun.
    pub(crate) reach: f32,
    pub(crate) corner: UVec2,
    pub(crate) side: u32,
    /// Texel `t` is stored at `(t + scroll) % side`, so a cascade can move without moving its texels.
    pub(crate) scroll: UVec2,
}

/// A part of a map that lies unbroken in the atlas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piece {
    pub(crate) in_map: Rect,
    /// Where the map's texel 0, 0 would lie, were all of it stored like this piece.
    pub(crate) viewport_corner: IVec2,
}

impl Piece {
    pub(crate) fn atlas_corner(&self) -> UVec2 {
        (self.in_map.min + self.viewport_corner).as_uvec2()
    }
}

impl ShadowMap {
    pub(crate) fn whole(&self) -> Rect {
        Rect { min: IVec2::ZERO, max: IVec2::splat(self.side as i32) }
    }

    /// What can be seen in these texels. Casters on the light's side of a cascade are kept.
    pub(crate) fn volume(&self, rect: Rect) -> Volume {
        let device = |texel: IVec2| texel.as_vec2() * (2.0 / self.side as f32) - 1.0;
        Volume::new(self.origin, self.clip_from_relative, device(rect.min), device(rect.max)).reaching(self.reach)
    }

    /// The texels that something in this box can cover.
    pub(crate) fn footprint(&self, bounds: &Bounds) -> Option<Rect> {
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for corner in bounds.corners() {
            let clip = self.clip_from_relative * (corner - self.origin).extend(1.0);
            if clip.w <= 0.0 || !clip.is_finite() {
                return Some(self.whole());
            }
            let device = Vec2::new(clip.x, clip.y) / clip.w;
            (low, high) = (low.min(device), high.max(device));
        }
        let texel = |device: Vec2| {
            ((device.clamp(Vec2::splat(-2.0), Vec2::splat(2.0)) + 1.0) * (self.side as f32 / 2.0)).as_ivec2()
        };
        Rect { min: texel(low) - 1, max: texel(high) + 2 }.overlap(self.whole())
    }

    pub(crate) fn pieces(&self, rect: Rect) -> impl Iterator<Item = Piece> {
        let side = self.side as i32;
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].into_iter().filter_map(move |wraps| {
            let shift = self.scroll.as_ivec2() - wraps * side;
            let in_map = rect.overlap(self.whole())?.overlap(self.whole().moved(-shift))?;
            Some(Piece { in_map, viewport_corner: self.corner.as_ivec2() + shift })
        })
    }
}
