//! Steers the real walker: along waypoints, round what is in the way, and up to a door.

use crate::construction::Constructor;
use crate::geom::{Point, angle_of, line};
use crate::world::collision::Collider;
use crate::world::{Intent, Walker, detour};

const STRIDE_S: f64 = 1.0 / 30.0;
const ARRIVED_M: f64 = 0.3;
/// How near the feet must come to a door's threshold: sideways, and in height.
const DOOR_REACH_M: f64 = 0.6;
const THRESHOLD_M: f64 = 0.25;

pub struct Guide<'a> {
    pub city: &'a Constructor,
    /// How many squares a detour may try.
    pub most_squares: usize,
    pub world: Collider,
}

impl Guide<'_> {
    pub fn go_to_door(&mut self, walker: Walker, building: usize) -> Option<Walker> {
        let way_down = &self.city.stoop(building).way_down;
        let (foot, outward) = (way_down[way_down.len() - 1], self.city.plan.buildings[building].door_facing());
        let approach = foot + outward * (walker.feet.truncate() - foot).dot(outward).clamp(0.0, 4.0);
        let direct = self.follow(walker, &[approach, foot]).and_then(|walker| self.climb(walker, building));
        direct.or_else(|| {
            let at_foot = detour::search(walker, foot, self.most_squares, &mut self.world)?;
            self.climb(at_foot, building)
        })
    }

    /// From the foot of a building's steps to its threshold.
    fn climb(&mut self, walker: Walker, building: usize) -> Option<Walker> {
        let (door, outward) =
            (self.city.plan.buildings[building].door, self.city.plan.buildings[building].door_facing());
        let mut way_up = line::reversed(&self.city.stoop(building).way_down[1..]);
        way_up.push(door.truncate() + outward * 0.35);
        let mut there = self.follow(walker, &way_up)?;
        there.yaw = angle_of(door.truncate() - there.feet.truncate());
        there.advance(Intent { movement: Point::Y, ..Intent::default() }, 0.2, &mut self.world);
        // Whoever came down from higher ground is still falling.
        for _ in 0..60 {
            if (there.feet.z - door.z).abs() < THRESHOLD_M {
                return (there.feet.truncate().distance(door.truncate()) < DOOR_REACH_M).then_some(there);
            }
            there.advance(Intent::default(), STRIDE_S, &mut self.world);
        }
        None
    }

    /// By the waypoints if they can be followed, and otherwise by any way.
    pub fn reach(&mut self, walker: Walker, waypoints: &[Point]) -> Option<Walker> {
        self.follow(walker, waypoints)
            .or_else(|| detour::search(walker, *waypoints.last()?, self.most_squares, &mut self.world))
    }

    /// A waypoint that something stands on is skipped, but the walk must end near the last.
    pub fn follow(&mut self, mut walker: Walker, waypoints: &[Point]) -> Option<Walker> {
        for &goal in waypoints {
            let distance = |walker: &Walker| walker.feet.truncate().distance(goal);
            let (mut best, mut stalls) = (distance(&walker), 0);
            while distance(&walker) > ARRIVED_M && stalls < 60 {
                walker.yaw = angle_of(goal - walker.feet.truncate());
                // When blocked, it edges one way and then the other.
                let sidestep = if stalls < 3 {
                    0.0
                } else if stalls < 20 {
                    2.0
                } else {
                    -2.0
                };
                walker.advance(
                    Intent { movement: Point::new(sidestep, 1.0), rise: 0.0, is_running: true },
                    STRIDE_S,
                    &mut self.world,
                );
                (best, stalls) =
                    if distance(&walker) < best - 0.05 { (distance(&walker), 0) } else { (best, stalls + 1) };
            }
        }
        (walker.feet.truncate().distance(*waypoints.last()?) < 4.0 * ARRIVED_M).then_some(walker)
    }
}
