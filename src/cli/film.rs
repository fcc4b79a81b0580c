//! The flags of `cityloom render` that choose its moments, and `--frames`: an animation from one camera.

use super::dataset::{MOST_VIEWS, Sequence};
use super::{format_of, number_within, progress};
use crate::config::LATEST_MOMENT_S;
use crate::error::{Error, Result};
use crate::export::Animation;
use crate::files::write_atomically;
use crate::photo::Photographer;
use crate::scene::Camera;
use crate::traffic::CarrierKind;
use std::path::Path;

pub const FORMATS: [&str; 2] = ["png", "gif"];

const USUAL_FPS: f64 = 20.0;
/// Browsers slow down a GIF that is faster.
const FASTEST_ANIMATION_FPS: f64 = 50.0;
const FASTEST_SEQUENCE_FPS: f64 = 240.0;
const SHORTEST_SEQUENCE_S: f64 = 0.001;

#[derive(clap::Args, Default)]
pub struct MomentFlags {
    /// Shows the moment this long after --time, up to 3600 [default: the view's, or else 0]
    #[arg(long, value_name = "S", value_parser = |text: &str| number_within(text, 0.0, LATEST_MOMENT_S), allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Writes an animated .gif or .png of this many frames, from that moment on
    #[arg(long, value_name = "N", group = "moving", conflicts_with_all = ["views", "sample", "json"], value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub frames: Option<u32>,
    /// Writes a data set from that moment on, with optical flow, as a car in the traffic sees it
    #[arg(long, value_name = "SECONDS", group = "moving", conflicts_with_all = ["views", "sample", "json"], value_parser = duration, allow_negative_numbers = true)]
    drive: Option<f64>,
    /// The same, as a walker sees it
    #[arg(long, value_name = "SECONDS", group = "moving", conflicts_with_all = ["views", "sample", "json"], value_parser = duration, allow_negative_numbers = true)]
    stroll: Option<f64>,
    /// Frames for each second: from 1 to 50 in an animation, and to 240 in a drive or a stroll [default: 20]
    #[arg(long, value_name = "F", requires = "moving", value_parser = |text: &str| number_within(text, 1.0, FASTEST_SEQUENCE_FPS), allow_negative_numbers = true)]
    fps: Option<f64>,
}

fn duration(text: &str) -> std::result::Result<f64, String> {
    number_within(text, SHORTEST_SEQUENCE_S, LATEST_MOMENT_S)
}

impl MomentFlags {
    /// Unless the flag is given.
    pub fn start_at(&mut self, seconds: Option<f64>) {
        self.seconds = self.seconds.or(seconds);
    }

    pub fn first_second(&self) -> f64 {
        self.seconds.unwrap_or(0.0)
    }

    fn per_second(&self) -> f64 {
        self.fps.unwrap_or(USUAL_FPS)
    }

    fn second_of(&self, frame: u32) -> f64 {
        self.first_second() + f64::from(frame) / self.per_second()
    }

    pub fn sequence(&self) -> Option<Sequence> {
        let (seconds, fps) = (self.drive.or(self.stroll)?, self.per_second());
        let carrier = if self.drive.is_some() { CarrierKind::Car } else { CarrierKind::Walker };
        let frames = (seconds * fps).round().max(1.0) as u32;
        Some(Sequence { carrier, first_second: self.first_second(), frames, fps })
    }

    pub fn check(&self) -> Result<()> {
        let frames = self.sequence().map(|it| it.frames).or(self.frames).unwrap_or(1);
        let (last, what) = (self.second_of(frames - 1), if self.frames.is_some() { "--frames" } else { "frames" });
        let fault = if self.frames.is_some() && self.per_second() > FASTEST_ANIMATION_FPS {
            format!("with --frames, --fps must be from 1 to {FASTEST_ANIMATION_FPS}")
        } else if last > LATEST_MOMENT_S {
            format!("the last of the {what} would be at second {last}, but the latest is {LATEST_MOMENT_S}")
        } else if frames > MOST_VIEWS {
            format!("that would be {frames} frames, but a sequence has at most {MOST_VIEWS}; lower --fps")
        } else {
            return Ok(());
        };
        Err(Error::Usage(fault))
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
