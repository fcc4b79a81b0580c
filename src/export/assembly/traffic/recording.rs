//! Runs the traffic, and notes where each vehicle and person is at each moment.

use crate::construction::{DEVELOPMENT_M, body_pose, halt_of};
use crate::export::assembly::convert::y_up;
use crate::geom::{Bounds, angle_of};
use crate::traffic::{Activity, Person, Traffic, USUAL_STRIDE, Vehicle, VehicleKind};
use glam::{DQuat, DVec3, Quat};
use std::collections::BTreeMap;

/// A car in the tightest bend strays 2 cm from the straight line between two moments.
const MOMENTS_A_SECOND: f64 = 4.0;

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
    /// How far a vehicle has gone, in metres.
    pub odometer: f32,
    pub gait: Gait,
}

/// Of a person or a cyclist.
#[derive(Clone, Copy)]
pub struct Gait {
    /// The cycles walked or pedalled.
    pub strides: f32,
    /// 0 at a stand, and 1 at the usual pace.
    pub vigour: f32,
    /// From 0 to 1: on a bench, or with a foot down.
    pub resting: f32,
}

pub struct Trip {
    pub actor: Actor,
    pub samples: Vec<Sample>,
    pub bounds: Bounds,
    /// The first moment without it, unless it lasts.
    pub end: Option<f32>,
}

/// From second 0 to the end.
pub fn moments(seconds: f64) -> impl Iterator<Item = f64> {
    // Two moments that are less than this share of the usual time apart are one.
    const LEAST_GAP: f64 = 0.01;
    let last = (seconds * MOMENTS_A_SECOND - LEAST_GAP).ceil() as u32;
    (0..=last).map(move |moment| (f64::from(moment) / MOMENTS_A_SECOND).min(seconds))
}

/// In the order of their ids.
pub fn record(mut traffic: Traffic, seconds: f64) -> Vec<Trip> {
    let (mut moments, mut trips) = (moments(seconds).peekable(), BTreeMap::<u64, Trip>::new());
    while let Some(moment) = moments.next() {
        traffic.advance(moment - traffic.seconds());
        let (now, (vehicles, people)) = (moment as f32, rayon::join(|| traffic.vehicles(), || traffic.people()));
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
            trip.end = moments.peek().map(|&next| next as f32);
        }
    }
    trips.into_values().collect()
}

fn of_vehicle(vehicle: &Vehicle, seconds: f32) -> Sample {
    let turn = DQuat::from_mat3(&body_pose(vehicle).matrix3);
    let rotation = DQuat::from_vec4(y_up(turn.xyz()).extend(turn.w)).normalize().as_quat();
    let gait = Gait { strides: (vehicle.odometer / DEVELOPMENT_M) as f32, vigour: 1.0, resting: halt_of(vehicle) };
    Sample { seconds, at: vehicle.position, rotation, odometer: vehicle.odometer as f32, gait }
}

fn of_person(person: &Person, seconds: f32) -> Sample {
    let gait = Gait {
        strides: person.strides as f32,
        vigour: (person.stride / (USUAL_STRIDE * person.stature)).min(1.0) as f32,
        resting: if person.activity == Activity::Sitting { person.settled as f32 } else { 0.0 },
    };
    let rotation = DQuat::from_rotation_y(angle_of(person.heading)).as_quat();
    Sample { seconds, at: person.position, rotation, odometer: 0.0, gait }
}
