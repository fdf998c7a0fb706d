//! Orbits, pans and zooms the camera around a pivot.

use crate::stage::{
    Stage,
    viewpoint::{FreeCamera, Lens, Viewpoint},
};
use ashlight::{
    Result,
    glam::{Quat, Vec3},
};
use egui::{PointerButton, Sense, Ui};

/// Radians for each point that the pointer moves.
const TURN_RATE: f32 = 0.006;
const ZOOM_RATE: f32 = 0.002;
/// Metres from the pivot. They keep the camera's matrices finite.
const DISTANCES: (f32, f32) = (1e-5, 1e8);

/// Takes what the pointer does outside the panel and the markers.
pub fn follow_pointer(ui: &Ui, stage: &mut Stage) -> Result<()> {
    let background = ui.interact(ui.max_rect(), ui.id().with("scene"), Sense::drag());
    let (scroll, pinch, shift) =
        ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta(), input.modifiers.shift));
    let zoom = if background.contains_pointer() { (-scroll * ZOOM_RATE).exp() / pinch } else { 1.0 };
    // The frame of the press also holds the way to it.
    let drag = if background.drag_started() { egui::Vec2::ZERO } else { background.drag_delta() };
    if drag == egui::Vec2::ZERO && zoom == 1.0 {
        return Ok(());
    }

    let mut camera = stage.viewpoint.freed(&stage.scene, ui.max_rect().aspect_ratio())?;
    let mut pivot = pivot(stage, &camera);
    if background.dragged_by(PointerButton::Primary) && !shift {
        turn(&mut camera, pivot, -drag * TURN_RATE);
    } else {
        let metres_per_point = 2.0 * half_height_at(&camera, pivot) / ui.max_rect().height();
        let step = camera.pose.rotation * Vec3::new(-drag.x, drag.y, 0.0) * metres_per_point;
        (camera.pose.translation, pivot) = (camera.pose.translation + step, pivot + step);
    }
    approach(&mut camera, pivot, zoom);
    if camera.camera().validate().is_ok() {
        (stage.viewpoint, stage.pivot) = (Viewpoint::Free(camera), Some(pivot));
    }
    Ok(())
}

/// Unless one was chosen, the point ahead that is level with the middle of the scene.
fn pivot(stage: &mut Stage, camera: &FreeCamera) -> Vec3 {
    stage.pivot.unwrap_or_else(|| {
        let (bounds, eye, ahead) = (stage.scene.bounds(), camera.pose.translation, camera.pose.rotation * Vec3::NEG_Z);
        let distance =
            if bounds.is_empty() { 1.0 } else { (bounds.center() - eye).dot(ahead).max(0.1 * bounds.radius()) };
        eye + ahead * distance
    })
}

fn half_height_at(camera: &FreeCamera, point: Vec3) -> f32 {
    match camera.lens {
        Lens::Perspective { y_fov } => (y_fov / 2.0).tan() * point.distance(camera.pose.translation),
        Lens::Orthographic { half_height } => half_height,
    }
}

/// It stops at the poles, so that up stays up.
fn turn(camera: &mut FreeCamera, pivot: Vec3, angles: egui::Vec2) {
    let pose = &mut camera.pose;
    let pitch = Quat::from_axis_angle((pose.rotation * Vec3::X).normalize(), angles.y);
    let height_of_up = |rotation: Quat| (rotation * Vec3::Y).y;
    let tips_over = height_of_up(pitch * pose.rotation) < height_of_up(pose.rotation).min(0.0);
    let rotation = Quat::from_rotation_y(angles.x) * if tips_over { Quat::IDENTITY } else { pitch };
    pose.translation = pivot + rotation * (pose.translation - pivot);
    pose.rotation = (rotation * pose.rotation).normalize();
}

/// Multiplies the size of what is seen at the pivot.
fn approach(camera: &mut FreeCamera, pivot: Vec3, factor: f32) {
    if let Lens::Orthographic { half_height } = &mut camera.lens {
        *half_height = (*half_height * factor).clamp(DISTANCES.0, DISTANCES.1);
        return;
    }
    let offset = ((camera.pose.translation - pivot) * factor).clamp_length(DISTANCES.0, DISTANCES.1);
    camera.pose.translation = pivot + offset;
    // The planes that a file chose for one place would cut the scene from another.
    (camera.near, camera.far) = (offset.length() / 200.0, None);
}
