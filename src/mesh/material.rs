//! A material is data: surface GLSL, typed uniforms and textures.

use super::Pane;
use glam::UVec2;
use std::sync::{Arc, Mutex, PoisonError};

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
    /// Two-sided, and blended over all the rest by its surface's `cover`. It casts no shadow.
    Glass,
}

/// What the bytes of a material's vertices mean; see [`Material::factors`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MaterialKind {
    /// Only the colour counts.
    Plain,
    /// As `materials/patterned.glsl` has them.
    Patterned,
    /// The same, but for those that say where a street's lanes lie.
    Paving,
    /// The same, with no pattern.
    Vehicle,
    /// They hold a wall's `Facing`.
    Facade,
    /// The first byte of `detail` is a layer of the plants' textures.
    Plant,
    /// As `materials/model.glsl` has them.
    Model,
}

/// The textures of a [`Material::mapped`].
#[derive(Debug, Clone, Default)]
pub(crate) struct Maps {
    pub albedo: Option<Arc<TextureStack>>,
    pub specular: Option<Arc<TextureStack>>,
    pub normal: Option<Arc<TextureStack>>,
    pub emissive: Option<Arc<TextureStack>>,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Uniform {
    Float(f32),
    Int(i32),
    Vec2([f32; 2]),
    Vec3([f32; 3]),
    Vec4([f32; 4]),
    Mat4(glam::Mat4),
    /// A `sampler2D`.
    Data(Arc<DataTexture>),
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
    pub(crate) kind: MaterialKind,
    pub(crate) maps: Maps,
    /// The share of what is behind it that it hides.
    pub(crate) opacity: f32,
    /// In place of the one for the mesh's layout.
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) vertex_shader: Option<&'static str>,
    /// For glass that is a window's.
    pub(crate) pane: Option<Pane>,
    /// It only darkens what is behind it, and is no surface of its own.
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) is_shade: bool,
}

impl Material {
    pub fn new(name: &str, glsl: &str, stage: Stage) -> Self {
        Self {
            name: name.into(),
            glsl: glsl.into(),
            stage,
            defines: Vec::new(),
            uniforms: Vec::new(),
            kind: MaterialKind::Plain,
            maps: Maps::default(),
            opacity: 1.0,
            vertex_shader: None,
            pane: None,
            is_shade: false,
        }
    }

    /// A matte surface in its vertices' colours.
    pub fn plain() -> Self {
        Self::new("materials/plain.glsl", include_str!("../../shaders/materials/plain.glsl"), Stage::Solid)
    }

    /// Takes any of the albedo, specular, normal and emissive maps, in that order. It is two-sided, and the albedo's
    /// alpha cuts holes. The specular map scales each vertex's gloss; see [`Finish::with_shininess`](super::Finish).
    pub fn mapped(maps: [Option<Arc<TextureStack>>; 4]) -> Self {
        let glsl = include_str!("../../shaders/materials/model.glsl");
        let plain = Self::new("materials/model.glsl", glsl, Stage::Cutout).of_kind(MaterialKind::Model);
        let [albedo, specular, normal, emissive] = maps.clone();
        let plain = Self { maps: Maps { albedo, specular, normal, emissive }, ..plain };
        let named = ["albedo_map", "specular_map", "normal_map", "emissive_map"].into_iter().zip(maps);
        named.filter_map(|(name, map)| Some((name, map?))).fold(plain, |material, (name, map)| {
            material.defining(&name.to_uppercase()).with(name, Uniform::Textures(map))
        })
    }

    /// One from [`Material::mapped`], as glass that hides this share of what is behind it.
    pub(crate) fn as_glass(&self, opacity: f32) -> Self {
        Self { stage: Stage::Glass, opacity, ..self.clone() }.defining("GLASS").with("opacity", Uniform::Float(opacity))
    }

    pub(crate) fn of_kind(self, kind: MaterialKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn as_pane(&self, pane: Pane) -> Self {
        Self { stage: Stage::Glass, pane: Some(pane), ..self.clone() }
    }

    /// Such as that under a vehicle. It mirrors nothing, and labels leave it out.
    pub(crate) fn shade(name: &str, glsl: &str) -> Self {
        Self { is_shade: true, ..Self::new(name, glsl, Stage::Glass) }.defining("MATTE")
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

impl TextureStack {
    /// One layer, stretched square and shrunk to at most 2,048 texels a side.
    pub fn of_picture(picture: &image::DynamicImage) -> Self {
        let side = picture.width().max(picture.height()).clamp(1, 2048);
        let square = picture.resize_exact(side, side, image::imageops::FilterType::Triangle).flipv();
        Self { side, layers: vec![square.into_rgba8().into_raw()], is_crisp: false }
    }
}

/// A grid of numbers that may change every frame, from any thread.
#[derive(Debug)]
pub struct DataTexture {
    size: UVec2,
    /// How often they have changed, and the texels from the bottom row up.
    texels: Mutex<(u64, Vec<[f32; 4]>)>,
}

impl DataTexture {
    /// All zeros, and at least one texel each way.
    pub fn new(size: UVec2) -> Self {
        let size = size.max(UVec2::ONE);
        Self { size, texels: Mutex::new((0, vec![[0.0; 4]; size.x as usize * size.y as usize])) }
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Changes the texels, which run from the bottom row up. The next frame uploads them.
    pub fn write(&self, change: impl FnOnce(&mut [[f32; 4]])) {
        let (version, texels) = &mut *self.texels.lock().unwrap_or_else(PoisonError::into_inner);
        *version += 1;
        change(texels);
    }

    /// Looks at the texels, and at how often they have been changed.
    pub fn read<T>(&self, look: impl FnOnce(u64, &[[f32; 4]]) -> T) -> T {
        let (version, texels) = &*self.texels.lock().unwrap_or_else(PoisonError::into_inner);
        look(*version, texels)
    }
}
