//! Keeps the last run of the traffic, since its size is asked before it is recorded, and a small city's tiles share one.

use super::recording::{Trip, record};
use crate::export::assembly::Job;
use crate::geom::Bounds;
use crate::traffic::{Demand, Traffic};
use std::sync::{Arc, Mutex, PoisonError};

/// All that decides what the traffic does.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    area: Option<Bounds>,
    demand: Demand,
    seconds: f64,
}

impl Run {
    fn of(job: &Job) -> Self {
        Self {
            area: job.world.traffic_area(job.options.region),
            demand: job.options.demand,
            seconds: job.options.seconds,
        }
    }
}

/// What came of one run. It is taken out to be worked on, so no lock is held meanwhile.
struct Slot<T>(Mutex<Option<(Run, T)>>);

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<T> Slot<T> {
    /// It drops that of any other run.
    fn take(&self, run: Run) -> Option<T> {
        let (own, kept) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        (own == run).then_some(kept)
    }

    fn put(&self, run: Run, kept: T) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((run, kept));
    }
}

#[derive(Default)]
pub struct LastRun {
    at_second_0: Slot<Traffic>,
    trips: Slot<Arc<Vec<Trip>>>,
}

impl LastRun {
    /// How many vehicles and people it starts with.
    pub(super) fn crowd(&self, job: &Job) -> usize {
        let traffic = self.start(job);
        let crowd = traffic.vehicle_count() + traffic.people_count();
        self.at_second_0.put(Run::of(job), traffic);
        crowd
    }

    pub(super) fn trips(&self, job: &Job) -> Arc<Vec<Trip>> {
        let run = Run::of(job);
        let trips = self.trips.take(run).unwrap_or_else(|| record(self.start(job), run.seconds).into());
        self.trips.put(run, trips.clone());
        trips
    }

    fn start(&self, job: &Job) -> Traffic {
        let run = Run::of(job);
        self.at_second_0.take(run).unwrap_or_else(|| job.world.simulate_in(run.demand, run.area))
    }
}
