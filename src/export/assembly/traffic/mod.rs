//! A part for each vehicle and person, where it is at second 0, with the channels that move it from there.

mod figures;
mod keyframes;
mod recording;
mod runs;
mod signals;
mod vehicles;

pub use keyframes::{Animated, Channel};
pub use runs::LastRun;
pub(super) use signals::lenses;

use super::{Extent, Job, Layer, Part};
use crate::error::{Error, Result};
use crate::geom::snap_length;
use crate::traffic::VehicleKind;
use figures::Figures;
use recording::{Actor, Sample, Trip};
use serde_json::json;
use vehicles::Axles;

/// The most for one file, summed over its vehicles and people. That takes about 240 MB there.
const MOST_SECONDS: f64 = 2e6;

pub(super) fn is_animated(job: &Job) -> bool {
    job.wants(Layer::Traffic) && job.options.seconds > 0.0
}

/// Refuses an animation that would be too much for one file, before it is recorded.
pub(super) fn check_size(job: &Job, extent: &Extent) -> Result<()> {
    if !is_animated(job) {
        return Ok(());
    }
    let crowd = extent.memo.traffic.crowd(job);
    if crowd as f64 * job.options.seconds <= MOST_SECONDS {
        return Ok(());
    }
    Err(Error::Request(format!(
        "this export has {crowd} vehicles and people, and one file takes {:.0} seconds of that many; lower `--seconds`, \
         or choose less of a large city with `--region`",
        (MOST_SECONDS / crowd as f64).floor()
    )))
}

pub(super) fn parts(job: &Job, extent: &Extent) -> Vec<(Layer, Part)> {
    if !job.wants(Layer::Traffic) {
        return Vec::new();
    }
    let (trips, mut figures, mut axles) = (extent.memo.traffic.trips(job), Figures::default(), Axles::default());
    let near = trips.iter().filter(|trip| job.options.region.is_none_or(|region| region.meets(trip.bounds)));
    near.filter_map(|trip| part(job, trip, &mut figures, &mut axles)).map(|part| (Layer::Traffic, part)).collect()
}

/// None if it never enters the region.
fn part(job: &Job, trip: &Trip, figures: &mut Figures, axles: &mut Axles) -> Option<Part> {
    let is_in = |sample: &Sample| job.owns(sample.at.truncate());
    let (first, last) = (trip.samples.iter().position(is_in)?, trip.samples.iter().rposition(is_in)?);
    // It goes on to where the next tile takes it over.
    let samples = &trip.samples[first..trip.samples.len().min(last + 2)];
    let (kind, id, size) = match &trip.actor {
        Actor::Person(it) => ("person", it.id, it.outline().extend(it.stature)),
        Actor::Vehicle(it) => (it.kind.name(), it.id, it.size),
    };
    let [length, width, height] = size.map(snap_length).to_array();
    let mut part = Part {
        properties: json!({"kind": kind, "length": length, "width": width, "height": height}),
        rotation: samples[0].rotation.as_dquat().normalize(),
        ..Part::new(format!("{kind}-{id}"), samples[0].at)
    };
    match &trip.actor {
        Actor::Person(it) => figures.dress_person(job, it, samples[0].gait, &mut part),
        Actor::Vehicle(it) if it.kind == VehicleKind::Bicycle => {
            figures.dress_cyclist(job, it, samples[0].gait, &mut part);
        }
        Actor::Vehicle(it) => vehicles::dress(job, it, samples, axles, &mut part),
    }
    if is_animated(job) {
        part.channels = vec![keyframes::translation(samples), keyframes::rotation(samples)];
        part.channels.extend(keyframes::presence(showings(job, trip), part.scale));
        if !part.weights.is_empty() {
            part.channels.push(keyframes::weights(samples));
        }
    }
    if samples[0].seconds > 0.0 {
        part.scale = 0.0;
    }
    Some(part)
}

/// Whether it shows from each moment on: not before or after its trip, nor outside the region.
fn showings(job: &Job, trip: &Trip) -> impl Iterator<Item = (f32, bool)> {
    let before = (trip.samples[0].seconds > 0.0).then_some((0.0, false));
    let during = trip.samples.iter().map(|sample| (sample.seconds, job.owns(sample.at.truncate())));
    before.into_iter().chain(during).chain(trip.end.map(|end| (end, false)))
}
