//! The first-person body: walking, running, jumping, swimming and flying.

mod indoors;

use super::collision::{BODY_HEIGHT_M, BODY_RADIUS_M, Collider};
use super::outline::Outline;
use crate::geom::{Point, heading};
use crate::scene::Camera;
use glam::{DVec2, DVec3};

pub const EYE_HEIGHT_M: f64 = 1.7;
/// Metres a second, without and with running.
pub(super) const WALK_SPEEDS: [f64; 2] = [3.2, 8.0];
const FLY_SPEEDS: [f64; 2] = [25.0, 120.0];
const SWIM_SPEED: f64 = 2.2;
const GRAVITY: f64 = 18.0;
/// It clears 1.2 m.
const JUMP_SPEED: f64 = 6.6;
const FASTEST_FALL: f64 = 55.0;
/// No move in one step is longer than the body is wide, so nothing is passed through.
const LONGEST_STEP_S: f64 = 1.0 / 120.0;
/// A swimmer floats with the feet this far under the surface.
const DRAUGHT_M: f64 = 1.35;
/// The most that a vehicle or a person moves the walker in one step, which is too little to pass through a fence.
const SHOVE_M: f64 = 0.1;
/// How far the walker may press into one.
const SQUEEZE_M: f64 = 0.03;
const WORLD_EDGE_M: f64 = 1e6;

/// What the player is asking for.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Intent {
    /// Right and ahead. Only its direction counts.
    pub movement: DVec2,
    /// Above 0 to jump or climb, below 0 to sink.
    pub rise: f64,
    pub is_running: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    pub feet: DVec3,
    /// Radians anticlockwise from east, and up from level.
    pub yaw: f64,
    pub pitch: f64,
    pub is_flying: bool,
    vertical_speed: f64,
    pub(super) is_grounded: bool,
    /// The eye trails the feet over a kerb or a voxel by this much, and catches up.
    eye_lag: f64,
}

impl Walker {
    pub fn standing(feet: DVec3, facing: Point) -> Self {
        Self {
            feet,
            yaw: crate::geom::angle_of(facing),
            pitch: 0.0,
            is_flying: false,
            vertical_speed: 0.0,
            is_grounded: false,
            eye_lag: 0.0,
        }
    }

    /// Flying, so that the view stays as it was asked for.
    pub fn seeing(camera: &Camera) -> Self {
        let level =
            Self::standing(camera.eye - DVec3::Z * EYE_HEIGHT_M, camera.forward.truncate().normalize_or(Point::Y));
        let mut walker = Self { is_flying: true, ..level };
        walker.turn(DVec2::new(0.0, camera.forward.z.clamp(-1.0, 1.0).asin()));
        walker
    }

    pub fn camera(&self) -> Camera {
        let eye = self.feet + DVec3::Z * (EYE_HEIGHT_M + self.eye_lag);
        Camera::looking_at(eye, eye + self.forward())
    }

    /// Turns right and up, in radians.
    pub fn turn(&mut self, by: DVec2) {
        const STEEPEST: f64 = 1.565;
        self.yaw -= by.x;
        self.pitch = (self.pitch + by.y).clamp(-STEEPEST, STEEPEST);
    }

    /// Whether any of the body is in a voxel.
    pub fn fills(&self, voxel: glam::IVec3) -> bool {
        let (low, reach) = (voxel.as_dvec3(), DVec3::new(BODY_RADIUS_M, BODY_RADIUS_M, 0.0));
        (self.feet - reach).cmplt(low + 1.0).all() && (self.feet + reach.with_z(BODY_HEIGHT_M)).cmpgt(low).all()
    }

    fn forward(&self) -> DVec3 {
        (heading(self.yaw) * self.pitch.cos()).extend(self.pitch.sin())
    }

    pub(super) fn advance(&mut self, intent: Intent, seconds: f64, world: &mut Collider) {
        self.advance_among(&[], intent, seconds, world);
    }

    /// The farthest thing that a walker on foot may touch in that time.
    pub(super) fn reach_in(seconds: f64) -> f64 {
        BODY_RADIUS_M + WALK_SPEEDS[1] * seconds
    }

    pub(super) fn advance_among(&mut self, bodies: &[Outline], intent: Intent, seconds: f64, world: &mut Collider) {
        let steps = (seconds / LONGEST_STEP_S).ceil();
        for _ in 0..steps as usize {
            if self.is_flying {
                self.fly(intent, seconds / steps)
            } else if let Some(footing) = world.footing(self.feet) {
                self.walk_indoors(footing, intent, seconds / steps, world)
            } else {
                self.walk(bodies, intent, seconds / steps, world)
            }
            self.eye_lag *= (-14.0 * seconds / steps).exp();
        }
        self.feet = self.feet.clamp(DVec3::splat(-WORLD_EDGE_M), DVec3::splat(WORLD_EDGE_M));
    }

