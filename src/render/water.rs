//! Draws water over the lit picture, and the murk of being under it.

use super::mirror::Reflection;
use super::resources::{Brush, Resources, Technique};
use super::{Frame, Shading, weather};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DepthRule, DrawState, Filter, Format, Framebuffer};
use crate::scene::Draw;

pub struct WaterPass {
    behind: Framebuffer,
}

impl WaterPass {
    pub fn new() -> Self {
        Self { behind: Framebuffer::single(Format::Hdr) }
    }

    pub fn draw(
        &mut self,
        frame: &Frame,
        water: &[&Draw],
        shading: &Shading,
        reflection: Option<Reflection>,
        resources: &mut Resources,
        lit: &mut Framebuffer,
    ) -> Result<()> {
        let eye = frame.view.camera.eye;
        let submerged = frame.scene.surroundings.submersion(eye);
        if water.is_empty() && submerged.is_none() {
            return Ok(());
        }
        self.behind.copy(frame.gpu, lit)?;
        let technique = Technique::new("water.frag")
            .defining(frame.settings.has(Effect::Fog), "FOG")
            .defining(shading.shadows.is_some(), "SHADOWS")
            .defining(submerged.is_some(), "FROM_BELOW")
            .defining(frame.settings.has(Effect::Reflections), if reflection.is_some() { "MIRROR" } else { "MARCH" });
        let mut uniforms = shading.uniforms(frame).with_texture("behind", self.behind.texture(0), Filter::Nearest);
        if let Some(Reflection { picture, level }) = reflection {
            uniforms =
                uniforms.with_texture("mirror", picture, Filter::Linear).with("mirror_level", (level - eye.z) as f32);
        }
        // The shader discards what is hidden, but only a depth test spares its work.
        let (mut canvas, depth) = match frame.gpu.tuning.tests_depth_while_reading {
            true => (shading.gbuffer.canvas_over(frame.gpu, lit)?, DepthRule::InFront),
            false => (lit.canvas(frame.gpu, frame.view.size)?, DepthRule::Ignore),
        };
        let (brush, state) = (Brush { technique, uniforms, eye }, DrawState { depth, ..DrawState::default() });
        weather::draw_exposed(frame, shading.shelter, water, &brush, |_| state, resources, &mut canvas)?;
        if let Some(submerged) = submerged {
            let uniforms = frame.uniforms().and(&shading.gbuffer.depth_uniform()).with("submerged", submerged as f32);
            canvas.fill_with(&*frame.program("underwater.frag", &[])?, &uniforms, DrawState::BLENDED)?;
        }
        Ok(())
    }
}
