//! One bay of one storey, as `materials/facade.glsl` paints it.

use super::joinery::{DARK_FRAME, PALE_FRAME};
use super::{Edge, Facing};
use crate::config::Glazing;
use glam::{DVec4, IVec2, Vec3};

/// Of windows with shutters, those that have them closed.
pub const SHUT_SHARE: f64 = 0.2;
/// Of a building's windows, the fewest and the most that are lit at night.
pub const LIT_SHARES: [f64; 2] = [0.22, 0.56];
pub const LIT_SHOPS: f64 = 0.85;
/// Of buildings with sashes, and with double-hung windows.
pub const DARK_FRAME_SHARES: [f64; 2] = [0.25, 0.7];
/// Of sashes. All other windows have blinds.
pub const CURTAINED_SHARE: f64 = 0.6;
/// The most of a window that either hides.
pub const MOST_DRAWN: f64 = 0.75;
/// Linear colours: of curtains and blinds, and of the warmest and the coolest lamps.
pub const SHADE_CLOTH: Vec3 = Vec3::new(0.95, 0.86, 0.72);
pub const LAMPS: [Vec3; 2] = [Vec3::new(1.0, 0.52, 0.17), Vec3::new(0.8, 0.88, 0.92)];

/// What hangs behind a window, and the share of it that it hides.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shade {
    /// Drawn from both sides.
    Curtains(f64),
    Blind(f64),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PaintedBay {
    pub facing: Facing,
    pub edge: Edge,
    pub heights: [f64; 2],
    /// Along its wall and up it. With the facing's seed, it decides all that differs from one window to the next.
    pub number: IVec2,
}

impl PaintedBay {
    /// The jambs of its window, and the heights of its sill and its head.
    pub fn window(&self) -> (Edge, [f64; 2]) {
        let [width, sill, head] = self.facing.windows.bytes().map(|byte| f64::from(byte) / 255.0);
        let ((a, b), [low, high]) = (self.edge, self.heights);
        let jambs = (a.lerp(b, 0.5 - width / 2.0), a.lerp(b, 0.5 + width / 2.0));
        (jambs, [sill, head].map(|share| low + (high - low) * share))
    }

    /// Whether its lamp is on at night.
    pub fn is_lit(&self) -> bool {
        let usual = LIT_SHARES[0] + (LIT_SHARES[1] - LIT_SHARES[0]) * self.house().z;
        self.run().x <= if self.facing.is_shop() { LIT_SHOPS } else { usual }
    }

    pub fn shade(&self) -> Shade {
        let drawn = if self.facing.is_shop() { 0.0 } else { MOST_DRAWN * self.luck().w };
        let has_curtains = self.glazing().is_sash() && self.luck().z > 1.0 - CURTAINED_SHARE;
        if has_curtains { Shade::Curtains(drawn) } else { Shade::Blind(drawn) }
    }

    /// In linear light.
    pub fn frame_colour(&self) -> Vec3 {
        let dark = DARK_FRAME_SHARES[usize::from(self.glazing() == Glazing::DoubleHung)];
        if self.glazing().is_sash() && self.house().y > dark { PALE_FRAME } else { DARK_FRAME }
    }

    fn glazing(&self) -> Glazing {
        self.facing.windows.glazing
    }

    /// The same all over a building.
    fn house(&self) -> DVec4 {
        hash4(IVec2::new(self.facing.seed.into(), 7))
    }

    fn luck(&self) -> DVec4 {
        hash4(self.number + IVec2::new(131, 17) * i32::from(self.facing.seed))
    }

    /// Offices light up in runs along a floor, homes room by room.
    fn run(&self) -> DVec4 {
        let run = if self.glazing().is_sash() { self.number } else { self.number / IVec2::new(3, 1) };
        hash4(run + IVec2::new(1, 29) * i32::from(self.facing.seed))
    }
}

/// As in `lib/hash.glsl`.
fn hash4(cell: IVec2) -> DVec4 {
    let bits = (cell.x as u32).wrapping_mul(0x9E37_79B1) ^ (cell.y as u32).wrapping_mul(0x85EB_CA77);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    DVec4::from((bits ^ bits >> 13).to_le_bytes().map(f64::from)) / 255.0
}
