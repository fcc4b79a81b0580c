//! A material is data: surface GLSL, typed uniforms and textures.

use std::sync::Arc;

/// When in the frame a material is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    Solid,
    /// Two-sided, and cut out where its surface says so, in shadows too.
    Cutout,
    /// Paint that lies on a solid. It casts no shadow.
    Decal,
    /// Blended over the lit picture.
    Water,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Uniform {
    Float(f32),
    Vec4([f32; 4]),
    /// A `sampler2DArray`.
    Textures(Arc<TextureStack>),
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Material {
    /// Compile errors call the GLSL by this name.
    pub name: String,
    /// Defines `Surface surface()`; see `shaders/lib/surface.glsl`.
    pub glsl: String,
    pub stage: Stage,
    pub defines: Vec<String>,
    pub uniforms: Vec<(String, Uniform)>,
}

impl Material {
    pub fn new(name: &str, glsl: &str, stage: Stage) -> Self {
        Self { name: name.into(), glsl: glsl.into(), stage, defines: Vec::new(), uniforms: Vec::new() }
    }

    /// A matte surface in its vertices' colours.
    pub fn plain() -> Self {
        Self::new("materials/plain.glsl", include_str!("../../shaders/materials/plain.glsl"), Stage::Solid)
    }

    pub fn water() -> Self {
        Self::new("materials/water.glsl", include_str!("../../shaders/materials/water.glsl"), Stage::Water)
    }

    /// Adds `#define name`, to choose a variant of the GLSL.
    #[must_use]
    pub fn defining(mut self, name: &str) -> Self {
        self.defines.push(name.into());
        self
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: Uniform) -> Self {
        self.uniforms.push((name.into(), value));
        self
    }
}

/// Square textures of one size that repeat. Each is filtered alone, so none bleeds into another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TextureStack {
    pub(crate) side: u32,
    /// RGBA bytes, from the bottom row up.
    pub(crate) layers: Vec<Vec<u8>>,
    /// Whether texels show as squares from close by.
    pub(crate) is_crisp: bool,
}
