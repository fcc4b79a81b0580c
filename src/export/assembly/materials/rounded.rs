//! A surface's factors, rounded so that the materials stay few.

use super::palettes::Glow;
use crate::config::Pattern;
use crate::export::assembly::Pbr;
use crate::mesh::{Colour, Factors};
use glam::Vec3;

/// Engines draw no highlight on what is perfectly smooth.
pub const LEAST_ROUGHNESS: u8 = 20;

/// Each is a share of 255.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rounded {
    roughness: u8,
    metalness: u8,
    clear_coat: u8,
    emission: [u8; 3],
}

impl Rounded {
    /// `steps` is how many shares there are above 0.
    fn new(factors: &Factors, steps: f32, emission: Vec3) -> Self {
        let byte = |share: f32| ((share * steps).round() / steps * 255.0).round() as u8;
        Self {
            roughness: byte(factors.roughness).max(LEAST_ROUGHNESS),
            metalness: byte(factors.metalness),
            clear_coat: byte(factors.clear_coat),
            emission: (emission / emission.max_element().max(1.0) * 255.0).round().as_u8vec3().into(),
        }
    }

    /// For a user's.
    pub fn exactly(factors: &Factors) -> Self {
        Self::new(factors, 255.0, factors.emission)
    }

    /// For the city's own, which are many.
    pub fn in_fifths(factors: &Factors) -> Self {
        Self::new(factors, 5.0, Glow::nearest(factors.emission).map_or(Vec3::ZERO, Glow::light))
    }

    /// With the roughness that a pattern has unless something says otherwise.
    pub fn usual(layer: u8, factors: &Factors) -> Self {
        let gloss = Pattern::ALL.get(usize::from(layer)).map(|pattern| pattern.in_colour(Colour::WHITE).detail[2]);
        let roughness = gloss.map_or(factors.roughness, |gloss| 1.0 - f32::from(gloss) / 255.0);
        let [metalness, clear_coat] = [factors.metalness, factors.clear_coat].map(f32::round);
        Self::in_fifths(&Factors { roughness, metalness, clear_coat, ..*factors })
    }

    pub fn glows(self) -> bool {
        self.emission != [0; 3]
    }

    pub fn pbr(self, name: String) -> Pbr {
        let share = |byte: u8| f32::from(byte) / 255.0;
        Pbr {
            name,
            roughness: share(self.roughness),
            metallic: share(self.metalness),
            clear_coat: share(self.clear_coat),
            emission: self.emission.map(share),
            ..Pbr::default()
        }
    }
}
