//! What is all round the eye, with its distance, so that reflections can show what is off the screen.

use super::resources::Resources;
use super::side_view::SideView;
use super::view::View;
use super::{Frame, Shading, visible};
use crate::error::Result;
use crate::gpu::{DrawState, Filter, Format, Framebuffer, Texture};
use crate::scene::Camera;
use glam::{DVec3, UVec2, Vec2};

/// Left to right, as `lib/reflections.glsl` expects them.
const FACES: [DVec3; 4] = [DVec3::X, DVec3::NEG_Y, DVec3::NEG_X, DVec3::Y];
/// A face's height over its width. The shader has it too.
const TALLNESS: f64 = 1.25;
/// Its width, as a share of the picture's height.
const WIDTH_SHARE: f64 = 0.22;
const REACH_M: f64 = 120.0;
/// Its share of the detail distance.
const DETAIL: f64 = 0.12;
/// The sun's shadows are drawn only where they fall in view, so here all that faces it has this share of its light.
const SUNLIT_SHARE: f32 = 0.55;

pub struct Panorama {
    face: SideView,
    strip: Framebuffer,
}

impl Panorama {
    pub fn new() -> Self {
        Self { face: SideView::new(), strip: Framebuffer::single(Format::Hdr) }
    }

    pub fn draw(&mut self, frame: &Frame, shading: &Shading, resources: &mut Resources) -> Result<&Texture> {
        let width = ((WIDTH_SHARE * f64::from(frame.view.size.y)) as u32).next_multiple_of(4).clamp(16, 512);
        let size = UVec2::new(width, (f64::from(width) * TALLNESS) as u32);
        let shading = Shading { shadows: None, ..shading.clone() };
        for (place, forward) in (0..).zip(FACES) {
            let camera = Camera { eye: frame.view.camera.eye, forward, fov: 2.0 * TALLNESS.atan().to_degrees() };
            let view = View { camera, size, jitter: Vec2::ZERO, ..frame.view };
            let frustum = camera.frustum(view.aspect()).between(camera.eye, forward, REACH_M);
            let mut aside = frame.aside(view, frustum, DETAIL);
            aside.atmosphere.key_light *= SUNLIT_SHARE;
            self.face.draw(&aside, &visible::opaque(&aside, resources).draws, &shading, resources)?;

            let corner = UVec2::new(place * width, 0);
            let uniforms = (view.uniforms().and(&self.face.gbuffer.depth_uniform()))
                .with_texture("source", self.face.lit.texture(0), Filter::Nearest)
                .with("face_corner", corner.as_vec2());
            let state = DrawState { viewport: Some((corner, size)), ..DrawState::default() };
            let mut canvas = self.strip.canvas(frame.gpu, size * UVec2::new(4, 1))?;
            canvas.fill_with(&*frame.program("panorama.frag", &[])?, &uniforms, state)?;
        }
        frame.lap("panorama");
        Ok(self.strip.texture(0))
    }
}
