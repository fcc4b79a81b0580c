//! A lift's car: it comes when it is wanted, and moves only with its doors shut.

use super::{NEAR_M, distance_to};
use crate::geom::{ring, smoothstep};
use crate::shell::{Doorway, Interior, Lift};
use crate::world::collision::BODY_RADIUS_M;
use glam::DVec3;
use std::sync::Arc;

/// In metres a second squared.
const ACCELERATION: f64 = 1.1;
/// In metres a second. Between these, a lift is fast enough to run its whole shaft in `WHOLE_TRIP_S`.
const TOP_SPEEDS: [f64; 2] = [1.6, 8.0];
const WHOLE_TRIP_S: f64 = 20.0;
const SLIDING_S: f64 = 1.0;
/// Nobody sees an empty car travel, so one that is called is never farther away than this.
const FARTHEST_CALL_M: f64 = 1.0;
/// Feet between these heights above a car's floor are in the car.
const WITHIN_M: [f64; 2] = [-0.3, 1.3];

/// Where the lift that a walker is in has got to. Floors count from 0, the ground floor.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct LiftRide {
    /// The nearest.
    pub floor: usize,
    /// Where it stands, or is going.
    pub goal: usize,
    /// How many it serves.
    pub floors: usize,
    /// Whether it stands at its goal with its doors open.
    pub has_arrived: bool,
}

#[derive(Debug, Clone)]
pub struct Car {
    pub interior: Arc<Interior>,
    number: usize,
    /// The height of its floor.
    pub level: f64,
    /// Upwards, in metres a second.
    speed: f64,
    goal: usize,
    /// The share of their opening that its doors have been through.
    progress: f64,
}

impl Car {
    pub fn new(interior: Arc<Interior>, number: usize) -> Self {
        Self { level: interior.floors[0].level, interior, number, speed: 0.0, goal: 0, progress: 0.0 }
    }

    pub fn lift(&self) -> &Lift {
        &self.interior.lifts[self.number]
    }

    pub fn serves(&self, interior: &Interior) -> bool {
        self.interior.building() == interior.building()
    }

    pub fn openness(&self) -> f64 {
        smoothstep(0.0, 1.0, self.progress)
    }

    /// Whether it stands behind a doorway.
    pub fn is_at(&self, level: f64, doorway: &Doorway) -> bool {
        self.level == level && self.doorway(self.floor_near(level)).is_some_and(|own| own.ends == doorway.ends)
    }

    pub fn shaft_holds(&self, feet: DVec3) -> bool {
        let [bottom, top] = [0, self.lift().rooms.len() - 1].map(|floor| self.level_of(floor));
        (bottom + WITHIN_M[0]..top + WITHIN_M[1]).contains(&feet.z)
            && ring::contains(&self.lift().shaft, feet.truncate())
    }

    pub fn holds(&self, feet: DVec3) -> bool {
        (WITHIN_M[0]..WITHIN_M[1]).contains(&(feet.z - self.level)) && self.shaft_holds(feet)
    }

    pub fn ride(&self) -> LiftRide {
        let has_arrived = self.progress == 1.0 && self.level == self.level_of(self.goal);
        LiftRide { floor: self.floor_near(self.level), goal: self.goal, floors: self.lift().rooms.len(), has_arrived }
    }

    /// Returns whether it serves that floor.
    pub fn send_to(&mut self, floor: usize) -> bool {
        let is_served = floor < self.lift().rooms.len();
        if is_served {
            self.goal = floor;
        }
        is_served
    }

    pub fn settle(&mut self, feet: DVec3) {
        let is_travelling = self.level != self.level_of(self.goal);
        if !is_travelling && (self.shaft_holds(feet) || self.is_within(NEAR_M, self.floor_near(feet.z), feet)) {
            self.stop_at(self.floor_near(feet.z));
            self.progress = 1.0;
        }
    }

    /// Returns how far it raises the feet.
    pub fn advance(&mut self, feet: DVec3, takes_calls: bool, seconds: f64) -> f64 {
        let floor = self.floor_near(feet.z);
        // Only a flier gets into the shaft without the car.
        if self.shaft_holds(feet) && !self.holds(feet) {
            self.stop_at(floor);
        }
        let (is_ridden, is_called) = (self.holds(feet), takes_calls && self.is_within(NEAR_M, floor, feet));
        if is_called {
            self.goal = floor;
        }
        let (start, goal) = (self.level, self.level_of(self.goal));
        let is_at_goal = start == goal && self.speed == 0.0;
        // Shut doors keep a body just farther off than this.
        let is_held = self.progress > 0.0 && start == self.level_of(floor) && {
            let depth = self.doorway(floor).map_or(0.0, |it| it.depth);
            self.is_within(depth / 2.0 + BODY_RADIUS_M - 0.02, floor, feet)
        };
        let is_opening = is_held || is_at_goal && (is_ridden || is_called);
        self.progress = (self.progress + if is_opening { seconds } else { -seconds } / SLIDING_S).clamp(0.0, 1.0);
        if self.progress == 0.0 && !is_at_goal {
            if !is_ridden {
                self.level = start.clamp(goal - FARTHEST_CALL_M, goal + FARTHEST_CALL_M);
            }
            self.travel(goal, seconds);
        }
        if is_ridden { self.level - start } else { 0.0 }
    }

    /// It keeps to the speed from which it can just stop at its goal.
    fn travel(&mut self, goal: f64, seconds: f64) {
        let [bottom, top] = [0, self.lift().rooms.len() - 1].map(|floor| self.level_of(floor));
        let top_speed = ((top - bottom) / WHOLE_TRIP_S).clamp(TOP_SPEEDS[0], TOP_SPEEDS[1]);
        let (to_go, change) = (goal - self.level, ACCELERATION * seconds);
        // The root of v² = 2a(d − vt), which allows for the way that it goes in this step.
        let stoppable = (change * change + 2.0 * ACCELERATION * to_go.abs()).sqrt() - change;
        self.speed += (stoppable.min(top_speed).copysign(to_go) - self.speed).clamp(-change, change);
        self.level = (self.level + self.speed * seconds).clamp(bottom, top);
        if self.speed.abs() <= change && (goal - self.level).abs() <= change * seconds {
            (self.level, self.speed) = (goal, 0.0);
        }
    }

    fn stop_at(&mut self, floor: usize) {
        (self.level, self.goal, self.speed) = (self.level_of(floor), floor, 0.0);
    }

    fn is_within(&self, reach: f64, floor: usize, feet: DVec3) -> bool {
        self.doorway(floor).is_some_and(|it| distance_to(self.level_of(floor), it, feet) < reach)
    }

    fn doorway(&self, floor: usize) -> Option<&Doorway> {
        let room = self.lift().rooms[floor];
        self.interior.floors[floor].doorways.iter().find(|it| it.room == room || it.other == Some(room))
    }

    fn level_of(&self, floor: usize) -> f64 {
        self.interior.floors[floor].level
    }

    fn floor_near(&self, height: f64) -> usize {
        let served = &self.interior.floors[..self.lift().rooms.len()];
        let above = served.partition_point(|floor| floor.level < height).min(served.len() - 1);
        let below = above.saturating_sub(1);
        if height - served[below].level < served[above].level - height { below } else { above }
    }
}
