//! The views whose mean is a still. Each is from one point of the lens, through one point of each pixel.

use super::sampler::Sampler;
use crate::effect::Effect;
use crate::render::Settings;
use crate::render::view::View;
use crate::scene::Camera;
use glam::{DVec2, UVec2, Vec2};

/// That of 35 mm film, which f-numbers are given for.
const FILM_HEIGHT_M: f64 = 0.024;
/// Of the tent that a pixel's samples are spread over.
const PIXEL_FILTER_RADIUS: f32 = 0.9;
const MOST_VIEWS: u32 = 16;
const MOST_VIEWS_OUT_OF_FOCUS: u32 = 48;

pub struct Lens {
    middle: View,
    /// In metres.
    radius: f64,
    focus: f64,
    filter_radius: f32,
    pub views: u32,
}

impl Lens {
    /// `focus` is in metres ahead, and may be infinite.
    pub fn new(middle: View, settings: &Settings, focus: f64) -> Self {
        let focal_length = 0.5 * FILM_HEIGHT_M / middle.half_extent().y;
        let radius = settings.aperture.map_or(0.0, |f_number| 0.5 * focal_length / f_number);
        let filter_radius = if settings.has(Effect::Aa) { PIXEL_FILTER_RADIUS } else { 0.0 };
        let views = settings.samples.min(if radius > 0.0 { MOST_VIEWS_OUT_OF_FOCUS } else { MOST_VIEWS });
        Self { middle, radius, focus, filter_radius, views }
    }

    /// The last is the plain view, which leaves the G-buffer as later passes expect it.
    pub fn view(&self, number: u32) -> View {
        if number + 1 == self.views {
            return View { number, ..self.middle };
        }
        let tent = |share: f32| (1.0 - (1.0 - share.abs()).sqrt()).copysign(share) * self.filter_radius;
        let in_pixel = (2.0 * Sampler::new(UVec2::ZERO, number, self.views).pair() - 1.0).map(tent);
        let (camera, axes) = (self.middle.camera, self.middle.camera.axes());
        let on_lens = self.spiral(number) * self.radius;
        // The picture shifts back, so that what is in focus stays where it was.
        let shift = on_lens / self.focus * self.pixels_per_radian();
        let camera = Camera { eye: camera.eye + axes * on_lens.extend(0.0), ..camera };
        View { camera, jitter: in_pixel + shift.as_vec2(), number, ..self.middle }
    }

    /// Vogel's (1979), which fills the unit disc evenly with any number of points.
    fn spiral(&self, number: u32) -> DVec2 {
        const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
        let share = f64::from(number + 1) / (f64::from(self.views) - 0.5);
        DVec2::from_angle(GOLDEN_ANGLE * f64::from(number)) * share.sqrt()
    }

    pub fn pixels_per_radian(&self) -> f64 {
        0.5 * f64::from(self.middle.size.y) / self.middle.half_extent().y
    }

    /// For `shaders/still_mean.frag`: the radius in pixels of one view's share of the lens, seen from 1 m; and 1 over
    /// the focus. None for a pinhole.
    pub fn blur(&self) -> Option<Vec2> {
        let share = self.radius / f64::from(self.views).sqrt();
        (self.radius > 0.0).then(|| DVec2::new(share * self.pixels_per_radian(), 1.0 / self.focus).as_vec2())
    }
}
