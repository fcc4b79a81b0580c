//! One person on their way.

use super::haunts::Visit;
use crate::city::{KERB_HEIGHT_M, Paved};
use crate::geom::{Point, smoothstep};
use crate::noise::Random;
use crate::traffic::footways::Leg;
use crate::traffic::{Activity, Age, Level, Person, STEP_S, Streetscape, USUAL_STRIDE};

pub const USUAL_PACE: f64 = 1.35;

#[derive(Clone)]
pub struct Pedestrian {
    pub id: u64,
    pub build: Build,
    pub party: Party,
    /// How far to the left of the middle of the party they like to walk.
    pub place_in_party: f64,
    /// The last three steps. The newest is where they will be when this one ends.
    pub trail: [Footfall; 3],
    pub speed: f64,
    pub level: Level,
    /// The legs to go, last first, with the present one.
    pub route: Vec<Leg>,
    /// The station that they make for, counted the way that they go, and how far to the left of it.
    pub station: u32,
    pub left: f64,
    pub crossings: Vec<Hold>,
    /// How long they have stood before a crossing.
    pub waited: f64,
    pub visit: Option<Visit>,
    /// They are indoors for this long yet, behind others of their party.
    pub delay: f64,
}

/// A crossing that someone is on.
#[derive(Clone, Copy)]
pub struct Hold {
    pub crossing: u32,
    /// The first and the last of its stations that they have not left behind.
    pub stations: [u32; 2],
    /// How much farther they must walk to be off it. It is infinite until they make for a point beyond.
    pub to_go: f64,
}

#[derive(Clone, Copy)]
pub struct Build {
    pub age: Age,
    pub stature: f64,
    pub looks: u64,
}

/// What those who walk together share.
#[derive(Clone, Copy)]
pub struct Party {
    /// Random bits, which also tell it from others.
    pub seed: u64,
    pub pace: f64,
    /// Where it walks: −1 at the right edge of a footway, and 1 at the left.
    pub side: f64,
    pub half_width: f64,
}

#[derive(Clone, Copy)]
pub struct Footfall {
    pub point: Point,
    pub heading: Point,
    pub strides: f64,
    pub settled: f64,
}

impl Build {
    pub fn new(age: Age, random: &mut Random) -> Self {
        let [least, most] = match age {
            Age::Child => [1.05, 1.5],
            Age::Adult => [1.53, 1.93],
            Age::Elder => [1.5, 1.82],
        };
        Self { age, stature: random.between(least, most).midpoint(random.between(least, most)), looks: random.bits() }
    }

    /// In metres a second.
    pub fn pace(&self, random: &mut Random) -> f64 {
        match self.age {
            Age::Child => random.between(1.05, 1.25),
            Age::Adult => random.between(1.2, 1.6),
            Age::Elder => random.between(0.95, 1.2),
        }
    }
}

impl Pedestrian {
    pub fn point(&self) -> Point {
        self.trail[2].point
    }

    pub fn heading(&self) -> Point {
        self.trail[2].heading
    }

    pub fn leg(&self) -> Leg {
        self.route[self.route.len() - 1]
    }

    /// Takes one step's worth of the way to a point, and turns towards a direction.
    pub fn step_to(&mut self, point: Point, facing: Point, settled: f64) {
        /// The cosine and sine of the most that one turns in a step.
        const SHARPEST_TURN: Point = Point::new(0.28, 0.96);
        let (last, moved) = (self.trail[2], point.distance(self.point()));
        let heading = if facing.dot(last.heading) > SHARPEST_TURN.x {
            facing
        } else {
            last.heading.rotate(SHARPEST_TURN * Point::new(1.0, last.heading.perp_dot(facing).signum())).normalize()
        };
        self.speed = moved / STEP_S;
        let strides = STEP_S * (self.speed * USUAL_PACE).sqrt() / (USUAL_STRIDE * self.build.stature);
        self.trail = [self.trail[1], last, Footfall { point, heading, strides: last.strides + strides, settled }];
        self.crossings.iter_mut().for_each(|hold| hold.to_go -= moved);
    }

    /// Some seconds into the step. They follow a quadratic B-spline through the trail, so they never jerk.
    pub fn person(&self, seconds: f64, off_grade: Option<Paved>, scape: &dyn Streetscape) -> Person {
        const HALF_STEP_M: f64 = 0.3;
        let t = seconds / STEP_S;
        let weights = [(1.0 - t) * (1.0 - t) / 2.0, 0.5 + t * (1.0 - t), t * t / 2.0];
        let rates = [t - 1.0, 1.0 - 2.0 * t, t].map(|rate| rate / STEP_S);
        let number = |by: [f64; 3], of: fn(&Footfall) -> f64| (0..3).map(|i| by[i] * of(&self.trail[i])).sum::<f64>();
        let vector =
            |by: [f64; 3], of: fn(&Footfall) -> Point| (0..3).map(|i| by[i] * of(&self.trail[i])).sum::<Point>();
        let heading = vector(weights, |it| it.heading).normalize_or(self.heading());
        let velocity = vector(rates, |it| it.point);
        let (speed, cadence) = (velocity.length(), number(rates, |it| it.strides));
        let settled = smoothstep(0.0, 1.0, number(weights, |it| it.settled));
        let visit = self.visit.filter(|_| settled > 0.0);
        let point = vector(weights, |it| it.point) + visit.map_or(Point::ZERO, |it| it.settling() * settled);
        let floor = |point: Point| match off_grade {
            Some(paved) => scape.roads().plan().paving_height(paved, point) + KERB_HEIGHT_M,
            None => scape.floor(point),
        };
        let [behind, ahead] = [-1.0, 1.0].map(|way| floor(point + heading * way * HALF_STEP_M));
        Person {
            id: self.id,
            position: point.extend(behind.midpoint(ahead)),
            heading,
            grade: ((ahead - behind) / (2.0 * HALF_STEP_M)).clamp(-0.7, 0.7),
            speed: if cadence > 1e-6 { speed } else { 0.0 },
            velocity,
            age: self.build.age,
            stature: self.build.stature,
            strides: number(weights, |it| it.strides),
            stride: if cadence > 1e-6 { speed / cadence } else { 0.0 },
            activity: visit.map_or(Activity::Walking, |it| it.activity),
            settled,
            looks: self.build.looks,
        }
    }
}
