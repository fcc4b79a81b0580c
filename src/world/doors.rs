//! The doors and lifts around the walker. All others are shut, and wait on the ground floor.

mod leaf;
mod lift;

pub use leaf::Door;
pub use lift::LiftRide;

use crate::geom::{Point, line, ring};
use crate::shell::{Doorway, DoorwayKind, Interior, Lift};
use glam::DVec3;
use lift::Car;
use std::sync::Arc;

/// A door opens, and a lift comes, for a walker who is this near.
pub const NEAR_M: f64 = 2.5;

/// At least the buildings and the doors that are within [`NEAR_M`] of the feet.
#[derive(Default)]
pub struct Vicinity {
    pub interiors: Vec<Arc<Interior>>,
    /// Shut.
    pub doors: Vec<Door>,
}

#[derive(Debug, Clone, Default)]
pub struct Doors {
    ajar: Vec<Door>,
    cars: Vec<Car>,
}

impl Doors {
    /// From 0 for shut to 1 for open; a hinged leaf may be pushed beyond either. `level` is that of its floor.
    pub fn openness(&self, level: f64, doorway: &Doorway) -> f64 {
        if doorway.kind == DoorwayKind::Lift {
            return self.cars.iter().find(|car| car.is_at(level, doorway)).map_or(0.0, Car::openness);
        }
        self.ajar.iter().find(|door| door.is(level, doorway)).map_or(0.0, Door::openness)
    }

    /// The height of a lift car's floor, and the openness of its doors.
    pub fn car(&self, interior: &Interior, lift: &Lift) -> (f64, f64) {
        let car = self.cars.iter().find(|car| car.lift() == lift);
        car.map_or((interior.floors[0].level, 0.0), |car| (car.level, car.openness()))
    }

    /// Returns whether the feet are in a lift that serves that floor.
    pub fn send_lift(&mut self, feet: DVec3, floor: usize) -> bool {
        self.cars.iter_mut().find(|car| car.holds(feet)).is_some_and(|car| car.send_to(floor))
    }

    pub fn ride(&self, feet: DVec3) -> Option<LiftRide> {
        self.cars.iter().find(|car| car.holds(feet)).map(Car::ride)
    }

    /// `is_kept` is given each car's building, and the middle of its floor.
    pub fn keep_cars(&mut self, mut is_kept: impl FnMut(&Interior, DVec3) -> bool) {
        self.cars.retain(|car| is_kept(&car.interior, ring::centroid(&car.lift().shaft).extend(car.level)));
    }

    /// As they would be once the feet had stood there for long. Only a ride outlasts it.
    pub fn settle(&mut self, near: &Vicinity, feet: DVec3) {
        self.ajar.clear();
        self.cars.retain(|car| car.holds(feet));
        self.notice(near, feet);
        self.ajar.iter_mut().for_each(|door| door.settle(feet));
        self.cars.iter_mut().for_each(|car| car.settle(feet));
    }

    /// Returns how far a lift raises them.
    pub fn advance(&mut self, near: &Vicinity, feet: DVec3, seconds: f64) -> f64 {
        self.notice(near, feet);
        self.ajar.iter_mut().for_each(|door| door.advance(feet, seconds));
        self.ajar.retain(|door| !door.is_shut());
        self.cars.retain(|car| near.interiors.iter().any(|interior| car.serves(interior)) || car.openness() > 0.0);
        let is_in_a_shaft = self.cars.iter().any(|car| car.shaft_holds(feet));
        self.cars.iter_mut().map(|car| car.advance(feet, !is_in_a_shaft, seconds)).sum()
    }

    /// Takes up the doors and lifts that the feet have come near.
    fn notice(&mut self, near: &Vicinity, feet: DVec3) {
        for door in near.doors.iter().filter(|door| door.distance_to(feet) < NEAR_M) {
            if !self.ajar.iter().any(|known| known.is(door.level, &door.doorway)) {
                self.ajar.push(door.seen_from(feet));
            }
        }
        for interior in &near.interiors {
            for (number, lift) in interior.lifts.iter().enumerate() {
                if !self.cars.iter().any(|car| car.lift().shaft == lift.shaft) {
                    self.cars.push(Car::new(interior.clone(), number));
                }
            }
        }
    }
}

/// Height counts double beyond a step or a jump, so that no door opens on another floor.
fn distance_to(level: f64, doorway: &Doorway, feet: DVec3) -> f64 {
    const SAME_FLOOR_M: f64 = 1.25;
    let nearest = line::closest_on_segment(doorway.ends[0], doorway.ends[1], feet.truncate());
    let beyond = ((feet.z - level).abs() - SAME_FLOOR_M).max(0.0);
    Point::new(nearest.distance(feet.truncate()), 2.0 * beyond).length()
}
