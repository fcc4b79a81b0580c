//! What the user chooses about a frame.

use super::Buffer;
use super::atmosphere::{key_direction_at, night_at};
use crate::effect::{Effect, Strengths, Weather, unknown_effect};
use crate::error::{Error, Result};
use glam::UVec2;
use std::collections::BTreeSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
#[non_exhaustive]
pub enum Quality {
    Low,
    Medium,
    High,
    /// For stills: it traces the light, which takes a minute or so
    Photo,
}

impl Quality {
    /// How far one sees, in metres.
    pub fn view_distance(self) -> f64 {
        [1000.0, 2000.0, 4000.0, 4000.0][self as usize]
    }

    /// Within this many metres, things have all their detail.
    pub fn detail_distance(self) -> f64 {
        [110.0, 220.0, 440.0, 440.0][self as usize]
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
    /// Moves water and clouds. A `Photographer` shows the traffic this long after `hour`; that
    /// starts again each 3,600 s.
    pub seconds: f64,
    pub weather: Weather,
    pub strengths: Strengths,
    /// Shown in place of the picture.
    pub buffer: Option<Buffer>,
    /// They run in this order, after tone mapping.
    pub passes: Vec<PostPass>,
    /// For [`Quality::Photo`], as are the next two: the paths of light that each pixel gathers, from 1 to 4,096.
    pub samples: u32,
    /// The lens's f-number on 35 mm film, from 0.1 to 64. Without one, everything is sharp.
    pub aperture: Option<f64>,
    /// What is sharp through that aperture, in metres ahead. Without it, what is in the middle of the picture.
    pub focus: Option<f64>,
    effects: BTreeSet<Effect>,
}

/// A post pass of the user's own. Its GLSL defines `vec3 effect(vec2 uv)`; `shaders/custom.frag` has what it may call.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PostPass {
    pub name: String,
    /// Compile errors call the GLSL by this name.
    pub file: String,
    pub glsl: String,
    pub is_on: bool,
}

impl PostPass {
    /// It starts switched on.
    pub fn new(name: &str, file: &str, glsl: &str) -> Self {
        Self { name: name.into(), file: file.into(), glsl: glsl.into(), is_on: true }
    }
}

impl Settings {
    pub(crate) const USUAL_SAMPLES: u32 = 32;

    /// Noon, with the effects that the quality starts with.
    pub fn new(size: UVec2, quality: Quality) -> Self {
        let effects = BTreeSet::from([Effect::Fog, Effect::Culling, Effect::Traffic, Effect::People]);
        let strengths = Strengths::default();
        let mut settings = Self {
            size,
            quality,
            hour: 12.0,
            seconds: 0.0,
            weather: Weather::Clear,
            strengths,
            buffer: None,
            passes: Vec::new(),
            samples: Self::USUAL_SAMPLES,
            aperture: None,
            focus: None,
            effects,
        };
        settings.set_quality(quality);
        settings
    }

    /// Changes the quality, and switches the effects that depend on it.
    pub fn set_quality(&mut self, quality: Quality) {
        use Effect::*;
        self.quality = quality;
        [Shadows, Aa].into_iter().for_each(|effect| self.switch(effect, quality >= Quality::Medium));
        [Reflections, Ao, Bloom, Grass].into_iter().for_each(|effect| self.switch(effect, quality >= Quality::High));
    }

    /// Switches an effect, or one of the passes, by its name in any letter case.
    pub fn switch_named(&mut self, name: &str, is_on: bool) -> Result<()> {
        let pass = self.passes.iter().position(|pass| pass.name.trim().eq_ignore_ascii_case(name.trim()));
        match (Effect::named(name), pass) {
            (Some(effect), _) if effect.reserves_name() || pass.is_none() => self.switch(effect, is_on),
            (_, Some(pass)) => self.passes[pass].is_on = is_on,
            _ => return Err(Error::Usage(unknown_effect(name, self.passes.iter().map(|pass| pass.name.as_str())))),
        }
        Ok(())
    }

    /// Switches the first list on, and then the second off.
    pub(crate) fn switch_lists(&mut self, with: &[String], without: &[String]) -> Result<()> {
        with.iter().try_for_each(|name| self.switch_named(name, true))?;
        without.iter().try_for_each(|name| self.switch_named(name, false))
    }

    /// Whether drivers have their lights on.
    pub(crate) fn is_dark(&self) -> bool {
        night_at(self.hour) > 0.2
    }

    /// Of something 1 m high, on level ground.
    pub(crate) fn shadow_length(&self) -> f64 {
        let to_light = key_direction_at(self.hour);
        if self.has_shadows() { to_light.truncate().length() / to_light.z } else { 0.0 }
    }

    /// Whether a frame is the mean of many views. A buffer never is.
    pub(crate) fn is_still(&self) -> bool {
        self.quality == Quality::Photo && self.buffer.is_none()
    }

    pub(super) fn has_shadows(&self) -> bool {
        self.has(Effect::Shadows) || self.buffer == Some(Buffer::Shadow)
    }

    /// Whether water shows the scene drawn again, with what is outside the view.
    pub(crate) fn has_mirror(&self) -> bool {
        self.has(Effect::Reflections) && self.quality >= Quality::High
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.effects.contains(&effect)
    }

    pub fn switch(&mut self, effect: Effect, is_on: bool) {
        _ = if is_on { self.effects.insert(effect) } else { self.effects.remove(&effect) };
    }
}
