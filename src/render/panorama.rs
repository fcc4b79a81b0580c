//! What is all round the eye, with its distance, so that reflections can show what is off the screen.

use super::culling::PatchCache;
use super::outlook::Outlook;
use super::resources::Resources;
use super::side_view::{Aside, SideView, Unlit};
use super::view::View;
use super::weather::Shelter;
use super::{Frame, Shading};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Filter, Format, Framebuffer, Texture};
use crate::scene::Camera;
use glam::{DVec3, UVec2, Vec2};
use rayon::prelude::*;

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
    faces: [SideView; FACES.len()],
    strip: Framebuffer,
}

/// There are none unless the frame traces reflections, with the effect on.
pub fn faces<'a>(outlook: &Outlook<'a>, patches: Option<&PatchCache>) -> Vec<Aside<'a>> {
    if !outlook.traces_reflections() || !outlook.settings.has(Effect::Reflections) {
        return Vec::new();
    }
    let width = ((WIDTH_SHARE * f64::from(outlook.view.size.y)) as u32).next_multiple_of(4).clamp(16, 512);
    let size = UVec2::new(width, (f64::from(width) * TALLNESS) as u32);
    let face = |forward: DVec3| {
        let camera =
            Camera { eye: outlook.view.camera.eye, forward, fov: 2.0 * TALLNESS.atan().to_degrees(), roll: 0.0 };
        let view = View { camera, size, jitter: Vec2::ZERO, ..outlook.view };
        let frustum = camera.frustum(view.aspect()).between(camera.eye, forward, REACH_M);
        let mut aside = outlook.aside(view, frustum, DETAIL);
        aside.atmosphere.key_light *= SUNLIT_SHARE;
        Aside::of(aside, patches)
    };
    FACES.into_par_iter().map(face).collect()
}

impl Panorama {
    pub fn new() -> Self {
        Self { faces: std::array::from_fn(|_| SideView::new()), strip: Framebuffer::single(Format::Hdr) }
    }

    pub fn draw_surfaces<'a>(
        &mut self,
        frame: &Frame<'a>,
        asides: Vec<Aside<'a>>,
        shelter: Option<Shelter>,
        resources: &mut Resources,
    ) -> Result<Vec<Unlit<'a>>> {
        let faces = self.faces.iter_mut().zip(asides);
        let unlit: Vec<Unlit> =
            faces.map(|(face, aside)| face.draw_surfaces(frame, aside, shelter, resources)).collect::<Result<_>>()?;
        if !unlit.is_empty() {
            frame.lap("panorama");
        }
        Ok(unlit)
    }

    pub fn draw_light(&mut self, frame: &Frame, unlit: &[Unlit], shading: &Shading) -> Result<Option<&Texture>> {
        if unlit.is_empty() {
            return Ok(None);
        }
        let shading = Shading { shadows: None, ..shading.clone() };
        for (place, (face, unlit)) in (0..).zip(self.faces.iter_mut().zip(unlit)) {
            face.draw_light(unlit, &shading)?;
            let view = unlit.frame.view;
            let corner = UVec2::new(place * view.size.x, 0);
            let uniforms = (view.uniforms().and(&face.gbuffer.depth_uniform()))
                .with_texture("source", face.lit.texture(0), Filter::Nearest)
                .with("face_corner", corner.as_vec2());
            let state = DrawState { viewport: Some((corner, view.size)), ..DrawState::default() };
            let mut canvas = self.strip.canvas(frame.gpu, view.size * UVec2::new(4, 1))?;
            canvas.fill_with(&*frame.program("panorama.frag", &[])?, &uniforms, state)?;
        }
        frame.lap("panorama");
        Ok(Some(self.strip.texture(0)))
    }
}
