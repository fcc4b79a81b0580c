//! The frames of `--drive` and `--stroll`.

use super::Take;
use crate::error::{Error, Result};
use crate::geom::{heading, turn};
use crate::photo::Photographer;
use crate::scene::Camera;
use crate::traffic::CarrierKind;
use crate::world::{CarrierChoice, TrafficArea};
use glam::FloatExt;

/// A walker's gaze takes about this long to follow their body, so that it does not swing with each sidestep.
const GAZE_LAG_S: f64 = 0.6;
/// The same for the pitch and roll of a car, where the slope of the road changes.
const TILT_LAG_S: f64 = 0.2;

pub struct Sequence {
    pub carrier: CarrierKind,
    pub first_second: f64,
    pub frames: u32,
    pub fps: f64,
}

impl Sequence {
    /// Runs the traffic through it, to learn where the camera goes. That starts near `start`, and has its lens and roll.
    pub fn takes(&self, start: &Camera, photographer: &mut Photographer) -> Result<Vec<Take>> {
        let choice = CarrierChoice { kind: self.carrier, near: start.eye.truncate(), seconds: self.second_of(0) };
        let area = TrafficArea::around(choice.near, photographer.world.plan());
        let mut takes: Vec<Take> = Vec::new();
        for frame in 0..self.frames {
            photographer.settings.seconds = self.second_of(frame);
            let moment = photographer.traffic_moment(area, Some(choice));
            let (trip, ahead) = photographer.world.carrier_at(moment).ok_or_else(|| self.nobody(moment.seconds))?;
            let mut camera = Camera { fov: start.fov, roll: ahead.roll + start.roll, ..ahead };
            let carrier = Some((choice, trip));
            if let Some(last) = takes.last_mut().filter(|last| last.carrier == carrier) {
                last.has_flow = true;
                camera = self.smoothed(&last.camera, camera);
            }
            takes.push(Take {
                name: None,
                camera,
                steps_aside: false,
                hour: photographer.settings.hour,
                seconds: moment.seconds,
                weather: photographer.settings.weather,
                area,
                carrier,
                has_flow: false,
            });
        }
        Ok(takes)
    }

    /// To the microsecond, as the traffic's clock is.
    fn second_of(&self, frame: u32) -> f64 {
        ((self.first_second + f64::from(frame) / self.fps) * 1e6).round() / 1e6
    }

    fn smoothed(&self, last: &Camera, next: Camera) -> Camera {
        let share = |lag_s: f64| 1.0 - libm::exp(-1.0 / (self.fps * lag_s));
        let [from, mut to] = [last, &next].map(|camera| camera.forward.truncate().normalize());
        if self.carrier == CarrierKind::Walker {
            to = from.rotate(heading(share(GAZE_LAG_S) * turn(from, to)));
        }
        let rise = last.forward.z.lerp(next.forward.z, share(TILT_LAG_S));
        let forward = (to * (1.0 - rise * rise).sqrt()).extend(rise);
        Camera { forward, roll: last.roll.lerp(next.roll, share(TILT_LAG_S)), ..next }
    }

    fn nobody(&self, seconds: f64) -> Error {
        let (who, field) = match self.carrier {
            CarrierKind::Car => ("--drive finds no car under way", "vehicles"),
            CarrierKind::Walker => ("--stroll finds nobody out walking", "people"),
        };
        Error::Request(format!(
            "{who} at second {seconds}; it needs streets, and enough of the config's `traffic.{field}` at this --time"
        ))
    }
}
