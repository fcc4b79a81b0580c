//! A part for each vehicle and person, where it is at second 0, with the channels that move it from there.

mod figures;
mod keyframes;
mod recording;

pub use keyframes::{Animated, Channel};

use super::{Extent, Job, Layer, Part};
use crate::construction::paint_of;
use crate::error::{Error, Result};
use crate::geom::{Bounds, snap_length};
use crate::traffic::{Demand, VehicleKind};
use figures::Figures;
use recording::{Actor, Sample, Trip};
use serde_json::json;
use std::sync::{Arc, Mutex, PoisonError};

/// The most for one file, summed over its vehicles and people. That takes about 220 MB there.
const MOST_SECONDS: f64 = 2e6;

/// All that decides what the traffic does.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    area: Option<Bounds>,
    demand: Demand,
    seconds: f64,
}

/// What came of the last run, since all the tiles of a small city have the same one.
#[derive(Default)]
pub struct LastRun {
    crowd: Mutex<Option<(Run, usize)>>,
    trips: Mutex<Option<(Run, Arc<Vec<Trip>>)>>,
}

impl Run {
    fn of(job: &Job) -> Self {
        Self {
            area: job.world.traffic_area(job.options.region),
            demand: job.options.demand,
            seconds: job.options.seconds,
        }
    }

    fn kept_in<T: Clone>(self, last: &Mutex<Option<(Self, T)>>, work: impl FnOnce() -> T) -> T {
        let lock = || last.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().take_if(|(run, _)| *run == self);
        let result = known.map_or_else(work, |(_, result)| result);
        *lock() = Some((self, result.clone()));
        result
    }
}

/// Refuses an animation that would be too much for one file, before it is recorded.
pub(super) fn check_size(job: &Job, extent: &Extent) -> Result<()> {
    let run = Run::of(job);
    if !job.wants(Layer::Traffic) || run.seconds == 0.0 {
        return Ok(());
    }
    let crowd = run.kept_in(&extent.memo.traffic.crowd, || {
        let traffic = job.world.simulate_in(run.demand, run.area);
        traffic.vehicle_count() + traffic.people_count()
    });
    if crowd as f64 * run.seconds <= MOST_SECONDS {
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
    let (run, mut figures) = (Run::of(job), Figures::default());
    let record = || Arc::new(recording::record(job.world.simulate_in(run.demand, run.area), run.seconds));
    let trips = run.kept_in(&extent.memo.traffic.trips, record);
    let near = trips.iter().filter(|trip| job.options.region.is_none_or(|region| region.meets(trip.bounds)));
    near.filter_map(|trip| part(job, trip, &mut figures)).map(|part| (Layer::Traffic, part)).collect()
}

/// None if it never enters the region.
fn part(job: &Job, trip: &Trip, figures: &mut Figures) -> Option<Part> {
    let is_in = |sample: &Sample| job.owns(sample.at.truncate());
    let (first, last) = (trip.samples.iter().position(is_in)?, trip.samples.iter().rposition(is_in)?);
    // It goes on to where the next tile takes it over.
    let samples = &trip.samples[first..trip.samples.len().min(last + 2)];
    let (kind, id, size, (mesh, scale)) = match &trip.actor {
        Actor::Person(it) => ("person", it.id, it.outline().extend(it.stature), figures.person(job, it)),
        Actor::Vehicle(it) if it.kind == VehicleKind::Bicycle => {
            (it.kind.name(), it.id, it.size, (figures.cyclist(job, it), 1.0))
        }
        Actor::Vehicle(it) => {
            let mesh = super::streets::shared_mesh(job, &job.world.city().vehicle_meshes(it.model), paint_of(it))?;
            (it.kind.name(), it.id, it.size, (mesh, 1.0))
        }
    };
    let [length, width, height] = size.map(snap_length).to_array();
    let mut part = Part {
        properties: json!({"kind": kind, "length": length, "width": width, "height": height}),
        rotation: samples[0].rotation.as_dquat().normalize(),
        scale: if samples[0].seconds == 0.0 { scale } else { 0.0 },
        mesh: Some(mesh),
        ..Part::new(format!("{kind}-{id}"), samples[0].at)
    };
    if matches!(trip.actor, Actor::Person(_)) {
        part.weights = keyframes::blend(samples[0].gait).into();
    }
    if job.options.seconds > 0.0 {
        part.channels = vec![keyframes::translation(samples), keyframes::rotation(samples)];
        part.channels.extend(presence(job, trip, scale));
        if !part.weights.is_empty() {
            part.channels.push(keyframes::weights(samples));
        }
    }
    Some(part)
}

/// Its scale is 0 before and after its trip, and outside the region. There is no channel if it always shows.
fn presence(job: &Job, trip: &Trip, scale: f64) -> Option<Channel> {
    let before = (trip.samples[0].seconds > 0.0).then_some((0.0, false));
    let during = trip.samples.iter().map(|sample| (sample.seconds, job.owns(sample.at.truncate())));
    let mut changes: Vec<(f32, bool)> =
        before.into_iter().chain(during).chain(trip.end.map(|end| (end, false))).collect();
    changes.dedup_by_key(|(_, shows)| *shows);
    let keyframe = |&(seconds, shows): &(f32, bool)| (seconds, [if shows { scale as f32 } else { 0.0 }; 3]);
    (changes.len() > 1).then(|| Channel::new(Animated::Scale, &Vec::from_iter(changes.iter().map(keyframe))))
}
