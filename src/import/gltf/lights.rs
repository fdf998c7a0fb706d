//! Punctual lights and cameras.

use super::{File, at};
use crate::{
    Error, Result,
    scene::{
        camera::Lens,
        color::Color,
        light::{Light, Spot},
        model::{ModelCamera, ModelLight},
    },
};
use gltf::json::{
    self,
    extensions::scene::khr_lights_punctual as punctual,
    validation::Checked::{Invalid, Valid},
};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

pub(super) fn read_lights(file: &File) -> Result<Vec<ModelLight>> {
    let lights = file.document.extensions.punctual.lights.iter().enumerate();
    lights.map(|(index, json)| read_light(json).map_err(at("light", index))).collect()
}

fn read_light(json: &punctual::Light) -> Result<ModelLight> {
    let mut light = match json.type_ {
        Valid(punctual::Type::Directional) => Light::sun(json.intensity),
        Valid(punctual::Type::Point | punctual::Type::Spot) => {
            let mut light = Light::point(json.intensity);
            // Exporters write 0 for a light without end.
            light.range = json.range.filter(|&range| range != 0.0);
            light
        }
        Invalid => return Err(Error::invalid("its type is not directional, point or spot")),
    };
    light.color = Color::Linear(json.color);
    if json.type_ == Valid(punctual::Type::Spot) {
        let (inner, outer) =
            (json.spot.as_ref()).map_or((0.0, FRAC_PI_4), |spot| (spot.inner_cone_angle, spot.outer_cone_angle));
        // Rounding, or an editor's wider cone, puts these past their bounds.
        let angle = outer.min(FRAC_PI_2);
        light.spot = Some(Spot { angle, inner_angle: inner.min(angle) });
    }
    light.validate()?;
    Ok(ModelLight {
        name: json.name.as_deref().map(Into::into),
        light,
        directional: json.type_ == Valid(punctual::Type::Directional),
    })
}

pub(super) fn read_cameras(file: &File) -> Result<Vec<ModelCamera>> {
    let camera = |(index, json): (usize, &json::Camera)| {
        Ok(ModelCamera {
            name: json.name.as_deref().map(Into::into),
            lens: read_lens(json).map_err(at("camera", index))?,
        })
    };
    file.document.cameras.iter().enumerate().map(camera).collect()
}

fn read_lens(json: &json::Camera) -> Result<Lens> {
    match (json.type_, &json.perspective, &json.orthographic) {
        (Valid(json::camera::Type::Perspective), Some(lens), _) => {
            let (y_fov, near) = (lens.yfov, lens.znear);
            if !(y_fov > 0.0 && y_fov < PI && near > 0.0 && near.is_finite()) {
                return Err(Error::invalid(format!(
                    "its yfov is {y_fov} and its znear {near}; both must be above 0, and yfov below pi"
                )));
            }
            let far = lens.zfar.filter(|&far| far > near && far.is_finite());
            Ok(Lens::Perspective { y_fov, near, far })
        }
        (Valid(json::camera::Type::Orthographic), _, Some(lens)) => {
            let (half_height, near, far) = (lens.ymag.abs(), lens.znear, lens.zfar);
            if !(half_height.is_normal() && far > near && (far - near).is_finite()) {
                return Err(Error::invalid(format!(
                    "its ymag is {half_height}, its znear {near} and its zfar {far}; it sees nothing"
                )));
            }
            Ok(Lens::Orthographic { half_height, near, far })
        }
        _ => Err(Error::invalid("it lacks the `perspective` or `orthographic` that its type names")),
    }
}
