//! Vehicles and people moving over the roads, with no meshes and no clock of their own.
//!
//! ```
//! use cityloom::traffic::Demand;
//! use cityloom::{Config, world::World};
//!
//! let text = r#"City(districts: [(name: "town", area: Rect(center: (0, 0), size: 300))])"#;
//! let mut traffic = World::new(&Config::parse("town.ron", text)?)?.simulate(Demand::usual(17.5));
//! traffic.advance(30.0);
//! for vehicle in traffic.vehicles().iter().filter(|it| !it.is_parked) {
//!     println!("{} {} at {:.0} km/h", vehicle.kind.name(), vehicle.id, 3.6 * vehicle.speed);
//! }
//! assert!(traffic.people().len() > 20);
//! # Ok::<(), cityloom::Error>(())
//! ```

#[cfg_attr(not(feature = "viewer"), allow(dead_code))]
mod carrier;
mod demand;
mod driving;
mod footprint;
mod footways;
mod matching;
mod network;
mod person;
mod search;
mod situation;
mod streetscape;
mod vehicle;
mod walking;

pub(crate) use carrier::{Carrier, CarrierKind};
pub use demand::Demand;
pub(crate) use footprint::{Footprint, Level};
pub(crate) use person::USUAL_STRIDE;
pub use person::{Activity, Age, Person};
pub(crate) use situation::Observer;
pub use situation::Tally;
pub(crate) use streetscape::Streetscape;
pub(crate) use vehicle::VehicleType;
pub use vehicle::{Indicator, Vehicle, VehicleKind, VehicleModel};

use crate::geom::{Bounds, Point};
use crate::roads::Extent;
use demand::LandUse;
use driving::Driving;
use footways::{CrossingUse, Footways};
use network::Network;
use situation::{Counters, Situation};
use std::sync::Arc;
use walking::Walking;

/// One thread places at least this many bodies, so that asking for a few waits for no other.
const PLACED_TOGETHER: usize = 64;

/// Everyone decides what to do this often. Between two steps, places follow from those decisions.
const STEP_S: f64 = 0.5;
const STEP_MICROSECONDS: i64 = (STEP_S * 1e6) as i64;
/// Everyone starts at rest, this many steps before second 0.
const WARM_UP_STEPS: i64 = 40;

/// A city's vehicles and people at one moment. `World::simulate` starts it.
pub struct Traffic {
    scape: Arc<dyn Streetscape>,
    driving: Driving,
    walking: Walking,
    crossings: Vec<CrossingUse>,
    demand: Demand,
    microseconds: i64,
    observer: Option<Observer>,
    /// As it was at the last step.
    carrier: Option<Carrier>,
    intruders: Vec<Footprint>,
    tally: Tally,
    counters: Counters,
}

impl Traffic {
    /// With an area, only the streets that touch it have traffic.
    pub(crate) fn new(scape: Arc<dyn Streetscape>, demand: Demand, area: Option<Bounds>) -> Self {
        let (roads, extent) = (scape.roads(), Extent::new(scape.roads(), area));
        let (mut footways, land) = rayon::join(|| Footways::new(&*scape, &extent), || LandUse::new(&*scape, &extent));
        let network = Network::new(roads, &extent, &mut footways);
        footways.mark_crossings(roads);
        let mut this = Self {
            crossings: vec![CrossingUse::FREE; footways.crossings.len()],
            driving: Driving::new(network, &land, scape.vehicle_types()),
            walking: Walking::new(footways, &*scape, &extent, &land),
            demand,
            microseconds: -WARM_UP_STEPS * STEP_MICROSECONDS,
            observer: None,
            carrier: None,
            intruders: Vec::new(),
            tally: Tally::default(),
            counters: Counters { seed: roads.plan().seed.named("traffic"), ids: 0, draws: 0 },
            scape,
        };
        this.act(|driving, walking, situation| {
            driving.populate(situation);
            walking.populate(situation);
        });
        this.advance(WARM_UP_STEPS as f64 * STEP_S);
        Self { tally: Tally::default(), ..this }
    }

