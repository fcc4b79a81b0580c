//! The sky pass's picture in every direction, clouds and all, for the rays that meet nothing.

use crate::error::Result;
use crate::gpu::{Format, Framebuffer};
use crate::render::Frame;
use crate::render::gbuffer::GBuffer;
use crate::render::sky::SkyPass;
use crate::scene::Camera;
use glam::{DVec3, Mat3A, UVec2, Vec2, Vec3A, Vec3Swizzles, Vec4};

const SIDE: usize = 192;
/// The sun and the moon are sampled by themselves. So within this angle of one, the sky is that beside it.
const DISC_RADIANS: f32 = 0.05;

pub struct SkyBox {
    /// East, north, up, west, south and down: the turn into each face's view, and its texels.
    faces: Vec<(Mat3A, Vec<Vec4>)>,
    to_disc: Vec3A,
}

impl SkyBox {
    pub fn new(frame: &mut Frame, sky: &mut SkyPass) -> Result<Self> {
        let (view, mut faces) = (frame.view, Vec::new());
        let (mut nothing, mut target) = (GBuffer::new(), Framebuffer::single(Format::Floats));
        frame.view.size = UVec2::splat(SIDE as u32);
        nothing.canvas(frame.gpu, frame.view.size)?.clear_depth();
        for forward in DVec3::AXES.into_iter().chain(DVec3::AXES.map(|axis| -axis)) {
            frame.view.camera = Camera { forward, fov: 90.0, roll: 0.0, ..view.camera };
            sky.draw(frame, &nothing, &mut target)?;
            faces.push((frame.view.camera.axes().transpose().as_mat3().into(), target.texture(0).read_floats()?));
        }
        frame.view = view;
        Ok(Self { faces, to_disc: frame.atmosphere.key_direction.as_vec3().into() })
    }

    pub fn radiance(&self, mut direction: Vec3A) -> Vec3A {
        if direction.distance_squared(self.to_disc) < DISC_RADIANS * DISC_RADIANS {
            direction = self.to_disc + (direction - self.to_disc).normalize_or(Vec3A::Z) * DISC_RADIANS;
        }
        let axis = direction.abs().max_position();
        let (to_view, texels) = &self.faces[if direction[axis] < 0.0 { axis + 3 } else { axis }];
        let seen = *to_view * direction;
        let at = (seen.xy() / seen.z * 0.5 + 0.5) * SIDE as f32 - 0.5;
        let at = at.clamp(Vec2::ZERO, Vec2::splat(SIDE as f32 - 1.001));
        let (x, y) = (at.x as usize, at.y as usize);
        let row = |y: usize| texels[y * SIDE + x].lerp(texels[y * SIDE + x + 1], at.x - x as f32);
        Vec3A::from_vec4(row(y).lerp(row(y + 1), at.y - y as f32))
    }
}
