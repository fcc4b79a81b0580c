//! The walker in a car: getting in, riding along, taking the wheel, and getting out.

use super::{World, driving};
use crate::construction::body_pose;
use crate::geom::{Point, turn};
use crate::roads::LEVELS_APART_M;
use crate::scene::Camera;
use crate::traffic::{Indicator, Vehicle};
use crate::world::collision::BODY_RADIUS_M;
use crate::world::outline::Outline;
use crate::world::{Intent, Walker};
use glam::DVec3;

/// No car farther away than this is got into.
const HAIL_M: f64 = 200.0;
/// One that passes over or under the walker counts as this much farther.
const OTHER_LEVEL_M: f64 = 30.0;
/// The chase view looks at the car's roof from this many of its lengths away, and this many radians above.
const CHASE_LENGTHS: f64 = 1.5;
const CHASE_DIP: f64 = 0.22;

pub(super) struct Ride {
    pub vehicle: Vehicle,
    /// The driver's, in the vehicle's own space.
    eye: DVec3,
    is_driving: bool,
    is_chasing: bool,
    /// The keys that walked up to the car must be let go before they can take its wheel.
    has_let_go: bool,
}

impl Ride {
    pub fn driven(&self) -> Option<&Vehicle> {
        self.is_driving.then_some(&self.vehicle)
    }

    /// The id of the vehicle whose driver's eye is the camera.
    pub fn driven_from_inside(&self) -> Option<u64> {
        (self.is_driving && !self.is_chasing).then_some(self.vehicle.id)
    }

    /// A passenger sits beside the driver.
    fn seat(&self) -> DVec3 {
        if self.is_driving { self.eye } else { self.eye.with_y(-self.eye.y) }
    }
}

impl World {
    /// The vehicle that the walker is in, and whether they drive it.
    pub(crate) fn ride(&self) -> Option<(&Vehicle, bool)> {
        self.life.ride.as_ref().map(|ride| (&ride.vehicle, ride.is_driving))
    }

