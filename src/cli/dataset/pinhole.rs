//! A camera as OpenCV has it: x is right, y down and z ahead, and the first pixel's middle is (0, 0).

use crate::scene::Camera;
use glam::{DAffine3, DMat3, DMat4, DVec2, DVec3, UVec2};
use serde_json::{Value, json};

pub struct Pinhole {
    pub camera: Camera,
    pub size: UVec2,
    /// From the world's directions to the camera's.
    to_camera: DMat3,
    /// In pixels.
    focal: f64,
    middle: DVec2,
}

impl Pinhole {
    pub fn new(camera: &Camera, size: UVec2) -> Self {
        Self {
            camera: *camera,
            size,
            to_camera: (camera.axes() * DMat3::from_diagonal(DVec3::new(1.0, -1.0, 1.0))).transpose(),
            focal: f64::from(size.y) / 2.0 / camera.half_extent(1.0).y,
            middle: (size.as_dvec2() - 1.0) / 2.0,
        }
    }

    /// From the eye to what a pixel shows, were that 1 m ahead.
    pub fn ray(&self, pixel: DVec2) -> DVec3 {
        self.to_camera.transpose() * ((pixel - self.middle) / self.focal).extend(1.0)
    }

    /// The pixel that an offset from the eye falls on, and how far ahead it is. The pixel means nothing unless it is ahead.
    pub fn project(&self, offset: DVec3) -> (DVec2, f64) {
        let seen = self.to_camera * offset;
        (seen.truncate() / seen.z * self.focal + self.middle, seen.z)
    }

    /// From the world to a pixel's column and row, each times its depth, and that depth.
    pub fn projection(&self) -> DAffine3 {
        let intrinsics = DMat3::from_cols(DVec3::X * self.focal, DVec3::Y * self.focal, self.middle.extend(1.0));
        DAffine3::from_mat3(intrinsics * self.to_camera) * DAffine3::from_translation(-self.camera.eye)
    }

    pub fn describe(&self, view: &mut Value) {
        let Self { camera, size, focal, middle, .. } = *self;
        let to_world = DMat4::from_translation(camera.eye) * DMat4::from_mat3(self.to_camera.transpose());
        view["width"] = size.x.into();
        view["height"] = size.y.into();
        view["eye"] = json!(camera.eye.to_array());
        view["fov"] = camera.fov.into();
        view["roll"] = camera.roll.into();
        view["intrinsics"] = json!([[focal, 0.0, middle.x], [0.0, focal, middle.y], [0.0, 0.0, 1.0]]);
        view["camera_to_world"] = json!(to_world.transpose().to_cols_array_2d());
        view["world_to_camera"] = json!(to_world.inverse().transpose().to_cols_array_2d());
    }
}
