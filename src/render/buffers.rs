//! Shows one of the frame's buffers in place of the picture.

use super::Frame;
use super::gbuffer::GBuffer;
use super::labels::LabelPass;
use super::resources::Resources;
use super::shadow::Shadows;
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

pub fn show(
    buffer: Buffer,
    frame: &Frame,
    gbuffer: &GBuffer,
    shadows: Option<Shadows>,
    labels: &mut LabelPass,
    resources: &mut Resources,
    target: &mut Framebuffer,
) -> Result<()> {
    if matches!(buffer, Buffer::Depth | Buffer::Id | Buffer::Class) {
        labels.draw(frame, resources)?;
    }
    let source = match (buffer, shadows) {
        (Buffer::Shadow, Some(shadows)) => shadows.map,
        (Buffer::Albedo | Buffer::Shadow, _) => gbuffer.albedo(),
        (Buffer::Normal, _) => gbuffer.normal(),
        (Buffer::Depth, _) => labels.target.texture(1),
        (Buffer::Id | Buffer::Class, _) => labels.target.texture(0),
    };
    let uniforms = frame.view.uniforms().and(&gbuffer.depth_uniform()).with("shown", buffer as i32);
    let uniforms = uniforms.with_texture("source", source, Filter::Nearest);
    target.canvas(frame.gpu, frame.view.size)?.fill(&*frame.program("buffers.frag", &[])?, &uniforms)
}
