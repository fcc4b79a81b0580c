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
    /// Of the city, in glass, paint and water. The sky is always reflected.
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
    /// Skips what is out of view or hidden.
    Culling,
    /// Moving vehicles, with their drivers and riders.
    Traffic,
    /// Those on foot.
    People,
}

impl Effect {
    /// Every effect. The first nine are in the order of the number keys.
    pub const ALL: &[Self] = {
        use Effect::*;
        &[
            Blur,
            Aberration,
            Fog,
            Shadows,
            Reflections,
            Ao,
            Bloom,
            Aa,
            Grass,
            Normals,
            Wireframe,
            Grid,
            Culling,
            Traffic,
            People,
        ]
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
            "traffic",
            "people",
        ][self as usize]
    }

    /// Whether a pass of the user's is barred from its name. Configs had passes before these two were effects.
    pub(crate) fn reserves_name(self) -> bool {
        !matches!(self, Self::Traffic | Self::People)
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
    /// How many vehicles there are, and how many people, from 0 to 10.
    pub traffic: f64,
    pub people: f64,
}

impl Default for Strengths {
    fn default() -> Self {
        Self {
            fog: 1.0,
            clouds: 0.35,
            exposure: 1.0,
            ao: 1.0,
            bloom: 1.0,
            blur: 9.0,
            aberration: 1.0,
            traffic: 1.0,
            people: 1.0,
        }
    }
}

impl Strengths {
    /// Each one's name and range. The first seven are the fields of a config's `appearance`.
    pub(crate) fn each_mut(&mut self) -> [(&'static str, RangeInclusive<f64>, &mut f64); 9] {
        [
            ("fog", 0.0..=100.0, &mut self.fog),
            ("clouds", 0.0..=1.0, &mut self.clouds),
            ("exposure", 0.05..=20.0, &mut self.exposure),
            ("ao", 0.0..=4.0, &mut self.ao),
            ("bloom", 0.0..=10.0, &mut self.bloom),
            ("blur", 1.0..=200.0, &mut self.blur),
            ("aberration", 0.0..=20.0, &mut self.aberration),
            ("traffic", 0.0..=10.0, &mut self.traffic),
            ("people", 0.0..=10.0, &mut self.people),
        ]
    }
}

/// What the sky does, and what that leaves on the ground.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
#[non_exhaustive]
pub enum Weather {
    #[default]
    Clear,
    Overcast,
    Rain,
    Fog,
    Snow,
}

impl Weather {
    /// Every weather, in the order in which the window's key goes through them.
    pub const ALL: &[Self] = &[Self::Clear, Self::Overcast, Self::Rain, Self::Fog, Self::Snow];

    /// As configs and flags spell it.
    pub fn name(self) -> &'static str {
        ["clear", "overcast", "rain", "fog", "snow"][self as usize]
    }
}
