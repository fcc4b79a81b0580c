//! One vehicle on its way, and what its driver is like.

use super::Key;
use super::kinematics::stopping_distance;
use crate::geom::smoothstep;
use crate::noise::Random;
use crate::traffic::network::{Gauge, Network};
use crate::traffic::{STEP_S, VehicleKind, VehicleType};

/// What steps read of a vehicle. The rest is boxed, so that thousands of these fit in the cache.
#[derive(Clone)]
#[repr(C)]
pub struct Driver {
    /// From the start of its stretch to its middle. It counts on through the passage that follows.
    pub along: f64,
    pub speed: f64,
    /// For the step that has begun.
    pub acceleration: f64,
    pub half_length: f64,
    pub road: Road,
    pub temper: Temper,
    pub transit: Option<Transit>,
    pub shift: Option<Box<Shift>>,
    pub halt: Option<Box<Halt>>,
    /// The passage that it means to take next, or has been let into.
    pub passage: Option<u32>,
    pub stretch: u32,
    pub gauge: Gauge,
    pub is_gone: bool,
    /// Whether it leaves the town at the end of its stretch.
    pub is_at_exit: bool,
    /// The seconds since it last moved.
    pub stalled: f64,
    /// The seconds that it has waited at the end of its stretch, not counting red lights.
    pub waited: f64,
    pub trip: Box<Trip>,
}

#[derive(Clone)]
pub struct Trip {
    pub id: u64,
    pub body: Body,
    pub goal: Goal,
    /// The links that it has yet to enter, last first.
    pub route: Vec<u32>,
    /// How often it has left its route.
    pub detours: u8,
    /// Whether it came in over a map's border.
    pub is_visitor: bool,
    /// What to add to `along` for the distance that it has gone.
    pub odometer: f64,
    /// The share of the limit that they drive at, up to their top speed.
    pub eagerness: f64,
    pub top_speed: f64,
    /// Those that go first in the passage that it holds.
    pub leaders: Vec<Leader>,
}

/// What a driver knows of their stretch.
#[derive(Clone, Copy, Default)]
pub struct Road {
    pub length: f64,
    pub cruising_speed: f64,
    /// Up to here, no bend or stop line is near enough to matter.
    pub open_until: f64,
}

/// What a vehicle keeps from one trip to the next.
#[derive(Clone, Copy)]
pub struct Body {
    pub of_type: VehicleType,
    pub looks: u64,
}

/// The parameters of the intelligent driver model (Treiber, Hennecke and Helbing, 2000).
#[derive(Clone, Copy)]
pub struct Temper {
    pub time_gap: f64,
    pub acceleration: f64,
}

/// The right to a passage. Its distances are from the start of that.
#[derive(Clone, Copy)]
pub struct Transit {
    /// No other has the same at one time.
    pub ticket: u32,
    /// Where it next has something to free.
    pub next_release: f32,
    /// No leader holds it back before here.
    pub clear_until: f32,
    pub crossings_passed: u16,
    /// Whether it is still in the queue of its stretch.
    pub is_queued: bool,
}

#[derive(Clone, Copy)]
pub struct Leader {
    pub key: Key,
    /// It leads only while it holds this.
    pub ticket: u32,
    pub headway: u32,
}

/// A move sideways: from another lane, or into or out of a bay.
#[derive(Clone, Copy)]
pub struct Shift {
    pub span: [f64; 2],
    /// How far to the left of its stretch it is before and after.
    pub left: [f64; 2],
    /// The stretch that it is leaving, and what to add to `along` for its place there.
    pub leaving: Option<(u32, f64)>,
}

#[derive(Clone, Copy)]
pub struct Halt {
    pub along: f64,
    pub stand: Option<usize>,
    /// How long it has yet to stay, once there.
    pub seconds: f64,
}

#[derive(Clone, Copy)]
pub struct Goal {
    pub stretch: u32,
    /// For a bus: its line, and which of that line's stops this is.
    pub call: Option<(u16, u16)>,
}

impl Shift {
    pub fn left_at(&self, along: f64) -> f64 {
        self.left[0] + (self.left[1] - self.left[0]) * smoothstep(self.span[0], self.span[1], along)
    }
}

impl Driver {
    /// It has no id, goal or place yet.
    pub fn new(body: Body, random: &mut Random) -> Self {
        let (top_speed, acceleration) = match body.of_type.kind {
            VehicleKind::Car => (40.0, random.between(1.6, 2.5)),
            VehicleKind::Van => (30.0, random.between(1.4, 1.9)),
            VehicleKind::Truck | VehicleKind::Bus => (17.0, random.between(1.0, 1.3)),
            VehicleKind::Bicycle => (random.between(4.8, 7.0), random.between(1.0, 1.4)),
        };
        let trip = Trip {
            id: 0,
            body,
            goal: Goal { stretch: 0, call: None },
            route: Vec::new(),
            detours: 0,
            is_visitor: false,
            odometer: 0.0,
            eagerness: random.between(0.86, 1.04),
            top_speed,
            leaders: Vec::new(),
        };
        Self {
            along: 0.0,
            speed: 0.0,
            acceleration: 0.0,
            half_length: body.of_type.size.x / 2.0,
            road: Road::default(),
            temper: Temper { time_gap: random.between(1.2, 1.6), acceleration },
            transit: None,
            shift: None,
            halt: None,
            passage: None,
            stretch: 0,
            gauge: Gauge::of(body.of_type.kind),
            is_gone: false,
            is_at_exit: false,
            stalled: 0.0,
            waited: 0.0,
            trip: trip.into(),
        }
    }

    pub fn place(&mut self, stretch: u32, along: f64, network: &Network) {
        const BRAKING: f64 = 1.8;
        let (length, speeds) = (network.stretch(stretch).length, &network.stretch(stretch).speeds);
        let cruising_speed = self.cruising_speed(speeds.limit);
        let fastest = cruising_speed.max(self.speed);
        let approach = 4.0 + fastest + stopping_distance(fastest, BRAKING);
        let open_until = if speeds.has_bends() { f64::MIN } else { length - self.gauge.half_length() - approach };
        self.trip.odometer += self.along - along;
        (self.stretch, self.along, self.passage) = (stretch, along, None);
        self.road = Road { length, cruising_speed, open_until };
        self.is_at_exit = network.stretch(stretch).is_exit;
    }

    /// Whether it would be over the border by the end of another step.
    pub fn is_leaving(&self) -> bool {
        self.is_at_exit && self.stop_line_distance() < STEP_S * self.speed
    }

    /// How many times harder than in town it counts on braking for the next junction. On a motorway it seldom must.
    pub fn haste(&self) -> f64 {
        const FASTEST_IN_TOWN: f64 = 21.0;
        if self.road.cruising_speed > FASTEST_IN_TOWN { 2.2 } else { 1.0 }
    }

    /// Whether it is a bus with no line, as on a map.
    pub fn is_passing_bus(&self) -> bool {
        self.trip.goal.call.is_none() && self.trip.body.of_type.kind == VehicleKind::Bus
    }

    /// The passage that it has been let into.
    pub fn held_passage(&self) -> Option<u32> {
        self.transit.as_ref().and(self.passage)
    }

    /// How far its middle is past the start of the next passage. It is negative until then.
    pub fn along_passage(&self) -> f64 {
        self.along - self.road.length
    }

    /// How much farther it may go without being let into a passage.
    pub fn stop_line_distance(&self) -> f64 {
        -self.along_passage() - self.gauge.half_length()
    }

    pub fn cruising_speed(&self, limit: f64) -> f64 {
        (limit * self.trip.eagerness).min(self.trip.top_speed)
    }
}
