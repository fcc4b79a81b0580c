//! The shadow of one spot light.

use super::Frame;
use super::beam::Beam;
use super::culling::Sightlines;
use super::resources::Resources;
use super::view::perspective;
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Filter, Format, Framebuffer, Uniforms};
use crate::scene::{Camera, Light, LightShape};
use glam::{DMat4, Mat4, UVec2, Vec4};

const SIDE: u32 = 1024;
/// No flat map holds a wider cone well.
const WIDEST_DEGREES: f64 = 150.0;

pub struct TorchPass {
    map: Framebuffer,
}

/// Takes out the nearest light that gets a shadow.
pub fn take(lights: &mut Vec<Light>) -> Option<Light> {
    let place = lights.iter().position(|light| beam(light).is_some())?;
    Some(lights.remove(place))
}

/// The view from a light that asks for a shadow and can have one, and its range.
fn beam(light: &Light) -> Option<(Camera, f64)> {
    match light.shape {
        LightShape::Spot { at, range, toward, angle } if light.casts_shadow && angle <= WIDEST_DEGREES => {
            Some((Camera { fov: angle + 2.0, ..Camera::looking_at(at, at + toward) }, range))
        }
        _ => None,
    }
}

impl TorchPass {
    pub fn new() -> Self {
        Self { map: Framebuffer::new(&[("depth", Format::Depth)]) }
    }

    /// Returns the uniforms of `TORCH` in `lighting.frag`.
    pub fn draw(&mut self, frame: &Frame, resources: &mut Resources) -> Result<Option<Uniforms<'_>>> {
        let Some(light) = &frame.torch else { return Ok(None) };
        let (eye, scene) = (frame.view.camera.eye, frame.scene);
        let Some(((beam, range), shining)) = beam(light).zip(Beam::of(light, frame.view.hour, frame.atmosphere.night))
        else {
            return Ok(None);
        };
        let [place, colour, cone] = shining.entries(eye);
        let space = perspective(&beam, 1.0) * DMat4::from_translation(eye - beam.eye);
        let mut canvas = self.map.canvas(frame.gpu, UVec2::splat(SIDE))?;
        canvas.clear_depth();
        let mut casters = scene.draws(frame.sight(beam.frustum(1.0).between(beam.eye, beam.forward, range), 1.0));
        if frame.settings.has(Effect::Culling) {
            let lit = Sightlines::of_camera(scene, &beam, 1.0);
            casters.retain(|draw| lit.may_see_either(draw.drawable.zones, draw.bounds));
        }
        super::shadow::cast(frame, &casters, space, DrawState::default(), resources, &mut canvas)?;
        drop(canvas);
        let uniforms = Uniforms::default().with("torch", Mat4::from_cols(place, colour, cone, Vec4::ZERO));
        Ok(Some(uniforms.with("torch_space", space.as_mat4()).with_texture(
            "torch_map",
            self.map.texture(0),
            Filter::Compare,
        )))
    }
}
