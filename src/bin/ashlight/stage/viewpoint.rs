//! Where a stage is seen from.

use ashlight::{Bounds, Camera, NodeId, Result, Scene, Transform, glam::Quat};

#[derive(Clone, Copy)]
pub enum Viewpoint {
    /// The box just fits the picture, whatever its shape.
    Whole(Bounds),
    /// A camera of the file, which its animation may move.
    Node(NodeId),
    Free(FreeCamera),
}

/// A camera whose parts can be read and changed.
#[derive(Clone, Copy)]
pub struct FreeCamera {
    pub pose: Transform,
    pub lens: Lens,
    /// Metres.
    pub near: f32,
    pub far: Option<f32>,
}

#[derive(Clone, Copy)]
pub enum Lens {
    /// The whole vertical angle, in radians.
    Perspective { y_fov: f32 },
    /// Metres.
    Orthographic { half_height: f32 },
}

impl Viewpoint {
    pub fn named(scene: &Scene, name_or_index: &str) -> Result<Self> {
        scene.find_camera(name_or_index).map(Self::Node)
    }

    pub fn camera(&self, scene: &Scene, aspect: f32) -> Result<Camera> {
        match self {
            Self::Whole(bounds) => Ok(Camera::framing(*bounds, aspect)),
            Self::Node(node) => scene.camera_at(*node),
            Self::Free(free) => Ok(free.camera()),
        }
    }

    /// The same view as it is now, cut loose from the scene.
    pub fn freed(&self, scene: &Scene, aspect: f32) -> Result<FreeCamera> {
        match self {
            Self::Free(free) => Ok(*free),
            _ => self.camera(scene, aspect).map(FreeCamera::like),
        }
    }
}

impl FreeCamera {
    /// Solves the projection for its planes: depth is 1 at the near one and 0 at the far one.
    fn like(camera: Camera) -> Self {
        let projection = camera.projection(1.0);
        let (zoom, slope, offset) = (projection.y_axis.y.abs(), projection.z_axis.z, projection.w_axis.z);
        let (lens, near) = if projection.z_axis.w == 0.0 {
            (Lens::Orthographic { half_height: zoom.recip() }, (offset - 1.0) / slope)
        } else {
            (Lens::Perspective { y_fov: 2.0 * zoom.recip().atan() }, offset / (1.0 + slope))
        };
        let rotation = Quat::from_mat4(&camera.view()).inverse().normalize();
        let far = Some(offset / slope).filter(|far| far.is_finite());
        Self { pose: Transform::at(camera.position()).rotated(rotation), lens, near, far }
    }

    pub fn camera(&self) -> Camera {
        let camera = match self.lens {
            Lens::Perspective { y_fov } => Camera::perspective(y_fov, self.near),
            Lens::Orthographic { half_height } => {
                Camera::orthographic(half_height, self.near, self.near + 1000.0 * half_height)
            }
        };
        self.far.map_or(camera, |far| camera.with_far(far)).with_transform(self.pose)
    }
}
