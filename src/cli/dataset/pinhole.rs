//! A camera as OpenCV has it: x is right, y down and z ahead, and the first pixel's middle is (0, 0).

use crate::scene::Camera;
use glam::{DAffine3, DMat3, DMat4, DVec3, UVec2};

pub struct Pinhole {
    pub camera: Camera,
    pub size: UVec2,
}

impl Pinhole {
    pub fn intrinsics(&self) -> DMat3 {
        let focal_px = f64::from(self.size.y) / 2.0 / self.camera.half_extent(1.0).y;
        let middle = (self.size.as_dvec2() - 1.0) / 2.0;
        DMat3::from_cols(DVec3::X * focal_px, DVec3::Y * focal_px, middle.extend(1.0))
    }

    pub fn camera_to_world(&self) -> DMat4 {
        DMat4::from_translation(self.camera.eye) * DMat4::from_mat3(self.axes())
    }

    /// From the world to a pixel's column and row, each times its depth, and that depth.
    pub fn projection(&self) -> DAffine3 {
        DAffine3::from_mat3(self.intrinsics() * self.axes().transpose()) * DAffine3::from_translation(-self.camera.eye)
    }

    fn axes(&self) -> DMat3 {
        self.camera.axes() * DMat3::from_diagonal(DVec3::new(1.0, -1.0, 1.0))
    }
}
