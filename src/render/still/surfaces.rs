//! Reads a part of a G-buffer back from the device.

use super::Region;
use crate::error::Result;
use crate::gpu::{Format, Framebuffer};
use crate::render::Frame;
use crate::render::gbuffer::GBuffer;
use glam::{DVec3, Vec3A, Vec4};

const OUTPUTS: [&str; 4] = ["place", "facing", "diffuse", "mirror"];

/// What a pixel shows.
#[derive(Debug, Clone, Copy)]
pub struct Surface {
    /// From the middle of the lens.
    pub position: Vec3A,
    pub normal: Vec3A,
    pub roughness: f32,
    pub diffuse: Vec3A,
    pub translucency: f32,
    /// The share of its surroundings that it mirrors, and the share of that which its clear coat does.
    pub mirrored: f32,
    pub coat_share: f32,
    /// Indoors, the way to its chief light.
    pub to_room_light: Option<Vec3A>,
}

/// The outputs of `shaders/still_surfaces.frag`, from the bottom row up.
pub struct Surfaces {
    outputs: Vec<Vec<Vec4>>,
    /// From the middle of the lens to this view's eye.
    shift: Vec3A,
}

impl Surfaces {
    pub fn read(frame: &Frame, gbuffer: &GBuffer, region: Region, lens_middle: DVec3) -> Result<Self> {
        let mut target = Framebuffer::new(&OUTPUTS.map(|name| (name, Format::Floats)));
        let uniforms = frame.view.uniforms().and(&gbuffer.uniforms()).with("first_pixel", region.corner.as_vec2());
        target.canvas(frame.gpu, region.size)?.fill(&*frame.program("still_surfaces.frag", &[])?, &uniforms)?;
        let outputs = (0..OUTPUTS.len()).map(|i| target.texture(i).read_floats()).collect::<Result<_>>()?;
        Ok(Self { outputs, shift: (frame.view.camera.eye - lens_middle).as_vec3().into() })
    }

    /// None for the sky.
    #[inline]
    pub fn at(&self, pixel: usize) -> Option<Surface> {
        let [place, facing, diffuse, mirror] = [0, 1, 2, 3].map(|i| self.outputs[i][pixel]);
        if place.w == 0.0 {
            return None;
        }
        let way = Vec3A::from_vec4(mirror);
        Some(Surface {
            position: Vec3A::from_vec4(place) + self.shift,
            normal: Vec3A::from_vec4(facing),
            roughness: facing.w,
            diffuse: Vec3A::from_vec4(diffuse),
            translucency: diffuse.w,
            mirrored: place.w,
            coat_share: mirror.w,
            to_room_light: (way != Vec3A::ZERO).then_some(way),
        })
    }
}
