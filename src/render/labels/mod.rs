//! Draws what each pixel shows and how far away it is, with no filtering, for the buffers and for data sets.

mod extents;
mod masks;
mod silhouette;

pub(crate) use extents::{Extent, Subject};
pub(crate) use masks::{Mask, Owner};

use super::Frame;
use super::gbuffer::GBuffer;
use super::outlook::Outlook;
use super::resources::{Brush, Resources, Technique};
use super::visible::Visible;
use crate::error::Result;
use crate::gpu::{DrawState, Filter, Format, Framebuffer, Texture};
use crate::mesh::Class;
use crate::scene::Draw;
use glam::{DVec3, UVec2};

/// The truth about each pixel of a frame, row by row from the top.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Labels {
    pub size: UVec2,
    /// Metres ahead of the eye, along the view's axis. The sky's is infinite.
    pub depth: Vec<f32>,
    /// [`Class::of`] gives each one's class and id.
    pub objects: Vec<u32>,
}

impl Labels {
    /// A pixel's in `depth` and `objects`.
    #[inline]
    pub(crate) fn place(&self, pixel: UVec2) -> usize {
        pixel.y as usize * self.size.x as usize + pixel.x as usize
    }

    /// What a pixel shows, as its column and row, each times its depth, and that depth.
    pub(crate) fn lifted(&self, pixel: UVec2) -> DVec3 {
        pixel.as_dvec2().extend(1.0) * f64::from(self.depth[self.place(pixel)])
    }
}

pub struct LabelPass {
    pub target: Framebuffer,
}

impl LabelPass {
    pub fn new() -> Self {
        let layout = [("stored_object", Format::Bytes), ("stored_metres", Format::Bytes), ("depth", Format::Depth)];
        Self { target: Framebuffer::new(&layout) }
    }

    /// Whether a frame's G-buffer has all that its labels need, each in its pixel's middle.
    pub fn can_share(frame: &Outlook) -> bool {
        !frame.settings.is_still() && !frame.is_temporal()
    }

    /// The target, with only the sky in it.
    pub fn cleared(&mut self, frame: &Frame) -> Result<&Framebuffer> {
        self.target.clear(frame.gpu, frame.view.size, &[Class::Sky.object(0), f32::INFINITY.to_bits()])?;
        Ok(&self.target)
    }

    /// Draws all of them, with no G-buffer.
    pub fn draw(&mut self, frame: &Frame, resources: &mut Resources) -> Result<()> {
        self.cleared(frame)?;
        let visible = Visible::on_workers(frame, resources.patches());
        self.draw_meshes(frame, visible.opaque.iter().chain(blended(&visible)), None, resources)
    }

    /// Adds water, glass and what fog hides to the labels that were drawn with the G-buffer, which has no blades of grass yet.
    pub fn draw_over(
        &mut self,
        frame: &Frame,
        visible: &Visible,
        gbuffer: &GBuffer,
        resources: &mut Resources,
    ) -> Result<()> {
        let fogged = Visible::in_fog(frame, resources.patches());
        let draws = fogged.opaque.iter().chain(blended(&fogged)).chain(blended(visible));
        self.draw_meshes(frame, draws, Some(gbuffer.depth()), resources)
    }

    fn draw_meshes<'a>(
        &mut self,
        frame: &Frame,
        mut draws: impl Iterator<Item = &'a Draw<'a>>,
        opaque_depth: Option<&Texture>,
        resources: &mut Resources,
    ) -> Result<()> {
        let mut canvas = self.target.canvas(frame.gpu, frame.view.size)?;
        canvas.clear_depth();
        let technique =
            Technique::new("labels.frag").switching(&[(true, "LABELS"), (opaque_depth.is_some(), "OVER_GBUFFER")]);
        let uniforms = match opaque_depth {
            Some(depth) => frame.view.uniforms().with_texture("opaque_depth", depth, Filter::Nearest),
            None => frame.view.uniforms(),
        };
        let brush = Brush { technique, uniforms, eye: frame.view.camera.eye };
        draws
            .try_for_each(|draw| resources.draw(&mut canvas, draw, &brush, DrawState::of(draw.drawable.material.stage)))
    }

    pub fn read(&self) -> Result<Labels> {
        Ok(Labels {
            size: self.target.size(),
            objects: self.target.texture(0).read_words()?,
            depth: self.target.texture(1).read_words()?.into_iter().map(f32::from_bits).collect(),
        })
    }
}

fn blended<'a>(visible: &'a Visible<'a>) -> impl Iterator<Item = &'a Draw<'a>> {
    let draws = visible.water.iter().chain(&visible.panes).chain(&visible.glass).copied();
    draws.filter(|draw| !draw.drawable.material.is_shade)
}
