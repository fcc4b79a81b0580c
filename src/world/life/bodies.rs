//! What of the traffic is solid to the walker, and what the traffic sees of the walker.

use super::{Life, World};
use crate::geom::{Point, heading};
use crate::traffic::{Footprint, Level, Person, Vehicle};
use crate::world::Walker;
use crate::world::collision::{BODY_HEIGHT_M, BODY_RADIUS_M};
use crate::world::outline::Outline;
use glam::DVec3;

/// From the middle of the longest vehicle to its corner.
const LONGEST_REACH_M: f64 = 6.0;
/// A camera keeps this far from anyone, or they would fill its view.
const CAMERA_ROOM_M: f64 = 0.8;

impl Life {
    /// Those that show, with the walker's own.
    pub(super) fn vehicles_near(&self, point: Point, reach: f64) -> Vec<Vehicle> {
        let Some(running) = self.running.as_ref().filter(|_| !self.hides_vehicles) else { return Vec::new() };
        let mut vehicles = running.traffic.vehicles_near(point, reach);
        vehicles.extend(self.own_cars().filter(|car| car.position.truncate().distance(point) < reach));
        vehicles
    }

    pub(super) fn people_near(&self, point: Point, reach: f64) -> Vec<Person> {
        match &self.running {
            Some(running) if !self.hides_people => running.traffic.people_near(point, reach),
            _ => Vec::new(),
        }
    }

    /// Those that are out of the traffic's hands.
    fn own_cars(&self) -> impl Iterator<Item = &Vehicle> {
        self.abandoned.iter().chain(self.ride.as_ref().and_then(|ride| ride.driven()))
    }

    /// All that may come within `reach` of a point, but the car that the walker is in.
    pub fn bodies_near(&self, point: Point, reach: f64) -> Vec<Outline> {
        let ridden = self.ride.as_ref().map(|ride| ride.vehicle.id);
        let vehicles = self.vehicles_near(point, reach + LONGEST_REACH_M);
        let vehicles = vehicles.iter().filter(|it| Some(it.id) != ridden).map(Outline::of_vehicle);
        vehicles.chain(self.people_near(point, reach + 1.0).iter().map(Outline::of_person)).collect()
    }
}

impl World {
    /// Tells the traffic where the walker is, and the cars that it does not steer.
    pub(crate) fn intrude(&mut self, walker: &Walker) {
        let footprint = |foot: DVec3, heading: Point, half: Point| {
            let level = Level::of([foot.z - self.plan().ground.street_height(foot.truncate())]);
            Footprint { centre: foot.truncate(), heading, half, level }
        };
        let cars = self.life.own_cars().map(|car| footprint(car.position, car.heading, car.size.truncate() / 2.0));
        let mut intruders: Vec<Footprint> = cars.collect();
        if self.life.ride.is_none() {
            intruders.push(footprint(walker.feet, heading(walker.yaw), Point::splat(BODY_RADIUS_M)));
        }
        if let Some(traffic) = self.life.touch() {
            traffic.set_intruders(intruders);
        }
    }

    /// The nearest place for an eye at a walker's height that is clear of the traffic, whether or not that shows.
    pub(crate) fn clear_of_traffic(&mut self, eye: DVec3) -> DVec3 {
        const TRIES: u32 = 200;
        const SPIRAL_PITCH_M: f64 = 0.3;
        let Some(traffic) = self.traffic() else { return eye };
        let (point, reach) = (eye.truncate(), SPIRAL_PITCH_M * f64::from(TRIES).sqrt() + LONGEST_REACH_M);
        let mut bodies: Vec<Outline> = traffic.vehicles_near(point, reach).iter().map(Outline::of_vehicle).collect();
        bodies.extend(traffic.people_near(point, reach).iter().map(Outline::of_person));
        bodies.retain(|body| body.spans(eye.z - 2.0 * BODY_HEIGHT_M, eye.z + CAMERA_ROOM_M));
        let is_clear = |spot: Point| bodies.iter().all(|body| body.clearance(spot).0 > CAMERA_ROOM_M);
        if is_clear(point) {
            return eye;
        }
        let ground = self.collider.floor(eye - DVec3::Z * BODY_HEIGHT_M);
        let spiral = (1..TRIES).map(f64::from).map(|i| point + heading(i * 2.4) * SPIRAL_PITCH_M * i.sqrt());
        let feet =
            spiral.filter(|&spot| is_clear(spot)).find_map(|spot| self.collider.free_ground(spot.extend(ground)));
        feet.map_or(eye, |feet| feet + DVec3::Z * (eye.z - ground))
    }
}
