//! Render targets that take whatever size they are next drawn at.

use super::{Call, DrawState, Format, Gpu, Program, Texture, Uniforms, failed};
use crate::error::Result;
use glam::UVec2;
use glium::Surface;
use glium::framebuffer::{MultiOutputFrameBuffer, SimpleFrameBuffer};
use glium::index::{IndicesSource, NoIndices, PrimitiveType};
use glium::vertex::{EmptyVertexAttributes, MultiVerticesSource};

/// Textures to draw into, each named after the fragment shader's output that fills it.
pub struct Framebuffer {
    layout: Vec<(&'static str, Format)>,
    textures: Vec<Texture>,
    /// Before OpenGL 4.1, glium's depth-only targets are incomplete unless a colour is attached too.
    filler: Option<Texture>,
    size: UVec2,
}

impl Framebuffer {
    /// It takes no memory until it is drawn into.
    pub fn new(layout: &[(&'static str, Format)]) -> Self {
        Self { layout: layout.to_vec(), textures: Vec::new(), filler: None, size: UVec2::ZERO }
    }

    /// One texture, for an output named `colour`.
    pub fn single(format: Format) -> Self {
        Self::new(&[("colour", format)])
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
        self.attach(gpu, None.into_iter())
    }

    /// Draws at another target's size, tested against the depth texture at a place in it.
    pub fn canvas_over<'a>(&'a mut self, gpu: &Gpu, other: &'a Self, depth: usize) -> Result<Canvas<'a>> {
        self.fit(gpu, other.size)?;
        self.attach(gpu, other.named().skip(depth).take(1))
    }

    /// Draws into the colours of other targets of that size too. The depth is its own, or else the last one's.
    pub fn canvas_beside<'a>(
        &'a mut self,
        gpu: &Gpu,
        size: UVec2,
        others: impl Iterator<Item = &'a Self>,
    ) -> Result<Canvas<'a>> {
        self.fit(gpu, size)?;
        self.attach(gpu, others.flat_map(Self::named))
    }

    /// Takes the layout, the size and the first texture's colours from `source`.
    pub fn copy(&mut self, gpu: &Gpu, source: &Self) -> Result<()> {
        if self.layout != source.layout {
            *self = Self::new(&source.layout);
        }
        self.fit(gpu, source.size)?;
        if let (Texture::Colour(from), Texture::Colour(to)) = (source.texture(0), self.texture(0)) {
            from.as_surface().fill(&to.as_surface(), glium::uniforms::MagnifySamplerFilter::Nearest);
        }
        Ok(())
    }

    /// Fills each of the first textures with the bytes of a word, lowest first.
    pub fn clear(&mut self, gpu: &Gpu, size: UVec2, words: &[u32]) -> Result<()> {
        self.fit(gpu, size)?;
        for (texture, word) in self.textures.iter().zip(words) {
            let [red, green, blue, alpha] = word.to_le_bytes().map(|byte| f32::from(byte) / 255.0);
            if let Texture::Colour(texture) = texture {
                texture.as_surface().clear_color(red, green, blue, alpha);
            }
        }
        Ok(())
    }

    fn named(&self) -> impl Iterator<Item = (&'static str, &Texture)> {
        self.layout.iter().map(|&(name, _)| name).zip(&self.textures)
    }

    fn attach<'a>(
        &'a self,
        gpu: &Gpu,
        borrowed: impl Iterator<Item = (&'static str, &'a Texture)>,
    ) -> Result<Canvas<'a>> {
        let (mut colours, mut depth) = (Vec::new(), None);
        for (name, texture) in borrowed.chain(self.named()) {
            match texture {
                Texture::Colour(colour) => colours.push((name, colour)),
                Texture::Depth(texture) => depth = Some(texture),
                Texture::Stack { .. } | Texture::Volume(_) => {}
            }
        }
        let outputs = colours.iter().map(|&(name, _)| name).collect();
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
        Ok(Canvas {
            surface: surface.map_err(failed("draw to a target"))?,
            outputs,
            has_clip_control: gpu.has_clip_control(),
        })
    }

    fn fit(&mut self, gpu: &Gpu, size: UVec2) -> Result<()> {
        if size.min_element() == 0 {
            return Err(failed("draw")("the picture has no size"));
        }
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

/// How many shapes a program makes from the numbers of their vertices alone.
#[derive(Debug, Clone, Copy)]
pub enum Shapes {
    Points(usize),
    Triangles(usize),
}

enum Attachments<'a> {
    DepthOnly(SimpleFrameBuffer<'a>),
    Named(MultiOutputFrameBuffer<'a>),
}

pub struct Canvas<'a> {
    surface: Attachments<'a>,
    /// What a fragment shader must write.
    outputs: Vec<&'static str>,
    has_clip_control: bool,
}

impl Canvas<'_> {
    pub fn clear_depth(&mut self) {
        match &mut self.surface {
            Attachments::DepthOnly(surface) => surface.clear_depth(0.0),
            Attachments::Named(surface) => surface.clear_depth(0.0),
        }
    }

    /// Runs a program with `screen.vert` over the whole canvas.
    pub fn fill(&mut self, program: &Program, uniforms: &Uniforms) -> Result<()> {
        self.fill_with(program, uniforms, DrawState::default())
    }

    pub fn fill_with(&mut self, program: &Program, uniforms: &Uniforms, state: DrawState) -> Result<()> {
        self.generate(Shapes::Triangles(1), program, uniforms, state)
    }

    pub fn generate(&mut self, shapes: Shapes, program: &Program, uniforms: &Uniforms, state: DrawState) -> Result<()> {
        let (len, kind) = match shapes {
            Shapes::Points(count) => (count, PrimitiveType::Points),
            Shapes::Triangles(count) => (3 * count, PrimitiveType::TrianglesList),
        };
        self.submit(EmptyVertexAttributes { len }, NoIndices(kind).into(), program, uniforms, state)
    }

    pub fn draw(&mut self, call: Call, program: &Program, uniforms: &Uniforms, state: DrawState) -> Result<()> {
        match call.instances {
            Some(instances) => self.submit((call.vertices, instances), call.indices, program, uniforms, state),
            None => self.submit(call.vertices, call.indices, program, uniforms, state),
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
        program.check(uniforms, &self.outputs)?;
        let parameters = state.parameters(self.has_clip_control);
        match &mut self.surface {
            Attachments::DepthOnly(surface) => surface.draw(vertices, indices, &program.linked, uniforms, &parameters),
            Attachments::Named(surface) => surface.draw(vertices, indices, &program.linked, uniforms, &parameters),
        }
        .map_err(failed("draw"))
    }
}