    fn act(&mut self, action: impl FnOnce(&mut Driving, &mut Walking, &mut Situation)) {
        let now = self.microseconds.div_euclid(STEP_MICROSECONDS) as f64 * STEP_S;
        let mut situation = Situation {
            scape: &*self.scape,
            roads: self.scape.roads(),
            now,
            rush: self.demand.at(now),
            observer: self.observer,
            carrier: self.carrier.map(|it| it.trip()),
            intruders: &self.intruders,
            crossings: &mut self.crossings,
            tally: &mut self.tally,
            counters: &mut self.counters,
        };
        action(&mut self.driving, &mut self.walking, &mut situation);
    }

    pub fn seconds(&self) -> f64 {
        self.microseconds as f64 / 1e6
    }

    /// By any amount, to the microsecond. The result depends only on the sum. Time never runs back.
    pub fn advance(&mut self, seconds: f64) {
        let ahead = if seconds.is_finite() { (seconds * 1e6).round().max(0.0) as i64 } else { 0 };
        let end = self.microseconds.saturating_add(ahead);
        for step in self.microseconds.div_euclid(STEP_MICROSECONDS) + 1..=end.div_euclid(STEP_MICROSECONDS) {
            crate::cancel::checkpoint();
            self.microseconds = step * STEP_MICROSECONDS;
            self.act(|driving, walking, situation| {
                driving.step(situation);
                walking.step(situation);
            });
            self.follow_carrier();
        }
        self.microseconds = end;
    }

    /// Numbers follow gradually, as trips start and end.
    pub fn set_demand(&mut self, demand: Demand) {
        self.demand = demand;
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// How many vehicles are on a trip.
    pub fn vehicle_count(&self) -> usize {
        self.driving.count()
    }

    /// How many people are out of doors.
    pub fn people_count(&self) -> usize {
        self.walking.count()
    }

    /// In the order of their ids, with those that are parked between two trips.
    pub fn vehicles(&self) -> Vec<Vehicle> {
        self.vehicles_where(|_, _| true)
    }

    pub fn vehicles_near(&self, point: Point, reach: f64) -> Vec<Vehicle> {
        self.vehicles_where(|_, at| at.distance(point) < reach)
    }

    pub fn vehicle(&self, id: u64) -> Option<Vehicle> {
        self.vehicles_where(|own, _| own == id).pop()
    }

    fn vehicles_where(&self, is_wanted: impl Fn(u64, Point) -> bool) -> Vec<Vehicle> {
        self.driving.vehicles(self.seconds_into_step(), self.scape.roads(), is_wanted)
    }

    /// In the order of their ids.
    pub fn people(&self) -> Vec<Person> {
        self.walking.people(self.seconds_into_step(), &*self.scape, |_| true)
    }

    pub fn people_near(&self, point: Point, reach: f64) -> Vec<Person> {
        // The place that is known at once is up to a step ahead of them.
        const AHEAD_M: f64 = 1.5;
        let mut people =
            self.walking.people(self.seconds_into_step(), &*self.scape, |at| at.distance(point) < reach + AHEAD_M);
        people.retain(|it| it.position.truncate().distance(point) < reach);
        people
    }

    fn seconds_into_step(&self) -> f64 {
        self.microseconds.rem_euclid(STEP_MICROSECONDS) as f64 / 1e6
    }

    pub(crate) fn set_observer(&mut self, observer: Option<Observer>) {
        self.observer = observer;
    }

    /// What is in the street that traffic does not steer: the walker, and the cars that they drive.
    pub(crate) fn set_intruders(&mut self, intruders: Vec<Footprint>) {
        self.intruders = intruders;
    }

    /// Takes a vehicle out of the traffic, for the walker to drive.
    pub(crate) fn commandeer(&mut self, id: u64) -> Option<Vehicle> {
        let vehicle = self.vehicle(id)?;
        self.act(|driving, _, situation| driving.take_out(id, situation));
        Some(vehicle)
    }

    /// Takes on the clock of the traffic of another area or an earlier plan, and all its vehicles and people whose
    /// streets are unchanged, with their ids.
    pub(crate) fn take_over(&mut self, old: &Self) {
        (self.microseconds, self.tally, self.observer) = (old.microseconds, old.tally, old.observer);
        (self.counters.ids, self.counters.draws) = (old.counters.ids, old.counters.draws);
        self.intruders.clone_from(&old.intruders);
        self.act(|driving, walking, situation| {
            walking.take_over(&old.walking, situation);
            driving.take_over(&old.driving, situation);
        });
    }
}
