//! The names of the effects that can be switched, shared by configs, flags, keys and the renderer.

use crate::error::nearest_name;
use std::str::FromStr;

/// A part of the frame that can be switched on and off while walking.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum Effect {
    Blur,
    Aberration,
    Fog,
    Shadows,
    /// Anti-aliasing.
    Aa,
    Normals,
    /// A horizontal reference grid at height 0.
    Grid,
    /// Frustum culling. It changes no pixel.
    Culling,
}

impl Effect {
    /// Every effect, in the order of the number keys.
    pub const ALL: &[Self] =
        &[Self::Blur, Self::Aberration, Self::Fog, Self::Shadows, Self::Aa, Self::Normals, Self::Culling, Self::Grid];

    pub fn name(self) -> &'static str {
        match self {
            Self::Blur => "blur",
            Self::Aberration => "aberration",
            Self::Fog => "fog",
            Self::Shadows => "shadows",
            Self::Aa => "aa",
            Self::Normals => "normals",
            Self::Grid => "grid",
            Self::Culling => "culling",
        }
    }
}

impl FromStr for Effect {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|effect| effect.name().eq_ignore_ascii_case(typed.trim())).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|effect| effect.name()).collect();
            let nearest = nearest_name(typed, names.iter().copied()).unwrap_or_default();
            format!("unknown effect {typed:?}; did you mean `{nearest}`? The effects are {}", names.join(", "))
        })
    }
}

impl TryFrom<String> for Effect {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        typed.parse()
    }
}
