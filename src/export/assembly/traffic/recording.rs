//! Runs the traffic, and notes where each vehicle and person is at each moment.

use crate::construction::body_pose;
use crate::export::assembly::convert::y_up;
use crate::geom::{Bounds, angle_of};
use crate::traffic::{Activity, Person, Traffic, Vehicle, VehicleKind};
use glam::{DQuat, DVec3, Quat};
use std::collections::BTreeMap;

/// A car in the tightest bend strays 2 cm from the straight line between two moments.
const MOMENTS_A_SECOND: f64 = 4.0;
/// What one gait cycle covers at the usual pace, over the walker's height.
pub const USUAL_STRIDE: f64 = 0.8;

/// As it first is.
#[derive(Clone, Copy)]
pub enum Actor {
    Vehicle(Vehicle),
    Person(Person),
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub seconds: f32,
    /// East, north and up.
    pub at: DVec3,
    /// In the file's axes.
    pub rotation: Quat,
    pub gait: Gait,
}

#[derive(Clone, Copy, Default)]
pub struct Gait {
    /// The cycles walked.
    pub strides: f32,
    /// 0 at a stand, and 1 at the usual pace.
    pub vigour: f32,
    /// From 0 on their feet to 1 on a bench.
    pub seated: f32,
}

pub struct Trip {
    pub actor: Actor,
    pub samples: Vec<Sample>,
    pub bounds: Bounds,
    /// The first moment without it, unless it lasts.
    pub end: Option<f32>,
}

/// In the order of their ids.
pub fn record(mut traffic: Traffic, seconds: f64) -> Vec<Trip> {
    // Two moments that are less than this share of the usual time apart are one.
    const LEAST_GAP: f64 = 0.01;
    let (last, mut trips) = ((seconds * MOMENTS_A_SECOND - LEAST_GAP).ceil() as u32, BTreeMap::<u64, Trip>::new());
    let time = |moment: u32| (f64::from(moment) / MOMENTS_A_SECOND).min(seconds);
    for moment in 0..=last {
        traffic.advance(time(moment) - traffic.seconds());
        let (now, (vehicles, people)) = (time(moment) as f32, rayon::join(|| traffic.vehicles(), || traffic.people()));
        // A bicycle's mesh has its rider.
        let vehicles = vehicles.into_iter().filter(|it| !it.is_parked || it.kind != VehicleKind::Bicycle);
        let vehicles = vehicles.map(|it| (it.id, Actor::Vehicle(it), of_vehicle(&it, now)));
        for (id, actor, sample) in
            vehicles.chain(people.iter().map(|it| (it.id, Actor::Person(*it), of_person(it, now))))
        {
            let here = Bounds::around(sample.at.truncate(), 0.0);
            let trip = trips.entry(id).or_insert(Trip { actor, samples: Vec::new(), bounds: here, end: None });
            trip.samples.push(sample);
            trip.bounds = trip.bounds.union(here);
            trip.end = (moment < last).then(|| time(moment + 1) as f32);
        }
    }
    trips.into_values().collect()
}

fn of_vehicle(vehicle: &Vehicle, seconds: f32) -> Sample {
    let turn = DQuat::from_mat3(&body_pose(vehicle).matrix3);
    let rotation = DQuat::from_vec4(y_up(turn.xyz()).extend(turn.w)).normalize().as_quat();
    Sample { seconds, at: vehicle.position, rotation, gait: Gait::default() }
}

fn of_person(person: &Person, seconds: f32) -> Sample {
    let gait = Gait {
        strides: person.strides as f32,
        vigour: (person.stride / (USUAL_STRIDE * person.stature)).min(1.0) as f32,
        seated: if person.activity == Activity::Sitting { person.settled as f32 } else { 0.0 },
    };
    Sample { seconds, at: person.position, rotation: DQuat::from_rotation_y(angle_of(person.heading)).as_quat(), gait }
}
