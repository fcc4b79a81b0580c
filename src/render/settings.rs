//! What the user chooses about a frame.

use crate::effect::Effect;
use glam::UVec2;
use std::collections::BTreeSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Quality {
    Low,
    Medium,
    High,
}

impl Quality {
    /// How far one sees, in metres.
    pub fn view_distance(self) -> f64 {
        [1000.0, 2000.0, 4000.0][self as usize]
    }

    /// Within this many metres, things have all their detail.
    pub fn detail_distance(self) -> f64 {
        [110.0, 220.0, 440.0][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// In pixels.
    pub size: UVec2,
    pub quality: Quality,
    /// The time of day, in hours since midnight.
    pub hour: f64,
    /// Moves water and clouds.
    pub seconds: f64,
    /// 1 is the usual haze.
    pub fog: f64,
    effects: BTreeSet<Effect>,
}

impl Settings {
    /// Noon, with the effects that the quality starts with.
    pub fn new(size: UVec2, quality: Quality) -> Self {
        let mut effects = BTreeSet::from([Effect::Fog, Effect::Culling]);
        if quality > Quality::Low {
            effects.extend([Effect::Shadows, Effect::Aa]);
        }
        Self { size, quality, hour: 12.0, seconds: 0.0, fog: 1.0, effects }
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.effects.contains(&effect)
    }

    pub fn switch(&mut self, effect: Effect, is_on: bool) {
        _ = if is_on { self.effects.insert(effect) } else { self.effects.remove(&effect) };
    }
}
