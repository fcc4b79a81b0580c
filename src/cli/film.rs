//! `cityloom render` with `--frames`: an animation from one camera.

use super::{format_of, number_within, progress};
use crate::config::LATEST_MOMENT_S;
use crate::error::{Error, Result};
use crate::export::Animation;
use crate::files::write_atomically;
use crate::photo::Photographer;
use crate::scene::Camera;
use std::path::Path;

pub const FORMATS: [&str; 2] = ["png", "gif"];

#[derive(clap::Args, Default)]
pub struct MomentFlags {
    /// Shows the moment this long after --time, up to 3600 [default: 0]
    #[arg(long, value_name = "S", value_parser = |text: &str| number_within(text, 0.0, LATEST_MOMENT_S), allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Writes an animated .gif or .png of this many frames, from that moment on
    #[arg(long, value_name = "N", conflicts_with_all = ["views", "sample", "json"], value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub frames: Option<u32>,
    /// Frames for each second of an animation, from 1 to 50 [default: 20]
    #[arg(long, value_name = "F", requires = "frames", value_parser = |text: &str| number_within(text, 1.0, 50.0), allow_negative_numbers = true)]
    fps: Option<f64>,
}

impl MomentFlags {
    pub fn first_second(&self) -> f64 {
        self.seconds.unwrap_or(0.0)
    }

    fn per_second(&self) -> f64 {
        self.fps.unwrap_or(20.0)
    }

    fn second_of(&self, frame: u32) -> f64 {
        self.first_second() + f64::from(frame) / self.per_second()
    }

    pub fn check(&self) -> Result<()> {
        let last = self.second_of(self.frames.map_or(0, |count| count - 1));
        if last > LATEST_MOMENT_S {
            return Err(Error::Usage(format!(
                "the last of the --frames would be at second {last}, but the latest is {LATEST_MOMENT_S}"
            )));
        }
        Ok(())
    }

    pub fn film(&self, photographer: &mut Photographer, camera: &Camera, output: &Path) -> Result<()> {
        let frames = self.frames.unwrap_or(1);
        let (size, credit) = (photographer.settings.size, photographer.world.plan().credit());
        let animation = Animation { size, frames, per_second: self.per_second(), credit };
        let (format, _bar) = (format_of(output, &FORMATS)?, progress::pictures(photographer, frames as usize));
        // A fault in drawing is not one in writing the file.
        let mut fault = None;
        let mut draw = |frame: u32| {
            photographer.settings.seconds = self.second_of(frame);
            let picture = photographer.shoot(camera).and_then(|_| photographer.renderer.picture());
            picture.map_err(|error| std::io::Error::other(fault.insert(error).to_string()))
        };
        let written = write_atomically(output, |out| match format {
            "gif" => animation.write_gif(&mut draw, out),
            _ => animation.write_png(&mut draw, out),
        });
        fault.map_or(written, Err)
    }
}