    /// Flying passes through everything.
    fn fly(&mut self, intent: Intent, seconds: f64) {
        let wish = -heading(self.yaw).perp().extend(0.0) * intent.movement.x
            + self.forward() * intent.movement.y
            + DVec3::Z * intent.rise;
        self.feet += wish.normalize_or_zero() * FLY_SPEEDS[usize::from(intent.is_running)] * seconds;
        (self.vertical_speed, self.is_grounded) = (0.0, false);
    }

    fn walk(&mut self, bodies: &[Outline], intent: Intent, seconds: f64, world: &mut Collider) {
        if world.is_buried(self.feet) {
            // Whoever stops flying inside the ground rises out of it.
            self.feet.z += 40.0 * seconds;
            self.vertical_speed = 0.0;
            return;
        }
        let submerged = world.water(self.feet).map_or(f64::NEG_INFINITY, |surface| surface - self.feet.z);
        let speed = if submerged > 1.0 { SWIM_SPEED } else { WALK_SPEEDS[usize::from(intent.is_running)] };
        let stride = self.velocity(intent, speed) * seconds;
        // Against a wall of voxels, the part of the stride along it is still taken.
        for attempt in [stride, stride * Point::X, stride * Point::Y] {
            let wanted = self.feet + attempt.extend(0.0);
            let next =
                world.push_clear(wanted + intrusion(bodies, wanted).clamp_length_max(SHOVE_M)).extend(self.feet.z);
            // Between a car and a wall, the wall would push the walker into the car.
            let is_wedged = intrusion(bodies, next).length() > intrusion(bodies, self.feet).length().max(SQUEEZE_M);
            if !is_wedged && world.footing(next).is_some() {
                self.feet = next;
                return;
            }
            if !is_wedged && !world.is_buried(next) {
                self.feet = next;
                break;
            }
        }

        self.take_off(intent);
        let before = self.vertical_speed;
        self.vertical_speed = if submerged > DRAUGHT_M - 0.1 {
            let wanted = if intent.rise < 0.0 { -SWIM_SPEED } else { (3.0 * (submerged - DRAUGHT_M)).min(SWIM_SPEED) };
            wanted + (before - wanted) * (-6.0 * seconds).exp()
        } else {
            (before - GRAVITY * seconds).max(-FASTEST_FALL)
        };
        let floor = world.floor(self.feet);
        let mut height = self.feet.z + (before + self.vertical_speed) / 2.0 * seconds;
        if height > self.feet.z && world.is_in_ground(self.feet.with_z(height + BODY_HEIGHT_M)) {
            (height, self.vertical_speed) = (self.feet.z, 0.0);
        }
        self.move_to_height(height, floor, before);
    }

    fn velocity(&self, intent: Intent, speed: f64) -> Point {
        (-heading(self.yaw).perp()).rotate(intent.movement.normalize_or_zero()) * speed
    }

    fn take_off(&mut self, intent: Intent) {
        if self.is_grounded && intent.rise > 0.0 {
            (self.vertical_speed, self.is_grounded) = (JUMP_SPEED, false);
        }
    }

    /// Or to the floor. `before` is the vertical speed that the step began with.
    fn move_to_height(&mut self, mut height: f64, floor: f64, before: f64) {
        // Going down a slope or a kerb, the feet stay on the ground.
        self.is_grounded = height <= floor || self.is_grounded && self.vertical_speed <= 0.0 && height - floor < 0.25;
        if self.is_grounded {
            self.eye_lag += if floor > self.feet.z || before == 0.0 { self.feet.z - floor } else { 0.0 };
            (height, self.vertical_speed) = (floor, 0.0);
        }
        self.feet.z = height;
    }
}

/// The move that takes a walker out of the bodies that they overlap.
fn intrusion(bodies: &[Outline], feet: DVec3) -> DVec3 {
    let mut point = feet.truncate();
    for body in bodies.iter().filter(|body| body.spans(feet.z, feet.z + BODY_HEIGHT_M)) {
        let (clearance, away) = body.clearance(point);
        point += away * (BODY_RADIUS_M - clearance).max(0.0);
    }
    point.extend(feet.z) - feet
}
