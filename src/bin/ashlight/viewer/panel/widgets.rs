//! Rows that several sections have. Each returns whether the user changed its value.

use ashlight::{Color, glam::Vec3};
use egui::{ComboBox, DragValue, Slider, SliderClamping, Ui, emath::Numeric};
use std::ops::RangeInclusive;

/// A value outside the range is kept, and can be typed.
pub fn slider<T: Numeric>(ui: &mut Ui, label: &str, value: &mut T, range: RangeInclusive<T>) -> bool {
    ui.add(Slider::new(value, range).clamping(SliderClamping::Never).text(label)).changed()
}

/// The same over orders of magnitude.
pub fn wide_slider<T: Numeric>(ui: &mut Ui, label: &str, value: &mut T, range: RangeInclusive<T>) -> bool {
    let slider = Slider::new(value, range).logarithmic(true).smallest_positive(1e-2).clamping(SliderClamping::Never);
    ui.add(slider.text(label)).changed()
}

/// Shown in degrees.
pub fn angle(ui: &mut Ui, label: &str, radians: &mut f32, degrees: RangeInclusive<f32>) -> bool {
    let mut shown = radians.to_degrees();
    let changed = ui
        .add(Slider::new(&mut shown, degrees).clamping(SliderClamping::Edits).suffix("°").max_decimals(1).text(label))
        .changed();
    if changed {
        *radians = shown.to_radians();
    }
    changed
}

/// A unit vector, as a heading from +Z and a height above the horizon.
pub fn direction(ui: &mut Ui, direction: &mut Vec3) -> bool {
    let (mut heading, mut height) = (direction.x.atan2(direction.z), direction.y.clamp(-1.0, 1.0).asin());
    let changed = angle(ui, "heading", &mut heading, -180.0..=180.0) | angle(ui, "height", &mut height, -89.9..=89.9);
    if changed {
        *direction = Vec3::new(heading.sin() * height.cos(), height.sin(), heading.cos() * height.cos());
    }
    changed
}

pub fn color(ui: &mut Ui, label: &str, color: &mut Color) -> bool {
    let mut linear = color.to_linear().to_array();
    let changed = ui.horizontal(|ui| (ui.color_edit_button_rgb(&mut linear).changed(), ui.label(label))).inner.0;
    if changed {
        *color = Color::Linear(linear);
    }
    changed
}

pub fn numbers(ui: &mut Ui, label: &str, values: &mut [f32]) -> bool {
    let row = ui.horizontal_wrapped(|ui| {
        let changes = values
            .iter_mut()
            .filter_map(|value| ui.add(DragValue::new(value).speed(0.01).max_decimals(3)).changed().then_some(()))
            .count();
        ui.label(label);
        changes > 0
    });
    row.inner
}

pub fn choice<T: Copy + PartialEq + std::fmt::Debug>(ui: &mut Ui, label: &str, value: &mut T, choices: &[T]) {
    ComboBox::from_label(label).selected_text(format!("{value:?}")).show_ui(ui, |ui| {
        for &choice in choices {
            ui.selectable_value(value, choice, format!("{choice:?}"));
        }
    });
}

/// A check box that gives `value` its `default`, or takes it away.
pub fn optional<T>(ui: &mut Ui, label: &str, value: &mut Option<T>, default: impl FnOnce() -> Option<T>) -> bool {
    let mut is_set = value.is_some();
    let changed = ui.checkbox(&mut is_set, label).changed();
    if changed {
        *value = is_set.then(default).flatten();
    }
    changed
}
