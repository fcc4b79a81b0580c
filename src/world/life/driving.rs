//! A car under the walker's hands: the kinematic bicycle model (Kong and others, 2015), on the walker's ground.

use crate::geom::{Point, heading};
use crate::traffic::{Indicator, Vehicle};
use crate::world::Intent;
use crate::world::collision::Collider;
use crate::world::outline::Outline;
use glam::DVec3;

/// In metres a second: 50 km/h, and 110 with the foot down.
pub const TOP_SPEEDS: [f64; 2] = [13.9, 30.5];
const REVERSE_SPEED: f64 = 4.0;
/// In metres a second squared. Pulling away, without and with the foot down; then slowing; then the most in a bend.
const ENGINE: [f64; 2] = [3.0, 4.5];
const BRAKES: f64 = 8.0;
const COASTING: f64 = 1.0;
const GRIP: f64 = 6.5;
/// The tangent of the front wheels' greatest angle, which is 35°.
const FULL_LOCK: f64 = 0.7;
/// The wheel takes this long from straight to as far as it goes.
const STEERING_S: f64 = 0.35;
/// A wheel climbs a kerb, but no wall, and does not go over an edge.
const HIGHEST_STEP_M: f64 = 0.4;
const STEEPEST: f64 = 0.5;
const DEEPEST_WATER_M: f64 = 0.2;
/// The body settles over a kerb in about this long.
const SUSPENSION_S: f64 = 0.06;
/// Nothing that stands in the way is thinner than a step is long.
const LONGEST_STEP_M: f64 = 0.25;
const LONGEST_STEP_S: f64 = 1.0 / 30.0;

/// Ahead is the throttle and back the brake, or reverse from a standstill. To rise is the handbrake.
pub fn drive(car: &mut Vehicle, intent: Intent, seconds: f64, bodies: &[Outline], world: &mut Collider) {
    let mut left = seconds;
    while left > 0.0 {
        let step = left.min(LONGEST_STEP_S).min(LONGEST_STEP_M / car.speed.abs());
        left -= step;
        work_pedals(car, intent, step);
        steer(car, intent, step);
        if car.speed == 0.0 {
            continue;
        }
        // One that already touches something may still back away from it.
        let next = settled(rolled(car, step), step, world);
        match next.filter(|next| gap(next, bodies, world) >= gap(car, bodies, world).min(0.0)) {
            Some(next) => *car = next,
            None => (car.speed, car.acceleration) = (0.0, 0.0),
        }
    }
}

/// Whether the ground is still under it and nothing has been built through it.
pub fn has_room(car: &Vehicle, world: &mut Collider) -> bool {
    const GRAZE_M: f64 = 0.3;
    settled(*car, 0.0, world).is_some() && gap(car, &[], world) > -GRAZE_M && !world.is_in_city(car.position + DVec3::Z)
}

fn work_pedals(car: &mut Vehicle, intent: Intent, seconds: f64) {
    let (pedal, effort) = (intent.movement.y, usize::from(intent.is_running));
    car.is_braking = intent.rise > 0.0 || pedal * car.speed < 0.0;
    let (wanted, rate) = if car.is_braking {
        (0.0, BRAKES)
    } else if pedal > 0.0 && car.speed <= TOP_SPEEDS[effort] {
        (TOP_SPEEDS[effort], ENGINE[effort] * (1.0 - 0.6 * car.speed / TOP_SPEEDS[1]))
    } else if pedal < 0.0 {
        (-REVERSE_SPEED, ENGINE[0])
    } else {
        (0.0, COASTING)
    };
    let change = (wanted - car.speed).clamp(-rate * seconds, rate * seconds);
    (car.speed, car.acceleration) = (car.speed + change, change / seconds);
    (car.indicator, car.is_parked) = (Indicator::Off, false);
}

/// The faster it goes, the less the wheels turn.
fn steer(car: &mut Vehicle, intent: Intent, seconds: f64) {
    let tightest = (FULL_LOCK / (Vehicle::WHEELBASE * car.size.x)).min(GRIP / (car.speed * car.speed));
    let (wanted, most) = (-intent.movement.x.clamp(-1.0, 1.0) * tightest, tightest * seconds / STEERING_S);
    car.curvature = (car.curvature + (wanted - car.curvature).clamp(-most, most)).clamp(-tightest, tightest);
}

/// The rear axle follows an arc, over the plane that the car stood on.
fn rolled(car: &Vehicle, seconds: f64) -> Vehicle {
    let (distance, to_axle) = (car.speed * seconds, Vehicle::WHEELBASE * car.size.x / 2.0);
    let half_turn = heading(car.curvature * distance / 2.0);
    let chord = half_turn.rotate(car.heading);
    let nose = half_turn.rotate(chord).normalize();
    let shift = chord * distance + (nose - car.heading) * to_axle;
    let gradient = car.heading.rotate(car.slope);
    Vehicle {
        position: car.position + shift.extend(gradient.dot(shift)),
        heading: nose,
        slope: Point::new(gradient.dot(nose), gradient.dot(nose.perp())),
        odometer: car.odometer + distance,
        ..*car
    }
}

/// The car on its wheels, after `seconds` on its springs. There is none if a wheel has nowhere to stand.
fn settled(car: Vehicle, seconds: f64, world: &mut Collider) -> Option<Vehicle> {
    let half = car.size.truncate() * Point::new(Vehicle::WHEELBASE, Vehicle::TRACK) / 2.0;
    let (mut height, mut slope) = (0.0, Point::ZERO);
    for side in [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(Point::from) {
        let expected = car.position + car.heading.rotate(half * side).extend(car.slope.dot(half * side));
        let ground = expected.with_z(world.floor(expected));
        let is_flooded = |level: f64| level > ground.z + DEEPEST_WATER_M;
        if (ground.z - expected.z).abs() > HIGHEST_STEP_M
            || world.water(ground).is_some_and(is_flooded)
            || world.is_buried(ground)
        {
            return None;
        }
        height += ground.z / 4.0;
        slope += side * ground.z / (4.0 * half);
    }
    let share = 1.0 - (-seconds / SUSPENSION_S).exp();
    let position = car.position.lerp(car.position.with_z(height), share);
    (slope.length() < STEEPEST).then_some(Vehicle { position, slope: car.slope.lerp(slope, share), ..car })
}

/// To the nearest thing in its way. It is negative where they overlap.
fn gap(car: &Vehicle, bodies: &[Outline], world: &mut Collider) -> f64 {
    let outline = Outline::of_vehicle(car);
    let level = bodies.iter().filter(|body| body.spans(car.position.z - 1.0, car.position.z + car.size.z));
    level.map(|body| outline.gap_to(body)).fold(world.gap_around(&outline), f64::min)
}
