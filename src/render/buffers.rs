//! Shows one of the frame's buffers in place of the picture.

use super::labels::LabelPass;
use super::{Frame, Shading};
use crate::error::Result;
use crate::gpu::{Filter, Framebuffer};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Buffer {
    Albedo,
    /// East, north and up as red, green and blue
    #[value(alias = "normals")]
    Normal,
    /// From white at 1 m to black at 8 km, logarithmically
    Depth,
    /// The sun's four cascades
    #[value(alias = "shadows")]
    Shadow,
    /// A colour for each building and each piece of furniture
    Id,
    /// A colour for each kind of thing
    Class,
}

impl Buffer {
    pub(super) fn needs_labels(self) -> bool {
        matches!(self, Self::Depth | Self::Id | Self::Class)
    }
}

pub fn show(
    buffer: Buffer,
    frame: &Frame,
    shading: &Shading,
    labels: &LabelPass,
    target: &mut Framebuffer,
) -> Result<()> {
    let source = match (buffer, shading.shadows) {
        (Buffer::Shadow, Some(shadows)) => shadows.map,
        (Buffer::Albedo | Buffer::Shadow, _) => shading.gbuffer.texture(0),
        (Buffer::Normal, _) => shading.gbuffer.texture(1),
        (Buffer::Depth, _) => labels.target.texture(1),
        (Buffer::Id | Buffer::Class, _) => labels.target.texture(0),
    };
    let uniforms = shading.with_depth(frame.view.uniforms()).with("shown", buffer as i32);
    let uniforms = uniforms.with_texture("source", source, Filter::Nearest);
    target.canvas(frame.gpu, frame.view.size)?.fill(&*frame.program("buffers.frag", &[])?, &uniforms)
}
