//! Draws each nearby triangle's normal, or its edges, with a geometry shader.

use super::Frame;
use super::gbuffer::GBuffer;
use super::resources::{Brush, Resources, Technique};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Framebuffer};

/// Each kind of line, and how far it shows in metres.
const REACHES: [(Effect, f32); 2] = [(Effect::Wireframe, 250.0), (Effect::Normals, 80.0)];

pub fn draw(frame: &Frame, gbuffer: &GBuffer, resources: &mut Resources, picture: &mut Framebuffer) -> Result<()> {
    for (effect, reach) in REACHES.into_iter().filter(|&(effect, _)| frame.settings.has(effect)) {
        let technique = Technique::new("lines.frag").defining(effect == Effect::Wireframe, "WIREFRAME");
        let brush = Brush {
            technique: Technique { geometry: Some("lines.geom"), omits_material: true, ..technique },
            uniforms: frame.view.uniforms().and(&gbuffer.depth_uniform()).with("reach", reach),
            eye: frame.view.camera.eye,
        };
        let mut canvas = picture.canvas(frame.gpu, frame.view.size)?;
        for draw in frame.list.draws.iter().filter(|draw| draw.distance < reach.into()) {
            resources.draw(&mut canvas, draw, &brush, DrawState::default())?;
        }
    }
    Ok(())
}
