//! Which windows of a storey are lit. glTF has no hours, so it is always evening.

use super::{Canvas, srgb};
use crate::config::Glazing;
use crate::export::assembly::Picture;
use crate::noise::Seed;
use crate::shell::exterior::routine::LAMPS;
use glam::Vec3;

/// A storey's lamps repeat after this many bays. With fewer, a tower looks like a chequerboard.
pub const LAMP_BAYS: u32 = 16;
/// A lit window must also look right by day.
const BRIGHTEST: f32 = 0.3;

/// Each bay's strength and coolness. Homes are lit room by room, and offices in runs.
#[rustfmt::skip]
const HOMES: [(f32, f32); LAMP_BAYS as usize] = [
    (1.0, 0.08), DARK, DARK, (0.45, 0.0), DARK, (0.7, 0.3), DARK, DARK,
    DARK, (0.3, 0.0), (0.9, 0.12), DARK, DARK, DARK, (0.55, 0.6), DARK,
];
#[rustfmt::skip]
const OFFICES: [(f32, f32); LAMP_BAYS as usize] = [
    (0.7, 0.55), (0.85, 0.55), (0.8, 0.55), (0.85, 0.55), (0.8, 0.55), (0.65, 0.55), DARK, DARK,
    DARK, DARK, DARK, DARK, DARK, DARK, DARK, DARK,
];
const SHOPS: (f32, f32) = (1.0, 0.35);
const DARK: (f32, f32) = (0.0, 0.0);

/// Who is behind a window.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tenant {
    Home,
    Office,
    Shop,
}

impl Tenant {
    pub fn behind(glazing: Glazing) -> Self {
        match glazing {
            Glazing::Shop => Self::Shop,
            _ if glazing.is_sash() => Self::Home,
            _ => Self::Office,
        }
    }

    /// In linear light.
    pub fn lamp(self, bay: u32) -> Vec3 {
        let bay = (bay % LAMP_BAYS) as usize;
        let (strength, coolness) = match self {
            Self::Home => HOMES[bay],
            Self::Office => OFFICES[bay],
            Self::Shop => SHOPS,
        };
        LAMPS[0].lerp(LAMPS[1], coolness) * strength * BRIGHTEST
    }

    /// The glow of a wall that is `LAMP_BAYS` bays wide and as many storeys high, as it looks from afar.
    pub fn distant_windows(self) -> Picture {
        const BAY_TEXELS: u32 = 4;
        /// Frames and blinds take the rest.
        const THROUGH: f32 = 0.7;
        let window = if self == Self::Office { [0..4, 1..3] } else { [1..3, 1..3] };
        let paint = |x: u32, y: u32| {
            let is_glass = window[0].contains(&(x % BAY_TEXELS)) && window[1].contains(&(y % BAY_TEXELS));
            let shift = Seed(0).numbered((y / BAY_TEXELS).into()).0 as u32 % LAMP_BAYS;
            srgb(if is_glass { self.lamp(x / BAY_TEXELS + shift) * THROUGH } else { Vec3::ZERO })
        };
        Canvas::new([LAMP_BAYS * BAY_TEXELS; 2], false, paint).png()
    }
}
