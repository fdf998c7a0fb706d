//! Pictures that know their camera, so that they can be read at points of the world.

use ashlight::{
    Camera, Output, Scene,
    glam::{Mat4, UVec2, Vec2, Vec3, Vec3Swizzles},
    host::Headless,
};
use std::ops::{Add, Mul};

/// A camera and a picture's size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub camera: Camera,
    pub size: [u32; 2],
}

impl Shot {
    /// In perspective, 60 degrees high.
    pub fn looking(eye: Vec3, target: Vec3, size: [u32; 2]) -> Self {
        let near = eye.distance(target) / 100.0;
        Self { camera: Camera::perspective(60_f32.to_radians(), near).looking_at(eye, target, Vec3::Y), size }
    }

    /// A square plan of the floor, with -Z at the top. What is above `eye` is unseen, and still casts.
    pub fn plan(eye: Vec3, half_side: f32, pixels: u32) -> Self {
        let camera = Camera::orthographic(half_side, 0.0, 2.0 * eye.y).looking_at(eye, eye.with_y(0.0), Vec3::NEG_Z);
        Self { camera, size: [pixels; 2] }
    }

    /// Fails on a validation message, and on a pixel that is negative or not finite.
    #[track_caller]
    pub fn render(self, host: &mut Headless, scene: &mut Scene, output: Output) -> Frame {
        let picture = host.render(&scene.snapshot(), self.camera, self.size, output);
        let pixels = picture.unwrap_or_else(|error| panic!("{error}")).pixels().to_vec();
        let bad = pixels.iter().position(|pixel| !pixel.is_finite() || pixel.min_element() < 0.0);
        assert_eq!(bad.map(|index| (index, pixels[index])), None, "a pixel is negative or not finite");
        Frame { shot: self, pixels }
    }

    /// Window coordinates, if the point is in view. A pixel's centre lies at +0.5.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.clip_from_world() * point.extend(1.0);
        let window = (clip.truncate().xy() / clip.w + 1.0) / 2.0 * self.extent();
        (clip.w > 0.0 && window.min_element() >= 0.0 && window.cmplt(self.extent()).all()).then_some(window)
    }

    /// Column and row of the pixel that shows a point.
    #[track_caller]
    pub fn pixel_of(&self, point: Vec3) -> [u32; 2] {
        self.window_of(point).as_uvec2().into()
    }

    /// Where the ray through each pixel's centre meets y = 0, if it does.
    pub fn floor_points(self) -> impl Iterator<Item = Option<Vec3>> {
        let (world_from_clip, [width, height]) = (self.clip_from_world().as_dmat4().inverse(), self.size);
        (0..width * height).map(move |index| {
            let device = (UVec2::new(index % width, index / width).as_vec2() + 0.5) / self.extent() * 2.0 - 1.0;
            let [near, far] = [1.0, 0.01].map(|depth| world_from_clip.project_point3(device.extend(depth).into()));
            (far.y < near.y).then(|| near.lerp(far, near.y / (near.y - far.y)).as_vec3().with_y(0.0))
        })
    }

    #[track_caller]
    fn window_of(&self, point: Vec3) -> Vec2 {
        let Some(window) = self.project(point) else { panic!("{point} is out of view") };
        window
    }

    fn extent(&self) -> Vec2 {
        UVec2::from(self.size).as_vec2()
    }

    fn clip_from_world(&self) -> Mat4 {
        self.camera.projection(self.extent().x / self.extent().y) * self.camera.view()
    }
}

/// Colours, or V, in rows from the top.
#[derive(Clone, PartialEq)]
pub struct Frame<T = Vec3> {
    pub shot: Shot,
    pub pixels: Vec<T>,
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Frame<T> {
    /// Past an edge, the pixel at that edge.
    pub fn pixel(&self, x: u32, y: u32) -> T {
        let [width, height] = self.shot.size;
        self.pixels[(y.min(height - 1) * width + x.min(width - 1)) as usize]
    }

    /// The value where a point is seen, interpolated between four pixels.
    #[track_caller]
    pub fn at(&self, point: Vec3) -> T {
        let place = (self.shot.window_of(point) - 0.5).max(Vec2::ZERO);
        let (UVec2 { x, y }, share) = (place.as_uvec2(), place.fract());
        let row = |y| self.pixel(x, y) * (1.0 - share.x) + self.pixel(x + 1, y) * share.x;
        row(y) * (1.0 - share.y) + row(y + 1) * share.y
    }

    /// Each pixel that looks down, with the point of the plane y = 0 behind it.
    pub fn floor(&self) -> impl Iterator<Item = (Vec3, T)> {
        self.shot.floor_points().zip(&self.pixels).filter_map(|(point, value)| Some((point?, *value)))
    }
}

impl Frame {
    /// This over another, which is NaN where that one is black.
    pub fn over(&self, other: &Self) -> Frame<f32> {
        let ratio =
            |(a, b): (&Vec3, &Vec3)| if *b == Vec3::ZERO { f32::NAN } else { a.element_sum() / b.element_sum() };
        Frame { shot: self.shot, pixels: self.pixels.iter().zip(&other.pixels).map(ratio).collect() }
    }

    pub fn mean(&self) -> Vec3 {
        self.pixels.iter().sum::<Vec3>() / self.pixels.len() as f32
    }

    /// How many pixels are not black.
    pub fn lit_count(&self) -> usize {
        self.pixels.iter().filter(|pixel| **pixel != Vec3::ZERO).count()
    }
}

impl Frame<f32> {
    /// The least and the greatest V, where there is light.
    #[track_caller]
    pub fn range(&self) -> (f32, f32) {
        range_of(self.pixels.iter().copied())
    }

    /// The same on a part of the floor.
    #[track_caller]
    pub fn range_on_floor(&self, part: impl Fn(Vec3) -> bool) -> (f32, f32) {
        range_of(self.floor().filter(|(point, _)| part(*point)).map(|(_, value)| value))
    }

    /// Square metres of shadow in a [`Shot::plan`].
    pub fn shadow_area(&self) -> f32 {
        self.area_of(|value| 1.0 - value)
    }

    /// Square metres of a [`Shot::plan`] that are neither lit nor dark.
    pub fn penumbra_area(&self) -> f32 {
        self.area_of(|value| f32::from((0.05..0.95).contains(&value)))
    }

    fn area_of(&self, share: impl Fn(f32) -> f32) -> f32 {
        let side = 2.0 / (self.shot.camera.projection(1.0).x_axis.x * self.shot.size[1] as f32);
        self.pixels.iter().copied().filter(|value| !value.is_nan()).map(share).sum::<f32>() * side * side
    }
}

/// The least and the greatest of the values that are not NaN. There must be one.
#[track_caller]
pub fn range_of(values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    let widen = |(low, high): (f32, f32), value| (low.min(value), high.max(value));
    let (low, high) = values.into_iter().fold((f32::INFINITY, f32::NEG_INFINITY), widen);
    assert!(low <= high, "there is nothing to measure");
    (low, high)
}
