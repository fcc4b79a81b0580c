//! Draws what each pixel shows and how far away it is, with no filtering, for the buffers and for data sets.

mod extents;
mod masks;
mod silhouette;

pub(crate) use extents::{Extent, Subject};
pub(crate) use masks::{Mask, Owner};

use super::Frame;
use super::resources::{Brush, Resources, Technique};
use super::visible::Visible;
use crate::error::Result;
use crate::gpu::{DrawState, Format, Framebuffer};
use crate::mesh::Class;
use glam::UVec2;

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

pub struct LabelPass {
    pub target: Framebuffer,
}

impl LabelPass {
    pub fn new() -> Self {
        Self {
            target: Framebuffer::new(&[("object", Format::Bytes), ("metres", Format::Bytes), ("depth", Format::Depth)]),
        }
    }

    pub fn draw(&mut self, frame: &Frame, resources: &mut Resources) -> Result<()> {
        self.target.clear(frame.gpu, frame.view.size, &[Class::Sky.object(0), f32::INFINITY.to_bits()])?;
        let mut canvas = self.target.canvas(frame.gpu, frame.view.size)?;
        canvas.clear_depth();
        let technique = Technique::new("labels.frag").defining(true, "LABELS");
        let brush = Brush { technique, uniforms: frame.view.uniforms(), eye: frame.view.camera.eye };
        let Visible { opaque, water, panes, glass, .. } = Visible::on_workers(frame, resources.patches());
        let mut draws = opaque.iter().chain(water).chain(panes).chain(glass);
        draws
            .try_for_each(|draw| resources.draw(&mut canvas, draw, &brush, DrawState::of(draw.drawable.material.stage)))
    }

    pub fn read(&self) -> Result<Labels> {
        let words = |index: usize| -> Result<Vec<u32>> {
            Ok(self.target.texture(index).read()?.pixels().map(|pixel| u32::from_le_bytes(pixel.0)).collect())
        };
        Ok(Labels {
            size: self.target.size(),
            objects: words(0)?,
            depth: words(1)?.into_iter().map(f32::from_bits).collect(),
        })
    }
}
