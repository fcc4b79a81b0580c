//! The vehicles that come in over a map's border, most of them to pass through.

use super::driver::Goal;
use super::trips::pick_weighted;
use super::{Driver, Driving, Key};
use crate::city::Highway;
use crate::noise::Random;
use crate::traffic::demand::Purpose;
use crate::traffic::network::{Gate, Gauge, Stretch};
use crate::traffic::{STEP_S, Situation, VehicleKind};

/// Of those who come, and are not on an expressway.
const STAYING_SHARE: f64 = 0.3;
/// At second 0, those who came in this long before are on their way.
const HISTORY_S: f64 = 240.0;
/// Queues on the route that cost more than the first keep some away: one over the second of them for each second.
const DETERRENCE_S: [f64; 2] = [25.0, 40.0];
/// In metres a second.
const FASTEST_TRUCK: f64 = 25.0;

impl Driving {
    pub(super) fn admit_visitors(&mut self, situation: &mut Situation) {
        for number in 0..self.network.entries.len() {
            let (gate, mut random) = (self.network.entries[number], situation.random());
            if random.chance(gate.flow * situation.rush.vehicles * STEP_S)
                && (gate.is_at_border || !situation.is_seen(self.network.stretch(gate.stretch).curve.start().point))
                && let Some(driver) = self.visitor(gate, &mut random)
            {
                let along = driver.gauge.half_length();
                if let Some(key) = self.set_out_at_speed(driver, gate.stretch, along, situation) {
                    self.call_in_passing(key, situation);
                }
            }
        }
    }

    pub(super) fn populate_with_visitors(&mut self, situation: &mut Situation) {
        for number in 0..self.network.entries.len() {
            let (gate, mut random) = (self.network.entries[number], situation.random());
            let count = gate.flow * situation.rush.vehicles * HISTORY_S;
            for earlier in 0..(count + random.unit()) as usize {
                let seconds = HISTORY_S * (earlier as f64 + random.unit()) / count.max(1.0);
                self.visit_for(seconds, gate, &mut random, situation);
            }
        }
    }

    /// Puts one where it would be so long after it came in, unless it would have gone.
    fn visit_for(
        &mut self,
        mut seconds: f64,
        gate: Gate,
        random: &mut Random,
        situation: &mut Situation,
    ) -> Option<()> {
        let (mut driver, mut stretch) = (self.visitor(gate, random)?, gate.stretch);
        loop {
            let here = self.network.stretch(stretch);
            let passing = here.length / driver.cruising_speed(here.speeds.limit);
            if seconds < passing {
                break;
            }
            let link = driver.trip.route.pop()?;
            let next = self.network.links[here.link as usize].next[driver.gauge].iter().find(|it| it.0 == link)?;
            stretch = random.pick(&self.network.links[link as usize].stretches);
            let between =
                f64::from(next.1) - self.network.stretch(stretch).length / self.network.stretch(stretch).speeds.limit;
            seconds -= passing + between.max(0.0);
        }
        let along = self.somewhere_on(stretch, driver.gauge, random)?;
        self.set_out_at_speed(driver, stretch, along, situation).map(|_| ())
    }

    /// As fast as is safe there.
    fn set_out_at_speed(
        &mut self,
        mut driver: Driver,
        number: u32,
        along: f64,
        situation: &mut Situation,
    ) -> Option<Key> {
        const BRAKING: f64 = 2.0;
        let stretch = self.network.stretch(number);
        driver.place(number, along, &self.network);
        let room = if stretch.is_exit { f64::INFINITY } else { driver.stop_line_distance().max(0.0) };
        let stoppable = (2.0 * BRAKING * driver.haste() * room).sqrt();
        let fastest = driver.road.cruising_speed.min(stretch.speeds.at(along)).min(stoppable);
        let fits = |&speed: &f64| self.fits(&Driver { speed, ..driver.clone() }, number, along);
        driver.speed = [1.0, 0.7, 0.3].into_iter().map(|share| share * fastest).find(fits)?;
        self.set_out(driver, situation)
    }

    /// With its route, but no id.
    fn visitor(&mut self, gate: Gate, random: &mut Random) -> Option<Driver> {
        let stretch = self.network.stretch(gate.stretch);
        let mix = mix_on(stretch).into_iter().filter(|it| stretch.admits[Gauge::of(it.0)]);
        let mut driver = Driver::new(self.body(pick_weighted(mix, random)?, random)?, random);
        driver.trip.is_visitor = true;
        if driver.gauge == Gauge::Heavy {
            driver.trip.top_speed = FASTEST_TRUCK;
        }
        driver.place(gate.stretch, 0.0, &self.network);
        driver.trip.goal.stretch = gate.stretch;
        let may_stay = !stretch.is_expressway && driver.gauge != Gauge::Heavy && random.chance(STAYING_SHARE);
        if !stretch.is_exit && (may_stay || !self.head_for_exit(&mut driver, random)) {
            self.set_goal(&mut driver, Purpose::Work, random);
        }
        if self.is_deterred(&driver.trip.route, random) { None } else { Some(driver) }
    }

    fn is_deterred(&self, route: &[u32], random: &mut Random) -> bool {
        let delay: f32 = route.iter().map(|&link| self.delays[link as usize]).sum();
        !random.chance(libm::exp((DETERRENCE_S[0] - f64::from(delay)) / DETERRENCE_S[1]))
    }

    /// The busier and the farther off an exit is, the likelier. Returns whether it found a way to one.
    pub(super) fn head_for_exit(&mut self, driver: &mut Driver, random: &mut Random) -> bool {
        const TRIES: usize = 4;
        let start = self.network.stretch(driver.stretch).curve.start().point;
        for _ in 0..TRIES {
            let appeal = |gate: &Gate| {
                let stretch = self.network.stretch(gate.stretch);
                let distance = stretch.curve.end().point.distance(start);
                (gate.stretch, if stretch.admits[driver.gauge] { gate.flow * distance } else { 0.0 })
            };
            let Some(stretch) = pick_weighted(self.network.exits.iter().map(appeal), random) else { break };
            let route = self.route(driver.gauge, [driver.stretch, stretch]);
            let is_put_off = !driver.trip.is_visitor && self.is_deterred(&route, random);
            if route.first() == Some(&self.network.stretch(stretch).link) && !is_put_off {
                (driver.trip.goal, driver.trip.route) = (Goal { stretch, call: None }, route);
                return true;
            }
        }
        false
    }
}

/// Each kind's share.
fn mix_on(stretch: &Stretch) -> [(VehicleKind, f64); 5] {
    use VehicleKind::{Bicycle, Bus, Car, Truck, Van};
    let (trucks, buses, bicycles) = match stretch.highway {
        _ if stretch.is_expressway => (0.09, 0.005, 0.0),
        Some(highway) if highway >= Highway::Secondary => (0.04, 0.08, 0.03),
        Some(Highway::Tertiary) => (0.03, 0.03, 0.05),
        _ => (0.0, 0.0, 0.08),
    };
    [(Car, 0.78), (Van, 0.12), (Truck, trucks), (Bus, buses), (Bicycle, bicycles)]
}
