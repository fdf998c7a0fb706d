//! The settings of shadows.

use crate::{Error, Result, block};
use serde::{Deserialize, Serialize};
use std::{fmt::Display, ops::RangeInclusive};

/// How shadow maps are sized and sampled. A change shows in the next frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShadowSettings {
    /// The side of each of the sun's cascades, in texels: 16 to half the device's largest image. Default 2048.
    pub map_size: u32,
    /// How far a receiver is moved towards the light, in texels: 0 to 1000. Default 0.5.
    pub bias: f32,
    /// How far it is moved along its normal under grazing light, in texels: 0 to 1000. Default 0.5.
    pub slope_scale: f32,
    /// How far from the camera the sun's shadows reach, in metres. Default 0, which fits the scene.
    pub half_extent: f32,
    /// The sun's cascades, 1 to 4. Fewer are drawn where one already holds the whole scene. Default 4.
    pub cascades: u32,
    /// The side that the atlas of point and spot lights may grow to: a power of two from 256 to the
    /// device's largest image. Tiles shrink to fit it. Default 8192.
    pub atlas_size: u32,
    /// How many point and spot lights get shadow maps, up to 1024. Default 256.
    pub max_casters: u32,
    /// Multiplies the side of each positional tile: 0.01 to 16. Default 1.
    pub resolution_scale: f32,
    /// Whether maps are kept from frame to frame. It changes speed, not pixels. Default `true`.
    pub cache: bool,
}

impl Default for ShadowSettings {
    fn default() -> Self {
        Self {
            map_size: 2048,
            bias: 0.5,
            slope_scale: 0.5,
            half_extent: 0.0,
            cascades: block::CASCADE_COUNT,
            atlas_size: 8192,
            max_casters: block::DEFAULT_CASTERS,
            resolution_scale: 1.0,
            cache: true,
        }
    }
}

impl ShadowSettings {
    /// `largest_image` is the longest side that the device can render to.
    pub(crate) fn validate(&self, largest_image: u32) -> Result<()> {
        within("map_size", self.map_size, 16..=largest_image / 2)?;
        within("bias", self.bias, 0.0..=1000.0)?;
        within("slope_scale", self.slope_scale, 0.0..=1000.0)?;
        within("half_extent", self.half_extent, 0.0..=1e9)?;
        within("cascades", self.cascades, 1..=block::CASCADE_COUNT)?;
        within("atlas_size", self.atlas_size, 256..=largest_image)?;
        within("max_casters", self.max_casters, 0..=block::MAX_CASTERS)?;
        within("resolution_scale", self.resolution_scale, 0.01..=16.0)?;
        if !self.atlas_size.is_power_of_two() {
            return Err(Error::invalid(format!(
                "shadows.atlas_size is {}, which is not a power of two",
                self.atlas_size
            )));
        }
        Ok(())
    }
}

fn within<T: PartialOrd + Display>(key: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::limit(&format!("shadows.{key}"), value, format_args!("{} to {}", range.start(), range.end())))
}
