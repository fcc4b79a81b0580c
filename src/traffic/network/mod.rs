//! The lanes, as vehicles use them.
//!
//! A *stretch* is a part of a lane that no other vehicle or person ever touches, so vehicles there only follow each
//! other. All that lies between two stretches is a *passage*: a junction, a tight bend, a single track, a crossing, or
//! several of those. Passages that touch belong to one *zone*, which lets vehicles in one by one.

mod border;
mod corridors;
mod gauge;
mod kerbside;
mod lanes;
mod links;
mod passage;
mod speeds;
mod stretch;
mod sweep;
mod zones;

pub use border::Gate;
pub use gauge::{ByGauge, Gauge};
pub use kerbside::{Stand, Stop};
pub use links::Link;
pub use passage::{Passage, Signal};
pub use speeds::Speeds;
pub use stretch::Stretch;
pub use sweep::{Headway, Sweep};

use super::footways::Footways;
use super::{Footprint, Level};
use crate::city::Paved;
use crate::geom::Curve;
use crate::roads::{Extent, Roads};
use corridors::{Connection, Corridors};
use lanes::Lane;
use rayon::prelude::*;

pub struct Network {
    lanes: Vec<Lane>,
    pub stretches: Vec<Stretch>,
    pub passages: Vec<Passage>,
    /// For each zone, the stretches that lead into it.
    pub approaches: Vec<Vec<u32>>,
    pub links: Vec<Link>,
    pub stands: Vec<Stand>,
    pub stops: Vec<Stop>,
    pub entries: Vec<Gate>,
    pub exits: Vec<Gate>,
}

impl Network {
    /// It tells the footways where vehicles cross them or come near.
    pub fn new(roads: &Roads, extent: &Extent, footways: &mut Footways) -> Self {
        let lanes = lanes::within(roads, extent);
        let (corridors, connections) = Corridors::settle(roads, &lanes, footways);
        let (mut stretches, mut firsts, mut standing) = (Vec::new(), Vec::new(), Vec::new());
        for (lane, own) in corridors.of_lane.iter().enumerate() {
            firsts.push(stretches.len());
            stretches.extend(own.iter().map(|it| Stretch::new(roads, &lanes, lane, it.span, it.admits)));
            standing.extend(own.iter().flat_map(|it| &it.slides).map(|(_, slide)| slide.swept()));
        }
        firsts.push(stretches.len());
        let stretch_at = |lane: usize, end: usize, along: f64| {
            (firsts[lane] + corridors.of_lane[lane].partition_point(|it| it.span[end] < along)) as u32
        };
        let passage = |it: Connection| {
            let ends =
                [stretch_at(it.lanes[0], 1, it.ends[0]), stretch_at(it.lanes[it.lanes.len() - 1], 0, it.ends[1])];
            Passage::new(roads, &lanes, it, ends, &stretches[ends[1] as usize])
        };
        let passages: Vec<Passage> = connections.into_par_iter().map(passage).collect();
        for (number, stretch) in (0..).zip(&mut stretches) {
            let first_from = |stretch: u32| passages.partition_point(|it| it.from < stretch) as u32;
            stretch.exits = first_from(number)..first_from(number + 1);
        }
        let mut network = Self {
            lanes,
            stretches,
            passages,
            approaches: Vec::new(),
            links: Vec::new(),
            stands: Vec::new(),
            stops: Vec::new(),
            entries: Vec::new(),
            exits: Vec::new(),
        };
        network.find_gates(roads, extent);
        network.link_up(&firsts);
        network.group_into_zones();
        network.meet(footways, &standing);
        network.find_stands_and_stops(roads);
        network
    }

    fn meet(&mut self, footways: &mut Footways, standing: &[Footprint]) {
        let uses: Vec<(u32, Gauge)> =
            (0..).zip(&self.passages).flat_map(|(i, it)| it.admits.gauges().map(move |gauge| (i, gauge))).collect();
        let sweeps: Vec<&Sweep> = uses.par_iter().map(|&(passage, gauge)| self.sweep(passage, gauge)).collect();
        let crossed = footways.meet(&sweeps, standing);
        for ((passage, gauge), crossings) in uses.into_iter().zip(crossed) {
            self.passages[passage as usize].crossings[gauge] = crossings;
        }
    }

    pub fn stretch(&self, number: u32) -> &Stretch {
        &self.stretches[number as usize]
    }

    pub fn passage(&self, number: u32) -> &Passage {
        &self.passages[number as usize]
    }

    pub fn sweep(&self, passage: u32, gauge: Gauge) -> &Sweep {
        let passage = self.passage(passage);
        passage.sweeps[gauge].get_or_init(|| passage.connection.sweep(&self.lanes, &passage.curve, gauge))
    }

    /// Whether the rules of the road put one passage's vehicles after another's.
    pub fn gives_way(&self, own: u32, other: u32) -> bool {
        let [ours, theirs] = [own, other].map(|it| &self.passage(it).connection.lanes);
        let mut conflicts = ours.iter().flat_map(|&lane| &self.lanes[lane].conflicts);
        self.passage(own).gives_way && conflicts.find(|it| theirs.contains(&it.lane)).is_some_and(|it| it.gives_way)
    }

    /// The curve that a place lies on, and how far along that, given its distance from the start of a stretch.
    pub fn locate(&self, stretch: u32, passage: Option<u32>, along: f64) -> (&Curve, f64) {
        let stretch = self.stretch(stretch);
        match passage.map(|it| self.passage(it)) {
            Some(next) if along > stretch.length + next.length => {
                (&self.stretch(next.to).curve, along - stretch.length - next.length)
            }
            Some(next) if along > stretch.length => (&next.curve, along - stretch.length),
            _ => (&stretch.curve, along),
        }
    }

    /// The lane that such a place lies on, and how far along that.
    fn lane_at(&self, stretch: u32, passage: Option<u32>, along: f64) -> (&Lane, f64) {
        let stretch = self.stretch(stretch);
        match passage.filter(|_| along > stretch.length) {
            Some(next) => self.passage(next).connection.locate(&self.lanes, along - stretch.length),
            None => (&self.lanes[stretch.lane], stretch.start + along),
        }
    }

    pub fn paving_at(&self, stretch: u32, passage: Option<u32>, along: f64) -> Paved {
        let (lane, along) = self.lane_at(stretch, passage, along);
        lane.paving_at(along)
    }

    pub fn level_at(&self, stretch: u32, passage: Option<u32>, along: f64) -> Level {
        let (lane, along) = self.lane_at(stretch, passage, along);
        lane.level([along; 2])
    }
}
