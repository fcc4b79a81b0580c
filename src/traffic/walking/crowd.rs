//! How people make room for each other, and keep up with their party.

use super::Pedestrian;
use crate::geom::{Bounds, Point};
use crate::traffic::footways::Leg;
use crate::traffic::{Footprint, Level};
use glam::IVec2;

/// People mind those up to this far ahead.
const SIGHT_M: f64 = 6.0;
/// Between the middles of two who pass, and of two in line.
const PASSING_M: f64 = 0.7;
const IN_LINE_M: f64 = 0.75;
const ELBOW_ROOM_M: f64 = 0.55;
const NOBODY: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Other {
    id: u64,
    party: u64,
    point: Point,
    heading: Point,
    speed: f64,
    level: Level,
    /// The leg on which they wait to cross.
    waits_on: Option<Leg>,
    /// The next in their bucket.
    next: u32,
}

/// Where everyone was when the step began.
#[derive(Default)]
pub struct Crowd {
    others: Vec<Other>,
    buckets: Vec<u32>,
}

/// What the others ask of one person.
pub struct Courtesy {
    /// How far to move to the left, if anyone is in the way.
    pub sidestep: Option<f64>,
    pub speed: f64,
    /// Whether they stand behind one who waits to cross.
    pub is_queueing: bool,
    /// Where one stands who was here first and is too close: ahead, and to the left.
    pub crowded_by: Option<Point>,
}

impl Crowd {
    pub fn gather(&mut self, people: &[Pedestrian]) {
        self.others.clear();
        self.buckets.clear();
        self.buckets.resize((2 * people.len()).next_power_of_two(), NOBODY);
        for it in people.iter().filter(|it| it.delay <= 0.0) {
            let bucket = self.bucket((it.point() / SIGHT_M).floor().as_ivec2());
            let next = std::mem::replace(&mut self.buckets[bucket], self.others.len() as u32);
            let (point, heading, waits_on) = (it.point(), it.heading(), (it.waited > 0.0).then(|| it.leg()));
            self.others.push(Other {
                id: it.id,
                party: it.party.seed,
                point,
                heading,
                speed: it.speed,
                level: it.level,
                waits_on,
                next,
            });
        }
    }

    fn bucket(&self, cell: IVec2) -> usize {
        (cell.x.wrapping_mul(73_856_093) ^ cell.y.wrapping_mul(19_349_663)) as usize & (self.buckets.len() - 1)
    }

    fn near(&self, area: Bounds) -> impl Iterator<Item = &Other> {
        let chain =
            |first: u32| std::iter::successors(self.others.get(first as usize), |it| self.others.get(it.next as usize));
        area.cells(SIGHT_M)
            .flat_map(move |cell| chain(self.buckets[self.bucket(cell)]))
            .filter(move |it| area.contains(it.point))
    }

    /// `way` is the direction that they want to go, and `room` how far they can move to the right and the left.
    pub fn courtesy(
        &self,
        own: &Pedestrian,
        way: Point,
        room: [f64; 2],
        pace: f64,
        intruders: &[Footprint],
    ) -> Courtesy {
        const LAG_PACE: f64 = 0.2;
        const SQUEEZING_PACE: f64 = 0.5;
        let (mut lag, mut soonest, mut step_aside, mut crowded_by) = (0.0, f64::MAX, None, None);
        let mut avoid = |apart: Point, berth: f64, closing: f64| {
            let seconds = apart.x / closing.max(0.3);
            if apart.y.abs() < berth && seconds < soonest.min(4.0) {
                (soonest, step_aside) = (seconds, Some(sidestep(apart.y, berth, room)));
            }
        };
        let local = |point: Point| Point::new(way.dot(point - own.point()), way.perp_dot(point - own.point()));
        let (mut speed, mut is_queueing) = (f64::MAX, false);
        for other in self
            .near(Bounds::around(own.point() + way * (SIGHT_M / 2.0 - 1.0), SIGHT_M / 2.0))
            .filter(|it| it.id != own.id && it.level.meets(own.level))
        {
            let (apart, alike) = (local(other.point), other.heading.dot(way));
            let is_companion = other.party == own.party.seed;
            if is_companion && alike > 0.5 {
                lag += apart.x.clamp(-1.5, 1.5);
            }
            if apart.length() < ELBOW_ROOM_M
                && other.waits_on.is_some()
                && (apart.x > 0.15 || apart.x > -0.15 && other.id < own.id)
            {
                crowded_by = Some(apart);
            }
            // Of two side by side, the later drops behind.
            if apart.x < if other.id < own.id { -0.1 } else { 0.1 } {
                continue;
            }
            if (!is_companion || other.waits_on.is_some()) && (pace - other.speed * alike > 0.05 || apart.x < IN_LINE_M)
            {
                avoid(apart, PASSING_M, pace - other.speed * alike);
            }
            let stands_in_line = other.waits_on == Some(own.leg()) && own.crossings.is_empty();
            if apart.y.abs() < ELBOW_ROOM_M && apart.x < 2.0 * IN_LINE_M && (alike > 0.3 || stands_in_line) {
                let following = (other.speed + apart.x - IN_LINE_M).max(0.0);
                speed = speed.min(if stands_in_line { following } else { following.max(SQUEEZING_PACE) });
                is_queueing |= stands_in_line;
            }
        }
        for intruder in
            intruders.iter().filter(|it| it.centre.distance(own.point()) < SIGHT_M && it.level.meets(own.level))
        {
            let breadth =
                intruder.half.dot(Point::new(intruder.heading.perp_dot(way), intruder.heading.dot(way)).abs());
            if local(intruder.centre).x > 0.0 {
                avoid(local(intruder.centre), breadth + PASSING_M, pace);
            }
        }
        Courtesy {
            sidestep: step_aside,
            speed: speed.min(pace * (1.0 + LAG_PACE * lag.clamp(-1.5, 1.5))),
            is_queueing,
            crowded_by,
        }
    }
}

/// The shorter way round something that is `left` of one's line, unless only the other has room. Those who meet head
/// on each go to their right.
fn sidestep(left: f64, berth: f64, room: [f64; 2]) -> f64 {
    const HABIT_M: f64 = 0.1;
    let [to_right, to_left] = [left - berth, left + berth];
    let cost = |shift: f64| shift.abs() + 4.0 * (shift - shift.clamp(room[0].min(0.0), room[1].max(0.0))).abs();
    if cost(to_right) < cost(to_left) + HABIT_M { to_right } else { to_left }
}
