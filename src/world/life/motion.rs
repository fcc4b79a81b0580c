//! Where the surface of each vehicle and person goes from one frame to the next.

use super::{TrafficView, World};
use crate::construction::{Moment, agent_id, body_pose, figure_range};
use crate::traffic::{Person, Vehicle, VehicleKind};
use glam::{DAffine3, DVec3};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// No one gets this much farther from the eye in a second, which is the longest that a frame lasts.
const STRAY_M: f64 = 150.0;

/// The traffic around a view at one moment, and how the view draws it.
pub struct Poses {
    vehicles: Vec<Vehicle>,
    people: Vec<Person>,
    moment: Moment,
}

/// In the world's space.
pub struct Motion {
    /// Of the whole body. There is none where its trip ends.
    pub rigid: Option<DAffine3>,
    /// For what has limbs: each triangle as it was drawn, and where its corners go.
    pub triangles: Vec<[[DVec3; 3]; 2]>,
}

impl World {
    pub(crate) fn poses(&self, view: &TrafficView) -> Poses {
        let (eye, traffic) = (view.eye.truncate(), self.traffic());
        let [vehicles_m, people_m] = [view.vehicle_range(), figure_range(view.detail_distance)].map(|it| it + STRAY_M);
        Poses {
            vehicles: traffic.map(|it| it.vehicles_near(eye, vehicles_m)).unwrap_or_default(),
            people: traffic.map(|it| it.people_near(eye, people_m)).unwrap_or_default(),
            moment: view.moment(self.life.seconds),
        }
    }

    /// By id, for the vehicles and people among those ids.
    pub(crate) fn motions(&self, ids: &BTreeSet<u32>, from: &Poses, to: &Poses) -> BTreeMap<u32, Motion> {
        let city = &self.builder.city;
        // The eye moves with a figure, so that both poses have one level of detail.
        let later = |step: DVec3| Moment { eye: from.moment.eye + step, seconds: to.moment.seconds, ..from.moment };
        let of_vehicle = |vehicle: &Vehicle| {
            // A parked car that sets out begins a new trip, but keeps its looks.
            let Some(next) = to.vehicles.iter().find(|it| it.looks == vehicle.looks) else { return Motion::ENDED };
            let mut motion = Motion::between(body_pose(vehicle), body_pose(next));
            if vehicle.kind == VehicleKind::Bicycle {
                let after = city.cyclist_triangles(next, &later(next.position - vehicle.position));
                motion.triangles = paired(city.cyclist_triangles(vehicle, &from.moment), after);
            }
            motion
        };
        let of_person = |person: &Person| {
            let Some(next) = to.people.iter().find(|it| it.id == person.id) else { return Motion::ENDED };
            let after = city.walker_triangles(next, &later(next.position - person.position));
            let triangles = paired(city.walker_triangles(person, &from.moment), after);
            Motion { triangles, ..Motion::between(stance(person), stance(next)) }
        };
        let vehicles = from.vehicles.par_iter().filter(|it| ids.contains(&agent_id(it.id)));
        let people = from.people.par_iter().filter(|it| ids.contains(&agent_id(it.id)));
        let vehicles = vehicles.map(|it| (agent_id(it.id), of_vehicle(it)));
        vehicles.chain(people.map(|it| (agent_id(it.id), of_person(it)))).collect()
    }
}

impl Motion {
    const ENDED: Self = Self { rigid: None, triangles: Vec::new() };

    fn between(from: DAffine3, to: DAffine3) -> Self {
        Self { rigid: Some(to * from.inverse()), triangles: Vec::new() }
    }
}

fn stance(person: &Person) -> DAffine3 {
    DAffine3::from_cols(person.heading.extend(0.0), person.heading.perp().extend(0.0), DVec3::Z, person.position)
}

/// There are none unless both poses are of one mesh.
fn paired(before: Vec<[DVec3; 3]>, after: Vec<[DVec3; 3]>) -> Vec<[[DVec3; 3]; 2]> {
    if before.len() != after.len() {
        return Vec::new();
    }
    before.into_iter().zip(after).map(<[[DVec3; 3]; 2]>::from).collect()
}
