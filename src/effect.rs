//! The effects that can be switched and their strengths, shared by configs, flags, keys and the renderer.

use crate::error::suggestion;
use std::ops::RangeInclusive;

/// A part of the frame that can be switched on and off while walking.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Effect {
    Blur,
    Aberration,
    Fog,
    Shadows,
    /// Of the city, in water. The sky is always reflected.
    Reflections,
    /// Ambient occlusion.
    Ao,
    Bloom,
    /// Anti-aliasing.
    Aa,
    Grass,
    Normals,
    Wireframe,
    /// A horizontal reference grid at height 0.
    Grid,
    /// Skips what is out of view or hidden. It changes no pixel.
    Culling,
}

impl Effect {
    /// Every effect. The first nine are in the order of the number keys.
    pub const ALL: &[Self] = {
        use Effect::*;
        &[Blur, Aberration, Fog, Shadows, Reflections, Ao, Bloom, Aa, Grass, Normals, Wireframe, Grid, Culling]
    };

    pub fn name(self) -> &'static str {
        [
            "blur",
            "aberration",
            "fog",
            "shadows",
            "reflections",
            "ao",
            "bloom",
            "aa",
            "grass",
            "normals",
            "wireframe",
            "grid",
            "culling",
        ][self as usize]
    }

    /// The effect with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|effect| effect.name().eq_ignore_ascii_case(name.trim()))
    }
}

/// The complaint about a name that is neither an effect's nor one of the user's own passes'.
pub(crate) fn unknown_effect<'a>(typed: &str, passes: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<&str> = Effect::ALL.iter().map(|effect| effect.name()).chain(passes).collect();
    let hint = suggestion(typed, names.iter().copied(), '`');
    format!("unknown effect {typed:?}{hint} The effects are {}", names.join(", "))
}

/// How strong each effect is while it is on. 1 is the usual amount, unless a field says otherwise.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Strengths {
    pub fog: f64,
    /// The share of the sky that they cover.
    pub clouds: f64,
    pub exposure: f64,
    pub ao: f64,
    pub bloom: f64,
    /// The radius, in pixels.
    pub blur: f64,
    pub aberration: f64,
}

impl Default for Strengths {
    fn default() -> Self {
        Self { fog: 1.0, clouds: 0.35, exposure: 1.0, ao: 1.0, bloom: 1.0, blur: 9.0, aberration: 1.0 }
    }
}

impl Strengths {
    /// Each one's name in a config, and its range.
    pub(crate) fn each_mut(&mut self) -> [(&'static str, RangeInclusive<f64>, &mut f64); 7] {
        [
            ("fog", 0.0..=100.0, &mut self.fog),
            ("clouds", 0.0..=1.0, &mut self.clouds),
            ("exposure", 0.05..=20.0, &mut self.exposure),
            ("ao", 0.0..=4.0, &mut self.ao),
            ("bloom", 0.0..=10.0, &mut self.bloom),
            ("blur", 1.0..=200.0, &mut self.blur),
            ("aberration", 0.0..=20.0, &mut self.aberration),
        ]
    }
}
