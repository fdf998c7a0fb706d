//! `light-culling`: lists the lights of each bin, which is a tile of the screen over a span of depth.
//!
//! The lists share one pool. A bin that finds it full tries every light, and the pool then grows.

use super::{Pass, Setup, squares};
use crate::{
    Result,
    block::glsl,
    gpu::{buffer::Buffer, context::Gpu, pipeline::shader},
};
use ash::vk;
use glam::UVec2;
use std::sync::Arc;

/// Bytes of `AshTile` and `SliceExtent`.
const TILE_BYTES: usize = 8 + 16 * glsl::SLICES as usize;
const EXTENT_BYTES: usize = 12;
/// The pool starts with room for this many lights in every bin. Most bins are empty.
const ENTRIES_PER_BIN: usize = 64;

pub(crate) struct Bins {
    pub(crate) tiles: Buffer,
    pub(crate) entries: Buffer,
    pub(crate) region_bits: Buffer,
    pub(crate) spheres: Buffer,
    pub(crate) extents: Buffer,
    /// The entries that a finished frame asked for.
    pub(crate) entries_wanted: u32,
}

pub(crate) struct LightCulling {
    regions: vk::Pipeline,
    slices: vk::Pipeline,
    bins: vk::Pipeline,
    lights: u32,
    /// 2 with open bins.
    kinds_of_bin: u32,
    region_bytes: usize,
}

impl Bins {
    pub(crate) fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        Ok(Self {
            tiles: Buffer::storage(gpu, "light tiles", TILE_BYTES)?,
            entries: Buffer::storage(gpu, "light bin entries", 0)?,
            region_bits: Buffer::storage(gpu, "light region bits", 0)?,
            spheres: Buffer::storage(gpu, "light spheres", 0)?,
            extents: Buffer::storage(gpu, "tile slice extents", 0)?,
            entries_wanted: 0,
        })
    }
}

pub(crate) fn tile_columns(size: UVec2) -> u32 {
    squares(size, glsl::TILE_SIZE).x
}

impl LightCulling {
    pub(crate) fn prepare(
        setup: &Setup<'_>,
        bins: &mut Bins,
        size: UVec2,
        lights: u32,
        open_bins: bool,
    ) -> Result<Self> {
        let gpu = &setup.uploads.gpu;
        let count = |side| squares(size, side).element_product() as usize;
        let (tiles, kinds_of_bin) = (count(glsl::TILE_SIZE), 1 + u32::from(open_bins));
        let slices = tiles * glsl::SLICES as usize;
        let region_bytes = count(glsl::REGION_SIZE) * lights.div_ceil(128) as usize * 16;
        let entries =
            (slices * kinds_of_bin as usize * ENTRIES_PER_BIN.min(lights as usize)).max(bins.entries_wanted as usize);
        bins.tiles.reserve(gpu, tiles * TILE_BYTES)?;
        bins.entries.reserve(gpu, (4 * entries).min(gpu.limits.max_storage_buffer_range as usize & !3))?;
        bins.region_bits.reserve(gpu, region_bytes)?;
        bins.spheres.reserve(gpu, 16 * lights as usize)?;
        bins.extents.reserve(gpu, slices * EXTENT_BYTES)?;
        Ok(Self {
            regions: setup.compute_pipeline(shader!("light_regions.comp"), 0)?,
            slices: setup.compute_pipeline(shader!("light_slices.comp"), 0)?,
            bins: setup.compute_pipeline(shader!("light_bins.comp"), 0)?,
            lights,
            kinds_of_bin,
            region_bytes,
        })
    }

    pub(crate) fn record(&self, pass: &Pass<'_>, bins: &Bins) {
        let size = pass.images.size();
        pass.commands.zero(&bins.region_bits, self.region_bytes);
        pass.commands.barrier(&[]);
        pass.dispatch_over_lights(self.regions, self.lights);
        pass.dispatch(self.slices, squares(size, glsl::TILE_SIZE).extend(1));
        pass.commands.barrier(&[]);
        pass.dispatch(self.bins, squares(size, glsl::REGION_SIZE).extend(self.kinds_of_bin));
        pass.commands.barrier(&[]);
    }
}
