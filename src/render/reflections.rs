//! What smooth surfaces mirror: rays are traced at half size, through the picture and then through a panorama.

use super::visible::Visible;
use super::{Frame, Shading};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Filter, Format, Framebuffer, Texture, Uniforms};

pub struct ReflectionPass {
    traced: Framebuffer,
    blurred: Framebuffer,
    /// The lit picture, for glass that is drawn into it and mirrors it.
    copy: Framebuffer,
}

impl ReflectionPass {
    pub fn new() -> Self {
        let target = || Framebuffer::single(Format::Hdr);
        Self { traced: target(), blurred: target(), copy: target() }
    }

    /// Returns the uniforms of `lib/reflections.glsl`, if there is glass to use them.
    pub fn draw<'a>(
        &'a mut self,
        frame: &Frame<'a>,
        visible: &Visible,
        shading: &Shading,
        panorama: Option<&'a Texture>,
        lit: &mut Framebuffer,
    ) -> Result<Option<Uniforms<'a>>> {
        if let Some(traced) = frame.traced {
            return Ok(frame.settings.has(Effect::Reflections).then(|| traced.uniforms()));
        }
        if !frame.traces_reflections() {
            return Ok(None);
        }
        let stagger = (frame.view.jitter.x + 0.5).rem_euclid(1.0);
        let mut around = Uniforms::default().with("ray_stagger", stagger);
        if let Some(panorama) = panorama {
            around = around
                .with_texture("panorama", panorama, Filter::Linear)
                .with_texture("panorama_texels", panorama, Filter::Nearest)
                .with("panorama_share", 1.0 - frame.adaptation.indoors);
        }
        let (size, surfaces) = (frame.view.size, frame.uniforms().and(&shading.gbuffer.uniforms()));
        let (half, has_rooms) = ((size + 1) / 2, (shading.gbuffer.has_rooms, "ROOMS"));

        let uniforms = surfaces.clone().and(&around).with_texture("mirrored_picture", lit.texture(0), Filter::Nearest);
        self.traced.canvas(frame.gpu, half)?.fill(
            &*frame.program("reflections_trace.frag", &[has_rooms, (panorama.is_none(), "PICTURE_ALONE")])?,
            &uniforms,
        )?;

        let uniforms = frame.view.uniforms().with("ray_stagger", stagger).with_texture(
            "traced",
            self.traced.texture(0),
            Filter::Nearest,
        );
        self.blurred
            .canvas(frame.gpu, half)?
            .fill(&*frame.program("reflections_blur.frag", &[(frame.is_temporal(), "TEMPORAL")])?, &uniforms)?;

        let uniforms = surfaces.with_texture("traced", self.blurred.texture(0), Filter::Linear);
        let program = frame.program("reflections.frag", &[has_rooms, (frame.settings.has(Effect::Fog), "FOG")])?;
        let (mut canvas, depth) = shading.gbuffer.canvas_sparing_sky(frame.gpu, lit)?;
        canvas.fill_with(&program, &uniforms, DrawState { depth, ..DrawState::BLENDED })?;
        drop(canvas);
        frame.lap("reflections");

        if panorama.is_none() || visible.panes.is_empty() && visible.glass.is_empty() {
            return Ok(None);
        }
        self.copy.copy(frame.gpu, lit)?;
        Ok(Some(around.with_texture("mirrored_picture", self.copy.texture(0), Filter::Nearest)))
    }
}
