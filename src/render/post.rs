//! The passes that turn one picture into the next: tone mapping, the user's own, anti-aliasing, blur and aberration.

use super::gbuffer::GBuffer;
use super::{Frame, PostPass};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Filter, Format, Framebuffer, Program, Shader, Texture, Uniforms};
use glam::{UVec2, Vec2};

pub struct PostChain {
    /// The picture so far, and the target of the next step.
    pictures: [Framebuffer; 2],
    narrow: Framebuffer,
    small: Framebuffer,
    /// By their GLSL.
    custom: Vec<(String, Program)>,
}

impl PostChain {
    pub fn new() -> Self {
        let target = || Framebuffer::single(Format::Bytes);
        Self { pictures: [target(), target()], narrow: target(), small: target(), custom: Vec::new() }
    }

    pub fn output(&self) -> &Framebuffer {
        &self.pictures[0]
    }

    pub fn target(&mut self) -> &mut Framebuffer {
        &mut self.pictures[0]
    }

    /// Starts the picture from linear light.
    pub fn tone_map(&mut self, frame: &Frame, lit: &Texture, stops: &Texture, bloom: Option<&Texture>) -> Result<()> {
        let (settings, size) = (frame.settings, frame.view.size);
        let mut uniforms = Uniforms::default()
            .with_texture("source", lit, Filter::Nearest)
            .with_texture("metered_stops", stops, Filter::Nearest)
            .with("texel", 1.0 / size.as_vec2())
            .with("exposure", frame.atmosphere.exposure)
            .with("bloom_strength", settings.strengths.bloom as f32);
        if let Some(bloom) = bloom {
            uniforms = uniforms.with_texture("bloom", bloom, Filter::Linear);
        }
        let tone_map = frame.program("tone_map.frag", &[(true, "METERED"), (bloom.is_some(), "BLOOM")])?;
        self.pictures[0].canvas(frame.gpu, size)?.fill(&tone_map, &uniforms)
    }

    pub fn draw(&mut self, frame: &Frame, gbuffer: &GBuffer) -> Result<()> {
        let (settings, size) = (frame.settings, frame.view.size);
        self.custom.retain(|(glsl, _)| settings.passes.iter().any(|pass| pass.glsl == *glsl));
        for pass in settings.passes.iter().filter(|pass| pass.is_on) {
            self.run_custom(frame, gbuffer, pass)?;
        }
        let texel = Uniforms::default().with("texel", 1.0 / size.as_vec2());
        if settings.has(Effect::Aa) && !frame.is_temporal() && !settings.is_still() {
            let [picture, spare] = &mut self.pictures;
            let uniforms = texel.clone().with_texture("source", picture.texture(0), Filter::Linear);
            let uniforms = uniforms.with_texture("texels", picture.texture(0), Filter::Nearest);
            spare.canvas(frame.gpu, size)?.fill(&*frame.program("aa.frag", &[])?, &uniforms)?;
            self.pictures.swap(0, 1);
        }
        if settings.has(Effect::Blur) {
            self.blur(frame)?;
        }
        if settings.has(Effect::Aberration) {
            let uniforms = texel.with("strength", settings.strengths.aberration as f32);
            advance(&mut self.pictures, frame, &*frame.program("aberration.frag", &[])?, &uniforms)?;
        }
        frame.lap("post");
        Ok(())
    }

    fn run_custom(&mut self, frame: &Frame, gbuffer: &GBuffer, pass: &PostPass) -> Result<()> {
        let place = self.custom.iter().position(|(glsl, _)| *glsl == pass.glsl).unwrap_or(self.custom.len());
        if place == self.custom.len() {
            let fragment = Shader::new("custom.frag").with_material(&pass.file, &pass.glsl);
            self.custom.push((
                pass.glsl.clone(),
                Program::new(frame.gpu, &pass.file, Shader::new("screen.vert"), None, fragment)?,
            ));
        }
        let uniforms = frame
            .view
            .uniforms()
            .and(&gbuffer.depth_uniform())
            .with_texture("gbuffer_normal", gbuffer.normal(), Filter::Nearest)
            .with("resolution", frame.view.size.as_vec2())
            .with("time", frame.settings.seconds as f32);
        advance(&mut self.pictures, frame, &self.custom[place].1, &uniforms)
    }

    /// Across, then down, each time into a smaller target. So a wider blur costs no more.
    fn blur(&mut self, frame: &Frame) -> Result<()> {
        let (size, radius) = (frame.view.size, frame.settings.strengths.blur as f32);
        let (small, program) =
            ((size / (radius / 3.0).max(1.0) as u32).max(UVec2::ONE), frame.program("blur.frag", &[])?);
        let pixels_apart = if radius > 5.0 { 1.5 } else { 1.0 };
        let pass = |source: &Framebuffer, target: &mut Framebuffer, into: UVec2, way: Vec2| {
            let uniforms = Uniforms::default()
                .with_texture("source", source.texture(0), Filter::Linear)
                .with("texel", 1.0 / into.as_vec2())
                .with("stride", way * pixels_apart / size.as_vec2())
                .with("steps", way.length() * radius / pixels_apart);
            target.canvas(frame.gpu, into)?.fill(&program, &uniforms)
        };
        pass(&self.pictures[0], &mut self.narrow, size.with_x(small.x), Vec2::X)?;
        pass(&self.narrow, &mut self.small, small, Vec2::Y)?;
        pass(&self.small, &mut self.pictures[0], size, Vec2::ZERO)
    }
}

/// Runs a program whose `source` is the picture so far, and makes its result the picture.
fn advance([picture, spare]: &mut [Framebuffer; 2], frame: &Frame, program: &Program, more: &Uniforms) -> Result<()> {
    let uniforms = Uniforms::default().with_texture("source", picture.texture(0), Filter::Linear).and(more);
    spare.canvas(frame.gpu, frame.view.size)?.fill(program, &uniforms)?;
    std::mem::swap(picture, spare);
    Ok(())
}
