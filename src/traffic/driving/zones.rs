//! The order in which vehicles hold the passages of each zone, from being let in to coming out.

use super::driver::{Leader, Transit};
use super::{Driver, Driving, Key};
use crate::traffic::Situation;
use crate::traffic::network::{Gauge, Headway, Network};
use foldhash::HashMap;

/// A vehicle stays in the queue behind it until its tail is this far into the passage.
const FOLLOWED_M: f64 = 2.0;

/// How one vehicle's way lies to another's.
#[derive(Clone, Copy)]
pub struct Relation {
    /// The number of its headway when it goes second, unless they never meet.
    pub headway: Option<u32>,
    pub gives_way: bool,
}

pub struct Zones {
    /// For each zone. A vehicle waits only for those before it.
    pub holders: Vec<Vec<Key>>,
    /// By the passage and the gauge of each. They are worked out when two such vehicles first meet.
    relations: HashMap<[u32; 2], Relation>,
    headways: Vec<Headway>,
    tickets: u32,
}

impl Zones {
    pub fn new(count: usize) -> Self {
        Self { holders: vec![Vec::new(); count], relations: HashMap::default(), headways: Vec::new(), tickets: 0 }
    }

    pub fn headway(&self, number: u32) -> &Headway {
        &self.headways[number as usize]
    }

    pub fn relation(&mut self, own: &Driver, other: &Driver, network: &Network) -> Relation {
        let (Some(ours), Some(theirs)) = (own.passage, other.passage) else {
            return Relation { headway: None, gives_way: false };
        };
        let key = |passage: u32, gauge: Gauge| passage * Gauge::ALL.len() as u32 + gauge as u32;
        *self.relations.entry([key(ours, own.gauge), key(theirs, other.gauge)]).or_insert_with(|| {
            let headway = Headway::new(network.sweep(ours, own.gauge), network.sweep(theirs, other.gauge));
            let number = headway.limit(f64::MIN).map(|_| self.headways.len() as u32);
            self.headways.extend(number.map(|_| headway));
            Relation { headway: number, gives_way: network.gives_way(ours, theirs) }
        })
    }
}

impl Driving {
    /// Lets a vehicle into its passage, at a place in its zone's order.
    pub(super) fn let_in(&mut self, key: Key, rank: usize, situation: &mut Situation) {
        let Some(passage) = self.drivers[key].passage.map(|it| self.network.passage(it)) else { return };
        self.zones.tickets = self.zones.tickets.wrapping_add(1);
        let (zone, ticket, mut leaders) =
            (passage.zone as usize, self.zones.tickets, std::mem::take(&mut self.drivers[key].trip.leaders));
        leaders.clear();
        for i in 0..self.zones.holders[zone].len() {
            let other = self.zones.holders[zone][i];
            let [second, first] = if i < rank { [key, other] } else { [other, key] };
            let relation = self.zones.relation(&self.drivers[second], &self.drivers[first], &self.network);
            let Driver { transit, trip, .. } = &mut self.drivers[other];
            match (relation.headway, transit) {
                (Some(headway), Some(it)) if i < rank => {
                    leaders.push(Leader { key: other, ticket: it.ticket, headway })
                }
                (Some(headway), Some(it)) => {
                    trip.leaders.push(Leader { key, ticket, headway });
                    it.clear_until = f32::MIN;
                }
                _ => {}
            }
        }
        self.zones.holders[zone].insert(rank, key);
        self.queues[passage.to as usize].inbound.push(key);
        let driver = &mut self.drivers[key];
        passage.crossings[driver.gauge].iter().for_each(|it| situation.crossings[it.crossing as usize].vehicles += 1);
        let (next_release, clear_until) = (0.0, if leaders.is_empty() { f32::MAX } else { f32::MIN });
        driver.transit = Some(Transit { ticket, next_release, clear_until, crossings_passed: 0, is_queued: true });
        driver.trip.leaders = leaders;
        driver.waited = 0.0;
    }

    /// Frees all that a vehicle holds of a passage, if it holds one.
    pub(super) fn give_back_passage(&mut self, key: Key, situation: &mut Situation) {
        let driver = &mut self.drivers[key];
        let (Some(transit), Some(passage)) = (driver.transit.take(), driver.passage) else { return };
        let passage = self.network.passage(passage);
        for crossed in &passage.crossings[driver.gauge][transit.crossings_passed.into()..] {
            situation.crossings[crossed.crossing as usize].vehicles -= 1;
        }
        self.zones.holders[passage.zone as usize].retain(|&other| other != key);
        self.queues[passage.to as usize].inbound.retain(|&other| other != key);
    }

    /// Frees what a vehicle has left behind, and brings it onto the next stretch once the whole of it is there.
    pub(super) fn go_through_passage(&mut self, key: Key, situation: &mut Situation) {
        let driver = &mut self.drivers[key];
        let (into, half) = (driver.along_passage(), driver.gauge.half_length());
        let (Some(transit), Some(passage)) = (&mut driver.transit, driver.passage) else { return };
        let passage = self.network.passage(passage);
        for crossed in
            passage.crossings[driver.gauge][transit.crossings_passed.into()..].iter().take_while(|it| it.cleared < into)
        {
            situation.crossings[crossed.crossing as usize].vehicles -= 1;
            transit.crossings_passed += 1;
        }
        let is_through = into >= passage.length + half;
        if transit.is_queued && (is_through || into > half + FOLLOWED_M) {
            transit.is_queued = false;
            self.queues[driver.stretch as usize].leave(key);
        }
        let next_crossing = passage.crossings[driver.gauge]
            .get(usize::from(transit.crossings_passed))
            .map_or(f64::MAX, |it| it.cleared);
        let leaving_queue = if transit.is_queued { half + FOLLOWED_M } else { f64::MAX };
        transit.next_release = next_crossing.min(leaving_queue).min(passage.length + half) as f32;
        if is_through {
            let (stretch, along) = (passage.to, into - passage.length);
            self.give_back_passage(key, situation);
            self.drivers[key].place(stretch, along, &self.network);
            self.join_queue(key, stretch, 0.0);
            self.follow_route(key, situation);
        }
    }
}
