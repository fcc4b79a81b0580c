//! When the lamps behind windows are on. `materials/facade_face.glsl` keeps the same hours.

use crate::config::Trade;
use crate::mesh::Hours;
use glam::{Vec2, Vec3};

/// One day's routines end, and the next's begin.
pub const DAY_START_H: f32 = 4.5;
/// A lamp stays on for at least this long.
pub const SHORTEST_SPELL_H: f32 = 1.0;
/// The share of rooms that stay up after the others.
pub const NIGHT_OWLS: f32 = 0.1;
/// What a routine's share is multiplied by in the emptiest building, and in the fullest.
pub const FULLNESS: [f32; 2] = [0.7, 1.15];
/// The warmest and the coolest, in linear light.
pub const LAMPS: [Vec3; 2] = [Vec3::new(1.0, 0.55, 0.22), Vec3::new(0.82, 0.9, 0.92)];

/// One spell of lamplight in a day. Times are hours since midnight.
#[derive(Debug, Clone, Copy)]
pub struct Routine {
    /// Of the rooms, those that are lit at all.
    pub share: f32,
    /// Most lamps come on near the first, and few near the second.
    pub on: [f32; 2],
    pub off: [f32; 2],
    /// How much longer the last of the night owls stays up.
    pub overtime: f32,
}

impl Routine {
    pub const MORNING: Self = Self { share: 0.4, on: [7.5, 4.6], off: [7.3, 9.5], overtime: 0.0 };
    pub const EVENING: Self = Self { share: 0.55, on: [16.5, 23.3], off: [21.2, 24.6], overtime: 3.8 };
    pub const WORK: Self = Self { share: 0.95, on: [8.5, 4.6], off: [17.0, 22.8], overtime: 9.0 };

    /// For a room with two numbers of its own from 0 to 1, unless it stays dark.
    pub fn hours(self, luck: Vec2, fullness: f32) -> Option<Hours> {
        let turn = luck.x / (self.share * fullness);
        if turn >= 1.0 {
            return None;
        }
        let from = self.on[0] + (self.on[1] - self.on[0]) * turn * turn;
        let overtime = self.overtime * (luck.y - (1.0 - NIGHT_OWLS)).max(0.0) / NIGHT_OWLS;
        let until = self.off[0] + (self.off[1] - self.off[0]) * luck.y + overtime;
        Some(Hours { from, until: until.clamp(from + SHORTEST_SPELL_H, DAY_START_H + 24.0) })
    }
}

impl Trade {
    /// When such a shop is open, and so lit.
    pub(crate) fn hours(self) -> Hours {
        let (from, until) = match self {
            Self::Bakery => (5.7, 18.2),
            Self::Bank => (8.7, 17.7),
            Self::Tailor | Self::Cycles => (8.7, 19.2),
            Self::Flowers | Self::Barber => (7.7, 19.7),
            Self::Books | Self::Gallery => (9.2, 21.2),
            Self::Music => (9.7, 21.7),
            Self::Grocer => (6.7, 22.7),
            Self::Cafe => (6.7, 23.2),
            Self::Market => (6.2, 23.7),
            Self::Noodles => (9.7, 24.2),
            Self::Bistro => (9.7, 24.7),
            Self::Pizza => (9.7, 26.2),
            Self::Hotel => (DAY_START_H, DAY_START_H + 24.0),
        };
        Hours { from, until }
    }

    /// The colour of its lamps, in linear light.
    pub(crate) fn lamp(self) -> Vec3 {
        LAMPS[0].lerp(LAMPS[1], self.coolness())
    }

    /// From 0 for the warmest lamps to 1 for the coolest.
    pub(crate) fn coolness(self) -> f32 {
        match self {
            Self::Bistro | Self::Cafe | Self::Hotel | Self::Pizza => 0.12,
            Self::Bakery | Self::Books | Self::Music | Self::Tailor | Self::Noodles => 0.35,
            Self::Flowers | Self::Gallery | Self::Barber => 0.6,
            Self::Bank | Self::Cycles | Self::Grocer | Self::Market => 0.85,
        }
    }
}