    /// Seats the walker in the nearest car, if there is one: at the wheel of one that they left, or else beside its driver.
    pub(crate) fn get_in(&mut self, walker: &mut Walker) -> bool {
        let (life, city) = (&mut self.life, &self.builder.city);
        let is_abandoned = |id: u64| life.abandoned.iter().any(|car| car.id == id);
        let distance = |car: &Vehicle| {
            let is_on_other_level = (car.position.z - walker.feet.z).abs() > LEVELS_APART_M;
            Outline::of_vehicle(car).clearance(walker.feet.truncate()).0
                + if is_on_other_level { OTHER_LEVEL_M } else { 0.0 }
        };
        let cars = life.vehicles_near(walker.feet.truncate(), HAIL_M).into_iter();
        let cars = cars.filter(|car| !car.is_parked || is_abandoned(car.id));
        let seated = cars.filter_map(|car| Some((car, city.driver_seat(car.model)?.eye)));
        let Some((vehicle, eye)) = seated.min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0))) else {
            return false;
        };
        let is_driving = is_abandoned(vehicle.id);
        life.abandoned.retain(|car| car.id != vehicle.id);
        life.ride = Some(Ride { vehicle, eye, is_driving, is_chasing: false, has_let_go: false });
        *walker = Walker::standing(vehicle.position, vehicle.heading);
        true
    }

    /// Stands the walker on free ground beside the car. If they drove it, it stays there.
    pub(crate) fn get_out(&mut self, walker: &mut Walker) {
        let Some(ride) = self.life.ride.take() else { return };
        let car = ride.vehicle;
        if ride.is_driving {
            let still = Vehicle { speed: 0.0, acceleration: 0.0, is_braking: false, indicator: Indicator::Off, ..car };
            self.life.abandoned.push(Vehicle { is_parked: true, ..still });
        }
        let mut bodies = self.life.bodies_near(car.position.truncate(), car.size.x);
        bodies.retain(|body| body.spans(car.position.z - 1.0, car.position.z + car.size.z));
        let clear = car.size.truncate() / 2.0 + BODY_RADIUS_M + 0.15;
        let (along, side) = (ride.eye.x, clear.y.copysign(ride.seat().y));
        let doors = [(along, side), (along, -side), (along - 1.2, side), (along - 1.2, -side)];
        let spots = doors.into_iter().chain([(-clear.x, 0.0), (clear.x, 0.0)]);
        let spots = spots.map(|spot| body_pose(&car).transform_point3(Point::from(spot).extend(0.0)));
        let mut spots = spots.filter(|spot| bodies.iter().all(|it| it.clearance(spot.truncate()).0 > BODY_RADIUS_M));
        let feet = spots.find_map(|spot| self.collider.free_ground(spot));
        walker.feet = feet.unwrap_or_else(|| self.landing(car.position.truncate()).0);
    }

    pub(crate) fn switch_chase_view(&mut self) {
        self.life.ride.iter_mut().for_each(|ride| ride.is_chasing ^= true);
    }

    /// Takes the place of [`World::walk`], after the traffic has moved. The walker's gaze turns with the car.
    pub(crate) fn ride_on(&mut self, walker: &mut Walker, intent: Intent, seconds: f64) {
        let Some(mut ride) = self.life.ride.take() else { return };
        let (id, old_heading) = (ride.vehicle.id, ride.vehicle.heading);
        ride.has_let_go |= intent.movement == Point::ZERO;
        let intent = if ride.has_let_go { intent } else { Intent::default() };
        if !ride.is_driving
            && let Some(traffic) = self.life.touch()
        {
            let now = traffic.vehicle(id);
            ride.vehicle = now.unwrap_or(ride.vehicle);
            // Where its trip has ended, or a reload has taken its street, the car is the walker's.
            if intent.movement != Point::ZERO || now.is_none_or(|car| car.is_parked) {
                traffic.commandeer(id);
                ride.is_driving = true;
            }
        } else {
            let (car, fastest) = (&mut ride.vehicle, driving::TOP_SPEEDS[1]);
            let bodies = self.life.bodies_near(car.position.truncate(), car.size.x + fastest * seconds);
            driving::drive(car, intent, seconds, &bodies, &mut self.collider);
        }
        walker.feet = ride.vehicle.position;
        walker.yaw += turn(old_heading, ride.vehicle.heading);
        self.life.ride = Some(ride);
    }

    /// The view from the walker's seat or from behind the car, or else their own.
    pub(crate) fn camera_of(&self, walker: &Walker) -> Camera {
        let Some(ride) = &self.life.ride else { return walker.camera() };
        let (car, mut gazer) = (&ride.vehicle, *walker);
        // The head tilts with the car, as far as it looks along the slope.
        let tilt = car.heading.rotate(car.slope).dot(crate::geom::heading(walker.yaw)).atan();
        gazer.turn(Point::new(0.0, tilt - if ride.is_chasing { CHASE_DIP } else { 0.0 }));
        let camera = gazer.camera();
        if !ride.is_chasing {
            return Camera { eye: body_pose(car).transform_point3(ride.seat()), ..camera };
        }
        let roof = car.position + DVec3::Z * (car.size.z + 0.5);
        Camera { eye: self.last_in_the_open(roof, roof - camera.forward * CHASE_LENGTHS * car.size.x), ..camera }
    }

    /// The last point on the way that is well short of any building, and of the ground.
    fn last_in_the_open(&self, from: DVec3, to: DVec3) -> DVec3 {
        const STEPS: u32 = 48;
        const MARGIN_M: f64 = 0.4;
        let city = &self.builder.city;
        let is_sunken = city.structures.around(from).is_some_and(|slab| slab.form.is_sunken());
        let is_open = |point: &DVec3| {
            let flat = point.truncate();
            if let Some(slab) = city.structures.around(*point + DVec3::Z * MARGIN_M) {
                return point.z > slab.height(flat) + MARGIN_M;
            }
            let mut near = city.buildings_near(crate::geom::Bounds::around(flat, MARGIN_M));
            point.z > if is_sunken { city.height(flat) + MARGIN_M } else { from.z - 1.5 }
                && !city.structures.is_overhead(*point)
                && near.all(|it| it.footprint.distance_to(flat) > MARGIN_M)
        };
        let points = (1..=STEPS).map(|step| from.lerp(to, f64::from(step) / f64::from(STEPS)));
        points.take_while(is_open).last().unwrap_or(from)
    }

    /// After a reload, or when vehicles are switched off: the walker's cars go if `can_stay` is false or their ground has.
    pub(crate) fn clear_away_cars(&mut self, walker: &mut Walker, can_stay: bool) {
        let stays = |car: &Vehicle, world: &mut crate::world::Collider| can_stay && driving::has_room(car, world);
        if self.life.ride.as_ref().is_some_and(|ride| !stays(&ride.vehicle, &mut self.collider)) {
            self.get_out(walker);
        }
        self.life.abandoned.retain(|car| stays(car, &mut self.collider));
    }
}
