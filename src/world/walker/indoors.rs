//! The walker in a building, and on its balconies and roofs.

use super::{FASTEST_FALL, GRAVITY, Intent, WALK_SPEEDS, Walker};
use crate::geom::{Point, angle_of};
use crate::world::collision::Collider;
use crate::world::indoors::{Footing, Place};
use crate::world::outline::Outline;

/// Doors and lifts are moved on at least this often.
const LONGEST_BEAT_S: f64 = 1.0 / 30.0;
/// Rise over run. Up to this, the eye keeps with the feet.
const STEEPEST_STAIRS: f64 = 1.5;

impl Walker {
    /// Moves on among doors that open and lifts that carry.
    pub(in crate::world) fn advance_with_doors(
        &mut self,
        bodies: &[Outline],
        intent: Intent,
        seconds: f64,
        world: &mut Collider,
    ) {
        let beats = (seconds / LONGEST_BEAT_S).ceil();
        for _ in 0..beats as usize {
            self.advance_among(bodies, intent, seconds / beats, world);
            let lifted = world.indoors.work_doors(self.feet, seconds / beats);
            if !self.is_flying {
                self.feet.z += lifted;
            }
        }
    }

    /// Runs straight at a point, and again if something turned them aside.
    pub(in crate::world) fn run_to(&mut self, goal: Point, world: &mut Collider) {
        const TRIES: usize = 3;
        const ARRIVED_M: f64 = 0.03;
        let running = Intent { movement: Point::Y, rise: 0.0, is_running: true };
        for _ in 0..TRIES {
            let way = goal - self.feet.truncate();
            if way.length() < ARRIVED_M {
                break;
            }
            self.yaw = angle_of(way);
            self.advance_with_doors(&[], running, way.length() / WALK_SPEEDS[1], world);
        }
    }

    pub(super) fn walk_indoors(&mut self, mut footing: Footing, intent: Intent, seconds: f64, world: &mut Collider) {
        if intent == Intent::default() && self.is_grounded && (self.feet.z - footing.height).abs() < 1e-9 {
            self.feet.z = footing.height;
            return;
        }
        let stride = self.velocity(intent, WALK_SPEEDS[usize::from(intent.is_running)]) * seconds;
        let (mut next, mut under, mut highest) = (self.feet + stride.extend(0.0), footing, None);
        // What is in the way depends on the floor under the body, which may be another after the move.
        for _ in 0..2 {
            next = world.indoors.push_clear(next, &under).extend(next.z);
            let Some(there) = world.indoors.footing(next) else {
                if footing.place == Place::Exit && !world.is_buried(next) && world.building_around(next).is_none() {
                    self.feet = next;
                    return;
                }
                break;
            };
            (under, highest) = (there, world.indoors.headroom(next, &there));
            if highest.is_some() {
                (self.feet, footing) = (next, there);
                break;
            }
        }

        self.take_off(intent);
        let before = self.vertical_speed;
        self.vertical_speed = (before - GRAVITY * seconds).max(-FASTEST_FALL);
        let mut height = self.feet.z + (before + self.vertical_speed) / 2.0 * seconds;
        if height > self.feet.z && highest.or_else(|| world.indoors.headroom(self.feet, &footing)) < Some(height) {
            (height, self.vertical_speed) = (self.feet.z, 0.0);
        }
        let (lag, start) = (self.eye_lag, self.feet.z);
        self.move_to_height(height, footing.height, before);
        if (self.feet.z - start).abs() <= STEEPEST_STAIRS * stride.length() {
            self.eye_lag = lag;
        }
    }
}
