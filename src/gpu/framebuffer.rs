//! Render targets that take whatever size they are next drawn at.

use super::{Buffer, Format, Gpu, InstanceBuffer, Program, Texture, Uniforms, failed};
use crate::error::Result;
use glam::UVec2;
use glium::draw_parameters::{BackfaceCullingMode, ClipControlDepth, DepthTest, PolygonOffset};
use glium::framebuffer::{MultiOutputFrameBuffer, SimpleFrameBuffer};
use glium::index::{IndicesSource, NoIndices, PrimitiveType};
use glium::vertex::{EmptyVertexAttributes, MultiVerticesSource};
use glium::{BlendingFunction, DrawParameters, LinearBlendingFactor, Surface};

/// Textures to draw into, each named after the fragment shader's output that fills it.
pub struct Framebuffer {
    layout: Vec<(&'static str, Format)>,
    textures: Vec<Texture>,
    /// Before OpenGL 4.1, glium's depth-only targets are incomplete unless a colour is attached too.
    filler: Option<Texture>,
    size: UVec2,
}

impl Framebuffer {
    pub fn new(gpu: &Gpu, layout: &[(&'static str, Format)]) -> Result<Self> {
        let mut framebuffer = Self { layout: layout.to_vec(), textures: Vec::new(), filler: None, size: UVec2::ZERO };
        framebuffer.fit(gpu, UVec2::ONE)?;
        Ok(framebuffer)
    }

    /// In the layout's order.
    pub fn texture(&self, index: usize) -> &Texture {
        &self.textures[index]
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Starts drawing. What was drawn before stays if the size is the same.
    pub fn canvas(&mut self, gpu: &Gpu, size: UVec2) -> Result<Canvas<'_>> {
        self.fit(gpu, size)?;
        let (mut colours, mut depth) = (Vec::new(), None);
        for ((name, _), texture) in self.layout.iter().zip(&self.textures) {
            match texture {
                Texture::Colour(colour) => colours.push((*name, colour)),
                Texture::Depth(texture) => depth = Some(texture),
                Texture::Stack { .. } => {}
            }
        }
        let surface = match depth {
            Some(depth) if colours.is_empty() => match &self.filler {
                Some(Texture::Colour(filler)) => SimpleFrameBuffer::with_depth_buffer(&gpu.context, filler, depth),
                _ => SimpleFrameBuffer::depth_only(&gpu.context, depth),
            }
            .map(Attachments::DepthOnly),
            Some(depth) => {
                MultiOutputFrameBuffer::with_depth_buffer(&gpu.context, colours, depth).map(Attachments::Named)
            }
            None => MultiOutputFrameBuffer::new(&gpu.context, colours).map(Attachments::Named),
        };
        Ok(Canvas { surface: surface.map_err(failed("draw to a target"))?, has_clip_control: gpu.has_clip_control() })
    }

    fn fit(&mut self, gpu: &Gpu, size: UVec2) -> Result<()> {
        if size != self.size {
            self.textures =
                self.layout.iter().map(|&(_, format)| Texture::empty(gpu, format, size)).collect::<Result<_>>()?;
            let needs_filler = !gpu.is_at_least(4, 1) && self.layout.iter().all(|&(_, format)| format == Format::Depth);
            self.filler = needs_filler.then(|| Texture::empty(gpu, Format::Bytes, size)).transpose()?;
            self.size = size;
        }
        Ok(())
    }
}

/// Depth is reversed: 0 is infinitely far, and nearer is greater.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum DepthRule {
    #[default]
    Ignore,
    Nearest,
    /// Wins against the surface that it lies on.
    OnSurface,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Replace,
    Premultiplied,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct DrawState {
    pub depth: DepthRule,
    pub blend: Blend,
    pub hides_back_faces: bool,
    /// The lower left corner and size of the part to draw in, if not the whole.
    pub viewport: Option<(UVec2, UVec2)>,
}

enum Attachments<'a> {
    DepthOnly(SimpleFrameBuffer<'a>),
    Named(MultiOutputFrameBuffer<'a>),
}

pub struct Canvas<'a> {
    surface: Attachments<'a>,
    has_clip_control: bool,
}

impl Canvas<'_> {
    pub fn clear_depth(&mut self) {
        match &mut self.surface {
            Attachments::DepthOnly(surface) => surface.clear_depth(0.0),
            Attachments::Named(surface) => surface.clear_depth(0.0),
        }
    }

    /// Runs a program from [`Program::for_screen`] over the whole canvas.
    pub fn fill(&mut self, program: &Program, uniforms: &Uniforms) -> Result<()> {
        self.fill_with(program, uniforms, DrawState::default())
    }

    pub fn fill_with(&mut self, program: &Program, uniforms: &Uniforms, state: DrawState) -> Result<()> {
        self.submit(
            EmptyVertexAttributes { len: 3 },
            NoIndices(PrimitiveType::TrianglesList).into(),
            program,
            uniforms,
            state,
        )
    }

    pub fn draw(
        &mut self,
        mesh: &Buffer,
        instances: Option<&InstanceBuffer>,
        program: &Program,
        uniforms: &Uniforms,
        state: DrawState,
    ) -> Result<()> {
        let copies = instances.map(|instances| {
            instances.0.per_instance().map_err(|_| failed("draw instances")("the driver has no instancing"))
        });
        match copies.transpose()? {
            Some(copies) => self.submit((&mesh.vertices, copies), (&mesh.indices).into(), program, uniforms, state),
            None => self.submit(&mesh.vertices, (&mesh.indices).into(), program, uniforms, state),
        }
    }

    fn submit<'v>(
        &mut self,
        vertices: impl MultiVerticesSource<'v>,
        indices: IndicesSource,
        program: &Program,
        uniforms: &Uniforms,
        state: DrawState,
    ) -> Result<()> {
        program.check(uniforms)?;
        let parameters = self.parameters(state);
        match &mut self.surface {
            Attachments::DepthOnly(surface) => surface.draw(vertices, indices, &program.linked, uniforms, &parameters),
            Attachments::Named(surface) => surface.draw(vertices, indices, &program.linked, uniforms, &parameters),
        }
        .map_err(failed("draw"))
    }

    fn parameters(&self, state: DrawState) -> DrawParameters<'static> {
        let mut parameters = DrawParameters::default();
        if state.depth != DepthRule::Ignore {
            parameters.depth = glium::Depth {
                test: DepthTest::IfMore,
                write: state.depth == DepthRule::Nearest,
                ..Default::default()
            };
        }
        if state.depth == DepthRule::OnSurface {
            parameters.polygon_offset = PolygonOffset { factor: 1.0, units: 4.0, fill: true, ..Default::default() };
        }
        if state.blend == Blend::Premultiplied {
            let over = BlendingFunction::Addition {
                source: LinearBlendingFactor::One,
                destination: LinearBlendingFactor::OneMinusSourceAlpha,
            };
            parameters.blend = glium::Blend { color: over, alpha: over, ..Default::default() };
        }
        if state.hides_back_faces {
            parameters.backface_culling = BackfaceCullingMode::CullClockwise;
        }
        if self.has_clip_control {
            parameters.clip_control_depth = ClipControlDepth::ZeroToOne;
        }
        parameters.viewport = state.viewport.map(|(corner, size)| glium::Rect {
            left: corner.x,
            bottom: corner.y,
            width: size.x,
            height: size.y,
        });
        parameters
    }
}
