//! A renderer of a test's own, for swapping shaders.

use super::{Frame, Shot, headless};
use ashlight::{
    Antialiasing, CustomMaterial, LightPass, Output, Renderer, Scene, ShaderSource, Statistics, host::Headless,
};

pub const BOTH_PASSES: [LightPass; 2] = [LightPass::Forward, LightPass::Deferred];

/// The default settings, less anti-aliasing.
pub struct Workshop(pub Headless);

impl Workshop {
    pub fn new() -> Self {
        let mut host = headless();
        host.renderer_mut().configure(|settings| settings.antialiasing = Antialiasing::Off).unwrap();
        Self(host)
    }

    pub fn renderer(&mut self) -> &mut Renderer {
        self.0.renderer_mut()
    }

    pub fn statistics(&self) -> &Statistics {
        self.0.renderer().statistics()
    }

    pub fn use_pass(&mut self, pass: LightPass) {
        self.renderer().configure(|settings| settings.light_pass = pass).unwrap();
    }

    #[track_caller]
    pub fn use_function(&mut self, source: ShaderSource) {
        let request = self.renderer().set_point_light_shader(source);
        self.renderer().wait_for_shader(&request).unwrap_or_else(|error| panic!("{error}"));
    }

    #[track_caller]
    pub fn use_material(&mut self, name: &str, material: CustomMaterial) {
        let request = self.renderer().set_material(name, material);
        self.renderer().wait_for_shader(&request).unwrap_or_else(|error| panic!("{error}"));
    }

    /// Linear radiance.
    #[track_caller]
    pub fn radiance(&mut self, scene: &mut Scene, shot: Shot) -> Frame {
        shot.render(&mut self.0, scene, Output::Linear)
    }
}

/// A point-light function in `mine.glsl`. `helpers` stands on line 1, and `body` starts on line 3.
pub fn function_with(helpers: &str, body: &str) -> ShaderSource {
    let head = "vec3 point_light_contribution(PointLight light, Surface surface) {";
    ShaderSource::new("mine.glsl", format!("{helpers}\n{head}\n{body}\n}}\n"))
}

pub fn function(body: &str) -> ShaderSource {
    function_with("", body)
}

/// One of `glsl/materials/`. Tests run in the project's root.
pub fn sample_material(name: &str) -> CustomMaterial {
    CustomMaterial::load(format!("glsl/materials/{name}.toml")).unwrap()
}
