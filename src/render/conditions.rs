//! The weather as amounts, which is what lets one kind fade into the next.

use super::Settings;
use crate::effect::Weather;
use glam::{DVec2, Vec2};

/// How long each takes to go from nothing to all, or back. They are far quicker than in life, but in its order.
const CLOUDING_S: f32 = 5.0;
const FOGGING_S: f32 = 6.0;
const SHOWER_S: f32 = 3.0;
const SOAKING_S: f32 = 8.0;
const DRYING_S: f32 = 40.0;
const SETTLING_S: f32 = 15.0;
const MELTING_S: f32 = 20.0;
const WIND_CHANGE_M_PER_S2: f32 = 0.8;
/// Nothing falls from a sky with less cloud than this.
const LEAST_RAIN_CLOUD: f32 = 0.8;
/// How wet melting snow leaves the ground.
const THAW_WETNESS: f32 = 0.7;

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
    /// How much farther earlier winds carried the air than this one would have, in metres.
    earlier_drift: DVec2,
}

impl Conditions {
    /// Once a weather has lasted a while.
    pub fn settled(weather: Weather) -> Self {
        let clear = Self { wind: Vec2::new(3.0, 1.0), ..Self::default() };
        match weather {
            Weather::Clear => clear,
            Weather::Overcast => Self { overcast: 1.0, wind: Vec2::new(4.5, 1.5), ..clear },
            Weather::Rain => {
                Self { overcast: 1.0, fog: 0.05, rain: 1.0, wetness: 1.0, wind: Vec2::new(6.0, 2.0), ..clear }
            }
            Weather::Fog => Self { fog: 1.0, wind: Vec2::new(0.6, 0.2), ..clear },
            Weather::Snow => Self { overcast: 0.9, fog: 0.11, snowfall: 1.0, snow_cover: 1.0, ..clear },
        }
    }

    /// How far the wind has carried the air by that moment, in metres.
    pub fn drift(&self, seconds: f64) -> DVec2 {
        self.earlier_drift + self.wind.as_dvec2() * seconds
    }

    /// After `elapsed_s` more of a weather, which end at the moment `seconds`.
    fn after(self, weather: Weather, elapsed_s: f32, seconds: f64) -> Self {
        let goal = Self::settled(weather);
        let step = |from: f32, to: f32, whole_s: f32| match to - from {
            gap if gap.abs() <= elapsed_s / whole_s => to,
            gap => from + (elapsed_s / whole_s).copysign(gap),
        };
        // Clouds gather before anything falls, and part only once it has stopped.
        let cloud = if self.rain + self.snowfall > 0.0 { goal.overcast.max(LEAST_RAIN_CLOUD) } else { goal.overcast };
        let overcast = step(self.overcast, cloud, CLOUDING_S);
        let may_fall = f32::from(overcast >= LEAST_RAIN_CLOUD);
        let rain = step(self.rain, goal.rain * may_fall, SHOWER_S);
        let snowfall = step(self.snowfall, goal.snowfall * may_fall, SHOWER_S);
        let snow_cover = match weather {
            Weather::Snow => step(self.snow_cover, snowfall.max(self.snow_cover), SETTLING_S),
            _ => step(self.snow_cover, 0.0, MELTING_S / (1.0 + rain)),
        };
        let is_thawing = weather != Weather::Snow && snow_cover > 0.0;
        let water = if is_thawing { rain.max(THAW_WETNESS) } else { rain };
        let wind = self.wind.move_towards(goal.wind, WIND_CHANGE_M_PER_S2 * elapsed_s);
        Self {
            overcast,
            fog: step(self.fog, goal.fog, FOGGING_S),
            rain,
            snowfall,
            wetness: step(self.wetness, water, if water > self.wetness { SOAKING_S } else { DRYING_S }),
            snow_cover,
            wind,
            earlier_drift: self.earlier_drift + (self.wind - wind).as_dvec2() * seconds,
        }
    }
}

/// The conditions from frame to frame.
#[derive(Default)]
pub struct Fade {
    /// With the weather that they were heading for.
    last: Option<(Weather, Conditions)>,
}

impl Fade {
    /// With no time since the last frame, the weather is settled.
    pub fn advance(&mut self, settings: &Settings, elapsed_s: Option<f64>) -> Conditions {
        let conditions = match (self.last, elapsed_s) {
            (Some((_, last)), Some(elapsed_s)) => last.after(settings.weather, elapsed_s as f32, settings.seconds),
            _ => Conditions::settled(settings.weather),
        };
        self.last = Some((settings.weather, conditions));
        conditions
    }

    /// Those of the last frame, if it had this weather.
    pub fn as_drawn(&self, settings: &Settings) -> Conditions {
        match self.last {
            Some((weather, last)) if weather == settings.weather => last,
            _ => Conditions::settled(settings.weather),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME_S: f32 = 0.1;
    const START_S: f64 = 600.0;

    /// Each frame of 90 s.
    fn fade(from: Weather, to: Weather) -> Vec<Conditions> {
        let mut frames = vec![Conditions::settled(from)];
        for i in 1..900 {
            frames.push(frames[i - 1].after(to, FRAME_S, START_S + i as f64 * f64::from(FRAME_S)));
        }
        frames
    }

    #[test]
    fn every_weather_fades_into_every_other_and_the_air_never_jumps() {
        for (&from, &to) in Weather::ALL.iter().flat_map(|from| Weather::ALL.iter().map(move |to| (from, to))) {
            let frames = fade(from, to);
            assert_eq!(Conditions { earlier_drift: DVec2::ZERO, ..frames[899] }, Conditions::settled(to));
            let drift = |i: usize| frames[i].drift(START_S + i as f64 * f64::from(FRAME_S));
            assert!((1..900).all(|i| drift(i).distance(drift(i - 1)) < 0.7), "{from:?} to {to:?}");
            assert!(frames.iter().all(|it| it.rain + it.snowfall == 0.0 || it.overcast >= LEAST_RAIN_CLOUD));
        }
    }

    #[test]
    fn streets_dry_more_slowly_than_they_get_wet_and_a_thaw_wets_them() {
        let wetting = fade(Weather::Clear, Weather::Rain).iter().position(|it| it.wetness == 1.0).unwrap();
        let drying = fade(Weather::Rain, Weather::Clear).iter().position(|it| it.wetness == 0.0).unwrap();
        assert!(wetting > 50 && drying > 2 * wetting, "{wetting} {drying}");
        assert!(fade(Weather::Snow, Weather::Clear).iter().any(|it| it.snow_cover == 0.0 && it.wetness > 0.5));
    }
}
