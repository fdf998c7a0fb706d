//! Checks of single numbers, whose errors name the field, the value and the rule.

use crate::error::{Error, Result};
use std::fmt::Display;

/// `rule` completes "it must be".
pub(super) fn require(holds: bool, field: &str, value: impl Display, rule: impl Display) -> Result<()> {
    if holds {
        return Ok(());
    }
    Err(Error::invalid(format!("{field} is {value}; it must be {rule}")))
}

pub(super) fn finite(field: &str, value: f32) -> Result<()> {
    require(value.is_finite(), field, value, "finite")
}

pub(super) fn not_negative(field: &str, value: f32) -> Result<()> {
    let holds = value.is_finite() && value >= 0.0;
    require(holds, field, value, "finite and 0 or more")
}

pub(super) fn positive(field: &str, value: f32) -> Result<()> {
    let holds = value.is_finite() && value > 0.0;
    require(holds, field, value, "finite and above 0")
}

pub(super) fn fraction(field: &str, value: f32) -> Result<()> {
    require((0.0..=1.0).contains(&value), field, value, "from 0 to 1")
}
