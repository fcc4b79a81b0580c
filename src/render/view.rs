//! The camera as shaders see it. Everything is relative to the eye, so nothing shakes far from the origin.

use super::Settings;
use crate::gpu::Uniforms;
use crate::scene::Camera;
use glam::{DMat3, DMat4, DVec2, DVec3, DVec4, UVec2};

const NEAR_M: f64 = 0.12;
/// Shaders' patterns repeat over this distance.
const WRAP_M: f64 = 4096.0;

#[derive(Debug, Clone, Copy)]
pub struct View {
    pub camera: Camera,
    size: UVec2,
    seconds: f64,
    night: f32,
}

impl View {
    pub fn new(camera: &Camera, settings: &Settings, night: f32) -> Self {
        Self { camera: *camera, size: settings.size, seconds: settings.seconds, night }
    }

    pub fn aspect(&self) -> f64 {
        f64::from(self.size.x) / f64::from(self.size.y)
    }

    pub fn half_extent(&self) -> DVec2 {
        self.camera.half_extent(self.aspect())
    }

    /// For `lib/view.glsl`. The projection has reversed depth and no far plane.
    pub fn uniforms(&self) -> Uniforms<'static> {
        let (axes, half) = (self.camera.axes(), self.half_extent());
        let rows = [
            (axes.x_axis / half.x).extend(0.0),
            (axes.y_axis / half.y).extend(0.0),
            DVec4::W * NEAR_M,
            axes.z_axis.extend(0.0),
        ];
        self.uniforms_through(DMat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose())
    }

    /// The same, seen through another projection from the eye's space.
    pub fn uniforms_through(&self, projection: DMat4) -> Uniforms<'static> {
        let eye = self.camera.eye;
        Uniforms::default()
            .with("view_projection", projection.as_mat4())
            .with("view_axes", (self.camera.axes() * DMat3::from_diagonal(self.half_extent().extend(1.0))).as_mat3())
            .with("view_size", self.size.as_vec2())
            .with("view_near", NEAR_M as f32)
            .with("view_eye", DVec3::new(eye.x.rem_euclid(WRAP_M), eye.y.rem_euclid(WRAP_M), eye.z).as_vec3())
            .with("view_clock", self.seconds as f32)
            .with("view_night", self.night)
    }
}
