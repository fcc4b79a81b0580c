//! One bay of one storey, as `materials/facade.glsl` paints it.

use super::joinery::{DARK_FRAME, PALE_FRAME};
use super::routine::{FULLNESS, Routine};
use super::{Edge, Facing};
use crate::config::Glazing;
use crate::mesh::Hours;
use glam::{DVec4, FloatExt, IVec2, Vec3, Vec4Swizzles};

/// Of windows with shutters, those that have them closed.
pub const SHUT_SHARE: f64 = 0.2;
/// An office's lamps light this many bays together.
pub const OFFICE_RUN: i32 = 5;
/// Of buildings with sashes, and with double-hung windows.
pub const DARK_FRAME_SHARES: [f64; 2] = [0.25, 0.7];
/// Of homes' windows. All other windows have blinds.
pub const CURTAINED_SHARE: f64 = 0.6;
/// The most of a window that either hides.
pub const MOST_DRAWN: f64 = 0.75;
/// The linear colours that most curtains and blinds lie between, and those that the dyed ones do.
pub const PLAIN_CLOTHS: [Vec3; 2] = [Vec3::new(0.62, 0.64, 0.66), Vec3::new(0.7, 0.6, 0.44)];
pub const DYED_CLOTHS: [Vec3; 2] = [Vec3::new(0.1, 0.2, 0.24), Vec3::new(0.42, 0.13, 0.07)];
/// Of homes' windows.
pub const DYED_SHARE: f64 = 0.16;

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

    /// When its lamp is on.
    pub fn lit_hours(&self) -> Vec<Hours> {
        if self.facing.is_shop() {
            return vec![self.facing.trade.hours()];
        }
        let routines =
            if self.facing.is_workplace { &[Routine::WORK][..] } else { &[Routine::MORNING, Routine::EVENING] };
        let fullness = FULLNESS[0].lerp(FULLNESS[1], self.house().z as f32);
        routines.iter().filter_map(|routine| routine.hours(self.run().xy().as_vec2(), fullness)).collect()
    }

    /// Of its curtains or its blind, in linear light. A firm's are all alike.
    pub fn cloth_colour(&self) -> Vec3 {
        if self.facing.is_workplace {
            return PLAIN_CLOTHS[0].lerp(PLAIN_CLOTHS[1], self.house().x as f32);
        }
        let [first, second] = if self.luck().x > 1.0 - DYED_SHARE { DYED_CLOTHS } else { PLAIN_CLOTHS };
        first.lerp(second, self.luck().y as f32)
    }

    pub fn shade(&self) -> Shade {
        let drawn = if self.facing.is_shop() { 0.0 } else { MOST_DRAWN * self.luck().w };
        let has_curtains = !self.facing.is_workplace && !self.facing.is_shop() && self.luck().z > 1.0 - CURTAINED_SHARE;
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

    /// The same all over a building, but for its shops.
    fn house(&self) -> DVec4 {
        hash4(IVec2::new(self.facing.tenant_seed().into(), 7))
    }

    fn luck(&self) -> DVec4 {
        hash4(self.number + IVec2::new(131, 17) * i32::from(self.facing.tenant_seed()))
    }

    /// Offices light up in runs along a floor, homes room by room.
    fn run(&self) -> DVec4 {
        let run = if self.facing.is_workplace { self.number / IVec2::new(OFFICE_RUN, 1) } else { self.number };
        hash4(run + IVec2::new(1, 29) * i32::from(self.facing.tenant_seed()))
    }
}

/// As in `lib/hash.glsl`.
fn hash4(cell: IVec2) -> DVec4 {
    let bits = (cell.x as u32).wrapping_mul(0x9E37_79B1) ^ (cell.y as u32).wrapping_mul(0x85EB_CA77);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    DVec4::from((bits ^ bits >> 13).to_le_bytes().map(f64::from)) / 255.0
}
