//! The weather as amounts, which is what lets one kind fade into the next.

use crate::effect::Weather;
use glam::Vec2;

/// Each runs from 0 to 1, but for the wind.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Conditions {
    /// How far unbroken cloud hides the sun and the blue.
    pub overcast: f32,
    pub fog: f32,
    /// What is falling.
    pub rain: f32,
    pub snowfall: f32,
    /// What lies on the ground.
    pub wetness: f32,
    pub snow_cover: f32,
    /// East and north, in metres a second.
    pub wind: Vec2,
}

impl Conditions {
    /// Once a weather has lasted a while.
    pub fn settled(weather: Weather) -> Self {
        let clear = Self { wind: Vec2::new(3.0, 1.0), ..Self::default() };
        match weather {
            Weather::Clear => clear,
            Weather::Overcast => Self { overcast: 1.0, wind: Vec2::new(4.5, 1.5), ..clear },
            Weather::Rain => {
                Self { overcast: 1.0, fog: 0.08, rain: 1.0, wetness: 1.0, wind: Vec2::new(6.0, 2.0), ..clear }
            }
            Weather::Fog => Self { fog: 1.0, wetness: 0.2, wind: Vec2::new(0.6, 0.2), ..clear },
            Weather::Snow => Self { overcast: 0.9, fog: 0.15, snowfall: 1.0, snow_cover: 1.0, ..clear },
        }
    }
}
