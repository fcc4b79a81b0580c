//! What each pixel's surface is made of. `shaders/lib/gbuffer.glsl` has the layout.

use crate::error::Result;
use crate::gpu::{Canvas, DepthRule, Filter, Format, Framebuffer, Gpu, Texture, Uniforms};
use glam::UVec2;

const ALBEDO: usize = 0;
const NORMAL: usize = 1;
const FINISH: usize = 2;
const DEPTH: usize = 3;

pub struct GBuffer {
    surfaces: Framebuffer,
    /// Only what is indoors draws into it.
    room_light: Framebuffer,
    /// Only for a frame that is blended with the last.
    motion: Framebuffer,
    pub has_rooms: bool,
}

impl GBuffer {
    pub fn new() -> Self {
        let surfaces = Framebuffer::new(&[
            ("stored_albedo", Format::Bytes),
            ("stored_normal", Format::Bytes),
            ("stored_finish", Format::Bytes),
            ("depth", Format::Depth),
        ]);
        let [room_light, motion] =
            ["stored_room_light", "stored_motion"].map(|name| Framebuffer::new(&[(name, Format::Hdr)]));
        Self { surfaces, room_light, motion, has_rooms: false }
    }

    pub fn canvas(&mut self, gpu: &Gpu, size: UVec2) -> Result<Canvas<'_>> {
        self.surfaces.canvas(gpu, size)
    }

    pub fn clear_colours(&mut self, gpu: &Gpu, size: UVec2) -> Result<()> {
        self.surfaces.clear(gpu, size, &[0; DEPTH])
    }

    /// For what is on one side of the walls, after [`GBuffer::canvas`]. It draws into the labels too, if it is given any.
    pub fn side_canvas<'a>(
        &'a mut self,
        gpu: &Gpu,
        is_indoors: bool,
        labels: Option<&'a Framebuffer>,
    ) -> Result<Canvas<'a>> {
        let size = self.surfaces.size();
        match is_indoors {
            true => self.room_light.canvas_beside(gpu, size, labels.into_iter().chain([&self.surfaces])),
            false => self.surfaces.canvas_beside(gpu, size, labels.into_iter()),
        }
    }

    /// Cleared, and with the uniform `depth`.
    pub fn motion_canvas(&mut self, gpu: &Gpu) -> Result<(Canvas<'_>, Uniforms<'_>)> {
        let size = self.surfaces.size();
        self.motion.clear(gpu, size, &[0])?;
        let depth = Uniforms::default().with_texture("depth", self.surfaces.texture(DEPTH), Filter::Nearest);
        Ok((self.motion.canvas(gpu, size)?, depth))
    }

    /// Draws into another target, tested against this one's depth.
    pub fn canvas_over<'a>(&'a self, gpu: &Gpu, target: &'a mut Framebuffer) -> Result<Canvas<'a>> {
        target.canvas_over(gpu, &self.surfaces, DEPTH)
    }

    /// For a pass that fills the screen, and reads the depth. Where it may, the rule keeps it off the sky.
    pub fn canvas_sparing_sky<'a>(&'a self, gpu: &Gpu, target: &'a mut Framebuffer) -> Result<(Canvas<'a>, DepthRule)> {
        Ok(match gpu.tuning.tests_depth_while_reading {
            true => (self.canvas_over(gpu, target)?, DepthRule::Touched),
            false => (target.canvas(gpu, self.surfaces.size())?, DepthRule::Ignore),
        })
    }

    pub fn albedo(&self) -> &Texture {
        self.surfaces.texture(ALBEDO)
    }

    pub fn normal(&self) -> &Texture {
        self.surfaces.texture(NORMAL)
    }

    pub fn finish(&self) -> &Texture {
        self.surfaces.texture(FINISH)
    }

    pub fn motion(&self) -> &Texture {
        self.motion.texture(0)
    }

    pub fn depth(&self) -> &Texture {
        self.surfaces.texture(DEPTH)
    }

    /// For a shader that reads only `depth`.
    pub fn depth_uniform(&self) -> Uniforms<'_> {
        Uniforms::default().with_texture("depth", self.depth(), Filter::Nearest)
    }

    /// For `lib/gbuffer_read.glsl`.
    pub fn uniforms(&self) -> Uniforms<'_> {
        let uniforms = self
            .depth_uniform()
            .with_texture("gbuffer_albedo", self.albedo(), Filter::Nearest)
            .with_texture("gbuffer_normal", self.normal(), Filter::Nearest)
            .with_texture("gbuffer_finish", self.finish(), Filter::Nearest);
        if !self.has_rooms {
            return uniforms;
        }
        uniforms.with_texture("gbuffer_room_light", self.room_light.texture(0), Filter::Nearest)
    }
}
