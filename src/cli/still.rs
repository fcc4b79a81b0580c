//! The flags of `cityloom render --quality photo`.

use super::number_within;
use crate::error::{Error, Result};
use crate::render::{F_NUMBERS, NEAREST_FOCUS_M, Quality, SAMPLES, Settings};

const FARTHEST_FOCUS_M: f64 = 1e6;

#[derive(clap::Args, Default)]
pub struct StillFlags {
    #[arg(long, value_name = "N", value_parser = samples, allow_negative_numbers = true, help = samples_help())]
    samples: Option<u32>,
    /// With --quality photo: the f-number, such as 1.4 or f/2.8, which blurs what is out of focus
    #[arg(long, value_name = "F", value_parser = f_number, allow_negative_numbers = true)]
    aperture: Option<f64>,
    /// How far ahead the sharpest things are, or inf [default: what is in the middle of the picture]
    #[arg(long, value_name = "METRES", value_parser = focus, allow_negative_numbers = true, requires = "aperture")]
    focus: Option<f64>,
}

impl StillFlags {
    pub fn check(&self, quality: Option<Quality>) -> Result<()> {
        let given = [("--samples", self.samples.is_some()), ("--aperture", self.aperture.is_some())];
        match given.iter().find(|flag| flag.1) {
            Some((flag, _)) if quality != Some(Quality::Photo) => {
                Err(Error::Usage(format!("{flag} needs --quality photo")))
            }
            _ => Ok(()),
        }
    }

    pub fn apply(&self, settings: &mut Settings) {
        settings.samples = self.samples.unwrap_or(settings.samples);
        (settings.aperture, settings.focus) = (self.aperture, self.focus);
    }
}

fn samples_help() -> String {
    format!("With --quality photo: paths of light for each pixel [default: {}]", Settings::USUAL_SAMPLES)
}

fn samples(text: &str) -> std::result::Result<u32, String> {
    let count = text.trim().parse().ok().filter(|count| SAMPLES.contains(count));
    count.ok_or(format!("expected a whole number from {} to {}", SAMPLES.start(), SAMPLES.end()))
}

fn f_number(text: &str) -> std::result::Result<f64, String> {
    number_within(
        text.trim().trim_start_matches(['f', 'F']).trim_start_matches('/'),
        *F_NUMBERS.start(),
        *F_NUMBERS.end(),
    )
}

fn focus(text: &str) -> std::result::Result<f64, String> {
    match text.trim().parse() {
        Ok(f64::INFINITY) => Ok(f64::INFINITY),
        _ => number_within(text, NEAREST_FOCUS_M, FARTHEST_FOCUS_M).map_err(|expected| format!("{expected}, or inf")),
    }
}
