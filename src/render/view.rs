//! The camera as shaders see it. Everything is relative to the eye, so nothing shakes far from the origin.

use super::Settings;
use super::conditions::Conditions;
use crate::gpu::Uniforms;
use crate::scene::Camera;
use glam::{DMat3, DMat4, DVec2, DVec3, DVec4, UVec2, Vec2};

pub const NEAR_M: f64 = 0.12;
/// Shaders' patterns repeat over this distance.
const WRAP_M: f64 = 4096.0;

#[derive(Debug, Clone, Copy)]
pub struct View {
    pub camera: Camera,
    pub size: UVec2,
    /// The picture is shifted right and up by this many pixels.
    pub jitter: Vec2,
    /// Its place among the views of a still, and the corner and size of the only pixels whose surfaces are wanted.
    pub number: u32,
    pub scissor: Option<(UVec2, UVec2)>,
    pub seconds: f64,
    pub hour: f64,
    pub night: f32,
    pub wind: Vec2,
    pub drift: DVec2,
    /// Towards the sun or the moon.
    pub sun: DVec3,
    pub detail_distance: f64,
    /// The level of the water, for a mirrored view, which sees nothing below it.
    pub floor: Option<f64>,
}

impl View {
    pub fn new(camera: &Camera, settings: &Settings, conditions: &Conditions, night: f32) -> Self {
        let Settings { size, seconds, hour, .. } = *settings;
        let (wind, drift) = (conditions.wind, conditions.drift(seconds));
        let detail_distance = settings.quality.detail_distance();
        Self {
            camera: *camera,
            size,
            jitter: Vec2::ZERO,
            number: 0,
            scissor: None,
            seconds,
            hour,
            night,
            wind,
            drift,
            sun: DVec3::Z,
            detail_distance,
            floor: None,
        }
    }

    pub fn aspect(&self) -> f64 {
        f64::from(self.size.x) / f64::from(self.size.y)
    }

    pub fn half_extent(&self) -> DVec2 {
        self.camera.half_extent(self.aspect())
    }

    /// For `lib/view.glsl`.
    pub fn uniforms(&self) -> Uniforms<'static> {
        let shift = DMat4::from_translation(self.clip_jitter().extend(0.0));
        self.uniforms_through(shift * perspective(&self.camera, self.aspect()))
    }

    fn clip_jitter(&self) -> DVec2 {
        2.0 * self.jitter.as_dvec2() / self.size.as_dvec2()
    }

    /// The same, seen through another projection from the eye's space.
    pub fn uniforms_through(&self, projection: DMat4) -> Uniforms<'static> {
        let eye = self.camera.eye;
        let mut axes = self.camera.axes() * DMat3::from_diagonal(self.half_extent().extend(1.0));
        axes.z_axis -= axes * self.clip_jitter().extend(0.0);
        Uniforms::default()
            .with("view_projection", projection.as_mat4())
            .with("view_axes", axes.as_mat3())
            .with("view_roll", Vec2::from_angle(self.camera.roll.to_radians() as f32))
            .with("view_size", self.size.as_vec2())
            .with("view_near", NEAR_M as f32)
            .with("view_eye", DVec3::new(eye.x.rem_euclid(WRAP_M), eye.y.rem_euclid(WRAP_M), eye.z).as_vec3())
            .with("view_clock", self.seconds as f32)
            .with("view_hour", self.hour.rem_euclid(24.0) as f32)
            .with("view_night", self.night)
            .with("view_sun", self.sun.as_vec3())
            .with("view_wind", self.wind)
            .with("view_drift", self.drift.as_vec2())
            .with("view_detail_distance", self.detail_distance as f32)
            .with("view_floor", self.floor.map_or(0.0, |level| (level - eye.z) as f32))
    }
}

/// From metres about a camera's eye to clip space, with reversed depth and no far plane.
pub fn perspective(camera: &Camera, aspect: f64) -> DMat4 {
    let (axes, half) = (camera.axes(), camera.half_extent(aspect));
    let [right, up, ahead] = [axes.x_axis / half.x, axes.y_axis / half.y, axes.z_axis].map(|row| row.extend(0.0));
    DMat4::from_cols(right, up, DVec4::W * NEAR_M, ahead).transpose()
}
