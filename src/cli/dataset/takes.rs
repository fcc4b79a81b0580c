//! All that decides a view: its camera, its moment and its traffic.

use crate::config::View;
use crate::effect::Weather;
use crate::photo::Photographer;
use crate::scene::Camera;
use crate::world::{CarrierChoice, TrafficArea};
use glam::DVec3;
use std::collections::BTreeSet;

/// So that their numbers have five digits.
pub const MOST_VIEWS: u32 = 100_000;

#[derive(Debug)]
pub struct Take {
    pub name: Option<String>,
    pub camera: Camera,
    /// Whether the camera makes room for whoever stands there.
    pub steps_aside: bool,
    pub hour: f64,
    pub seconds: f64,
    pub weather: Weather,
    pub area: TrafficArea,
    /// In a sequence: how the camera's carrier is chosen, and their trip.
    pub carrier: Option<(CarrierChoice, u64)>,
    /// Whether the next view follows on from it.
    pub has_flow: bool,
}

/// What a view leaves out comes from the photographer's settings, and from the `usual` camera.
pub fn of_views(views: &[View], usual: &Camera, steps_aside: bool, photographer: &Photographer) -> Vec<Take> {
    let (plan, settings) = (photographer.world.plan(), &photographer.settings);
    let place = |view: &View| DVec3::from(view.eye).truncate();
    // Ids last only within one simulation, so the frames of a sequence share one.
    let shared = TrafficArea::shared_by(views.iter().filter(|view| view.seconds.is_some()).map(place), plan);
    let take = |view: &View| Take {
        name: view.name.clone(),
        camera: Camera {
            fov: view.fov.unwrap_or(usual.fov),
            roll: view.roll.unwrap_or(usual.roll),
            ..Camera::looking_at(view.eye.into(), view.look.into())
        },
        steps_aside,
        hour: view.time.unwrap_or(settings.hour),
        seconds: view.seconds.unwrap_or(settings.seconds),
        weather: view.weather.unwrap_or(settings.weather),
        area: view.seconds.and(shared).unwrap_or_else(|| TrafficArea::around(place(view), plan)),
        carrier: None,
        has_flow: false,
    };
    views.iter().map(take).collect()
}

/// The order that starts the traffic the fewest times. It leaves a sequence as it is.
pub fn in_drawing_order(takes: &[Take], numbers: BTreeSet<usize>) -> Vec<usize> {
    let mut numbers = Vec::from_iter(numbers);
    numbers.sort_by_key(|&number| {
        let take = &takes[number];
        let square = take.area.bounds().map(|it| [it.min, it.max].map(|corner| corner.as_ivec2().to_array()));
        (square, take.hour.abs().to_bits(), take.seconds.abs().to_bits())
    });
    numbers
}

impl Take {
    /// Loads the world as it is in this view, and returns the camera.
    pub fn set_up(&self, photographer: &mut Photographer) -> Camera {
        let settings = &mut photographer.settings;
        (settings.hour, settings.seconds, settings.weather) = (self.hour, self.seconds, self.weather);
        photographer.load(self.camera.eye, self.area, self.carrier.map(|(choice, _)| choice));
        if self.steps_aside {
            return Camera { eye: photographer.world.clear_of_traffic(self.camera.eye), ..self.camera };
        }
        self.camera
    }
}
