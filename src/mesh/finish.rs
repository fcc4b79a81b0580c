//! What a face is made of, as the bytes of its vertices, and those bytes read back as glTF's factors.

use super::{Colour, Material, MaterialKind, Vertex, linear};
use glam::Vec3;

/// How many times its albedo a surface with a glow of 1 gives off. `shaders/lib/gbuffer.glsl` has it too.
const BRIGHTEST_GLOW: f32 = 4.0;
/// That of `matte` in `shaders/lib/surface.glsl`.
const MATTE_ROUGHNESS: f32 = 0.9;
/// Metalness and clear coat each have four bits.
const FULL_NIBBLE: u8 = 15;

/// What a face looks like: the parts of a [`Vertex`] that are the same all over it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Finish {
    pub(crate) colour: Colour,
    pub(crate) openness: u8,
    pub(crate) detail: [u8; 4],
    pub(crate) shape: [u8; 4],
}

impl Finish {
    pub const fn plain(colour: Colour) -> Self {
        Self { colour, openness: 255, detail: [0; 4], shape: [0; 4] }
    }

    /// For [`Material::mapped`]: the gloss whose highlight is as wide as that of a Blinn-Phong exponent.
    #[must_use]
    pub fn with_shininess(mut self, exponent: f32) -> Self {
        // GGX's alpha is the root of 2 / (exponent + 2) (Walter et al., 2007), and roughness is the root of that.
        let roughness = (2.0 / (exponent.max(0.0) + 2.0)).sqrt().sqrt();
        self.detail[0] = ((1.0 - roughness) * 255.0).round() as u8;
        self
    }

    /// The same, darker or lighter by a factor.
    pub(crate) fn shaded(self, factor: f64) -> Self {
        Self { colour: self.colour.shaded(factor), ..self }
    }

    /// The same, but keeping its colour whatever an instance's tint.
    pub(crate) const fn untinted(mut self) -> Self {
        self.shape[3] = 255;
        self
    }

    /// A patterned finish as bare metal. Its colour is then that of what it mirrors.
    pub(crate) const fn metallic(self) -> Self {
        self.with_metalness(FULL_NIBBLE)
    }

    /// From 0 to 15. Between those it is a metal under dust or oxide.
    pub(crate) const fn with_metalness(mut self, fifteenths: u8) -> Self {
        self.shape[1] = fifteenths << 4 | self.shape[1] & FULL_NIBBLE;
        self
    }

    /// A patterned finish under lacquer or glaze.
    pub(crate) const fn clear_coated(mut self) -> Self {
        self.shape[1] |= FULL_NIBBLE;
        self
    }
}

/// A vertex's surface in glTF's metallic-roughness terms, before any texture. Colours are linear.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Factors {
    pub base_colour: Vec3,
    pub tiling: Option<Tiling>,
    pub metalness: f32,
    pub roughness: f32,
    pub clear_coat: f32,
    /// At night.
    pub emission: Vec3,
}

/// One of the city's patterns, as it is laid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Tiling {
    pub layer: u8,
    /// In each unit of a vertex's `uv`.
    pub repeats: f32,
}

impl Material {
    /// What its GLSL makes of a vertex's bytes, in an instance with this linear tint.
    pub(crate) fn factors(&self, vertex: &Vertex, tint: Vec3) -> Factors {
        let Vertex { colour: [red, green, blue, _], detail, shape, .. } = *vertex;
        let base_colour = linear([red, green, blue]) * if shape[3] == 0 { tint } else { Vec3::ONE };
        let matte = Factors {
            base_colour,
            tiling: None,
            metalness: 0.0,
            roughness: MATTE_ROUGHNESS,
            clear_coat: 0.0,
            emission: Vec3::ZERO,
        };
        let glowing = |glow: f32| base_colour * glow.min(1.0).powi(2) * BRIGHTEST_GLOW;
        let paved = Factors {
            tiling: Some(Tiling { layer: detail[0], repeats: f32::from(detail[1]) / 16.0 }),
            roughness: 1.0 - share(detail[2]),
            emission: glowing(share(shape[0])),
            ..matte
        };
        // In a cut-out that byte says which sides are lit.
        let layers = if self.stage == super::Stage::Cutout { 0 } else { shape[1] };
        let [metalness, clear_coat] = [layers >> 4, layers & FULL_NIBBLE].map(|nibble| share(17 * nibble));
        let emission = glowing(share(shape[0]) + share(detail[3]));
        match self.kind {
            MaterialKind::Plain | MaterialKind::Facade => matte,
            MaterialKind::Plant => Factors { tiling: Some(Tiling { layer: detail[0], repeats: 1.0 }), ..matte },
            MaterialKind::Paving => paved,
            MaterialKind::Patterned => Factors { metalness, clear_coat, emission, ..paved },
            MaterialKind::Vehicle => Factors { metalness, clear_coat, tiling: None, ..paved },
            MaterialKind::Model => {
                let light = Vec3::new(share(shape[0]), share(shape[1]), share(shape[2]));
                Factors {
                    roughness: 1.0 - share(detail[0]),
                    metalness: share(detail[2]),
                    clear_coat: share(detail[3]),
                    emission: light,
                    ..matte
                }
            }
        }
    }
}

fn share(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}
